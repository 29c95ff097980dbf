"""The render modes. Graphics are imported by the first frame that needs them."""

import warnings
from typing import TYPE_CHECKING, Any

from hb_env.battles import Battles
from hb_env.errors import match_name
from hb_env.view.text import draw_text

if TYPE_CHECKING:
    from hb_env.view.frames import Painter

RENDER_MODES = ("ansi", "rgb_array", "human")
RENDER_FPS = 8


def render_metadata() -> dict[str, Any]:
    return {"render_modes": list(RENDER_MODES), "render_fps": RENDER_FPS}


class Screen:
    def __init__(self, mode: str | None) -> None:
        self.mode = None if mode is None else match_name("render_mode", str(mode), RENDER_MODES)
        self._painter: Painter | None = None

    def draw(self, battles: Battles, match: int) -> Any:
        """Text for "ansi", an image for "rgb_array", and None for "human", which draws in a window."""
        if self.mode is None:
            warnings.warn("render() draws nothing without a render_mode: pass one when you make it", stacklevel=4)
            return None
        if self.mode == "ansi":
            return draw_text(battles, match)
        if self._painter is None:
            from hb_env.view.frames import Painter

            self._painter = Painter(self.mode)
        return self._painter.draw(battles, match)

    def close(self) -> None:
        if self._painter is not None:
            self._painter.close()
            self._painter = None

    def __reduce__(self) -> tuple[type["Screen"], tuple[str | None]]:
        """A window cannot be copied: a copy opens its own."""
        return Screen, (self.mode,)
