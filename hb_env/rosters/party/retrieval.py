"""Comparing a query with every party case at once."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import ConfigDict, Field

from hb_env.content.builds import Build
from hb_env.content.professions import PROFESSIONS
from hb_env.engine.terms import TEAM_SIZE
from hb_env.files.reading import Checked, validate
from hb_env.rosters.cbr.cases import Case, Json, naming
from hb_env.rosters.cbr.cycle import Ranking
from hb_env.rosters.cbr.similarity import Scores, interval, outcome_scores
from hb_env.rosters.party.library import Library, settings, shrines_of
from hb_env.rosters.party.parties import Party, PartyQuery
from hb_env.rosters.party.similarity import EMPTY, BuildTable, SkillSimilarity, mean_of

_SHRINES_INTERVAL = 4
_SPAWN_INTERVAL = 2000


class _Stored(Checked):
    model_config = ConfigDict(extra="ignore")

    heroes: Annotated[list[Json], Field(min_length=TEAM_SIZE, max_length=TEAM_SIZE)]
    opponent: Annotated[list[Json], Field(min_length=1, max_length=TEAM_SIZE)]
    arena: str


def _stored(case: Case) -> _Stored:
    return validate(_Stored, case.query | case.roster, f"case {case.id}")


def read_case(case: Case) -> tuple[Party, PartyQuery]:
    """A case's party, and its opponent and arena. A shipped case may be illegal in a user's scenario."""
    stored = _stored(case)
    party, opponent = (
        tuple(validate(Build, table, f"case {case.id}") for table in tables)
        for tables in (stored.heroes, stored.opponent)
    )
    return party, PartyQuery(opponent, stored.arena)


class _Parties:
    """A party for each case. Cases repeat the same few parties and builds, so each of those is kept once."""

    def __init__(self, skills: SkillSimilarity) -> None:
        self.builds = BuildTable(skills)
        self.rows = np.zeros((0, TEAM_SIZE), np.intp)
        """Each different party, as its heroes' places in `builds`."""
        self.of_cases = np.zeros(0, np.intp)
        """Each case's place in `rows`."""
        self._build_places: dict[Hashable, int] = {}
        self._party_places: dict[tuple[int, ...], int] = {}

    def add(self, cases: Sequence[Case], parties: Sequence[list[Json]]) -> None:
        builds: list[Build] = []
        rows, places = [], []
        for case, party in zip(cases, parties, strict=True):
            with naming(case):
                row = (*(self._place(case, table, builds) for table in party), *[EMPTY] * (TEAM_SIZE - len(party)))
            if row not in self._party_places:
                self._party_places[row] = len(self._party_places)
                rows.append(row)
            places.append(self._party_places[row])
        if builds:
            self.builds.add(builds)
        if rows:
            self.rows = np.vstack([self.rows, rows])
        self.of_cases = np.append(self.of_cases, places)

    def _place(self, case: Case, table: Json, new: list[Build]) -> int:
        """Builds are alike if all that is compared is alike. One that was not known joins `new`."""
        key = table.get("primary"), table.get("weapon"), *table.get("bar", ())
        if key not in self._build_places:
            new.append(validate(Build, table, f"case {case.id}"))
            self._build_places[key] = len(self._build_places)
        return self._build_places[key]

    def count(self, of_builds: NDArray[np.int64] | NDArray[np.bool_]) -> Scores:
        """For each case, the sum of a figure of its party's four builds."""
        return np.asarray(of_builds[self.rows].sum(axis=1), np.float64)[self.of_cases]


class CaseIndex:
    def __init__(self, library: Library, skills: SkillSimilarity) -> None:
        self._library, self._skills = library, skills
        self._own, self._foes = _Parties(skills), _Parties(skills)
        self._arena_numbers = {name: number for number, name in enumerate(library.arenas)}
        self._arenas, self._outcomes = np.zeros(0, np.intp), np.zeros(0)

    def add(self, cases: Sequence[Case]) -> None:
        stored = [_stored(case) for case in cases]
        self._own.add(cases, [each.heroes for each in stored])
        self._foes.add(cases, [each.opponent for each in stored])
        self._arenas = np.append(self._arenas, [self._arena_numbers.get(each.arena, EMPTY) for each in stored])
        self._outcomes = np.append(self._outcomes, outcome_scores(cases))

    def __call__(self, query: PartyQuery) -> Ranking:
        arenas = np.array([*(self._arena(query.arena, name) for name in self._arena_numbers), 0.0])
        return Ranking(
            mean_of(
                settings().case,
                opponent=self._foes.builds.compare_parties(query.opponent, self._foes.rows)[self._foes.of_cases],
                arena=arenas[self._arenas],
                wishes=self._wishes(query),
                outcome=self._outcomes,
            )
        )

    def _arena(self, name: str, other: str) -> float:
        """By the number of shrines and the distance between the spawn points."""
        a, b = self._library.arenas[name], self._library.arenas[other]
        distances = np.hypot(*a.spawn), np.hypot(*b.spawn)
        return (
            float(interval(shrines_of(a), shrines_of(b), _SHRINES_INTERVAL) + interval(*distances, _SPAWN_INTERVAL)) / 2
        )

    def _wishes(self, query: PartyQuery) -> Scores:
        """The mean over the kinds of wish that the query makes; 1 if it makes none."""
        shares: list[Any] = []
        builds = self._own.builds
        if query.professions:
            wanted = Counter(PROFESSIONS[name] for name in query.professions)
            found = (np.minimum(self._own.count(builds.primaries == each), n) for each, n in wanted.items())
            shares.append(sum(found) / len(query.professions))
        if query.skills:
            shares.append(np.mean([self._count([name]) > 0 for name in query.skills], axis=0))
        if query.owned is not None or query.excluded:
            owned = list(filter(query.owns, self._skills.names))
            shares.append(self._count(owned) / np.maximum(self._count(self._skills.names), 1))
        if query.style:
            styled = [name for name in self._skills.names if self._library.in_style(name, query.style)]
            shares.append(np.minimum(self._count(styled) / settings().styles[query.style].slots, 1))
        return np.asarray(np.mean(shares or [np.ones(len(self._outcomes))], axis=0))

    def _count(self, names: list[str]) -> Scores:
        """How many slots of each case's party hold one of these skills."""
        is_named = np.zeros(len(self._skills.names) + 1, bool)  # the last is for `EMPTY`
        is_named[[self._skills.numbers[name] for name in names]] = True
        return self._own.count(is_named[self._own.builds.bars].sum(axis=0))
