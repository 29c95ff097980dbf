"""The compiled network as one operation of torch's, for training on a CPU."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from hb_baselines.learned.compiled.program import Columns, Floats, Masks, program_of
from hb_baselines.learned.inputs import inputs_of
from hb_baselines.learned.network import Architecture
from hb_baselines.learned.saved import Description
from hb_env.engine.terms import ACTIONS, TEAM_SIZE, Action
from hb_env.observation.layout import OBSERVATION_SIZES

MASKED = -1e8
"""An illegal action's logit. Minus infinity would make the entropy undefined."""
_WIDEST = Architecture(width=128, thing_width=32)


def suits_tape(network: Architecture, device: torch.device) -> bool:
    """In a wider network the products of matrices take nearly all the time, and torch's are as fast."""
    return device.type == "cpu" and network.width <= _WIDEST.width and network.thing_width <= _WIDEST.thing_width


def _blank(about: Description, met: NDArray[np.bool_]) -> Columns:
    """Each thing's features, and the actions on each shrine and each target, unless one of them was met."""
    things = [columns for kind in inputs_of(about.observation, about.features).things.values() for columns in kind.T]
    mask = OBSERVATION_SIZES[about.observation] + np.arange(ACTIONS)
    groups = [*things, *mask[Action.SHRINE : Action.SPAWN, None], *mask[Action.ATTACK :].reshape(-1, TEAM_SIZE).T]
    return tuple(column for group in groups if not met[group].any() for column in group.tolist())


class Taped:
    """It spends nothing on heroes and shrines that it has never met. In `skirmish` those are 8 of 21 things."""

    def __init__(self, about: Description) -> None:
        self._about, self._blank = about, _blank(about, np.zeros(OBSERVATION_SIZES[about.observation] + ACTIONS, bool))

    def __call__(self, layers: Mapping[str, Tensor], features: Tensor, masks: Tensor) -> tuple[Tensor, Tensor]:
        """From (batch, features) and (batch, actions) to the masked logits, (actions, batch), and the values."""
        batch = features.numpy(), masks.to(torch.int8).numpy()
        given = self._about, self._blank, list(layers), batch, *layers.values()
        outputs = _Play.apply(*given)  # type: ignore[no-untyped-call]
        logits, values, overlooked = outputs.split([ACTIONS, 1, 1])
        if not overlooked.any():
            return logits, values
        met = np.hstack([each.any(axis=0) for each in batch])
        self._blank = tuple(sorted(set(self._blank) & set(_blank(self._about, met))))
        return self(layers, features, masks)


class _Play(torch.autograd.Function):
    """Going back plays the network again, which costs little more than fetching a batch's activations from memory."""

    @staticmethod
    def forward(
        ctx: Any, about: Description, blank: Columns, names: list[str], batch: tuple[Floats, Masks], *layers: Tensor
    ) -> Tensor:
        weights = {name: layer.detach().numpy() for name, layer in zip(names, layers, strict=True)}
        program, rows = program_of(about, MASKED, blank), np.arange(len(batch[0]))
        ctx.given = about, blank, weights, batch, rows
        return torch.from_numpy(program.outputs(program.packed(weights), *batch, rows, torch.get_num_threads()))

    @staticmethod
    def backward(ctx: Any, *slopes: Tensor) -> tuple[Tensor | None, ...]:
        about, blank, weights, (features, masks), rows = ctx.given
        program, threads = program_of(about, MASKED, blank, learns=True), torch.get_num_threads()
        gradient = program.gradient(program.packed(weights), features, masks, rows, slopes[0].numpy(), threads)
        return None, None, None, None, *(torch.from_numpy(gradient[name]) for name in weights)
