"""Zones, the kinds of buff that are borne one at a time, the last two conditions, and chains of triggers."""

import pytest
from pytest import approx
from staging import hero, skill
from trials import dummy, trial

from hb_env.engine.terms import MAX_ZONES

WARD = skill(
    "Ward", '<zone on="allies" within="area" duration="10"><armour amount="10"/></zone>', type="ward", target="self"
)
STORM = skill(
    "Storm", '<zone on="foes" within="adjacent" duration="3"><on event="pulse"><damage amount="10"/></on></zone>'
)


def lasting(inside):
    return f'<buff duration="60">{inside}</buff>'


def test_a_ward_works_on_one_team_while_it_stands_inside_and_outlasts_its_caster():
    scene = trial([dummy("Ward", at=(0, 0)), dummy(at=(0, 300))], skills=WARD)
    scene.use("red_0", "Ward > red_0", blue_0="Slay > red_0")
    assert (scene.red_1.armour, scene.blue_0.armour) == (70, 60)
    scene.act(red_1="walk north")
    assert scene.red_1.armour == 60
    scene.act(red_1="walk south")
    scene.act(red_1="stop")
    scene.until(9.75)
    assert scene.red_1.armour == 70
    scene.until(10)
    assert scene.red_1.armour == 60


def test_where_zones_of_one_skill_overlap_only_their_triggers_add_up():
    scene = trial([dummy("Ward", "Storm", at=(0, 0))] * 2, skills=WARD + STORM)
    scene.act(red_0="Ward > red_0", red_1="Ward > red_1")
    scene.act(red_0="Storm > blue_0", red_1="Storm > blue_0")
    scene.wait(5)
    assert (scene.red_0.armour, scene.blue_0.health) == (70, 600 - 2 * 3 * 10)


def test_one_zone_too_many_takes_the_place_of_the_oldest():
    scene = trial([dummy("Ward", at=(0, 0)), dummy("Ward", at=(0, 2000))], skills=WARD)
    scene.use("red_0", "Ward > red_0")
    for _ in range(MAX_ZONES - 1):
        scene.use("red_1", "Ward > red_1")
    assert scene.red_0.armour == 70
    scene.use("red_1", "Ward > red_1")
    assert scene.red_0.armour == 60


def test_a_snapshot_holds_the_zones():
    scene = trial([dummy("Storm", at=(0, 0))], skills=STORM)
    scene.use("red_0", "Storm > blue_0")
    snapshot = scene.battles.snapshot()
    scene.wait(5)
    scene.battles.restore(snapshot)
    scene.wait(5)
    assert scene.blue_0.health == 570


def test_any_hit_interrupts_the_laying_of_a_trap():
    scene = trial([hero("Ranger", "Barbed Trap")], [dummy(at=(1000, 0))])
    scene.act(red_0="Barbed Trap > red_0", blue_0="attack red_0")
    scene.until(3)
    assert (scene.red_0.skills[0]["uses"], scene.red_0.skills[0]["casts_lost"]) == (0, 1)


@pytest.mark.parametrize("kind", ["form", "weapon_spell", "item"])
def test_a_hero_bears_one_at_a_time(kind):
    skills = "".join(skill(name, lasting('<armour amount="1"/>'), type=kind, target="self") for name in "AB")
    scene = trial([dummy("A", "B", "Bless")], skills=skills)
    for name in ("Bless", "A", "B"):
        scene.use("red_0", f"{name} > red_0")
    assert set(scene.red_0.effects) == {"Bless", "B"}


def test_an_item_keeps_the_weapon_from_hitting_and_is_dropped_by_taking_it_again():
    urn = skill("Urn", lasting('<on event="end"><heal amount="50"/></on>'), type="item", target="self")
    scene = trial([dummy("Urn", at=(0, 0), health=100)], skills=urn)
    scene.use("red_0", "Urn > red_0")
    scene.act(red_0="attack blue_0")
    scene.wait(5)
    scene.use("red_0", "Urn > red_0")
    assert (scene.blue_0.health, scene.red_0.health, scene.red_0.effects) == (600, 150, {"Urn": 59.75})


@pytest.mark.parametrize(("profession", "armour"), [("Warrior", 60), ("Ranger", 60), ("Monk", 60), ("Paragon", 76)])
def test_cracked_armor_takes_20_armour_but_leaves_60(profession, armour):
    weapon = "spear" if profession == "Paragon" else "staff"
    assert trial([hero(profession, weapon=weapon, conditions={"Cracked Armor": 5})]).red_0.armour == armour


def test_disease_takes_4_pips_and_spreads_to_adjacent_heroes_of_both_teams_for_the_time_it_has_left():
    sick = dummy(at=(0, 0), conditions={"Disease": 5})
    scene = trial([sick, dummy(at=(0, 166))], [dummy(at=(0, 332)), dummy(at=(167, 0))])
    scene.until(1)
    assert scene.red_1.conditions == scene.blue_0.conditions == {"Disease": 4}
    scene.until(9)
    healths = [each.health for each in (scene.red_0, scene.red_1, scene.blue_0, scene.blue_1)]
    assert healths == approx([600 - 8 * 5, 600 - 8 * 4.75, 600 - 8 * 4.5, 600])


def test_a_sacrifice_that_a_trigger_makes_fires_triggers_once_over():
    pact = '<on event="sacrifice"><lose_health sacrifice="1"/></on>'
    skills = skill("Pact", lasting(pact), target="self") + skill(
        "Offer", '<lose_health sacrifice="10"/>', target="self"
    )
    scene = trial([dummy("Pact", "Offer")], skills=skills)
    scene.use("red_0", "Pact > red_0")
    scene.use("red_0", "Offer > red_0")
    assert scene.red_0.health == approx(600 - 60 - 6 - 6)


def test_an_interrupt_that_is_withstood_locks_no_skill():
    firm = skill("Firm", lasting('<immune to="interrupt"/>'), target="self")
    scene = trial([hero("Mesmer", "Complicate")], [dummy("Firm", "Ponder")], skills=firm)
    scene.use("blue_0", "Firm > blue_0")
    scene.use("red_0", "Complicate > blue_0", blue_0="Ponder > blue_0")
    assert (scene.blue_0.skill, scene.blue_0.recharge) == ("Ponder", {"Firm": 0, "Ponder": 0})


def test_a_hero_that_is_raised_in_a_ward_on_the_tick_after_its_death_has_the_ward():
    rise = skill("Rise", '<resurrect health="50" energy="0"/>', target="dead_ally")
    scene = trial([dummy("Ward", "Rise"), dummy()], skills=WARD + rise)
    scene.use("red_0", "Ward > red_0")
    scene.use("blue_0", "Slay > red_1")
    scene.use("red_0", "Rise > red_1")
    assert scene.red_1.armour == 70


def test_a_hero_that_has_died_does_not_jump_back():
    jumps = skill("Jump", "<teleport/>") + skill("Back", '<teleport back="true"/>', target="self")
    scene = trial([dummy("Jump", "Back", at=(-900, 0))], skills=jumps, rules={"respawn_s": 1})
    scene.use("red_0", "Jump > blue_0")
    scene.use("blue_0", "Slay > red_0")
    scene.wait(1)
    scene.use("red_0", "Back > red_0")
    assert tuple(scene.red_0.position) == (-5000, 0)


@pytest.mark.parametrize("order", [("Cap", "Grow"), ("Grow", "Cap")])
def test_a_cap_is_a_share_of_the_maximum_health_that_all_buffs_give(order):
    buffs = {"Cap": '<cap_damage percent="10"/>', "Grow": '<max_health amount="200"/>'}
    scene = trial([dummy(*order)], skills="".join(skill(name, lasting(buffs[name]), target="self") for name in order))
    for name in order:
        scene.use("red_0", f"{name} > red_0")
    scene.use("blue_0", "Poke > red_0")
    assert scene.red_0.health == approx(800 - 80)


def test_two_changes_of_more_than_minus_100_percent_do_not_cancel():
    cheap = lasting('<for_each count="skill">' + '<alter what="cost" amount="-100"/>' * 2 + "</for_each>")
    scene = trial([dummy("Cheap", "Ponder")], skills=skill("Cheap", cheap, target="self"))
    scene.use("red_0", "Cheap > red_0")
    assert scene.red_0.skills[1]["energy_cost"] == 0
