"""How each party fares against each other one, and the mixture of them that none beats."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from hb_env.rosters.cbr.program import Program
from hb_env.rosters.party.parties import Party

Floats = NDArray[np.float64]

_PARTS = 10**6
"""Of the whole mixture, since a program's solution is rounded."""


def equilibrium(results: Floats) -> Floats:
    """The shares in a mixture that no row beats. The game is symmetric and zero-sum, so there is one."""
    program = Program()
    shares = [program.variable(0, _PARTS, whole=False) for _ in results]
    program.require([(share, 1) for share in shares], low=_PARTS, high=_PARTS)
    for row in results.tolist():
        program.require(list(zip(shares, row, strict=True)), high=0)
    parts = np.array(program.solve(), np.float64)
    return np.asarray(parts / parts.sum())


def _bordered(table: Floats, row: Floats) -> Floats:
    """With one more party. What one side wins, the other loses."""
    larger = np.pad(table, ((0, 1), (0, 1), (0, 0)))
    larger[-1, :-1], larger[:-1, -1] = row, -row
    return larger


@dataclass(frozen=True)
class Payoffs:
    """Both tables are (parties, opponents, arenas)."""

    parties: tuple[Party, ...]
    results: Floats
    """Means of 1 for a win, 0 for a draw and -1 for a loss."""
    leads: Floats
    """Mean leads in points."""

    @classmethod
    def empty(cls, arenas: int) -> Self:
        return cls((), *np.zeros((2, 0, 0, arenas)))

    def joined(self, party: Party, results: Floats, leads: Floats) -> "Payoffs":
        """With a party, and its figures against the others: (opponents, arenas)."""
        return Payoffs((*self.parties, party), _bordered(self.results, results), _bordered(self.leads, leads))

    @property
    def scores(self) -> Floats:
        """Shares of wins over all arenas, a draw counting half."""
        return np.asarray((1 + self.results.mean(axis=2)) / 2)

    def mixture(self) -> Floats:
        return equilibrium(self.results.mean(axis=2))

    def ranking(self) -> list[int]:
        """The parties' places, best first by their lead over the equilibrium."""
        return list(np.argsort(-(self.leads.mean(axis=2) @ self.mixture()), kind="stable").tolist())
