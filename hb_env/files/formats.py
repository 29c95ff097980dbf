"""Stored formats. Each has a version of its own, and a chain of migrations that leads to it from the first."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from hb_env.errors import InputError
from hb_env.files.outputs import written_whole
from hb_env.files.reading import Checked, Model, read_text, read_toml, validate

_MAX_JSON_BYTES = 2**26


class Format:
    """Each migration takes one version's content and returns the next one's, so adding one raises the version."""

    def __init__(self, name: str, *migrations: Callable[[Any], Any]) -> None:
        self.name, self._migrations = name, migrations
        self.version = len(migrations) + 1

    def upgraded(self, content: Any, version: object, where: object) -> Any:
        """The content of a file of any version, as the present one would hold it."""
        if version is None:
            raise InputError(f"{where}: the version is missing; that of a {self.name} is {self.version}")
        if str(version) not in map(str, range(1, self.version + 1)):
            raise InputError(
                f"{where}: version {str(version)[:20]!r} cannot be read; this hb-env reads a {self.name} "
                f"up to version {self.version}, and a newer one needs a newer hb-env"
            )
        for migrate in self._migrations[int(str(version)) - 1 :]:
            content = migrate(content)
        return content

    def tables(self, stored: dict[str, Any], where: object) -> dict[str, Any]:
        """The same for a mapping that holds its own version, which is left out."""
        content = {key: value for key, value in stored.items() if key != "version"}
        return dict(self.upgraded(content, stored.get("version"), where))

    def read(self, path: Path) -> dict[str, Any]:
        return self.tables(read_toml(path), path)

    def read_json(self, model: type[Model], path: Path, limit: int = _MAX_JSON_BYTES) -> Model:
        text = read_text(path, limit)
        try:
            stored = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}: not a {self.name}: {error}") from None
        if not isinstance(stored, dict):
            raise InputError(f"{path}: not a {self.name}, which is a JSON object")
        return validate(model, self.tables(stored, path), path)

    def write_json(self, content: Checked, path: Path) -> None:
        text = json.dumps({"version": self.version} | content.model_dump(mode="json"))
        with written_whole(path) as partial:
            partial.write_text(text + "\n", encoding="utf-8")


SHIPPED_CONFIG = Format("shipped config")
"""Of files that only come with the package."""
