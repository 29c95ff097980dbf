"""What happened in a step, worked out from the frames on either side of it."""

import math
from collections.abc import Iterator, Mapping, Sequence

from hb_env.view.story import TEAMS, Character, Frame, Happening, HeroName, HeroState, Stage, team_of

_KILLS, _DEATHS, _CAPTURES = 0, 1, 4
_ROUNDING_S = 0.01
Uses = Mapping[HeroName, Sequence[int]]


def events_between(
    stage: Stage, before: Frame, after: Frame, uses: Uses, shrine_points: Sequence[int]
) -> list[Happening]:
    """`uses` has the slots whose skills each hero completed, and `shrine_points` what morale gave each team."""
    events = [event for name in stage.heroes for event in _skill_events(stage, before, after, name, uses[name])]
    events += [*_life_events(stage, before, after, uses), *_shrine_events(stage, before, after)]
    for team, points in zip(TEAMS, shrine_points, strict=True):
        events += [Happening(kind="point", team=team, heroes=[], text=f"{team} scores from its shrines")] * points
    if after.result:
        winner = None if after.result == "draw" else after.result
        events.append(Happening(kind="end", team=winner, heroes=[], text=f"{winner} wins" if winner else "a draw"))
    return events


def _scorers(before: Frame, after: Frame, count: int) -> list[HeroName]:
    return [name for name, hero in after.heroes.items() if hero.tally[count] > before.heroes[name].tally[count]]


def _target_of(character: Character, hero: HeroState, slot: int) -> str | None:
    """Of a skill that a hero completes in the step after this state."""
    if hero.slot == slot:
        return hero.target
    ordered, _, aimed_at = character.actions[hero.action].rpartition(" > ")
    return aimed_at if (skill := character.skills[slot]) and ordered == skill.name else None


def _skill_events(
    stage: Stage, before: Frame, after: Frame, name: HeroName, uses: Sequence[int]
) -> Iterator[Happening]:
    character, hero = stage.heroes[name], before.heroes[name]
    for slot, skill in enumerate(character.skills):
        if skill is None:
            continue
        if slot in uses:
            others = [other for other in stage.heroes if other == _target_of(character, hero, slot) != name]
            text = " on ".join([f"{name} uses {skill.name}", *others])
            yield Happening(kind="skill", team=team_of(name), heroes=[name, *others], text=text)
        elif hero.slot == slot != after.heroes[name].slot and after.heroes[name].alive:
            yield Happening(kind="cut_short", team=team_of(name), heroes=[name], text=f"{name} loses {skill.name}")


def _life_events(stage: Stage, before: Frame, after: Frame, uses: Uses) -> Iterator[Happening]:
    """A hero may come back and die again within one step, or the reverse."""
    died = _scorers(before, after, _DEATHS)
    for name, hero in before.heroes.items():
        if not hero.alive and (name in died or after.heroes[name].alive):
            yield _comeback(stage, before, after, name, uses)
    for name in died:
        killers = [other for other in _scorers(before, after, _KILLS) if team_of(other) != team_of(name)]
        text = f"{' or '.join(killers)} kills {name}" if killers else f"{name} dies"
        yield Happening(
            kind="kill", team="red" if team_of(name) == "blue" else "blue", heroes=[name, *killers], text=text
        )
        if before.heroes[name].alive and after.heroes[name].alive:
            yield _comeback(stage, before, after, name, uses)


def _comeback(stage: Stage, before: Frame, after: Frame, name: HeroName, uses: Uses) -> Happening:
    """It has returned only if it was due, and is no longer where it fell but at its spawn point."""
    old, place, team = before.heroes[name], after.heroes[name].position, team_of(name)
    is_due = old.returns_in <= after.time - before.time + _ROUNDING_S
    if is_due and math.dist(place, stage.ground.spawns[TEAMS.index(team)]) <= math.dist(place, old.position):
        return Happening(kind="return", team=team, heroes=[name], text=f"{name} returns")
    raisers = [
        ally
        for ally, character in stage.heroes.items()
        for slot in uses[ally]
        if team_of(ally) == team and (skill := character.skills[slot]) and skill.target == "dead_ally"
        if _target_of(character, before.heroes[ally], slot) == name
    ]
    text = f"{raisers[0]} resurrects {name}" if raisers else f"{name} is resurrected"
    return Happening(kind="rise", team=team, heroes=[name, *raisers[:1]], text=text)


def _shrine_events(stage: Stage, before: Frame, after: Frame) -> Iterator[Happening]:
    for site, old, new in zip(stage.shrines, before.shrines, after.shrines, strict=True):
        if old.owner == new.owner:
            continue
        if old.owner:
            yield Happening(kind="loss", team=old.owner, heroes=[], text=f"{old.owner} loses {site.name}")
        if new.owner:
            heroes = [name for name in _scorers(before, after, _CAPTURES) if team_of(name) == new.owner]
            yield Happening(kind="capture", team=new.owner, heroes=heroes, text=f"{new.owner} captures {site.name}")
