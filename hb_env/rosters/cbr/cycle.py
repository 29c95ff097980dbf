"""The cycle: retrieve the nearest cases, reuse one, and retain what comes of it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from hb_env.errors import InputError
from hb_env.rosters.cbr.casebase import CaseBase
from hb_env.rosters.cbr.cases import Case, Json, Outcome
from hb_env.rosters.cbr.similarity import Scores

Query = TypeVar("Query")
Roster = TypeVar("Roster")
Query_contra = TypeVar("Query_contra", contravariant=True)

NEIGHBOURS = 3


class Ranking(NamedTuple):
    """How each case compares with one query."""

    similarity: Scores  # 0 to 1, or NaN for a case that cannot be used
    tie_break: Scores | None = None  # of equally similar cases, the one with most comes first; then the newest


class Retrieved(NamedTuple):
    case: Case
    similarity: float


@dataclass(frozen=True)
class Adapted(Generic[Roster]):
    """A roster, and the changes that led to it, in words."""

    roster: Roster
    changes: tuple[str, ...] = ()


class Domain(Protocol[Query_contra, Roster]):
    """All that the cycle knows about one kind of roster."""

    name: str

    def index(self, cases: Sequence[Case]) -> Callable[[Query_contra], Ranking]:
        """Prepares `cases` once, and returns the function that compares a query with all of them."""

    def overwrite(self, query: Query_contra, case: Case) -> Adapted[Roster]:
        """Naive adaptation: the case's roster with what the query states written over it. It may be illegal."""

    def repair(self, query: Query_contra, roster: Roster) -> Adapted[Roster]:
        """Exhaustive adaptation: the nearest legal roster, or an InputError that says what blocks it."""

    def encode(self, query: Query_contra, roster: Roster) -> tuple[Json, Json]:
        """Both as plain data: the form of a stored case and of JSON reports."""


@dataclass(frozen=True)
class Suggestion(Generic[Roster]):
    """A legal roster, and why it is this one."""

    roster: Roster
    retrieved: tuple[Retrieved, ...]  # most similar first
    adapted: Case  # the one of them that the roster was made from
    changes: tuple[str, ...]

    def explanation(self) -> Json:
        """The cases used and the changes made, as plain data."""
        cases = [
            {
                "id": case.id,
                "similarity": round(similarity, 4),
                "adapted": case is self.adapted,
                "outcome": str(case.outcome),
                "simulated": case.simulated,
                "source": case.source,
            }
            for case, similarity in self.retrieved
        ]
        return {"cases": cases, "changes": list(self.changes)}


class Reasoner(Generic[Query, Roster]):
    """Suggests rosters from `cases` and from those that `case_base`, if given, has retained by now."""

    def __init__(self, domain: Domain[Query, Roster], cases: Iterable[Case], case_base: CaseBase | None = None) -> None:
        self.domain = domain
        self.case_base = case_base
        self.cases = [*cases, *(case_base.retained() if case_base else ())]
        self._index: Callable[[Query], Ranking] | None = None

    def retrieve(self, query: Query, k: int = NEIGHBOURS) -> tuple[Retrieved, ...]:
        """The `k` most similar cases, most similar first."""
        if not self.cases:
            return ()
        if self._index is None:
            self._index = self.domain.index(self.cases)
        similarity, tie_break = self._index(query)
        usable = np.flatnonzero(~np.isnan(similarity))
        second = usable if tie_break is None else tie_break[usable]
        # Rounded, so that the order in which a mean was summed cannot break a tie.
        order = np.lexsort((usable, second, similarity[usable].round(12)))
        return tuple(Retrieved(self.cases[each], float(similarity[each])) for each in usable[order[::-1][:k]])

    def adapt(self, query: Query, case: Case) -> Adapted[Roster]:
        """A legal roster for `query`, made from `case`."""
        naive = self.domain.overwrite(query, case)
        legal = self.domain.repair(query, naive.roster)
        return Adapted(legal.roster, naive.changes + legal.changes)

    def suggest(self, query: Query, *, k: int = NEIGHBOURS, pick: int = 1) -> Suggestion[Roster]:
        """Retrieves `k` cases and adapts the most similar, or the `pick`-th."""
        retrieved = self.retrieve(query, k)
        if not retrieved:
            raise InputError(f"there is no {self.domain.name} case to start from")
        if not 1 <= pick <= len(retrieved):
            raise InputError(f"cannot pick case {pick} of the {len(retrieved)} retrieved")
        case = retrieved[pick - 1].case
        adapted = self.adapt(query, case)
        return Suggestion(adapted.roster, retrieved, case, adapted.changes)

    def save(self, query: Query, roster: Roster, source: str) -> Case:
        """Puts a new case in the vault. Without a case base it is only returned."""
        if self.case_base is None:
            return Case(f"new-{len(self.cases) + 1}", *self.domain.encode(query, roster), source=source)
        return self.case_base.save(*self.domain.encode(query, roster), source)

    def settle(self, case: Case, outcome: Outcome) -> Case:
        """Gives a vaulted case a simulated outcome. If it stays, retrieval sees it from now on."""
        if self.case_base is None:
            case = replace(case, outcome=outcome, simulated=True)
        else:
            case = self.case_base.record(case.id, outcome, simulated=True)
        if outcome in (Outcome.VICTORY, Outcome.DRAW):
            self.cases.append(case)
            self._index = None
        return case

    def retain(self, query: Query, roster: Roster, outcome: Outcome, source: str) -> Case:
        """Takes a roster with a simulated outcome through the vault."""
        return self.settle(self.save(query, roster, source), outcome)

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_index": None}
