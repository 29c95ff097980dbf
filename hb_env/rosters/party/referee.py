"""Playing parties against each other, all in one batch of real matches."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hb_env.battles import Battles
from hb_env.battles.arguments import MAX_THREADS, whole_number
from hb_env.content.armoury import Armoury
from hb_env.content.builds import legal
from hb_env.content.scenarios import load_scenario
from hb_env.content.terrain import pack_arenas
from hb_env.policies import PolicySpec, Seat
from hb_env.rosters.cbr.env import Trial
from hb_env.rosters.party.library import Library
from hb_env.rosters.party.parties import Party, PartyQuery

PartyTrial = Trial[PartyQuery, Party]

MAX_MATCHES = 1024
"""For one trial."""
_MOST_BUILDS = 500
"""That are kept packed from one batch to the next."""


class Results(NamedTuple):
    """Each is (trials, matches), as the trial's roster sees it."""

    outcomes: NDArray[np.int64]
    """1 a win, 0 a draw, -1 a loss."""
    leads: NDArray[np.int64]
    """In points, at the end."""


class Referee:
    """One policy plays both parties. Each seed is played twice, with the sides swapped."""

    batch_matches = 256
    """The most in a batch, unless one trial has more."""

    def __init__(self, library: Library, policy: PolicySpec = "shipped:utility", threads: int = 1) -> None:
        self._arenas, self._scenario = library.arenas, load_scenario(library.scenario)
        self._armoury = self._scenario.armoury.copy()
        self.full_lead = int(self._scenario.setup["rules"]["points_to_win"].item())
        self._policy = Seat(policy)
        self.name, self.version = self._policy.name, getattr(self._policy.policy, "version", None)
        self._threads = whole_number("threads", threads, 1, MAX_THREADS)

    def play(self, trials: Sequence[PartyTrial], matches: int) -> Results:
        step = max(self.batch_matches // whole_number("matches", matches, 1, MAX_MATCHES), 1)
        parts = self.play_batches([trials[first : first + step] for first in range(0, len(trials), step)], matches)
        return Results(*map(np.concatenate, zip(*parts, strict=True)))

    def meet(self, parties: Sequence[Party], bouts: Sequence[PartyQuery], matches: int, seed: int) -> Results:
        """Each party against each bout's opponent in its arena, all with the same dice: (parties, bouts, matches)."""
        seeds = range(seed, seed + len(bouts) * matches, matches)
        pairs = list(zip(bouts, seeds, strict=True))
        played = self.play(
            [Trial(bout, party, bout.opponent, each) for party in parties for bout, each in pairs], matches
        )
        return Results(*(each.reshape(len(parties), len(bouts), matches) for each in played))

    def play_batches(self, batches: Sequence[Sequence[PartyTrial]], matches: int) -> list[Results]:
        """A subclass may play them elsewhere."""
        return [self.play_batch(trials, matches) for trials in batches]

    def play_batch(self, trials: Sequence[PartyTrial], matches: int) -> Results:
        # The seed picks the first side, so that an odd number of matches favours neither colour.
        signs = np.array([[1 - 2 * ((trial.seed + number) % 2) for number in range(matches)] for trial in trials])
        battles = self._set_up(trials, signs)
        while True:
            result = battles.step(np.hstack([self._policy.act(battles, team) for team in (0, 1)]))
            if result.done.all():
                red, blue = battles.points.T
                return Results(result.outcome.reshape(signs.shape) * signs, (red - blue).reshape(signs.shape) * signs)

    def _armoury_for(self, trials: Sequence[PartyTrial]) -> Armoury:
        """With all their builds. Packing one takes about as long as a match."""
        if len(self._armoury.builds) > _MOST_BUILDS:
            self._armoury = self._scenario.armoury.copy()
        armoury = self._armoury
        builds = {id(build): build for trial in trials for build in (*trial.roster, *trial.opponent)}
        armoury.issue([legal(build, armoury.catalogue, armoury.game) for build in builds.values()])
        return armoury

    def _set_up(self, trials: Sequence[PartyTrial], signs: NDArray[np.int64]) -> Battles:
        names, numbers = np.unique([trial.query.arena for trial in trials], return_inverse=True)
        arenas, corners = pack_arenas([self._arenas[name] for name in names])
        whole = replace(self._scenario, arenas=arenas, corners=corners, armoury=self._armoury_for(trials))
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
