"""A saved policy: a safetensors file of weights, with a versioned JSON description in its header."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from hb_baselines.learned.network import Architecture, layer_shapes
from hb_env.engine.terms import ACTIONS, RULES_VERSION
from hb_env.errors import InputError
from hb_env.files.formats import Format
from hb_env.files.outputs import written_whole
from hb_env.files.reading import Checked, validate
from hb_env.observation.layout import feature_names

POLICY_FILE = "policy.safetensors"
POLICY = Format("policy")
MAX_BYTES = 2**30
MAX_WEIGHT = 1e3
"""Far above any trained weight."""

Arrays = dict[str, NDArray[np.float32]]


class Description(Checked):
    observation: Literal["utility", "raw", "full"]
    features: tuple[str, ...]
    actions: int = int(ACTIONS)
    network: Architecture
    temperature: float = Field(ge=0.01, le=10)
    """Logits are divided by it before an action is drawn."""
    rules_version: int = RULES_VERSION
    samples: int = Field(default=0, ge=0)
    recipe: dict[str, Any] = Field(default_factory=dict)
    """The settings that trained it."""


def write_arrays(path: Path, kind: Format, header: Mapping[str, Any], arrays: Arrays) -> None:
    metadata = {f"hb-env {kind.name}": json.dumps({"version": kind.version, **header})}
    with written_whole(path) as partial:
        partial.write_bytes(save({name: np.ascontiguousarray(array) for name, array in arrays.items()}, metadata))


def read_arrays(path: Path, kind: Format) -> tuple[dict[str, Any], Arrays]:
    """The header and the arrays of a file that `write_arrays` wrote as this kind. Its migrations take both."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: larger than the limit of {MAX_BYTES:,} bytes")
        with safe_open(path, "numpy") as file:
            header = json.loads((file.metadata() or {}).get(f"hb-env {kind.name}", "null"))
            if not isinstance(header, dict):
                raise InputError(f"{path}: a safetensors file, but not a {kind.name} that `hb train` wrote")
            if any(file.get_slice(name).get_dtype() != "F32" for name in file.keys()):  # noqa: SIM118
                raise InputError(f"{path}: its arrays must be float32")
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
            header, arrays = kind.upgraded((header, arrays), header.pop("version", None), path)
            return header, arrays
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror or error}") from None
    except (SafetensorError, ValueError, RecursionError) as error:
        hint = "; use hb_baselines.learned.from_sb3 for an SB3 model" if path.suffix == ".zip" else ""
        raise InputError(f"{path}: not a saved {kind.name}, or damaged ({error}){hint}") from None


def check_weights(where: object, description: Description, weights: Arrays) -> None:
    """Refuses weights that need features or actions that are gone, or are not those of the network described."""
    if gone := set(description.features) - set(feature_names(description.observation)):
        raise InputError(f"{where}: made for {len(gone)} features that this hb-env lacks, such as {min(gone)!r:.60}")
    if description.actions != ACTIONS:
        raise InputError(f"{where}: made for {description.actions} actions, and the game has {ACTIONS}")
    try:
        shapes = layer_shapes(description.network, description.observation, description.features)
    except KeyError as error:
        raise InputError(f"{where}: its features lack {error}, which its network needs") from None
    for name in sorted(shapes.keys() | weights.keys()):
        found = weights[name].shape if name in weights else None
        if found != shapes.get(name):
            raise InputError(f"{where}: layer {name!r:.60} has shape {found}; its network needs {shapes.get(name)}")
        if not (np.abs(weights[name]) <= MAX_WEIGHT).all():
            raise InputError(f"{where}: layer {name!r} has weights that are not finite, or beyond {MAX_WEIGHT:g}")


@dataclass(frozen=True)
class Saved:
    description: Description
    weights: Arrays

    def write(self, path: Path) -> None:
        write_arrays(path, POLICY, self.description.model_dump(mode="json"), self.weights)

    @classmethod
    def read(cls, path: Path) -> "Saved":
        header, weights = read_arrays(path, POLICY)
        description = validate(Description, header, path)
        check_weights(path, description, weights)
        return cls(description, weights)


def policy_file(path: Path) -> Path:
    """A run's folder stands for the policy in it."""
    return path / POLICY_FILE if os.path.isdir(path) else path
