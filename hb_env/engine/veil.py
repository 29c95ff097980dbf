"""Taking what a viewer cannot see out of a copy of a match.

Observations, scores and scripted AIs read only such a copy, so none of them has to know about fog, and none can leak.
"""

from hb_env.engine.copies import copy_all_but_kit
from hb_env.engine.deaths import wipe
from hb_env.engine.geometry import heroes_of, is_among
from hb_env.engine.sight import team_bits, unseen_by_team, zones_unseen
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Kit, Rules
from hb_env.engine.terms import NEVER, NOBODY, SLOTS, Target
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import kernel, outlined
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
def _origins_at_work(match: Match) -> int:
    """A bit for each skill that an effect or a zone comes from."""
    origins = 0
    for hero in match.heroes:
        for position in range(hero.effect_count):
            origins |= 1 << hero.effects[position].origin
    for position in range(match.zone_count):
        origins |= 1 << match.zones[position].effect.origin
    return origins


@outlined
def _hide_build(match: Match, foe: Hero, nobody: Hero) -> None:
    """But for the skills whose effects remain."""
    at_work = _origins_at_work(match) >> foe.index * SLOTS
    copy_all_but_slots(foe.kit, nobody.kit)
    foe.kit.build = NOBODY
    for slot in each_bit(~at_work & (1 << SLOTS) - 1):
        skill = foe.kit.slots[slot]
        clear(skill)
        skill.identity, skill.attribute, skill.target = NOBODY, NOBODY, Target.SELF


@kernel
def hide_from_team(match: Match, team: int) -> None:
    """Leaves what the team's heroes see between them, and the kits of foes met before. It can still be played on."""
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
        if is_among(foe.index, unseen) and not match.sightings[foe.index].was_met:
            _hide_build(match, foe, nobody)
    for hero in heroes_of(match, team):
        clear(match.sightings[hero.index])
    match.teams[1 - team].resting = spread(0.0)
