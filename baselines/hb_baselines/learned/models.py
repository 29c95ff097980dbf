"""A user's Stable-Baselines3 model as a policy. Torch is imported only once there is such a model."""

import hashlib
import inspect
from copy import copy, deepcopy
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from hb_baselines.learned.compiled.program import Floats, Masks
from hb_baselines.learned.memory import Memory
from hb_baselines.learned.normalization import Normalization, find_normalization
from hb_baselines.learned.policies import draw, playing
from hb_env.battles import Battles
from hb_env.battles.access import observe_live
from hb_env.battles.arguments import Heroes, team_number
from hb_env.engine.terms import ACTIONS, TEAM_SIZE, TEAMS
from hb_env.errors import InputError
from hb_env.observation.layout import OBSERVATION_SIZES
from hb_env.policies import Policy

_KINDS = {(size,): kind for kind, size in OBSERVATION_SIZES.items()}


class ModelPolicy:
    """`network` is what SB3 calls the model's policy."""

    _is_trusted = True

    def __init__(self, network: Any, deterministic: bool, normalization: Normalization | None) -> None:
        self._network, self._normalization = network, normalization
        self.observation = _KINDS[network.observation_space.shape]
        self._draws = not deterministic and hasattr(network, "get_distribution")
        self._takes_masks = "action_masks" in inspect.signature(network.predict).parameters
        self._memories: WeakKeyDictionary[Battles, list[Memory]] = WeakKeyDictionary()

    @property
    def version(self) -> str:
        """A hash of all that decides its actions."""
        parts = [layer.detach().cpu().float().numpy() for layer in self._network.state_dict().values()]
        if (found := self._normalization) is not None:
            parts += [found.moments.mean, found.moments.var, np.array([found.epsilon, found.clip])]
        return hashlib.sha256(b"".join(part.tobytes() for part in parts) + bytes([self._draws])).hexdigest()[:8]

    def act(self, battles: Battles, team: int, heroes: Heroes = None) -> NDArray[np.int64]:
        """As in training, the network sees every hero at every step, the dead included."""
        team, actions = team_number(team), np.zeros((battles.num_matches, TEAM_SIZE), np.int64)
        rows = playing(battles, team, heroes) & battles.present.reshape(-1, len(TEAMS), TEAM_SIZE)[:, team]
        if rows.any():
            observed = observe_live(battles, team, self.observation)
            features, masks = observed[0][rows], observed[1][rows]
            logits = self._logits(features, masks, self._memory(battles, team), battles, rows)
            chosen = draw(logits, battles, team, rows, 0) if self._draws else logits.argmax(axis=1)
            actions[rows] = chosen * masks[np.arange(len(masks)), chosen]
        return actions

    def _memory(self, battles: Battles, team: int) -> Memory | None:
        if not hasattr(self._network, "lstm_hidden_state_shape"):
            return None
        if battles not in self._memories:
            layers, _, width = self._network.lstm_hidden_state_shape
            self._memories[battles] = [Memory(battles.num_matches, (2, layers, width)) for _ in TEAMS]
        return self._memories[battles][team]

    def _logits(
        self, features: Floats, masks: Masks, memory: Memory | None, battles: Battles, rows: NDArray[np.bool_]
    ) -> Floats:
        import torch

        network, masking = self._network, {"action_masks": masks} if self._takes_masks else {}
        seen = features if self._normalization is None else self._normalization(features)
        if not hasattr(network, "get_distribution"):  # It learns values, as DQN does, and takes the best.
            return np.asarray(np.eye(ACTIONS, dtype=np.float32)[network.predict(seen, deterministic=True)[0]])
        network.set_training_mode(False)
        with torch.no_grad():
            given = network.obs_to_tensor(seen)[0]
            if memory is None:
                odds = network.get_distribution(given, **masking)
            else:
                # SB3 takes the hidden and the cell state apart, each (layers, rows, width).
                before = given.new_tensor(memory.recall(battles, rows)).permute(1, 2, 0, 3).contiguous()
                odds, after = network.get_distribution(given, tuple(before), given.new_zeros(len(given)), **masking)
                memory.keep(rows, torch.stack(after).permute(2, 0, 1, 3).cpu().numpy())
        return np.asarray(odds.distribution.logits.cpu().numpy())

    def __getstate__(self) -> dict[str, Any]:
        """The weights go, on the CPU; the optimiser's state and the last batch's distribution stay behind."""
        network = copy(self._network)
        network.optimizer = None
        if hasattr(network, "action_dist"):
            network.action_dist = copy(network.action_dist)
            network.action_dist.distribution = None
        return vars(self) | {"_network": deepcopy(network).cpu(), "_memories": dict(self._memories)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _memories=WeakKeyDictionary(state["_memories"]))


def from_sb3(model: Any, deterministic: bool = False, normalize: Any = None) -> Policy:
    """A policy from a Stable-Baselines3 model that was trained on one hero's observations and actions.

    `normalize` is the `VecNormalize` that it was trained under, or the path of a saved one; by default, that of the
    model's environment. A recurrent model gets a memory for each hero, which lasts an episode. The policy shares the
    model's network, and so learns with it; a `copy.deepcopy` of the policy does not.
    """
    network = getattr(model, "policy", model)
    if not (hasattr(network, "predict") and hasattr(network, "state_dict")):
        raise InputError(f"from_sb3 needs a model, such as MaskablePPO.load(path) returns, not {model!r}")
    if model.observation_space.shape not in _KINDS or getattr(model.action_space, "n", None) != ACTIONS:
        raise InputError(
            f"the model has observations of shape {model.observation_space.shape} and actions {model.action_space}; "
            f"a hero has {' or '.join(map(str, _KINDS))} and Discrete({ACTIONS}), as in TeamVecEnv"
        )
    return ModelPolicy(network, deterministic, find_normalization(model, normalize))
