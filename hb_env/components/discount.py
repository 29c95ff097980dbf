"""Discount: make the bearer's spells cheaper."""

from hb_env.components.base import Lasting
from hb_env.components.scene import SPELLS_PER_S, Scene, Side, as_score, energy_need
from hb_env.components.values import Amount
from hb_env.engine.bar import spells_of
from hb_env.engine.geometry import heroes_of
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import NEVER, SLOTS, Channel
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import lanes, least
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
def _dearest_spell(hero: Hero) -> float:
    dearest, costs = 0.0, hero.kit.figures.energy * spells_of(hero)
    for slot in range(SLOTS):
        dearest = max(dearest, costs[slot])
    return dearest


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """The energy saved on the recipient's dearest spell for each use, while a fight is near."""
    a, b, c, d = heroes_of(match, side.team)
    saved = least(lanes(_dearest_spell(a), _dearest_spell(b), _dearest_spell(c), _dearest_spell(d)), part.amount)
    spells = min(float(part.uses) if part.uses else NEVER, part.duration_s * SPELLS_PER_S)
    return as_score(saved * spells * energy_need(side) * side.engaged)
