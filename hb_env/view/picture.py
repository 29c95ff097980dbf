"""One frame as a picture: the score on top, the arena, and a card for each hero."""

import math

import numpy as np
from numpy.typing import NDArray

from hb_env.engine.terms import TEAM_SIZE
from hb_env.view.field import Field
from hb_env.view.look import INK, PROFESSION_MARKS
from hb_env.view.pen import Rect, Surface, badge, gauge, pygame, write
from hb_env.view.story import TEAMS, Character, Frame, HeroName, HeroState, Stage, clock_text, energy_share, team_of

SIZE = WIDTH, HEIGHT = 1024, 768
_ARENA = Rect(8, 48, WIDTH - 16, 564)
_CARD = Rect(8, _ARENA.bottom + 8, _ARENA.width // TEAM_SIZE, 74)


def paint(stage: Stage, frame: Frame) -> Surface:
    surface = Surface(SIZE, depth=32)
    surface.fill(INK["paper"])
    Field(surface, _ARENA, stage).paint(frame)
    _score(surface, stage, frame)
    for name, hero in frame.heroes.items():
        box = _CARD.move(_CARD.width * int(name[-1]), _CARD.height * TEAMS.index(team_of(name)))
        _card(surface, box, name, stage.heroes[name], hero, [zone.skill for zone in frame.zones if name in zone.inside])
    return surface


def pixels(surface: Surface) -> NDArray[np.uint8]:
    """A new array of shape (height, width, 3)."""
    return np.frombuffer(pygame.image.tobytes(surface, "RGB"), np.uint8).reshape(HEIGHT, WIDTH, 3).copy()


def _score(surface: Surface, stage: Stage, frame: Frame) -> None:
    middle = WIDTH // 2
    result = {None: f"first to {stage.points_to_win}", "draw": "a draw"}.get(frame.result, f"{frame.result} wins")
    write(surface, f"{clock_text(frame.time)} / {clock_text(stage.clock_s)}", 28, "text", center=(middle, 17))
    write(surface, result, 18, "text" if frame.result else "faint", center=(middle, 36))
    for team, side, points, morale in zip(TEAMS, (-1, 1), frame.points, frame.morale, strict=True):
        write(surface, str(points), 46, team, center=(middle + 108 * side, 26))
        gauge(surface, Rect(0, 0, 110, 8).move_to(center=(middle + 205 * side, 19)), morale, team)
        write(surface, "morale", 16, "faint", center=(middle + 205 * side, 33))
        badge(surface, team, (middle + 285 * side, 24), 9, team, team)
        players = dict.fromkeys(each.player for name, each in stage.heroes.items() if team_of(name) == team)
        anchor = {"midleft" if side > 0 else "midright": (middle + 302 * side, 25)}
        write(surface, f"{team}: {' + '.join(players)}".removesuffix(": "), 22, team, 200, **anchor)


def _card(surface: Surface, box: Rect, name: HeroName, character: Character, hero: HeroState, zones: list[str]) -> None:
    team, left, top, width = team_of(name), box.left + 32, box.top, box.width - 44
    ink = team if hero.alive else "line"
    badge(surface, team, (box.left + 13, top + 13), 13, ink, ink)
    write(surface, PROFESSION_MARKS.get(character.profession, "?"), 19, "paper", center=(box.left + 13, top + 14))
    write(surface, f"{name}  {character.profession}", 18, "text", width - 55, topleft=(left, top))
    write(surface, f"{math.ceil(hero.health)} · {int(hero.energy)}", 17, "faint", topright=(left + width, top + 1))
    gauge(surface, Rect(left, top + 15, width, 6), hero.health / max(hero.max_health, 1), "health")
    gauge(surface, Rect(left, top + 22, width, 3), energy_share(hero), "energy")
    write(surface, _doing(name, character, hero), 17, "text", width, topleft=(left, top + 29))
    write(surface, ", ".join(hero.conditions), 16, "condition", width, topleft=(left, top + 43))
    effects = [
        *sorted(hero.effects, key=lambda each: each != hero.form),
        *(f"in {each}" for each in dict.fromkeys(zones)),
    ]
    write(surface, ", ".join(effects), 16, "faint", width, topleft=(left, top + (56 if hero.conditions else 43)))


def _doing(name: HeroName, character: Character, hero: HeroState) -> str:
    if not hero.alive:
        return f"dead, back in {math.ceil(hero.returns_in)} s"
    skill = None if hero.slot is None else character.skills[hero.slot]
    at = "" if hero.target in (None, name) else f" > {hero.target}"
    if skill:
        return skill.name + at
    usual = {"idle": at and f"attack{at}", "swing": f"attack{at}", "moving": f"moving{at}"}
    return usual.get(hero.activity, hero.activity.replace("_", " "))
