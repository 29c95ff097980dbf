"""Copying a match without what no rule reads: its empty places for effects, notices and zones, half of the record."""

from hb_env.engine.state import MATCH_HEAD_BYTES, Effect, Hero, Match
from hb_env.engine.terms import HEROES
from hb_env.jit.compile import inlined, kernel
from hb_env.jit.memory import copy_bytes
from hb_env.jit.records import dtype_of, offset_of

_HEROES, _PLANS, _NOTICES = (offset_of(Match, name) for name in ("heroes", "plans", "notices"))
_KIT, _EFFECTS, _STRETCH = (offset_of(Hero, name) for name in ("kit", "effects", "stretch"))
_AFTER_EFFECTS = _EFFECTS + dtype_of(Hero)["effects"].itemsize
_EFFECT_BYTES, _HERO_BYTES = dtype_of(Effect).itemsize, dtype_of(Hero).itemsize
_FEW_EFFECTS = 4
"""Copying so many always is faster than a branch that is hard to predict."""


@kernel
def copy_all_but_heroes(copy: Match, match: Match) -> None:
    """Between two ticks, when no notice waits."""
    copy_bytes(copy, match, 0, MATCH_HEAD_BYTES)
    if match.arena.wall_count:
        copy_bytes(copy, match, MATCH_HEAD_BYTES, _HEROES)
    copy_bytes(copy, match, _PLANS, _NOTICES)
    for position in range(match.zone_count):
        copy.zones[position] = match.zones[position]
    if match.rules.sight > 0.0:
        copy.sightings = match.sightings


@inlined
def copy_what_scores_read(copy: Hero, hero: Hero) -> None:
    """Without its kit, nor its way round walls and its tallies."""
    _copy_without_kit(copy, hero, _STRETCH)


@kernel
def copy_all_but_kit(copy: Hero, hero: Hero) -> None:
    _copy_without_kit(copy, hero, _HERO_BYTES)


@inlined
def _copy_without_kit(copy: Hero, hero: Hero, end: int) -> None:
    copy_bytes(copy, hero, 0, _KIT)
    copy_bytes(copy, hero, _EFFECTS, _EFFECTS + _FEW_EFFECTS * _EFFECT_BYTES)
    if hero.effect_count > _FEW_EFFECTS:
        copy_bytes(copy, hero, _EFFECTS, _EFFECTS + hero.effect_count * _EFFECT_BYTES)
    copy_bytes(copy, hero, _AFTER_EFFECTS, end)


@kernel
def copy_match(copy: Match, match: Match) -> None:
    copy_all_but_heroes(copy, match)
    for index in range(HEROES):
        copy_all_but_kit(copy.heroes[index], match.heroes[index])
        copy.heroes[index].kit = match.heroes[index].kit
