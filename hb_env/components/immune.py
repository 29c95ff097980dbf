"""Immunity: to knock-down, critical hits, interrupts or a condition."""

from typing import Annotated

from hb_env.components.base import Context, Lasting
from hb_env.components.scene import Scene, Side, as_score, counted_s
from hb_env.components.values import one_of
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Channel, Condition, Status
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import has_bits, most
from hb_env.jit.records import Lanes

_WORTH_PER_ATTACKER_S = 2.0
_HARMS = {
    "knock_down": (Status.STEADY, "no knock-down"),
    "critical": (Status.HARDENED, "no extra damage from critical hits"),
    "interrupt": (Status.FIRM, "no interrupts"),
    **{condition.label: (1 << condition, f"cannot get {condition.label}") for condition in Condition},
}


class Immune(Lasting):
    """The bearer cannot be knocked down, interrupted or given a condition, or takes a critical hit as a plain one."""

    tag = "immune"
    channel = Channel.PROTECTION
    large = 4
    to: Annotated[str, one_of(*_HARMS)]

    def pack(self, context: Context) -> dict[str, float]:
        return {"bits": _HARMS[self.to][0]}

    def phrase(self) -> str:
        return _HARMS[self.to][1]


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    recipient.traits.status |= part.bits & ~Status.ANY_CONDITION
    recipient.traits.immunities |= part.bits & Status.ANY_CONDITION


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """A little for each attacker, unless the recipient is immune already. Interrupts and conditions come from afar."""
    is_from_afar = part.bits & (Status.FIRM | Status.ANY_CONDITION) != 0
    threats = most(side.attackers, side.engaged * float(is_from_afar))
    lacks = 1.0 - has_bits(side.immunities.of if part.bits & Status.ANY_CONDITION else side.status.of, part.bits)
    return as_score(lacks * threats * side.urgency * (_WORTH_PER_ATTACKER_S * counted_s(part.life_s)))
