"""The libraries' own checkers, on every scenario and option. Any warning fails."""

from functools import partial
from types import SimpleNamespace

import gymnasium as gym
import pytest
from envs.stages import OPTIONS, label
from gymnasium.utils.env_checker import check_env
from pettingzoo import test as checkers
from pettingzoo.utils import parallel_to_aec
from stable_baselines3.common.env_checker import check_env as check_sb3_env

from hb_env import herobattle_v0
from hb_env.envs.wrappers import DictObservation

pytestmark = pytest.mark.filterwarnings("error")
CYCLES = 20


@pytest.mark.parametrize("options", [*OPTIONS, {"opponent": "random"}, {"opponent": "planner"}], ids=label)
def test_pettingzoo_checkers_pass(options):
    parallel, turns = partial(herobattle_v0.parallel_env, **options), partial(herobattle_v0.env, **options)
    checkers.parallel_api_test(parallel(), CYCLES)
    checkers.api_test(turns(), CYCLES)
    checkers.parallel_seed_test(parallel, CYCLES)
    checkers.seed_test(turns, CYCLES)
    checkers.state_test(turns(), parallel())
    checkers.max_cycles_test(SimpleNamespace(parallel_env=parallel, env=turns))


@pytest.mark.parametrize("options", OPTIONS[:6], ids=label)
def test_pettingzoo_render_checker_passes(options):
    checkers.render_test(partial(herobattle_v0.env, **options))


def test_pettingzoo_checkers_pass_with_dict_observations():
    checkers.parallel_api_test(DictObservation(herobattle_v0.parallel_env("skirmish")), CYCLES)
    checkers.api_test(parallel_to_aec(DictObservation(herobattle_v0.parallel_env("skirmish"))), CYCLES)


@pytest.mark.parametrize("options", [*OPTIONS, {"opponent": "random", "allies": "utility"}], ids=label)
def test_gymnasium_and_sb3_checkers_pass(options):
    check_env(gym.make("hb_env/HeroBattle-v0", **options).unwrapped)
    check_sb3_env(gym.make("hb_env/HeroBattle-v0", **options))
