"""The further attack skills, each at rank 12 of its weapon: the weapon's 20 then reaches 60 armour unchanged."""

import pytest
from pytest import approx
from staging import hero, stage

MASTERY = {"sword": "Swordsmanship", "axe": "Axe Mastery", "hammer": "Hammer Mastery", "spear": "Spear Mastery"}


def fight(weapon, *bar, foe=None, strength=0, **monk):
    ranks = {MASTERY[weapon]: 12, "Strength": strength}
    fighter = hero("Warrior", *bar, secondary="Paragon", weapon=weapon, attributes=ranks, adrenaline=10)
    return stage([fighter], [foe or hero("monk", **monk)], heroes={"boosted_ranks": 0, "other_ranks": 0})


@pytest.mark.parametrize(
    ("doing", "bonus", "recharging"),
    [
        ("Guardian > blue_0", 32, {"Guardian": 4}),
        ("Signet of Rejuvenation > blue_0", 0, {"Signet of Rejuvenation": 8}),
        ("attack red_0", 0, {}),
    ],
)
def test_savage_slash_takes_half_a_second_interrupts_and_adds_32_against_a_spell(doing, bonus, recharging):
    scene = fight("sword", "Savage Slash")
    scene.use("red_0", "Savage Slash > blue_0", blue_0=doing)
    assert (scene.time, scene.blue_0.activity, scene.blue_0.health) == (0.5, "idle", 580 - bonus)
    assert {name: left for name, left in scene.blue_0.recharge.items() if left} == recharging


def test_disrupting_chop_interrupts_and_locks_that_skill_20_s_more():
    scene = fight("axe", "Disrupting Chop", foe=hero("Mesmer", "Backfire", "Enfeeble", secondary="Necromancer"))
    scene.use("red_0", "Disrupting Chop > blue_0", blue_0="Backfire > red_0")
    assert (scene.blue_0.activity, scene.blue_0.recharge) == ("idle", {"Backfire": 20 + 20, "Enfeeble": 0})


def test_disrupting_chop_locks_nothing_when_it_interrupts_a_plain_attack():
    scene = fight("axe", "Disrupting Chop")
    scene.use("blue_0", "Balanced Stance > blue_0")
    scene.use("red_0", "Disrupting Chop > blue_0", blue_0="attack red_0")
    assert (scene.blue_0.activity, scene.blue_0.recharge["Balanced Stance"]) == ("idle", 30 - 1.75)
    assert scene.red_0.health == 630


@pytest.mark.parametrize(
    ("weapon", "name", "before", "health", "gained"),
    [
        ("sword", "Sever Artery", {}, 580, {"Bleeding": 21}),
        ("sword", "Gash", {"health": 400}, 380, {}),
        ("sword", "Gash", {"health": 400, "conditions": {"Bleeding": 9}}, 380 - 9 - 17, {"Deep Wound": 17}),
        ("sword", "Final Thrust", {"health": 300}, 280 - 32, {}),
        ("sword", "Final Thrust", {"health": 299}, 279 - 64, {}),
        ("axe", "Eviscerate", {"health": 400}, 380 - 25, {"Deep Wound": 17}),
        ("axe", "Executioner's Strike", {}, 580 - 34, {}),
        ("hammer", "Crushing Blow", {}, 580 - 16, {}),
        ("spear", "Merciless Spear", {"health": 300}, 280, {}),
        ("spear", "Merciless Spear", {"health": 299}, 279, {"Deep Wound": 17}),
    ],
)
def test_an_attack_skills_damage_and_conditions(weapon, name, before, health, gained):
    scene = fight(weapon, name, **before)
    scene.use("red_0", f"{name} > blue_0")
    new = {name: left for name, left in scene.blue_0.conditions.items() if name not in before.get("conditions", ())}
    assert (scene.blue_0.health, new, scene.blue_0.activity) == (health, gained, "idle")


@pytest.mark.parametrize(("weapon", "name"), [("sword", "Final Thrust"), ("hammer", "Hammer Bash")])
def test_final_thrust_and_hammer_bash_empty_every_pool(weapon, name):
    scene = fight(weapon, name, "Rush")
    scene.act(red_0=f"{name} > blue_0")
    assert scene.red_0.adrenaline == {name: 0, "Rush": 0}


@pytest.mark.parametrize(("name", "conditions"), [("Hammer Bash", {}), ("Devastating Hammer", {"Weakness": 17})])
def test_hammer_bash_and_devastating_hammer_knock_down(name, conditions):
    scene = fight("hammer", name)
    scene.use("red_0", f"{name} > blue_0")
    foe = scene.blue_0
    assert (foe.health, foe.activity, foe.busy_for, foe.conditions) == (580, "knocked_down", 2, conditions)


def test_crushing_blow_causes_deep_wound_on_a_knocked_down_foe():
    scene = fight("hammer", "Hammer Bash", "Crushing Blow", health=400)
    scene.use("red_0", "Hammer Bash > blue_0")
    scene.use("red_0", "Crushing Blow > blue_0")
    assert (scene.blue_0.health, scene.blue_0.conditions) == (400 - 20 - 20 - 16, {"Deep Wound": 17})


@pytest.mark.parametrize("weapon", ["sword", "axe", "hammer"])
@pytest.mark.parametrize(("doing", "bonus", "activity"), [("walk east", 25, "knocked_down"), ("stop", 0, "idle")])
def test_bulls_strike_adds_25_and_knocks_down_a_moving_foe(weapon, doing, bonus, activity):
    scene = fight(weapon, "Bull's Strike", strength=12)
    scene.use("red_0", "Bull's Strike > blue_0", blue_0=doing)
    assert (scene.blue_0.health, scene.blue_0.activity) == (approx(600 - 20 * 2 ** (7.2 / 40) - bonus), activity)


def test_bulls_strike_needs_a_melee_weapon():
    assert "Bull's Strike > blue_0" not in fight("spear", "Bull's Strike").legal("red_0")


@pytest.mark.parametrize(("weapon", "conditions"), [("spear", {"Poison": 15 - 1}), ("staff", {})])
def test_apply_poison_makes_physical_hits_poison_for_24_s(weapon, conditions):
    ranger = hero("Ranger", "Apply Poison", weapon=weapon, attributes={"Wilderness Survival": 12})
    scene = stage([ranger], [hero("monk")])
    scene.use("red_0", "Apply Poison > red_0")
    assert scene.red_0.effects == {"Apply Poison": 24}
    scene.act(red_0="attack blue_0")
    while scene.blue_0.health == 600:
        scene.act()
    assert (scene.blue_0.conditions, scene.red_0.conditions) == (conditions, {})
