"""The entry point for observations in fog. The same code as in the open writes them, from a copy for each viewer."""

from hb_env.components.scene import Scene
from hb_env.engine.copies import copy_all_but_heroes, copy_all_but_kit
from hb_env.engine.geometry import is_among
from hb_env.engine.sight import unseen_by
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Impact
from hb_env.engine.terms import HEROES, NOBODY, TEAM_SIZE
from hb_env.engine.veil import avert, copy_all_but_slots, hide, make_nobody
from hb_env.engine.warming import warm_next
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import entry, kernel
from hb_env.jit.memory import scratch
from hb_env.jit.records import Row, i16, record
from hb_env.observation.batch import Mask, observe_hero, rate_slots, size_slots
from hb_env.observation.features import Outlook, look_over, take_side
from hb_env.observation.layout import RatedView, View
from hb_env.observation.staging import stage

_EVERYONE = (1 << HEROES) - 1


@record
class Vantage:
    """A match as one viewer after another sees it."""

    match: Match
    nobody: Hero
    unseen: i16
    """Whom it lacks now; or `NOBODY`, if it is yet to be copied."""


@kernel
def _look_from(vantage: Vantage, match: Match, unseen: int) -> None:
    """Copies only the heroes that the last viewer saw otherwise."""
    copy, changed = vantage.match, vantage.unseen ^ unseen
    if vantage.unseen == NOBODY:
        changed = _EVERYONE
        copy_all_but_heroes(copy, match)
        for hero in match.heroes:
            twin = copy.heroes[hero.index]
            twin.index, twin.team, twin.kit = hero.index, hero.team, hero.kit
    for index in each_bit(changed):
        twin, hero = copy.heroes[index], match.heroes[index]
        if is_among(index, unseen):
            hide(twin, vantage.nobody)
            copy_all_but_slots(twin.kit, vantage.nobody.kit)
        else:
            copy_all_but_kit(twin, hero)
            copy_all_but_slots(twin.kit, hero.kit)
    for index in each_bit(_EVERYONE & ~unseen):
        twin, hero = copy.heroes[index], match.heroes[index]
        twin.target, twin.orders = hero.target, hero.orders
        avert(twin, unseen)
    vantage.unseen = unseen


@entry
def observe_any(
    first: int,
    end: int,
    matches: Row[Match],
    impacts: Row[Impact],
    first_hero: int,
    end_hero: int,
    rated: Row[RatedView],
    plain: Row[View],
    masks: Row[Mask],
) -> None:
    """Only the rows of the wanted kind are given; the others are empty."""
    scene, outlook, vantage, row = scratch(Scene), scratch(Outlook), scratch(Vantage), first * (end_hero - first_hero)
    for number in range(first, end):
        match = seen = matches[number]
        if number == first:
            make_nobody(match, vantage.nobody)
        vantage.unseen = last = NOBODY
        for index in range(first_hero, end_hero):
            unseen, team = unseen_by(match.heroes[index]), index // TEAM_SIZE
            if unseen != last:
                seen = vantage.match if unseen else match
                if unseen:
                    _look_from(vantage, match, unseen)
                stage(seen, scene)
                look_over(seen, scene, outlook)
            if unseen != last or index % TEAM_SIZE == 0:
                take_side(seen, team, outlook)
            hero, last = seen.heroes[index], unseen
            warm_next(matches, number, index - first_hero, end_hero - first_hero)
            usable = observe_hero(
                seen, scene, outlook, hero, plain[row] if len(plain) else rated[row].plain, masks[row]
            )
            if len(plain):
                size_slots(impacts, hero, plain[row])
            else:
                rate_slots(seen, scene, impacts, hero, usable, rated[row])
            row += 1
