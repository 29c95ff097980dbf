"""The rounds: solve the game so far, search for the best answer to its mixture, and add that to the game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import cycle, islice

import numpy as np

from hb_baselines.evaluation.intervals import score_interval
from hb_baselines.meta.harvest import answers, denied, over_like_ones
from hb_baselines.meta.payoffs import Floats, Payoffs
from hb_baselines.meta.runs import Round, Run, Terms
from hb_baselines.meta.scout import Brief, Scout, bouts_of
from hb_env.content.generation.pack_parties import content_of
from hb_env.content.professions import PROFESSIONS
from hb_env.rosters.cbr.cases import Case
from hb_env.rosters.cbr.cycle import new_case
from hb_env.rosters.cbr.env import Trial
from hb_env.rosters.party.domain import PartyDomain
from hb_env.rosters.party.edits import stock_party
from hb_env.rosters.party.parties import Party, PartyQuery
from hb_env.rosters.party.ratings import Ratings
from hb_env.rosters.party.referee import Referee
from hb_env.rosters.party.search import adapted

FOUNDERS = 4
"""Drawn parties, with which the game begins."""
_CHECKED_PAIRINGS = 16
"""An answer's score is measured with as many matches as so many pairings have."""
_MOST_SHARE = 0.55
"""Of the cases, that one skill should be in."""


def _content(party: Party) -> list[str]:
    return sorted(map(content_of, party))


def _first_new(parties: Sequence[Party], payoffs: Payoffs) -> Party | None:
    known = [_content(party) for party in payoffs.parties]
    return next((party for party in parties if _content(party) not in known), None)


def _seed(rng: np.random.Generator) -> int:
    return int(rng.integers(2**62))


def toured(
    referee: Referee,
    party: Party,
    others: Sequence[Party],
    arenas: Sequence[str],
    matches: int,
    rng: np.random.Generator,
) -> list[Floats]:
    """The party's mean results and its mean leads: (others, arenas)."""
    shape = len(others), len(arenas)
    if not (bouts := [PartyQuery(other, arena) for other in others for arena in arenas]):
        return list(np.zeros((2, *shape)))
    return [each.mean(axis=2).reshape(shape) for each in referee.meet([party], bouts, matches, _seed(rng))]


class Oracle:
    """A round depends only on the terms, the run so far and the ratings, so a run can be resumed."""

    def __init__(self, domain: PartyDomain, referee: Referee, terms: Terms) -> None:
        self._domain, self._referee, self._terms = domain, referee, terms
        self._arenas = domain.library.own_arenas

    def begin(self) -> Run:
        rng, payoffs = np.random.default_rng([self._terms.seed, 0]), Payoffs.empty(len(self._arenas))
        workshop = self._domain.workshop(PartyQuery((), self._arenas[0]))
        for _ in range(FOUNDERS):
            payoffs = self._joined(payoffs, adapted(workshop, stock_party(workshop, rng)), rng)
        return Run(self._terms, payoffs, ())

    def advance(self, run: Run, ratings: Ratings) -> Run:
        """Adds the answer to the equilibrium, and a counter to one strong party."""
        payoffs, scout = run.payoffs, Scout(self._domain, self._referee, run, ratings)
        rng = np.random.default_rng([self._terms.seed, 1, len(run.rounds)])
        bouts = bouts_of(payoffs.parties, payoffs.mixture(), self._arenas, rng)
        best = scout.search(bouts, rng, Brief())
        answer = _first_new(best, payoffs)
        checks = list(islice(bouts, _CHECKED_PAIRINGS * len(self._arenas) * self._terms.matches))
        scores = (1 + self._referee.meet([answer or best[0]], checks, 1, _seed(rng)).outcomes.ravel()) / 2
        done = Round(
            party=len(payoffs.parties) if answer else None, score=scores.mean(), interval=score_interval(scores)
        )
        payoffs = self._joined(payoffs, answer, rng)
        counter = _first_new(self._counters(scout, payoffs, len(run.rounds), rng), payoffs)
        return replace(run, payoffs=self._joined(payoffs, counter, rng), rounds=(*run.rounds, done))

    def _counters(self, scout: Scout, payoffs: Payoffs, number: int, rng: np.random.Generator) -> list[Party]:
        """In turn without some common skills, and with the next profession, so that the game explores other kinds."""
        target = scout.strongest[rng.integers(len(scout.strongest))]
        if number % 2:
            brief = Brief(without=denied(scout.strongest, rng), unlike=payoffs.parties)
        else:
            brief = Brief(professions=(list(PROFESSIONS)[number // 2 % len(PROFESSIONS)],), unlike=payoffs.parties)
        return scout.search(cycle(PartyQuery(target, arena) for arena in self._arenas), rng, brief)

    def cases(self, run: Run, source: str, progress: Callable[[int, int], None]) -> list[tuple[Case, float]]:
        """The best answers to the game's parties, with their mean results under new dice.

        A training opponent may be an answer. None has a case of its own, which would leave a learner little to gain.
        """
        rng, game, training = np.random.default_rng([self._terms.seed, 2]), run.payoffs.parties, run.pools[False]
        rows = list(run.payoffs.leads)
        for number, party in enumerate(training, 1):
            rows.append(toured(self._referee, party, game, self._arenas, self._terms.matches, rng)[1])
            progress(number, len(training))
        leads = over_like_ones(np.array(rows), game, self._domain.similarity)
        found = answers([*game, *training], game, leads, self._arenas, _MOST_SHARE)
        trials = [Trial(query, party, query.opponent, _seed(rng)) for query, party in found]
        results = self._referee.play(trials, 2 * self._terms.matches).outcomes.mean(axis=1)
        return [
            (new_case(self._domain, query, party, source), float(result))
            for (query, party), result in zip(found, results, strict=True)
        ]

    def _joined(self, payoffs: Payoffs, party: Party | None, rng: np.random.Generator) -> Payoffs:
        if party is None:
            return payoffs
        return payoffs.joined(
            party, *toured(self._referee, party, payoffs.parties, self._arenas, self._terms.matches, rng)
        )
