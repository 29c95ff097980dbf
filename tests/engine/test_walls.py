"""Walls. Most scenes have one in the centre, from x = -100 to 100 and from y = -400 to 400. A tick's stride is 72."""

import math
import pickle

import numpy as np
import pytest
from invariants import Broken
from pytest import approx
from staging import hero, skill, stage
from ways import detours, play, shortest_way, with_drawn_builds

from hb_env import Battles, InputError, make_policy

CENTRE = [{"position": [0, 0], "size": [200, 800]}]
SKILLS = (
    skill("Zap", '<damage amount="30"/>', range="casting")
    + skill("Blast", '<damage amount="30" on="foes" within="area"/>', range="casting")
    + skill("Leap", "<teleport/>", range="casting", cast=2)
)


def walled(red, blue, walls=CENTRE, **arena):
    return stage(red, blue, arena={"walls": walls, **arena}, skills=SKILLS)


def monk(x, y, *bar):
    return hero("monk", *bar, at=(x, y))


def test_a_wall_has_a_twin_unless_it_is_at_the_centre():
    walls = [*CENTRE, {"position": [-900, 50], "size": [101, 40]}]
    assert walled([monk(500, 0)], [monk(500, 0)], walls).battles.describe(0)["arena"]["walls"] == [
        {"position": [0, 0], "size": [200, 800]},
        {"position": [-900, 50], "size": [102, 40]},  # rounded outwards
        {"position": [900, -50], "size": [102, 40]},
    ]


@pytest.mark.parametrize("thickness", [1, 200])
def test_a_walk_in_one_direction_stops_at_a_wall(thickness):
    scene = walled([monk(-400, 0)], [monk(3000, 0)], [{"position": [0, 0], "size": [thickness, 800]}])
    scene.act(red_0="walk east")
    scene.wait(5)
    assert scene.red_0.position == approx([-math.ceil(thickness / 2), 0], abs=0.5)


def test_a_slanting_walk_slides_along_a_wall():
    scene = walled([monk(-110, -300)], [monk(3000, 0)])
    scene.act(red_0="walk north-east")
    scene.wait(0.75)
    assert scene.red_0.position == approx([-100, -300 + 288 * math.sqrt(0.5)], abs=0.5)


def test_nothing_passes_the_seam_of_two_walls_that_touch():
    scene = walled([monk(-400, 0, "Zap")], [monk(400, 0)], [{"position": [0, 200], "size": [200, 400]}])
    scene.act(red_0="Zap > blue_0")
    assert scene.blue_0.health == 600 and scene.red_0.position[1] != 0


def test_a_walk_to_a_place_takes_the_shortest_way_at_full_speed():
    scene = walled([monk(-400, 0)], [monk(3000, 0)])
    scene.battles.move_to((400, 100), "red_0")
    assert shortest_way(scene.battles.describe(0), (-400, 0), (400, 100)) == approx(500 + 200 + 300 * math.sqrt(2))
    scene.wait(2)  # 576: past the first corner, at 500
    assert scene.red_0.position == approx([-100 + 76, 400], abs=1)
    scene.wait(2)  # 1152, of 1124
    assert scene.red_0.position == approx([400, 100]) and scene.red_0.order is None


def test_a_skill_waits_until_its_target_is_in_a_clear_line():
    scene = walled([monk(-400, 100, "Zap")], [monk(400, 0)])
    scene.use("red_0", "Zap > blue_0")
    assert scene.blue_0.health == 570
    assert scene.red_0.position[0] == approx(100, abs=72) and scene.red_0.position[1] > 300


def test_a_weapon_does_not_reach_through_a_wall():
    scene = walled([hero("swordsman", at=(-30, 0))], [monk(30, 0)], [{"position": [0, 0], "size": [20, 800]}])
    scene.act(red_0="attack blue_0")
    scene.until(2.5)  # The walk is 400 + 20 + (400 - 144), and a swing takes 1.33 s.
    assert scene.blue_0.health == 600
    scene.until(4.25)
    assert scene.blue_0.health < 600


def test_an_area_reaches_past_a_wall():
    scene = walled([monk(-600, 0, "Blast")], [monk(-150, 0), monk(150, 0)])
    scene.use("red_0", "Blast > blue_0")
    assert (scene.blue_0.health, scene.blue_1.health) == (570, 570)


def test_a_teleport_lands_on_the_side_of_a_target_that_has_gone_round_a_wall():
    scene = walled([monk(-900, 450, "Leap")], [monk(120, 450)])
    scene.battles.move_to((120, 100), "blue_0")
    scene.use("red_0", "Leap > blue_0")
    assert scene.red_0.position[0] == approx(100, abs=0.5) and scene.red_0.position[0] > 100


def test_a_hero_that_is_teleported_after_it_has_picked_its_step_stops_at_the_wall():
    """It lands at x = -110, with a stride of 72 still to take."""
    lure = skill("Lure", '<buff duration="9"><on event="skill_start"><teleport/></on></buff>', range="casting")
    red, blue = hero("monk", "Lure", at=(-110, 1200)), hero("monk", "Hum", at=(-110, 200))
    hum = skill("Hum", '<heal amount="1"/>', target="self", cast=1)
    scene = stage([red], [blue], arena={"walls": CENTRE}, skills=lure + hum)
    scene.use("red_0", "Lure > blue_0")
    scene.act(red_0="walk east", blue_0="Hum > blue_0")
    assert scene.red_0.position == approx([-100, 300], abs=0.5) and scene.red_0.position[0] < -100


def test_a_flagged_hero_comes_round_to_its_flag_and_aims_at_nobody_behind_a_wall():
    scene = walled([monk(-60, 0, "Zap")], [monk(-600, 0)], [{"position": [0, 0], "size": [20, 800]}])
    scene.battles.set_flags((60, 0), "red_0")
    scene.wait(5)
    assert scene.red_0.position[0] > 10 and math.dist(scene.red_0.position, (60, 0)) <= 201
    assert not {"Zap > blue_0", "attack blue_0"} & scene.legal("red_0")


def test_a_place_in_a_wall_or_shut_in_stands_for_the_nearest_open_ground():
    yard = [{"position": [-300, 0], "size": [100, 700]}, {"position": [0, 300], "size": [700, 100]}]
    scene = walled([monk(-900, 0), monk(-900, 0)], [monk(3000, 0)], yard)
    scene.battles.move_to([(320, 20), (10, -100)], ["red_0", "red_1"])
    scene.wait(8)
    assert [*scene.red_0.position, *scene.red_1.position] == approx([350, 20, 10, -350], abs=0.5)


def test_no_hero_starts_inside_a_wall():
    arena = {"spawn": [-150, 0], "walls": CENTRE, "centre_pips": 0}
    battles = Battles({"arena": arena, "rules": {"start_jitter": 200}}, 20)
    xs = [abs(each["position"][0]) for number in range(20) for each in battles.describe(number)["heroes"].values()]
    assert 100 < min(xs) < 101
    with pytest.raises(InputError, match=r"must be outside the walls, not \[0.0, 50.0\] \(match 0, red_1\)"):
        battles.reset(start={"position": {"red_1": [0, 50]}})
    with pytest.raises(InputError, match=r"red\[0\].position: \[0.0, 50.0\] is inside a wall"):
        walled([monk(0, 50)], [monk(3000, 0)])


def test_the_scripted_ai_goes_to_the_shrine_with_the_shorter_way():
    pairs = [{"position": [-2000, 0]}, {"position": [-3500, 2500]}]
    for walls, shrine in (([], 1), ([{"position": [-2600, 0], "size": [100, 7000]}], 3)):
        scene = walled([monk(-3000, 0)], [monk(5000, 0)], walls, pairs=pairs)
        action = make_policy("utility").act(scene.battles, 0)[0, 0]
        assert scene.battles.action_names(0, 0)[action] == f"go to shrine {shrine}"


@pytest.mark.parametrize("scenario", ["ruins", "random_arenas", "unseen_arenas"])
def test_walks_are_within_2_percent_of_the_shortest(scenario):
    assert detours({"base": scenario, "rules": {"ticks_per_step": 1}}, 4) == approx(1, abs=0.02)


def test_nobody_ends_up_in_a_wall_or_stuck():
    assert play(Battles(with_drawn_builds("unseen_arenas"), 32), 200) > 150


def test_that_check_notices_a_hero_in_a_wall():
    battles = Battles("ruins")
    heroes = battles._batch.matches["heroes"]
    heroes["x"][0, 0], heroes["y"][0, 0] = -1950, 0
    with pytest.raises(Broken, match="inside a wall"):
        play(battles, 1)


def test_a_pickled_or_restored_match_keeps_its_walls():
    source, other = Battles("random_arenas", 4, seed=1), Battles("random_arenas", 4, seed=2)
    other.restore(source.snapshot())
    batches = source, other, pickle.loads(pickle.dumps(source))
    for battles in batches:
        for _ in range(30):
            battles.step(np.full((4, 8), 12))  # to the far shrine of the first pair
    assert all(np.array_equal(each.state(), source.state()) for each in batches[1:])
