"""What happened in a step, worked out from the frames on either side of it."""

import math
from collections.abc import Iterator, Sequence

from hb_env.view.story import TEAMS, Character, Frame, Happening, HeroName, HeroState, Stage, team_of

_KILLS, _DEATHS, _CAPTURES = 0, 1, 4
_ROUNDING_S = 0.01


def events_between(stage: Stage, before: Frame, after: Frame, shrine_points: Sequence[int]) -> list[Happening]:
    """`shrine_points` is what morale gave each team."""
    events = [*deeds_between(stage, before, after), *_shrine_events(stage, before, after)]
    for team, points in zip(TEAMS, shrine_points, strict=True):
        events += [Happening(kind="point", team=team, heroes=[], text=f"{team} scores from its shrines")] * points
    if after.result:
        winner = None if after.result == "draw" else after.result
        events.append(Happening(kind="end", team=winner, heroes=[], text=f"{winner} wins" if winner else "a draw"))
    return events


def deeds_between(stage: Stage, before: Frame, after: Frame) -> list[Happening]:
    """Skills, deaths and comebacks. They name only heroes that the frames hold."""
    skills = [event for name in after.heroes for event in _skill_events(stage, before, after, name)]
    return [*skills, *_life_events(stage, before, after)]


def _gain(before: Frame, after: Frame, name: HeroName, count: int) -> int:
    old, new = before.heroes[name].tally, after.heroes[name].tally
    return new[count] - old[count] if old and new else 0


def _scorers(before: Frame, after: Frame, count: int) -> list[HeroName]:
    return [name for name in after.heroes if _gain(before, after, name, count)]


def _completed(before: Frame, after: Frame, name: HeroName) -> list[int]:
    """The slots whose skills a hero has used."""
    old, new = before.heroes[name].skill_tally, after.heroes[name].skill_tally
    return [slot for slot, (uses, *_) in new.items() if uses > old.get(slot, (0,))[0]]


def _target_of(character: Character, hero: HeroState, slot: int) -> str | None:
    """Of a skill that a hero completes in the step after this state."""
    if hero.slot == slot:
        return hero.target
    ordered, _, aimed_at = character.actions[hero.action].rpartition(" > ")
    return aimed_at if (skill := character.skills[slot]) and ordered == skill.name else None


def _skill_events(stage: Stage, before: Frame, after: Frame, name: HeroName) -> Iterator[Happening]:
    character, hero, uses = stage.heroes[name], before.heroes[name], _completed(before, after, name)
    for slot, skill in enumerate(character.skills):
        if skill is None:
            continue
        if slot in uses:
            others = [other for other in after.heroes if other == _target_of(character, hero, slot) != name]
            text = " on ".join([f"{name} uses {skill.name}", *others])
            yield Happening(kind="skill", team=team_of(name), heroes=[name, *others], text=text)
        elif hero.slot == slot != after.heroes[name].slot and after.heroes[name].alive:
            yield Happening(kind="cut_short", team=team_of(name), heroes=[name], text=f"{name} loses {skill.name}")


def _life_events(stage: Stage, before: Frame, after: Frame) -> Iterator[Happening]:
    """A hero may come back and die again within one step, or the reverse."""
    died = _scorers(before, after, _DEATHS)
    for name, hero in before.heroes.items():
        if not hero.alive and (name in died or after.heroes[name].alive):
            yield _comeback(stage, before, after, name)
    for name in died:
        killers = _killers(before, after, team_of(name))
        text = f"{' or '.join(killers)} kills {name}" if killers else f"{name} dies"
        yield Happening(
            kind="kill", team="red" if team_of(name) == "blue" else "blue", heroes=[name, *killers], text=text
        )
        if before.heroes[name].alive and after.heroes[name].alive:
            yield _comeback(stage, before, after, name)


def _killers(before: Frame, after: Frame, team: str) -> list[HeroName]:
    """Of a team's heroes. Nobody is named unless kills and deaths add up, since it could be the wrong hero."""
    killers = [name for name in _scorers(before, after, _KILLS) if team_of(name) != team]
    deaths = sum(_gain(before, after, name, _DEATHS) for name in after.heroes if team_of(name) == team)
    return killers if sum(_gain(before, after, name, _KILLS) for name in killers) == deaths else []


def _comeback(stage: Stage, before: Frame, after: Frame, name: HeroName) -> Happening:
    """It has returned only if it was due, and is no longer where it fell but at its spawn point."""
    old, place, team = before.heroes[name], after.heroes[name].position, team_of(name)
    is_due = old.returns_in <= after.time - before.time + _ROUNDING_S
    if is_due and math.dist(place, stage.ground.spawns[TEAMS.index(team)]) <= math.dist(place, old.position):
        return Happening(kind="return", team=team, heroes=[name], text=f"{name} returns")
    raisers = [
        ally
        for ally in after.heroes
        for slot in _completed(before, after, ally)
        if team_of(ally) == team and (skill := stage.heroes[ally].skills[slot]) and skill.target == "dead_ally"
        if _target_of(stage.heroes[ally], before.heroes[ally], slot) == name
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
