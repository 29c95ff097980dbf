"""The state of each step, which costs nothing until one is read.

A state adds a quarter to a step's time, and so would a copy to work it out from later. But a copy every few hundred
steps and the moves since are enough to play any of them again. Once one has been read, each is worked out at once.
"""

from threading import Event
from typing import Any
from weakref import ref

import numpy as np
from numpy.typing import NDArray

from hb_env.battles import Battles
from hb_env.battles.access import copy_of, noted_moves, start_noting, stop_noting

Floats = NDArray[np.float32]


class State:
    """Its values, or a trail that leads to them."""

    def __init__(self, source: "Floats | _Trail") -> None:
        self.source = source

    def read(self) -> Floats:
        if isinstance(self.source, _Trail):
            self.source.replay()
        assert isinstance(self.source, np.ndarray)
        return self.source

    def __reduce__(self) -> tuple[Any, ...]:
        return State, (self.read(),)


class _Trail:
    def __init__(self, battles: Battles, team: int, was_read: Event) -> None:
        self._start, self.moves, self._team, self._was_read = copy_of(battles), start_noting(battles), team, was_read
        self._marks: list[tuple[int, ref[State]]] = []

    def mark(self) -> State:
        state = State(self)
        self._marks.append((len(self.moves), ref(state)))
        return state

    def replay(self) -> None:
        """Works out all its states that are still held."""
        self._was_read.set()
        battles, played = copy_of(self._start), 0
        for count, mark in self._marks:
            if (state := mark()) is not None:
                for move in self.moves[played:count]:
                    (battles.reset if move.dtype == np.bool_ else battles.step)(move)
                state.source, played = battles.state(self._team), count


class States:
    def __init__(self, battles: Battles, team: int) -> None:
        self._battles, self._team, self._was_read = battles, team, Event()
        self._trail: _Trail | None = None

    def now(self) -> State:
        """While something other than moves keeps changing the matches, a state is cheaper than a trail for each."""
        moves = noted_moves(self._battles)
        if moves is None or self._was_read.is_set():
            self._trail = None
            (stop_noting if self._was_read.is_set() else start_noting)(self._battles)
            return State(self._battles.state(self._team))
        if self._trail is None:
            self._trail = _Trail(self._battles, self._team, self._was_read)
        return self._trail.mark()

    def __reduce__(self) -> tuple[Any, ...]:
        return States, (self._battles, self._team)
