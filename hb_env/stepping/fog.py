"""The entry points that only matches with fog need. Others never compile them."""

from hb_env.engine.geometry import heroes_of, is_among
from hb_env.engine.sight import look_around, team_bits, unseen_by_team, zones_unseen
from hb_env.engine.state import Match
from hb_env.engine.tables import Impact
from hb_env.engine.terms import TEAM_SIZE, Flag
from hb_env.engine.veil import hide_from_team
from hb_env.jit.compile import entry
from hb_env.jit.memory import clear
from hb_env.jit.records import Row


@entry
def open_eyes(matches: Row[Match], chosen: Row[bool]) -> None:
    """For matches that have just been reset."""
    for number in range(len(matches)):
        if chosen[number]:
            look_around(matches[number])


@entry
def hide_unseen(first: int, end: int, matches: Row[Match], impacts: Row[Impact], team: int) -> None:
    """For a copy that any code may read, so it also hides what scripted AIs pass over."""
    for number in range(first, end):
        match = matches[number]
        unseen = unseen_by_team(match, team)
        hide_from_team(match, team)
        for foe in heroes_of(match, 1 - team):
            clear(foe.tally)
            if foe.flag == Flag.FOLLOW and is_among(foe.team * TEAM_SIZE, unseen):
                foe.orders.x, foe.orders.y = foe.x + foe.step_x, foe.y + foe.step_y


@entry
def zones_hidden_from(matches: Row[Match], number: int, team: int) -> int:
    return zones_unseen(matches[number], team_bits(team))
