"""The one way into a batch for this project's AIs, views and rosters. Only kernels and `Battles` write to matches."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hb_env.battles import descriptions
from hb_env.battles.battles import Battles, Observed
from hb_env.content.armoury import Armoury
from hb_env.content.scenarios import Scenario
from hb_env.stepping.fog import hide_unseen

R = TypeVar("R")

_COPYING_COST = 3
"""Observing a chosen match takes so many times as long as one of a whole batch."""


def run(battles: Battles, entry: Callable[..., R], *arguments: Any) -> R:
    """Calls `entry(first, end, matches, impacts, *arguments)` on a range of the matches for each thread."""
    return battles._batch.run(entry, *arguments)


def copy_of(battles: Battles, matches: ArrayLike | None = None) -> Battles:
    """A batch of its own, with copies of all or some matches."""
    twin, batch = copy(battles), battles._batch
    part = battles._part(matches)
    twin._batch = replace(part, armoury=batch.armoury.copy(), threads=min(batch.threads, len(part.matches) or 1))
    return twin


def refresh(twin: Battles, battles: Battles) -> None:
    """Brings a copy of a whole batch up to date, but for the matches that are over in both."""
    rows = np.flatnonzero(~(battles.done & twin.done))
    twin._batch.paste(battles._batch, rows, rows)


@contextmanager
def only(battles: Battles, matches: NDArray[np.bool_]) -> Iterator[None]:
    """Meanwhile all other matches look finished, so that policies pass over them."""
    is_over = battles._batch.matches["is_over"]
    was_over = is_over.copy()
    try:
        is_over[:] = was_over | ~matches
        yield
    finally:
        is_over[:] = was_over


def observe_heroes(battles: Battles, kind: str, first: int, end: int) -> Observed:
    """As `Battles.observe`, for heroes `first` to `end` alone. `first` is the first of a team."""
    return battles._observe(kind, first, end)


def observe_live(battles: Battles, team: int, kind: str) -> Observed:
    """A team's observations and masks, for a policy that reads no finished match's: those may be left unwritten."""
    live = ~battles.done
    if np.count_nonzero(live) * _COPYING_COST > len(live):
        return battles.observe(team=team, kind=kind)
    features, masks = battles.observe(team=team, kind=kind, matches=live)
    whole = np.empty((len(live), *features.shape[1:]), np.float32), np.zeros((len(live), *masks.shape[1:]), np.int8)
    whole[0][live], whole[1][live] = features, masks
    return whole


def hide_from(twin: Battles, team: int) -> None:
    """Takes what a team cannot see out of a copy. Its observations and masks stay as they are."""
    if twin._batch.scenario.has_fog:
        run(twin, hide_unseen, team)


def records(battles: Battles) -> NDArray[np.void]:
    """The `Match` records, to read. They change as the matches do."""
    view = battles._batch.matches.view()
    view.setflags(write=False)
    return view


def moment(battles: Battles) -> tuple[int, ...]:
    """Where the first match stands: its seed, episode and tick. A follower tells from it that the match has jumped."""
    match = battles._batch.matches[0]
    return int(match["seed"]), int(match["episode"]), int(match["tick"])


def scenario_of(battles: Battles) -> Scenario:
    return battles._batch.scenario


def corners_of(battles: Battles) -> NDArray[np.void]:
    """The table that a kernel needs to find a way round walls."""
    return battles._batch.scenario.corners


def armoury_of(battles: Battles) -> Armoury:
    return battles._batch.armoury


def last_actions(battles: Battles) -> NDArray[np.int64]:
    return battles._last_actions


def start_noting(battles: Battles) -> list[NDArray[Any]]:
    """A list that gets each step's actions and each plain reset's mask, until it is full or anything else changes the
    matches. A copy made now can play them again."""
    battles._moves = []
    return battles._moves


def noted_moves(battles: Battles) -> list[NDArray[Any]] | None:
    return battles._moves


def stop_noting(battles: Battles) -> None:
    """Whoever runs a kernel that changes more than plans and sightings calls this."""
    battles._moves = None


def scores_by_tag(battles: Battles, match: int, hero: int, ratings: NDArray[np.void]) -> dict[str, dict[str, float]]:
    """As `Battles.utilities`, from a `Rating` for each slot that a kernel has made, whatever the targets' state."""
    return descriptions.scores_by_tag(battles._batch, match, hero, ratings)
