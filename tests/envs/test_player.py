"""`hb_env/HeroBattle-v0`: the player's hero and its flags."""

import gymnasium as gym
import numpy as np
import pytest
from envs.stages import FIRST_SKILL, LAST_BLOW, SHORT_CLOCK, UNEVEN, Always

from hb_env import InputError
from hb_env.engine.terms import ACTIONS, Action, Flag
from hb_env.envs.wrappers import UniformInfo

KEEP, FREE, FOLLOW, SPAWN, CENTRE = range(5)


def started(**options):
    env = gym.make("hb_env/HeroBattle-v0", **{"opponent": "idle", "allies": "idle", **options})
    env.reset(seed=0)
    return env


def heroes(env):
    return env.unwrapped.battles._batch.matches[0]["heroes"]


def test_every_scenario_has_the_same_spaces():
    full, duel = started(), started(scenario="duel")
    assert full.action_space == duel.action_space == gym.spaces.MultiDiscrete([52, 9, 9, 9])
    assert full.observation_space == duel.observation_space


def test_the_mask_allows_only_flags_for_heroes_and_shrines_that_exist():
    env = started(scenario=UNEVEN)  # two AI heroes, one shrine
    mask = env.step([0, 0, 0, 0])[4]["action_mask"]
    assert mask.dtype == np.int8
    assert np.array_equal(mask, env.unwrapped.action_masks())
    assert np.array_equal(mask[:ACTIONS], env.unwrapped.battles.masks()[0, 0])
    assert mask[ACTIONS:].reshape(3, 9).tolist() == [[1, 1, 1, 1, 1, 0, 0, 0, 0]] * 2 + [[1, 0, 0, 0, 0, 0, 0, 0, 0]]


def test_a_flag_stays_until_another_order_or_a_reset():
    env = started()
    env.step([0, FOLLOW, SPAWN, CENTRE])
    env.step([0, KEEP, KEEP, KEEP])
    assert heroes(env)["flag"][:4].tolist() == [Flag.FREE, Flag.FOLLOW, Flag.PLACED, Flag.PLACED]
    assert np.hypot(heroes(env)[2]["flag_x"], heroes(env)[2]["flag_y"]) == pytest.approx(5800 / 2)
    assert heroes(env)[2]["flag_x"] * heroes(env)[2]["x"] > 0
    assert (heroes(env)[3]["flag_x"], heroes(env)[3]["flag_y"]) == (0, 0)
    env.step([0, KEEP, FREE, KEEP])
    assert heroes(env)["flag"][:4].tolist() == [Flag.FREE, Flag.FOLLOW, Flag.FREE, Flag.PLACED]
    env.reset()
    assert not heroes(env)["flag"].any()


@pytest.mark.parametrize("shrine", range(5))
def test_a_flag_counts_shrines_as_the_hero_does(shrine):
    env = started()
    env.step([Action.SHRINE + shrine, CENTRE + shrine, KEEP, KEEP])
    player, ally = heroes(env)[:2]
    assert (ally["flag_x"], ally["flag_y"]) == (player["orders"]["x"], player["orders"]["y"])


def test_flag_orders_do_what_set_flags_does():
    env, other = started(), started()
    for order, flag in ((CENTRE + 2, None), (FOLLOW, "follow"), (CENTRE, (0, 0)), (FREE, "free")):
        battles = other.unwrapped.battles
        battles.set_flags(flag or battles.describe(0)["shrines"][2]["position"], heroes="red_2")
        env.step([0, KEEP, order, KEEP])
        other.step([0, KEEP, KEEP, KEEP])
        assert env.unwrapped.battles._batch.matches.tobytes() == battles._batch.matches.tobytes()


def test_a_masked_flag_order_keeps_the_flag():
    env, other = started(scenario="skirmish"), started(scenario="skirmish")
    for each, orders in ((env, [CENTRE + 1, FOLLOW, SPAWN]), (other, [KEEP] * 3)):
        each.step([0, FOLLOW, KEEP, KEEP])
        each.step([0, *orders])
    assert heroes(env).tobytes() == heroes(other).tobytes()


@pytest.mark.parametrize("allies", ["utility", "planner"])
def test_scripted_allies_go_to_their_flags(allies):
    env = started(allies=allies)
    env.step([0, CENTRE, SPAWN, FOLLOW])
    for _ in range(40):  # 20 s; the centre is 12.5 s away
        env.step([0, KEEP, KEEP, KEEP])
    player, centre, home, follower = (np.array([hero["x"], hero["y"]]) for hero in heroes(env)[:4])
    assert np.linalg.norm(centre) < 500
    assert np.linalg.norm(home - player) < 800
    assert np.linalg.norm(follower - player) < 800


def test_the_allies_never_move_the_player():
    allies = Always(Action.WALK)
    env = started(scenario=UNEVEN, allies=allies)
    env.step([0, 0, 0, 0])
    assert heroes(env)["is_moving"].tolist() == [False, True, True] + [False] * 5
    assert allies.calls == [(0, [1, 2])]


def test_the_last_info_gives_the_result_and_every_heros_tallies():
    env = started(scenario=LAST_BLOW)
    terminated = False
    while not terminated:
        _, reward, terminated, _, info = env.step([FIRST_SKILL, 0, 0, 0])
    assert (reward, info["result"], info["is_success"], info["points"]) == (2.0, 1, True, 1)
    env.reset()
    assert info["kills"].tolist() == [1, 0, 0, 0, 0, 0, 0, 0]
    assert info["deaths"].tolist() == [0, 0, 0, 0, 1, 0, 0, 0]


@pytest.mark.parametrize(
    ("max_cycles", "length", "flags"), [(None, 6, (True, False)), (5, 5, (False, True)), (6, 6, (True, False))]
)
def test_exactly_one_flag_marks_each_boundary(max_cycles, length, flags):
    env = started(scenario=SHORT_CLOCK, max_cycles=max_cycles)
    for _ in range(2):
        assert [env.step([0, 0, 0, 0])[2:4] for _ in range(length)] == [(False, False)] * (length - 1) + [flags]
        env.reset()


@pytest.mark.parametrize(
    "action", [[ACTIONS, 2, 2, 2], [-1, 2, 2, 2], [0, 2, 2, 9], [0, 2, -1, 2], [0, 2], 3, [0.5, 2, 2, 2], None]
)
def test_a_bad_action_changes_nothing(action):
    env = started().unwrapped
    before = heroes(env).tobytes()
    with pytest.raises(ValueError, match="the action"):
        env.step(action)
    assert heroes(env).tobytes() == before


def test_uniform_infos_have_the_last_ones_keys_and_types_from_the_reset_on():
    options = {"scenario": LAST_BLOW, "opponent": "idle", "allies": "idle"}
    plain, uniform = (
        [env.reset(seed=0)[1], *(env.step([FIRST_SKILL, 0, 0, 0])[4] for _ in range(2))]
        for env in (
            gym.make("hb_env/HeroBattle-v0", **options),
            UniformInfo(gym.make("hb_env/HeroBattle-v0", **options)),
        )
    )
    assert [list(info) for info in plain[:2]] == [["action_mask"]] * 2
    kinds = [{key: (type(value), np.shape(value)) for key, value in info.items()} for info in [*uniform, plain[-1]]]
    assert kinds == [kinds[-1]] * 4
    assert [(info["result"], info["kills"][0]) for info in uniform] == [(0, 0), (0, 0), (1, 1)]
    with pytest.raises(InputError, match="wraps a single"):
        UniformInfo(gym.make("CartPole-v1"))
