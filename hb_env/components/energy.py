"""Energy: give energy to the recipient."""

from hb_env.components.base import Component
from hb_env.components.scene import Scene, Side, as_score, energy_after_cost, energy_need
from hb_env.components.values import Amount
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Channel
from hb_env.engine.vitals import restore_energy
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import least, spread
from hb_env.jit.records import Lanes


class Energy(Component):
    """Restores energy."""

    tag = "energy"
    channel = Channel.RESOURCES
    large = 20
    amount: Amount

    def phrase(self) -> str:
        return f"gives {self.amount} energy"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    restore_energy(match, recipient, part.amount * use.times)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """Energy that fits once the skill is paid for, worth more the less the recipient has."""
    room = spread(side.max_energy) if part.is_deferred else side.max_energy - energy_after_cost(scene, side)
    return as_score(least(scene.times * part.amount, room) * energy_need(side))
