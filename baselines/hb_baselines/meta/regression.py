"""Ratings from a survey, by ridge regression on the leads."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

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
_STEPS = 100


def _solved(times: Callable[[_Table], _Table], target: _Table) -> _Table:
    """By conjugate gradients, since the matrix that `times` applies is too large to hold."""
    solution, rest, direction = np.zeros_like(target), target, target
    for _ in range(_STEPS):
        if (size := np.vdot(rest, rest)) < 1e-6:
            break
        image = times(direction)
        step = size / np.vdot(direction, image)
        solution, rest = solution + step * direction, rest - step * image
        direction = rest + np.vdot(rest, rest) / size * direction
    return solution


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
    copies = sides[:, :, 0].reshape(len(settings), -1).astype(np.float32)
    lacking = (sides[:, 0, 1] - sides[:, 1, 1]).astype(np.float32)
    spreads = np.tile(_SPREADS, (copies.shape[1], 1))
    spreads[: len(PROFESSIONS)] *= _PROFESSION_SPREAD

    def leads(table: _Table) -> _Table:
        return np.asarray((copies @ table[:, :-1] * settings).reshape(len(matches), -1).sum(1) + lacking @ table[:, -1])

    def credits(points: _Table) -> _Table:
        """The transpose of `leads`."""
        return np.column_stack([copies.T @ (settings * points.repeat(2)[:, None]), points @ lacking])

    table = spreads * _solved(
        lambda each: spreads * credits(leads(spreads * each)) + _NOISE**2 * each,
        spreads * credits(np.array([match[3] for match in matches], np.float32)),
    )
    table[:, 0] -= table[:, :-1] @ usual
    rows = list(zip([*PROFESSIONS, *library.traits], table.astype(float).round(3).tolist(), strict=True))
    professions, skills = rows[: len(PROFESSIONS)], rows[len(PROFESSIONS) :]
    return RatingFile(professions=dict(professions), skills={name: row for name, row in skills if any(row)})
