"""A run of rounds, and the file from which it is resumed."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import Field

from hb_baselines.meta.harvest import FIELD
from hb_baselines.meta.payoffs import Payoffs
from hb_env.content.builds import Build
from hb_env.engine.terms import TEAM_SIZE
from hb_env.errors import InputError
from hb_env.files.formats import Format
from hb_env.files.reading import Checked
from hb_env.rosters.party.parties import Party

RUN = Format("run of hb party meta")
MAX_ARENAS = 8

_Party = Annotated[tuple[Build, ...], Field(min_length=TEAM_SIZE, max_length=TEAM_SIZE)]
_Share = Annotated[float, Field(ge=0, le=1)]


class Terms(Checked):
    """All that a run's results depend on."""

    scenario: str
    """Its digest."""
    arenas: Annotated[list[str], Field(min_length=1, max_length=MAX_ARENAS)]
    """The digest of each."""
    most_of_a_profession: int
    policy: str
    """Its name, or the digests of its files."""
    policy_version: str
    rules: int
    seed: int
    candidates: int
    races: int
    matches: int
    survey: int


class Round(Checked):
    party: int | None
    """The place of its answer in the game. None if the search found no party that was new."""
    score: _Share
    """The answer's share of wins against the equilibrium, under new dice."""
    interval: tuple[_Share, _Share]


class Opponent(Checked):
    heroes: _Party
    held_out: bool
    leads: list[float]
    """Over each of the game's strongest parties, and then each opponent before it."""


@dataclass(frozen=True)
class Run:
    terms: Terms
    payoffs: Payoffs
    rounds: tuple[Round, ...]
    opponents: tuple[Opponent, ...] = ()

    @property
    def pools(self) -> dict[bool, list[Party]]:
        """The opponents, by whether they are held out."""
        return {side: [each.heroes for each in self.opponents if each.held_out == side] for side in (False, True)}


class _Entrant(Checked):
    heroes: _Party
    results: list[list[Annotated[float, Field(ge=-1, le=1)]]]
    """Against each party before it, in each arena; `leads` likewise."""
    leads: list[list[float]]


class _File(Checked):
    terms: Terms
    parties: Annotated[list[_Entrant], Field(min_length=2, max_length=1024)]
    rounds: list[Round]
    opponents: tuple[Opponent, ...]


def write_run(path: Path, run: Run) -> None:
    results, leads = run.payoffs.results, run.payoffs.leads
    parties = [
        _Entrant(heroes=party, results=results[place, :place].tolist(), leads=leads[place, :place].tolist())
        for place, party in enumerate(run.payoffs.parties)
    ]
    RUN.write_json(_File(terms=run.terms, parties=parties, rounds=list(run.rounds), opponents=run.opponents), path)


def read_run(path: Path) -> Run:
    file = RUN.read_json(_File, path)
    arenas = len(file.terms.arenas)
    payoffs = Payoffs.empty(arenas)
    for place, entrant in enumerate(file.parties):
        tables = entrant.results, entrant.leads
        if any([len(row) for row in table] != [arenas] * place for table in tables):
            raise InputError(f"{path}: parties[{place}]: it needs {place} rows of {arenas} results, and of leads")
        payoffs = payoffs.joined(entrant.heroes, *(np.reshape(table, (place, arenas)) for table in tables))
    for place, opponent in enumerate(file.opponents):
        if len(opponent.leads) != (count := min(FIELD, len(file.parties)) + place):
            raise InputError(f"{path}: opponents[{place}]: it needs {count} leads")
    return Run(file.terms, payoffs, tuple(file.rounds), file.opponents)
