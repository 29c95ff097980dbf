"""What holds for every scripted policy."""

import numpy as np
import pytest
from scripted.driving import play

from hb_env import Battles, make_policy

PLANNERS = ["planner-easy", "planner", "planner-hard"]
NAMES = ["idle", "random", "utility", "capper", "brawler", "camper", *PLANNERS]


def under_way(**options):
    utility = make_policy("utility")
    return play(Battles("random_builds", 4, **options), utility, utility, 60)


@pytest.mark.parametrize("name", NAMES)
def test_asking_changes_nothing_but_the_teams_blackboard(name):
    battles = under_way()
    matches = battles._batch.matches
    before = np.frombuffer(matches.tobytes(), matches.dtype)
    make_policy(name).act(battles, 1)
    assert (matches.tobytes() != before.tobytes()) == (name in PLANNERS)
    matches["plans"][:, 4:] = before["plans"][:, 4:]
    assert np.array_equal(matches, before)


@pytest.mark.parametrize("name", NAMES)
def test_actions_are_legal_and_only_for_the_heroes_named(name):
    battles, policy = under_way(), make_policy(name)
    for _ in range(60):
        actions = np.hstack([policy.act(battles, 0), policy.act(battles, 1, heroes=["blue_1", "blue_2"])])
        assert np.take_along_axis(battles.masks(), actions[..., None], axis=2).all()
        assert not actions[:, [4, 7]].any()
        battles.step(actions)


def test_a_snapshot_restores_the_blackboard():
    planner = make_policy("planner")
    battles = play(under_way(), planner, planner, 21)
    snapshot, plans = battles.snapshot(), battles._batch.matches["plans"].copy()
    first = play(battles, planner, planner, 30).state()
    assert not np.array_equal(battles._batch.matches["plans"], plans)
    battles.restore(snapshot)
    assert np.array_equal(battles._batch.matches["plans"], plans)
    assert np.array_equal(play(battles, make_policy("planner"), make_policy("planner"), 30).state(), first)


@pytest.mark.parametrize("name", ["random", "planner"])
def test_a_match_is_the_same_alone_in_a_batch_and_on_threads(name):
    policy = make_policy(name, seed=3)
    together = play(Battles("hero_battle", 3, seed=[5, 6, 7], threads=2), policy, policy, 80)
    assert play(Battles("hero_battle", 1, seed=[7]), policy, policy, 80).describe(0) == together.describe(2)
