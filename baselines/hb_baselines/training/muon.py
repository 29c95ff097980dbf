"""The Muon optimiser (Jordan and others, 2024): Nesterov momentum, with each matrix's update made nearly orthogonal.

Torch's own always works in bfloat16, which is slow on a processor that has no instructions for it.
"""

import math
from collections.abc import Sequence

import torch
from torch import Tensor

_MOMENTUM = 0.9
_WEIGHT_DECAY = 0.01
_ADAM_SIZE = 0.2
"""The root mean square of a typical update of Adam's. Muon's are scaled to it, so that learning rates carry over."""
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
_ITERATIONS = 5
_LEAST_NORM = 1e-7
_FEW_ROWS = 32


def _orthogonalised(matrices: Sequence[Tensor]) -> list[Tensor]:
    """Each with all its singular values moved near to 1. They are padded to one shape, which changes no result."""
    stack = matrices[0].new_zeros(len(matrices), *(max(each.shape[axis] for each in matrices) for axis in (0, 1)))
    for place, each in zip(stack, matrices, strict=True):
        place[: len(each), : each.shape[1]] = each
    linear, cubic, quintic = _NEWTON_SCHULZ
    stack = stack / stack.norm(dim=(1, 2), keepdim=True).clamp(min=_LEAST_NORM)
    for _ in range(_ITERATIONS):
        gram = stack @ stack.mT
        stack = torch.baddbmm(stack, torch.baddbmm(gram, gram, gram, beta=cubic, alpha=quintic), stack, beta=linear)
    return [place[: len(each), : each.shape[1]] for place, each in zip(stack, matrices, strict=True)]


def _lying(matrix: Tensor) -> Tensor:
    """A view with no more rows than columns."""
    return matrix.T if matrix.shape[0] > matrix.shape[1] else matrix


class Muon:
    """Torch's base class would import its compiler, which takes over a second."""

    def __init__(self, momentum: dict[Tensor, Tensor], precision: torch.dtype) -> None:
        """`momentum` is by layer."""
        self.momentum = momentum
        self._precision = precision
        # Small layers go together, since a call takes longer than their arithmetic.
        small = [layer for layer in self.momentum if min(layer.shape) <= _FEW_ROWS]
        self._groups = [[layer] for layer in self.momentum if min(layer.shape) > _FEW_ROWS] + [small] * bool(small)

    def _direction(self, layer: Tensor) -> Tensor:
        assert layer.grad is not None
        momentum = self.momentum[layer].lerp_(layer.grad, 1 - _MOMENTUM)
        return _lying(layer.grad.lerp(momentum, _MOMENTUM).to(self._precision))

    @torch.no_grad()
    def step(self, rate: float) -> None:
        """It uses up the gradients."""
        for group in self._groups:
            for layer, update in zip(group, _orthogonalised([*map(self._direction, group)]), strict=True):
                layer.mul_(1 - rate * _WEIGHT_DECAY)
                _lying(layer).add_(update, alpha=-rate * _ADAM_SIZE * math.sqrt(max(layer.shape)))
                layer.grad = None
