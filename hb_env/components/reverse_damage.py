"""Reversal: turn damage into healing."""

from hb_env.components.base import Lasting
from hb_env.components.scene import SPELLS_PER_S, Scene, Side, as_score, counted_s, hits_per_s
from hb_env.components.values import Amount
from hb_env.engine.credit import origin_of
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import NEVER, Channel
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import least, most
from hb_env.jit.records import Lanes


class ReverseDamage(Lasting):
    """Cancels damage or life steal up to an amount, and heals as much. Usually in a buff with `until="damaged"`."""

    tag = "reverse_damage"
    channel = Channel.PROTECTION
    large = 100
    amount: Amount

    def phrase(self) -> str:
        return f"turns up to {self.amount} of a damage or life steal into healing"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    recipient.traits.reversal += part.amount * use.times
    recipient.traits.reversal_origin = origin_of(use.caster, use.slot)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """The mean hit that is coming in, saved and healed, for each use."""
    rate = hits_per_s(side)
    hits = least(rate * counted_s(part.life_s), float(part.uses) if part.uses else NEVER)
    saved = hits * least(side.incoming / most(rate, SPELLS_PER_S), scene.times * part.amount)
    return as_score((saved + least(saved, side.max_health - side.health)) * side.urgency)
