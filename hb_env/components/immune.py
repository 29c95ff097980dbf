"""Immunity: to knock-down, or to critical hits."""

from enum import auto
from typing import Annotated

from hb_env.components.base import Context, Lasting
from hb_env.components.scene import Scene, Side, as_score, counted_s
from hb_env.components.values import member_of
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Channel, Status, Term
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import has_bits
from hb_env.jit.records import Lanes

_WORTH_PER_ATTACKER_S = 2.0


class Harm(Term):
    KNOCK_DOWN = auto()
    CRITICAL = auto()


class Immune(Lasting):
    """The bearer cannot be knocked down, or takes a critical hit as an ordinary one."""

    tag = "immune"
    channel = Channel.PROTECTION
    large = 4
    to: Annotated[Harm, member_of(Harm)]

    def pack(self, context: Context) -> dict[str, float]:
        return {"bits": Status.STEADY if self.to == Harm.KNOCK_DOWN else Status.HARDENED}

    def phrase(self) -> str:
        return "no knock-down" if self.to == Harm.KNOCK_DOWN else "no extra damage from critical hits"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    recipient.traits.status |= part.bits


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """A little for each attacker, unless the recipient is immune already."""
    lacks = 1.0 - has_bits(side.status.of, part.bits)
    return as_score(lacks * side.attackers * side.urgency * (_WORTH_PER_ATTACKER_S * counted_s(part.duration_s)))
