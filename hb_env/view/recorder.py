"""Follows one match of a batch, step by step, into a replay."""

import warnings
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hb_env.battles import Battles
from hb_env.engine.terms import HERO_NAMES
from hb_env.policies import Policy
from hb_env.view import replays
from hb_env.view.events import events_between
from hb_env.view.reading import frame_of, stage_of, with_choices
from hb_env.view.replays import Replay
from hb_env.view.story import Explanation, Frame, Happening, HeroName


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
        self._explainers = {name: each.explain for name, each in (policies or {}).items() if hasattr(each, "explain")}
        self.stage = stage_of(battles, match, players, seed)
        self._past, self._bytes = Replay(self.stage), 0
        self._counts = self._read_counts()
        self.frame = self._read_frame()
        """The match as it stands. It joins the replay once its actions are known."""

    def add_step(self, actions: ArrayLike) -> Frame:
        """Takes the (matches, 8) actions just played. Returns the frame in which they were chosen."""
        if self.frame.result:
            return self.frame
        ids, after = np.asarray(actions)[self._match].tolist(), self._read_frame()
        changes: dict[HeroName, dict[str, object]] = {
            name: {"action": ids[HERO_NAMES.index(name)]} for name in after.heroes
        }
        if any(hero.flag != after.heroes[name].flag for name, hero in self.frame.heroes.items()):
            # A flag moved after the plans were read, so they may not be the ones that were followed.
            changes = {name: fields | {"plan": None} for name, fields in changes.items()}
        before = self.frame.with_heroes(changes)
        counts = self._read_counts()
        uses, shrine_points = (new - old for new, old in zip(counts, self._counts, strict=True))
        slots = {name: uses[HERO_NAMES.index(name)].nonzero()[0].tolist() for name in after.heroes}
        events = events_between(self.stage, before, after, slots, shrine_points.tolist())
        self.frame, self._counts = after.model_copy(update={"events": events}), counts
        self._keep(before)
        return before

    def add_order(self, order: Happening) -> None:
        """Notes an order that is no action id, such as a flag just placed. It replaces the hero's last in this step."""
        kept = [event for event in self.frame.events if (event.kind, event.heroes) != (order.kind, order.heroes)]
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

    def _read_counts(self) -> tuple[Any, Any]:
        """How often each skill was used, and each team's points from shrines."""
        record = self._battles._batch.matches[self._match]
        return record["heroes"]["tally"]["skill_uses"].copy(), record["teams"]["points"] - record["teams"][
            "kill_points"
        ]

    def _read_frame(self) -> Frame:
        frame = with_choices(frame_of(self._battles, self._match), self.stage, self._battles, self._match)
        asked = [name for name in frame.heroes if name in self._explainers and not frame.result]
        told = {name: self._explainers[name](self._battles, self._match, name) for name in asked}
        return frame.with_heroes(
            {name: {"plan": Explanation.model_validate(each)} for name, each in told.items() if each}
        )
