"""Health loss: take health past all protection."""

from typing import Self

from pydantic import model_validator

from hb_env.components.base import Component, Context
from hb_env.components.scene import Scene, Side, harm_score
from hb_env.components.values import Amount, Percent
from hb_env.engine.notices import notify
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Channel, Event
from hb_env.engine.vitals import enter_combat, lose_health
from hb_env.jit.compile import kernel
from hb_env.jit.records import Lanes

_ALL_HEALTH = 10_000


class LoseHealth(Component):
    """Takes an `amount` of health, or a `sacrifice` in per cent of maximum health. Either may kill.

    It is not damage: nothing lessens it, and it gives no adrenaline.
    """

    tag = "lose_health"
    channel = Channel.DAMAGE
    helps = False
    large = 150
    amount: Amount | None = None
    sacrifice: Percent | None = None

    @model_validator(mode="after")
    def _has_one_measure(self) -> Self:
        if (self.amount is None) == (self.sacrifice is None):
            raise ValueError("needs `amount` or `sacrifice`, and not both")
        return self

    def pack(self, context: Context) -> dict[str, float]:
        return {"amount": context.value(self.amount or 0), "limit": context.value(self.sacrifice or 0) / 100}

    def phrase(self) -> str:
        if self.amount and min(self.amount.values) >= _ALL_HEALTH:
            return "dies"
        return f"loses {self.amount} health" if self.amount else f"sacrifices {self.sacrifice}% of maximum health"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    caster = match.heroes[use.caster]
    enter_combat(match, caster, recipient)
    lose_health(caster, use.slot, recipient, (part.amount + part.limit * recipient.traits.max_health) * use.times)
    if part.limit > 0.0:
        notify(match, recipient, Event.SACRIFICE, caster.index, caster.index, use.slot, 0.0)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """The health lost, up to the kill, which counts for much."""
    return harm_score(match, scene, part, side, scene.times * (side.max_health * part.limit + part.amount))
