"""Opponents that the cases do not answer well. Against the game's own parties, a suggestion nearly always wins."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from hb_baselines.meta.harvest import is_near, pools, teachable
from hb_baselines.meta.oracle import bouts_of
from hb_baselines.meta.payoffs import Floats, Payoffs
from hb_env.rosters.cbr.cases import Case
from hb_env.rosters.cbr.cycle import Reasoner
from hb_env.rosters.cbr.env import Trial
from hb_env.rosters.party.domain import PartyDomain
from hb_env.rosters.party.edits import Offers
from hb_env.rosters.party.parties import Party, PartyQuery
from hb_env.rosters.party.referee import Referee
from hb_env.rosters.party.search import variation

_HEATS = (1, 2)
"""Matches in each arena, against the suggestion and against the equilibrium alike."""
_TRIES = 4
"""Variations drawn for each place in a field, since many are too near a known party."""


class Rivals:
    """Varies each pooled party, for the best lead over the party suggested against it and over the equilibrium."""

    def __init__(
        self, domain: PartyDomain, referee: Referee, payoffs: Payoffs, cases: Sequence[Case], seed: int
    ) -> None:
        self._domain, self._referee, self._payoffs = domain, referee, payoffs
        self._reasoner, self._arenas = Reasoner(domain, cases), domain.library.own_arenas
        self._rng = np.random.default_rng([seed, 4])
        self._bouts = bouts_of(payoffs.parties, payoffs.mixture(), self._arenas, self._rng)

    def pools(self, candidates: int) -> dict[bool, list[Party]]:
        """By whether they are held out. No variation is near another, or near a party that cases may have."""
        parties, found = self._payoffs.parties, dict[bool, list[Party]]()
        known = [parties[place] for place in teachable(self._payoffs)]
        for held_out, places in pools(self._payoffs).items():
            for party in (parties[place] for place in places):
                workshop = self._domain.workshop(PartyQuery(party, self._arenas[0]))
                offers = Offers(workshop, [parties[place] for place in self._rng.permutation(places)])
                drawn = (variation(offers, party, self._rng) for _ in range(_TRIES * candidates))
                new = (each for each in drawn if not any(is_near(each, other) for other in known))
                known.append(self._hardest([party, *islice(new, candidates - 1)]))
                found.setdefault(held_out, []).append(known[-1])
        return found

    def _hardest(self, field: list[Party]) -> Party:
        if not self._reasoner.cases:
            return field[0]
        leads = np.zeros(len(field))
        for matches in _HEATS:
            leads += self._leads(field, matches)
            kept = np.argsort(-leads, kind="stable")[: 1 + len(field) // 5]
            field, leads = [field[each] for each in kept], leads[kept]
        return field[0]

    def _leads(self, field: list[Party], matches: int) -> Floats:
        seed, trials = int(self._rng.integers(2**62)), []
        common = list(islice(self._bouts, len(self._arenas)))
        for party in field:
            answers = [
                PartyQuery(self._reasoner.suggest(PartyQuery(party, each)).roster, each) for each in self._arenas
            ]
            trials += [Trial(bout, party, bout.opponent, seed + step) for step, bout in enumerate([*answers, *common])]
        return np.asarray(self._referee.play(trials, matches).leads.reshape(len(field), -1).sum(axis=1), np.float64)
