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
from hb_env.jit.lanes import has_bits, least, most, spread
from hb_env.jit.records import Lanes

_SECOND_WORTH = 16.0
"""Of a second's running, gained or denied."""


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
def slowing_worth(match: Match, side: Side, factor: float) -> Lanes:
    """For each second. It hurts those that run, those that must close in, and those that will want to flee."""
    need = most(has_bits(side.status.of, Status.MOVING | Status.MELEE), side.urgency - 0.5)
    slowed = most(side.unlimited_speed * factor, min(match.rules.slowest, factor))
    return _SECOND_WORTH * need * most(side.speed - slowed, 0.0)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """The running gained by a hero on the move, or denied to one that needs it. One that slows its own side
    minds only as far as that is moving or wounded.
    """
    if part.amount < 0.0:
        minds = most(has_bits(side.status.of, Status.MOVING), side.urgency - 0.5) if part.is_drawback else spread(1.0)
        return as_score(slowing_worth(match, side, 1.0 + part.amount) * minds * counted_s(part.duration_s))
    factor = 1.0 + part.amount
    gain = most(least(side.unlimited_speed * factor, max(match.rules.fastest, factor)) - side.speed, 0.0)
    return as_score(gain * has_bits(side.status.of, Status.MOVING) * (_SECOND_WORTH * counted_s(part.duration_s)))
