"""`SmacEnv`, called as the runners of PyMARL and EPyMARL call it."""

import numpy as np
import pytest
import torch
from envs.stages import FIRST_SKILL, LAST_BLOW, SHORT_CLOCK, UNEVEN, legal_actions

from hb_baselines.suite import make_task
from hb_env import InputError, make_batch
from hb_env.envs.smac import SmacEnv

EPYMARL = {"common_reward": True, "reward_scalarisation": "sum"}


def test_the_sizes_are_known_before_a_reset():
    sizes = {"state_shape": 1552, "obs_shape": 426, "n_actions": 52, "n_agents": 2, "episode_limit": 300}  # 150 s
    assert SmacEnv(map_name="skirmish", observation="raw", make=make_task).get_env_info() == sizes
    assert SmacEnv(UNEVEN, opponent="idle").n_agents == 3


def test_pymarl_gets_three_values_and_the_teams_results():
    env = SmacEnv(LAST_BLOW, opponent="idle", seed=0)
    assert np.array_equal(env.reset()[1], env.get_state())
    assert env.step(torch.tensor([FIRST_SKILL])) == (0.0, False, {})
    reward, ended, info = env.step([0])
    assert (reward, ended) == (2.0, True)  # the point and the win
    assert (info["battle_won"], info["episode_limit"], info["result"], info["kills"]) == (True, False, 1, 1)
    assert {type(value) for value in info.values()} <= {bool, int, float}
    assert env.get_stats() == {"battles_game": 1, "battles_won": 1, "battles_draw": 0, "win_rate": 1.0}


@pytest.mark.parametrize(("max_cycles", "length"), [(None, 6), (6, 6), (4, 4)])
def test_epymarl_gets_five_values_and_only_a_cut_off_is_the_episode_limit(max_cycles, length):
    env = SmacEnv(SHORT_CLOCK, opponent="idle", max_cycles=max_cycles, **EPYMARL)
    assert env.reset()[1] == {}
    steps = [env.step(np.zeros(2, int)) for _ in range(env.episode_limit)]
    is_cut = length < 6
    assert [step[2:4] for step in steps] == [(False, False)] * (length - 1) + [(not is_cut, is_cut)]
    assert steps[-1][4]["episode_limit"] is is_cut
    assert np.array_equal(steps[-1][0], env.get_obs())


def test_without_a_common_reward_each_agent_gets_the_teams():
    env = SmacEnv(SHORT_CLOCK, opponent="idle", **EPYMARL | {"common_reward": False})
    env.reset()
    assert env.step([0, 0])[1] == [0.0, 0.0]


def test_it_shows_what_the_batch_does_and_a_matchs_own_last_observations():
    options = {"opponent": "utility", "reward": "shaped", "seed": 3}
    env, batch, rng = SmacEnv(SHORT_CLOCK, **options), make_batch(SHORT_CLOCK, 1, **options), np.random.default_rng(0)
    env.reset()
    seen = batch.reset()
    for _ in range(6):
        actions = legal_actions(seen.masks, rng)
        step, (reward, ended, _) = batch.step(actions), env.step(actions[0])
        seen = step.last if ended else step
        assert reward == step.rewards[0, 0]
        assert np.array_equal(env.get_obs(), seen.observations[0])
        assert np.array_equal(env.get_obs_agent(1), seen.observations[0, 1])
        assert np.array_equal([env.get_avail_agent_actions(agent) for agent in (0, 1)], seen.masks[0])
        assert np.array_equal(env.get_state(), seen.state[0])
    assert ended


def test_a_seed_fixes_a_series_of_different_matches():
    env = SmacEnv("skirmish", opponent="idle", seed=5)
    first, second = (env.reset()[1] for _ in range(2))
    env.seed(5)
    assert np.array_equal([env.reset()[1], env.reset()[1]], [first, second])
    assert not np.array_equal(first, second)


def test_misuse_is_named():
    with pytest.raises(InputError, match="needs an opponent"):
        SmacEnv("duel", opponent=None)
    env = SmacEnv("duel", opponent="idle", max_cycles=1)
    with pytest.raises(InputError, match="call reset"):
        env.get_obs()
    env.reset()
    for wrong in ([0, 0], [0.5], [52]):
        with pytest.raises(InputError, match="action"):
            env.step(wrong)
    env.step([0])
    with pytest.raises(InputError, match="call reset"):
        env.step([0])
