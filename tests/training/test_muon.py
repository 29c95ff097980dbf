from functools import partial

import pytest
import torch
from torch.overrides import TorchFunctionMode

from hb_baselines.training.muon import Muon


def ours(layers, precision):
    return partial(Muon({layer: torch.zeros_like(layer) for layer in layers}, precision).step, 0.1)


def trained(make, shape):
    """How far three steps on random gradients move a matrix of ones."""
    layer, dice = torch.ones(shape, requires_grad=True), torch.Generator().manual_seed(0)
    step = make([layer])
    for _ in range(3):
        layer.grad = torch.randn(shape, generator=dice)
        step()
    return layer.detach() - 1


@pytest.mark.parametrize("shape", [(8, 20), (20, 8)])
@pytest.mark.parametrize(("precision", "tolerance"), [(torch.bfloat16, 1e-4), (torch.float32, 0.05)])
def test_it_steps_as_torchs_own_does(shape, precision, tolerance):
    options = {"weight_decay": 0.01, "momentum": 0.9, "adjust_lr_fn": "match_rms_adamw"}
    theirs = trained(lambda layers: torch.optim.Muon(layers, 0.1, **options).step, shape)
    moved = trained(partial(ours, precision=precision), shape)
    assert (moved - theirs).norm() < tolerance * theirs.norm()


def test_layers_that_are_orthogonalised_together_move_as_each_would_alone():
    shapes = [(8, 20), (20, 8), (1, 9), (40, 50), (70, 3)]

    def moved(shapes):
        layers = [torch.ones(shape, requires_grad=True) for shape in shapes]
        for layer in layers:
            layer.grad = torch.randn(layer.shape, generator=torch.Generator().manual_seed(len(layer)))
        ours(layers, torch.float32)()
        return layers

    torch.testing.assert_close(moved(shapes), [moved([shape])[0] for shape in shapes])


def test_in_float32_nothing_is_worked_out_in_bfloat16():
    seen = set()

    class Watch(TorchFunctionMode):
        def __torch_function__(self, function, types, arguments=(), options=None):
            result = function(*arguments, **(options or {}))
            seen.add(getattr(result, "dtype", None))
            return result

    with Watch():
        trained(partial(ours, precision=torch.float32), (8, 20))
    assert seen - {None} == {torch.float32}
