"""Knock-down: put the recipient on the ground."""

from hb_env.components.base import Component
from hb_env.components.interrupt import SKILL_WORTH
from hb_env.components.scene import Scene, Side, as_score
from hb_env.engine.activity import knock_down
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Channel, Status
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import has_bits
from hb_env.jit.records import Lanes

_SECOND_WORTH = 25.0


class KnockDown(Component):
    """Knocks down, which also interrupts."""

    tag = "knock_down"
    channel = Channel.CONTROL
    helps = False
    large = 1.5

    def phrase(self) -> str:
        return "knocks down"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    knock_down(match, recipient)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """The time lost and any skill stopped, unless the recipient is down already or cannot fall."""
    falls = 1.0 - has_bits(side.status.of, Status.STEADY | Status.KNOCKED_DOWN)
    stopped = has_bits(side.status.of, Status.USING_SKILL) * (side.busy_s >= scene.delay_s) * SKILL_WORTH
    return as_score(falls * (stopped + _SECOND_WORTH * match.rules.knock_down_s * (0.5 + side.urgency)))
