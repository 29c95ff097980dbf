"""The pool of opposing parties, part of which is held out for evaluation."""

from functools import cache

import numpy as np

from hb_env.content.builds import Build
from hb_env.rosters.cbr.cases import read_cases
from hb_env.rosters.party.domain import PartyDomain
from hb_env.rosters.party.library import PARTY_CONFIGS
from hb_env.rosters.party.parties import DOMAIN, Party, PartyQuery
from hb_env.rosters.party.retrieval import read_case

POOL_FILES = {False: PARTY_CONFIGS / "opponents.jsonl", True: PARTY_CONFIGS / "opponents_held_out.jsonl"}


@cache
def _stored(held_out: bool) -> list[Party]:
    return [read_case(case)[0] for case in read_cases(POOL_FILES[held_out], DOMAIN)]


class OpponentPool:
    """The stored opponents, made legal in the domain's scenario."""

    def __init__(self, domain: PartyDomain, *, held_out: bool = False) -> None:
        self._domain, self._anything = domain, PartyQuery((), domain.library.own_arenas[0])
        self.parties = [self._legal(party) for party in _stored(bool(held_out))]

    def fill(self, opponent: Party, rng: np.random.Generator) -> Party:
        """The opponent, with a build drawn for each hero of which only the profession is given."""
        return tuple(build if build.bar else self._draw(build.primary, rng) for build in opponent)

    def _draw(self, primary: str, rng: np.random.Generator) -> Build:
        """From the pool's and the shipped builds, or else from the packs'."""
        library = self._domain.library
        own = [build for party in (*self.parties, library.stock) for build in party if build.primary == primary]
        own = own or [build for build in library.recruits if build.primary == primary] or [Build(primary=primary)]
        build = own[rng.integers(len(own))]
        return self._legal((build,))[0]

    def _legal(self, party: Party) -> Party:
        return self._domain.repair(self._anything, party).roster
