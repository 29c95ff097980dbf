"""A round robin of policies, and the standings that it gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from hb_baselines.evaluation.matches import Conduct
from hb_baselines.evaluation.protocol import Progress, name_of, round_robin
from hb_baselines.evaluation.ratings import rate
from hb_baselines.evaluation.report import write_results
from hb_baselines.evaluation.results import Entrant, Evaluation, describe
from hb_env.content.parties import Party
from hb_env.errors import InputError
from hb_env.policies import PolicySpec

MAX_POLICIES = 64


@dataclass(frozen=True, eq=False)
class Tournament:
    pairings: list[Evaluation]
    """The first policy against each later one, then the second, and so on."""

    @cached_property
    def _entrants(self) -> list[Entrant]:
        first = self.pairings[0].a
        return [first, *(pairing.b for pairing in self.pairings if pairing.a is first)]

    @cached_property
    def standings(self) -> list[dict[str, Any]]:
        """Each policy's `name`, `rating`, its 95% `interval`, mean `score` and way of playing; best first."""
        ratings, intervals = rate(np.array([each.seed_scores for each in self.pairings]), len(self._entrants))
        rows = []
        for entrant, rating, interval in zip(self._entrants, ratings.tolist(), intervals.tolist(), strict=True):
            own = [(each.score, each.conduct[0]) for each in self.pairings if each.a is entrant]
            own += [(1 - each.score, each.conduct[1]) for each in self.pairings if each.b is entrant]
            scores, conduct = zip(*own, strict=True)
            ranking = {"name": entrant.name, "rating": rating, "interval": interval, "score": sum(scores) / len(own)}
            rows.append(ranking | describe(entrant, sum(conduct, Conduct())))
        return sorted(rows, key=lambda row: -row["rating"])

    def to_json(self) -> dict[str, Any]:
        """What `hb tournament --json` prints."""
        pairings = [pairing.summary() for pairing in self.pairings]
        return self.pairings[0].terms.to_json() | {"policies": self.standings, "pairings": pairings}

    def save(self, folder: str | Path) -> None:
        """Writes results.json, ratings.csv, pairings.csv and report.html."""
        write_results(Path(folder), self.to_json(), {each.name: each.path for each in self._entrants if each.path})


def tournament(
    policies: Sequence[PolicySpec] | Mapping[str, PolicySpec],
    scenario: str | Path = "hero_battle",
    matches: int = 200,
    *,
    seed: int = 0,
    red: Party | None = None,
    blue: Party | None = None,
    threads: int = 1,
    ray: str | None = None,
    progress: Progress | None = None,
) -> Tournament:
    """Evaluates every pairing of `policies` over `matches` matches, as `evaluate` would. A mapping names them."""
    policies = [policies] if isinstance(policies, str) else policies
    named = list(policies.items()) if isinstance(policies, Mapping) else [(name_of(each), each) for each in policies]
    if not 2 <= len(named) <= MAX_POLICIES:
        raise InputError(f"a tournament takes 2 to {MAX_POLICIES} policies, not {len(named)}")
    names = [name for name, _ in named]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two policies are called {repeated[0]!r}; each needs a name of its own")
    return Tournament(
        round_robin(
            named, scenario, matches, seed=seed, red=red, blue=blue, threads=threads, ray=ray, progress=progress
        )
    )
