"""The kernels of `Battles.restore`. Spreading a match is bound by memory, so they write as little as they can."""

from hb_env.engine.copies import copy_all_but_heroes, copy_all_but_kit, copy_match
from hb_env.engine.dice import derive
from hb_env.engine.state import MATCH_HEAD_BYTES, Hero, Match
from hb_env.engine.terms import HEROES
from hb_env.jit.compile import entry, kernel
from hb_env.jit.memory import copy_bytes, prefetch
from hb_env.jit.records import CACHE_LINE, Row, dtype_of, i64, offset_of

_KIT, _BAR = offset_of(Hero, "kit"), offset_of(Hero, "bar")
_TAIL_BYTES = dtype_of(Hero).itemsize - offset_of(Hero, "pip_sources") + CACHE_LINE


@kernel
def _have_same_builds(match: Match, other: Match) -> bool:
    differences = 0
    for index in range(HEROES):
        differences |= match.heroes[index].kit.build ^ other.heroes[index].kit.build
    return differences == 0


@kernel
def _paste_play(match: Match, source: Match, following: Match) -> None:
    """Where the kits are there already. The match that follows is loaded meanwhile, a hero at a time."""
    prefetch(following, 0, MATCH_HEAD_BYTES)
    copy_all_but_heroes(match, source)
    for index in range(HEROES):
        hero, ahead = source.heroes[index], following.heroes[index]
        prefetch(ahead.kit, 0, CACHE_LINE)
        if hero.kit.health > 0.0:
            prefetch(ahead, 0, _KIT)
            prefetch(ahead.pip_sources, 0, _TAIL_BYTES)
            copy_all_but_kit(match.heroes[index], hero)
        else:  # Nothing further on changes for a hero that takes no part.
            prefetch(ahead, 0, _BAR)
            copy_bytes(match.heroes[index], hero, 0, _BAR)


@entry
def paste_matches(
    matches: Row[Match], rows: Row[i64], sources: Row[Match], picks: Row[i64], numbers_alike: bool
) -> None:
    """`picks` has one of the `sources` for each row. `numbers_alike`: both number their builds alike."""
    for number in range(len(rows)):
        match, source = matches[rows[number]], sources[picks[number]]
        if numbers_alike and _have_same_builds(match, source):
            _paste_play(match, source, matches[rows[min(number + 1, len(rows) - 1)]])
        else:
            copy_match(match, source)


@entry
def renew_dice(matches: Row[Match], rows: Row[i64], seeds: Row[i64]) -> None:
    """The new dice owe nothing to the old, nor to those with which an episode of that seed begins."""
    for row in rows:
        match = matches[row]
        match.seed, match.dice.state = seeds[row], derive(seeds[row], -1 - match.tick)
