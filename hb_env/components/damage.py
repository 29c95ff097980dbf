"""Damage: take health from the recipient."""

from typing import Annotated

from hb_env.components.base import Component, Context
from hb_env.components.scene import Scene, Side, harm_score, health_lost
from hb_env.components.values import Amount, Percent, Scale, one_of
from hb_env.engine.bar import boost_of
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import TEAM_SIZE, Channel
from hb_env.engine.vitals import armour_factor, deal_damage
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import only, spread
from hb_env.jit.records import Lanes


class Damage(Component):
    """Deals damage. Armour counts against any `type`, but for the percentage in `penetration`.

    Damage without a type ignores armour, as the game's holy, shadow and chaos damage does.
    """

    tag = "damage"
    channel = Channel.DAMAGE
    helps = False
    large = 150
    amount: Amount
    type: Annotated[str, one_of("fire", "cold", "earth", "lightning", "physical")] | None = None
    penetration: Percent = Scale((0,))

    def pack(self, context: Context) -> dict[str, float]:
        return {
            "amount": context.value(self.amount),
            "option": self.type is not None,
            "limit": context.value(self.penetration) / 100,
        }

    def phrase(self) -> str:
        piercing = f" with {self.penetration}% armour penetration" * any(self.penetration.values)
        return f"{self.amount} {self.type or 'armour-ignoring'} damage{piercing}"


@kernel
def _penetration(caster: Hero, slot: int, part: Part) -> float:
    return min(part.limit + boost_of(caster, caster.boosts.penetration, slot), 1.0)


@kernel
def _let_through(match: Match, hero: Hero, penetration: float) -> float:
    return armour_factor(match.rules.spell_strike, hero.traits.armour * (1.0 - penetration))


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    caster = match.heroes[use.caster]
    armour = _let_through(match, recipient, _penetration(caster, use.slot, part)) if part.option else 1.0
    deal_damage(match, caster, use.slot, recipient, part.amount * use.times * armour)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """Damage that armour and protection let through, up to the kill, which counts for much."""
    armour = spread(side.spell_factor) if part.option else spread(1.0)
    penetration = _penetration(match.heroes[scene.caster], scene.slot, part)
    for lane in range(TEAM_SIZE if part.option and penetration > 0.0 else 0):
        pierced = _let_through(match, match.heroes[side.team * TEAM_SIZE + lane], penetration)
        armour += only(lane) * (pierced - armour)
    dealt = part.amount * scene.sides[scene.team].damage_dealt[scene.lane]
    return harm_score(match, scene, part, side, health_lost(side, scene.times * dealt * armour * side.damage_taken))
