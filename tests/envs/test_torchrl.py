"""`TeamEnv`. `make test-trainers` runs this on the older TorchRL that BenchMARL pins, too."""

import numpy as np
import pytest
import torch
from envs.stages import FIRST_SKILL, LAST_BLOW, SHORT_CLOCK, UNEVEN
from tensordict.nn import TensorDictModule
from torchrl.envs import StepCounter, TransformedEnv, check_env_specs

from hb_baselines.suite import make_task
from hb_baselines.torchrl import TeamEnv
from hb_env import make_batch


def doing(actions):
    return TensorDictModule(lambda: torch.tensor(actions), [], [("red", "action")])


def test_a_task_and_self_play_keep_to_their_specs():
    check_env_specs(TeamEnv(make_task("skirmish", 2)))
    env = TeamEnv(make_batch(UNEVEN, 2, max_cycles=2))
    check_env_specs(env, break_when_any_done=False)
    assert env.group_map == {"red": ["red_0", "red_1", "red_2"], "blue": ["blue_0"]}


def test_a_rollout_is_the_batchs_own_through_endings_at_different_times():
    """Match 0 wins in every second step, and match 1 is cut off in every third."""
    env, batch = (make_batch(LAST_BLOW, 2, opponent="idle", max_cycles=3) for _ in range(2))
    env, actions = TeamEnv(env), [[FIRST_SKILL], [2]]
    env.set_seed(1)
    data, step = env.rollout(6, doing(actions), break_when_any_done=False), batch.reset(seed=1)
    assert data["next", "terminated"][..., 0].tolist() == [[False, True] * 3, [False] * 6]
    assert data["next", "truncated"][..., 0].tolist() == [[False] * 6, [False, False, True] * 2]
    assert data["next", "red", "result"].flatten().tolist() == [0, 1] * 3 + [0] * 6
    assert data["next", "red", "reward"].flatten().tolist() == [0, 2] * 3 + [0] * 6
    for now in data.unbind(1):
        assert np.array_equal(now["red", "observation"], step.observations)
        assert np.array_equal(now["red", "action_mask"], step.masks)
        assert np.array_equal(now["state"], step.state)
        step = batch.step(actions)
        assert np.array_equal(now["next", "red", "observation"][step.last.matches], step.last.observations)
        assert np.array_equal(now["next", "state"][step.last.matches], step.last.state)


@pytest.mark.parametrize("chosen", [[True, False], [True, True]])
def test_a_reset_restarts_the_chosen_matches_in_mid_play(chosen):
    env = TeamEnv(make_batch(SHORT_CLOCK, 2, opponent="idle"))
    data = env.rollout(2)["next"][:, -1]
    env.reset(data.set("_reset", torch.tensor(chosen)[:, None]))
    assert [env.batch.battles.describe(match)["time"] for match in (0, 1)] == [0.0 if each else 1.0 for each in chosen]


def test_torchrls_own_step_limit_restarts_the_matches():
    env = TransformedEnv(TeamEnv(make_batch(SHORT_CLOCK, 2, opponent="idle")), StepCounter(4))
    data = env.rollout(8, break_when_any_done=False)
    assert data["next", "done"][0, :, 0].tolist() == [False, False, False, True] * 2  # never the clock's sixth step
