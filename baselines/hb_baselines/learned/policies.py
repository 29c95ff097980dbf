"""Policies that act on observations and masks."""

import hashlib
from collections.abc import Callable
from functools import cached_property
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hb_baselines.learned.compiled.program import Floats, Masks, Rows, program_of
from hb_baselines.learned.saved import Saved, policy_file
from hb_baselines.scripted.chance import roll_for_team
from hb_env.battles import Battles
from hb_env.battles.access import observe_live, run, threads_of
from hb_env.battles.arguments import Heroes, lane_bits, seed_bits, team_number
from hb_env.engine.terms import ACTIONS, TEAM_SIZE
from hb_env.errors import InputError, match_name
from hb_env.observation.layout import OBSERVATION_SIZES
from hb_env.policies import Policy

SHIPPED = Path(__file__).parent / "shipped"

Chooser = Callable[[Floats, Masks], ArrayLike]


def playing(battles: Battles, team: int, heroes: Heroes) -> NDArray[np.bool_]:
    """Which of a team's places, (matches, 4), are among `heroes`, in a match that goes on."""
    controlled = lane_bits(team_number(team), heroes) >> np.arange(TEAM_SIZE) & 1 == 1
    return np.asarray(controlled & ~battles.done[:, None])


def _deciding(battles: Battles, team: int, heroes: Heroes, kind: str) -> tuple[NDArray[np.bool_], Floats, Masks]:
    """Which of a team's heroes, (matches, 4), have a choice to make, and a row of features and a mask for all."""
    features, masks = observe_live(battles, team, kind)
    deciding = masks[..., 1:].view(bool).any(axis=-1) & playing(battles, team, heroes)
    return deciding, features.reshape(-1, features.shape[-1]), masks.reshape(-1, ACTIONS)


def draw(logits: Floats, battles: Battles, team: int, rows: NDArray[np.bool_], seed: int) -> NDArray[np.intp]:
    """An action for each hero in `rows`, (matches, 4), with dice that come from the seed, the match and the tick."""
    rolls = np.empty(rows.shape, np.float32)
    run(battles, roll_for_team, seed, team_number(team), rolls)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True)).cumsum(axis=1)
    return np.asarray((odds > rolls[rows][:, None] * odds[:, -1:]).argmax(axis=1))


def legal_choices(who: str, answer: ArrayLike, masks: Masks) -> NDArray[np.int64]:
    """The actions that a user's code gave, one for each mask. A masked one becomes 0."""
    chosen, rows = np.asarray(answer), masks.shape[:-1]
    if chosen.shape != rows or chosen.dtype.kind not in "iu":
        raise InputError(
            f"{who} must return one integer for each of its {' by '.join(map(str, rows))} rows, "
            f"not {chosen.dtype} of shape {chosen.shape}"
        )
    if (wrong := chosen[(chosen < 0) | (chosen >= ACTIONS)]).size:
        raise InputError(f"{who} returned {wrong[0]}; actions run from 0 to {ACTIONS - 1}")
    actions = chosen.astype(np.int64)
    return np.asarray(actions * np.take_along_axis(masks, actions[..., None], axis=-1)[..., 0])


class NetworkPolicy:
    """Draws each action from a network's logits."""

    _is_trusted = True

    def __init__(self, saved: Saved, seed: int = 0, path: Path | None = None) -> None:
        self.saved, self.path, self._seed = saved, path, seed_bits(seed)
        self.observation, self.trained_rules = saved.description.observation, saved.description.rules_version
        content = b"".join(saved.weights[name].tobytes() for name in sorted(saved.weights))
        self.version = hashlib.sha256(content + repr(saved.description.temperature).encode()).hexdigest()[:8]

    @cached_property
    def _packed(self) -> Floats:
        return program_of(self.saved.description).packed(self.saved.weights)

    def logits(self, features: Floats, masks: Masks, rows: Rows | None = None, threads: int = 1) -> Floats:
        """(rows, actions), and minus infinity where masked. By default, of all the rows."""
        rows = np.arange(len(masks)) if rows is None else rows
        return program_of(self.saved.description).outputs(self._packed, features, masks, rows, threads)[:ACTIONS].T

    def act(self, battles: Battles, team: int, heroes: Heroes = None) -> NDArray[np.int64]:
        deciding, features, masks = _deciding(battles, team, heroes, self.observation)
        logits = self.logits(features, masks, np.flatnonzero(deciding), threads_of(battles))
        actions = np.zeros(deciding.shape, np.int64)
        actions[deciding] = draw(logits / self.saved.description.temperature, battles, team, deciding, self._seed)
        return actions


class FunctionPolicy:
    _is_trusted = True  # The function gets arrays of its own, and never the batch.

    def __init__(self, choose: Chooser, observation: str) -> None:
        self._choose, self.observation = choose, match_name("observation", observation, OBSERVATION_SIZES)

    def act(self, battles: Battles, team: int, heroes: Heroes = None) -> NDArray[np.int64]:
        deciding, features, masks = _deciding(battles, team, heroes, self.observation)
        actions = np.zeros(deciding.shape, np.int64)
        if deciding.any():
            features, masks = features[deciding.ravel()], masks[deciding.ravel()]
            actions[deciding] = legal_choices("a policy's function", self._choose(features, masks), masks)
        return actions


def from_function(choose: Chooser, observation: str = "utility") -> Policy:
    """A policy from `choose(observations, masks) -> actions`, of shapes (rows, features), (rows, actions) and (rows,).

    There is a row for each hero that has a choice to make, so their number varies. A masked action becomes 0.
    """
    if not callable(choose):
        raise InputError(f"from_function needs a function of observations and masks, not {choose!r}")
    return FunctionPolicy(choose, observation)


def load(path: str | PathLike[str], seed: int = 0) -> NetworkPolicy:
    """The policy that `hb train` saved, from its file or from the run's folder."""
    file = policy_file(Path(path))
    return NetworkPolicy(Saved.read(file), seed, file)


def ppo(seed: int = 0) -> NetworkPolicy:
    """The shipped policy. `configs/training/ppo.toml` made it."""
    return load(SHIPPED, seed)
