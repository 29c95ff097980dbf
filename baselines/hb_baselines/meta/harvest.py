"""What a solved game gives: pools of opponents, and the best answer to each party."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from hb_baselines.meta.payoffs import Payoffs
from hb_env.rosters.party.parties import Party, PartyQuery, skill_names

POOLED = 28
_HELD_OUT = (False, True, False, True, False, True, False)
"""Repeats down the ranking, so that both pools are alike in strength."""
_FEWEST_CHANGES = 8
"""Slots in which a party of the pools differs from each stronger one."""


def _is_near(a: Party, b: Party) -> bool:
    return (Counter(skill_names(a)) - Counter(skill_names(b))).total() < _FEWEST_CHANGES


def strongest(payoffs: Payoffs) -> list[int]:
    """The places of the pools' parties, by their lead over the equilibrium. Near copies only make up the number."""
    parties, distinct, copies = payoffs.parties, list[int](), list[int]()
    for place in payoffs.ranking():
        is_distinct = not any(_is_near(parties[place], parties[each]) for each in distinct)
        (distinct if is_distinct else copies).append(place)
    return (distinct + copies)[:POOLED]


def pools(payoffs: Payoffs) -> dict[bool, list[int]]:
    """The places of their parties, by whether they are held out."""
    ranked = list(enumerate(strongest(payoffs)))
    return {
        side: [place for rank, place in ranked if _HELD_OUT[rank % len(_HELD_OUT)] == side] for side in (False, True)
    }


def teachable(payoffs: Payoffs) -> list[int]:
    """The places of the parties that cases may have: the training pool, and any that is not near a held-out one."""
    parties, (training, held_out) = payoffs.parties, pools(payoffs).values()
    return [
        place
        for place, party in enumerate(parties)
        if place in training or not any(_is_near(party, parties[each]) for each in held_out)
    ]


def common_skills(payoffs: Payoffs) -> list[str]:
    """Those that most of the strongest parties carry."""
    places = strongest(payoffs)
    counts = Counter(name for place in places for name in set(skill_names(payoffs.parties[place])))
    return sorted(name for name, count in counts.items() if count > len(places) / 2)


def answers(payoffs: Payoffs, arenas: Sequence[str], places: Sequence[int]) -> list[tuple[PartyQuery, Party]]:
    """Among the parties at `places`, the best answer to each in each arena.

    A pairing has few matches in one arena, so its lead there is averaged with its lead in all.
    """
    leads, parties = payoffs.leads[np.ix_(places, places)], [payoffs.parties[place] for place in places]
    best = (leads + leads.mean(axis=2, keepdims=True)).argmax(axis=0)
    return [
        (PartyQuery(opponent, arena), parties[answer])
        for opponent, row in zip(parties, best, strict=True)
        for arena, answer in zip(arenas, row, strict=True)
    ]
