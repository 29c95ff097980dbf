"""An observation's features arranged by the thing that they describe. It all follows from their names."""

import re
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from hb_env.observation.layout import feature_names

_GROUPS = {
    "allies": r"self|ally_\d",
    "foes": r"foe_\d",
    "heroes": r"(?:red|blue)_\d",
    "slots": r"(?:(?:red|blue)_\d/)?slot_\d",
    "shrines": r"shrine_\d",
    "places": r"spawn|foe_spawn|destination",
    "zones": r"zone_\d+",
    "walls": r"wall_\d+",
}
"""A name that could be in two is in the later."""
_REST = "rest"


def _parse(name: str) -> tuple[str, str, str] | None:
    """A feature's group, its thing and its field."""
    for group, things in reversed(_GROUPS.items()):
        if found := re.fullmatch(rf"((?:utility/|size/)?)({things})/(.*)", name):
            return group, found[2], found[1] + found[3]
    return None


def feature_layout(observation: str = "utility") -> dict[str, NDArray[np.intp]]:
    """Indices by group, so that `observations[..., layout["foes"]]` is (..., 4, features of a foe).

    A column is the same feature of every thing in its group. `"rest"` lists those that belong to no such column, so
    each feature is in exactly one place. In the `"state"`, `"slots"` is (8 heroes, 8 slots, features).
    """
    names, groups = feature_names(observation), defaultdict[str, dict[str, dict[str, int]]](dict)
    for index, name in enumerate(names):
        if parsed := _parse(name):
            group, thing, field = parsed
            groups[group].setdefault(thing, {})[field] = index
    layout = {}
    for group in filter(groups.__contains__, _GROUPS):
        things = groups[group].values()
        shared = [field for field in next(iter(things)) if all(field in thing for thing in things)]
        layout[group] = np.array([[thing[field] for field in shared] for thing in things], np.intp)
    if "heroes" in layout:
        layout["slots"] = layout["slots"].reshape(len(layout["heroes"]), -1, layout["slots"].shape[1])
    taken = np.concatenate([each.reshape(-1) for each in layout.values()])
    return layout | {_REST: np.setdiff1d(np.arange(len(names)), taken)}
