"""Bonus damage: the "+X" of an attack skill."""

from typing import Annotated

from hb_env.components.base import Component, Context
from hb_env.components.scene import Scene, Side, as_score, harm_worth, health_lost
from hb_env.components.values import Scale, scaled
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Channel
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import least
from hb_env.jit.records import Lanes


class BonusDamage(Component):
    """Adds armour-ignoring damage to an attack skill's hit, in the same packet, or takes damage away if negative.

    In a buff's trigger for `strike`, with `on="other"`, it does so for the bearer's attack.
    """

    tag = "bonus_damage"
    channel = Channel.DAMAGE
    large = 150
    amount: Annotated[Scale, scaled(-10_000, 10_000)]

    def pack(self, context: Context) -> dict[str, float]:
        return {"amount": context.value(self.amount), "earlier": self.amount_before(context)}

    def phrase(self) -> str:
        return f"{'+' * (not self.is_helpful())}{self.amount} damage"

    def is_helpful(self) -> bool:
        return min(self.amount.values) < 0


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    match.attempt.bonus_damage += part.amount * use.times


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """What it adds to the harm of the weapon's mean hit."""
    own = scene.sides[scene.team]
    factor = side.damage_taken * own.damage_dealt[scene.lane]
    hit = (side.spell_factor * own.weapon_hit[scene.lane] + part.earlier) * factor
    with_bonus = hit + scene.times * abs(part.amount) * factor
    if part.amount < 0.0:
        return as_score(least(with_bonus - hit, scene.times * hit) * side.urgency)
    return as_score(harm_worth(side, health_lost(side, with_bonus)) - harm_worth(side, health_lost(side, hit)))
