"""Interrupt: stop what the recipient is doing."""

from hb_env.components.base import Component
from hb_env.components.scene import Scene, Side, as_score
from hb_env.engine.activity import interrupt
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Channel, Status
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import has_bits
from hb_env.jit.records import Lanes

SKILL_WORTH = 70.0
"""Of a foe's skill that never completes."""
_CAUGHT_IN_A_SKILL = 0.25


class Interrupt(Component):
    """Stops a swing or a skill. The skill loses its cost and recharges."""

    tag = "interrupt"
    channel = Channel.CONTROL
    helps = False
    large = 2

    def phrase(self) -> str:
        return "interrupts"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    interrupt(match, recipient)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """The skill or swing that would still be under way when this lands. In a trigger, the chance of one."""
    if part.is_deferred:
        return as_score(scene.times * (_CAUGHT_IN_A_SKILL * SKILL_WORTH))
    stopped = has_bits(side.status.of, Status.USING_SKILL) * SKILL_WORTH
    stopped += has_bits(side.status.of, Status.SWINGING) * side.weapon_hit * 0.5
    return as_score(stopped * (side.busy_s >= scene.delay_s) * (1.0 - has_bits(side.status.of, Status.FIRM)))
