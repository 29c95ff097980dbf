"""Loading the matches to come while this one is worked on, for batches that outgrow the processor's caches.

A processor waits for only a dozen cache lines at a time, and stalls if asked for more. So the callers ask for a little
at a time, with work in between, and for no more than they are likely to read.
"""

from hb_env.engine.clock import step_s
from hb_env.engine.state import MATCH_HEAD_BYTES, Bar, Hero, Match
from hb_env.engine.tables import Figures, Impact, Kit
from hb_env.engine.terms import HEROES, WHOLE_MATCH, Action, Activity
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import inlined, kernel
from hb_env.jit.memory import prefetch
from hb_env.jit.records import CACHE_LINE, Row, dtype_of, i64, offset_of

_NEXT = dtype_of(Match).itemsize
_RECHARGES, _COSTS = offset_of(Hero, "ready_at"), offset_of(Hero, "bar") + offset_of(Bar, "cost")
_CONDITIONS, _KIT, _EFFECTS = (offset_of(Hero, name) for name in ("condition_until", "kit", "effects"))
_SLOTS, _FIGURES = (_KIT + offset_of(Kit, name) for name in ("slots", "figures"))
_RARE_FIGURES = _FIGURES + offset_of(Figures, "adrenaline")
_COUNT = offset_of(Impact, "count")
_TALLIES, _END = offset_of(Hero, "pip_sources"), dtype_of(Hero).itemsize
FIRST_HALF = 0x0F0F0F
"""Red's heroes in each set of `step_needs`."""
FIRST_THIRD, SECOND_THIRD, LAST_THIRD = 0b11, 0b11100, 0b11100000
"""Of the heroes, for three calls of `warm_states`."""
_CACHED_MATCHES = 64
"""So many stay in the caches from step to step, and asking for them only costs time."""
_CACHED_IMPACTS = 128


@inlined
def outgrows_caches(matches: Row[Match]) -> bool:
    return len(matches) > _CACHED_MATCHES


@inlined
def warm_states(match: Match, heroes: int) -> None:
    """The states and traits of those heroes of the next match that have a bit. The match's own go with the first."""
    if heroes & 1:
        prefetch(match, _NEXT, _NEXT + MATCH_HEAD_BYTES)
    for index in each_bit(heroes):
        prefetch(match.heroes[index], _NEXT, _NEXT + _RECHARGES)


@inlined
def warm_skills(match: Match, heroes: int) -> None:
    """The rest of what scores read of them."""
    for index in each_bit(heroes):
        prefetch(match.heroes[index], _NEXT + _RECHARGES, _NEXT + _FIGURES)
        prefetch(match.heroes[index], _NEXT + _EFFECTS, _NEXT + _EFFECTS + CACHE_LINE)


@inlined
def warm_impacts(impacts: Row[Impact], hero: Hero, slots: int) -> None:
    """The first parts of skills that are about to be rated, where there are too many skills to stay in the caches."""
    for slot in each_bit(slots if len(impacts) > _CACHED_IMPACTS else 0):
        prefetch(impacts[hero.kit.slots[slot].impact], _COUNT, _COUNT + 2 * CACHE_LINE)


@inlined
def share_of(heroes: int, turn: int) -> int:
    """The heroes to warm at one of four turns."""
    return heroes & 0x111111 << turn


@kernel
def step_needs(match: Match, actions: Row[i64], first_action: int) -> int:
    """What the step before this match's should warm, as three sets of heroes. First, those of the match after it.

    Then those of its own whose skills and buffs are likely to be read, and those whose tallies are likely to change.
    """
    end, skills, tallies = match.time + step_s(match), 0, 0
    for hero in match.heroes:
        is_due = (hero.activity != Activity.IDLE) & (hero.busy_until <= end)
        involved = (1 << hero.index | 1 << hero.target + 1 >> 1) * is_due
        is_ordered = (actions[first_action + hero.index] >= Action.SKILL) | (hero.orders.slot >= 0)
        skills |= int(is_ordered | (hero.traits.next_expiry <= end)) << hero.index | involved * (hero.slot >= 0)
        tallies |= int(hero.traits.pip_sources > 0) << hero.index | involved
    return WHOLE_MATCH | skills << HEROES | tallies << 2 * HEROES


@inlined
def warm_for_step(match: Match, needs: int) -> None:
    """`needs` is a share of the next match's `step_needs`."""
    if needs & 1:
        prefetch(match, 2 * _NEXT, 2 * _NEXT + MATCH_HEAD_BYTES)
    for index in each_bit(needs & WHOLE_MATCH):
        prefetch(match.heroes[index], 2 * _NEXT, 2 * _NEXT + _COSTS)
        prefetch(match.heroes[index], 2 * _NEXT + _CONDITIONS, 2 * _NEXT + _SLOTS)
    for index in each_bit(needs >> HEROES & WHOLE_MATCH):
        prefetch(match.heroes[index], _NEXT + _COSTS, _NEXT + _CONDITIONS)
        prefetch(match.heroes[index], _NEXT + _SLOTS, _NEXT + _RARE_FIGURES)
        prefetch(match.heroes[index], _NEXT + _EFFECTS, _NEXT + _EFFECTS + CACHE_LINE)
    for index in each_bit(needs >> 2 * HEROES):
        prefetch(match.heroes[index], _NEXT + _TALLIES, _NEXT + _END)
