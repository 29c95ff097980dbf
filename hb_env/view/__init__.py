"""Seeing a match: frames, video, replays, and the page that shows a replay or a live game.

The public names load on first use, so that a command which only reads a replay does not wait for the engine.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hb_env.view.recorder import Recorder
    from hb_env.view.replays import load_replay
    from hb_env.view.wrappers import record_replays

__all__ = ["Recorder", "load_replay", "record_replays"]
_HOMES = {"Recorder": "recorder", "load_replay": "replays", "record_replays": "wrappers"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
