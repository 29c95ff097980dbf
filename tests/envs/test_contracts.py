"""What holds for every environment alike."""

import copy
import pickle
from dataclasses import dataclass
from typing import Any

import gymnasium as gym
import numpy as np
import pytest
from envs.stages import FIRST_SKILL, LAST_BLOW, Always
from gymnasium.utils.env_checker import data_equivalence

from hb_baselines.learned.network import Architecture, untrained
from hb_baselines.learned.saved import Description, Saved
from hb_baselines.sb3 import TeamVecEnv
from hb_env import feature_names, herobattle_v0, make_policy
from hb_env.errors import InputError


@dataclass
class Driver:
    """Gives the five interfaces the same verbs. Every learning hero takes the same action."""

    kind: str
    env: Any

    @classmethod
    def make(cls, kind, **options):
        makers = {
            "parallel": lambda: herobattle_v0.parallel_env(**options),
            "aec": lambda: herobattle_v0.env(**options),
            "player": lambda: gym.make("hb_env/HeroBattle-v0", **options),
            "vector": lambda: gym.make_vec("hb_env/HeroBattle-v0", 2, threads=2, **options),
            "sb3": lambda: TeamVecEnv(num_matches=2, threads=2, **options),
        }
        return cls(kind, makers[kind]())

    @property
    def battles(self):
        return self.env.unwrapped.battles

    def reset(self, seed=None):
        if self.kind == "sb3":
            if seed is not None:
                self.env.seed(seed)
            return self.env.reset(), self.env.action_masks()
        result = self.env.reset(seed=seed)
        return self.env.last() if self.kind == "aec" else result

    def step(self, action):
        env = self.env
        if self.kind == "parallel":
            return env.step(dict.fromkeys(env.agents, action))
        if self.kind == "aec":
            for _ in env.agent_iter(env.num_agents):
                env.step(action)
            return env.last()
        if self.kind == "sb3":
            return *env.step(np.full(env.num_envs, action)), env.action_masks()
        return env.step(np.broadcast_to([action, action % 9, 0, 0], env.action_space.shape))

    def play(self, seed=None):
        return [self.reset(seed), *(self.step(action) for action in (10, 0, 20, 3, 16, 0, 24, 0))]


@pytest.fixture(params=["parallel", "aec", "player", "vector", "sb3"])
def make(request):
    return lambda **options: Driver.make(request.param, **{"opponent": "random", **options})


def same(one, other):
    return data_equivalence(one, other, exact=True)


def test_a_seed_fixes_this_match_and_the_next(make):
    driver, other = make(scenario="random_builds"), make(scenario="random_builds")
    other.play(seed=99)
    first, second = driver.play(seed=1), driver.play()
    assert same([first, second], [other.play(seed=1), other.play()])
    assert not same(first, second)
    assert not same(first, other.play(seed=5))


def test_outputs_do_not_change_after_later_steps(make):
    driver = make()
    kept = [driver.reset(seed=0), driver.step(10)]
    copies = copy.deepcopy(kept)
    driver.step(4)
    driver.play()
    assert same(kept, copies)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda driver: pickle.loads(pickle.dumps(driver))])
def test_a_copy_made_in_mid_cast_goes_on_alike(make, duplicate):
    driver = make(scenario=LAST_BLOW, opponent="idle", render_mode="rgb_array")
    driver.reset(seed=0)
    driver.step(FIRST_SKILL)
    driver.env.render()
    twin = Driver(driver.kind, duplicate(driver.env))
    ending = driver.step(0)
    assert twin.battles.describe(0)["heroes"]["blue_0"]["alive"]
    assert same(twin.step(0), ending)
    assert "result" in repr(ending)
    assert same(twin.reset(), driver.reset())
    assert same(twin.env.render(), driver.env.render())


def test_a_copy_keeps_the_dice_and_the_scripted_heroes_plans(make):
    driver = make(scenario="skirmish", opponent="planner")
    driver.reset(seed=0)
    for _ in range(14):
        driver.step(16)
    twin = Driver(driver.kind, pickle.loads(pickle.dumps(driver.env)))
    assert same([twin.step(16) for _ in range(6)], [driver.step(16) for _ in range(6)])
    assert driver.battles.tallies()["damage"].any()


def test_a_saved_policy_plays_blue_on_its_own_kind_of_observation(make, tmp_path):
    description = Description(observation="raw", features=feature_names("raw"), network=Architecture(), temperature=1)
    Saved(description, untrained(description.network, "raw", seed=0)).write(path := tmp_path / "policy.safetensors")
    played = make(scenario="skirmish", opponent=str(path)).play(seed=0)
    assert same(played, make(scenario="skirmish", opponent=make_policy(path)).play(seed=0))
    assert not same(played, make(scenario="skirmish", opponent="idle").play(seed=0))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scenario": "skirmsh"}, "skirmish"),
        ({"opponent": "plannr"}, "planner"),
        ({"observation": "pixels"}, "raw"),
        ({"reward": "dense"}, "shaped"),
        ({"render_mode": "text"}, "ansi"),
        ({"red": ["warior"]}, "warrior"),
        ({"blue": []}, "party|hero"),
        ({"blue": ["monk"] * 5}, "4|four"),
        ({"max_cycles": 0}, "max_cycles"),
        ({"max_cycles": 2.5}, "max_cycles"),
    ],
    ids=str,
)
@pytest.mark.filterwarnings("ignore:.*render_mode")
def test_a_bad_option_is_named(make, options, message):
    with pytest.raises(InputError, match=message):
        make(**options)


@pytest.mark.parametrize("answer", [1.5, 52])
def test_a_policys_bad_answer_is_refused(make, answer):
    driver = make(scenario="duel", opponent=Always(answer))
    driver.reset(seed=0)
    with pytest.raises(ValueError, match="action"):
        driver.step(0)
    assert driver.battles.describe(0)["time"] == 0
