"""What skills and professions add to a party's lead, as `hb party meta` estimates it from matches."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import AfterValidator, Field

from hb_env.content.builds import TOP_BOUGHT_RANK, Build
from hb_env.content.professions import PROFESSIONS, profession_named
from hb_env.files.formats import Format
from hb_env.files.reading import Checked
from hb_env.rosters.cbr.similarity import Scores
from hb_env.rosters.party.library import PARTY_CONFIGS, Library, shrines_of
from hb_env.rosters.party.parties import Party, PartyQuery

RATINGS = Format("file of ratings")
SHIPPED_RATINGS = PARTY_CONFIGS / "ratings.json"
SETTING = 2 + 2 * len(PROFESSIONS)
"""The figures on which a worth depends: 1, the shrines, and the heroes of each profession on both sides."""

Tally = NDArray[np.float32 | np.int8]
"""(..., 2, items), for the professions and then the skills: the copies, and the ranks that they lack."""

_Row = Annotated[
    list[Annotated[float, Field(ge=-1000, le=1000)]], Field(min_length=SETTING + 1, max_length=SETTING + 1)
]


class RatingFile(Checked):
    """A row has a worth in points for each figure of the setting, and then one for each rank that is lacking."""

    professions: dict[Annotated[str, AfterValidator(profession_named)], _Row]
    skills: dict[str, _Row]


def no_ratings() -> RatingFile:
    return RatingFile(professions={}, skills={})


def read_ratings(path: Path) -> RatingFile:
    return RATINGS.read_json(RatingFile, path)


@cache
def shipped_ratings() -> RatingFile:
    return read_ratings(SHIPPED_RATINGS)


def setting_of(own: Tally, other: Tally, shrines: NDArray[np.float32] | int) -> Scores:
    """(..., `SETTING`), for tallies of one shape."""
    heroes = [each[..., 0, : len(PROFESSIONS)] for each in (own, other)]
    ones = np.ones_like(heroes[0][..., :1])
    return np.concatenate([ones, ones * np.expand_dims(shrines, -1), *heroes], axis=-1)


class Ratings:
    """A party's expected lead is the sum of its worths, less the opponent's. What has no row is worth 0, the mean."""

    def __init__(self, library: Library, rows: RatingFile) -> None:
        self._library, unrated = library, [0.0] * (SETTING + 1)
        self._places = {name: place for place, name in enumerate(library.traits, len(PROFESSIONS))}
        self._table = np.array(
            [rows.professions.get(name, unrated) for name in PROFESSIONS]
            + [rows.skills.get(name, unrated) for name in library.traits]
        )

    def tally(self, builds: Sequence[Build]) -> Tally:
        """Of them all together. A skill that the scenario does not have is left out."""
        tally = np.zeros((2, len(self._table)), np.float32)
        for build in builds:
            tally[0, list(PROFESSIONS).index(build.primary)] += 1
            for name in filter(self._places.__contains__, build.bar):
                tally[:, self._places[name]] += 1, self._lacking(build, name)
        return tally

    def leads(self, own: Tally, queries: Sequence[PartyQuery]) -> Scores:
        """Of the party of each tally, as a mean over the queries' opponents in their arenas."""
        leads = np.zeros(len(own))
        for query in queries:
            other = np.broadcast_to(self.tally(query.opponent), own.shape)
            leads += self._worth(own, other, query) - self._worth(other, own, query)
        return leads / len(queries)

    def skills(self, build: Build, party: Party, query: PartyQuery) -> Scores:
        """The worth of each of the library's skills, on a build in that party."""
        setting = setting_of(self.tally(party), self.tally(query.opponent), self._shrines(query))
        rows = self._table[len(PROFESSIONS) :]
        return np.asarray(rows[:, :-1] @ setting + rows[:, -1] * [self._lacking(build, name) for name in self._places])

    def _worth(self, own: Tally, other: Tally, query: PartyQuery) -> Scores:
        setting = setting_of(own, other, self._shrines(query))
        return np.asarray((own[:, 0] @ self._table[:, :-1] * setting).sum(axis=1) + own[:, 1] @ self._table[:, -1])

    def _shrines(self, query: PartyQuery) -> int:
        return shrines_of(self._library.arenas[query.arena])

    def _lacking(self, build: Build, name: str) -> int:
        ranks = (build.attributes.get(each, 0) for each in self._library.traits[name].scales)
        return TOP_BOUGHT_RANK - min(ranks, default=TOP_BOUGHT_RANK)
