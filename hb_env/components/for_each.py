"""For each: multiplies the amounts of what it holds by a count."""

from enum import auto
from typing import Annotated, Self

from pydantic import Field, model_validator

from hb_env.components.base import Component, Context, Place
from hb_env.components.buff import Buff
from hb_env.components.energy_loss import EnergyLoss
from hb_env.components.remove import Remove
from hb_env.components.scene import (
    TYPICAL_SPELL_COST,
    Scene,
    Side,
)
from hb_env.components.values import Scale, member_of, scaled
from hb_env.engine.effects import (
    count_conditions,
    count_effects,
)
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import (
    NOBODY,
    EffectKind,
    Recipient,
    Role,
    Term,
)
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import least, most, spread
from hb_env.jit.records import Lanes


class Count(Term):
    CONDITION = auto()
    HEX = auto()
    ENCHANTMENT = auto()
    ENERGY_LOST = auto()
    ENERGY_COST = auto()


class ForEach(Component):
    """Multiplies the amounts inside, and a condition's duration, by a `count` taken when its turn comes.

    It counts the recipient's `condition`s, `hex`es or `enchantment`s, the `energy_lost` to this skill, or the base
    `energy_cost` of the skill that fired the trigger. The count stops at `limit`, and `percent` of it is used.
    """

    tag = "for_each"
    role = Role.COUNT
    stands_in = Place.AT_ONCE | Place.BUFF
    count: Annotated[Count, member_of(Count)]
    limit: Annotated[int, Field(ge=1, le=100)] = 100
    percent: Annotated[Scale, scaled(0, 1000)] = Scale((100,))

    @model_validator(mode="after")
    def _counts_on_one_hero(self) -> Self:
        if self.on >= Recipient.FOES:
            raise ValueError("a count is of one hero")
        return self

    def pack(self, context: Context) -> dict[str, float]:
        earlier = sum(self._change_by(component, part) for component, part in context.earlier)
        return {
            "option": self.count,
            "limit": self.limit,
            "amount": context.value(self.percent) / 100,
            "earlier": earlier,
        }

    def _change_by(self, component: Component, part: dict[str, float]) -> float:
        if isinstance(component, EnergyLoss) and self.count == Count.ENERGY_LOST:
            return part["amount"]
        if isinstance(component, Remove) and component.what.name == self.count.name:
            return -1
        is_counted_buff = isinstance(component, Buff) and EffectKind(int(part["option"])).name == self.count.name
        return 1 if is_counted_buff else 0

    def phrase(self) -> str:
        counted = self.count.label.replace("energy_", "point of energy ")
        share = "" if self.percent.values == (100,) else f", at {self.percent}%"
        return f"for each {counted}{f' up to {self.limit}' if 'limit' in self.model_fields_set else ''}{share}"


@kernel
def _count(match: Match, use: Use, count: int, hero: Hero) -> float:
    if count == Count.CONDITION:
        return float(count_conditions(hero))
    if count == Count.ENERGY_LOST:
        return use.energy_lost
    if count == Count.ENERGY_COST:
        return 0.0 if use.cause.slot == NOBODY else match.heroes[use.cause.actor].kit.slots[use.cause.slot].energy
    return float(count_effects(hero, EffectKind.HEX if count == Count.HEX else EffectKind.ENCHANTMENT))


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    times = min(_count(match, use, part.option, recipient), part.limit) * part.amount
    if times > 0.0:
        use.times, use.repeats_until, use.next_part = times, part.end, part.index + 1


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """The count to expect when its turn comes."""
    if part.option == Count.ENERGY_LOST:
        count = least(side.energy, part.earlier)
    elif part.option == Count.ENERGY_COST:
        count = spread(
            TYPICAL_SPELL_COST if part.is_deferred else match.heroes[scene.caster].kit.slots[scene.slot].energy
        )
    else:
        present = side.hexes if part.option == Count.HEX else side.enchantments
        count = most((side.conditions if part.option == Count.CONDITION else present) + part.earlier, 0.0)
    return least(count, part.limit) * part.amount
