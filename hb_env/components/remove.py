"""Remove: take the newest conditions or buffs off the recipient."""

from enum import auto
from typing import Annotated, Self

from pydantic import model_validator

from hb_env.components.base import Choosing, Context
from hb_env.components.scene import HORIZON_S, Scene, Side, as_score, lanes_scored
from hb_env.components.values import Duration, Scale, member_of, whole
from hb_env.engine.conditions import end_condition, newest_conditions
from hb_env.engine.effects import count_effects, end_effect, is_chosen, mark_stale
from hb_env.engine.marks import is_choosy
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import NEVER, TEAM_SIZE, Channel, Condition, EffectKind, Status, Term
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import has_bits, least, most, only, spread
from hb_env.jit.records import Lanes

_CONDITION_WORTH = 25.0
_HINDRANCE_WORTH = 45.0
_PIP_WORTH = 5.0
_BUFF_WORTH = 80.0
_OWN_BUFF_WORTH = 20.0
"""Of one that a skill takes off its own side, where that is what the build is made for."""


class Removable(Term):
    CONDITION = auto()
    HEX = auto()
    ENCHANTMENT = auto()
    STANCE = auto()


class Remove(Choosing):
    """Removes the newest condition, hex, enchantment or stance, or an `amount` of them, which a count multiplies.

    `name` chooses a condition, and `skills` the buffs. With `seconds`, each only loses that much of its time.
    """

    tag = "remove"
    channel = Channel.CLEANSING
    large = 2
    what: Annotated[Removable, member_of(Removable)]
    amount: Annotated[int | Scale, whole(0, 100)] = 1
    name: Annotated[Condition, member_of(Condition)] | None = None
    seconds: Duration | None = None

    @model_validator(mode="after")
    def _chooses_what_it_removes(self) -> Self:
        if self.skills if self.what == Removable.CONDITION else self.name is not None:
            raise ValueError("`name` is for a condition, and `skills` for a buff")
        return self

    def pack(self, context: Context) -> dict[str, float]:
        return {
            "option": EffectKind.ENDED if self.what == Removable.CONDITION else EffectKind[self.what.name],
            "amount": context.value(self.amount),
            "repeats": "amount" in self.model_fields_set,
            "bits": Status.ANY_CONDITION if self.name is None else 1 << self.name,
            "limit": NEVER if self.seconds is None else context.value(self.seconds),
            **context.skills(self.skills),
        }

    def phrase(self) -> str:
        amount, label = str(self.amount), self.what.label
        things = f"one {label}" if amount == "1" else f"up to {amount} {label}{'es' if label == 'hex' else 's'}"
        things = things + self.of_skills() if self.name is None else self.name.label
        return f"takes {self.seconds} s off {things}" if self.seconds else f"removes {things}"

    def is_helpful(self) -> bool:
        return self.what <= Removable.HEX


@kernel
def _remove_conditions(match: Match, part: Part, hero: Hero, count: int) -> None:
    for condition in each_bit(newest_conditions(hero, part.bits, count)):
        hero.condition_until[condition] -= part.limit
        mark_stale(match, hero)
        if hero.condition_until[condition] <= match.time:
            end_condition(match, hero, condition)


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    count = int(part.amount * (use.times if part.repeats else 1.0))
    if part.option == EffectKind.ENDED:
        _remove_conditions(match, part, recipient, count)
        return
    for position in range(recipient.effect_count - 1, -1, -1):
        effect = recipient.effects[position]
        if count > 0 and is_chosen(match, part, effect, part.option):
            count -= 1
            mark_stale(match, recipient)
            effect.until -= part.limit if part.limit < NEVER else 0.0
            if part.limit >= NEVER or effect.until <= match.time:
                end_effect(match, recipient, effect)


@kernel
def condition_worth(side: Side) -> Lanes:
    """Of being rid of one of its conditions: more the worse they are for this hero."""
    dazed = has_bits(side.status.of, Status.DAZED) * side.spell_share
    disarmed = has_bits(side.status.of, Status.BLIND | Status.WEAKNESS) * (1.0 - side.spell_share)
    harm = _HINDRANCE_WORTH * (dazed + disarmed) + _PIP_WORTH * side.degeneration * side.urgency
    return _CONDITION_WORTH + harm / most(side.conditions, 1.0)


@kernel
def _buffs_present(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    if part.option != EffectKind.STANCE and not is_choosy(part):
        return spread(side.hexes if part.option == EffectKind.HEX else side.enchantments)
    counts = spread(0.0)
    for lane in each_bit(lanes_scored(match, scene, part)):
        counts += only(lane) * float(
            count_effects(match, part, match.heroes[side.team * TEAM_SIZE + lane], part.option)
        )
    return counts


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """Nothing if there is nothing to remove; for conditions, more the worse they are for this recipient."""
    count = spread(part.amount) * scene.times if part.repeats else spread(part.amount)
    share = least(scene.times * (part.limit / HORIZON_S), 1.0)
    if part.option != EffectKind.ENDED:
        worth = _OWN_BUFF_WORTH if part.is_drawback else _BUFF_WORTH
        return as_score(least(_buffs_present(match, scene, part, side), count) * share * worth)
    is_any = part.bits == Status.ANY_CONDITION
    present = spread(side.conditions) if is_any else has_bits(side.status.of, part.bits)
    return as_score(least(present, count) * share * condition_worth(side))
