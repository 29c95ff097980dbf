"""Playing parties against each other, all in one batch of real matches."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hb_env.battles import Battles
from hb_env.battles.arguments import MAX_THREADS, whole_number
from hb_env.content.scenarios import load_scenario
from hb_env.content.terrain import pack_arenas
from hb_env.policies import PolicySpec, Seat
from hb_env.rosters.cbr.env import Trial
from hb_env.rosters.party.library import Library
from hb_env.rosters.party.parties import Party, PartyQuery

PartyTrial = Trial[PartyQuery, Party]

MAX_MATCHES = 1024
"""For one trial, and in one batch."""


class Results(NamedTuple):
    """Each is (trials, matches), as the trial's roster sees it."""

    outcomes: NDArray[np.int64]
    """1 a win, 0 a draw, -1 a loss."""
    leads: NDArray[np.int64]
    """In points, at the end."""


class Referee:
    """One policy plays both parties. Each seed is played twice, with the sides swapped."""

    def __init__(self, library: Library, policy: PolicySpec = "shipped:utility", threads: int = 1) -> None:
        self._arenas, self._scenario = library.arenas, load_scenario(library.scenario)
        self.full_lead = int(self._scenario.setup["rules"]["points_to_win"].item())
        self._policy = Seat(policy)
        self.name = self._policy.name
        self._threads = whole_number("threads", threads, 1, MAX_THREADS)

    def play(self, trials: Sequence[PartyTrial], matches: int) -> Results:
        step = MAX_MATCHES // whole_number("matches", matches, 1, MAX_MATCHES)
        parts = [self._play_batch(trials[first : first + step], matches) for first in range(0, len(trials), step)]
        return Results(*map(np.concatenate, zip(*parts, strict=True)))

    def _play_batch(self, trials: Sequence[PartyTrial], matches: int) -> Results:
        # The seed picks the first side, so that an odd number of matches favours neither colour.
        signs = np.array([[1 - 2 * ((trial.seed + number) % 2) for number in range(matches)] for trial in trials])
        battles = self._set_up(trials, signs)
        while True:
            result = battles.step(np.hstack([self._policy.act(battles, team) for team in (0, 1)]))
            if result.done.all():
                red, blue = battles.points.T
                return Results(result.outcome.reshape(signs.shape) * signs, (red - blue).reshape(signs.shape) * signs)

    def _set_up(self, trials: Sequence[PartyTrial], signs: NDArray[np.int64]) -> Battles:
        """A new batch each time, since an armoury keeps every build that it has seen."""
        names, numbers = np.unique([trial.query.arena for trial in trials], return_inverse=True)
        arenas, corners = pack_arenas([self._arenas[name] for name in names])
        whole = replace(self._scenario, arenas=arenas, corners=corners)
        battles, matches = Battles(whole, signs.size, threads=self._threads), signs.shape[1]
        seeds = [trial.seed + number // 2 for trial in trials for number in range(matches)]
        sides = [
            (trial.roster, trial.opponent)[::sign] for trial, row in zip(trials, signs, strict=True) for sign in row
        ]
        for number in range(len(names)):
            rows = np.flatnonzero(numbers.repeat(matches) == number)
            scenario = replace(whole, arenas=arenas[number : number + 1])
            red, blue = zip(*(sides[row] for row in rows), strict=True)
            there = Battles(scenario, len(rows), [seeds[row] for row in rows], red=red, blue=blue)
            battles.restore(there.snapshot(), rows)
        return battles
