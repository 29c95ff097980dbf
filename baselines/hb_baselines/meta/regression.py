"""Ratings from a survey, by ridge regression on the leads."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, lsqr

from hb_baselines.meta.survey import Batch
from hb_env.content.professions import PROFESSIONS
from hb_env.rosters.party.library import Library, shrines_of
from hb_env.rosters.party.ratings import SETTING, RatingFile, Ratings, no_ratings, setting_of

_Table = NDArray[np.float32]

_NOISE = 8.0
"""Of a match's lead, in points. The spreads below are what is expected of a worth before any match."""
_SPREADS = np.array([0.8, *[0.16] * (SETTING - 1), 0.13], np.float32)
"""For each column of a skill's row."""
_PROFESSION_SPREAD = 3
"""Times those of a skill."""
_TOLERANCE = 1e-4


def _tallies(ratings: Ratings, batch: Batch) -> NDArray[np.int8]:
    """(matches, sides, 2, items). Small numbers, since a survey is long."""
    of_builds = np.array([ratings.tally([each]) for each in batch.builds], np.int8)
    return np.asarray(of_builds[np.array([match[:2] for match in batch.matches])].sum(axis=2, dtype=np.int8))


def fitted(library: Library, batches: Sequence[Batch]) -> RatingFile:
    """Only a skill that was in a match gets a row.

    Settings count from their means while it fits, so that the penalty draws a worth to its usual one.
    """
    if not batches:
        return no_ratings()
    blank, matches = Ratings(library, no_ratings()), [match for batch in batches for match in batch.matches]
    sides = np.concatenate([_tallies(blank, batch) for batch in batches])
    shrines = np.array([[shrines_of(library.arenas[library.own_arenas[match[2]]])] for match in matches], np.float32)
    settings = setting_of(sides, sides[:, ::-1], shrines).astype(np.float32)
    usual = settings.mean(axis=(0, 1)) * (np.arange(SETTING) > 0)
    settings = ((settings - usual) * np.array([[1], [-1]], np.float32)).reshape(-1, SETTING)
    copies = csr_array(sides[:, :, 0].reshape(len(settings), -1), dtype=np.float32)
    lacking = csr_array(sides[:, 0, 1] - sides[:, 1, 1], dtype=np.float32)
    spreads = np.tile(_SPREADS, (copies.shape[1], 1))
    spreads[: len(PROFESSIONS)] *= _PROFESSION_SPREAD

    def leads(worths: _Table) -> _Table:
        """Of the matches, from worths in units of their spreads."""
        table = spreads * worths.reshape(spreads.shape)
        return np.asarray((copies @ table[:, :-1] * settings).reshape(len(matches), -1).sum(1) + lacking @ table[:, -1])

    def credits(points: _Table) -> _Table:
        """The transpose of `leads`."""
        table = np.column_stack([copies.T @ (settings * points.repeat(2)[:, None]), points @ lacking])
        return np.ravel(spreads * table)

    design = LinearOperator((len(matches), spreads.size), leads, credits, dtype=np.float32)
    worths, *_ = lsqr(design, np.array([match[3] for match in matches], np.float32), _NOISE, _TOLERANCE, _TOLERANCE)
    table = spreads * worths.reshape(spreads.shape)
    table[:, 0] -= table[:, :-1] @ usual
    rows = list(zip([*PROFESSIONS, *library.traits], table.astype(float).round(3).tolist(), strict=True))
    professions, skills = rows[: len(PROFESSIONS)], rows[len(PROFESSIONS) :]
    return RatingFile(professions=dict(professions), skills={name: row for name, row in skills if any(row)})
