"""Who sees whom, and what follows for orders. Sight is 1000 here, and a hero runs 288 a second."""

import numpy as np
import pytest
from pytest import approx
from staging import hero, skill, stage

from hb_env import feature_layout, feature_names

WALL = [{"position": [0, 0], "size": [200, 800]}]
SKILLS = (
    skill("Zap", '<damage amount="30"/>', range="casting", cast=2)
    + skill("Mend", '<heal amount="30"/>', range="casting", target="ally")
    + skill("Slay", '<damage amount="900"/>', range="casting")
)


def foggy(red, blue, walls=(), **rules):
    red, blue = ([hero("monk", "Zap", "Mend", "Slay", at=each) for each in team] for team in (red, blue))
    return stage(red, blue, skills=SKILLS, arena={"walls": walls}, rules={"sight": 1000, **rules})


def test_a_hero_sees_as_far_as_its_sight_and_not_through_a_wall():
    scene = foggy([(-300, 0)], [(-1300, 0), (-1301, 0), (300, 0), (-50, 600)], WALL)
    assert scene.red_0.sees == ["red_0", "blue_0", "blue_3"]
    assert {name for name in scene.legal("red_0") if "blue" in name} == {
        f"{action} blue_{number}" for action in ("attack", "Zap >", "Slay >") for number in (0, 3)
    }


def test_without_fog_a_wall_hides_nobody():
    assert foggy([(-300, 0)], [(3000, 0)], WALL, sight=0).red_0.sees == ["red_0", "blue_0"]


def test_a_team_pools_what_it_sees_unless_the_rules_say_otherwise():
    places = [(-3000, 0), (0, 0)], [(900, 0)]
    assert foggy(*places).red_0.sees == ["red_0", "red_1", "blue_0"]
    scene = foggy(*places, shared_sight=False)
    assert (scene.red_0.sees, scene.red_1.sees) == (["red_0"], ["red_1", "blue_0"])
    assert scene.battles.describe(0)["seen"] == {"red": ["red_0", "red_1", "blue_0"], "blue": ["red_1", "blue_0"]}
    assert not {"Mend > red_1", "attack blue_0"} & scene.legal("red_0")


def test_a_follower_knows_of_its_leader():
    scene = foggy([(-3000, 0), (0, 0)], [(5000, 0)], shared_sight=False)
    scene.battles.set_flags("follow", "red_1")
    assert (scene.red_0.sees, scene.red_1.sees) == (["red_0"], ["red_0", "red_1"])


def test_the_dead_see_nothing_and_are_seen_where_they_fell():
    scene = foggy([(0, 0)], [(500, 0), (5000, 0)])
    scene.use("red_0", "Slay > blue_0")
    assert (scene.red_0.sees, scene.blue_1.sees) == (["red_0", "blue_0"], ["blue_0", "blue_1"])


@pytest.mark.parametrize("kind", ["utility", "raw", "full"])
def test_an_unseen_hero_is_as_absent_as_one_that_its_team_lacks(kind):
    hidden, lacking = (foggy([(0, 0)], blue).battles for blue in ([(500, 0), (1200, 0)], [(500, 0)]))
    for seen, expected in zip(hidden.observe(team=0, kind=kind), lacking.observe(team=0, kind=kind), strict=True):
        assert np.array_equal(seen, expected)
    foes = hidden.observe(kind=kind)[0][0, 0, feature_layout(kind)["foes"]]
    assert foes[0].any() and not foes[1].any()
    assert hidden.utilities(0, "red_0") == lacking.utilities(0, "red_0")
    assert hidden.state()[0, feature_names("state").index("blue_1/x")] == approx(1200 / 6000)


def test_an_order_at_an_unseen_foe_is_not_taken():
    scene = foggy([(0, 0)], [(1100, 0)])
    scene.battles.step([[16, 0, 0, 0, 0, 0, 0, 0]])  # attack foe 0
    assert (scene.red_0.order, scene.red_0.position) == (None, [0, 0])


def test_a_chase_ends_as_the_foe_vanishes():
    scene = stage([hero("swordsman", conditions={"Crippled": 99})], [hero("monk", at=(800, 0))], rules={"sight": 1000})
    scene.act(red_0="attack blue_0", blue_0="walk east")
    scene.until(5)  # The gap grows by 36 a tick, and is over 1000 after six.
    assert (scene.red_0.order, scene.red_0.position) == (None, approx([6 * 36, 0]))


def test_a_cast_is_lost_as_its_target_vanishes():
    scene = foggy([(0, 0)], [(900, 0)])
    scene.act(red_0="Zap > blue_0", blue_0="walk east")
    scene.until(3)
    assert scene.blue_0.health == 600 and scene.red_0.skills[0]["casts_lost"] == 1
