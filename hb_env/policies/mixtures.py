"""Policies that share a batch: one is drawn for each episode of each match."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from hb_env.battles import Battles
from hb_env.battles.access import only, records
from hb_env.battles.arguments import Heroes, match_mask
from hb_env.engine.terms import TEAM_SIZE
from hb_env.errors import InputError
from hb_env.policies.draws import roll_for_episodes
from hb_env.policies.finding import PolicySpec, is_made_anew, name_of
from hb_env.policies.seats import Seat

Flags = NDArray[np.bool_]
MixtureSpec = PolicySpec | Mapping[Any, float] | Sequence[PolicySpec]
_Mixture = tuple[tuple[Seat, float], ...]
"""Each seat with its weight."""

K = TypeVar("K")

_HEAVIEST = 1e30


def _weighed(role: str, spec: MixtureSpec) -> list[tuple[Any, float]]:
    if not isinstance(spec, Mapping | list | tuple) or hasattr(spec, "act"):
        return [(spec, 1.0)]
    pairs = list(spec.items()) if isinstance(spec, Mapping) else [(each, 1.0) for each in spec]
    for policy, weight in pairs:
        if not (isinstance(weight, int | float | np.integer | np.floating) and 0 <= weight <= _HEAVIEST):
            raise InputError(
                f"{role}: the weight of {name_of(policy)!r} must be from 0 to {_HEAVIEST}, not {repr(weight)[:40]}"
            )
    if not any(weight for _, weight in pairs):
        raise InputError(f"{role}: a mixture needs a policy whose weight is over 0")
    return [(policy, float(weight)) for policy, weight in pairs]


def _identity(seat: Seat, was_made: bool) -> object:
    """A file that is named again may have changed, and its version tells."""
    policy = seat.policy
    return (seat.name, type(policy), str(getattr(policy, "version", None))) if was_made else id(policy)


def _hand_over(shares: dict[K, Flags], to: K, matches: Flags) -> dict[K, Flags]:
    """Whoever is left without a match is dropped."""
    moved = {key: own & ~matches for key, own in shares.items()}
    moved[to] = shares[to] | matches if to in shares else matches
    return {key: own for key, own in moved.items() if own.any()}


class Matchmaker:
    """Who plays some heroes of one team in each match. The draw depends on the match's seed and episode alone.

    Every policy gets the whole batch, so that its rows never move. The matches that it does not play look finished.
    """

    def __init__(self, role: str, spec: MixtureSpec, battles: Battles, team: int) -> None:
        self._role, self._battles, self._team = role, battles, team
        self._coming: dict[_Mixture, Flags] = {}
        self._playing: dict[Seat, Flags] = {}
        self._known: list[tuple[Seat, bool]] = []
        self.replace(spec)

    def replace(self, spec: MixtureSpec) -> None:
        """In all matches, at once, and with new seats."""
        self._known = []
        self.choose(spec, everywhere := np.ones(self._battles.num_matches, np.bool_))
        self.draw(everywhere)

    def choose(self, spec: MixtureSpec, matches: Flags) -> None:
        """For the next episodes of some matches. A policy that is named twice has one seat, and acts once a step."""
        in_use = {*self._playing, *(seat for mixture in self._coming for seat, _ in mixture)}
        known = {_identity(seat, was_made): (seat, was_made) for seat, was_made in self._known if seat in in_use}
        mixture = []
        for policy, weight in _weighed(self._role, spec):
            found = Seat(policy), is_made_anew(policy)
            mixture.append((known.setdefault(_identity(*found), found)[0], weight))
        self._coming, self._known = _hand_over(self._coming, tuple(mixture), matches), list(known.values())

    def draw(self, matches: Flags) -> None:
        """For matches that have just been reset."""
        for mixture, own in self._coming.items():
            if len(mixture) > 1:
                self._draw_among(mixture, np.flatnonzero(own & matches))
            elif self._playing.keys() != {mixture[0][0]} and np.count_nonzero(own & matches):
                self._playing = _hand_over(self._playing, mixture[0][0], own & matches)

    def _draw_among(self, mixture: _Mixture, rows: NDArray[np.intp]) -> None:
        rolls, bounds = np.empty(len(rows), np.float32), np.cumsum([weight for _, weight in mixture])
        roll_for_episodes(records(self._battles), rows, self._team, rolls)
        drawn = np.searchsorted(bounds / bounds[-1], rolls, side="right")
        for number in dict.fromkeys(drawn.tolist()):
            won = match_mask(rows[drawn == number], self._battles.num_matches)
            self._playing = _hand_over(self._playing, mixture[number][0], won)

    def seat_at(self, match: int) -> Seat:
        return next(seat for seat, own in self._playing.items() if own[match])

    def act(self, heroes: Heroes = None) -> NDArray[np.int64]:
        """(matches, 4)."""
        battles = self._battles
        if len(self._playing) == 1:
            return next(iter(self._playing)).act(battles, self._team, heroes)
        actions = np.empty((battles.num_matches, TEAM_SIZE), np.int64)
        for seat, own in self._playing.items():
            with only(battles, own):
                np.copyto(actions, seat.act(battles, self._team, heroes), where=own[:, None])
        return actions
