"""examples/mappo.py."""

import json
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
import torch
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from typer.testing import CliRunner

import hb_env
from hb_cli.main import app
from hb_env.engine.terms import ACTIONS, Action
from hb_env.envs.batch import TeamBatch

TINY = {"task": "unseen_skills", "matches": 2, "steps": 4, "minibatches": 2}
ROLLOUT = 2 * 4 * 4


@pytest.fixture
def mappo(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "examples")
    monkeypatch.chdir(tmp_path)
    return import_module("mappo")


def saved(folder):
    return torch.load(folder / "checkpoint.pt", weights_only=True)


def rows_of(battles, steps=1):
    observations, masks = battles.observe(team=0)
    return [torch.as_tensor(each)[:, None].repeat(1, steps, 1, 1) for each in (observations, masks)]


@pytest.mark.parametrize(
    ("options", "critic_reads"),
    [({}, "state"), ({"ippo": True, "memory": True, "teacher": False, "observation": "raw"}, "raw")],
)
def test_the_suite_scores_a_run(mappo, tmp_path, options, critic_reads):
    mappo.train(tmp_path / "run", samples=2 * ROLLOUT, **TINY, **options)
    assert saved(tmp_path / "run")["critic"]["0.0.weight"].shape[1] == len(hb_env.feature_names(critic_reads))
    logged = EventAccumulator("run").Reload().Scalars("train/value_loss")
    assert [event.step for event in logged] == [ROLLOUT, 2 * ROLLOUT]
    words = ["suite", "run", "mappo:load:run", "--task", "fog", "--matches", "2", "--name", "new", "--out", "new"]
    (result,) = json.loads(CliRunner().invoke(app, [*words, "--json"], catch_exceptions=False).stdout)["results"]
    assert result["runs"][0]["sees"] == options.get("observation", "utility")


def test_a_killed_run_goes_on_from_its_checkpoint_and_only_with_its_settings(mappo, tmp_path, monkeypatch):
    played = []

    def one_at_a_time(rollouts, title):
        played.extend(rollouts[:1])
        return rollouts[:1]

    monkeypatch.setattr(mappo, "track", one_at_a_time)
    monkeypatch.setattr(mappo, "SAVE_EVERY", 1)
    for _ in range(3):
        mappo.train(tmp_path, samples=2 * ROLLOUT, **TINY)
    assert played == [0, 1] and saved(tmp_path)["samples"] == 2 * ROLLOUT
    assert saved(tmp_path)["optimiser"]["state"][0]["step"] == 4  # two minibatches of each
    with pytest.raises(hb_env.InputError, match="holds a run with another seed"):
        mappo.train(tmp_path, seed=1, samples=2 * ROLLOUT, **TINY)


def test_a_new_actor_prefers_to_carry_on_and_never_draws_a_masked_action(mappo):
    observations, masks = rows_of(hb_env.Battles("duel", 500))
    log_odds, _ = mappo.Actor("utility", memory=False)(observations, masks, None, None)
    actions = mappo.draw(log_odds)
    assert masks.gather(-1, actions[..., None]).all() and log_odds.shape[-1] == ACTIONS
    assert (actions[:, 0, 0] == Action.CARRY_ON).float().mean() > 0.4


def test_the_memory_is_wiped_where_a_match_begins(mappo):
    actor, rows = mappo.Actor("utility", memory=True), rows_of(hb_env.Battles("hero_battle", 1), steps=3)
    log_odds, _ = actor(*rows, torch.tensor([[True, False, True]]), torch.ones(1, 4, mappo.WIDTH))
    np.testing.assert_allclose(log_odds[0, 2].exp().detach(), log_odds[0, 0].exp().detach(), atol=1e-6)
    assert not torch.equal(log_odds[0, 1], log_odds[0, 0])


def test_it_learns_what_its_reward_pays_for(mappo, tmp_path, monkeypatch):
    """Here, stopping, one step later: so the advantage must reach back."""
    step, stopped = TeamBatch.step, [np.zeros((32, 2))]

    def pay_for_stopping(batch, actions):
        stopped.append(actions == Action.STOP)
        return replace(step(batch, actions), rewards=stopped[-2].astype(np.float32))

    monkeypatch.setattr(TeamBatch, "step", pay_for_stopping)
    mappo.train(tmp_path, teacher=False, ippo=True, matches=32, steps=8, minibatches=4, samples=24 * 32 * 8 * 2)
    assert np.mean(stopped[1:9]) < 0.05 and np.mean(stopped[-8:]) > 0.5
