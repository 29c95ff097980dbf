"""Baselines for the roster environments, and their comparison on the same episodes."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import cycle, product, repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hb_env.engine.terms import TEAM_SIZE
from hb_env.rosters.cbr.env import Action, Observation, RosterEnv
from hb_env.rosters.party.edits import RatedOffers, stock_party
from hb_env.rosters.party.env import PartyEnv
from hb_env.rosters.party.parties import Party, PartyQuery
from hb_env.rosters.party.retrieval import read_case
from hb_env.rosters.party.search import adapted, race, variation

__all__ = ["Estimate", "Search", "best_single", "cbr_seed", "compare", "random_action", "random_roster"]

_FIELD = 48

# Answers an environment that was just reset with a legal roster, using only the given generator for chance.
Builder = Callable[[RosterEnv[Any, Any], Observation, np.random.Generator], Any]


def _allowed(env: RosterEnv[Any, Any]) -> list[NDArray[np.intp]]:
    """The values that the mask allows for each part of the action."""
    return [np.flatnonzero(mask) for mask in np.split(env.action_masks(), np.cumsum(env.action_space.nvec)[:-1])]


def random_roster(env: RosterEnv[Any, Any], observation: Observation, rng: np.random.Generator) -> Any:
    """A random legal roster, which owes nothing to the cases."""
    return env.random_roster(env.current().query, rng)


def random_action(env: RosterEnv[Any, Any], observation: Observation, rng: np.random.Generator) -> Any:
    """The seed roster after a random allowed edit in every slot."""
    return env.propose([rng.choice(values) for values in _allowed(env)]).roster


def cbr_seed(env: RosterEnv[Any, Any], observation: Observation, rng: np.random.Generator) -> Any:
    """The suggested roster, unchanged: the all-zero action."""
    return env.current().suggestion.roster


@dataclass(frozen=True)
class _Single:
    party: Party

    def __call__(self, env: RosterEnv[Any, Any], observation: Observation, rng: np.random.Generator) -> Any:
        return env.reasoner.domain.repair(env.current().query, self.party).roster


def best_single(env: PartyEnv, races: int = 2, seed: int = 0) -> _Single:
    """The baseline that always answers with one party: the best that is found against the whole of `env`'s pool.

    All parties of the cases and the pool race first. Each further race is of the leaders and their variations.
    """
    rng, arenas = np.random.default_rng(seed), env.domain.library.own_arenas
    queries = [PartyQuery(env.pool.fill(party, rng), arena) for party, arena in product(env.pool.parties, arenas)]
    bouts = cycle([queries[each] for each in rng.permutation(len(queries))])
    workshop, heats = env.domain.workshop(queries[0]), [max(len(queries) * quarters // 4, 1) for quarters in (1, 3, 8)]
    known = [*(read_case(case)[0] for case in env.reasoner.cases), *(query.opponent for query in queries)]
    known = [party for party in known if len(party) == TEAM_SIZE and workshop.library.is_within_limit(party)]
    field = [adapted(workshop, party) for party in known or [stock_party(workshop, rng)]]
    best = race(env.referee, bouts, field, rng, heats)
    for _ in range(races - 1):
        parents = [best[each] for each in rng.integers(len(best), size=_FIELD) * rng.integers(2, size=_FIELD)]
        offers = [RatedOffers(env.domain.workshop(next(bouts)), best, env.ratings, party) for party in parents]
        best = race(env.referee, bouts, [*best, *map(variation, offers, parents, repeat(rng))], rng, heats)
    return _Single(best[0])


@dataclass(frozen=True)
class Search:
    """Hill climbing over actions. It judges candidates with dice of its own, never those of the reward."""

    candidates: int = 60  # actions tried
    edits: int = 2  # slots changed in each, at most
    repeats: int = 4  # times that a promising candidate is judged again before it takes over

    def action(self, env: RosterEnv[Any, Any], rng: np.random.Generator) -> Action:
        """The best action found for the episode under way."""

        def worth(roster: Any, times: int) -> float:
            return float(env.judge([env.trial(roster, rng) for _ in range(times)]).mean())

        allowed = _allowed(env)
        open_slots = [slot for slot, values in enumerate(allowed) if len(values) > 1] or [0]
        best = np.zeros(len(allowed), np.int64)
        best_roster = env.propose(best).roster
        best_worth = worth(best_roster, self.repeats)
        for _ in range(self.candidates):
            action = best.copy()
            for slot in rng.choice(open_slots, self.edits):
                action[slot] = rng.choice(allowed[slot])
            roster = env.propose(action).roster
            if roster == best_roster or worth(roster, 1) < best_worth:
                continue
            if (confirmed := worth(roster, self.repeats)) > best_worth:
                # Judged once more, so that the luck that won it the place does not also defend it.
                best, best_roster, best_worth = action, roster, (confirmed + worth(roster, self.repeats)) / 2
        return best

    def __call__(self, env: RosterEnv[Any, Any], observation: Observation, rng: np.random.Generator) -> Any:
        return env.propose(self.action(env, rng)).roster


BASELINES: dict[str, Builder] = {
    "random roster": random_roster,
    "random action": random_action,
    "CBR seed": cbr_seed,
    "search": Search(),
}


class Estimate(NamedTuple):
    """A mean and its 95% interval."""

    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, samples: ArrayLike) -> "Estimate":
        """From independent samples, by the normal approximation."""
        values = np.asarray(samples, np.float64)
        mean, margin = float(values.mean()), 1.96 * float(values.std(ddof=1)) / len(values) ** 0.5
        return cls(mean, mean - margin, mean + margin)

    def __str__(self) -> str:
        return f"{self.mean:+.2f} [{self.low:+.2f}, {self.high:+.2f}]"


def compare(
    env: RosterEnv[Any, Any], builders: Mapping[str, Builder], seeds: Iterable[int]
) -> dict[str, NDArray[np.float64]]:
    """Each builder's reward in the episode of each seed. All meet the same queries and opponents."""
    rewards = []
    for seed in seeds:
        observation, _ = env.reset(seed=seed)
        rosters = [build(env, observation, np.random.default_rng([seed, 1])) for build in builders.values()]
        rewards.append(env.judge([env.trial(roster, env.np_random) for roster in rosters]))
    return dict(zip(builders, np.array(rewards).T, strict=True))
