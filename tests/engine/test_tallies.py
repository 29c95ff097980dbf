"""Who is credited with what, and the sums that must hold between the tallies."""

import numpy as np
import pytest
from invariants import check_sums
from pytest import approx
from staging import brawl, hero, lively_actions, skill, stage

from hb_env.engine.tallies import MAX_PIP_SOURCES

ALLY = {"target": "ally", "range": "casting"}


def tallied(scene):
    return {name: figures[0] for name, figures in scene.battles.tallies().items()}


def lasting(content, seconds=60):
    return f'<buff duration="{seconds}">{content}</buff>'


@pytest.mark.parametrize(("base", "seed"), [("hero_battle", 0), ("random_builds", 1), ("unseen_skills", 2)])
def test_the_tallies_account_for_all_health_and_add_up_to_the_teams_totals(base, seed):
    battles, chance = brawl(32, base, seed), np.random.default_rng(seed)
    conditions = chance.uniform(0, 20, (32, 8, 10)) * (chance.random((32, 8, 10)) < 0.2)
    battles.reset(matches=range(16), start={"health": chance.uniform(1, 700, (32, 8)), "conditions": conditions})
    for step in range(400):
        battles.step(lively_actions(battles, chance))
        if step % 20 == 0:
            team = check_sums(battles, slack=0.1)
    assert team["damage"][16:] == approx((team["skill_damage"] + team["weapon_damage"])[16:], abs=0.2)
    assert [name for name, figures in team.items() if not figures.any()] in ([], ["friendly_damage"])


def test_degeneration_is_shared_by_pips_between_the_skills_and_the_start_state():
    skills = skill("Singe", '<condition name="Burning" duration="9"/>')
    skills += skill("Wither", lasting('<regeneration pips="-10"/>'))
    blue = [hero("monk", conditions={"Bleeding": 9})]
    scene = stage([hero("monk", "Singe"), hero("monk", "Singe", "Wither")], blue, skills=skills)
    scene.act(red_0="Singe > blue_0", red_1="Wither > blue_0")
    scene.until(2)  # 7 + 10 + 3 pips are capped at 10, and so take 40 health.
    tallies = tallied(scene)
    assert tallies["skill_damage"][:2, :2] == approx(np.array([[14, 0], [0, 20]]))
    assert (tallies["start_damage"][4], tallies["damage_taken"][4]) == approx((6, 40))


def test_more_sources_of_pips_than_are_told_apart_still_add_up():
    many = lasting('<regeneration pips="-1"/>' * (MAX_PIP_SOURCES + 2))
    scene = stage([hero("monk", "Swarm")], [hero("monk")], skills=skill("Swarm", many))
    scene.act(red_0="Swarm > blue_0")
    scene.until(1)
    assert tallied(scene)["skill_damage"][0, 0] == approx(20)


def test_what_a_buff_does_later_goes_to_the_skill_that_brought_it():
    skills = skill("Thorns", lasting('<on event="damaged"><damage amount="9" on="other"/></on>'), **ALLY)
    skills += skill("Mend", lasting('<regeneration pips="3"/>'), **ALLY) + skill("Jab", '<damage amount="50"/>')
    red = [hero("monk", "Jab", "Thorns"), hero("monk", "Mend"), hero("monk", health=100)]
    scene = stage(red, [hero("monk", "Jab")], skills=skills)
    scene.act(red_0="Thorns > red_2", red_1="Mend > red_2")
    scene.act(blue_0="Jab > red_2")
    scene.until(2)
    tallies = tallied(scene)
    assert (tallies["skill_damage"][0, 1], tallies["skill_damage"][4, 0]) == (9, 50)
    assert (tallies["skill_healing"][1, 0], tallies["healing_taken"][2]) == approx((12, 12))


@pytest.mark.parametrize(
    ("ward", "taken", "prevented", "healed"),
    [('<reduce_damage amount="30"/>', 70, 30, 0), ('<reverse_damage amount="40"/>', 60, 40, 40)],
)
def test_protection_counts_as_prevented_on_its_bearer(ward, taken, prevented, healed):
    skills = skill("Ward", lasting(ward), **ALLY) + skill("Jab", '<damage amount="100"/>')
    scene = stage([hero("monk", "Ward"), hero("monk", health=300)], [hero("monk", "Jab")], skills=skills)
    scene.use("red_0", "Ward > red_1")
    scene.use("blue_0", "Jab > red_1")
    assert (scene.red_1.damage_taken, scene.red_1.prevented) == (taken, prevented)
    assert scene.red_0.skills[0]["healing"] == healed


def test_a_plain_attack_is_the_weapons_and_a_sacrifice_is_friendly():
    skills = skill("Bleed", '<damage amount="33" on="caster"/>', target="self")
    scene = stage([hero("monk", "Bleed")], [hero("monk")], skills=skills)
    scene.use("red_0", "Bleed > red_0")
    scene.act(red_0="attack blue_0")
    while scene.blue_0.health == 600:
        scene.act()
    tallies = tallied(scene)
    assert (tallies["weapon_damage"][0], tallies["friendly_damage"][0], tallies["skill_damage"].sum()) == (20, 33, 0)


def test_healing_that_only_makes_up_for_a_blow_past_zero_is_no_health():
    skills = skill("Brink", '<damage amount="100"/><heal amount="150"/>')
    scene = stage([hero("monk", "Brink")], [hero("monk", health=30)], skills=skills)
    scene.use("red_0", "Brink > blue_0")
    tallies = tallied(scene)
    assert (scene.blue_0.health, tallies["damage_taken"][4], tallies["health_cut"][4]) == (80, 30, 70)


@pytest.mark.parametrize(
    ("orders", "lost"),
    [({}, 0), ({"red_0": "stop"}, 1), ({"blue_0": "Hush > red_0"}, 1), ({"blue_0": "Slay > red_0"}, 1)],
)
def test_a_cast_is_lost_if_it_is_given_up_interrupted_or_its_caster_dies(orders, lost):
    skills = skill("Chant", '<damage amount="1"/>', cast=2) + skill("Hush", "<interrupt/>")
    skills += skill("Slay", '<damage amount="999"/>')
    scene = stage([hero("monk", "Hush", "Chant")], [hero("monk", "Hush", "Slay")], skills=skills)
    scene.act(red_0="Chant > blue_0")
    scene.act(**orders)
    scene.until(4)
    tallies = tallied(scene)
    assert (tallies["skill_casts_lost"][0, 1], tallies["skill_uses"][0, 1]) == (lost, 1 - lost)
    assert tallies["skill_casts_lost"].sum() == lost
