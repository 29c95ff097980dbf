"""Loading the next match while this one is worked on, for batches that outgrow the processor's caches.

A processor waits for only a dozen cache lines at a time, and stalls if asked for more. So the callers ask for one hero
at a time, with work in between.
"""

from hb_env.engine.state import MATCH_HEAD_BYTES, Hero, Match
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import inlined
from hb_env.jit.memory import CACHE_LINE, prefetch
from hb_env.jit.records import Row, dtype_of, offset_of

_NEXT = dtype_of(Match).itemsize
_HERO_BYTES = offset_of(Hero, "effects") + CACHE_LINE
"""What lies further on is seldom read."""
_TALLY_BYTES = dtype_of(Hero).itemsize - offset_of(Hero, "pip_sources")
_CACHED_MATCHES = 64
"""So many stay in the caches from step to step, and asking for them only costs time."""


@inlined
def outgrows_caches(matches: Row[Match]) -> bool:
    return len(matches) > _CACHED_MATCHES


@inlined
def warm_next(match: Match, heroes: int) -> None:
    """Of the match that follows this one in its batch, the heroes that have a bit. All else goes with the first."""
    if heroes & 1:
        prefetch(match, _NEXT, _NEXT + MATCH_HEAD_BYTES)
    for index in each_bit(heroes):
        prefetch(match.heroes[index], _NEXT, _NEXT + _HERO_BYTES)


@inlined
def share_of(heroes: int, turn: int) -> int:
    """The heroes to warm at one of four turns."""
    return heroes & 0x11 << turn


@inlined
def warm_tallies(hero: Hero) -> None:
    """Of a hero that is about to be stepped. Most ticks add to them while it has pips."""
    if hero.traits.pip_sources:
        prefetch(hero.pip_sources, 0, _TALLY_BYTES)
