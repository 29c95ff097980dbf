"""When things end. A tick such as 0.2 s has no exact float, so a plain sum may just miss the tick that is meant."""

from hb_env.engine.state import Match
from hb_env.jit.compile import kernel

ROUNDING_S = 1e-3
_ROUNDING = 4e-7
"""As a share of a time: a few of a float32's last bits."""


@kernel
def time_of(match: Match, tick: int) -> float:
    return float(tick) * match.rules.tick_s


@kernel
def on_tick(match: Match, time: float) -> float:
    """The very time of a tick, if `time` misses one only by rounding."""
    nearest = time_of(match, int(time / match.rules.tick_s + 0.5))
    return nearest if abs(nearest - time) <= _ROUNDING * time else time


@kernel
def time_in(match: Match, duration_s: float) -> float:
    return on_tick(match, match.time + duration_s)


@kernel
def step_s(match: Match) -> float:
    return match.rules.tick_s * float(match.rules.ticks_per_step)
