"""A match as one hero after another sees it, in a copy that observations and scores can read but nothing can play."""

from typing import Annotated

from hb_env.engine.activity import aims_at
from hb_env.engine.copies import copy_all_but_heroes, copy_what_scores_read
from hb_env.engine.geometry import is_among
from hb_env.engine.sight import team_bits, unseen_by, zones_unseen
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Rules
from hb_env.engine.terms import HEROES, NOBODY, WHOLE_MATCH
from hb_env.engine.veil import avert, copy_all_but_slots, keep_zones, make_nobody
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import entry, kernel
from hb_env.jit.memory import scratch
from hb_env.jit.records import Row, i32, i64, record

_NO_BUILD = NOBODY - 1
"""`NOBODY` is the build of a hero that a team lacks."""


@record
class Vantage:
    match: Match
    nobody: Hero
    hidden: i64
    """What the copy lacks; or `NOBODY`, if it is of another match."""
    builds: Annotated[Row[i32], HEROES]
    """Whose slots it holds. The matches of a batch often have the same."""


@kernel
def hidden_from(match: Match, hero: Hero) -> int:
    """A bit for each hero that it does not see, and above those one for each such zone."""
    watchers = team_bits(hero.team) if match.rules.shared_sight else 1 << hero.index
    return unseen_by(hero) | zones_unseen(match, watchers) << HEROES


@kernel
def open_vantage(vantage: Vantage, rules: Rules) -> None:
    make_nobody(rules, vantage.nobody)
    vantage.hidden = NOBODY
    for index in range(HEROES):
        vantage.builds[index] = _NO_BUILD


@kernel
def _take_match(vantage: Vantage, match: Match) -> None:
    copy_all_but_heroes(vantage.match, match)
    differences = 0
    for hero in match.heroes:
        differences |= vantage.builds[hero.index] ^ hero.kit.build
    for index in range(HEROES if differences else 0):
        kit = match.heroes[index].kit
        vantage.match.heroes[index].kit, vantage.builds[index] = kit, kit.build


@kernel
def look_without(vantage: Vantage, match: Match, hidden: int) -> Match:
    """The match without what is hidden. Only the heroes that the last viewer saw otherwise are copied."""
    if not hidden:
        return match
    copy, unseen, differ = vantage.match, hidden & WHOLE_MATCH, (vantage.hidden ^ hidden) & WHOLE_MATCH
    changed = differ
    for hero in match.heroes:
        changed |= int(aims_at(hero, differ)) << hero.index & ~unseen
    if vantage.hidden == NOBODY:
        _take_match(vantage, match)
        changed = WHOLE_MATCH
    for index in each_bit(changed):
        twin, hero = copy.heroes[index], match.heroes[index]
        shown = vantage.nobody if is_among(index, unseen) else hero
        copy_what_scores_read(twin, shown)
        copy_all_but_slots(twin.kit, shown.kit)
        twin.index, twin.team = hero.index, hero.team
        avert(twin, unseen)
    keep_zones(copy, match, hidden >> HEROES, unseen)
    vantage.hidden = hidden
    return copy


@entry
def copy_as_seen(matches: Row[Match], number: int, index: int, copies: Row[Match]) -> None:
    match, vantage = matches[number], scratch(Vantage)
    open_vantage(vantage, match.rules)
    copies[0] = look_without(vantage, match, hidden_from(match, match.heroes[index]))
