import re

import numpy as np
import pytest
import torch
from gymnasium.spaces import Box, Discrete
from scipy.special import log_softmax, softmax

from hb_baselines.learned.policies import NetworkPolicy
from hb_baselines.training.algorithm import TeamPolicy
from hb_env import feature_names
from hb_env.engine.terms import ACTIONS, Action


def rows(battles, observation="utility"):
    features, masks = battles.observe(kind=observation)
    return features.reshape(32, -1), masks.reshape(32, -1)


def in_torch(saved, precision=torch.float32):
    spaces = Box(-1, 1, (len(saved.description.features),)), Discrete(ACTIONS)
    network = {"weights": saved.weights, "description": saved.description}
    return TeamPolicy(*spaces, lambda _: 0.0, **network, precision=precision)


@pytest.mark.parametrize(("observation", "kind"), [("utility", "shared"), ("raw", "shared"), ("utility", "blind")])
@pytest.mark.parametrize(("precision", "tolerance"), [(torch.float32, 1e-4), (torch.bfloat16, 0.1)])
def test_a_saved_policy_acts_as_it_trains(drawn, fight, observation, kind, precision, tolerance):
    saved, (features, masks) = drawn(observation, kind), rows(fight, observation)
    trained = in_torch(saved, precision).log_odds(torch.as_tensor(features), masks)[0].detach().numpy().T
    acted = log_softmax(NetworkPolicy(saved).logits(features, masks), axis=1)
    assert np.exp(trained[masks == 0]).max() == 0
    np.testing.assert_allclose(trained[masks == 1], acted[masks == 1], atol=tolerance)


def test_a_network_too_wide_for_the_tape_trains_in_torch_as_it_acts(drawn, fight):
    saved, (features, masks) = drawn(width=136), rows(fight)
    policy = in_torch(saved)
    policy._taped = None
    trained = policy.log_odds(torch.as_tensor(features), masks)[0].detach().exp().numpy().T
    np.testing.assert_allclose(trained, softmax(NetworkPolicy(saved).logits(features, masks), axis=1), atol=1e-5)


def test_the_distribution_is_that_of_sb3(drawn, fight):
    policy, (features, masks) = in_torch(drawn()), rows(fight)
    features = torch.as_tensor(features)
    actions, _, log_odds = policy(features, action_masks=masks)
    _, again, entropy = policy.evaluate_actions(features, actions, masks)
    reference = policy.get_distribution(features)
    reference.apply_masking(masks)
    for ours, theirs in ((log_odds, again), (again, reference.log_prob(actions)), (entropy, reference.entropy())):
        torch.testing.assert_close(ours, theirs, atol=1e-4, rtol=0)


def test_training_draws_actions_as_often_as_their_odds_say(drawn, fight):
    policy, (features, masks) = in_torch(drawn()), rows(fight)
    row = [masks.sum(axis=1).argmax()] * 4000
    torch.manual_seed(0)
    with torch.no_grad():
        actions = policy(torch.as_tensor(features[row]), action_masks=masks[row])[0].numpy()
        odds = policy.log_odds(torch.as_tensor(features[row[:1]]), masks[row[:1]])[0].exp().numpy()[:, 0]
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
