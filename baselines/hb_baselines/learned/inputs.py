"""Where the networks find their inputs in an observation. All is looked up by feature name."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from hb_env.engine.terms import SHRINES, SLOTS, TEAM_SIZE
from hb_env.observation.layout import ALLIES, FOES, feature_names

Names = tuple[str, ...] | None
"""The features that a network was made for. None is all of today's."""

THINGS = {
    "ally": ALLIES,
    "foe": FOES,
    "shrine": tuple(f"shrine_{number}" for number in range(SHRINES)),
    "slot": tuple(f"slot_{number}" for number in range(SLOTS)),
}


@dataclass(frozen=True)
class Inputs:
    """Indices into an observation."""

    fields: dict[str, list[str]]
    """For each kind of thing, the features that every thing of that kind has."""
    things: dict[str, NDArray[np.intp]]
    """For each kind of thing, (fields, things)."""
    targets: NDArray[np.intp] | None
    """(slots, targets): the utilities, unless the observation is raw."""
    others: NDArray[np.intp]
    blind: NDArray[np.intp]
    """The clock and the hero's own number."""


@cache
def inputs_of(observation: str, features: Names = None) -> Inputs:
    """Features that were added after the network was made are passed over."""
    places = {name: index for index, name in enumerate(feature_names(observation))}
    # Flags are left out: none is set in training, so their weights would stay as they were drawn.
    left = {
        name.removeprefix("utility/").removeprefix("size/"): places[name]
        for name in (places if features is None else features)
        if "/flag" not in name
    }
    blind = np.array([left["match/clock"], *(left[f"self/number_{number}"] for number in range(TEAM_SIZE))])

    def take(things: tuple[str, ...], fields: list[str]) -> NDArray[np.intp]:
        return np.array([[left.pop(f"{thing}/{field}") for thing in things] for field in fields])

    targets = None
    if observation != "raw":
        targets = take(THINGS["slot"], [f"target_{number}" for number in range(TEAM_SIZE)]).T.copy()
    # The last of a kind has no features of its own, as the first ally, the hero itself, does.
    fields = {
        kind: [name.split("/")[1] for name in left if name.startswith(f"{things[-1]}/")]
        for kind, things in THINGS.items()
    }
    things = {kind: take(THINGS[kind], fields[kind]) for kind in THINGS}
    return Inputs(fields, things, targets, np.array(list(left.values())), blind)
