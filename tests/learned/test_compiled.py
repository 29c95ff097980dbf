"""The compiled tape against torch, which runs the same definition of the network and finds its own gradient."""

import numpy as np
import pytest
import torch

import hb_env
from hb_baselines.learned.compiled.program import OUTPUTS, program_of
from hb_baselines.learned.compiled.tape import Symbol, Tape
from hb_baselines.learned.network import Network
from hb_baselines.learned.policies import NetworkPolicy
from hb_baselines.training.model import TORCH
from hb_baselines.training.taped import MASKED, Taped
from hb_env.engine.terms import ACTIONS


def rows(battles, observation="utility", count=21):
    """More than one block of sixteen, and not a whole number of them."""
    features, masks = battles.observe(kind=observation)
    return features[battles.present][:count], masks[battles.present][:count]


def assert_as_torch(taped, saved, features, masks):
    about, slopes = saved.description, torch.randn(ACTIONS + 1, len(masks), generator=torch.Generator().manual_seed(0))
    features, masks = torch.as_tensor(features), torch.as_tensor(masks)

    def in_torch(layers, features, masks):
        logits, values = Network(TORCH, layers, about.observation)(features.T.contiguous(), masks.T.float())
        return logits.masked_fill(masks.T == 0, MASKED), values[None]

    def run(network):
        layers = {name: torch.tensor(layer, requires_grad=True) for name, layer in saved.weights.items()}
        outputs = torch.cat(network(layers, features, masks))
        outputs.backward(slopes)
        return {"outputs": outputs.detach()} | {name: layer.grad for name, layer in layers.items()}

    torch.testing.assert_close(run(taped), run(in_torch), atol=2e-4, rtol=1e-4)


@pytest.mark.parametrize(("observation", "kind"), [("utility", "shared"), ("raw", "shared"), ("full", "blind")])
def test_its_outputs_and_gradient_are_torchs(drawn, fight, observation, kind):
    saved = drawn(observation, kind)
    assert_as_torch(Taped(saved.description), saved, *rows(fight, observation))


def test_heroes_and_shrines_that_it_left_out_count_once_they_appear(drawn):
    saved = drawn()
    taped, sizes = Taped(saved.description), []
    for scenario in ("duel", "skirmish", "hero_battle", "duel"):
        assert_as_torch(taped, saved, *rows(hb_env.Battles(scenario, 3)))
        sizes.append(len(taped._blank))
    assert sizes[0] > sizes[1] > sizes[2] == sizes[3]


def test_threads_share_the_blocks(drawn, fight, monkeypatch):
    saved = drawn()
    monkeypatch.setattr(torch, "get_num_threads", lambda: 3)
    assert_as_torch(Taped(saved.description), saved, *rows(fight))


def test_a_heros_logits_do_not_depend_on_its_batch(drawn, fight):
    policy, (features, masks) = NetworkPolicy(drawn()), rows(fight)
    together, picked = policy.logits(features, masks), np.array([20, 3, 17])
    assert (np.isneginf(together) == (masks == 0)).all()
    np.testing.assert_array_equal(policy.logits(features, masks, picked), together[picked])
    np.testing.assert_array_equal(policy.logits(features[5:6], masks[5:6]), together[5:6])
    np.testing.assert_array_equal(policy.logits(features, masks, threads=2), together)


def test_nothing_unchecked_reaches_the_kernel(drawn, fight):
    saved, (features, masks), every = drawn(), rows(fight), np.arange(21)
    program, learning = program_of(saved.description), program_of(saved.description, learns=True)
    packed = program.packed(saved.weights)
    for wrong in ((features[:, 1:], masks), (features[1:], masks), (features, masks[:, 1:])):
        with pytest.raises(ValueError, match="cannot read"):
            program.outputs(packed, *wrong, every)
    with pytest.raises(IndexError):
        program.outputs(packed, features, masks, every + 1)
    with pytest.raises(ValueError, match="another program"):
        learning.gradient(packed, features, masks, every, np.zeros((OUTPUTS, 21), np.float32))


def test_a_gradient_that_a_tape_cannot_find_is_refused():
    tape = Tape()
    with pytest.raises(NotImplementedError, match="quotient"):
        tape.go_back([1.0 / Symbol(tape, learns=True)], [Symbol(tape)])
