"""Paints the arena and what is on it."""

import math
from collections.abc import Sequence
from itertools import combinations

from hb_env.view.look import CONDITION_MARKS, FOG_OPACITY, INK, PROFESSION_MARKS
from hb_env.view.pen import (
    Rect,
    Surface,
    Vector2,
    badge,
    dashed_circle,
    gauge,
    lettering,
    line,
    polygon,
    pygame,
    ring,
    star,
    veil,
    wash,
    write,
)
from hb_env.view.sight import bounds_of, eyes_of, outline
from hb_env.view.story import TEAMS, Frame, HeroName, HeroState, Position, Stage, Zone, energy_share, progress, team_of

_TOKEN = 13
_TOKEN_GAP = 37
_TOKEN_REACH = 26
"""From a token's centre to the foot of its gauges."""
_GRID = 500


class Field:
    """Fits a stage's arena into `box`."""

    def __init__(self, surface: Surface, box: Rect, stage: Stage) -> None:
        self._surface, self._box, self._stage = surface, box, stage
        self._scale = min(box.width / 2 / stage.ground.half_width, box.height / 2 / stage.ground.half_height)
        corner = self._pixel((-stage.ground.half_width, stage.ground.half_height))
        self._bounds = Rect(corner, 2 * (self._pixel((0, 0)) - corner))

    def paint(self, frame: Frame) -> None:
        self._ground()
        if self._stage.sight:
            self._fog(frame, self._stage.sight)
        self._shrines(frame)
        for zone in frame.zones:
            self._zone(zone)
        self._walls()
        tokens = {name: self._pixel(hero.position) for name, hero in frame.heroes.items()}
        living = {name: hero for name, hero in frame.heroes.items() if hero.alive}
        _spread(list(tokens.values()), self._box.inflate(-2 * _TOKEN_REACH, -2 * _TOKEN_REACH))
        for name, hero in frame.heroes.items():
            if not isinstance(hero.flag, str):
                self._flag(name, tokens[name], self._pixel(hero.flag))
            if hero.target is not None and hero.target != name:
                self._aim(name, hero, tokens[name], tokens[hero.target])
            if hero.form:
                star(self._surface, tokens[name], _TOKEN + 3, _TOKEN + 10, "form")
            if hero.hidden:
                dashed_circle(self._surface, tokens[name], _TOKEN + 7, "text")
        taken = [self._token(name, hero, tokens[name]) for name, hero in frame.heroes.items()]
        for name, hero in living.items():
            skill = None if hero.slot is None else self._stage.heroes[name].skills[hero.slot]
            conditions = " ".join(CONDITION_MARKS.get(each, each) for each in hero.conditions)
            if skill:
                self._caption(lettering(skill.name, 16, "text", 150), "paper", team_of(name), tokens[name], taken)
            if conditions:
                self._caption(lettering(conditions, 15, "paper"), "condition", "condition", tokens[name], taken)
        for zone in frame.zones:
            self._zone_caption(zone, taken)

    def _pixel(self, place: Position) -> Vector2:
        return Vector2(self._box.center) + Vector2(place[0], -place[1]) * self._scale

    def _ground(self) -> None:
        surface, ground, bounds = self._surface, self._stage.ground, self._bounds
        surface.set_clip(bounds)
        surface.fill(INK["ground"])
        step = max(round(_GRID * self._scale), 12)
        for x in range(self._box.centerx % step, bounds.right, step):
            surface.fill(INK["grid"], (x, bounds.top, 1, bounds.height))
        for y in range(self._box.centery % step, bounds.bottom, step):
            surface.fill(INK["grid"], (bounds.left, y, bounds.width, 1))
        for team, spawn in zip(TEAMS, map(self._pixel, ground.spawns), strict=True):
            tint = pygame.Color(INK[f"{team}-pale"]).lerp(INK["ground"], 0.6)
            pygame.draw.aacircle(surface, tint, spawn, self._radius(ground.spawn_radius))
            badge(surface, team, spawn, 8, "paper", team)
            write(surface, "spawn", 16, team, center=spawn + Vector2(0, 17))
        surface.set_clip(None)
        pygame.draw.rect(surface, INK["line"], bounds, 1)

    def _radius(self, length: float) -> float:
        return min(length * self._scale, self._box.width)

    def _shrines(self, frame: Frame) -> None:
        radius = max(self._radius(self._stage.ground.shrine_radius), 10)
        for site, shrine in zip(self._stage.shrines, frame.shrines, strict=True):
            centre, owner = self._pixel(site.position), shrine.owner
            pygame.draw.aacircle(self._surface, INK["paper"], centre, radius)
            # The owner's shape is large, so that it shows around the heroes who stand on it.
            if owner == "red":
                pygame.draw.aacircle(self._surface, INK["red-pale"], centre, 0.74 * radius)
            elif owner == "blue":
                square = Rect((0, 0), Vector2(2 * round(0.6 * radius))).move_to(center=centre)
                pygame.draw.rect(self._surface, INK["blue-pale"], square, border_radius=square.width // 8)
            ring(self._surface, centre, radius, 1, "line")
            if shrine.meter:
                ring(self._surface, centre, radius, shrine.meter, "red" if shrine.meter > 0 else "blue")
            label = f"{site.name}  +{site.pips:g}"
            write(self._surface, label, 16, owner or "faint", center=centre + Vector2(0, radius + 11))

    def _fog(self, frame: Frame, sight: float) -> None:
        for team in TEAMS:
            outlines = (outline(self._stage.ground.walls, sight, eye).tolist() for eye in eyes_of(frame, team))
            holes = [[self._pixel(corner) for corner in each] for each in outlines]
            veil(self._surface, self._bounds, f"{team}-fog", FOG_OPACITY, holes)

    def _walls(self) -> None:
        for (west, south), (east, north) in zip(*bounds_of(self._stage.ground.walls).tolist(), strict=True):
            (left, top), (right, bottom) = round(self._pixel((west, north))), round(self._pixel((east, south)))
            box = Rect(left, top, max(right - left, 2), max(bottom - top, 2))
            self._surface.fill(INK["wall"], box.clip(self._bounds))

    def _zone(self, zone: Zone) -> None:
        team, centre, radius = team_of(zone.caster), self._pixel(zone.position), self._radius(zone.radius)
        self._surface.set_clip(self._bounds)
        wash(self._surface, centre, radius, team, is_dashed=zone.affects != team)
        badge(self._surface, team, centre + Vector2(-radius, 0).rotate(45), 5, team, "paper")
        self._surface.set_clip(None)

    def _zone_caption(self, zone: Zone, taken: list[Rect]) -> None:
        team, gap = team_of(zone.caster), self._radius(zone.radius) + 9
        image = lettering(f"{zone.skill} {math.ceil(zone.time_left)} s", 15, "text", 190)
        spots = [(0, side * (gap + 16 * row)) for row in range(3) for side in (-1, 1)]
        self._place(image, f"{team}-pale", f"{team}-pale", self._pixel(zone.position), spots, taken)

    def _flag(self, name: HeroName, token: Vector2, foot: Vector2) -> None:
        team, top = team_of(name), foot - Vector2(0, 27)
        line(self._surface, token, foot, team, dash=8)
        line(self._surface, foot, top, "text", 2)
        polygon(self._surface, [top, top + Vector2(22, 8), top + Vector2(0, 16)], team)
        write(self._surface, name[-1], 15, "paper", center=top + Vector2(6, 9))

    def _aim(self, name: HeroName, hero: HeroState, start: Vector2, end: Vector2) -> None:
        if start.distance_to(end) < 2 * _TOKEN:
            return
        is_friendly = team_of(name) == team_of(hero.target or name)
        ink, back = "health" if is_friendly else team_of(name), (start - end).normalize()
        tip = end + back * (_TOKEN + 2)
        line(self._surface, start, tip + back * 6, ink, 1 if hero.slot is None else 3, 9 * is_friendly)
        polygon(self._surface, [tip, tip + back.rotate(25) * 10, tip + back.rotate(-25) * 10], ink)

    def _token(self, name: HeroName, hero: HeroState, centre: Vector2) -> Rect:
        """Returns the room that it takes."""
        surface, team = self._surface, team_of(name)
        if hero.alive:
            self._living(name, hero, centre)
        else:
            badge(surface, team, centre, _TOKEN, "grid", "faint")
            for arm in Vector2(6, 6), Vector2(6, -6):
                line(surface, centre - arm, centre + arm, team, 3)
        badge(surface, "red", centre + Vector2(11, -10), 7, "paper", team)
        write(surface, name[-1], 14, "text", center=centre + Vector2(11, -9))
        return Rect(centre - Vector2(17, 14), (34, 38))

    def _living(self, name: HeroName, hero: HeroState, centre: Vector2) -> None:
        surface, character, team = self._surface, self._stage.heroes[name], team_of(name)
        fill, ink = ("paper", team) if hero.activity == "knocked_down" else (team, "paper")
        badge(surface, team, centre, _TOKEN, fill, ink)
        write(surface, PROFESSION_MARKS.get(character.profession, "?"), 19, ink, center=centre + Vector2(0, 1))
        gauge(surface, Rect(centre + Vector2(-15, 15), (30, 4)), hero.health / max(hero.max_health, 1), "health")
        gauge(surface, Rect(centre + Vector2(-15, 20), (30, 2)), energy_share(hero), "energy")
        if hero.slot is not None:
            gauge(surface, Rect(centre + Vector2(-15, 23), (30, 3)), progress(character, hero), "cast")
        for number in range(min(len(hero.effects), 5)):
            pygame.draw.aacircle(surface, INK["text"], centre + Vector2(-17, 9 - 5 * number), 2)

    def _caption(self, image: Surface, fill: str, rim: str, token: Vector2, taken: list[Rect]) -> None:
        aside = image.width / 2 + 24
        beside = [(right, down) for down in (0, -17, 17) for right in (aside, -aside)]
        self._place(image, fill, rim, token, [(0, -26), (0, 36), *beside, (0, -42), (0, 52)], taken)

    def _place(
        self, image: Surface, fill: str, rim: str, centre: Vector2, spots: Sequence[Position], taken: list[Rect]
    ) -> None:
        """Puts a label at the first of its spots that is free. With none, the heroes' cards must do."""
        box = image.get_rect().inflate(8, 4)
        boxes = [box.move_to(center=centre + Vector2(spot)).clamp(self._box) for spot in spots]
        if not (free := [each for each in boxes if each.collidelist(taken) < 0]):
            return
        box = free[0]
        taken.append(box)
        pygame.draw.rect(self._surface, INK[fill], box, border_radius=3)
        pygame.draw.rect(self._surface, INK[rim], box, 1, border_radius=3)
        self._surface.blit(image, image.get_rect(center=box.center).move(0, 1))


def _spread(tokens: list[Vector2], room: Rect) -> None:
    """Heroes do not collide, so tokens that would hide each other are eased apart, and kept within `room`."""
    for _ in range(6):
        for number, (a, b) in enumerate(combinations(tokens, 2)):
            gap = a.distance_to(b)
            if gap < _TOKEN_GAP:
                push = ((b - a) / gap if gap > 0.01 else Vector2(1, 0).rotate_rad(number)) * (_TOKEN_GAP - gap) / 2
                a -= push
                b += push
        for token in tokens:
            token.update(min(max(token.x, room.left), room.right), min(max(token.y, room.top), room.bottom))
