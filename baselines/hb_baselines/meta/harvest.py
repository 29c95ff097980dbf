"""What a solved game gives: its strongest parties, and the best answer to each party."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from hb_baselines.meta.payoffs import Floats, Payoffs
from hb_env.engine.terms import TEAM_SIZE
from hb_env.rosters.party.parties import Party, PartyQuery, skill_names
from hb_env.rosters.party.similarity import BuildTable, SkillSimilarity

FIELD = 28
"""The parties that stand for the game."""
_FEWEST_CHANGES = 8
"""Parties that differ in fewer slots are near copies."""
_FINE_POINTS, _MOST_FINES = 0.05, 400
_LIKENESS = 0.03
"""An opponent that is this much less similar counts 1/e as much."""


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
    return [name for name in sorted(counts) if counts[name] > len(parties) / 2 and rng.integers(2)]


def over_like_ones(leads: Floats, opponents: Sequence[Party], similarity: SkillSimilarity) -> Floats:
    """`leads` are (parties, opponents, arenas). Each becomes a mean over the opponents that are like its own.

    A case is retrieved for such opponents, so its party should beat them too.
    """
    table = BuildTable(similarity, [build for party in opponents for build in party])
    rows = np.arange(len(opponents) * TEAM_SIZE).reshape(-1, TEAM_SIZE)
    weights = np.exp(np.array([table.compare_parties(party, rows) - 1 for party in opponents]) / _LIKENESS)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True) @ leads)


def answers(
    parties: Sequence[Party], opponents: Sequence[Party], leads: Floats, arenas: Sequence[str], most_share: float = 1
) -> list[tuple[PartyQuery, Party]]:
    """The best of the parties against each opponent in each arena. `leads` are (parties, opponents, arenas).

    A pairing has few matches in one arena, so its lead there is averaged with its lead in all. While a skill is
    in more than `most_share` of the answers, the parties that have it are fined, so that close seconds take over.
    """
    worths = (leads + leads.mean(axis=2, keepdims=True)) / 2
    carried = [sorted(set(skill_names(each))) for each in parties]
    for _ in range(_MOST_FINES):
        best = worths.argmax(axis=0)
        counts = Counter(name for answer in best.flat for name in carried[answer])
        commonest = max(counts, key=counts.__getitem__, default="")
        if counts[commonest] <= most_share * best.size:
            break
        worths[[commonest in names for names in carried]] -= _FINE_POINTS
    return [
        (PartyQuery(opponent, arena), parties[answer])
        for opponent, row in zip(opponents, best, strict=True)
        for arena, answer in zip(arenas, row, strict=True)
    ]
