"""Matches between random variations of the game's parties, from which skills are rated."""

from itertools import compress
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from hb_baselines.meta.payoffs import Payoffs
from hb_env.content.builds import Build
from hb_env.engine.terms import SLOTS, TEAM_SIZE
from hb_env.files.formats import Format
from hb_env.files.reading import Checked
from hb_env.rosters.cbr.env import Trial
from hb_env.rosters.party.bars import Bar, Workshop
from hb_env.rosters.party.edits import stock_party
from hb_env.rosters.party.parties import PartyQuery
from hb_env.rosters.party.referee import Referee
from hb_env.rosters.party.search import adapted

SURVEY = Format("survey of hb party meta")
MAX_SURVEY = 100_000
"""Matches in a whole run, since they are all fitted at once."""
_KNOWN, _DRAWN = 24, 8
"""Parties whose builds a batch varies: from the game's better two thirds, and of stock builds."""
_CHANGED = 0.3
"""The chance that a build's skill is swapped, and that a party's hero is."""

_Place = Annotated[int, Field(ge=0)]
_Lead = Annotated[int, Field(ge=-(2**31), le=2**31)]
_Heroes = Annotated[list[_Place], Field(min_length=TEAM_SIZE, max_length=TEAM_SIZE)]


class Batch(Checked):
    """A round's matches. They share their builds, since packing one takes about as long as a match."""

    builds: list[Build]
    matches: Annotated[list[tuple[_Heroes, _Heroes, _Place, _Lead]], Field(min_length=1)]
    """Two parties as places in `builds`, the arena's place in the scenario, and the first party's lead."""

    @model_validator(mode="after")
    def _has_its_builds(self) -> Self:
        if (last := max(max(*own, *other) for own, other, *_ in self.matches)) >= len(self.builds):
            raise ValueError(f"a match has build {last}, and there are {len(self.builds)}")
        return self


class Survey(Checked):
    batches: tuple[Batch, ...] = ()


def _scrambled(workshop: Workshop, build: Build, rng: np.random.Generator) -> Build:
    """With some skills swapped for any that work, and need no ranks but those that it has."""
    names, bar = list(compress(workshop.library.traits, workshop.library.trained(build))), Bar(workshop, build)
    for slot in rng.permutation(SLOTS)[: rng.binomial(SLOTS, _CHANGED)].tolist():
        order = rng.permutation(names).tolist()
        bar.slots[slot] = next(bar.alternatives(slot, keeps_bonuses=False, order=order), bar.slots[slot])
    return bar.build()


def surveyed(workshop: Workshop, referee: Referee, payoffs: Payoffs, size: int, rng: np.random.Generator) -> Batch:
    """Each match differs from the next in many skills at once, so it tells a little about each."""
    ranking, arenas = payoffs.ranking(), workshop.library.own_arenas
    parties = [payoffs.parties[place] for place in rng.choice(ranking[: len(ranking) * 2 // 3], _KNOWN)]
    parties += [adapted(workshop, stock_party(workshop, rng)) for _ in range(_DRAWN)]
    builds = [_scrambled(workshop, build, rng) for party in parties for build in party]
    sides = TEAM_SIZE * rng.integers(_KNOWN, size=(size, 2, 1)) + np.arange(TEAM_SIZE)
    sides = np.where(rng.random(sides.shape) < _CHANGED, rng.integers(len(builds), size=sides.shape), sides)
    rows, trials = [(ours, theirs, number % len(arenas)) for number, (ours, theirs) in enumerate(sides.tolist())], []
    for ours, theirs, arena in rows:
        own, other = (tuple(builds[place] for place in side) for side in (ours, theirs))
        trials.append(Trial(PartyQuery(other, arenas[arena]), own, other, int(rng.integers(2**62))))
    leads = referee.play(trials, 1).leads.ravel().tolist()
    return Batch(builds=builds, matches=[(*row, lead) for row, lead in zip(rows, leads, strict=True)])
