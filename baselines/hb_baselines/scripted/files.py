"""Reading a scripted policy's settings file, a shipped one or a user's, on top of those that it is based on."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, create_model

from hb_baselines.scripted.settings import Settings, Strategy, Weight
from hb_env.components.values import member_of
from hb_env.content.parties import located
from hb_env.engine.terms import CHANNELS
from hb_env.errors import InputError
from hb_env.files.formats import Format
from hb_env.files.reading import CONFIGS, SHIPPED_PREFIX, Checked, read_toml, shipped_name, validate
from hb_env.jit.records import dtype_of

BOT = Format("policy settings file")
SHIPPED = CONFIGS / "policies"
MAX_BASES = 8
_ROOT, _SEARCHER = SHIPPED / "utility.toml", SHIPPED / "planner.toml"


def _checked(kind: Any) -> Any:
    return kind if kind is bool else Annotated[get_args(kind)[0], get_args(kind)[-1]]


_UNUSUAL: dict[str, Any] = {
    "strategy": Annotated[Strategy, member_of(Strategy)],
    "channels": Annotated[list[_checked(Weight)], Field(min_length=CHANNELS, max_length=CHANNELS)],  # type: ignore[misc]
}


@cache
def _model(table: str) -> type[Checked]:
    """Made from the record, which gives each figure's range. A file may leave any out."""
    kinds = Settings.__annotations__[table].__annotations__
    fields: dict[str, Any] = {key: (_UNUSUAL.get(key) or _checked(kind), None) for key, kind in kinds.items()}
    return create_model(table, __base__=Checked, **fields)


class _File(Checked):
    base: str = f"{SHIPPED_PREFIX}{_ROOT.stem}"
    revision: int = 0
    """A shipped policy's version. In a user's copy of its file it means nothing."""
    held_out: bool = False
    posting: dict[str, Any] = Field(default_factory=dict)
    fleeing: dict[str, Any] = Field(default_factory=dict)
    fighting: dict[str, Any] = Field(default_factory=dict)
    search: dict[str, Any] | None = None
    outlook: dict[str, Any] = Field(default_factory=dict)


@dataclass(frozen=True)
class Bot:
    settings: NDArray[Any]
    """One `Settings`."""
    searches: bool
    revision: int
    """Of the nearest shipped policy that it is based on."""
    version: int | str
    is_held_out: bool = False
    """It is an opponent for tests alone, or is based on one."""


def _base(file: _File, path: Path, depth: int) -> Bot:
    if path == _ROOT:
        return Bot(np.zeros(1, dtype_of(Settings)), False, 0, 0)
    if depth >= MAX_BASES:
        raise InputError(f"{path}: its bases form a loop, or a chain longer than the limit of {MAX_BASES}")
    with located(f"{path}: base"):
        name = shipped_name(
            "scripted policy", file.base, sorted(each.stem for each in SHIPPED.glob("*.toml")), path.parent
        )
    return _shipped(name) if name else _read(path.parent / file.base, depth + 1)


def _read(path: Path, depth: int = 0) -> Bot:
    if not (stored := read_toml(path)):
        raise InputError(f"{path}: holds no settings")
    file = validate(_File, BOT.tables({"version": 1} | stored, path), path)
    base = _base(file, path, depth)
    settings = base.settings.copy()
    if file.search is not None and not base.searches and path != _SEARCHER:
        settings[["search", "outlook"]] = _shipped(_SEARCHER.stem).settings[["search", "outlook"]]
    for table in Settings.__annotations__:
        figures = validate(_model(table), getattr(file, table) or {}, f"{path}: [{table}]")
        for key in figures.model_fields_set:
            settings[table][key] = getattr(figures, key)
    searches, is_held_out = base.searches or file.search is not None, base.is_held_out or file.held_out
    if path.parent == SHIPPED:
        return Bot(settings, searches, file.revision, file.revision, is_held_out)
    figures_now = [
        settings[table][key].tolist()
        for table, kind in Settings.__annotations__.items()
        for key in kind.__annotations__
    ]
    digest = hashlib.sha256(repr((figures_now, base.revision)).encode()).hexdigest()[:8]
    return Bot(settings, searches, base.revision, digest, is_held_out)


@cache
def _shipped(name: str) -> Bot:
    return _read(SHIPPED / f"{name}.toml")


def read_bot(file: str | Path) -> Bot:
    """A shipped policy's by its name, or that of a file, whose version is a hash of the figures that it comes to."""
    return _shipped(file) if isinstance(file, str) else _read(file)
