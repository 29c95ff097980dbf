"""What the roster environments share: one step that edits a suggested roster, repairs it and judges it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple, get_args

import gymnasium as gym
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import MultiDiscrete
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from numpy.typing import ArrayLike, NDArray

from hb_env.errors import InputError, match_name
from hb_env.rosters.cbr.casebase import CaseBase
from hb_env.rosters.cbr.cases import Case, Json
from hb_env.rosters.cbr.cycle import Adapted, Domain, Query, Reasoner, Roster, Suggestion, new_case

Observation = NDArray[np.float32]
Action = NDArray[np.int64]
Reward = Literal["result", "margin"]


class Scores(NamedTuple):
    """Each trial's means over its games, from -1 to 1."""

    result: NDArray[np.float64]  # 1 for a win, 0 for a draw and -1 for a loss
    margin: NDArray[np.float64]  # the lead at the end, as a share of what there is to win


@dataclass(frozen=True)
class Episode(Generic[Query, Roster]):
    query: Query
    opponent: Roster
    suggestion: Suggestion[Roster]  # its roster is the seed roster


@dataclass(frozen=True)
class Trial(Generic[Query, Roster]):
    """A roster to be judged against an opponent. Equal trials get equal results, alone or in any batch."""

    query: Query
    roster: Roster
    opponent: Roster
    seed: int


class RosterEnv(gym.Env[Observation, Action], ABC, Generic[Query, Roster]):
    """An episode of one step. A subclass sets the two spaces and fills in the abstract methods.

    It reads the `shipped` cases alone unless `db` names a case base, and writes there only if `retain` is set.
    """

    metadata: dict[str, Any] = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012
    action_space: MultiDiscrete

    def __init__(
        self,
        domain: Domain[Query, Roster],
        shipped: Sequence[Case],
        *,
        reward: Reward = "result",
        db: Path | str | None = None,
        retain: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if retain and db is None:
            raise InputError("retain=True needs db=, the case base to write to")
        self._case_base = None if db is None else CaseBase(domain.name, db, create=retain)
        self.reasoner = Reasoner(domain, [*shipped, *(self._case_base.cases() if self._case_base else ())])
        self.metadata = dict(self.metadata)  # a vector environment writes its autoreset mode here
        self.reward = match_name("reward", str(reward), get_args(Reward))
        self.retain = retain
        self.render_mode = render_mode
        self.episode: Episode[Query, Roster] | None = None  # None before a reset and after the step
        self._shown: Roster | None = None
        self._judged: tuple[Adapted[Roster], float, float] | None = None  # with its reward and its mean result

    @abstractmethod
    def draw(self, options: Json) -> tuple[Query, Roster]:
        """The query and the opponent's roster. What `options` leaves open is drawn from `self.np_random`."""

    @abstractmethod
    def observe(self, episode: Episode[Query, Roster], roster: Roster) -> Observation:
        """A new array that describes the query, the opponent and `roster`."""

    @abstractmethod
    def edit(self, episode: Episode[Query, Roster], action: Action) -> Roster:
        """The seed roster with the action's edits. It may be illegal."""

    @abstractmethod
    def useful_edits(self, episode: Episode[Query, Roster]) -> Sequence[Container[int]]:
        """For each part of the action, the values that alone change the seed roster."""

    @abstractmethod
    def play(self, trials: Sequence[Trial[Query, Roster]]) -> Scores:
        """Plays each trial's games."""

    @abstractmethod
    def random_roster(self, query: Query, rng: np.random.Generator) -> Roster:
        """A legal roster that owes nothing to any case: the lowest baseline."""

    @abstractmethod
    def describe(self, roster: Roster) -> str:
        """The roster as text, for `render`."""

    def judge(self, trials: Sequence[Trial[Query, Roster]]) -> NDArray[np.float64]:
        """Each trial's reward."""
        return self._rewards(self.play(trials))

    def _rewards(self, scores: Scores) -> NDArray[np.float64]:
        return scores.margin if self.reward == "margin" else scores.result

    def action_masks(self) -> NDArray[np.bool_]:
        """The parts' masks end to end, as MaskablePPO takes them: 0, and each edit that alone changes the draft."""
        parts = zip(self.useful_edits(self.current()), self.action_space.nvec.tolist(), strict=True)
        return np.array([value == 0 or value in useful for useful, size in parts for value in range(size)])

    def suggest(self, query: Query) -> Suggestion[Roster]:
        """The seed roster for a query. A subclass may cache it."""
        return self.reasoner.suggest(query)

    def plain(self, stored: Json) -> object:
        """A roster as `info` gives it, from its stored form."""
        return stored

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Observation, Json]:
        super().reset(seed=seed)
        self.episode = self._judged = None
        query, opponent = self.draw(dict(options or {}))
        self.episode = Episode(query, opponent, self.suggest(query))
        return self._report(self.episode, self.episode.suggestion.roster)

    def propose(self, action: ArrayLike) -> Adapted[Roster]:
        """The legal roster that `action` would give, and its repairs. The episode goes on."""
        episode = self.current()
        edits = np.asarray(action)
        sizes = self.action_space.nvec
        if edits.shape != sizes.shape or edits.dtype.kind not in "iuf" or not _in_range(edits, sizes):
            raise ValueError(f"the action must be {len(sizes)} whole numbers within {self.action_space}, not {edits}")
        if not edits.any():
            return Adapted(episode.suggestion.roster)
        return self.reasoner.domain.repair(episode.query, self.edit(episode, edits.astype(np.int64)))

    def trial(self, roster: Roster, rng: np.random.Generator) -> Trial[Query, Roster]:
        """`roster` against this episode's opponent, with a seed drawn from `rng`."""
        episode = self.current()
        return Trial(episode.query, roster, episode.opponent, int(rng.integers(2**62)))

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, Json]:
        episode = self.current()
        if self._judged is None:
            judge_together([self], [action])
        assert self._judged is not None
        final, reward, result = self._judged
        self.episode = self._judged = None
        if self.retain and self._case_base:
            case = new_case(self.reasoner.domain, episode.query, final.roster, "played in the environment")
            self.reasoner.learn(self._case_base.retain(case, result))
        observation, info = self._report(episode, final.roster)
        return observation, reward, True, False, {**info, "repairs": list(final.changes)}

    def render(self) -> Any:
        if self.render_mode != "ansi" or self._shown is None:
            return None
        return self.describe(self._shown)

    def current(self) -> Episode[Query, Roster]:
        """The episode under way."""
        if self.episode is None:
            raise ResetNeeded("an episode lasts one step: call reset() first")
        return self.episode

    def _report(self, episode: Episode[Query, Roster], roster: Roster) -> tuple[Observation, Json]:
        self._shown = roster
        query, own = self.reasoner.domain.encode(episode.query, roster)
        _, opponent = self.reasoner.domain.encode(episode.query, episode.opponent)
        info = {"query": query, "roster": self.plain(own), "opponent": self.plain(opponent)}
        return self.observe(episode, roster), info


def _in_range(edits: NDArray[Any], sizes: NDArray[Any]) -> bool:
    return bool(np.all((edits >= 0) & (edits < sizes) & (edits == np.floor(edits))))


def judge_together(envs: Sequence[RosterEnv[Any, Any]], actions: Sequence[ArrayLike]) -> None:
    """Plays the rosters of environments with equal settings in one batch, and leaves each its result for `step`."""
    finals = [env.propose(action) for env, action in zip(envs, actions, strict=True)]
    trials = [env.trial(final.roster, env.np_random) for env, final in zip(envs, finals, strict=True)]
    scores = envs[0].play(trials)
    for env, final, reward, result in zip(envs, finals, envs[0]._rewards(scores), scores.result, strict=True):
        env._judged = (final, float(reward), float(result))


class RosterVectorEnv(SyncVectorEnv):
    """Copies of a roster environment, whose candidates are all judged in one batch.

    It resets in the same step by default: otherwise every second step would be a dummy.
    """

    def __init__(
        self,
        make: Callable[[], RosterEnv[Any, Any]],
        num_envs: int,
        autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
    ) -> None:
        if num_envs < 1:
            raise InputError(f"num_envs must be at least 1, not {num_envs}")
        super().__init__([make] * num_envs, autoreset_mode=autoreset_mode)

    def action_masks(self) -> NDArray[np.bool_]:
        """(environments, the sum of the action's sizes)."""
        return np.array(self.call("action_masks"))

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, Json]:
        if len(actions) != self.num_envs:
            raise ValueError(f"expected {self.num_envs} actions, not {len(actions)}")
        pairs = zip(self.envs, actions, strict=True)
        live = [(env, action) for env, action in pairs if isinstance(env, RosterEnv) and env.episode is not None]
        if live:
            judge_together([env for env, _ in live], [action for _, action in live])
        return super().step(actions)


def vector_entry(env_class: Callable[..., RosterEnv[Any, Any]]) -> Callable[..., RosterVectorEnv]:
    """The `vector_entry_point` of a roster environment."""

    def make(
        num_envs: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
        max_episode_steps: int | None = None,  # Gymnasium passes it on. No limit cuts an episode of one step short.
        **options: Any,
    ) -> RosterVectorEnv:
        return RosterVectorEnv(partial(env_class, **options), num_envs, autoreset_mode)

    return make
