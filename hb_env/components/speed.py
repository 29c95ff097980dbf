"""Speed: make the bearer run faster or slower."""

from typing import Annotated

from hb_env.components.base import Signed
from hb_env.components.scene import Scene, Side, as_score, counted_s
from hb_env.components.values import Scale, scaled
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Channel, Status
from hb_env.engine.traits import change_speed
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import has_bits, least, most
from hb_env.jit.records import Lanes

_SECOND_WORTH = 16.0
"""Of a second's running, gained or denied."""
_MAY_RUN = 0.05
"""The least share of its time that a hero in a fight will want to run."""


class Speed(Signed):
    """Changes running speed by a percentage."""

    tag = "speed"
    channel = Channel.MOBILITY
    harm_channel = Channel.CONTROL
    large = 0.66
    percent: Annotated[Scale, scaled(-100, 200)]

    def phrase(self) -> str:
        return f"{'+' * self.is_helpful()}{self.percent}% running speed"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    change_speed(recipient.traits, max(1.0 + part.amount * use.times, 0.0))


@kernel
def slowing_worth(match: Match, side: Side, factor: float, is_own: bool) -> Lanes:
    """For each second. It hurts those that run, those that will want to flee, and foes that must close in."""
    need = most(has_bits(side.status.of, Status.MOVING | Status.MELEE * (not is_own)), side.urgency - 0.5)
    slowed = most(side.unlimited_speed * factor, min(match.rules.slowest, factor))
    return _SECOND_WORTH * most(need, side.engaged * (_MAY_RUN * float(is_own))) * most(side.speed - slowed, 0.0)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """The running gained by a hero on the move, or denied to one that needs it. One that slows its own side
    minds little, unless that is moving or wounded.
    """
    if part.amount < 0.0:
        return as_score(slowing_worth(match, side, 1.0 + part.amount, part.is_drawback) * counted_s(part.life_s))
    factor = 1.0 + part.amount
    gain = most(least(side.unlimited_speed * factor, max(match.rules.fastest, factor)) - side.speed, 0.0)
    # A hero on the run does none of the things that end a buff early.
    return as_score(gain * has_bits(side.status.of, Status.MOVING) * (_SECOND_WORTH * counted_s(part.duration_s)))
