"""Automatic revise and retain: propose a party, play it, and store it with its result."""

import hashlib
import json
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import product, repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hb_env.engine.terms import TEAM_SIZE
from hb_env.errors import InputError
from hb_env.rosters.cbr.casebase import CaseBase
from hb_env.rosters.cbr.cases import Case, Json, tally_of
from hb_env.rosters.cbr.cycle import Reasoner, new_case
from hb_env.rosters.cbr.env import Trial
from hb_env.rosters.party.domain import PartyDomain
from hb_env.rosters.party.edits import offers_of
from hb_env.rosters.party.files import violations
from hb_env.rosters.party.opponents import OpponentPool
from hb_env.rosters.party.queries import make_query
from hb_env.rosters.party.referee import Referee
from hb_env.rosters.party.retrieval import read_case
from hb_env.rosters.party.search import field_of, known_for, race

_ROUND = re.compile(r", run (?P<options>\w+)-(?P<files>\w+), round (?P<number>\d{1,9})$")


class Verdict(NamedTuple):
    case: Case
    tally: dict[str, int]
    """Its wins, draws and losses."""


def digest_of(*parts: object) -> int:
    return int.from_bytes(hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).digest()[:7])


def policy_digests(policy: str) -> list[str]:
    """Of a policy's file, or of the weights in its folder. A name has none."""
    paths = sorted(Path(policy).glob("*.safetensors")) if os.path.isdir(policy) else [Path(policy)]
    return [hashlib.sha256(path.read_bytes()).hexdigest() for path in paths if os.path.isfile(path)]


class Coach:
    """A run of rounds. Each depends only on the settings, its number and the cases so far, so a run can be resumed.

    The rounds go through the pool's opponents and the scenario's arenas, as far as `options` leaves them open.
    A run is known by its options and by what its scenario and its policy's file hold, not by where they lie.
    """

    def __init__(
        self,
        domain: PartyDomain,
        base: CaseBase,
        shipped: Sequence[Case],
        options: Json,
        *,
        policy: str,
        seed: int,
        candidates: int,
        matches: int,
        threads: int,
    ) -> None:
        self._domain, self._base, self._shipped, library = domain, base, shipped, domain.library
        self._referee, self._pool = Referee(library, policy, threads), OpponentPool(domain)
        weights, policy = policy_digests(policy), self._referee.name
        self._policy, self._seed, self._candidates, self._matches = policy, seed, candidates, matches
        first = make_query(library, options | {"opponent": options.get("opponent") or self._pool.parties[0]})
        opponents = [first.opponent] if options.get("opponent") else self._pool.parties
        arenas = [first.arena] if options.get("arena") else library.own_arenas
        self._queries = [replace(first, opponent=each, arena=arena) for each, arena in product(opponents, arenas)]
        asked = {key: value for key, value in first.to_json().items() if options.get(key) and key != "arena"}
        self._options = (
            f"{digest_of(seed, candidates, matches, asked, bool(shipped), None if weights else policy):014x}"
        )
        plans = [library.arenas[name] for name in arenas]
        figures = [plan.model_dump(exclude=None if plan.walls else {"walls"}) for plan in plans]  # Cases store this.
        limits = {library.most_of_a_profession} - {TEAM_SIZE}  # So that stored runs without a limit keep their digest.
        self._files = f"{digest_of(library.digest, figures, weights, *limits):014x}"
        self._reasoner = Reasoner(domain, ())

    def resume(self) -> tuple[int, bool]:
        """Reads the cases. Returns the last round that left one, and whether these options have had another run.

        Any round after that one left no case, and would leave none again.
        """
        cases = self._base.cases()
        self._reasoner = Reasoner(self._domain, [*self._shipped, *cases])
        rounds = [mark for case in cases if (mark := _ROUND.search(case.source)) and mark["options"] == self._options]
        own = [int(mark["number"]) for mark in rounds if mark["files"] == self._files]
        return max(own, default=0), len(own) < len(rounds)

    def play_round(self, number: int) -> Verdict | None:
        """Rounds count from 1, and follow `resume`. None if the party that won the race is a case already."""
        lap, place = divmod(number - 1, len(self._queries))
        query = self._queries[np.random.default_rng([self._seed, 0, lap]).permutation(len(self._queries))[place]]
        rng = np.random.default_rng([self._seed, 1, number])
        workshop = self._domain.workshop(query)
        known = known_for(self._reasoner, workshop, rng)
        field = field_of(offers_of(self._reasoner, workshop), known, self._candidates, rng)
        bouts = repeat(replace(query, opponent=self._pool.fill(query.opponent, rng)))
        party = race(self._referee, bouts, field, rng)[0]
        source = f"hb party improve, played by {self._policy}, run {self._options}-{self._files}, round {number}"
        case = new_case(self._domain, query, party, source)
        suggested = [(each.query, each.roster) for each, _ in self._reasoner.retrieve(query, 1)]
        if (case.query, case.roster) in suggested or self._base.twin(case):
            return None
        # Stored only once it is played, so that no other process meets it without its result.
        results = self._play(case)
        case = self._base.retain(case, float(np.mean(results)))
        self._reasoner.learn(case)
        return Verdict(case, tally_of(results))

    def settle(self, case: Case) -> Verdict:
        """Gives a stored case a simulated result."""
        if (adopted := self._domain.adopt(case)) is None:
            raise InputError("it was saved for another scenario; give that with --scenario")
        results = self._play(adopted)
        settled = self._base.record_simulation(case.id, float(np.mean(results)), self._domain.library.digest)
        return Verdict(settled, tally_of(results))

    def _play(self, case: Case) -> list[int]:
        """With dice that no race has used."""
        party, _ = read_case(case)
        query = make_query(self._domain.library, case.query)
        if broken := violations(self._domain.library, party):
            raise InputError("; ".join(each.message for each in broken))
        rng = np.random.default_rng([self._seed, 2, digest_of(case.query | {"arena": None}, case.roster)])
        trial = Trial(query, party, self._pool.fill(query.opponent, rng), int(rng.integers(2**62)))
        return list(self._referee.play([trial], self._matches).outcomes[0].tolist())
