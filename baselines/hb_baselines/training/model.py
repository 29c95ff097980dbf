"""A network that learns: its layers as torch's tensors, and their optimiser."""

import numpy as np
import torch
from torch import Tensor

from hb_baselines.learned.layers import Library
from hb_baselines.learned.network import Network
from hb_baselines.learned.saved import Arrays, Description
from hb_baselines.training.muon import Muon
from hb_baselines.training.taped import MASKED, Taped, suits_tape
from hb_env.errors import InputError

_MAX_GRADIENT = 0.5

TORCH = Library(
    affine=lambda layer, x: torch.addmm(layer[:, -1:].to(x.dtype), layer[:, :-1].to(x.dtype).contiguous(), x),
    relu=torch.relu,
    like=lambda constant, x: x.new_tensor(constant),
    take=lambda x, rows: x.index_select(0, torch.as_tensor(rows.ravel(), device=x.device)).view(*rows.shape, -1),
    join=lambda parts: torch.cat(list(parts)),
    split=lambda x, sizes: torch.split(x, list(sizes)),
)


def find_device(name: str) -> torch.device:
    try:
        return torch.empty(0, device=name).cpu().new_empty(0, device=name).device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise InputError(f"device {name!r} cannot be used: {str(error).splitlines()[0][:200]}") from None


def _precision(name: str, about: Description, device: torch.device) -> torch.dtype:
    """bfloat16 doubles torch's speed on a CPU that has instructions for it, and cripples any other."""
    if name == "auto" and device.type == "cpu" and not suits_tape(about.network, device):
        return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
    return torch.bfloat16 if name == "bfloat16" else torch.float32


def draw(log_odds: Tensor) -> Tensor:
    """An action for each column. Torch's own distributions take several times as long."""
    odds = log_odds.softmax(0).cumsum(0)
    return (odds < (1.0 - torch.rand_like(odds[-1])) * odds[-1]).sum(0)


def _arrays(tensors: dict[str, Tensor]) -> Arrays:
    return {name: np.array(each.numpy(force=True)) for name, each in tensors.items()}


class Model:
    def __init__(
        self, about: Description, weights: Arrays, momentum: Arrays, precision: str, device: torch.device
    ) -> None:
        self.device, self.precision = device, _precision(precision, about, device)
        self._layers = {name: torch.tensor(each, device=device, requires_grad=True) for name, each in weights.items()}
        self._network = Network(TORCH, self._layers, about.observation, about.features)
        self._taped = Taped(about) if self.precision == torch.float32 and suits_tape(about.network, device) else None
        self._muon = Muon(
            {layer: layer.new_tensor(momentum[name]) for name, layer in self._layers.items()}, self.precision
        )

    def __call__(self, features: Tensor, masks: Tensor) -> tuple[Tensor, Tensor]:
        """From (batch, features) and (batch, actions) to log-probabilities, (actions, batch), and values, (batch,)."""
        if self._taped is not None:
            logits, values = self._taped(self._layers, features, masks)
        else:
            masks = masks.T.contiguous().float()
            logits, values = self._network(features.to(self.precision).T.contiguous(), masks.to(self.precision))
            logits = logits.float() + (1.0 - masks) * MASKED
        return logits.log_softmax(0), values.float().flatten()

    def descend(self, loss: Tensor, learning_rate: float) -> None:
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self._layers.values(), _MAX_GRADIENT)
        self._muon.step(learning_rate)

    def weights(self) -> Arrays:
        return _arrays(self._layers)

    def momentum(self) -> Arrays:
        return _arrays({name: self._muon.momentum[layer] for name, layer in self._layers.items()})

    @torch.no_grad()
    def load(self, weights: Arrays) -> None:
        for name, layer in self._layers.items():
            layer.copy_(torch.tensor(weights[name]))
