"""Smooth shapes and text on a pygame surface, in the colours of `look.INK`. It needs no display."""

import math
import os
from functools import lru_cache

from hb_env.errors import needs_extra
from hb_env.view.look import INK

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # It would spoil JSON on standard output.
with needs_extra("render"):
    import pygame as pygame
    from pygame import Rect as Rect
    from pygame import Surface as Surface
    from pygame import Vector2 as Vector2

Point = tuple[float, float] | Vector2

_WASH_ALPHA = 36
_OVERSAMPLING = 4
"""Pygame smooths few shapes, and spaces small letters unevenly, so both are drawn this much larger and shrunk."""


@lru_cache(maxsize=1024)
def lettering(text: str, size: int, ink: str, width: int = 300) -> Surface:
    """One line of text, cut to `width` pixels."""
    pygame.font.init()
    font, text = pygame.font.Font(None, size * _OVERSAMPLING), "".join(filter(str.isprintable, text[:200]))
    while len(text) > 1 and font.size(text)[0] > width * _OVERSAMPLING:
        text = text[:-2] + "…"
    large = font.render(text or " ", True, INK[ink])
    return pygame.transform.smoothscale(large, [math.ceil(side / _OVERSAMPLING) for side in large.size])


def write(surface: Surface, text: str, size: int, ink: str, width: int = 300, **anchor: Point) -> Rect:
    """`anchor` is one attribute of a `Rect`, such as `center=`."""
    image = lettering(text, size, ink, width)
    return surface.blit(image, image.get_rect(**anchor))


def _clear(side: int, ink: str) -> Surface:
    """A transparent square. It has the colour of what is drawn on it, or shrinking would darken the edges."""
    square = Surface((side, side), pygame.SRCALPHA)
    square.fill((*pygame.Color(INK[ink])[:3], 0))
    return square


@lru_cache(maxsize=64)
def _badge(is_square: bool, radius: int, fill: str, rim: str) -> Surface:
    large = _clear(2 * (radius - is_square) * _OVERSAMPLING, rim)
    for ink, inset in ((rim, 0), (fill, 3 * _OVERSAMPLING)):
        box = large.get_rect().inflate(-inset, -inset)
        pygame.draw.rect(large, INK[ink], box, border_radius=box.width // (7 if is_square else 2))
    return pygame.transform.smoothscale_by(large, 1 / _OVERSAMPLING)


def badge(surface: Surface, team: str, centre: Point, radius: int, fill: str, rim: str) -> None:
    """A team's shape: round for red, square for blue."""
    image = _badge(team == "blue", radius, fill, rim)
    surface.blit(image, image.get_rect(center=centre))


def polygon(surface: Surface, corners: list[Vector2], ink: str) -> None:
    pygame.draw.polygon(surface, INK[ink], corners)
    pygame.draw.aalines(surface, INK[ink], True, corners)


def line(surface: Surface, start: Vector2, end: Vector2, ink: str, width: int = 1, dash: float = 0) -> None:
    """`dash` is the length of a dash and its gap, or 0 for a solid line."""
    count = max(math.ceil(start.distance_to(end) / dash), 1) if dash else 1
    for number in range(count):
        ends = start.lerp(end, number / count), start.lerp(end, (number + (0.55 if dash else 1)) / count)
        pygame.draw.aaline(surface, INK[ink], *ends, width)


@lru_cache(maxsize=32)
def _ring(radius: int, turns: float, ink: str) -> Surface:
    scale = _OVERSAMPLING if radius < 150 else 1
    large = _clear(2 * (radius + 3) * scale, ink)
    rays = [Vector2(0, -scale).rotate(360 * turns * step / 96) for step in range(97)]
    outer, inner = ([large.get_rect().center + ray * (radius + edge) for ray in rays] for edge in (2, -2.5))
    pygame.draw.polygon(large, INK[ink], outer + inner[::-1])
    return pygame.transform.smoothscale_by(large, 1 / scale)


def ring(surface: Surface, centre: Vector2, radius: float, turns: float, ink: str) -> None:
    """Part of a ring, from the top: clockwise for a positive number of turns."""
    image = _ring(round(radius), turns, ink)
    surface.blit(image, image.get_rect(center=centre))


def wash(surface: Surface, centre: Vector2, radius: float, ink: str, is_dashed: bool) -> None:
    """A disc that lets the ground show through, with a rim."""
    box = Rect(centre - Vector2(radius), Vector2(2 * radius)).clip(surface.get_clip())
    film = Surface(box.size, pygame.SRCALPHA)
    pygame.draw.circle(film, (*pygame.Color(INK[ink])[:3], _WASH_ALPHA), centre - box.topleft, radius)
    surface.blit(film, box)
    if is_dashed:
        dashed_circle(surface, centre, radius, ink)
    else:
        pygame.draw.aacircle(surface, INK[ink], centre, radius + 1, 2)


def dashed_circle(surface: Surface, centre: Vector2, radius: float, ink: str) -> None:
    count = 2 * max(round(radius / 2), 6)
    for step in range(0, count, 2):
        start, end = (centre + Vector2(radius, 0).rotate(360 * each / count) for each in (step, step + 1))
        line(surface, start, end, ink, 2)


def veil(surface: Surface, box: Rect, ink: str, opacity: float, holes: list[list[Vector2]]) -> None:
    """Tints a box, but for some polygons."""
    film, colour = Surface(box.size, pygame.SRCALPHA), pygame.Color(INK[ink])[:3]
    film.fill((*colour, round(255 * opacity)))
    for corners in holes:
        pygame.draw.polygon(film, (*colour, 0), [corner - box.topleft for corner in corners])
    surface.blit(film, box)


def star(surface: Surface, centre: Vector2, inner: float, outer: float, ink: str) -> None:
    corners = [centre + Vector2(0, inner if step % 2 else outer).rotate(15 * step) for step in range(24)]
    polygon(surface, corners, ink)
    pygame.draw.aalines(surface, INK["text"], True, corners)


def gauge(surface: Surface, box: Rect, share: float, ink: str) -> None:
    surface.fill(INK["line"], box)
    surface.fill(INK[ink], (box.topleft, (round(box.width * min(max(share, 0), 1)), box.height)))
