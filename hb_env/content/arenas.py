"""Arenas: bounded and point-symmetric, with the centre at (0, 0)."""

import math
from functools import cache
from typing import Annotated, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from hb_env.content.game import LONGEST, Length
from hb_env.content.parties import located
from hb_env.engine.terms import MAX_WALLS, SHRINES
from hb_env.errors import InputError
from hb_env.files.formats import SHIPPED_CONFIG
from hb_env.files.reading import CONFIGS, Checked, validate

Coordinate = Annotated[float, Field(ge=-LONGEST, le=LONGEST)]
Position = tuple[Coordinate, Coordinate]
_Side = Annotated[float, Field(ge=100, le=LONGEST)]
_Extent = Annotated[float, Field(ge=1, le=LONGEST)]

MAX_LISTED_WALLS = MAX_WALLS // 2


class ShrinePair(Checked):
    """A shrine, and its twin on the opposite side of the centre."""

    position: Position
    pips: Annotated[float, Field(gt=0, le=100)] = 1


class Wall(Checked):
    """A box, and its twin on the opposite side of the centre unless it stands there."""

    position: Position
    """Of its middle."""
    size: tuple[_Extent, _Extent]


class ArenaPlan(Checked):
    width: _Side
    height: _Side
    spawn: Position
    """Red's; blue's is opposite."""
    spawn_radius: Length = 0
    centre_pips: Annotated[float, Field(ge=0, le=100)] = 2
    """0 for no shrine in the centre."""
    pairs: Annotated[tuple[ShrinePair, ...], Field(max_length=SHRINES // 2)] = ()
    walls: Annotated[tuple[Wall, ...], Field(max_length=MAX_LISTED_WALLS)] = ()

    @model_validator(mode="after")
    def _all_is_inside(self) -> Self:
        for position in (self.spawn, *(each.position for each in self.pairs)):
            self.check_inside(position)
        for number, wall in enumerate(self.walls):
            with located(f"walls[{number}]"):
                self.check_inside(wall.position)
        if self.spawn[0] >= 0:
            raise ValueError("spawn is red's, and lies in the west: its x must be negative")
        return self

    def check_inside(self, position: tuple[float, float]) -> None:
        if abs(position[0]) > self.width / 2 or abs(position[1]) > self.height / 2:
            raise InputError(
                f"{list(position)} is outside the arena, which reaches ±{self.width / 2:g} by ±{self.height / 2:g}"
            )

    def sites(self) -> list[tuple[float, float, float]]:
        """The x, y and pips of the centre, and of each shrine of a pair."""
        sites = [(0.0, 0.0, self.centre_pips)]
        for pair in self.pairs:
            twins = [pair.position, (0.0 - pair.position[0], 0.0 - pair.position[1])]
            sites += [(*each, pair.pips) for each in sorted(twins, key=lambda each: math.dist(each, self.spawn))]
        return sites

    def wall_edges(self) -> NDArray[np.float64]:
        """(walls, 4): the west, east, south and north of each and of its twin, rounded outwards to whole numbers."""
        edges: list[tuple[int, int, int, int]] = []
        for wall in self.walls:
            (x, y), (width, height) = wall.position, wall.size
            west, east = math.floor(x - width / 2), math.ceil(x + width / 2)
            south, north = math.floor(y - height / 2), math.ceil(y + height / 2)
            edges += dict.fromkeys([(west, east, south, north), (-east, -west, -north, -south)])
        return np.array(edges, np.float64).reshape(-1, 4)


@cache
def shipped_arenas() -> dict[str, ArenaPlan]:
    paths = sorted((CONFIGS / "arenas").glob("*.toml"))
    return {path.stem: validate(ArenaPlan, SHIPPED_CONFIG.read(path), path) for path in paths}
