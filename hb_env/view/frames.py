"""The `rgb_array` and `human` render modes."""

import numpy as np
from numpy.typing import NDArray

from hb_env.battles import Battles
from hb_env.view.pen import pygame
from hb_env.view.picture import SIZE, paint, pixels
from hb_env.view.reading import frame_of, stage_of

_WINDOW_FPS = 8


class Painter:
    """Draws matches as arrays (`mode="rgb_array"`), or in a window (`mode="human"`) that opens at the first frame."""

    def __init__(self, mode: str) -> None:
        self._has_window = mode == "human"
        self._window: pygame.Window | None = None
        self._clock = pygame.Clock()

    def draw(self, battles: Battles, match: int = 0) -> NDArray[np.uint8] | None:
        """A new (768, 1024, 3) array, or None in a window. The match is only read."""
        surface = paint(stage_of(battles, match), frame_of(battles, match))
        if not self._has_window:
            return pixels(surface)
        if self._window is None:
            pygame.display.init()
            self._window = pygame.Window("HeroBattle", SIZE)
        for event in pygame.event.get():
            if event.type == pygame.WINDOWCLOSE:
                event.window.hide()
        self._window.get_surface().blit(surface)
        self._window.flip()
        self._clock.tick(_WINDOW_FPS)
        return None

    def close(self) -> None:
        if self._window is not None:
            self._window.destroy()
            self._window = None
