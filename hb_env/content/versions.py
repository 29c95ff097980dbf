"""The version that every content file carries."""

from pathlib import Path
from typing import Any

from hb_env.errors import InputError
from hb_env.files import read_toml

FORMAT_VERSION = 1
"""Of skill, build, party, arena and scenario files."""


def check_version(version: object, where: object) -> None:
    if str(version) == str(FORMAT_VERSION):
        return
    if version is None:
        raise InputError(f"{where}: the version is missing; this format's is {FORMAT_VERSION}")
    raise InputError(
        f"{where}: version {str(version)[:20]!r} cannot be read; this release reads version {FORMAT_VERSION}, "
        "and a newer file needs a newer hb-env"
    )


def read_versioned(path: Path) -> dict[str, Any]:
    """The tables of a TOML file, without its version."""
    tables = read_toml(path)
    check_version(tables.pop("version", None), path)
    return tables
