"""What a solved game gives: its strongest parties, and the best answer to each party."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from hb_baselines.meta.payoffs import Payoffs
from hb_env.rosters.party.parties import Party, PartyQuery, skill_names

FIELD = 28
"""The parties that stand for the game, when its common skills or its rulers are sought."""
_FEWEST_CHANGES = 8
"""Parties that differ in fewer slots are near copies."""
_FINE_POINTS, _MOST_FINES = 0.05, 100
_SOFTNESS = 0.05
"""Scores this near the best count almost as much, since the best is partly luck."""


def is_near(a: Party, b: Party) -> bool:
    return (Counter(skill_names(a)) - Counter(skill_names(b))).total() < _FEWEST_CHANGES


def strongest(payoffs: Payoffs) -> list[int]:
    """The places of `FIELD` parties, by their lead over the equilibrium. Near copies only make up the number."""
    parties, distinct, copies = payoffs.parties, list[int](), list[int]()
    for place in payoffs.ranking():
        is_distinct = not any(is_near(parties[place], parties[each]) for each in distinct)
        (distinct if is_distinct else copies).append(place)
    return (distinct + copies)[:FIELD]


def hardest(payoffs: Payoffs) -> list[int]:
    """The places of `FIELD` parties that no single one beats by much. Near copies only make up the number.

    Each in turn is the one that most holds down the best scores against those so far.
    """
    parties, scores, chosen = payoffs.parties, payoffs.scores, list[int]()
    penalties = np.zeros(len(parties))
    for _ in range(min(FIELD, len(parties))):
        means = (scores[:, chosen].sum(axis=1, keepdims=True) + scores) / (len(chosen) + 1)
        best_scores = np.log(np.exp(means / _SOFTNESS).sum(axis=0)) * _SOFTNESS
        chosen.append(int((best_scores + penalties).argmin()))
        penalties[[is_near(party, parties[chosen[-1]]) for party in parties]] = 1
        penalties[chosen] = np.inf
    return chosen


def rulers(payoffs: Payoffs) -> list[int]:
    """The parties' places, best first by their score against the `hardest`."""
    return list(np.argsort(-payoffs.scores[:, hardest(payoffs)].mean(axis=1), kind="stable").tolist())


def common_skills(payoffs: Payoffs) -> list[str]:
    """Those that most of the strongest parties carry."""
    places = strongest(payoffs)
    counts = Counter(name for place in places for name in set(skill_names(payoffs.parties[place])))
    return sorted(name for name, count in counts.items() if count > len(places) / 2)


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
