"""What goes on from tick to tick for a few heroes only: upkeep, pulses, Disease, zones and last words."""

from hb_env.engine.clock import time_in
from hb_env.engine.conditions import spread_disease
from hb_env.engine.effects import maintain, mark_stale
from hb_env.engine.notices import listens_for, tell
from hb_env.engine.state import Hero, Match, Zone
from hb_env.engine.tables import Impact
from hb_env.engine.terms import EffectKind, Event, Status
from hb_env.engine.zones import drop_zone, heroes_near
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import kernel, outlined
from hb_env.jit.records import Row
from hb_env.stepping.settling import fire_ending, fire_plain, settle

_ENDLESS_USES = 127


@kernel
def _drop_unpaid(match: Match, hero: Hero) -> None:
    if hero.kit.has_upkeep and hero.energy <= 0.0:
        maintain(match, hero, False)


@kernel
def watch_heroes(match: Match) -> None:
    """Once they have picked their steps, so that a test of moving holds on the very tick."""
    for index in each_bit(match.restless):
        if match.heroes[index].traits.is_watched:
            mark_stale(match, match.heroes[index])
            _drop_unpaid(match, match.heroes[index])  # Before its pips hide what the end of the last tick burnt.


@kernel
def _tend_zone(match: Match, impacts: Row[Impact], zone: Zone) -> bool:
    """Returns whether it is over."""
    effect, before = zone.effect, zone.inside
    zone.inside = heroes_near(match, zone.team, zone.x, zone.y, zone.radius, 0)
    match.stale |= zone.inside ^ before
    for index in each_bit(zone.inside):
        if not before >> index & 1:
            fire_plain(match, impacts, match.heroes[index], effect, Event.ENTER)
        if zone.lingers_s == 0.0:
            fire_plain(match, impacts, match.heroes[index], effect, Event.PULSE)
    if effect.kind == EffectKind.ENDED and zone.lingers_s > 0.0:
        effect.since, effect.until, zone.lingers_s = match.time, time_in(match, zone.lingers_s), 0.0
        effect.kind, effect.uses = EffectKind.OTHER, _ENDLESS_USES
    is_over = effect.kind == EffectKind.ENDED or effect.until <= match.time
    for index in each_bit(zone.inside * is_over):
        fire_ending(match, impacts, match.heroes[index], effect)
    return is_over


@outlined
def pass_time(match: Match, impacts: Row[Impact]) -> None:
    """Before buffs expire, so that one of 5 s pulses five times."""
    for index in each_bit(match.restless):
        hero = match.heroes[index]
        if hero.traits.status & Status.DISEASE:
            spread_disease(match, hero)
        _drop_unpaid(match, hero)
        for position in range(hero.effect_count * listens_for(hero, Event.PULSE)):
            if hero.effects[position].kind != EffectKind.ENDED:
                fire_plain(match, impacts, hero, hero.effects[position], Event.PULSE)
    for position in range(match.zone_count - 1, -1, -1):
        if _tend_zone(match, impacts, match.zones[position]):
            drop_zone(match, position)
    settle(match, impacts)


@kernel
def dying_heroes(match: Match) -> int:
    dying = 0
    for hero in match.heroes:
        dying |= int(hero.is_alive & (hero.health <= 0.0)) << hero.index
    return dying


@outlined
def hear_of_deaths(match: Match, impacts: Row[Impact]) -> None:
    """What the deaths set off may kill others, on the same tick."""
    told = 0
    while dying_heroes(match) & ~told:
        for index in each_bit(dying_heroes(match) & ~told):
            told |= 1 << index
            tell(match, match.heroes[index], Event.DEATH)
            if match.heroes[index].kit.has_upkeep:
                maintain(match, match.heroes[index], False)
        settle(match, impacts)
