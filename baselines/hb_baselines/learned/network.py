"""The networks, from observations and masks to logits and values."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from hb_baselines.learned.inputs import THINGS, Names, inputs_of
from hb_baselines.learned.layers import Array, Library, Weights
from hb_env.engine.orders import HEADING_X, HEADING_Y
from hb_env.engine.terms import ACTIONS, SHRINES, SLOTS, TEAM_SIZE, Action
from hb_env.files.reading import Checked

_KEY = 4
"""The length of the vectors by which a slot chooses its target."""
_PLAIN = (Action.SHRINE, 1, 1)
"""Logits that the core gives alone: those before the shrines', the spawn point's, and one that all attacks share."""
_CROWDING = 4
_HEADINGS = np.stack([HEADING_X, HEADING_Y], axis=1)
_UTILITY_SCALE = 4.0
"""Most utilities are small, and a logit has to move by several units."""
_CARRY_ON_LOGIT = 2.5
"""Of an untrained network. Without it, nearly every cast and walk is cancelled by the next random order."""


class Architecture(Checked):
    kind: Literal["shared", "blind"] = "shared"
    """`shared` shares weights across slots, allies, foes and shrines. `blind` is an ablation: a plain network on the
    clock, the hero's own number and the mask."""
    width: int = Field(default=128, ge=8, le=1024)
    thing_width: int = Field(default=32, ge=4, le=256)
    """Units for each slot, hero and shrine."""


def layer_shapes(architecture: Architecture, observation: str, features: Names = None) -> dict[str, tuple[int, int]]:
    """The shape of each layer's matrix. Layers that give logits or values are named `out.*`."""
    inputs, width, thing = inputs_of(observation, features), architecture.width, architecture.thing_width
    if architecture.kind == "blind":
        sizes = {"core.0": (width, len(inputs.blind) + ACTIONS), "out.plain": (ACTIONS, width), "out.value": (1, width)}
    else:
        pooled = (3 + 1 + SHRINES) * thing + len(inputs.others)
        sizes = {"core.0": (width, pooled), "context": ((len(THINGS) + 1) * thing, width)}
        sizes |= {"out.plain": (sum(_PLAIN), width), "out.value": (1, thing)}
        for kind, outputs in {"ally": _KEY + 1, "foe": _KEY + 1, "shrine": 1, "slot": _KEY + 2}.items():
            fields = len(inputs.fields[kind]) + (_CROWDING if kind == "shrine" else 0)
            sizes |= {f"see.{kind}": (thing, fields), f"weigh.{kind}": (thing, thing), f"out.{kind}": (outputs, thing)}
    return {name: (rows, columns + 1) for name, (rows, columns) in (sizes | {"core.1": (width, width)}).items()}


def untrained(architecture: Architecture, observation: str, seed: int) -> dict[str, NDArray[np.float32]]:
    """Weights that prefer to carry on, and know nothing else: not even that a high utility is good."""
    rng, weights = np.random.default_rng(seed), {}
    for name, shape in layer_shapes(architecture, observation).items():
        gain = 0.02 if name.startswith("out.") else 1.0
        weights[name] = rng.normal(0.0, gain / np.sqrt(shape[1]), shape).astype(np.float32)
        weights[name][:, -1] = 0.0
    weights["out.plain"][Action.CARRY_ON, -1] = _CARRY_ON_LOGIT
    if "out.slot" in weights:
        # With queries and keys both near 0, neither would have a gradient.
        weights["out.slot"][:_KEY, -1] = [1.0, *rng.normal(0.0, 0.3, _KEY - 1)]
    return weights


class Network:
    """Calling it with (features, batch) observations and (actions, batch) masks gives logits, (actions, batch) and
    not yet masked, and values, (batch,)."""

    def __init__(self, library: Library, weights: Weights, observation: str, features: Names = None) -> None:
        self._library, self._weights, self._inputs = library, weights, inputs_of(observation, features)

    def __call__(self, features: Array, masks: Array) -> tuple[Array, Array]:
        if "context" in self._weights:
            return self._shared(features)
        core = self._core([self._library.take(features, self._inputs.blind), masks])
        return self._layer("out.plain", core), self._layer("out.value", core)[0]

    def _layer(self, name: str, x: Array) -> Array:
        """Applied to each thing alike, if `x` is (units, things, batch)."""
        return self._library.affine(self._weights[name], x.reshape(len(x), -1)).reshape(-1, *x.shape[1:])

    def _core(self, parts: list[Array]) -> Array:
        relu = self._library.relu
        return relu(self._layer("core.1", relu(self._layer("core.0", self._library.join(parts)))))

    def _shared(self, features: Array) -> tuple[Array, Array]:
        """Each thing is seen alone, the core sums them up, and each is then weighed in the light of the core."""
        library, inputs, batch = self._library, self._inputs, features.shape[-1]
        relu = library.relu
        given = {kind: library.take(features, rows) for kind, rows in inputs.things.items()}
        given["shrine"] = library.join([given["shrine"], *self._crowding(given)])
        seen = {kind: relu(self._layer(f"see.{kind}", x)) for kind, x in given.items()}
        pooled = [seen["ally"][:, 0], seen["ally"].sum(1) * 0.5, seen["foe"].sum(1) * 0.5, seen["slot"].sum(1) * 0.25]
        core = self._core([*pooled, seen["shrine"].reshape(-1, batch), library.take(features, inputs.others)])
        *contexts, worth = library.split(self._layer("context", core), [len(seen["ally"])] * (len(seen) + 1))
        out = {
            kind: self._layer(f"out.{kind}", relu(self._layer(f"weigh.{kind}", x) + context[:, None]))
            for (kind, x), context in zip(seen.items(), contexts, strict=True)
        }
        ally_keys, ally_pull = library.split(out["ally"], [_KEY, 1])
        foe_keys, foe_pull = library.split(out["foe"], [_KEY, 1])
        first, spawn, attack = library.split(self._layer("out.plain", core), _PLAIN)
        stay, walks = library.split(first, [Action.WALK, Action.SHRINE - Action.WALK])
        walks = walks + self._pulls(given, ally_pull[0], foe_pull[0])
        skills = self._skills(features, given, out["slot"], ally_keys, foe_keys)
        logits = library.join([stay, walks, out["shrine"][0], spawn, attack + foe_keys[0], skills])
        return logits, self._layer("out.value", relu(worth))[0]

    def _field(self, given: dict[str, Array], kind: str, name: str) -> Array:
        return given[kind][self._inputs.fields[kind].index(name)]

    def _offsets(self, given: dict[str, Array], kind: str) -> tuple[Array, Array]:
        """East and north of the hero, in casting ranges."""
        squashed = self._field(given, kind, "distance")
        distance = squashed / (1.01 - squashed)
        return self._field(given, kind, "east") * distance, self._field(given, kind, "north") * distance

    def _crowding(self, given: dict[str, Array]) -> list[Array]:
        """For each shrine: how near the other allies are and how straight they run at it, and the same of the foes.

        Splitting over shrines turns on these, and a sum over heroes seen one by one cannot recover them.
        """
        shrine_x, shrine_y = self._offsets(given, "shrine")
        crowding = []
        for kind, heroes in (("ally", slice(1, None)), ("foe", slice(None))):
            x, y = self._offsets(given, kind)
            alive, heading_x, heading_y = (
                self._field(given, kind, name)[heroes, None] for name in ("alive", "heading_x", "heading_y")
            )
            east, north = shrine_x - x[heroes, None], shrine_y - y[heroes, None]
            squared = east * east + north * north
            ahead = self._library.relu(east * heading_x + north * heading_y)
            aim = 1.0 - self._library.relu(1.0 - ahead * ahead / (squared + 0.01))
            crowding += [(alive / (1.0 + squared)).sum(0)[None], (aim * aim * aim).sum(0)[None]]
        return crowding

    def _pulls(self, given: dict[str, Array], ally_pull: Array, foe_pull: Array) -> Array:
        """What each direction gains by leading to or from other heroes."""
        east, north = (
            (ally_pull * self._field(given, "ally", axis) + foe_pull * self._field(given, "foe", axis)).sum(0)[None]
            for axis in ("east", "north")
        )
        return self._library.like(_HEADINGS, east) @ self._library.join([east, north])

    def _skills(self, features: Array, given: dict[str, Array], out: Array, ally_keys: Array, foe_keys: Array) -> Array:
        """For each slot and target: the slot's own logit, its liking for the target, and a multiple of the utility."""
        library = self._library
        queries, own, gain = library.split(out, [_KEY, 1, 1])
        hostile = queries * library.relu(self._field(given, "slot", "target"))
        liking = library.join([hostile, queries - hostile])[:, :, None] * library.join([foe_keys, ally_keys])[:, None]
        logits = liking.sum(0) + own[0][:, None]
        if self._inputs.targets is not None:
            logits = logits + gain[0][:, None] * (library.take(features, self._inputs.targets) * _UTILITY_SCALE)
        return logits.reshape(SLOTS * TEAM_SIZE, -1)
