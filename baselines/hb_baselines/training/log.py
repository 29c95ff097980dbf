"""A run's TensorBoard log."""

import time
from pathlib import Path
from typing import Any
from uuid import uuid4

from tensorboard.compat.proto.event_pb2 import Event
from tensorboard.compat.proto.summary_pb2 import Summary
from tensorboard.summary.writer.record_writer import RecordWriter

from hb_env.errors import InputError


class ScalarLog:
    """TensorBoard's own writer works in a thread, which on a full disk prints a traceback and can hang the run."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / f"events.out.tfevents.{int(time.time()):010d}.{uuid4().hex[:8]}"
        self._append(Event(wall_time=time.time(), file_version="brain.Event:2"))

    def _append(self, event: Any) -> None:
        try:
            self._path.parent.mkdir(exist_ok=True)
            with self._path.open("ab") as file:
                RecordWriter(file).write(event.SerializeToString())
        except OSError as error:
            raise InputError(f"{self._path.parent}: cannot be written: {error.strerror or error}") from None

    def write(self, figures: dict[str, float], samples: int) -> None:
        values = [Summary.Value(tag=name, simple_value=figure) for name, figure in figures.items()]
        self._append(Event(wall_time=time.time(), step=samples, summary=Summary(value=values)))
