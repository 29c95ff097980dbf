"""The pool of opposing parties, part of which is held out for evaluation."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from hb_env.content.builds import Build
from hb_env.content.parties import located
from hb_env.errors import InputError
from hb_env.files.reading import Checked, validate
from hb_env.rosters.cbr.cases import read_cases
from hb_env.rosters.party.domain import PartyDomain
from hb_env.rosters.party.library import PARTY_CONFIGS
from hb_env.rosters.party.parties import DOMAIN, Party, PartyQuery
from hb_env.rosters.party.queries import make_query

POOL_FILES = {False: "opponents.jsonl", True: "opponents_held_out.jsonl"}


class _Roster(Checked):
    heroes: Party


def _read(path: Path) -> dict[str, Party]:
    """The rosters of a file of cases, by where they stand. Their queries do not count."""
    cases = {f"{path}, line {number}": case for number, case in enumerate(read_cases(path, DOMAIN), 2)}
    if not cases:
        raise InputError(f"{path}: it holds no party")
    return {where: validate(_Roster, case.roster, where).heroes for where, case in cases.items()}


@cache
def _stored(held_out: bool) -> list[Party]:
    return list(_read(PARTY_CONFIGS / POOL_FILES[held_out]).values())


class OpponentPool:
    """The stored opponents, made legal in the domain's scenario; or else the user's `own`, which must be legal.

    Each of those is a query's opponent, or a file of them as `hb party meta` writes it.
    """

    def __init__(self, domain: PartyDomain, *, held_out: bool = False, own: Sequence[object] = ()) -> None:
        self._domain, self._anything = domain, PartyQuery((), domain.library.own_arenas[0])
        if own and held_out:
            raise InputError("held_out=True chooses among the shipped opponents, and so does not go with opponents=")
        self.parties: list[Party] = []
        for number, entry in enumerate(own):
            with located(f"opponents[{number}]"):
                self.parties += self._parties_in(entry)
        self.parties = self.parties or [self._legal(party) for party in _stored(bool(held_out))]

    def _parties_in(self, entry: object) -> list[Party]:
        if not (isinstance(entry, str | Path) and Path(entry).suffix.lower() == ".jsonl"):
            return [make_query(self._domain.library, {"opponent": entry}).opponent]
        parties = []
        for where, party in _read(Path(entry)).items():
            with located(where):
                parties += self._parties_in(party)
        return parties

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
