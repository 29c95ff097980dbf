"""Energy loss: burn the recipient's energy."""

from hb_env.components.base import Component
from hb_env.components.scene import Scene, Side, as_score, energy_after_cost, energy_need
from hb_env.components.values import Amount
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Channel
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import least
from hb_env.jit.records import Lanes


class EnergyLoss(Component):
    """Takes energy away. `<for_each count="energy_lost">` counts what was really lost."""

    tag = "energy_loss"
    channel = Channel.CONTROL
    helps = False
    large = 20
    amount: Amount

    def phrase(self) -> str:
        return f"burns {self.amount} energy"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    lost = min(part.amount * use.times, recipient.energy)
    recipient.energy -= lost
    use.energy_lost += lost


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """Energy that is there to lose, worth more the less the recipient has and the more it casts."""
    lost = least(scene.times * part.amount, energy_after_cost(scene, side))
    return as_score(lost * energy_need(side) * (0.5 + 0.5 * side.spell_share))
