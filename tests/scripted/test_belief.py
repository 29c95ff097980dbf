"""The scripted AIs in fog: they remember, and they search."""

import numpy as np
import pytest
from staging import hero, stage

from hb_env import make_policy

ARENA = {"width": 6000, "height": 4000, "spawn": [-2500, 0]}


def hunt(scene, name, until_s):
    """Red plays until it sees blue_0, which only carries on. Returns whether it does."""
    policy = make_policy(name)
    while scene.time < until_s:
        scene.battles.step(np.hstack([policy.act(scene.battles, 0), np.zeros((1, 4), int)]))
        if "blue_0" in scene.red_0.sees:
            return True
    return False


@pytest.mark.parametrize("name", ["utility", "planner"])
@pytest.mark.parametrize("turn", [1, -1])
def test_it_goes_after_a_foe_that_it_saw_leave(name, turn):
    """A foe that it never saw is looked for at that one's spawn point, in the east."""
    scene = stage([hero("warrior")], [hero("monk", at=(0, 900 * turn))], arena=ARENA, rules={"sight": 1000})
    scene.battles.move_to((0, 1900 * turn), "blue_0")
    scene.act()
    make_policy(name).act(scene.battles, 0)
    scene.until(4)
    assert scene.red_0.sees == ["red_0"] and hunt(scene, name, 4 + 6)  # It has 900 to walk.


@pytest.mark.parametrize("name", ["brawler", "planner"])
@pytest.mark.parametrize("place", [(2900, 1900), (-2900, -1900), (1000, 0)])
def test_it_finds_a_foe_that_hides_among_walls(name, place):
    walls = [{"position": [800, 0], "size": [100, 2000]}, {"position": [1300, 950], "size": [1000, 100]}]
    red, blue = hero("warrior", at=(-2500, 0)), hero("monk", at=place)
    assert hunt(stage([red], [blue], arena=ARENA | {"walls": walls}, rules={"sight": 1500}), name, 300)


def test_it_does_not_look_for_a_foe_that_it_saw_die_until_that_is_due_back():
    scene = stage([hero("warrior")], [hero("monk", at=(100, 0), health=1)], arena=ARENA, rules={"sight": 1000})
    while scene.time < 30:  # It dies after 1.5 s, and meanwhile the warrior has nothing to do but go home.
        hunt(scene, "brawler", 30)
    assert scene.red_0.position[0] < -2000 and not scene.blue_0.alive
    assert hunt(scene, "brawler", 32 + 16)  # It has 4000 to walk, and that takes 14 s.


def test_it_gets_round_a_corner_that_is_less_than_a_step_away():
    """It first looks at the foe's spawn point, behind the wall's end."""
    arena = ARENA | {"spawn": [-2500, 200], "walls": [{"position": [2300, -500], "size": [120, 1000]}]}
    scene = stage(
        [hero("swordsman", at=(2239, -9))],
        [hero("monk", at=(2500, -200))],
        arena=arena,
        rules={"sight": 1500, "ticks_per_step": 2},
    )
    assert hunt(scene, "brawler", 3)
