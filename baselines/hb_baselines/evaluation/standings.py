"""A round robin of policies, and the standings that it gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from hb_baselines.evaluation.conduct import Conduct
from hb_baselines.evaluation.curves import find_curves
from hb_baselines.evaluation.folder import check_folder, write_results
from hb_baselines.evaluation.protocol import Pairing, Progress, play_pairings, round_robin
from hb_baselines.evaluation.ratings import Floats, rate, rating_of_two
from hb_baselines.evaluation.results import Entrant, Evaluation, describe, findings
from hb_baselines.evaluation.unfinished import Unfinished
from hb_env.content.parties import Party
from hb_env.content.scenarios import ScenarioSpec
from hb_env.errors import InputError
from hb_env.files.outputs import claimed
from hb_env.policies import PolicySpec, name_of

MAX_POLICIES = 64


@dataclass(frozen=True, eq=False)
class Tournament:
    pairings: list[Evaluation]
    """The first policy against each later one, then the second, and so on."""

    @cached_property
    def _entrants(self) -> list[Entrant]:
        first = self.pairings[0].a
        return [first, *(pairing.b for pairing in self.pairings if pairing.a is first)]

    def _rated(self) -> tuple[Floats, Floats]:
        """Two policies' ratings only restate their score, so they get its interval, except at an end of 0 or 1."""
        ratings, intervals = rate(np.array([each.seed_scores for each in self.pairings]), len(self._entrants))
        if len(self.pairings) == 1:
            for end, score in enumerate(self.pairings[0].interval):
                if 0 < score < 1:
                    intervals[0, end], intervals[1, 1 - end] = rating_of_two(score), -rating_of_two(score)
        return ratings, intervals

    @cached_property
    def standings(self) -> list[dict[str, Any]]:
        """Each policy's `name`, `rating`, its 95% `interval`, mean `score` and way of playing; best first."""
        ratings, intervals = self._rated()
        rows = []
        for entrant, rating, interval in zip(self._entrants, ratings.tolist(), intervals.tolist(), strict=True):
            own = [(each.score, each.conduct[0]) for each in self.pairings if each.a is entrant]
            own += [(1 - each.score, each.conduct[1]) for each in self.pairings if each.b is entrant]
            scores, conduct = zip(*own, strict=True)
            ranking = {"name": entrant.name, "rating": rating, "interval": interval, "score": sum(scores) / len(own)}
            rows.append(ranking | describe(entrant, sum(conduct, Conduct())))
        return sorted(rows, key=lambda row: -row["rating"])

    @cached_property
    def verdict(self) -> str:
        """One sentence on whether the first in the standings is surely better, by its pairings' 95% intervals."""
        first, *others = (row["name"] for row in self.standings)
        scores = {each.b.name: (each.score, *each.interval) for each in self.pairings if each.a.name == first}
        for each in self.pairings:
            if each.b.name == first:
                scores[each.a.name] = (1 - each.score, 1 - each.interval[1], 1 - each.interval[0])
        rival = min(others, key=lambda name: scores[name][1])
        score, low, high = scores[rival]
        figures = f"{score:.3f} [{low:.3f}, {high:.3f}]"
        if low <= 0.5:
            return f"{first} is rated first, but is not surely better than {rival}: it scores {figures} against it."
        if len(others) == 1:
            return f"{first} is surely better than {rival}: it scores {figures} against it."
        return f"{first} is surely better than each of the others: against {rival}, the closest, it scores {figures}."

    def to_json(self) -> dict[str, Any]:
        """What `hb tournament --json` prints."""
        terms, pairings = self.pairings[0].terms.to_json(), [pairing.summary() for pairing in self.pairings]
        return (
            terms
            | {"verdict": self.verdict, "policies": self.standings, "pairings": pairings}
            | findings(self.pairings)
        )

    def save(self, folder: str | Path) -> None:
        """Writes results.json, ratings.csv, pairings.csv and report.html."""
        with claimed(Path(folder)):
            check_folder(Path(folder))
            write_results(Path(folder), self.to_json(), _paths(self.pairings))


def _paths(pairings: Sequence[Pairing | Evaluation]) -> dict[str, Path]:
    return {each.name: each.path for pairing in pairings for each in (pairing.a, pairing.b) if each.path}


def _play_into(out: Path, pairings: Sequence[Pairing], ray: str | None, progress: Progress | None) -> Tournament:
    find_curves(_paths(pairings))  # A faulty one fails now, and not after the matches.
    with claimed(out):
        check_folder(out)
        with Unfinished(out).played(pairings, ray, progress) as played:
            result = Tournament(list(played.values()))
            write_results(out, result.to_json(), _paths(pairings))
    return result


def tournament(
    policies: Sequence[PolicySpec] | Mapping[str, PolicySpec],
    scenario: ScenarioSpec = "hero_battle",
    matches: int = 200,
    *,
    seed: int = 0,
    red: Party | None = None,
    blue: Party | None = None,
    threads: int = 1,
    ray: str | None = None,
    progress: Progress | None = None,
    out: str | Path | None = None,
) -> Tournament:
    """Evaluates every pairing of `policies` over `matches` matches, as `evaluate` would. A mapping names them.

    With `out`, the results are saved in that folder, and a tournament that was killed goes on from its last pairing.
    """
    policies = [policies] if isinstance(policies, str) else policies
    named = list(policies.items()) if isinstance(policies, Mapping) else [(name_of(each), each) for each in policies]
    if not 2 <= len(named) <= MAX_POLICIES:
        raise InputError(f"a tournament takes 2 to {MAX_POLICIES} policies, not {len(named)}")
    names = [name for name, _ in named]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two policies are called {repeated[0]!r}; each needs a name of its own")
    pairings = round_robin(named, scenario, matches, seed=seed, red=red, blue=blue, threads=threads)
    if out is not None:
        return _play_into(Path(out), pairings, ray, progress)
    played = dict(play_pairings(pairings, ray, progress))
    return Tournament([each.result(played[each]) for each in pairings])
