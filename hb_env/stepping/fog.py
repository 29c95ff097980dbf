"""The entry points that only matches with fog need. Others never compile them."""

from hb_env.engine.sight import look_around, team_bits, zones_unseen
from hb_env.engine.state import Match
from hb_env.engine.tables import Impact
from hb_env.engine.veil import hide_from_team
from hb_env.jit.compile import entry
from hb_env.jit.records import Row


@entry
def open_eyes(matches: Row[Match], chosen: Row[bool]) -> None:
    """For matches that have just been reset."""
    for number in range(len(matches)):
        if chosen[number]:
            look_around(matches[number])


@entry
def hide_unseen(first: int, end: int, matches: Row[Match], impacts: Row[Impact], team: int) -> None:
    for number in range(first, end):
        hide_from_team(matches[number], team)


@entry
def zones_hidden_from(matches: Row[Match], number: int, team: int) -> int:
    return zones_unseen(matches[number], team_bits(team))
