"""The pools of opponents: new parties, found after the cases and the ratings, which therefore know none of them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice

import numpy as np

from hb_baselines.meta.harvest import is_near, strongest
from hb_baselines.meta.oracle import bouts_of
from hb_baselines.meta.payoffs import Floats
from hb_baselines.meta.runs import Opponent, Run
from hb_env.content.generation.pack_parties import different
from hb_env.content.professions import PROFESSIONS
from hb_env.engine.terms import SLOTS, TEAM_SIZE
from hb_env.rosters.party.domain import PartyDomain
from hb_env.rosters.party.edits import RatedOffers
from hb_env.rosters.party.parties import Party, PartyQuery
from hb_env.rosters.party.ratings import Ratings
from hb_env.rosters.party.referee import Referee
from hb_env.rosters.party.search import adapted, race

_SOFTNESS = 1.0
"""In points. Leads over a pool that are this near the best count almost as much."""
_DRAFTS = 20
"""Drawn and rated for each place in the first race."""
_RATED_BOUTS = 12
_SWAPPED, _BEST_OFFERS = 0.25, 2
"""The chance that a candidate's skill gives way to one of the first offers."""
_HEATS = (3, 9, 15)


def ruling_shares(pool: Sequence[Opponent], known: int) -> Floats:
    """For the `known` parties and then the pool's: most for those that lead the pool by most."""
    leads = np.zeros((known + len(pool),) * 2)
    for place, each in enumerate(pool, known):
        leads[place, :place] = each.leads
    means = (leads - leads.T)[:, known:].sum(axis=1) / max(len(pool), 1)
    shares = np.exp((means - means.max()) / _SOFTNESS)
    return np.asarray(shares / shares.sum())


class Challengers:
    """Each answers the game's equilibrium, to be strong, and the parties that rule its pool so far, so that none does.

    The professions take turns to be wanted in it. The two pools never meet, and neither meets a suggestion.
    """

    def __init__(self, domain: PartyDomain, referee: Referee, run: Run, ratings: Ratings) -> None:
        self._domain, self._referee, self._terms, self._ratings = domain, referee, run.terms, ratings
        self._parties, self._mixture = run.payoffs.parties, run.payoffs.mixture()
        self._parents = [self._parties[place] for place in strongest(run.payoffs)]
        self._builds = different([*domain.library.recruits, *(build for party in self._parents for build in party)])

    def extended(self, run: Run, held_out: bool) -> Run:
        """With one more opponent in that pool."""
        pool, arenas = run.pools[held_out], self._domain.library.own_arenas
        rng = np.random.default_rng([self._terms.seed, 5, held_out, len(pool)])
        rivals = [*self._parents, *(each.heroes for each in pool)]
        shares = np.append(self._mixture, ruling_shares(pool, len(self._parents)))
        bouts = bouts_of([*self._parties, *rivals], shares, arenas, rng)
        known = [*self._parties, *(each.heroes for side in run.pools.values() for each in side)]
        party = self._search(list(PROFESSIONS)[len(pool) % len(PROFESSIONS)], bouts, known, rng)
        meetings = [PartyQuery(rival, arena) for rival in rivals for arena in arenas]
        leads = self._referee.meet([party], meetings, 1, int(rng.integers(2**62))).leads.reshape(len(rivals), -1)
        new = Opponent(heroes=party, leads=leads.mean(axis=1).round(2).tolist())
        return replace(run, pools=run.pools | {held_out: (*pool, new)})

    def _search(self, wanted: str, bouts: Iterator[PartyQuery], known: list[Party], rng: np.random.Generator) -> Party:
        """The first race is of the best rated drafts, edited, and each other of the leaders, edited again.

        A candidate that is near a known party stays out, unless all are.
        """
        size = math.ceil(self._terms.candidates / 2)
        drafts = [self._draft(wanted, rng) for _ in range(_DRAFTS * size)]
        leads = self._ratings.leads(
            np.array([self._ratings.tally(each) for each in drafts]), list(islice(bouts, _RATED_BOUTS))
        )
        best: list[Party] = [drafts[place] for place in np.argsort(-leads.round(9), kind="stable")[:size]]
        holder: list[Party] = []
        for _ in range(self._terms.races):
            field = [*holder, *(self._edited(party, wanted, next(bouts), rng) for party in islice(cycle(best), size))]
            new = [party for party in field if not any(is_near(party, each) for each in known)]
            best = race(self._referee, bouts, new or field, rng, _HEATS)
            holder = best[:1]
        return best[0]

    def _draft(self, wanted: str, rng: np.random.Generator) -> Party:
        """A strong party, in which one hero gives way to one of the wanted profession, and one to any."""
        heroes, (first, second) = list(self._parents[rng.integers(len(self._parents))]), rng.choice(TEAM_SIZE, 2)
        own = [build for build in self._builds if build.primary == wanted] or self._builds
        heroes[second] = self._builds[rng.integers(len(self._builds))]
        heroes[first] = own[rng.integers(len(own))]
        return tuple(heroes)

    def _edited(self, draft: Party, wanted: str, bout: PartyQuery, rng: np.random.Generator) -> Party:
        workshop = self._domain.workshop(replace(bout, professions=(wanted,)))
        party = adapted(workshop, draft)
        offers, shape = RatedOffers(workshop, [], self._ratings, party), (TEAM_SIZE, SLOTS)
        choices = (rng.random(shape) < _SWAPPED) * rng.integers(1, 1 + _BEST_OFFERS, shape)
        return adapted(workshop, tuple(map(offers.swapped, party, choices.tolist())))
