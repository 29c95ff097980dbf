"""The rounds: solve the game so far, search for the best answer to its mixture, and add that to the game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice

import numpy as np

from hb_baselines.evaluation.intervals import score_interval
from hb_baselines.meta.harvest import answers, common_skills, rulers
from hb_baselines.meta.payoffs import Floats, Payoffs
from hb_baselines.meta.runs import Round, Run, Terms
from hb_env.content.generation.pack_parties import content_of
from hb_env.engine.terms import SLOTS
from hb_env.rosters.cbr.cases import Case, Outcome
from hb_env.rosters.cbr.cycle import Reasoner, new_case
from hb_env.rosters.cbr.env import Trial
from hb_env.rosters.party.domain import PartyDomain
from hb_env.rosters.party.edits import offers_of, stock_party
from hb_env.rosters.party.parties import Party, PartyQuery, skill_names
from hb_env.rosters.party.referee import Referee
from hb_env.rosters.party.search import adapted, field_of, known_for, race

FOUNDERS = 4
"""Drawn parties, with which the game begins."""
_LEADERS = 4
"""Of the game, that enter a round's first race."""
_HEATS = (3, 9, 24)
"""Longer than against one party, since a candidate must meet each part of the mixture."""
_CHECKED_PAIRINGS = 16
"""An answer's score is measured with as many matches as so many pairings have."""
_MOST_SHARE = 0.55
"""Of the cases, that one skill should be in."""
_GOLDEN = (5**0.5 - 1) / 2


def bouts_of(
    parties: Sequence[Party], mixture: Floats, arenas: Sequence[str], rng: np.random.Generator
) -> Iterator[PartyQuery]:
    """Without end. Any few in a row are close to the mixture's shares, and take the arenas in turn."""
    point, ends = rng.random(), np.cumsum(mixture)
    for arena in cycle(rng.permutation(arenas).tolist()):
        point = (point + _GOLDEN) % 1
        yield PartyQuery(parties[np.searchsorted(ends, point * ends[-1], side="right")], arena)


def _content(party: Party) -> list[str]:
    return sorted(map(content_of, party))


def _first_new(parties: Sequence[Party], payoffs: Payoffs) -> Party | None:
    known = [_content(party) for party in payoffs.parties]
    return next((party for party in parties if _content(party) not in known), None)


def _seed(rng: np.random.Generator) -> int:
    return int(rng.integers(2**62))


class Oracle:
    """A round depends only on the terms and on the run so far, so a run can be resumed."""

    def __init__(self, domain: PartyDomain, referee: Referee, terms: Terms) -> None:
        self._domain, self._referee, self._terms = domain, referee, terms
        self._arenas = domain.library.own_arenas

    def begin(self) -> Run:
        rng, payoffs = np.random.default_rng([self._terms.seed, 0]), Payoffs.empty(len(self._arenas))
        workshop = self._domain.workshop(PartyQuery((), self._arenas[0]))
        for _ in range(FOUNDERS):
            payoffs = self._joined(payoffs, adapted(workshop, stock_party(workshop, rng)), rng)
        return Run(self._terms, payoffs, ())

    def advance(self, run: Run) -> Run:
        """Every second round goes without the common skills, so that the game gains parties of other kinds."""
        payoffs, number = run.payoffs, len(run.rounds) + 1
        rng = np.random.default_rng([self._terms.seed, 1, number])
        without = [] if number % 2 else common_skills(payoffs)
        bouts = bouts_of(payoffs.parties, payoffs.mixture(), self._arenas, rng)
        best = self._search(payoffs, payoffs.ranking(), bouts, frozenset(without), rng)
        new = _first_new(best, payoffs)
        checks = list(islice(bouts, _CHECKED_PAIRINGS * len(self._arenas) * self._terms.matches))
        scores = (1 + self._referee.meet([new or best[0]], checks, 1, _seed(rng)).outcomes.ravel()) / 2
        done = Round(
            party=len(payoffs.parties) if new else None,
            without=without,
            score=scores.mean(),
            interval=score_interval(scores),
        )
        return replace(run, payoffs=self._joined(payoffs, new, rng) if new else payoffs, rounds=(*run.rounds, done))

    def counter(self, run: Run) -> Run:
        """Adds an answer to the parties that rule the game, without the skills of one or two of their builds."""
        payoffs, rng = run.payoffs, np.random.default_rng([self._terms.seed, 3, run.counters])
        ruling = rulers(payoffs)[:_LEADERS]
        parties = [payoffs.parties[place] for place in ruling]
        builds = [build for party in parties for build in party]
        without = frozenset(name for each in rng.choice(len(builds), 2) for name in builds[each].bar if name)
        ranking = np.argsort(-payoffs.leads[:, ruling].mean(axis=(1, 2)), kind="stable").tolist()
        lost = [len(without.intersection(skill_names(party))) for party in payoffs.parties]
        free = [place for place in ranking if lost[place] < SLOTS / 2]
        bouts = bouts_of(parties, np.ones(len(parties)), self._arenas, rng)
        new = _first_new(self._search(payoffs, free, bouts, without, rng), payoffs)
        return replace(run, payoffs=self._joined(payoffs, new, rng) if new else payoffs, counters=run.counters + 1)

    def cases(self, run: Run, source: str) -> list[tuple[Case, float]]:
        """The best answers, with their mean results under new dice."""
        found = answers(run.payoffs, self._arenas, _MOST_SHARE)
        rng = np.random.default_rng([self._terms.seed, 2])
        trials = [Trial(query, party, query.opponent, _seed(rng)) for query, party in found]
        results = self._referee.play(trials, 2 * self._terms.matches).outcomes.mean(axis=1)
        return [
            (new_case(self._domain, query, party, source), float(result))
            for (query, party), result in zip(found, results, strict=True)
        ]

    def _search(
        self,
        payoffs: Payoffs,
        leaders: Sequence[int],
        bouts: Iterator[PartyQuery],
        without: frozenset[str],
        rng: np.random.Generator,
    ) -> list[Party]:
        """Best first. A race starts from the leaders so far, and from the suggestion against one of the mixture."""
        found = enumerate(answers(payoffs, self._arenas))
        cases = [
            replace(new_case(self._domain, *answer, ""), id=str(number), outcome=Outcome.VICTORY)
            for number, answer in found
        ]
        reasoner = Reasoner(self._domain, cases)
        best = [payoffs.parties[place] for place in leaders[:_LEADERS]]
        for _ in range(self._terms.races):
            workshop = self._domain.workshop(replace(next(bouts), excluded=without))
            known = [*(adapted(workshop, party) for party in best), *known_for(reasoner, workshop, rng)]
            field = field_of(offers_of(reasoner, workshop), known, self._terms.candidates, rng)
            best = race(self._referee, bouts, field, rng, _HEATS)
        return best

    def _joined(self, payoffs: Payoffs, party: Party, rng: np.random.Generator) -> Payoffs:
        shape = len(payoffs.parties), len(self._arenas)
        if not (bouts := [PartyQuery(other, arena) for other in payoffs.parties for arena in self._arenas]):
            return payoffs.joined(party, np.zeros(shape), np.zeros(shape))
        played = self._referee.meet([party], bouts, self._terms.matches, _seed(rng))
        return payoffs.joined(party, *(each.mean(axis=2).reshape(shape) for each in played))
