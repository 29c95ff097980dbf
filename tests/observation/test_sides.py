"""One policy can play either colour: mirrored states give equal observations, masks and play."""

import copy

import numpy as np
import pytest
from staging import lively_actions, play_lively

from hb_env import Battles, feature_names, make_policy

SWAPPED = [4, 5, 6, 7, 0, 1, 2, 3]


def mirrored(battles):
    """The same matches with the colours exchanged and the map turned half round."""
    twin = copy.deepcopy(battles)
    matches, source = twin._batch.matches, battles._batch.matches
    matches["teams"], matches["shrines"] = source["teams"][:, ::-1], source["shrines"][:, [0, 2, 1, 4, 3]]
    matches["heroes"], matches["outcome"] = source["heroes"][:, SWAPPED], -source["outcome"]
    heroes, shrines = matches["heroes"], matches["shrines"]
    orders = heroes["orders"]
    for name in ("x", "y", "step_x", "step_y", "flag_x", "flag_y"):
        heroes[name] *= -1
    for signed in (orders["x"], orders["y"], shrines["meter_s"]):
        signed *= -1
    for indices in (heroes["index"], heroes["target"], heroes["last_harmed_by"], orders["target"], orders["foe"]):
        indices[indices >= 0] ^= 4
    for teams in (heroes["team"], shrines["owner"]):
        teams[teams >= 0] ^= 1
    zones = matches["zones"]
    for effects in (heroes["effects"], zones["effect"]):
        effects["origin"] ^= 32
    for sets in (heroes["unseen"], zones["inside"]):
        sets[:] = (sets << 4 | sets >> 4) & 255
    zones["x"], zones["y"], zones["team"] = -zones["x"], -zones["y"], zones["team"] ^ 1
    bits = heroes["traits"]["buffs"].view(np.uint64)  # red's skills in the low half
    bits[:] = bits << 32 | bits >> 32
    return twin


@pytest.mark.parametrize("kind", ["utility", "raw", "full"])
def test_mirrored_states_give_equal_observations_and_masks(fight, kind):
    fight.set_flags([[100, 200], [-300, 50]], ["red_1", "blue_3"])
    fight.set_flags("follow", "blue_2")
    for seen, seen_mirrored in zip(fight.observe(kind=kind), mirrored(fight).observe(kind=kind), strict=True):
        np.testing.assert_array_equal(seen, seen_mirrored[:, SWAPPED])


@pytest.mark.parametrize("scenario, steps", [("ruins", 70), ("fog", 70), ("random_arenas", 40)])
def test_that_holds_among_walls_and_in_fog_and_for_the_state(scenario, steps):
    battles = Battles(scenario, 24)
    for _ in range(steps):
        battles.step(np.hstack([make_policy("utility").act(battles, team) for team in (0, 1)]))
    twin = mirrored(play_lively(battles, 5))
    assert battles._batch.matches["heroes"]["unseen"].any() and battles.tallies()["damage"].any()
    for kind in ("utility", "raw", "full"):
        for seen, seen_mirrored in zip(battles.observe(kind=kind), twin.observe(kind=kind), strict=True):
            np.testing.assert_array_equal(seen, seen_mirrored[:, SWAPPED])
    np.testing.assert_array_equal(battles.state(), twin.state(team=1))
    for each in (battles, twin):
        each.step(np.full((24, 8), 12))  # to a far shrine, by mirrored ways
    for axis in "xy":
        np.testing.assert_array_equal(*(each._batch.matches["heroes"][axis] for each in (mirrored(battles), twin)))


def test_an_action_gives_the_mirrored_order_to_the_other_colour(fight):
    fight._batch.matches["rules"]["ticks_per_step"] = 0  # Orders are then given, and no dice are rolled.
    twin, chance = mirrored(fight), np.random.default_rng(0)
    actions = np.argmax(fight.masks() * chance.random(fight.masks().shape), axis=2)
    fight.step(actions)
    twin.step(actions[:, SWAPPED])
    np.testing.assert_array_equal(fight.observe()[0], twin.observe()[0][:, SWAPPED])
    for field in ("x", "y", "slot", "target", "foe", "instant_slot"):
        orders = [each._batch.matches["heroes"]["orders"][field] for each in (mirrored(fight), twin)]
        np.testing.assert_array_equal(*orders)


def test_rewards_are_shared_by_a_team_and_sum_to_0_at_every_step(fight):
    chance, paid = np.random.default_rng(0), 0
    for _ in range(100):
        points = fight.points
        rewards = fight.step(lively_actions(fight, chance)).rewards
        gained = fight.points - points
        assert np.array_equal(rewards, np.outer(gained[:, 0] - gained[:, 1], [1] * 4 + [-1] * 4))
        paid += np.count_nonzero(rewards[:, 0])
    assert paid > 10


def test_each_hero_sees_itself_first_then_its_allies_then_its_foes(fight):
    observations, names = fight.observe()[0], feature_names("utility")
    heroes = fight._batch.matches["heroes"]
    health = heroes["health"] / heroes["traits"]["max_health"]
    seen = [
        names.index(f"{who}/health") for who in ("self", "ally_1", "ally_2", "ally_3", *(f"foe_{n}" for n in range(4)))
    ]
    for index, order in ((0, range(8)), (2, [2, 0, 1, 3, 4, 5, 6, 7]), (7, [7, 4, 5, 6, 0, 1, 2, 3])):
        np.testing.assert_allclose(observations[:, index, seen], health[:, order], atol=1e-6)
