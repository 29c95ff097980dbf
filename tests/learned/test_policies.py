import pickle
import subprocess
import sys
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest

import hb_env
from hb_baselines.evaluation import evaluate
from hb_baselines.learned import from_function, from_sb3
from hb_baselines.learned.policies import NetworkPolicy
from hb_baselines.sb3 import TeamVecEnv
from hb_baselines.training import load_settings
from hb_baselines.training.settings import names_in, renamed
from hb_baselines.training.sources import labels
from hb_env import herobattle_v0
from hb_env.engine.terms import ACTIONS, Action
from hb_env.errors import InputError


def are_legal(battles, team, actions):
    return np.take_along_axis(battles.masks(team=team), actions[..., None], axis=2).all()


def test_a_network_gives_legal_actions_to_its_own_heroes_alone(drawn, fight):
    policy = NetworkPolicy(drawn())
    for team in (0, 1):
        actions = policy.act(fight, team)
        assert actions.any() and are_legal(fight, team, actions)
        np.testing.assert_array_equal(policy.act(fight, team, heroes=[1, 2]), actions * [0, 1, 1, 0])
    assert not policy.act(fight, 0, heroes=[]).any()


def test_its_dice_come_from_its_seed_and_the_match(drawn):
    policy, batch = NetworkPolicy(drawn(), seed=1), hb_env.Battles("hero_battle", 8, seed=list(range(8)))
    actions = policy.act(batch, 0)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(policy)).act(batch, 0), actions)
    np.testing.assert_array_equal(policy.act(hb_env.Battles("hero_battle", 1, seed=[5]), 0)[0], actions[5])
    assert (NetworkPolicy(drawn(), seed=2).act(batch, 0) != actions).any()


@pytest.mark.parametrize(("temperature", "share"), [(1.0, 3 / 4), (0.5, 9 / 10)])
def test_temperature_sharpens_the_odds(drawn, temperature, share):
    saved = drawn(kind="blind", temperature=temperature)
    saved.weights["out.plain"][:] = 0
    saved.weights["out.plain"][[Action.STOP, Action.SPAWN], -1] = 30, 30 + np.log(3)
    actions = NetworkPolicy(saved).act(hb_env.Battles("hero_battle", 500), 0)
    assert set(actions.flat) == {Action.STOP, Action.SPAWN}
    assert (actions == Action.SPAWN).mean() == pytest.approx(share, abs=0.03)


def test_a_saved_policy_plays_in_every_environment(drawn, tmp_path):
    drawn("raw").write(path := tmp_path / "policy.safetensors")
    environments = [
        (herobattle_v0.parallel_env(opponent=path), {f"red_{number}": 0 for number in range(4)}),
        (gym.make("hb_env/HeroBattle-v0", opponent=str(path), allies=tmp_path), np.zeros(4, int)),
        (TeamVecEnv(num_matches=1, opponent=path, seed=0), np.zeros(4, int)),
    ]
    for env, carry_on in environments:
        env.reset(**({} if isinstance(env, TeamVecEnv) else {"seed": 0}))
        before = env.unwrapped.battles.describe(0)["heroes"]["blue_0"]["position"]
        for _ in range(10):
            env.step(carry_on)
        assert env.unwrapped.battles.describe(0)["heroes"]["blue_0"]["position"] != before


def test_a_saved_policy_acts_without_torch(drawn, tmp_path):
    drawn().write(tmp_path / "policy.safetensors")
    program = (
        "import sys; sys.modules['torch'] = None; import hb_env;"
        "print(hb_env.make_policy(sys.argv[1]).act(hb_env.Battles(), 0).tolist())"
    )
    printed = subprocess.run([sys.executable, "-c", program, tmp_path], capture_output=True, text=True, check=True)
    assert printed.stdout.strip() == str(NetworkPolicy(drawn()).act(hb_env.Battles(), 0).tolist())


def test_a_function_gets_a_row_for_each_hero_that_takes_part():
    battles, shapes = hb_env.Battles("skirmish", 3), []

    def go_home(observations, masks):
        shapes.append((observations.shape, masks.shape))
        return np.full(len(masks), Action.SPAWN)

    assert from_function(go_home, "raw").act(battles, 1).tolist() == [[Action.SPAWN] * 2 + [0, 0]] * 3
    assert shapes == [((6, len(hb_env.feature_names("raw"))), (6, ACTIONS))]


def test_a_masked_action_of_a_function_becomes_carrying_on():
    attack_a_missing_foe = from_function(lambda observations, masks: [Action.ATTACK + 3] * len(masks))
    assert not attack_a_missing_foe.act(hb_env.Battles("duel"), 0).any()


@pytest.mark.parametrize(("answer", "cause"), [([0.5], "one integer"), (3, "one integer"), ([-1], "returned -1")])
def test_a_function_that_returns_no_actions_is_told_so(answer, cause):
    with pytest.raises(InputError, match=cause):
        from_function(lambda observations, masks: answer).act(hb_env.Battles("duel"), 0)


@pytest.mark.parametrize("scenario", ["hero_battle", "duel", "random_builds", "random_arenas"])
def test_the_shipped_policy_is_small_and_holds_its_own_with_any_party(scenario):
    policy = hb_env.make_policy("ppo")
    assert policy.path.stat().st_size < 5e6
    assert evaluate(policy, "utility", scenario, matches=20, seed=1).score >= 0.4


def test_the_shipped_policy_is_that_of_its_recipe_and_of_the_results_page():
    policy, recipe = hb_env.make_policy("ppo"), load_settings("ppo")
    short = labels(names_in(recipe).values())
    assert policy.saved.description.recipe == renamed(recipe, lambda _, name: short[name]).model_dump(mode="json")
    assert policy.saved.description.samples >= recipe.samples
    assert f"`{policy.version}`" in (Path(__file__).parents[2] / "docs/results.md").read_text("utf-8")


def test_a_path_is_neither_a_model_nor_a_function():
    with pytest.raises(InputError, match=r"MaskablePPO\.load\(path\) returns, not 'model\.zip'"):
        from_sb3("model.zip")
    with pytest.raises(InputError, match="needs a function"):
        from_function("model.zip")
