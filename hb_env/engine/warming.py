"""Loading the next match while this one is worked on, for batches that outgrow the processor's caches."""

from hb_env.engine.state import MATCH_HEAD_BYTES, Hero, Match
from hb_env.engine.terms import HEROES
from hb_env.jit.compile import inlined
from hb_env.jit.memory import CACHE_LINE, prefetch
from hb_env.jit.records import Row, dtype_of, offset_of

_HERO_BYTES = offset_of(Hero, "effects") + CACHE_LINE
"""What lies further on is seldom read."""
_TALLY_BYTES = dtype_of(Hero).itemsize - offset_of(Hero, "pip_sources")
_CACHED_MATCHES = 64
"""So many stay in the caches from step to step, and asking for them only costs time."""


@inlined
def warm_next(matches: Row[Match], number: int, share: int, shares: int) -> None:
    """One share of the match after `number`. Asking for all of it at once would stall."""
    if len(matches) <= _CACHED_MATCHES:
        return
    match = matches[min(number + 1, len(matches) - 1)]
    if share == 0:
        prefetch(match, MATCH_HEAD_BYTES)
    while share < HEROES:
        prefetch(match.heroes[share], _HERO_BYTES)
        share += shares


@inlined
def warm_tallies(matches: Row[Match], hero: Hero) -> None:
    """Of a hero that is about to be stepped. Most ticks add to them while it has pips."""
    if len(matches) > _CACHED_MATCHES and hero.traits.pip_sources:
        prefetch(hero.pip_sources, _TALLY_BYTES)
