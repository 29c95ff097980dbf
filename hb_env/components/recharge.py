"""Recharge: make some of the caster's skills ready sooner."""

from typing import Self

from pydantic import model_validator

from hb_env.components.base import Choosing, Context
from hb_env.components.scene import Scene, Side, as_score
from hb_env.components.slots import Choice, choice_fields, choice_phrase, chosen_slots
from hb_env.components.values import Percent
from hb_env.engine.clock import on_tick
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import NEVER, Channel, Recipient
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import kernel
from hb_env.jit.records import Lanes

_SECOND_WORTH = 1.0


class Recharge(Choosing):
    """Takes a percentage off the recharge of `this` skill, or off what is left of that of other `skills`.

    Give it `on="caster"`. It does nothing for a skill that waits for morale.
    """

    tag = "recharge"
    channel = Channel.RESOURCES
    large = 2
    skills: str = "this"
    percent: Percent

    @model_validator(mode="after")
    def _is_for_the_caster(self) -> Self:
        if self.on != Recipient.CASTER:
            raise ValueError('needs on="caster"')
        return self

    def pack(self, context: Context) -> dict[str, float]:
        return {"amount": context.value(self.percent) / 100, **choice_fields(self.skills, context)}

    def phrase(self) -> str:
        return f"recharges {f'{choice_phrase(self.skills)} ' * (self.skills != 'this')}{self.percent}% sooner"


@kernel
def _saved_s(match: Match, part: Part, hero: Hero, slot: int) -> float:
    left_s = hero.bar.recharge_s[slot] if part.option == Choice.THIS else max(hero.ready_at[slot] - match.time, 0.0)
    return left_s * part.amount if hero.bar.recharge_s[slot] < NEVER else 0.0


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    target = match.heroes[use.target]
    for slot in each_bit(chosen_slots(part, recipient, 1 << use.slot, target, target.last_slot)):
        recipient.ready_at[slot] = on_tick(match, recipient.ready_at[slot] - _saved_s(match, part, recipient, slot))


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """The seconds saved."""
    caster, saved_s = match.heroes[scene.caster], 0.0
    for slot in each_bit(chosen_slots(part, caster, 1 << scene.slot, caster, caster.last_slot)):
        saved_s += _saved_s(match, part, caster, slot)
    return as_score(saved_s * _SECOND_WORTH)
