"""Comparing a query with every party case at once."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import ConfigDict, Field

from hb_env.content.builds import Build
from hb_env.engine.terms import SLOTS, TEAM_SIZE
from hb_env.files import Checked, validate
from hb_env.rosters.cbr.cases import Case, Json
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
    """A case's party, and its opponent and arena. They may come from another scenario, and so be illegal in this."""
    stored = _stored(case)
    party, opponent = (
        tuple(validate(Build, table, f"case {case.id}") for table in tables)
        for tables in (stored.heroes, stored.opponent)
    )
    return party, PartyQuery(opponent, stored.arena)


def _tabulate(
    skills: SkillSimilarity, cases: Sequence[Case], parties: list[list[Json]]
) -> tuple[BuildTable, NDArray[np.intp]]:
    """The different builds, and each party as rows of their table. Cases repeat the same few."""
    numbers: dict[str, int] = {}
    builds: list[Build] = []
    rows = np.full((len(parties), TEAM_SIZE), EMPTY, np.intp)
    for case, row, party in zip(cases, rows, parties, strict=True):
        for place, table in enumerate(party):
            row[place] = numbers.setdefault(json.dumps(table), len(builds))
            if row[place] == len(builds):
                builds.append(validate(Build, table, f"case {case.id}"))
    return BuildTable(skills, builds), rows


class CaseIndex:
    def __init__(self, library: Library, skills: SkillSimilarity, cases: Sequence[Case]) -> None:
        stored = [_stored(case) for case in cases]
        self._library, self._skills = library, skills
        self._foes, self._opponents = _tabulate(skills, cases, [each.opponent for each in stored])
        own, rows = _tabulate(skills, cases, [each.heroes for each in stored])
        self._primaries, self._bars = own.primaries[rows], own.bars[rows].reshape(len(cases), TEAM_SIZE * SLOTS)
        self._arena_names, self._arenas = np.unique([each.arena for each in stored], return_inverse=True)
        self._outcomes = outcome_scores(cases)

    def __call__(self, query: PartyQuery) -> Ranking:
        return Ranking(
            mean_of(
                settings().case,
                opponent=self._foes.compare_parties(query.opponent, self._opponents),
                arena=np.array([self._arena(query.arena, name) for name in self._arena_names])[self._arenas],
                wishes=self._wishes(query),
                outcome=self._outcomes,
            )
        )

    def _arena(self, name: str, other: str) -> float:
        """By the number of shrines and the distance between the spawn points. Another scenario's own scores 0."""
        if other not in self._library.arenas:
            return 0.0
        a, b = self._library.arenas[name], self._library.arenas[other]
        distances = np.hypot(*a.spawn), np.hypot(*b.spawn)
        return (
            float(interval(shrines_of(a), shrines_of(b), _SHRINES_INTERVAL) + interval(*distances, _SPAWN_INTERVAL)) / 2
        )

    def _wishes(self, query: PartyQuery) -> Scores:
        """The mean over the kinds of wish that the query makes; 1 if it makes none."""
        shares = []
        if query.professions:
            found = (
                np.minimum((self._primaries == name).sum(axis=1), n) for name, n in Counter(query.professions).items()
            )
            shares.append(sum(found) / len(query.professions))
        if query.skills:
            shares.append(np.mean([self._count([name]) > 0 for name in query.skills], axis=0))
        if query.owned is not None:
            shares.append(self._count(list(query.owned)) / np.maximum((self._bars != EMPTY).sum(axis=1), 1))
        if query.style:
            styled = [name for name in self._skills.names if self._library.in_style(name, query.style)]
            shares.append(np.minimum(self._count(styled) / settings().styles[query.style].slots, 1))
        return np.asarray(np.mean(shares or [np.ones(len(self._bars))], axis=0))

    def _count(self, names: list[str]) -> Scores:
        """How many slots of each case's party hold one of these skills."""
        return np.asarray(np.isin(self._bars, [self._skills.numbers[name] for name in names]).sum(axis=1), np.float64)
