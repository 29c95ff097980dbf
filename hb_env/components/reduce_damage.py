"""Damage reduction: take a fixed amount off each packet."""

from hb_env.components.base import Lasting
from hb_env.components.scene import SPELLS_PER_S, Scene, Side, as_score, counted_s, hits_per_s
from hb_env.components.values import Amount
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import NEVER, Channel
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import least, most, spread
from hb_env.jit.records import Lanes


class ReduceDamage(Lasting):
    """Each damage or life steal on the bearer is this much less, after armour. Degeneration is not."""

    tag = "reduce_damage"
    channel = Channel.PROTECTION
    large = 25
    amount: Amount

    def phrase(self) -> str:
        return f"each damage or life steal is {self.amount} less"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    recipient.traits.reduction += part.amount * use.times


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """What it saves on the hits that are coming in, up to one for each use."""
    rate = hits_per_s(side)
    saved = least(rate * scene.times * part.amount, side.incoming)
    duration_s = least(
        float(part.uses) / most(rate, SPELLS_PER_S) if part.uses else spread(NEVER), counted_s(part.life_s)
    )
    return as_score(saved * side.urgency * duration_s)
