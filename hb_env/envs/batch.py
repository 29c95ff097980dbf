"""`make_batch`: the loop of stepping, resetting and observing on which every vector environment stands."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hb_env.battles import Battles
from hb_env.battles.access import copy_of
from hb_env.battles.arguments import match_mask
from hb_env.battles.seeds import Seeds, batch_seeds
from hb_env.engine.terms import HERO_NAMES
from hb_env.envs.host import Flags, Floats, Host, Info, Masks, Results
from hb_env.envs.states import State, States
from hb_env.errors import InputError
from hb_env.policies.mixtures import MixtureSpec

_NO_STATE = State(np.zeros(0, np.float32))


@dataclass(eq=False)
class Endings:
    """The matches that ended in a step, as they stood before they were reset. Everything has a row for each."""

    matches: NDArray[np.intp]
    observations: Floats
    masks: Masks
    state: Floats
    results: Results
    """`result`, `points`, `kills` and so on, each (ended, heroes)."""
    opponents: list[str]
    """The name of the policy that played each; empty if there is no opponent."""


@dataclass(eq=False)
class Step:
    """What `reset` and `step` give. No later step changes it.

    Where a match has ended, `observations`, `masks` and `state` are those of its next episode; `last` has the old ones.
    """

    observations: Floats
    """(matches, heroes, features)."""
    masks: Masks
    """(matches, heroes, actions)."""
    rewards: Floats
    """(matches, heroes)."""
    terminated: Flags
    """(matches,)."""
    truncated: Flags
    last: Endings
    _state: State = field(repr=False)

    @property
    def state(self) -> Floats:
        """(matches, features), for a central critic. It takes no time until one is read."""
        return self._state.read()


class TeamBatch:
    """What `make_batch` gives, and what the vector environments step.

    `restart` resets some matches; with `waits`, one step after they have ended. Without `states`, they are empty.
    """

    def __init__(
        self,
        host: Host,
        seed: Seeds | None = None,
        *,
        restart: Callable[[Flags], None] | None = None,
        waits: bool = False,
        states: bool = False,
    ) -> None:
        self._host, self._restart, self._waits = host, restart or host.reset, waits
        self._first_seeds: Seeds | None = batch_seeds(secrets.randbits(63) if seed is None else seed, self.num_matches)
        self._states = States(host.battles, host.team) if states else None

    @property
    def battles(self) -> Battles:
        """The matches themselves."""
        return self._host.battles

    @property
    def num_matches(self) -> int:
        return self._host.battles.num_matches

    @property
    def heroes(self) -> list[str]:
        """The names of the learning heroes, in the order of the arrays' second axis."""
        return [HERO_NAMES[hero] for hero in self._host.heroes]

    @property
    def max_steps(self) -> int:
        """No episode is longer, by the clock or by `max_cycles`."""
        return self._host.max_steps()

    def reset(self, seed: Seeds | None = None, options: Info | None = None, matches: ArrayLike | None = None) -> Step:
        """Starts the next episode of all matches, or of those given as a mask or by index; with a `seed`, the first.

        `options` may hold `red`, `blue` and `start`, as in the environments.
        """
        chosen = match_mask(matches, self.num_matches)
        if not (self._host.has_begun or chosen.all()):
            raise InputError("the first reset must be of all matches")
        self._host.reset(chosen, self._first_seeds if seed is None else seed, options)
        self._first_seeds = None
        rewards = np.zeros((self.num_matches, len(self._host.heroes)), np.float32)
        terminated, truncated = np.zeros((2, self.num_matches), np.bool_)
        return self._step(rewards, terminated, truncated, self._no_endings())

    def step(self, actions: ArrayLike) -> Step:
        """Takes (matches, heroes) integers. A masked action counts as 0. A match that ends is reset."""
        host = self._host
        chosen = host.checked(actions)
        if not host.has_begun:
            raise InputError("no match is under way: call reset() first")
        waiting = host.ended() if self._waits else None
        rewards, terminated, truncated = host.play(chosen)
        if waiting is not None and np.count_nonzero(waiting):
            rewards[waiting], terminated[waiting], truncated[waiting] = 0.0, False, False
            self._restart(waiting)
        ended = terminated | truncated
        if not len(matches := ended.nonzero()[0]):
            return self._step(rewards, terminated, truncated, self._no_endings())
        last = self._endings(matches)
        if not self._waits:
            self._restart(ended)
        return self._step(rewards, terminated, truncated, last)

    def set_opponent(self, policy: MixtureSpec, matches: ArrayLike | None = None) -> None:
        """A policy or a mixture for all matches, or those given as a mask or by index, from their next episode."""
        self._host.opponents_for(policy).choose(policy, match_mask(matches, self.num_matches))

    def render(self, match: int = 0) -> Any:
        """One match, as `render_mode` says."""
        return self._host.render(match)

    def close(self) -> None:
        self._host.screen.close()

    def _step(self, rewards: Floats, terminated: Flags, truncated: Flags, last: Endings) -> Step:
        state = _NO_STATE if self._states is None else self._states.now()
        return Step(*self._host.observe(), rewards, terminated, truncated, last, state)

    def _endings(self, matches: NDArray[np.intp]) -> Endings:
        host, ended = self._host, copy_of(self.battles, matches)
        names = [] if host.opponents is None else [host.opponents.seat_at(match).name for match in matches.tolist()]
        state = _NO_STATE.read() if self._states is None else ended.state(host.team)
        return Endings(matches, *host.observe(ended), state, host.results(ended), names)

    def _no_endings(self) -> Endings:
        """Empty arrays can be shared between steps. A dict or a list cannot, since its reader may change it."""
        empty = self._empty
        return Endings(empty.matches, empty.observations, empty.masks, empty.state, empty.results.copy(), [])

    @cached_property
    def _empty(self) -> Endings:
        return self._endings(np.zeros(0, np.intp))


def make_batch(
    scenario: Any = "hero_battle",
    num_matches: int = 64,
    *,
    opponent: MixtureSpec | None = None,
    allies: MixtureSpec | None = None,
    red: Any = None,
    blue: Any = None,
    observation: str = "utility",
    reward: str = "points",
    max_cycles: int | None = None,
    render_mode: str | None = None,
    seed: Seeds | None = None,
    threads: int = 1,
) -> TeamBatch:
    """A batch of matches for any learner: arrays in, arrays out, and a match that ends is reset in the same step.

    `opponent` plays blue, and `allies` red's heroes after the first; all other heroes learn. Each is a policy, or a
    mixture from which one is drawn for each episode: a list, or a dict of weights. `seed` is for a first `reset` that
    is given none. The other options are those of the environments.

        batch = hb_env.make_batch("hero_battle", 64, opponent={"utility": 1, "planner": 3})
        step = batch.reset(seed=0)
        while True:
            step = batch.step(choose(step.observations, step.masks))
    """
    host = Host(
        num_matches,
        threads,
        scenario=scenario,
        opponent=opponent,
        allies=allies,
        red=red,
        blue=blue,
        observation=observation,
        reward=reward,
        max_cycles=max_cycles,
        render_mode=render_mode,
    )
    return TeamBatch(host, seed, states=True)
