"""A run learns in each of its scenarios; and where red and blue differ, it learns both."""

from pathlib import Path

import numpy as np
import pytest
import torch
from training.tiny import tiny

from hb_baselines.learned import load
from hb_baselines.training import train
from hb_baselines.training.sides import make_sides
from hb_env import Battles, make_policy
from hb_env.engine.terms import Action

THREE_AGAINST_ONE = str(Path(__file__).parents[1] / "envs/scenarios/three_against_one.toml")


class ByColour:
    def act(self, battles, team, heroes=None):
        return np.full((battles.num_matches, 4), (Action.SPAWN, Action.STOP)[team])


def sides_of(*scenarios, matches=8):
    return make_sides(tiny(ppo={"matches": matches}), list(scenarios), np.random.default_rng(0))


def duel(folder, red, blue):
    (folder / "duel.toml").write_text(f'version = 1\nbase = "duel"\nred = [{{ {red} }}]\nblue = [{{ {blue} }}]')
    return str(folder / "duel.toml")


@pytest.mark.parametrize(
    ("red", "blue", "sides"),
    [
        ('build = "monk"', 'build = "monk"', 1),
        ('build = "monk", position = [5, 9]', 'build = "monk", position = [-5, -9]', 1),
        ('build = "monk", position = [5, 9]', 'build = "monk", position = [5, 9]', 2),
        ('build = "monk"', 'build = "monk", health = 9', 2),
        ('build = "monk"', 'build = "warrior"', 2),
    ],
)
def test_blue_is_learned_unless_it_mirrors_red(tmp_path, red, blue, sides):
    made = sides_of(duel(tmp_path, red, blue))
    assert (len(made), made[-1].rows.stop) == (sides, 8)


def test_scenarios_share_the_matches_equally():
    sides = sides_of("skirmish", THREE_AGAINST_ONE, "skirmish", matches=12)
    assert [side.batch.num_matches for side in sides] == [4, 2, 2, 4]
    assert [side.rows.stop for side in sides] == [4 * 2, 8 + 2 * 3, 14 + 2 * 1, 16 + 4 * 2]


def test_blues_rows_are_blues_own_heroes_against_the_opponent_as_red():
    blue, utility = sides_of(THREE_AGAINST_ONE, matches=4)[1], make_policy("utility")
    blue.meet(utility)
    battles = Battles(THREE_AGAINST_ONE, 2, reward="shaped")
    battles.restore(blue.batch.battles.snapshot())
    while not battles.done.any():
        np.testing.assert_array_equal(blue.latest.observations[:, 0], battles.observe()[0][:, 4])
        np.testing.assert_array_equal(blue.latest.masks[:, 0], battles.masks()[:, 4])
        blue.play(np.append([0] * 6, blue.ask(utility)))
        result = battles.step(np.hstack([utility.act(battles, 0), utility.act(battles, 1)]))
        np.testing.assert_array_equal(blue.latest.rewards[:, 0], result.rewards[:, 4])
    assert blue.latest.last.results["result"][0, 0] == -1


def test_a_stage_keeps_the_scenarios_of_the_one_before(tmp_path):
    stages = [{"samples": 64}, {"samples": 96, "scenarios": ["duel", "skirmish"]}, {"samples": 1}]
    heard, stages = [], [stage | {"opponents": "idle"} for stage in stages]
    train(tiny(stage=stages), tmp_path, listener=lambda samples, _: heard.append(samples))
    assert np.diff([0, *heard]).tolist() == [8 * 8, 8 * (4 + 4 * 2), 8 * (4 + 4 * 2)]


def test_sides_that_step_in_threads_play_the_same_rollout(tmp_path):
    stage = {"samples": 1, "scenarios": ["duel", "skirmish", "fog"], "opponents": "utility", "blunders": 0.5}
    one, three = (train(tiny(stage=[stage], threads=n), tmp_path / str(n)).momentum for n in (1, 3))
    torch.set_num_threads(1)
    np.testing.assert_allclose(one["out.plain"], three["out.plain"], atol=1e-6)


def test_both_parties_are_taught(tmp_path):
    scenario = duel(tmp_path, 'build = "warrior"', 'build = "monk"')
    stage = {"samples": 2000, "opponents": "idle", "teacher": f"{__name__}:ByColour", "batch_size": 32}
    train(tiny(scenario=scenario, stage=[stage | {"learning_rate": 0.05}]), tmp_path / "run")
    policy, battles = load(tmp_path / "run"), Battles(scenario, 20)
    assert [set(policy.act(battles, team)[:, 0]) for team in (0, 1)] == [{Action.SPAWN}, {Action.STOP}]
