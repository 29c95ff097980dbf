"""The ground that a hero sees, for pictures of fog. Whom it sees is for the engine to say."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hb_env.view.story import Frame, Position, TeamName, Wall, team_of

Points = NDArray[np.float64]
_RAYS = 96
_PAST_A_CORNER = 1e-4
"""In radians. A ray passes on either side of each corner, so that shadows have straight edges."""


def eyes_of(frame: Frame, team: TeamName) -> list[Position]:
    return [hero.position for name, hero in frame.heroes.items() if hero.alive and team_of(name) == team]


def bounds_of(walls: Sequence[Wall]) -> Points:
    """(2, walls, 2): the south-west corners, then the north-east ones."""
    centres, sizes = np.reshape([[each.position, each.size] for each in walls], (-1, 2, 2)).swapaxes(0, 1)
    return np.stack([centres - sizes / 2, centres + sizes / 2])


def view_lengths(walls: Sequence[Wall], sight: float, eye: Position, angles: Points) -> Points:
    """How far one sees in each of some directions."""
    ways = np.stack([np.cos(angles), np.sin(angles)], axis=-1)[..., None, None, :]
    crossings = (bounds_of(walls) - eye) / np.where(ways == 0, 1e-12, ways)
    enters, leaves = crossings.min(axis=-3).max(axis=-1), crossings.max(axis=-3).min(axis=-1)
    is_hit = (enters < leaves) & (leaves > 0)
    lengths: Points = np.where(is_hit, enters.clip(0), np.inf).min(axis=-1, initial=sight)
    return lengths


def outline(walls: Sequence[Wall], sight: float, eye: Position) -> Points:
    """The corners of what one sees from a place."""
    gaps = bounds_of(walls) - eye
    corners = np.arctan2(gaps[:, None, :, 1], gaps[None, :, :, 0]).ravel()
    even = np.linspace(-np.pi, np.pi, _RAYS, endpoint=False)
    angles = np.sort(np.concatenate([even, corners - _PAST_A_CORNER, corners + _PAST_A_CORNER]))
    lengths = view_lengths(walls, sight, eye, angles)
    return np.stack([eye[0] + lengths * np.cos(angles), eye[1] + lengths * np.sin(angles)], axis=-1)
