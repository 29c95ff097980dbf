"""The three rewards. Each is the change in a standing of red's, so it is zero-sum and cannot be farmed."""

from hb_env.engine.geometry import facing
from hb_env.engine.state import Match
from hb_env.engine.terms import SHRINES, Reward
from hb_env.jit.compile import kernel

_POINTS_PER_HEALTH_BAR = 0.5
_POINTS_PER_PIP = 0.25


@kernel
def _potential(match: Match) -> float:
    """A dead hero's wounds no longer count: its death has been paid as a point."""
    lead = (match.teams[0].morale - match.teams[1].morale) / match.rules.morale_s
    for hero in match.heroes:
        if hero.is_alive:
            lead -= facing(hero.team) * _POINTS_PER_HEALTH_BAR * (1.0 - hero.health / hero.kit.health)
    for number in range(SHRINES):
        lead += _POINTS_PER_PIP * match.arena.sites[number].pips * match.shrines[number].meter_s / match.rules.capture_s
    return lead


@kernel
def standing(match: Match, reward: int) -> float:
    if reward == Reward.WIN:
        return float(match.outcome)
    lead = float(match.teams[0].points - match.teams[1].points + match.outcome)
    return lead + _potential(match) if reward == Reward.SHAPED and not match.is_over else lead
