"""Discount: make the bearer's spells cheaper."""

from hb_env.components.base import Lasting
from hb_env.components.scene import SPELLS_PER_S, Scene, Side, as_score, energy_need
from hb_env.components.values import Amount
from hb_env.engine.bar import spells_of
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import NEVER, TEAM_SIZE, Channel
from hb_env.jit.abreast import abreast
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import least
from hb_env.jit.records import Lanes


class Discount(Lasting):
    """The bearer's spells cost this much less energy. Usually in a buff with `until="spell_start"`."""

    tag = "discount"
    channel = Channel.RESOURCES
    large = 20
    amount: Amount

    def phrase(self) -> str:
        return f"spells cost {self.amount} less"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    recipient.bar.cost -= spells_of(recipient) * (part.amount * use.times)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """The energy saved on the recipient's dearest spell for each use, while a fight is near."""
    saved = least(abreast(match.heroes, side.team * TEAM_SIZE).kit.dearest_spell, part.amount)
    spells = min(float(part.uses) if part.uses else NEVER, part.duration_s * SPELLS_PER_S)
    return as_score(saved * spells * energy_need(side) * side.engaged)
