import re

import numpy as np
import pytest
import torch
from scipy.special import log_softmax, softmax

from hb_baselines.learned.policies import NetworkPolicy
from hb_baselines.training.model import Model, draw
from hb_env import feature_names
from hb_env.engine.terms import ACTIONS, Action


def rows(battles, observation="utility"):
    features, masks = battles.observe(kind=observation)
    return features.reshape(32, -1), masks.reshape(32, -1)


def in_torch(saved, features, masks, precision="float32"):
    """Log-probabilities, (actions, rows)."""
    model = Model(saved.description, saved.weights, saved.weights, precision, torch.device("cpu"))
    return model(torch.as_tensor(features), torch.as_tensor(masks))[0].detach()


@pytest.mark.parametrize(("observation", "kind"), [("utility", "shared"), ("raw", "shared"), ("utility", "blind")])
@pytest.mark.parametrize(("precision", "tolerance"), [("float32", 1e-4), ("bfloat16", 0.1)])
def test_a_saved_policy_acts_as_it_trains(drawn, fight, observation, kind, precision, tolerance):
    saved, (features, masks) = drawn(observation, kind), rows(fight, observation)
    trained = in_torch(saved, features, masks, precision).numpy().T
    acted = log_softmax(NetworkPolicy(saved).logits(features, masks), axis=1)
    assert np.exp(trained[masks == 0]).max() == 0
    np.testing.assert_allclose(trained[masks == 1], acted[masks == 1], atol=tolerance)


def test_a_network_too_wide_for_the_tape_trains_in_torch_as_it_acts(drawn, fight):
    saved, (features, masks) = drawn(width=136), rows(fight)
    trained = in_torch(saved, features, masks).exp().numpy().T
    np.testing.assert_allclose(trained, softmax(NetworkPolicy(saved).logits(features, masks), axis=1), atol=1e-5)


def test_training_draws_actions_as_often_as_their_odds_say(drawn, fight):
    features, masks = rows(fight)
    row = [masks.sum(axis=1).argmax()] * 4000
    torch.manual_seed(0)
    log_odds = in_torch(drawn(), features[row], masks[row])
    actions, odds = draw(log_odds).numpy(), log_odds[:, 0].exp().numpy()
    assert masks[row[0], actions].all()
    np.testing.assert_allclose(np.bincount(actions, minlength=ACTIONS) / 4000, odds, atol=0.03)


def renamed(observation, rename):
    names = feature_names(observation)
    return [names.index(rename(name)) for name in names]


@pytest.mark.parametrize("observation", ["utility", "raw"])
def test_moving_skills_to_other_slots_moves_their_logits(drawn, fight, observation):
    policy, features = NetworkPolicy(drawn(observation)), rows(fight, observation)[0]
    moved = renamed(observation, lambda name: re.sub(r"slot_(\d)", lambda m: f"slot_{(int(m[1]) + 3) % 8}", name))
    everything = np.ones((32, ACTIONS), np.int8)
    before, after = policy.logits(features, everything), policy.logits(features[:, moved], everything)
    skills = before[:, Action.SKILL :]
    assert np.abs(skills - np.roll(skills, -3 * 4, axis=1)).max() > 0.1
    np.testing.assert_allclose(after[:, Action.SKILL :], np.roll(skills, -3 * 4, axis=1), atol=1e-4)
    np.testing.assert_allclose(after[:, : Action.SKILL], before[:, : Action.SKILL], atol=1e-4)


def test_renumbering_the_foes_renumbers_the_attacks(drawn, fight):
    policy, features = NetworkPolicy(drawn("raw")), rows(fight, "raw")[0]
    moved = renamed("raw", lambda name: re.sub(r"foe_(\d)", lambda m: f"foe_{(int(m[1]) + 1) % 4}", name))
    everything, attacks = np.ones((32, ACTIONS), np.int8), slice(Action.ATTACK, Action.SKILL)
    before, after = policy.logits(features, everything), policy.logits(features[:, moved], everything)
    assert np.abs(after - before)[:, attacks].max() > 0.01
    np.testing.assert_allclose(after[:, attacks], np.roll(before[:, attacks], -1, axis=1), atol=1e-4)


def test_the_blind_network_sees_the_clock_and_its_number_alone(drawn, fight):
    policy, (features, masks) = NetworkPolicy(drawn(kind="blind")), rows(fight)
    seen = []
    for index, name in enumerate(feature_names()):
        changed = features.copy()
        changed[:, index] += 0.5
        if not np.array_equal(policy.logits(changed, masks), policy.logits(features, masks)):
            seen.append(name)
    assert seen == ["match/clock", *(f"self/number_{number}" for number in range(4))]
