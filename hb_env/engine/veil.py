"""Taking what a viewer cannot see out of a copy of a match.

Observations, scores and scripted AIs read only such a copy, so none of them has to know about fog, and none can leak.
"""

from hb_env.engine.copies import copy_all_but_kit
from hb_env.engine.deaths import wipe
from hb_env.engine.geometry import heroes_of, is_among
from hb_env.engine.sight import team_bits, unseen_by_team, zones_unseen
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Kit, Rules
from hb_env.engine.terms import NEVER, NOBODY
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import spread
from hb_env.jit.memory import clear, copy_bytes, scratch
from hb_env.jit.records import offset_of

_SLOTS = offset_of(Kit, "slots")


@kernel
def make_nobody(rules: Rules, nobody: Hero) -> None:
    """What stands in the place of a hero that a small team lacks."""
    spare = scratch(Match)
    clear(nobody)
    spare.rules, spare.time, spare.zone_count, spare.restless, nobody.returns_at = rules, 0.0, 0, 0, NEVER
    wipe(spare, nobody)


@kernel
def copy_all_but_slots(copy: Kit, kit: Kit) -> None:
    """A hidden hero keeps its slots, since the effects that it has left on others refer to them."""
    copy_bytes(copy, kit, 0, _SLOTS)


@kernel
def avert(hero: Hero, unseen: int) -> None:
    """What a hero does can be seen, but not that it is for a hidden one."""
    if is_among(hero.target, unseen):
        hero.target = hero.index
    if is_among(hero.orders.target, unseen):
        hero.orders.slot = hero.orders.target = NOBODY
    if is_among(hero.orders.foe, unseen):
        hero.orders.foe = NOBODY


@kernel
def keep_zones(copy: Match, match: Match, hidden: int, unseen: int) -> None:
    """Without those that have a bit in `hidden`, nor the `unseen` heroes in the others. The two may be one match."""
    count = 0
    for position in each_bit((1 << match.zone_count) - 1 & ~hidden):
        copy.zones[count] = match.zones[position]
        copy.zones[count].inside &= ~unseen
        count += 1
    copy.zone_count = count


@kernel
def hide_from_team(match: Match, team: int) -> None:
    """Leaves what the team's heroes see between them, and the foes' kits. The match can still be played on."""
    nobody, unseen = scratch(Hero), unseen_by_team(match, team)
    make_nobody(match.rules, nobody)
    keep_zones(match, match, zones_unseen(match, team_bits(team)), unseen)
    match.restless &= ~unseen
    for index in each_bit(unseen):
        nobody.index, nobody.team = index, 1 - team
        copy_all_but_kit(match.heroes[index], nobody)
    for foe in heroes_of(match, 1 - team):
        avert(foe, unseen)
        foe.unseen = unseen
        clear(match.plans[foe.index])
    for hero in heroes_of(match, team):
        clear(match.sightings[hero.index])
    match.teams[1 - team].resting = spread(0.0)
