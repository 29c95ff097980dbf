"""`configs/game.toml` as it stands, for the names in it that other files may use."""

from functools import cache
from typing import Any

from hb_env.files.formats import SHIPPED_CONFIG
from hb_env.files.reading import CONFIGS

GAME_FILE = CONFIGS / "game.toml"


@cache
def shipped_tables() -> dict[str, Any]:
    return SHIPPED_CONFIG.read(GAME_FILE)
