"""Finding a policy by name, by path or by `module:attribute`."""

import os
import re
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from os import PathLike
from pathlib import Path
from pkgutil import resolve_name
from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from hb_env.battles import Battles
from hb_env.battles.arguments import Heroes
from hb_env.engine.terms import TEAM_SIZE
from hb_env.errors import InputError, fold
from hb_env.files.reading import SHIPPED_PREFIX, shipped_name

_ATTRIBUTE = re.compile(r"[\w.]{2,}:[\w.]+")


@runtime_checkable
class Policy(Protocol):
    def act(self, battles: Battles, team: int, heroes: Heroes = None) -> NDArray[np.int64]:
        """(matches, 4) actions for one team. Those of its heroes that are not among `heroes` get 0."""


PolicySpec = str | PathLike[str] | Policy


@cache
def _named(group: str) -> dict[str, EntryPoint]:
    return {fold(each.name): each for each in entry_points(group=group)}


def _is_attribute(spec: str) -> bool:
    return bool(_ATTRIBUTE.fullmatch(spec)) and not spec.casefold().startswith(SHIPPED_PREFIX)


def _imported(spec: str) -> object:
    try:
        return resolve_name(spec)
    except (ImportError, AttributeError, ValueError) as error:
        raise InputError(f"policy {spec!r} cannot be imported: {error}") from None


def _holds_policy(path: Path) -> bool:
    return path.is_file() or any(path.glob("*.safetensors"))


def is_settings_file(spec: str | PathLike[str]) -> bool:
    return Path(spec).suffix.lower() == ".toml"


def _find(spec: str | PathLike[str], seed: int) -> object:
    named = _named("hb_env.policies")
    if isinstance(spec, str):
        if _is_attribute(spec):
            return found() if isinstance(found := _imported(spec), type) else found
        is_usable = _holds_policy if fold(spec) in named else Path.exists
        if name := shipped_name("policy", spec, named, is_usable=is_usable):
            return named[name].load()(seed)
    if is_settings_file(spec):
        return named["utility"].load()(seed, file=Path(spec))
    return _named("hb_env.policy_loaders")["saved"].load()(Path(spec), seed)


def name_of(policy: object) -> str:
    return str(policy if isinstance(policy, str | PathLike) else getattr(policy, "name", type(policy).__name__))


def members(spec: PolicySpec) -> list[str]:
    """The names in a mixed team, such as `"ppo, planner"`. Any other policy has none, nor has a path with a comma."""
    if not isinstance(spec, str) or "," not in spec or os.path.exists(spec):
        return []
    names = [name.strip() for name in spec.split(",")]
    if len(names) > TEAM_SIZE or not all(names):
        raise InputError(f"{spec[:100]!r}: a mixed team is 2 to {TEAM_SIZE} policies with commas between")
    return names


def is_made_anew(spec: PolicySpec) -> bool:
    """Whether it names files, classes and shipped policies alone, and no object that is there already."""
    if not isinstance(spec, str):
        return isinstance(spec, PathLike)
    return all(isinstance(_imported(name), type) for name in members(spec) or [spec] if _is_attribute(name))


def find_policy(policy: PolicySpec, seed: int) -> Policy:
    found = _find(policy, seed) if isinstance(policy, str | PathLike) else policy
    if not isinstance(found, Policy):
        hint = "; hb_baselines.learned.from_function makes one from a function" if callable(found) else ""
        raise InputError(f"{repr(policy)[:100]} is not a policy: it has no method act(battles, team, heroes){hint}")
    return found
