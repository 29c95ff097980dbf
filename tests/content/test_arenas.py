"""Walls in scenario files, and drawn arenas."""

import zlib
from itertools import combinations

import pytest
from ways import boxes_of, shortest_way

from hb_env import Battles, InputError
from hb_env.content.scenario_files import find_scenario, outline_of, read_outline


def wall(x, y, width, height):
    return {"position": [x, y], "size": [width, height]}


@pytest.mark.parametrize(
    ("walls", "message"),
    [
        ([wall(-1300, -850, 50, 50)], r"arena: shrine 1 at \[-1300, -850\] is inside a wall"),
        ([wall(-2900, 0, 50, 50)], r"red's spawn point at \[-2900, 0\] is inside a wall"),
        ([wall(-2000, 0, 50, 3600)], r"shrine 0 at \[0, 0\] cannot be reached"),
        (
            [wall(-700, 1400, 9, 800), wall(0, 1400, 9, 800), wall(-350, 1000, 700, 9)],
            r"shrine 3 at \[-350, 1350\] can",
        ),
        ([wall(-2000, 0, 50, 50)] * 17, "walls: .*at most 16 items"),
        ([wall(-2000, 0, 0, 50)], r"walls\[0\].size\[0\]: .*greater than or equal to 1"),
        ([wall(-2000, 0, 50, 50), wall(-9000, 0, 50, 50)], r"walls\[1\]: .* is outside the arena"),
    ],
)
def test_a_faulty_arena_is_refused_with_the_place(walls, message):
    with pytest.raises(InputError, match=message):
        Battles({"arena": {"walls": walls}})


def test_spawn_points_must_be_connected_even_without_shrines():
    with pytest.raises(InputError, match=r"arena\[1\]: blue's spawn point at \[2900, 0\] cannot be reached"):
        Battles({"arena": ["ring", {"centre_pips": 0, "pairs": [], "walls": [wall(0, 0, 10, 3600)]}]})


def test_the_most_walls_still_leave_a_way():
    battles = Battles({"arena": {"walls": [wall(-2500 + 140 * each, 100, 20, 600) for each in range(16)]}})
    assert len(battles.describe(0)["arena"]["walls"]) == 32
    for _ in range(40):
        battles.step([[10] * 8])  # to the centre
    assert {round(abs(complex(*each["position"]))) for each in battles.describe(0)["heroes"].values()} == {0}


def test_a_wall_that_is_rounded_onto_the_centre_is_its_own_twin():
    """The state has room for one of each pair."""
    battles = Battles({"arena": {"centre_pips": 0, "walls": [wall(0.3, 0, 101, 100)] * 16}})
    assert battles.describe(0)["arena"]["walls"] == [wall(0, 0, 102, 100)] * 16


def test_sight_is_a_range_and_no_switch():
    with pytest.raises(InputError, match="rules: sight is a number"):
        Battles({"rules": {"sight": True}})


def arenas(name):
    return read_outline(find_scenario(name)).arenas


def has_joined_walls(plan):
    edges = plan.wall_edges()
    touch = (a[0] <= b[1] and b[0] <= a[1] and a[2] <= b[3] and b[2] <= a[3] for a, b in combinations(edges, 2))
    return any(touch) or edges[:, 3].max() >= plan.height / 2


def test_every_unseen_arena_has_what_no_training_arena_has():
    training, unseen = arenas("random_arenas"), arenas("unseen_arenas")
    assert (len(set(training)), len(set(unseen))) == (256, 64)
    assert not any(map(has_joined_walls, training)) and all(map(has_joined_walls, unseen))


def test_the_drawn_arenas_are_fixed():
    """Results on them are compared across releases."""
    edges = [[plan.wall_edges().astype("<i4") for plan in arenas(name)] for name in ("random_arenas", "unseen_arenas")]
    assert [zlib.crc32(b"".join(each)) for each in edges] == [1446445539, 2308173085]


def test_both_teams_have_equal_ways_to_the_shrines():
    battles = Battles("unseen_arenas", 3)
    for described in map(battles.describe, range(3)):
        ways = [
            sorted(shortest_way(described, (*spawn,), (*each["position"],)) for each in described["shrines"])
            for spawn in described["arena"]["spawns"].values()
        ]
        assert boxes_of(described) and ways[0] == pytest.approx(ways[1]) and max(ways[0]) < 30_000


def test_a_table_of_random_arenas_inherits_from_its_base():
    def drawn(**table):
        return outline_of({"base": "unseen_arenas", "random_arenas": table}).arenas

    assert drawn(count=5) == arenas("unseen_arenas")[:5] != drawn(count=5, seed=9)
    assert not any(map(has_joined_walls, drawn(layouts=["Lanes"])))


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({"random_arenas": {"layouts": ["room"]}}, "rooms"),
        ({"random_arenas": {"count": 513}}, "count: .*512"),
        ({"random_arenas": {}, "arena": "ring"}, "does not go with `arena`"),
    ],
)
def test_a_faulty_table_of_random_arenas_is_refused(tables, message):
    with pytest.raises(InputError, match=message):
        Battles(tables)
