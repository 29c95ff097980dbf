"""Heal: restore health to the recipient."""

from hb_env.components.base import Component, Context
from hb_env.components.scene import Scene, Side, as_score
from hb_env.components.values import Amount
from hb_env.engine.bar import boost_of
from hb_env.engine.notices import notify
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Channel, Event
from hb_env.engine.vitals import restore_health
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import least, spread
from hb_env.jit.records import Lanes

_RESCUE_WORTH = 60.0
_DANGER_S = 3.0
"""A hero that would die within this time is rescued by a heal that lets it outlast it."""


class Heal(Component):
    """Restores health."""

    tag = "heal"
    channel = Channel.HEALING
    large = 200
    amount: Amount

    def pack(self, context: Context) -> dict[str, float]:
        return {"amount": context.value(self.amount), "earlier": self.amount_before(context)}

    def phrase(self) -> str:
        return f"heals {self.amount}"


@kernel
def _amount(caster: Hero, slot: int, part: Part) -> float:
    """`option` marks what a primary attribute adds, which is no heal to the buffs that boost or punish those."""
    return part.amount * (1.0 if part.option else max(1.0 + boost_of(caster, caster.boosts.healing, slot), 0.0))


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    caster = match.heroes[use.caster]
    wasted = restore_health(caster, use.slot, recipient, _amount(caster, use.slot, part) * use.times)
    if not part.option:
        notify(match, recipient, Event.HEALED, caster.index, caster.index, use.slot, 0.0)
    if not part.is_deferred:
        caster.tally.wasted_healing += wasted


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """Healing that is not wasted, worth more the closer the recipient is to death."""
    coming = side.incoming * _DANGER_S
    health = least(side.health + side.healing_taken * (0.0 if part.is_deferred else part.earlier), side.max_health)
    wound = side.max_health - health + (coming if part.is_deferred else spread(0.0))
    healed = least(scene.times * _amount(match.heroes[scene.caster], scene.slot, part) * side.healing_taken, wound)
    rescue = (health <= coming) * (health + healed > coming)
    return as_score(healed * side.urgency + rescue * _RESCUE_WORTH)
