"""A match as plain text, for `render_mode="ansi"`: the score, a map, the shrines, and a line for each zone and hero."""

from string import ascii_lowercase
from typing import Any

import numpy as np

from hb_env.battles import Battles
from hb_env.view.sight import bounds_of, view_lengths
from hb_env.view.story import Wall

_COLUMNS = 72
_MOST_ROWS = 21
_CELL_SHAPE = 2.0
"""A character's height over its width."""


def _clock(time_s: float) -> str:
    minutes, seconds = divmod(time_s, 60)
    return f"{minutes:.0f}:{seconds:04.1f}"


def _headline(match: dict[str, Any]) -> str:
    ending = {1: "red wins", -1: "blue wins", 0: "draw"}[match["outcome"]] if match["is_over"] else ""
    return f"{_clock(match['time'])}  red {match['points']['red']} - {match['points']['blue']} blue  {ending}"


def _hero_mark(name: str, hero: dict[str, Any]) -> str:
    """`R0` is red_0, `R0*` the same in a form, and `r0` its body."""
    mark = name[0] + name[-1]
    return mark.upper() + "*" * bool(hero["form"]) if hero["alive"] else mark


def _zone_mark(number: int) -> str:
    return f"{{{ascii_lowercase[number]}}}"


def _ground(match: dict[str, Any], rows: int) -> list[list[str]]:
    """`#` is a cell that a wall touches, and `.` one whose middle no hero sees."""
    arena = match["arena"]
    walls, half = [Wall(**each) for each in arena["walls"]], np.array([arena["half_width"], arena["half_height"]])
    cells = np.stack(np.meshgrid(np.linspace(-1, 1, _COLUMNS), np.linspace(1, -1, rows)), axis=-1) * half
    is_seen = np.full((rows, _COLUMNS), match["sight"] is None)
    for eye in (hero["position"] for hero in match["heroes"].values() if hero["alive"] and match["sight"]):
        east, north = np.moveaxis(cells - eye, -1, 0)
        is_seen |= np.hypot(east, north) <= view_lengths(walls, match["sight"], eye, np.arctan2(north, east))
    (low, high), margin = bounds_of(walls), half / (_COLUMNS - 1, max(rows - 1, 1))
    is_wall = ((low - margin <= cells[..., None, :]) & (cells[..., None, :] < high + margin)).all(axis=-1).any(axis=-1)
    ground: list[list[str]] = np.where(is_wall, "#", np.where(is_seen, " ", ".")).tolist()
    return ground


def _map(match: dict[str, Any]) -> list[str]:
    """North is up. `(2)` is shrine 2, `{a}` the centre of a zone and `+` a spawn point."""
    arena = match["arena"]
    width, height = 2 * arena["half_width"], 2 * arena["half_height"]
    rows = min(round(_COLUMNS * height / width / _CELL_SHAPE) | 1, _MOST_ROWS)
    grid = _ground(match, rows)
    marks = [(_hero_mark(name, hero), hero["position"]) for name, hero in match["heroes"].items()]
    marks += [(f"({number})", shrine["position"]) for number, shrine in enumerate(match["shrines"])]
    marks += [("+", position) for position in arena["spawns"].values()]
    marks += [(_zone_mark(number), zone["position"]) for number, zone in enumerate(match["zones"])]
    for mark, (x, y) in marks:
        row, last = grid[round((0.5 - y / height) * (rows - 1))], _COLUMNS - len(mark)
        wanted = round((0.5 + x / width) * last)
        # Heroes often share a place, so each mark takes the nearest gap in its row.
        gaps = [column for column in range(last + 1) if set(row[column : column + len(mark)]) <= set(" .#")]
        if gaps:
            column = min(gaps, key=lambda gap: abs(gap - wanted))
            row[column : column + len(mark)] = mark
    edge = f"+{'-' * _COLUMNS}+"
    return [edge, *(f"|{''.join(row)}|" for row in grid), edge]


def _shrine(number: int, shrine: dict[str, Any]) -> str:
    return f"({number}) {shrine['owner'] or 'neutral'} {shrine['meter']:+.0%}"


def _zone(number: int, zone: dict[str, Any]) -> str:
    facts = f"by {zone['caster']} on {zone['affects']}, radius {zone['radius']:.0f}, {zone['time_left']:.1f} s left"
    return f"{_zone_mark(number)} {zone['skill']} {facts}" + f"  [{', '.join(zone['inside'])}]" * bool(zone["inside"])


def _hero(name: str, hero: dict[str, Any], is_hidden: bool) -> str:
    who = f"{name:7}{hero['profession']:13}"
    if not hero["alive"]:
        return f"{who}dead, back in {hero['returns_in']:.1f} s"
    health = f"{hero['health']:3.0f}/{hero['max_health']:.0f}"
    energy = f"{hero['energy']:2.0f}/{hero['max_energy']:.0f}"
    doing = hero["skill"] or hero["activity"].replace("_", " ")
    aim = f" > {hero['target']}" if hero["target"] else ""
    effects = [f"form: {each}" if each == hero["form"] else each for each in hero["effects"]]
    remarks = {f"overcast {hero['overcast']:.0f}": hero["overcast"] >= 1, "unseen by foes": is_hidden}
    states = ", ".join([*hero["conditions"], *effects, *filter(remarks.get, remarks)])
    return f"{who}health {health}  energy {energy}  {doing}{aim}" + (f"  [{states}]" if states else "")


def draw_text(battles: Battles, match: int = 0) -> str:
    described = battles.describe(match)
    shrines = "  ".join(_shrine(number, shrine) for number, shrine in enumerate(described["shrines"]))
    zones = [_zone(number, zone) for number, zone in enumerate(described["zones"])]
    seen = set.intersection(*map(set, described["seen"].values()))
    heroes = [_hero(name, hero, name not in seen) for name, hero in described["heroes"].items()]
    lines = _headline(described), *_map(described), shrines, *zones, *heroes
    return "\n".join(line.rstrip() for line in lines if line)
