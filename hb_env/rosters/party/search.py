"""Finding a better party: variations of known ones, raced against opponents in real matches."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from hb_env.engine.terms import SLOTS, TEAM_SIZE
from hb_env.rosters.cbr.cycle import NEIGHBOURS, Reasoner
from hb_env.rosters.party.bars import Workshop
from hb_env.rosters.party.edits import Offers, stock_party
from hb_env.rosters.party.naive import overwrite
from hb_env.rosters.party.parties import Party, PartyQuery
from hb_env.rosters.party.referee import Referee
from hb_env.rosters.party.repair import repair
from hb_env.rosters.party.retrieval import read_case

HEAT_MATCHES = (2, 4, 12)
"""For each party in each heat of a race. The best quarter of the field goes on to the next."""
_FARTHEST_ALTERNATIVE = 8
_STRANGERS = 3
"""Cases drawn at random that join the retrieved ones in a race, so that a good idea spreads."""


def adapted(workshop: Workshop, party: Party) -> Party:
    return repair(workshop, overwrite(workshop, party, workshop.query).roster).roster


def variation(offers: Offers, party: Party, rng: np.random.Generator) -> Party:
    """One or two changes: a build swaps a skill, or a hero takes a winner's build, an ally's, or any of the stock."""
    heroes = list(party)
    for _ in range(rng.integers(1, 3)):
        hero, kind = int(rng.integers(TEAM_SIZE)), rng.integers(4)
        old = heroes[hero]
        if kind < 2:
            choices = np.zeros(SLOTS, int)
            choices[rng.integers(SLOTS)] = rng.integers(1, _FARTHEST_ALTERNATIVE + 1)
            new = offers.swapped(old, choices.tolist())
            heroes = [new if each == old else each for each in heroes]
        else:
            donors = offers.workshop.stock if kind == 2 else [*offers.builds(heroes, hero), *heroes]
            donors = [each for each in donors if offers.workshop.library.may_take(heroes, hero, each)] or [old]
            heroes[hero] = donors[rng.integers(len(donors))]
    return adapted(offers.workshop, tuple(heroes))


def known_for(reasoner: Reasoner[PartyQuery, Party], workshop: Workshop, rng: np.random.Generator) -> list[Party]:
    """The suggestion, then other cases adapted. Stock parties make up for a lack of cases within the limit."""
    query, usable = workshop.query, reasoner.cases
    cases = [case for case, _ in reasoner.retrieve(query)]
    cases += [usable[each] for each in rng.permutation(len(usable))[:_STRANGERS]]
    known = [
        reasoner.adapt(query, case).roster for case in cases if workshop.library.is_within_limit(read_case(case)[0])
    ]
    return known + [adapted(workshop, stock_party(workshop, rng)) for _ in range(NEIGHBOURS + _STRANGERS - len(known))]


def field_of(offers: Offers, known: Sequence[Party], size: int, rng: np.random.Generator) -> list[Party]:
    """Legal candidates: the known ones, then variations, half of them of the first."""
    parents = [known[0 if rng.random() < 0.5 else int(rng.integers(len(known)))] for _ in range(size - len(known))]
    return [*known[:size], *(variation(offers, parent, rng) for parent in parents)]


def race(
    referee: Referee,
    bouts: Iterator[PartyQuery],
    field: Sequence[Party],
    rng: np.random.Generator,
    heats: Sequence[int] = HEAT_MATCHES,
) -> list[Party]:
    """The last heat of `field`, best first by lead in points, which tells parties apart sooner than their wins do.

    All play one match of each of the next `bouts`, with the same dice. The first party is the holder: it stays in to
    the last heat, and wins a tie.
    """
    running = [party for number, party in enumerate(field) if party not in field[:number]]
    leads = np.zeros(len(running))
    for heat, matches in enumerate(heats):
        if heat:
            kept = sorted({0, *np.argsort(-leads, kind="stable")[: math.ceil(len(running) / 4)].tolist()})
            running, leads = [running[each] for each in kept], leads[kept]
        leads += referee.meet(running, list(islice(bouts, matches)), 1, int(rng.integers(2**62))).leads.sum(axis=(1, 2))
    return [running[each] for each in np.argsort(-leads, kind="stable")]
