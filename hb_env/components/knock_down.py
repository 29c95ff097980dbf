"""Knock-down: put the recipient on the ground."""

from typing import Annotated

from hb_env.components.base import Component, Context
from hb_env.components.interrupt import SKILL_WORTH
from hb_env.components.scene import Scene, Side, as_score
from hb_env.components.values import Scale, scaled
from hb_env.engine.activity import knock_down
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Channel, Status
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import has_bits
from hb_env.jit.records import Lanes

_SECOND_WORTH = 25.0


class KnockDown(Component):
    """Knocks down, which also stops what the recipient is doing. The rules give the usual `duration`."""

    tag = "knock_down"
    channel = Channel.CONTROL
    helps = False
    large = 1.5
    duration: Annotated[Scale, scaled(0.25, 60)] | None = None

    def pack(self, context: Context) -> dict[str, float]:
        return {"limit": context.value(self.duration or 0)}

    def phrase(self) -> str:
        return "knocks down" + (f" for {self.duration} s" if self.duration else "")


@kernel
def _duration_s(match: Match, part: Part) -> float:
    return part.limit if part.limit > 0.0 else match.rules.knock_down_s


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    knock_down(match, recipient, _duration_s(match, part))


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """The time lost and any skill stopped, unless the recipient is down already or cannot fall."""
    falls = 1.0 - has_bits(side.status.of, Status.STEADY | Status.KNOCKED_DOWN)
    stopped = has_bits(side.status.of, Status.USING_SKILL) * (side.busy_s >= scene.delay_s) * SKILL_WORTH
    return as_score(falls * (stopped + _SECOND_WORTH * _duration_s(match, part) * (0.5 + side.urgency)))
