"""The search for a party that beats a mixture of others. The rounds and the pools both use it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np

from hb_baselines.meta.harvest import answers, is_near, strongest
from hb_baselines.meta.payoffs import Floats
from hb_baselines.meta.runs import Run
from hb_env.content.builds import Build
from hb_env.content.generation.pack_parties import different
from hb_env.engine.terms import SLOTS, TEAM_SIZE
from hb_env.rosters.cbr.cases import Outcome
from hb_env.rosters.cbr.cycle import Reasoner, new_case
from hb_env.rosters.party.bars import Workshop
from hb_env.rosters.party.domain import PartyDomain
from hb_env.rosters.party.edits import RatedOffers, winners_for
from hb_env.rosters.party.parties import Party, PartyQuery
from hb_env.rosters.party.ratings import Ratings
from hb_env.rosters.party.referee import Referee
from hb_env.rosters.party.search import adapted, known_for, race, variation

_HEATS = (3, 9, 18)
"""Longer than against one party, since a candidate must meet each part of the mixture."""
_LEADERS = 3
"""Of the game, that enter the first race."""
_DRAFTS = 20
"""Drawn and rated for each place in the first race."""
_RATED_BOUTS = 12
_SWAPPED, _BEST_OFFERS = 0.25, 2
"""The chance that a candidate's skill gives way to one of the first offers."""
_GOLDEN = (5**0.5 - 1) / 2


def bouts_of(
    parties: Sequence[Party], mixture: Floats, arenas: Sequence[str], rng: np.random.Generator
) -> Iterator[PartyQuery]:
    """Without end. Any few in a row are close to the mixture's shares, and take the arenas in turn."""
    point, ends = rng.random(), np.cumsum(mixture)
    for arena in cycle(rng.permutation(arenas).tolist()):
        point = (point + _GOLDEN) % 1
        yield PartyQuery(parties[np.searchsorted(ends, point * ends[-1], side="right")], arena)


class Brief(NamedTuple):
    """What is asked of a search, besides beating its opponents."""

    professions: tuple[str, ...] = ()
    """That the party has."""
    without: Collection[str] = ()
    """Skills."""
    unlike: Sequence[Party] = ()
    """A candidate that is near one of these stays out, unless all are."""
    kin: Sequence[Party] = ()
    """Parents of drafts, beside the game's strongest parties."""
    effort: int = 1
    """Times the usual number of races."""


class Scout:
    """Knows the game as `run` has it: its strongest parties, its best answers as cases, and the ratings."""

    def __init__(self, domain: PartyDomain, referee: Referee, run: Run, ratings: Ratings) -> None:
        self._domain, self._referee, self._terms, self._ratings = domain, referee, run.terms, ratings
        self.arenas, parties = domain.library.own_arenas, run.payoffs.parties
        self.strongest = [parties[place] for place in strongest(run.payoffs)]
        cases = [
            replace(new_case(domain, *answer, ""), id=str(number), outcome=Outcome.VICTORY)
            for number, answer in enumerate(answers(parties, parties, run.payoffs.leads, self.arenas))
        ]
        self._reasoner = Reasoner(domain, cases)

    def search(self, bouts: Iterator[PartyQuery], rng: np.random.Generator, brief: Brief) -> list[Party]:
        """Best first. Known parties and well-rated drafts race first, and after that the leaders, edited."""
        size, best = self._terms.candidates, list[Party]()
        for _ in range(self._terms.races * brief.effort):
            query = replace(next(bouts), professions=brief.professions, excluded=frozenset(brief.without))
            workshop, winners = self._domain.workshop(query), winners_for(self._reasoner, query)
            if best:
                known, parents = best[:1], list(islice(cycle(best), size))
            else:
                leaders = [adapted(workshop, party) for party in self.strongest[:_LEADERS]]
                known = leaders + known_for(self._reasoner, workshop, rng)
                parents = self._drafts(query, brief.kin, list(islice(bouts, _RATED_BOUTS)), rng)[:size]
            field = [*known, *(self._edited(workshop, winners, party, rng) for party in parents)]
            new = [party for party in field if not any(is_near(party, each) for each in brief.unlike)]
            best = race(self._referee, bouts, new or field, rng, _HEATS)
        return best

    def _drafts(
        self, query: PartyQuery, kin: Sequence[Party], bouts: Sequence[PartyQuery], rng: np.random.Generator
    ) -> list[Party]:
        """First those that meet the query's wishes, and among them the best rated."""
        parents = [*self.strongest, *kin]
        builds = different([*self._domain.library.recruits, *(build for party in parents for build in party)])
        drafts = [self._draft(parents, builds, rng) for _ in range(_DRAFTS * self._terms.candidates)]
        leads = self._ratings.leads(np.array([self._ratings.tally(each) for each in drafts]), bouts)
        best = [drafts[place] for place in np.argsort(-leads.round(9), kind="stable")]
        return sorted(best, key=query.wishes_met, reverse=True)

    def _draft(self, parents: Sequence[Party], builds: Sequence[Build], rng: np.random.Generator) -> Party:
        """One of the parents, in which up to two heroes take any of the builds."""
        heroes = list(parents[int(rng.integers(len(parents)))])
        for hero in rng.integers(TEAM_SIZE, size=2).tolist():
            if self._domain.library.may_take(heroes, hero, build := builds[int(rng.integers(len(builds)))]):
                heroes[hero] = build
        return tuple(heroes)

    def _edited(self, workshop: Workshop, winners: Sequence[Party], draft: Party, rng: np.random.Generator) -> Party:
        """Either a small variation, or many skills swapped for better rated ones."""
        party, shape = adapted(workshop, draft), (TEAM_SIZE, SLOTS)
        offers = RatedOffers(workshop, winners, self._ratings, party)
        if rng.integers(2):
            return variation(offers, party, rng)
        choices = (rng.random(shape) < _SWAPPED) * rng.integers(1, 1 + _BEST_OFFERS, shape)
        return adapted(workshop, tuple(map(offers.swapped, party, choices.tolist())))
