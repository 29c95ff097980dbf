"""Weapons, armour, critical hits, blocking and the spawn bonus."""

import numpy as np
import pytest
from pytest import approx
from staging import hero, skill, stage

NO_CRITICALS = {"critical_chance": 0, "critical_chance_per_rank": 0}
MASTERY = {"sword": "Swordsmanship", "axe": "Axe Mastery", "hammer": "Hammer Mastery", "spear": "Spear Mastery"}


def fighter(weapon, rank=12, **start):
    """Its weapon's attribute is of its secondary profession, so equipment adds nothing."""
    ranks = {MASTERY[weapon]: rank} if weapon in MASTERY else {}
    return hero(
        "Ranger", secondary="Paragon" if weapon == "spear" else "Warrior", weapon=weapon, attributes=ranks, **start
    )


def first_hits(attacker, foe=None, matches=1, **scenario):
    """The damage of one plain attack, in each match."""
    scene = stage([attacker], [foe or hero("monk")], matches=matches, **scenario)
    health = scene.blue_0.health
    scene.act(red_0="attack blue_0")
    scene.until(1.75)
    return health - scene.across_matches("blue_0", "health")


@pytest.mark.parametrize(
    ("profession", "energy", "pips", "armour"),
    [
        ("Warrior", 20, 2, 80),
        ("Paragon", 30, 2, 80),
        ("Ranger", 25, 3, 70),
        *((name, 25, 4, 70) for name in ("Assassin", "Dervish")),
        *((name, 30, 4, 60) for name in ("Elementalist", "Monk", "Mesmer", "Necromancer")),
    ],
)
def test_a_profession_and_its_equipment_give_health_energy_and_armour(profession, energy, pips, armour):
    scene = stage([hero(profession, weapon="hammer", energy=0)], [hero(profession), hero(profession, weapon="sword")])
    scene.until(3)
    bare, with_staff, with_shield = scene.red_0, scene.blue_0, scene.blue_1
    assert (bare.health, bare.max_energy, bare.energy, bare.armour) == (600, energy, approx(pips), armour)
    assert (with_staff.energy, with_shield.health, with_shield.armour) == (energy + 10, 630, armour + 16)


def test_energy_storage_gives_3_energy_a_rank():
    assert stage([hero("elementalist")], [hero("monk")]).red_0.energy == 30 + 10 + 3 * 10


@pytest.mark.parametrize(("name", "healed"), [("Guardian", 3.2 * 14), ("Signet of Rejuvenation", 15)])
def test_divine_favor_heals_with_each_monk_spell_on_an_ally(name, healed):
    scene = stage([hero("Monk", name, attributes={"Divine Favor": 12}), hero("monk", health=300)], [hero("monk")])
    scene.use("red_0", f"{name} > red_1")
    assert scene.red_1.health == approx(300 + healed)


@pytest.mark.parametrize(
    ("weapon", "swings"), [("sword", 45), ("axe", 45), ("hammer", 34), ("spear", 40), ("staff", 34)]
)
def test_swings_in_a_minute(weapon, swings):
    scene = stage([fighter(weapon)], [hero("monk")], heroes={"health": 1000}, rules={"ticks_per_step": 2})
    scene.act(red_0="attack blue_0")
    scene.until(60)
    assert scene.blue_0.health == 1000 - 20 * swings


@pytest.mark.parametrize(
    ("weapon", "least", "top"),
    [("sword", 15, 22), ("axe", 6, 28), ("hammer", 19, 35), ("spear", 14, 27), ("staff", 11, 22)],
)
def test_a_weapon_rolls_each_value_of_its_range_alike(weapon, least, top):
    hits = first_hits(fighter(weapon), matches=1000, exact=False, heroes=NO_CRITICALS)
    assert set(hits) == set(range(least, top + 1))
    assert hits.mean() == approx((least + top) / 2, rel=0.04)


@pytest.mark.parametrize(
    ("attacker", "foe", "gap"),
    [
        (fighter("sword", 0), "monk", 0 - 60),
        (fighter("sword", 9), "monk", 45 - 60),
        (hero("Warrior", weapon="sword", attributes={"Swordsmanship": 12}), "monk", 60 + 2 * 2 - 60),
        (hero("warrior"), "warrior", 60 - 96),
        (hero("monk"), "Ranger", 60 - 70),
    ],
)
def test_40_armour_over_the_strike_halves_a_hit_and_strength_is_not_for_plain_attacks(attacker, foe, gap):
    assert first_hits(attacker, hero(foe))[0] == approx(20 * 2 ** (gap / 40), abs=1e-3)


def test_armour_counts_against_elemental_damage_but_not_against_untyped_damage_or_an_attack_skills_bonus():
    skills = skill("Fire", '<damage type="fire" amount="100"/>') + skill("Pain", '<damage amount="100"/>')
    skills += skill("Cut", '<bonus_damage amount="100"/>', type="attack")
    scene = stage([hero("Monk", "Fire", "Pain", "Cut")], [hero("Warrior")] * 3, skills=skills)
    for name, foe in (("Fire", 0), ("Pain", 1), ("Cut", 2)):
        scene.use("red_0", f"{name} > blue_{foe}")
    lost = [600 - each.health for each in (scene.blue_0, scene.blue_1, scene.blue_2)]
    assert lost == approx([100 * 0.5**0.5, 100, 100 + 20 * 0.5**0.5], abs=1e-3)


@pytest.mark.parametrize(("weapon", "chance"), [("sword", 0.01 + 12 * 0.0133), ("staff", 0)])
def test_a_critical_hit_deals_1_414_times_the_top_damage(weapon, chance):
    hits = first_hits(fighter(weapon), matches=4000, exact=False)
    assert (hits > 22).mean() == approx(chance, rel=0.11)
    assert hits[hits > 22] == approx(22 * 1.414, abs=1e-3)


def test_blind_makes_90_percent_of_attacks_miss():
    assert (first_hits(fighter("sword", conditions={"Blind": 9}), matches=4000) == 0).mean() == approx(0.9, abs=0.015)


def test_weakness_takes_66_percent_off_the_weapon_but_not_off_a_skills_bonus():
    scene = stage([hero("warrior", adrenaline=6, conditions={"Weakness": 9})], [hero("monk")])
    scene.use("red_0", "Blazing Spear > blue_0")
    assert scene.blue_0.health == approx(600 - 0.34 * 20 * 2 ** (8.4 / 40) - 21, abs=0.01)


def test_each_block_chance_rolls_on_its_own():
    scene = stage([hero("monk")], [hero("warrior")], matches=4000)
    scene.act(red_0="Guardian > red_0", blue_0="attack red_0")
    scene.act(red_0="Disciplined Stance > red_0")
    scene.until(1.5)
    assert (scene.across_matches("red_0", "health") < 600).mean() == approx(0.5 * 0.25, abs=0.016)


@pytest.mark.parametrize(("against", "health"), [("attack", 600 - 57), ("spell", 600)])
def test_a_spell_never_misses_and_only_a_spell_block_stops_it(against, health):
    wall = skill("Wall", f'<buff duration="9"><block against="{against}" chance="100"/></buff>', target="self")
    scene = stage([hero("elementalist", conditions={"Blind": 9})], [hero("monk", "Wall")], skills=wall, matches=50)
    scene.use("red_0", "Mind Blast > blue_0", blue_0="Wall > blue_0")
    assert np.all(scene.across_matches("blue_0", "health") == health)


@pytest.mark.parametrize(
    ("x", "red_factor", "blue_factor"), [(-450, 1.5, 0.5), (-399, 1, 1), (0, 1, 1), (399, 1, 1), (450, 0.5, 1.5)]
)
def test_near_its_own_spawn_a_hero_deals_50_percent_more_and_takes_50_percent_less(x, red_factor, blue_factor):
    arena = {"spawn": [-500, 0], "spawn_radius": 100}
    scene = stage([hero("elementalist", at=(x, 0))], [hero("monk", at=(x, 0))], arena=arena)
    scene.act(red_0="Mind Blast > blue_0", blue_0="attack red_0")
    scene.until(1.75)
    assert (scene.blue_0.health, scene.red_0.health) == (600 - 57 * red_factor, 600 - 20 * blue_factor)


def test_a_landed_hit_adds_a_strike_to_each_pool_up_to_its_cost():
    scene = stage([hero("warrior")], [hero("monk")])
    scene.act(red_0="attack blue_0")
    scene.until(4.5)
    assert list(scene.red_0.adrenaline.values()) == [2, 0, 3, 3, 3, 0, 3, 0]
    assert {"Barbed Spear > blue_0", "Flail > red_0"} & scene.legal("red_0") == {"Barbed Spear > blue_0"}


def test_a_missed_attack_adds_no_strike():
    scene = stage([hero("warrior", conditions={"Blind": 9})], [hero("monk")], rules={"blind_miss": 1})
    scene.act(red_0="attack blue_0")
    scene.until(3)
    assert scene.red_0.adrenaline["Flail"] == 0


def test_damage_adds_0_04_strikes_for_each_percent_of_maximum_health():
    scene = stage([hero("warrior")], [hero("Mesmer", "Pain")], skills=skill("Pain", '<damage amount="315"/>'))
    scene.use("blue_0", "Pain > red_0")
    assert scene.red_0.adrenaline["Flail"] == approx(2)


def test_an_adrenaline_skill_empties_its_pool_and_takes_a_strike_from_the_others():
    scene = stage([hero("warrior", adrenaline=10)], [hero("monk")])
    scene.act(red_0="Blazing Spear > blue_0")
    assert list(scene.red_0.adrenaline.values()) == [1, 0, 0, 5, 3, 0, 3, 0]


def test_adrenaline_is_lost_after_25_s_out_of_combat():
    scene = stage([hero("warrior")], [hero("monk")])
    scene.act(red_0="attack blue_0")
    scene.until(1.5)
    scene.act(red_0="stop")
    scene.until(26.25)
    assert scene.red_0.adrenaline["Flail"] == 1
    scene.until(26.5)
    assert scene.red_0.adrenaline["Flail"] == 0
