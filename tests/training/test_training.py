import json
import os
import runpy
from pathlib import Path

import numpy as np
import pytest
import torch
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from training.tiny import ROLLOUT, TINY, tiny
from typer.testing import CliRunner

import hb_env
from hb_baselines.evaluation import evaluate
from hb_baselines.evaluation.curves import read_curve
from hb_baselines.learned import load
from hb_baselines.learned.policies import NetworkPolicy
from hb_baselines.learned.saved import Saved
from hb_baselines.training import Settings, load_settings, train
from hb_baselines.training.checkpoint import Checkpoint
from hb_baselines.training.learner import Blundering
from hb_baselines.training.rollout import advantages_of, team_means
from hb_baselines.training.settings import Ppo
from hb_baselines.training.updates import clipped_loss
from hb_cli.main import app
from hb_env.engine.terms import Action
from hb_env.errors import InputError


class Homebody:
    """Always walks to its spawn point, and counts how often it is asked."""

    calls = 0

    def act(self, battles, team, heroes=None):
        Homebody.calls += 1
        return np.full((battles.num_matches, 4), Action.SPAWN)


@pytest.fixture
def homebody(monkeypatch):
    monkeypatch.setattr(hb_env, "Homebody", Homebody, raising=False)
    Homebody.calls = 0
    return "hb_env:Homebody"


def test_a_short_run_learns_to_beat_random(tmp_path):
    def run(samples):
        sizes = {"network": {"width": 32, "thing_width": 8}, "ppo": {"matches": 128, "steps": 16}}
        stage = {"samples": samples, "opponents": "random", "batch_size": 1024, "learning_rate": [0.02, 0.005]}
        train(tiny(scenario="skirmish", stage=[stage], evaluation={"opponents": []}, **sizes), tmp_path / str(samples))
        return evaluate(tmp_path / str(samples), "random", "skirmish", 60).score

    assert run(1) < 0.7 < 0.9 <= run(100_000)


def test_cloning_learns_the_teachers_action(tmp_path, homebody):
    stage = {"samples": 12 * ROLLOUT, "opponents": "idle", "teacher": homebody, "learning_rate": 0.1, "batch_size": 32}
    train(tiny(stage=[stage]), tmp_path)
    assert Homebody.calls == 12 * 8
    assert (load(tmp_path).act(hb_env.Battles("duel", 20), 1)[:, 0] == Action.SPAWN).all()


def test_each_stage_meets_its_own_opponents(tmp_path, homebody):
    stages, calls = [{"samples": 2 * ROLLOUT, "opponents": name} for name in ("idle", homebody, "idle")], []
    train(tiny(stage=stages), tmp_path, listener=lambda samples, curve: calls.append(Homebody.calls))
    assert calls == [0, 0, 8, 16, 16, 16]


def test_blunders_replace_their_share_of_actions():
    battles = hb_env.Battles("hero_battle", 500)
    actions = Blundering(Homebody(), 0.3, np.random.default_rng(0)).act(battles, 1)
    by_chance = (1 / battles.masks(team=1).sum(axis=2)).mean()
    assert (actions != Action.SPAWN).mean() == pytest.approx(0.3 * (1 - by_chance), abs=0.03)


def test_self_play_meets_past_versions_and_keeps_the_latest(tmp_path, monkeypatch):
    met, act = set(), NetworkPolicy.act
    monkeypatch.setattr(NetworkPolicy, "act", lambda self, *given: met.add(self.version) or act(self, *given))
    stage = {"samples": 8 * ROLLOUT, "opponents": "Self"}
    last = train(tiny(stage=[stage], self_play={"every": ROLLOUT, "keep": 3}), tmp_path)
    assert len(met) > 2 and load(tmp_path).version not in met
    pool = Checkpoint.read(tmp_path / "checkpoint.safetensors").pool
    assert len(pool) == 3
    np.testing.assert_equal(pool[-1], last.weights)


def test_an_exploiter_meets_the_frozen_learner_and_then_joins_its_league(tmp_path, monkeypatch):
    met, act = [], NetworkPolicy.act
    monkeypatch.setattr(NetworkPolicy, "act", lambda self, *given: met.append(self.version) or act(self, *given))
    stages = [{"samples": ROLLOUT, "opponents": "idle"}]
    stages += [{"samples": 2 * ROLLOUT, "opponents": "self", "exploiter": True}] * 2
    train(tiny(stage=stages[:1]), tmp_path)
    frozen = load(tmp_path).version
    last = train(tiny(stage=stages), tmp_path, resume=True)
    exploiters = {NetworkPolicy(Saved(last.description, weights)).version for weights in last.exploiters}
    assert set(met) == {frozen} == {load(tmp_path).version} and len(exploiters - {frozen}) == 2

    stages.append({"samples": 20 * ROLLOUT, "opponents": "self", "learning_rate": 0})
    train(tiny(stage=stages), tmp_path, resume=True)
    assert set(met) == {frozen, *exploiters}


def test_an_exploiter_keeps_what_it_learns_from_rollout_to_rollout(tmp_path, homebody):
    stage = {"samples": 12 * ROLLOUT, "opponents": "idle", "teacher": homebody, "learning_rate": 0.1, "batch_size": 32}
    last = train(tiny(stage=[stage | {"exploiter": True}]), tmp_path)
    exploiter, battles = NetworkPolicy(Saved(last.description, *last.exploiters)), hb_env.Battles("duel", 20)
    assert (exploiter.act(battles, 1)[:, 0] == Action.SPAWN).all()
    assert (load(tmp_path).act(battles, 1)[:, 0] == Action.SPAWN).mean() < 0.2


def test_teams_of_two_sizes_each_share_a_baseline():
    assert team_means(torch.tensor([[1.0, 2, 6, 7]]), torch.tensor([0, 0, 0, 1])).tolist() == [[3, 3, 3, 7]]


def test_an_advantage_reaches_back_as_far_as_its_match():
    rewards, values = torch.tensor([[1.0, 1], [2, 2]]), torch.tensor([[1.0, 1], [4, 4], [8, 8]])
    ends = torch.tensor([[False, True], [False, False]])
    later = 2 + 0.5 * 8 - 4
    expected = [[1 + 0.5 * 4 - 1 + 0.5 * 0.25 * later, 1 - 1], [later, later]]
    assert advantages_of(rewards, values, ends, Ppo(gamma=0.5, gae_lambda=0.25)).tolist() == expected


def test_ppo_clips_only_a_change_that_has_gone_its_advantages_way():
    loss, figures = clipped_loss(torch.tensor([2.0, 2, 0.5, 1.1]).log(), torch.tensor([7.0, 3, 3, 7]), 0.2)
    assert loss.item() == pytest.approx(-(1.2 - 2 - 0.8 + 1.1) / 4)  # The advantages become 1, -1, -1 and 1.
    assert figures["clip_fraction"] == 0.75


def test_a_seed_fixes_the_run(tmp_path):
    stage = [{"samples": 2 * ROLLOUT, "opponents": "random", "batch_size": 21}]
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        train(tiny(seed=seed, stage=stage), tmp_path / name)
    assert load(tmp_path / "a").version == load(tmp_path / "b").version != load(tmp_path / "c").version


def test_a_run_killed_as_it_writes_goes_on_from_its_last_checkpoint(tmp_path, monkeypatch):
    settings = tiny(evaluation={"opponents": "utility", "every": 2 * ROLLOUT, "matches": 2})

    def die(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        train(settings, tmp_path, listener=lambda n, _: n == 3 * ROLLOUT and patch.setattr(os, "replace", die))
    kept = Checkpoint.read(tmp_path / "checkpoint.safetensors")
    assert kept.description.samples == 2 * ROLLOUT and kept.momentum["core.0"].any()

    heard = []
    last = train(settings, tmp_path, resume=True, listener=lambda samples, _: heard.append(samples // ROLLOUT))
    assert heard == [3, 4, 5, 6] and last.cpu_s > kept.cpu_s
    assert [point.samples / ROLLOUT for point in read_curve(tmp_path / "curve.csv")] == [2, 4, 6]
    log = EventAccumulator(str(tmp_path / "tensorboard")).Reload()
    assert {"score/utility", "rollout/reward", "train/approx_kl"} <= set(log.Tags()["scalars"])


def test_a_curve_that_is_open_in_a_spreadsheet_does_not_end_the_run(tmp_path, monkeypatch, capsys):
    def as_on_windows(source, target, replace=os.replace):
        if target.name == "curve.csv" and target.exists():
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", as_on_windows)
    train(tiny(evaluation={"opponents": "idle", "every": 3 * ROLLOUT, "matches": 2}), tmp_path)
    assert load(tmp_path).saved.description.samples == 6 * ROLLOUT
    (spare,) = tmp_path.glob("curve-*.csv")
    assert [point.samples / ROLLOUT for point in read_curve(spare)] == [3, 6]
    assert str(spare) in capsys.readouterr().err


def test_a_run_takes_further_stages_and_starts_another(tmp_path):
    first, still = train(tiny(), tmp_path / "a"), {"samples": 1, "opponents": "idle", "learning_rate": 0}
    longer = train(tiny(stage=[*TINY["stage"], still]), tmp_path / "a", resume=True)
    other = train(tiny(seed=5, start=str(tmp_path / "a"), stage=[still]), tmp_path / "b")
    assert (longer.description.samples, other.description.samples) == (7 * ROLLOUT, ROLLOUT)
    np.testing.assert_equal(longer.weights, first.weights)
    np.testing.assert_equal(other.weights, first.weights)
    with pytest.raises(InputError, match="the settings must say the same"):
        train(tiny(observation="raw", start=str(tmp_path / "a")), tmp_path / "c")


def test_a_file_that_starts_from_ppo_takes_its_observation_and_network_also_when_it_goes_on(tmp_path):
    rest = "ppo = {matches = 2, steps = 2}\nevaluation = {opponents = []}\n"
    stage = '[[stage]]\nsamples = 16\nopponents = "idle"\nlearning_rate = 0\n'
    shipped = hb_env.make_policy("ppo").saved
    for text in (f'start = "ppo"\nnetwork = {{kind = "shared"}}\n{rest}{stage}', rest + 2 * stage):
        (tmp_path / "mine.toml").write_text(text)
        last = train(load_settings(tmp_path / "mine.toml"), tmp_path / "run", resume=True)
        np.testing.assert_equal(last.weights, shipped.weights)
    assert (last.description.observation, last.description.samples) == (shipped.description.observation, 32)


def test_a_run_is_never_overwritten(tmp_path):
    train(tiny(), tmp_path)
    before = (tmp_path / "policy.safetensors").read_bytes()
    with pytest.raises(InputError, match="--resume"):
        train(tiny(), tmp_path)
    with pytest.raises(InputError, match=r"other settings for seed, stage\[0\]"):
        train(tiny(seed=1, stage=[{"samples": 9, "opponents": "idle"}]), tmp_path, resume=True)
    checkpoint = tmp_path / "checkpoint.safetensors"
    checkpoint.write_bytes(checkpoint.read_bytes()[:-5])
    with pytest.raises(InputError, match="damaged"):
        train(tiny(), tmp_path, resume=True)
    checkpoint.unlink()
    with pytest.raises(InputError, match="no checkpoint"):
        train(tiny(), tmp_path, resume=True)
    assert (tmp_path / "policy.safetensors").read_bytes() == before


@pytest.mark.parametrize(
    ("changes", "device", "cause"),
    [
        ({"stage": [*TINY["stage"], {"samples": 1, "opponents": "planer"}]}, "cpu", "nearest: planner"),
        ({"evaluation": {"opponents": "utilty"}}, "cpu", "nearest: utility"),
        ({"scenario": "dual"}, "cpu", "duel"),
        ({"stage": [*TINY["stage"], {"samples": 1, "opponents": "idle", "scenarios": "fgo"}]}, "cpu", "fog"),
        ({}, "abacus", "device 'abacus'"),
        ({}, "cuda:99", "device 'cuda:99'"),
    ],
)
def test_a_mistake_is_found_before_anything_is_written(tmp_path, changes, device, cause):
    with pytest.raises(InputError, match=cause):
        train(tiny(**changes), tmp_path / "out", device=device)
    assert not (tmp_path / "out").exists()


def test_hb_train_reports_the_score_of_the_policy_that_it_saved(tmp_path):
    (tmp_path / "mine.toml").write_text(
        'scenario = "duel"\nppo = {matches = 4, steps = 4}\nstage = [{samples = 32, opponents = "idle"}]\n'
        'evaluation = {opponents = "random", matches = 2, final_matches = 6}'
    )
    command = ["train", str(tmp_path / "mine.toml"), "--out", str(tmp_path), "--seed", "3", "--observation", "raw"]
    report = json.loads(CliRunner().invoke(app, [*command, "--json"]).stdout)
    expected, description = evaluate(Path(report["policy"]), "random", "duel", 6), load(tmp_path).saved.description
    assert (report["samples"], description.observation, description.recipe["seed"]) == (32, "raw", 3)
    assert report["against"]["random"] == expected.to_json()
    assert str(expected) in CliRunner().invoke(app, [*command, "--resume"]).stdout


def test_the_player_example_trains_and_scores(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples/player_sb3.py"))["main"](1, 2, opponent="idle")
    assert capsys.readouterr().out.splitlines() == ["untrained: 1.00 against idle", "trained:   1.00 against idle"]


def test_a_start_gives_its_network_and_observation(tmp_path):
    first = train(tiny(observation="raw"), tmp_path / "first").description
    rest = {key: value for key, value in TINY.items() if key != "network"}
    second = train(Settings(start=str(tmp_path / "first"), **rest), tmp_path / "second").description
    assert (second.observation, second.network.width, second.network) == ("raw", 8, first.network)


def test_an_exploiters_stage_resumes_with_its_one_copy_and_the_pool_still_grows(tmp_path):
    def stop(samples, curve):
        raise KeyboardInterrupt

    stages = [{"samples": 3 * ROLLOUT, "opponents": "self", "exploiter": True}]
    settings = tiny(stage=stages, self_play={"every": 2 * ROLLOUT})
    with pytest.raises(KeyboardInterrupt):
        train(settings, tmp_path, listener=stop)
    last = train(settings, tmp_path, resume=True)
    assert len(last.exploiters) == 1
    np.testing.assert_equal(last.pool, [last.weights])
