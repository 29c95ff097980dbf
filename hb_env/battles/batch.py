"""The records of a batch of matches, with the tables that they refer to and the threads that work on them."""

import os
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from hb_env.battles.arguments import MAX_THREADS
from hb_env.battles.pasting import paste_matches
from hb_env.components import TAGS
from hb_env.content.armoury import Armoury
from hb_env.content.builds import Build
from hb_env.content.scenarios import Scenario
from hb_env.engine.state import Match
from hb_env.engine.tables import Impact
from hb_env.engine.terms import HEROES, NOBODY
from hb_env.errors import InputError
from hb_env.jit.records import aligned_zeros, dtype_of

R = TypeVar("R")

MAX_BATCH_BYTES = 5 * 2**30
MAX_MATCHES = MAX_BATCH_BYTES // dtype_of(Match).itemsize
_LAYOUT = zlib.crc32(repr((TAGS, dtype_of(Match), dtype_of(Impact))).encode())


@cache
def _pool(process_id: int) -> ThreadPoolExecutor:
    """Threads do not survive a fork, so each process has its own. They start only as they are needed."""
    return ThreadPoolExecutor(MAX_THREADS, thread_name_prefix="hb-env")


@dataclass
class Batch:
    """What `Battles` holds. It is not public: the rest of the project goes through `access`."""

    matches: NDArray[np.void]
    scenario: Scenario
    armoury: Armoury
    threads: int

    def run(self, entry: Callable[..., R], *arguments: Any) -> R:
        """Calls `entry(first, end, matches, impacts, *arguments)` on a range of the matches for each thread."""
        count, tables = len(self.matches), (self.matches, self.armoury.impacts)
        if self.threads == 1:
            return entry(0, count, *tables, *arguments)
        ends = [count * share // self.threads for share in range(1, self.threads + 1)]
        pool = _pool(os.getpid())
        others = [pool.submit(entry, first, end, *tables, *arguments) for first, end in pairwise(ends)]
        result = entry(0, ends[0], *tables, *arguments)
        for other in others:
            other.result()
        return result

    def part(self, rows: NDArray[np.intp]) -> Self:
        """A copy of some matches. It shares the armoury, whose rows never change."""
        return replace(self, matches=np.ndarray(len(rows), dtype_of(Match), self._bytes()[rows]), threads=1)

    def paste(self, source: "Batch", rows: NDArray[np.intp], picks: NDArray[np.intp]) -> None:
        """Overwrites the matches `rows` with the matches `picks` of `source`."""
        builds = source.armoury.builds
        numbers_alike = source.armoury is self.armoury or self.armoury.builds[: len(builds)] == builds
        paste_matches(self.matches, rows, source.matches, picks, numbers_alike)
        if len(rows) and not numbers_alike:
            self._reissue_kits(builds, rows)

    def _reissue_kits(self, builds: list[Build], rows: NDArray[np.intp]) -> None:
        """Another armoury has met other parties, and so numbers builds and impacts otherwise."""
        kits = self.matches["heroes"]["kit"]
        used, places = np.unique(kits["build"][rows], return_inverse=True)
        issued = [0] * int(used[0] == NOBODY) + self.armoury.issue(builds[each] for each in used if each != NOBODY)
        own = self.armoury.kits[np.array(issued)[places].reshape(len(rows), HEROES)]
        kits["build"][rows], kits["slots"]["impact"][rows] = own["build"], own["slots"]["impact"]

    def _bytes(self) -> NDArray[np.uint8]:
        """NumPy copies bytes far faster than nested records, and `view` would look through all their fields."""
        return np.ndarray((len(self.matches), dtype_of(Match).itemsize), np.uint8, self.matches)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "matches": self.matches.view(np.uint8), "layout": _LAYOUT}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Kernels are found fastest by the very dtype object that they were compiled for."""
        if state.pop("layout", None) != _LAYOUT:
            raise InputError("these matches were pickled by another version of hb-env; a replay opens in any")
        vars(self).update(state, matches=aligned_zeros(state["matches"].size // dtype_of(Match).itemsize, Match))
        self.matches.view(np.uint8)[:] = state["matches"]
