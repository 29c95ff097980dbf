"""`describe` and `action_names` hold all that an agent needs to play from text."""

import json

import pytest
from showcase import ALLY, FOE, RAISER, SKILLS
from staging import hero, skill, stage

from hb_env.view.text import draw_text

ARENA = {"centre_pips": 2, "pairs": [{"position": [-900, 900]}]}


@pytest.mark.parametrize("name", ["red_0", "blue_0"])
def test_a_standing_order_is_told_in_the_words_of_the_action_that_gave_it(name):
    scene = stage([hero("elementalist", at=(-3000, -900))], [hero("elementalist", at=(3000, 900))], arena=ARENA)
    assert getattr(scene, name).order is None
    far = [action for action in scene.legal(name) if action.startswith(("walk", "go to", "attack", "Immolate"))]
    assert len(far) == 8 + 4 + 1 + 1
    for action in sorted(far):
        scene.act(**{name: action})
        assert getattr(scene, name).order == action
    scene.battles.move_to([12, -34], name)
    assert getattr(scene, name).order == "go to (12, -34)"
    scene.act(**{name: "stop"})
    assert getattr(scene, name).order is None


def test_a_skill_is_told_with_its_cost_range_and_time_left():
    skills = skill("Jab", '<damage amount="50"/>', energy=5, cast=1, recharge=8, range=700)
    scene = stage([hero("monk", "Jab")], [hero("monk")], skills=skills)
    scene.use("red_0", "Jab > blue_0")
    scene.wait(2)
    told = json.loads(json.dumps(scene.battles.describe()))["heroes"]["red_0"]["skills"]
    wanted = {"description": "50 armour-ignoring damage.", "target": "foe", "energy_cost": 5, "adrenaline_cost": 0}
    wanted |= {"cast_s": 1, "recharge_s": 8, "range": 700, "recharge_left": 6, "uses": 1, "damage": 50}
    assert wanted.items() <= told[0].items() and told[1]["name"] is told[1]["description"] is None


def test_shrines_keep_the_numbers_of_their_actions_where_the_centre_has_none():
    scene = stage([hero("monk")], [hero("monk")], arena=ARENA | {"centre_pips": 0})
    names = {f"go to {shrine['name']}" for shrine in scene.battles.describe()["shrines"]}
    assert names == {action for action in scene.legal("blue_0") if "shrine" in action}


@pytest.fixture
def scene():
    return stage([RAISER, ALLY], [FOE], skills=SKILLS)


def test_times_without_an_end_are_none(scene):
    scene.use("red_0", "Bond > red_0", blue_0="Fell > red_1")
    assert (scene.red_0.recharge["Raise"], scene.red_0.skills[0]["recharge_s"]) == (0, None)
    scene.use("red_0", "Raise > red_1")
    assert (scene.red_0.effects, scene.red_0.recharge["Raise"]) == ({"Bond": None}, None)
    assert "00000" not in json.dumps(scene.battles.describe(), allow_nan=False)


def test_a_zone_is_told_with_those_on_whom_it_works(scene):
    scene.use("red_0", "Haven > red_0", blue_0="Pit > blue_0")
    scene.until(5)
    haven, pit = sorted(scene.battles.describe()["zones"], key=lambda zone: zone["skill"])
    place = {"position": [-1000, 0], "radius": 400, "time_left": 15, "inside": ["red_0"]}
    assert haven == {"skill": "Haven", "caster": "red_0", "affects": "red", "seen_by": ["red", "blue"]} | place
    assert (pit["caster"], pit["affects"], pit["inside"]) == ("blue_0", "red", [])


def test_what_a_hero_bears_is_told_by_kind(scene):
    assert (scene.red_0.form, scene.red_0.chains, scene.red_0.weapon) == (None, {}, "staff")
    for action in "Opener > blue_0", "Bear Shape > red_0", "Keen Edge > red_0", "Urn > red_0":
        scene.use("red_0", action)
    told = scene.red_0
    assert (told.form, told.weapon_spell, told.item) == ("Bear Shape", "Keen Edge", "Urn")
    assert told.chains == {"blue_0": "lead"}


def test_overcast_lowers_the_maximum_energy(scene):
    """A Monk with a staff has 40, and overcast wears off by 1 in 3 s."""
    scene.use("red_0", "Strain > blue_0")
    scene.until(6)
    assert (scene.red_0.overcast, scene.red_0.max_energy) == (8, 32)


def test_a_gain_does_not_hide_a_deadly_drawback_of_the_same_tag(scene):
    assert scene.scores("red_1", "Martyr's Blow > blue_0") == {"damage": -1}


def test_the_text_shows_zones_forms_and_the_dead(scene):
    scene.use("red_0", "Haven > red_0", blue_0="Fell > red_1")
    scene.use("red_0", "Bear Shape > red_0")
    lines = draw_text(scene.battles).splitlines()
    drawn = "".join(line for line in lines if line.startswith("|"))
    assert "{a}R0*" in drawn or "R0*{a}" in drawn
    assert "r1" in drawn and "R1" not in drawn
    assert lines[-4] == "{a} Haven by red_0 on red, radius 400, 19.5 s left  [red_0]"
    assert lines[-3].endswith("[form: Bear Shape]")


def test_the_text_lists_zones_for_which_its_map_has_no_room(scene):
    for _ in range(24):
        scene.use("red_0", "Haven > red_0")
    assert draw_text(scene.battles).count("Haven by red_0") == 24
