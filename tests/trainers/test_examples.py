"""The examples for the field's trainers. `make test-trainers` runs this in a virtual environment that has them."""

import json
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import gymnasium as gym
import jax
import minari
import numpy as np
import pytest
import torch
from benchmarl.algorithms import QmixConfig
from benchmarl.experiment import Experiment, ExperimentConfig
from benchmarl.models import MlpConfig
from envs.stages import FIRST_SKILL, LAST_BLOW
from typer.testing import CliRunner

from hb_baselines.benchmarl import SuiteTask
from hb_baselines.suite import make_task
from hb_cli.main import app
from hb_env.envs.wrappers import UniformInfo

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(EXAMPLES)
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))


def assert_the_suite_scores(policy):
    words = ["suite", "run", policy, "--task", "skirmish", "--matches", "2", "--name", "new", "--out", "new", "--json"]
    result = CliRunner().invoke(app, words, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    assert json.loads(result.stdout)["tasks"] == {"skirmish": [0.0]}  # Hardly trained, it loses to the planner.


def test_benchmarls_mappo_saves_the_actor_that_it_trained(tmp_path, monkeypatch):
    example, made = import_module("benchmarl_mappo"), []
    monkeypatch.setattr(example, "Experiment", lambda *parts: made.append(Experiment(*parts)) or made[0])
    example.main(tmp_path, "skirmish", batches=2, matches=4, steps=160)
    (scores,) = tmp_path.rglob("collection_score.csv")
    assert scores.read_text().split()[-1].endswith(",0.0")
    data = made[0].policy(made[0].task.get_env_fun(4, False, 0, "cpu")().reset())
    saved = example.Actor("actor.safetensors").network(data["red", "observation"])
    assert torch.allclose(saved, data["red", "logits"], atol=1e-6)
    assert (saved.argmax(dim=-1) == 0).all()  # The bias towards action 0 reached the trained network.
    assert_the_suite_scores("benchmarl_mappo:load:actor.safetensors")


def test_benchmarls_qmix_trains_and_evaluates(tmp_path):
    config = ExperimentConfig.get_from_yaml()
    config.loggers, config.max_n_frames, config.evaluation_episodes = [], 40, 3
    config.off_policy_collected_frames_per_batch, config.off_policy_n_optimizer_steps = 40, 2
    config.off_policy_memory_size = 40
    task = SuiteTask("skirmish", {"max_cycles": 3})
    Experiment(task, QmixConfig.get_from_yaml(), MlpConfig.get_from_yaml(), 0, config).run()
    (file,) = tmp_path.rglob("*.json")
    run = json.loads(file.read_text())["herobattle"]["skirmish"]["qmix"]["seed_0"]
    assert run["absolute_metrics"]["return"] == [0.0]  # Nobody scores in three steps.


def test_a_jitted_scan_gets_the_batchs_own_steps_in_order():
    example = import_module("jax_ppo")
    inside, outside = (make_task("skirmish", 3, reward="shaped", seed=0) for _ in range(2))
    step = example.jittable(inside, example.seen(inside.reset()))
    outside.reset()
    actions = np.random.default_rng(0).integers(52, size=(20, 3, 2))
    _, got = jax.jit(lambda actions: jax.lax.scan(lambda _, each: (None, step(each)), None, actions))(actions)
    assert np.array_equal(got.observations, [outside.step(each).observations for each in actions])


def test_the_jax_learner_moves_every_weight_and_is_scored(tmp_path):
    example = import_module("jax_ppo")
    example.main(tmp_path, "skirmish", batches=2, matches=4, steps=8)
    start = example.untrained(jax.random.split(jax.random.key(0), 3)[0], 458, 52)
    for name, weights in example.Actor("weights.safetensors").weights.items():
        assert 0 < np.abs(weights - start[name]).max() < 0.1  # 32 steps of Adam at 0.001
    assert_the_suite_scores("jax_ppo:load:weights.safetensors")


def test_a_tasks_data_set_has_masks_and_plays_again_from_its_seeds():
    import_module("minari_record").main(episodes=2, seed=7)
    data, batch = minari.load_dataset("herobattle/skirmish/utility-v0"), make_task("skirmish", 1)
    assert [each["seed"] for each in data.storage.get_episode_metadata([0, 1])] == [7, 8]
    episode = data[1]
    masks = episode.infos["action_mask"]
    assert masks.shape == (len(episode) + 1, 2, 52)
    assert np.take_along_axis(masks[:-1], episode.actions[..., None], axis=-1).all()
    steps = [batch.reset(seed=8), *(batch.step(actions[None]) for actions in episode.actions)]
    assert np.array_equal([step.masks[0] for step in steps[:-1]], masks[:-1])
    assert np.array_equal(steps[-1].last.observations[0], episode.observations[-1])
    assert np.array_equal([step.rewards[0, 0] for step in steps[1:]], episode.rewards)


def test_minaris_collector_records_the_players_infos():
    game = gym.make("hb_env/HeroBattle-v0", scenario=LAST_BLOW, opponent="idle", allies="idle")
    env = minari.DataCollector(UniformInfo(game), record_infos=True)
    for _ in range(2):
        env.reset()
        for _ in range(2):
            env.step(np.array([FIRST_SKILL, 0, 0, 0]))
    data = env.create_dataset("player-v0")
    assert [episode.infos["result"].tolist() for episode in data] == [[0, 0, 1]] * 2
    assert data[0].infos["action_mask"].shape == (3, 79)
    assert "result" in data.recover_environment().reset()[1]


@pytest.mark.skipif("EPYMARL" not in os.environ, reason="EPYMARL names no clone of EPyMARL")
@pytest.mark.parametrize("runner", [["runner=episode"], ["runner=parallel", "batch_size_run=2"]], ids=lambda x: x[0])
def test_epymarls_qmix_trains_a_network_that_the_suite_scores(runner, tmp_path):
    settings = "env_args.max_cycles=10 t_max=40 batch_size=2 buffer_size=4 test_nepisode=2 log_interval=20"
    command = [sys.executable, EXAMPLES / "epymarl_qmix.py", os.environ["EPYMARL"], "--config=qmix", "with"]
    command += [*settings.split(), *runner, "env_args.map_name=skirmish", "save_model=True"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stderr
    assert "td_error_abs" in run.stdout + run.stderr
    assert_the_suite_scores(f"epymarl_qmix:load:{next(tmp_path.rglob('agent.th'))}")
