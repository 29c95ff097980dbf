"""Follows one match of a batch, step by step, into a replay."""

import warnings
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hb_env.battles import Battles
from hb_env.battles.access import records
from hb_env.engine.terms import HERO_NAMES
from hb_env.errors import InputError
from hb_env.files.reading import validate
from hb_env.policies import Policy
from hb_env.view import replays
from hb_env.view.events import events_between
from hb_env.view.reading import frame_of, stage_of, with_choices
from hb_env.view.replays import Replay
from hb_env.view.story import Explanation, Frame, Happening, HeroName, team_of

_ORDERS_KEPT = 200
"""A paused match takes any number of orders, and a replay's line has a limit."""


class Recorder:
    """Records a match from where it stands. Call `add_step` after each `battles.step`, then `save`.

    `policies` gives the policy of any hero whose plans should be kept, and `players` a label for any hero.
    The recorder only reads the match.
    """

    def __init__(
        self,
        battles: Battles,
        match: int = 0,
        *,
        policies: Mapping[str, Policy] | None = None,
        players: Mapping[str, str] | None = None,
        seed: int | None = None,
    ) -> None:
        self._battles, self._match = battles, match
        self.stage = stage_of(battles, match, players, seed)
        self._explainers = dict(self._find_explainers(policies or {}))
        self._past, self._bytes = Replay(self.stage), 0
        self._shrine_points = self._read_shrine_points()
        self.frame = self._read_frame()
        """The match as it stands. It joins the replay once its actions are known."""

    def add_step(self, actions: ArrayLike) -> Frame:
        """Takes the (matches, 8) actions just played. Returns the frame in which they were chosen."""
        if self.frame.result:
            return self.frame
        ids, masks, after = np.asarray(actions)[self._match].tolist(), self._masks, self._read_frame()
        if after.time <= self.frame.time:
            raise InputError("the match has not moved on: add_step goes once after each step, and before any reset")
        # A flag that moved after the plans were read may have led to others.
        are_stale = any(hero.flag != after.heroes[name].flag for name, hero in self.frame.heroes.items())
        changes: dict[HeroName, dict[str, object]] = {}
        for name, hero in self.frame.heroes.items():
            row = HERO_NAMES.index(name)
            plan = None if are_stale else hero.plan
            changes[name] = {"action": ids[row], "masked": not masks[row, ids[row]], "plan": plan}
        before = self.frame.with_heroes(changes)
        points = self._read_shrine_points()
        events = events_between(self.stage, before, after, (points - self._shrine_points).tolist())
        self.frame, self._shrine_points = after.model_copy(update={"events": events}), points
        self._keep(before)
        return before

    def add_order(self, order: Happening) -> None:
        """Notes an order that is no action id, such as a flag just placed. A step keeps its latest ones."""
        orders = [event for event in self.frame.events if event.kind == "order"]
        kept = [event for event in self.frame.events if event.kind != "order"] + orders[1 - _ORDERS_KEPT :]
        self.frame = self._read_frame().model_copy(update={"events": [*kept, order]})

    def replay(self) -> Replay:
        replay = Replay(self.stage, lines=self._past.lines.copy())
        replay.append(self.frame)
        return replay

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the match so far, whole or not at all."""
        self.replay().save(Path(path))

    def _keep(self, frame: Frame) -> None:
        room = replays.MAX_UNPACKED_BYTES - 3 * replays.MAX_LINE_BYTES
        if self._bytes < room:
            self._past.append(frame)
            self._bytes += len(self._past.lines[-1]) + 1
            if self._bytes >= room:
                warnings.warn(f"the replay is full: it jumps from {frame.time:g} s to the last step", stacklevel=3)

    def _read_shrine_points(self) -> Any:
        teams = records(self._battles)[self._match]["teams"]
        return teams["points"] - teams["kill_points"]

    def _read_frame(self) -> Frame:
        self._masks: NDArray[np.int8] = self._battles.masks()[self._match]
        frame = with_choices(frame_of(self._battles, self._match), self.stage, self._battles, self._match, self._masks)
        told = {name: explain() for name, explain in self._explainers.items() if not frame.result}
        plans = {
            name: validate(Explanation, each, f"the explanation for {name}") for name, each in told.items() if each
        }
        return frame.with_heroes({name: {"plan": plan} for name, plan in plans.items()})

    def _find_explainers(self, policies: Mapping[str, Policy]) -> Iterator[tuple[HeroName, Callable[[], object]]]:
        """A planner that plays part of a team is told which part, as it is when it acts."""
        for name in self.stage.heroes:
            if explain := getattr(policies.get(name), "explain", None):
                team = [ally for ally in self.stage.heroes if team_of(ally) == team_of(name)]
                played = [ally for ally in team if policies.get(ally) is policies[name]]
                part = {} if played == team else {"heroes": played}
                yield name, partial(explain, self._battles, self._match, name, **part)
