"""Automatic revise and retain: propose a party, put it in the vault, play it, and keep it unless it loses."""

import hashlib
import json
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from hb_env.errors import InputError
from hb_env.rosters.cbr.cases import Case, Json, Outcome, tally_of
from hb_env.rosters.cbr.cycle import Reasoner
from hb_env.rosters.cbr.env import Trial
from hb_env.rosters.party.domain import PartyDomain
from hb_env.rosters.party.files import violations
from hb_env.rosters.party.opponents import OpponentPool
from hb_env.rosters.party.parties import Party, PartyQuery
from hb_env.rosters.party.queries import make_query
from hb_env.rosters.party.referee import Referee
from hb_env.rosters.party.retrieval import read_case
from hb_env.rosters.party.search import field_for, race

SOURCE = "hb party improve"


class Verdict(NamedTuple):
    case: Case
    tally: dict[str, int]
    """Its wins, draws and losses."""


def _digest(*parts: object) -> int:
    return int.from_bytes(hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).digest()[:7])


class Coach:
    """A run of rounds. Each depends only on the settings, its number and the cases so far, so a run can be resumed.

    The rounds go through the pool's opponents and the scenario's arenas, as far as `options` leaves them open.
    `shipped` says whether the reasoner has the shipped cases.
    """

    def __init__(
        self,
        reasoner: Reasoner[PartyQuery, Party],
        domain: PartyDomain,
        options: Json,
        *,
        policy: str,
        seed: int,
        candidates: int,
        matches: int,
        threads: int,
        shipped: bool,
    ) -> None:
        self._reasoner, self._domain, self._referee = reasoner, domain, Referee(domain.library, policy, threads)
        self._seed, self._candidates, self._matches = seed, candidates, matches
        self._pool, library = OpponentPool(domain), domain.library
        first = make_query(library, options | {"opponent": options.get("opponent") or self._pool.parties[0]})
        opponents = [first.opponent] if options.get("opponent") else self._pool.parties
        arenas = [first.arena] if options.get("arena") else library.own_arenas
        self._queries = [replace(first, opponent=each, arena=arena) for each, arena in product(opponents, arenas)]
        queries = [query.to_json() for query in self._queries]
        run = _digest(seed, candidates, matches, library.scenario.stem, queries, shipped)
        self._prefix = f"{SOURCE}, played by {policy}, run {run:014x}, round "

    def rounds_done(self) -> int:
        """The last round of this run that left a case. Any after it left none, and would leave none again."""
        sources = (case.source for case in self._reasoner.cases)
        return max(
            (int(each.removeprefix(self._prefix)) for each in sources if each.startswith(self._prefix)), default=0
        )

    def play_round(self, number: int) -> Verdict | None:
        """Rounds count from 1. None if the party that won the race is a case for this query already."""
        lap, place = divmod(number - 1, len(self._queries))
        query = self._queries[np.random.default_rng([self._seed, 0, lap]).permutation(len(self._queries))[place]]
        rng = np.random.default_rng([self._seed, 1, number])
        field = field_for(self._reasoner, self._domain.workshop(query), self._candidates, rng)
        party = race(self._referee, query, self._pool.fill(query.opponent, rng), field, rng)
        stored = self._domain.encode(query, party)
        if any((case.query, case.roster) == stored for case, _ in self._reasoner.retrieve(query, 1)):
            return None
        return self.settle(self._reasoner.save(query, party, f"{self._prefix}{number}"))

    def settle(self, case: Case) -> Verdict:
        """Plays a vaulted case with dice that no race has used, and records the outcome."""
        party, _ = read_case(case)
        query = make_query(self._domain.library, case.query)
        if broken := violations(self._domain.library, party):
            raise InputError("; ".join(each.message for each in broken))
        rng = np.random.default_rng([self._seed, 2, _digest(case.query, case.roster)])
        trial = Trial(query, party, self._pool.fill(query.opponent, rng), int(rng.integers(2**62)))
        outcomes = self._referee.play([trial], self._matches).outcomes
        settled = self._reasoner.settle(case, Outcome.of(outcomes.mean()))
        return Verdict(settled, tally_of(outcomes[0].tolist()))
