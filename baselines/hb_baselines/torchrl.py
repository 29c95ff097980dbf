"""A batch of matches as one TorchRL environment."""

from typing import Any

import numpy as np

from hb_env.engine.terms import ACTIONS, TEAMS
from hb_env.envs.batch import Step, TeamBatch
from hb_env.envs.host import Floats, Masks
from hb_env.errors import needs_extra
from hb_env.observation.layout import OBSERVATION_SIZES, STATE_SIZE

with needs_extra("torchrl"):
    import torch
    from tensordict import TensorDict, TensorDictBase
    from torchrl.data import Bounded, Categorical, Composite, Unbounded
    from torchrl.envs import EnvBase

__all__ = ["TeamEnv"]

_FLAGS = ("done", "terminated", "truncated")


class TeamEnv(EnvBase):  # type: ignore[misc]
    """What `make_batch` or `make_task` gives, with `batch_size` (matches,) and a group for each team that learns.

    A group has `observation`, `action_mask`, `action`, `reward` and `result`, each (matches, heroes, ...). `result` is
    0 until a match's last step. `state` and the flags are at the root.

        env = TeamEnv(make_task("skirmish", 64))
        rollout = env.rollout(100, policy, break_when_any_done=False)
    """

    def __init__(self, batch: TeamBatch, device: Any = "cpu") -> None:
        super().__init__(device=device, batch_size=torch.Size([batch.num_matches]))
        self.batch = batch
        teams = {team: [hero for hero in batch.heroes if hero.startswith(team)] for team in TEAMS}
        self.group_map = {team: heroes for team, heroes in teams.items() if heroes}
        reds = len(teams["red"])
        self._columns = dict(zip(self.group_map, (slice(reds), slice(reds, None)), strict=False))
        self._next_seed: int | None = None
        self._latest: Step | None = None
        self._declare(OBSERVATION_SIZES[batch._host.kind])

    def _declare(self, features: int) -> None:
        matches = self.batch.num_matches
        seen = Composite(state=Bounded(-1, 1, (matches, STATE_SIZE)), shape=(matches,))
        actions, rewards = Composite(shape=(matches,)), Composite(shape=(matches,))
        for team, heroes in self.group_map.items():
            rows = matches, len(heroes)
            seen[team] = Composite(
                observation=Bounded(-1, 1, (*rows, features)),
                action_mask=Categorical(2, (*rows, ACTIONS), dtype=torch.bool),
                result=Bounded(-1, 1, (*rows, 1)),
                shape=rows,
            )
            actions[team] = Composite(action=Categorical(ACTIONS, rows), shape=rows)
            rewards[team] = Composite(reward=Unbounded((*rows, 1)), shape=rows)
        self.observation_spec, self.action_spec, self.reward_spec = seen, actions, rewards
        flags = {name: Categorical(2, (matches, 1), dtype=torch.bool) for name in _FLAGS}
        self.done_spec = Composite(flags, shape=(matches,))

    def _set_seed(self, seed: int | None) -> None:
        self._next_seed = seed

    def _reset(self, tensordict: TensorDictBase | None = None, **_: Any) -> TensorDictBase:
        """The batch has already begun the next episode of a match that ended in the last step, so that one is kept."""
        asked = None if tensordict is None else tensordict.get("_reset", None)
        chosen = np.ones(self.batch.num_matches, np.bool_) if asked is None else asked.reshape(-1).numpy(force=True)
        step = self._latest
        if step is not None and self._next_seed is None:
            chosen = chosen & ~(step.terminated | step.truncated)
        if step is None or chosen.any():
            step = self._latest = self.batch.reset(self._next_seed, matches=chosen)
            self._next_seed = None
        flags = dict.fromkeys(_FLAGS, np.zeros_like(chosen))
        return self._pack(*_copies(step), flags, result=np.zeros_like(step.rewards))

    def _step(self, tensordict: TensorDictBase) -> TensorDictBase:
        actions = torch.cat([tensordict[team, "action"] for team in self.group_map], dim=1)
        step = self._latest = self.batch.step(actions.numpy(force=True))
        observations, masks, state = _copies(step)
        last, ended, result = step.last, step.last.matches, np.zeros_like(step.rewards)
        observations[ended], masks[ended], state[ended] = last.observations, last.masks, last.state
        result[ended] = last.results["result"]
        flags = {"done": step.terminated | step.truncated, "terminated": step.terminated, "truncated": step.truncated}
        return self._pack(observations, masks, state, flags, result=result, reward=step.rewards)

    def _pack(self, observations: Any, masks: Any, state: Any, flags: dict[str, Any], **scalars: Any) -> TensorDict:
        """`scalars` are (matches, heroes)."""
        by_hero = {"observation": observations, "action_mask": masks.astype(np.bool_)}
        by_hero |= {name: values[..., None] for name, values in scalars.items()}
        packed = {"state": state} | {name: values[:, None].copy() for name, values in flags.items()}
        for team, columns in self._columns.items():
            own = {name: values[:, columns] for name, values in by_hero.items()}
            packed[team] = TensorDict(own, own["observation"].shape[:2], device=self.device)
        return TensorDict(packed, self.batch_size, device=self.device)

    def close(self, *, raise_if_closed: bool = True) -> None:
        self.batch.close()
        super().close(raise_if_closed=raise_if_closed)


def _copies(step: Step) -> tuple[Floats, Masks, Floats]:
    """TorchRL writes into what it is given, and a step may be read again at a reset."""
    return step.observations.copy(), step.masks.copy(), step.state.copy()
