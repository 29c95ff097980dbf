"""The examples for other libraries, and what we assume of each."""

import runpy
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
import supersuit
from envs.stages import FIRST_SKILL, LAST_BLOW, SHORT_CLOCK, UNEVEN
from gymnasium import wrappers
from torchrl.envs import PettingZooWrapper, check_env_specs

from hb_env import feature_names, herobattle_v0
from hb_env.envs.wrappers import DictObservation

pytestmark = pytest.mark.filterwarnings("ignore:PettingZoo in TorchRL is tested using")


@pytest.fixture
def example(capsys):
    def run(name, **options):
        runpy.run_path(str(Path(__file__).parents[2] / "examples" / f"{name}.py"))["main"](**options)
        return capsys.readouterr().out.splitlines()

    return run


def test_the_torchrl_example_trains_on_legal_actions_across_resets(example):
    lines = example("torchrl_mappo", batches=2, steps=16, scenario=SHORT_CLOCK)
    assert [line.endswith(", 100% legal") for line in lines] == [True, True]


@pytest.mark.parametrize("wrap", [lambda env: env, DictObservation], ids=["flat", "dict"])
def test_torchrl_groups_the_teams_and_finds_the_masks_and_the_state(wrap):
    game = herobattle_v0.parallel_env(UNEVEN, max_cycles=4)
    env = PettingZooWrapper(wrap(game), return_state=True, seed=0)
    check_env_specs(env)
    assert env.group_map == {"red": ["red_0", "red_1", "red_2"], "blue": ["blue_0"]}
    last = env.rollout(10)["next"][-1]
    assert (last["truncated"].item(), last["terminated"].item()) == (True, False)
    assert np.array_equal(last["state"], game.state())
    assert np.array_equal(env.reset()["blue", "action_mask"][0], game.action_masks()["blue_0"])


def test_the_supersuit_example_plays_matches_out_in_two_processes(example):
    (line,) = example("supersuit_vector", scenario=SHORT_CLOCK, copies=2, steps=12)
    assert line == f"observations (8, {3 * len(feature_names())}); 16 heroes finished, whose results sum to 0"


def test_supersuits_unseeded_copies_play_different_matches():
    envs = supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(herobattle_v0.parallel_env("duel")), 3)
    assert len(np.unique(envs.reset()[0], axis=0)) == 6


def test_supersuits_reset_keeps_the_results_and_gives_the_new_mask():
    envs = supersuit.pettingzoo_env_to_vec_env_v1(herobattle_v0.parallel_env(LAST_BLOW))
    _, first = envs.reset(seed=0)
    for _ in range(2):
        *_, infos = envs.step(np.array([FIRST_SKILL, 0]))
    assert [info["result"] for info in infos] == [1, -1]
    assert np.array_equal(infos[1]["action_mask"], first[1]["action_mask"])


def test_the_gymnasium_example_gives_the_same_episodes_in_processes(example):
    batch, processes = (line.partition(": ")[2] for line in example("gymnasium_vector", scenario=LAST_BLOW, steps=20))
    assert batch == processes
    assert batch.count(",") >= 3


@pytest.mark.filterwarnings("error")
def test_gymnasiums_common_wrappers_keep_the_mask_within_reach():
    env = gym.make("hb_env/HeroBattle-v0", scenario="duel", opponent="idle", render_mode="ansi", max_episode_steps=3)
    env = wrappers.RecordEpisodeStatistics(wrappers.RenderCollection(env))
    env = wrappers.FrameStackObservation(wrappers.NormalizeReward(wrappers.NormalizeObservation(env)), 2)
    env.reset(seed=0)
    for _ in range(3):
        observation, _, terminated, truncated, info = env.step(np.array([2, 0, 0, 0]))
    assert observation in env.observation_space
    assert (terminated, truncated, info["episode"]["l"], len(env.render())) == (False, True, 3, 4)
    assert np.array_equal(env.get_wrapper_attr("action_masks")(), info["action_mask"])
