"""Finding a better party for one query: variations of known ones, raced against the opponent in real matches."""

import math
from collections.abc import Sequence

import numpy as np

from hb_env.engine.terms import SLOTS, TEAM_SIZE
from hb_env.rosters.cbr.cycle import NEIGHBOURS, Reasoner
from hb_env.rosters.cbr.env import Trial
from hb_env.rosters.party.bars import Workshop
from hb_env.rosters.party.edits import stock_party, swapped
from hb_env.rosters.party.naive import overwrite
from hb_env.rosters.party.parties import Party, PartyQuery
from hb_env.rosters.party.referee import Referee
from hb_env.rosters.party.repair import repair

HEAT_MATCHES = (2, 4, 12)
"""For each party in each heat of a race. The best quarter of the field goes on to the next."""
_FARTHEST_ALTERNATIVE = 8
_STRANGERS = 3
"""Cases drawn at random that join the retrieved ones in a race, so that a good idea spreads."""


def _adapted(workshop: Workshop, party: Party) -> Party:
    return repair(workshop, overwrite(workshop, party, workshop.query).roster).roster


def variation(workshop: Workshop, party: Party, known: Sequence[Party], rng: np.random.Generator) -> Party:
    """One or two changes: a hero takes a shipped build or one of a `known` party, or a build swaps a skill."""
    heroes = list(party)
    for _ in range(rng.integers(1, 3)):
        hero, kind = rng.integers(TEAM_SIZE), rng.integers(3)
        if kind == 0:
            choices = np.zeros(SLOTS, int)
            choices[rng.integers(SLOTS)] = rng.integers(1, _FARTHEST_ALTERNATIVE + 1)
            old, new = heroes[hero], swapped(workshop, heroes[hero], choices.tolist())
            heroes = [new if each == old else each for each in heroes]
        else:
            donors = workshop.stock if kind == 1 else known[int(rng.integers(len(known)))]
            heroes[hero] = donors[rng.integers(len(donors))]
    return _adapted(workshop, tuple(heroes))


def field_for(
    reasoner: Reasoner[PartyQuery, Party], workshop: Workshop, size: int, rng: np.random.Generator
) -> list[Party]:
    """Legal candidates: the suggestion first, then other cases adapted, then variations, half of them of the first.

    Parties of shipped builds make up for a lack of cases.
    """
    query = workshop.query
    cases = [case for case, _ in reasoner.retrieve(query)]
    usable = reasoner.cases
    cases += [usable[each] for each in rng.permutation(len(usable))[:_STRANGERS]]
    known = [reasoner.adapt(query, case).roster for case in cases[:size]]
    while len(known) < min(NEIGHBOURS + _STRANGERS, size):
        known.append(_adapted(workshop, stock_party(workshop, rng)))
    parents = [known[0 if rng.random() < 0.5 else rng.integers(len(known))] for _ in range(size - len(known))]
    return known + [variation(workshop, parent, known, rng) for parent in parents]


def race(referee: Referee, query: PartyQuery, rival: Party, field: Sequence[Party], rng: np.random.Generator) -> Party:
    """The party of `field` with the best lead in points, which tells parties apart sooner than their wins do.

    The first one is the holder: it stays in to the last heat, and wins a tie.
    """
    running = [party for number, party in enumerate(field) if party not in field[:number]]
    leads = np.zeros(len(running))
    for heat, matches in enumerate(HEAT_MATCHES):
        if heat:
            kept = sorted({0, *np.argsort(-leads, kind="stable")[: math.ceil(len(running) / 4)].tolist()})
            running, leads = [running[each] for each in kept], leads[kept]
        seed = int(rng.integers(2**62))
        leads += referee.play([Trial(query, party, rival, seed) for party in running], matches).leads.sum(axis=1)
    return running[int(leads.argmax())]
