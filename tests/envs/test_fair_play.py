"""Faults of a benchmark that only whole matches show."""

import numpy as np
import pytest

from hb_env import Battles, make_policy
from hb_env.engine.terms import Activity


def both_teams(policy, battles):
    return np.hstack([policy.act(battles, 0), policy.act(battles, 1)])


def red_scores(battles):
    return (np.sign(battles.points[:, 0] - battles.points[:, 1]) + 1) / 2


def test_red_wins_half_of_5000_mirror_matches():
    battles, policy = Battles("skirmish", 5000), make_policy("utility")
    while not battles.done.all():
        battles.step(both_teams(policy, battles))
    scores = red_scores(battles)
    assert (scores != 0.5).sum() > 2000
    assert abs(scores.mean() - 0.5) < 3 * scores.std() / np.sqrt(5000)


@pytest.mark.parametrize("scenario", ["hero_battle", "random_builds"])
def test_no_hero_stands_idle_for_30_s_unless_it_is_on_a_shrine(scenario):
    battles, policy = Battles(scenario, 100), make_policy("utility")
    matches = battles._batch.matches
    heroes, sites = matches["heroes"], matches["arena"]["sites"][:, None]
    busy_at, longest_s = np.zeros((100, 8)), 0
    while not battles.done.all():
        before = heroes["x"].copy(), heroes["y"].copy()
        battles.step(both_teams(policy, battles))
        gaps = np.hypot(heroes["x"][..., None] - sites["x"], heroes["y"][..., None] - sites["y"])
        on_shrine = ((gaps <= matches["rules"]["shrine_radius"][:, None, None]) & (sites["pips"] > 0)).any(axis=2)
        has_moved = (heroes["x"] != before[0]) | (heroes["y"] != before[1])
        is_busy = ~heroes["is_alive"] | has_moved | on_shrine | (heroes["activity"] != Activity.IDLE)
        busy_at = np.where(is_busy, matches["time"][:, None], busy_at)
        longest_s = max(longest_s, (matches["time"][:, None] - busy_at).max())
    assert longest_s < 30


def play_scripts(scripts, seed):
    """Red's score in each match, where it gives the actions (steps, matches, 4) whatever happens."""
    battles, foe = Battles("hero_battle", scripts.shape[1], seed), make_policy("utility")
    step = 0
    while not battles.done.all():
        battles.step(np.hstack([scripts[step % len(scripts)], foe.act(battles, 1)]))
        step += 1
    return red_scores(battles)


def test_a_sequence_of_actions_that_won_one_match_loses_others():
    battles, policy, steps = Battles("hero_battle", 32, seed=0), make_policy("utility"), []
    while not battles.done.all():
        steps.append(both_teams(policy, battles))
        battles.step(steps[-1])
    scripts, has_won = np.array(steps)[:, :, :4], red_scores(battles) == 1
    assert has_won.any() and np.array_equal(play_scripts(scripts, seed=0), red_scores(battles))
    assert play_scripts(scripts[:, has_won].repeat(8, axis=1), seed=1).mean() < 0.1
