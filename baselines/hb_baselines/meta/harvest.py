"""What a solved game gives: its strongest parties, and the best answer to each party."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from hb_baselines.meta.payoffs import Payoffs
from hb_env.rosters.party.parties import Party, PartyQuery, skill_names

FIELD = 28
"""The parties that stand for the game."""
_FEWEST_CHANGES = 8
"""Parties that differ in fewer slots are near copies."""
_FINE_POINTS, _MOST_FINES = 0.05, 100


def is_near(a: Party, b: Party) -> bool:
    return (Counter(skill_names(a)) - Counter(skill_names(b))).total() < _FEWEST_CHANGES


def strongest(payoffs: Payoffs) -> list[int]:
    """The places of `FIELD` parties, by their lead over the equilibrium. Near copies only make up the number."""
    parties, distinct, copies = payoffs.parties, list[int](), list[int]()
    for place in payoffs.ranking():
        is_distinct = not any(is_near(parties[place], parties[each]) for each in distinct)
        (distinct if is_distinct else copies).append(place)
    return (distinct + copies)[:FIELD]


def denied(parties: Sequence[Party], rng: np.random.Generator) -> list[str]:
    """A random half of the skills that most of the parties carry. A search without them finds another kind."""
    counts = Counter(name for party in parties for name in set(skill_names(party)))
    return [name for name in sorted(counts) if counts[name] > max(len(parties) / 2, 1) and rng.integers(2)]


def answers(payoffs: Payoffs, arenas: Sequence[str], most_share: float = 1) -> list[tuple[PartyQuery, Party]]:
    """The best answer to each party in each arena.

    A pairing has few matches in one arena, so its lead there is averaged with its lead in all. While a skill is
    in more than `most_share` of the answers, the parties that have it are fined, so that close seconds take over.
    """
    leads, parties = payoffs.leads, payoffs.parties
    worths, carried = (
        (leads + leads.mean(axis=2, keepdims=True)) / 2,
        [sorted(set(skill_names(each))) for each in parties],
    )
    for _ in range(_MOST_FINES):
        best = worths.argmax(axis=0)
        counts = Counter(name for answer in best.flat for name in carried[answer])
        commonest = max(counts, key=counts.__getitem__, default="")
        if counts[commonest] <= most_share * best.size:
            break
        worths[[commonest in names for names in carried]] -= _FINE_POINTS
    return [
        (PartyQuery(opponent, arena), parties[answer])
        for opponent, row in zip(parties, best, strict=True)
        for arena, answer in zip(arenas, row, strict=True)
    ]
