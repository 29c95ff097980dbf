"""The one way into a batch for this project's AIs, views and rosters. Only kernels and `Battles` write to matches."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hb_env.battles import descriptions
from hb_env.battles.battles import Battles
from hb_env.content.armoury import Armoury
from hb_env.content.scenarios import Scenario
from hb_env.stepping.fog import hide_unseen

R = TypeVar("R")


def run(battles: Battles, entry: Callable[..., R], *arguments: Any) -> R:
    """Calls `entry(first, end, matches, impacts, *arguments)` on a range of the matches for each thread."""
    return battles._batch.run(entry, *arguments)


def copy_of(battles: Battles, matches: ArrayLike | None = None) -> Battles:
    """A batch of its own, with copies of all or some matches."""
    twin, batch = copy(battles), battles._batch
    part = battles._part(matches)
    twin._batch = replace(part, armoury=batch.armoury.copy(), threads=min(batch.threads, len(part.matches)))
    return twin


def refresh(twin: Battles, battles: Battles) -> None:
    """Brings a copy of a whole batch up to date."""
    twin.restore(battles._batch)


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


def scores_by_tag(battles: Battles, match: int, hero: int, ratings: NDArray[np.void]) -> dict[str, dict[str, float]]:
    """As `Battles.utilities`, from a `Rating` for each slot that a kernel has made, whatever the targets' state."""
    return descriptions.scores_by_tag(battles._batch, match, hero, ratings)
