"""The standard Warrior: Strength 14, Spear Mastery 12. Its spear rolls 20, and the Monk has 60 armour."""

import pytest
from pytest import approx
from staging import hero, skill, stage

SKILL_HIT = 20 * 2 ** ((60 - 60 * 0.86) / 40)
"""23.13: Strength 14 ignores 14% of the armour."""


def against_a_monk(adrenaline=10, matches=1, **monk):
    return stage([hero("warrior", at=(-500, 0), adrenaline=adrenaline)], [hero("monk", **monk)], matches=matches)


def test_barbed_spear_causes_bleeding_for_17_s():
    scene = against_a_monk()
    scene.use("red_0", "Barbed Spear > blue_0")
    assert scene.time == 1.5
    assert (scene.blue_0.health, scene.blue_0.conditions) == (approx(600 - SKILL_HIT, abs=0.01), {"Bleeding": 17})


@pytest.mark.parametrize(("before", "crippled_s"), [({}, None), ({"Poison": 9}, None), ({"Bleeding": 9}, 17)])
def test_maiming_spear_cripples_only_a_bleeding_foe(before, crippled_s):
    scene = against_a_monk(conditions=before)
    scene.use("red_0", "Maiming Spear > blue_0")
    assert scene.blue_0.conditions.get("Crippled") == crippled_s
    assert (scene.red_0.energy, scene.red_0.recharge["Maiming Spear"]) == (approx(20 - 5 + 1), 5)


def test_blazing_spear_adds_21_and_burning_for_3_s():
    scene = against_a_monk()
    scene.use("red_0", "Blazing Spear > blue_0")
    assert (scene.blue_0.health, scene.blue_0.conditions) == (approx(600 - SKILL_HIT - 21, abs=0.01), {"Burning": 3})


@pytest.mark.parametrize(("before", "dazed_s"), [({}, None), ({"Weakness": 9}, 9)])
def test_stunning_strike_adds_25_and_dazes_a_foe_with_any_condition(before, dazed_s):
    scene = against_a_monk(conditions=before)
    scene.use("red_0", "Stunning Strike > blue_0")
    assert (scene.blue_0.health, scene.blue_0.conditions.get("Dazed")) == (
        approx(600 - SKILL_HIT - 25, abs=0.01),
        dazed_s,
    )


def test_a_blocked_attack_skill_does_nothing():
    wall = skill("Wall", '<buff duration="9"><block chance="100"/></buff>', target="self")
    scene = stage([hero("warrior", adrenaline=10)], [hero("monk", "Wall")], skills=wall)
    scene.use("red_0", "Blazing Spear > blue_0", blue_0="Wall > blue_0")
    assert (scene.blue_0.health, scene.blue_0.conditions, scene.red_0.adrenaline["Blazing Spear"]) == (600, {}, 0)


def test_flail_attacks_33_percent_faster_for_14_s():
    scene = against_a_monk()
    scene.use("red_0", "Flail > red_0")
    assert scene.red_0.effects == {"Flail": 13.75}
    scene.act(red_0="attack blue_0")
    assert scene.red_0.busy_for == approx(1.5 * 0.67 - 0.25)
    scene.until(10.5)
    assert scene.blue_0.health == 600 - 10 * 20


def test_flail_moves_33_percent_slower():
    scene = against_a_monk()
    scene.use("red_0", "Flail > red_0")
    scene.act(red_0="walk north")
    assert scene.red_0.position == approx([-500, 72 * 0.67])


def test_enraging_charge_moves_25_percent_faster_for_14_s():
    scene = against_a_monk()
    scene.use("red_0", "Enraging Charge > red_0")
    assert scene.red_0.effects == {"Enraging Charge": 13.75}
    scene.act(red_0="walk north")
    assert scene.red_0.position == [-500, 90]


@pytest.mark.parametrize(("weapon", "strikes"), [("spear", 1), ("sword", 1 + 3)])
def test_enraging_charge_ends_on_a_hit_and_gives_3_strikes_in_melee(weapon, strikes):
    scene = stage([hero("warrior", weapon=weapon)], [hero("monk")])
    scene.use("red_0", "Enraging Charge > red_0")
    scene.act(red_0="attack blue_0")
    scene.until(1.5)
    assert "Enraging Charge" in scene.red_0.effects
    scene.until(1.75)
    assert (scene.red_0.effects, scene.red_0.adrenaline["Blazing Spear"]) == ({}, strikes)


def test_enraging_charge_outlasts_a_miss():
    scene = stage([hero("warrior", conditions={"Blind": 9})], [hero("monk")], rules={"blind_miss": 1})
    scene.use("red_0", "Enraging Charge > red_0")
    scene.act(red_0="attack blue_0")
    scene.until(4)
    assert scene.red_0.effects == {"Enraging Charge": 10}


def test_lions_comfort_heals_106_gives_2_strikes_and_disables_signets_for_12_s():
    bar = ("Lion's Comfort", "Signet of Rejuvenation", "Eviscerate", "Guardian")
    lion = hero("Warrior", *bar, secondary="Monk", attributes={"Strength": 12}, health=300, adrenaline=4)
    scene = stage([lion], [hero("monk")])
    scene.use("red_0", "Lion's Comfort > red_0")
    assert (scene.time, scene.red_0.health) == (1, 406)
    assert scene.red_0.recharge == dict(zip(bar, (1, 12, 0, 0), strict=True))
    assert scene.red_0.adrenaline == dict(zip(bar, (0 + 2, 0, 4 - 1 + 2, 0), strict=True))


def shield_bash_against(weapon, attack):
    foe = hero("Warrior", attack, secondary="Paragon", weapon=weapon, adrenaline=10)
    scene = stage([hero("warrior")], [foe])
    scene.use("red_0", "Shield Bash > red_0")
    assert scene.red_0.effects == {"Shield Bash": 10.75}
    return scene


def test_shield_bash_blocks_a_melee_skill_knocks_down_and_disables_it_15_s_more():
    scene = shield_bash_against("hammer", "Crushing Blow")
    scene.use("blue_0", "Crushing Blow > red_0")
    assert (scene.red_0.health, scene.red_0.effects) == (630, {})
    assert (scene.blue_0.activity, scene.blue_0.busy_for) == ("knocked_down", 2)
    assert scene.blue_0.recharge == {"Crushing Blow": 10 + 15}


def test_shield_bash_only_blocks_a_spear_skill():
    scene = shield_bash_against("spear", "Barbed Spear")
    scene.use("blue_0", "Barbed Spear > red_0")
    assert (scene.red_0.health, scene.red_0.conditions, scene.red_0.effects) == (630, {}, {})
    assert (scene.blue_0.activity, scene.blue_0.recharge) == ("idle", {"Barbed Spear": 0})


def test_shield_bash_lets_a_plain_attack_through():
    scene = shield_bash_against("hammer", "Crushing Blow")
    scene.act(blue_0="attack red_0")
    scene.until(2)
    assert scene.red_0.health == approx(630 - 20 * 2 ** (-96 / 40))
    assert "Shield Bash" in scene.red_0.effects


def test_shield_bash_needs_a_shield():
    scene = stage([hero("warrior"), hero("warrior", shield=False)], [hero("monk")])
    assert "Shield Bash > red_0" in scene.legal("red_0")
    assert "Shield Bash > red_1" not in scene.legal("red_1")
