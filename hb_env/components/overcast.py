"""Overcast: lower the recipient's maximum energy for a while."""

from hb_env.components.base import Component
from hb_env.components.scene import Scene, Side, as_score, energy_after_cost, energy_need
from hb_env.components.values import Amount
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Channel
from hb_env.engine.vitals import restore_energy
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import least, most
from hb_env.jit.records import Lanes

_SCARCE_ENERGY = 20.0
"""A maximum below this holds a caster back."""
_FELT_SHARE = 0.25


class Overcast(Component):
    """Lowers maximum energy, as far as 0. It comes back by 1 in `overcast_s`."""

    tag = "overcast"
    channel = Channel.CONTROL
    helps = False
    large = 30
    amount: Amount

    def phrase(self) -> str:
        return f"{self.amount} overcast"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    until = max(recipient.overcast_until, match.time) + part.amount * use.times * match.rules.overcast_s
    recipient.overcast_until = min(until, match.time + recipient.kit.energy * match.rules.overcast_s)
    restore_energy(match, recipient, 0.0)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """A share of the energy, and all that it takes of the present energy or of the last 20 of the maximum."""
    amount = scene.times * part.amount
    needed = most(energy_after_cost(scene, side), _SCARCE_ENERGY)
    felt = most(least(needed - (side.max_energy - amount), amount), amount * _FELT_SHARE)
    return as_score(felt * energy_need(side))
