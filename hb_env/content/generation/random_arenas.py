"""Drawing arenas. They are fair since they are symmetric, and connected since no piece of wall touches another."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from hb_env.content.arenas import MAX_LISTED_WALLS, ArenaPlan, ShrinePair, Wall
from hb_env.content.generation.chance import Chance

_GRID = 20
_THICK = 120
_PASSAGE = 300
"""The least room between two pieces, and between a piece and an edge of the arena that it does not stand on."""
_OFF_PLACES = 380
"""From a shrine or a spawn point to any wall, along an axis."""
_BETWEEN_PLACES = 1300
_TRIES = 60


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def twin(self) -> "Box":
        return self._replace(x=-self.x, y=-self.y)

    def gap_to(self, other: "Box") -> float:
        across = abs(self.x - other.x) - (self.width + other.width) / 2
        return max(across, abs(self.y - other.y) - (self.height + other.height) / 2)


Piece = list[Box]


def _length(chance: Chance, low: float, high: float) -> int:
    return _GRID * chance.between(math.ceil(low / _GRID), math.floor(high / _GRID))


def _spot(chance: Chance, plan: ArenaPlan) -> tuple[float, float]:
    """In red's half, ahead of its spawn point."""
    return _length(chance, plan.spawn[0], 0), _length(chance, -plan.height / 2, plan.height / 2)


def _pillar(chance: Chance, plan: ArenaPlan) -> Piece:
    return [Box(*_spot(chance, plan), _length(chance, 200, 560), _length(chance, 200, 560))]


def _lane(chance: Chance, plan: ArenaPlan) -> Piece:
    return [Box(*_spot(chance, plan), _length(chance, 900, 2200), _THICK)]


def _barricade(chance: Chance, plan: ArenaPlan) -> Piece:
    return [Box(*_spot(chance, plan), _THICK, _length(chance, 600, 1400))]


def _cross(chance: Chance, plan: ArenaPlan) -> Piece:
    spot = _spot(chance, plan)
    return [Box(*spot, _length(chance, 600, 1200), _THICK), Box(*spot, _THICK, _length(chance, 600, 1200))]


def _room(chance: Chance, plan: ArenaPlan) -> Piece:
    """Three sides of a square, round a shrine or round nothing."""
    x, y = chance.pick([_spot(chance, plan), *(pair.position for pair in plan.pairs)])
    half = _length(chance, _OFF_PLACES + _THICK / 2, 560)
    sides = [Box(x + turn * half, y, _THICK, 2 * half + _THICK) for turn in (-1, 1)]
    sides += [Box(x, y + turn * half, 2 * half + _THICK, _THICK) for turn in (-1, 1)]
    return chance.shuffled(sides)[1:]


def _switchback(chance: Chance, plan: ArenaPlan) -> Piece:
    """From the north or south edge to beyond the middle."""
    span = _length(chance, 0.55 * plan.height, 0.75 * plan.height)
    return [Box(_spot(chance, plan)[0], chance.pick([-1, 1]) * (plan.height - span) / 2, _THICK, span)]


class Layout(NamedTuple):
    draw: Callable[[Chance, ArenaPlan], Piece]
    fewest: int
    most: int
    """Pieces, without their twins."""


LAYOUTS = {
    "pillars": Layout(_pillar, 4, 7),
    "lanes": Layout(_lane, 2, 4),
    "barricades": Layout(_barricade, 3, 5),
    "crosses": Layout(_cross, 2, 3),
    "rooms": Layout(_room, 2, 3),
    "switchbacks": Layout(_switchback, 2, 3),
}


def _open_ground(chance: Chance) -> ArenaPlan:
    """With three shrines or five."""
    width, height = 2 * _length(chance, 2800, 3600), 2 * _length(chance, 1700, 2200)
    spawn = (400 - width / 2, _length(chance, -height / 4, height / 4))
    places, count = [spawn, (0, 0)], chance.between(1, 2)
    while len(places) < 2 + count:
        x, y = _length(chance, spawn[0], 0), _length(chance, 500 - height / 2, height / 2 - 500)
        others = [(-x, -y), *places, *((-each[0], -each[1]) for each in places)]
        if all(math.dist((x, y), other) >= _BETWEEN_PLACES for other in others):
            places.append((x, y))
    pairs = tuple(ShrinePair(position=each) for each in places[2:])
    return ArenaPlan(width=width, height=height, spawn=spawn, spawn_radius=_length(chance, 600, 800), pairs=pairs)


def _fits(piece: Piece, boxes: list[Box], plan: ArenaPlan, may_touch_edge: bool) -> bool:
    places = [Box(x, y, 0, 0) for x, y, *_ in (plan.spawn, *plan.sites())]
    others = [*boxes, *(box.twin() for box in boxes + piece)]
    return all(
        abs(box.x) + box.width / 2 + _PASSAGE <= plan.width / 2
        and (may_touch_edge or abs(box.y) + box.height / 2 + _PASSAGE <= plan.height / 2)
        and all(box.gap_to(place) >= _OFF_PLACES for place in places)
        and all(box.gap_to(other) >= _PASSAGE for other in others)
        for box in piece
    )


def _attempts(chance: Chance, layout: Layout) -> Iterator[ArenaPlan]:
    """The arenas in which enough pieces found room."""
    while True:
        plan, wanted, boxes, count = _open_ground(chance), chance.between(layout.fewest, layout.most), list[Box](), 0
        for _ in range(_TRIES):
            piece = layout.draw(chance, plan)
            if len(boxes + piece) <= MAX_LISTED_WALLS and _fits(piece, boxes, plan, layout.draw is _switchback):
                boxes, count = boxes + piece, count + 1
            if count == wanted:
                break
        if count >= layout.fewest:
            yield plan.model_copy(update={"walls": tuple(Wall(position=box[:2], size=box[2:]) for box in boxes)})


@cache
def draw_arenas(layouts: tuple[str, ...], count: int, seed: int) -> tuple[ArenaPlan, ...]:
    """The layouts take turns."""
    chance = Chance(seed)
    return tuple(next(_attempts(chance, LAYOUTS[layouts[number % len(layouts)]])) for number in range(count))
