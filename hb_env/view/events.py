"""What happened in a step, worked out from the frames on either side of it."""

from collections.abc import Iterator, Mapping, Sequence

from hb_env.view.story import TEAMS, Frame, Happening, HeroName, Stage, team_of

_KILLS, _DEATHS, _CAPTURES = 0, 1, 4


def events_between(
    stage: Stage, before: Frame, after: Frame, uses: Mapping[HeroName, Sequence[int]], shrine_points: Sequence[int]
) -> list[Happening]:
    """`uses` has the slots whose skills each hero completed, and `shrine_points` what morale gave each team."""
    events = [event for name in stage.heroes for event in _skill_events(stage, before, after, name, uses[name])]
    events += [*_life_events(before, after), *_shrine_events(stage, before, after)]
    for team, points in zip(TEAMS, shrine_points, strict=True):
        events += [Happening(kind="point", team=team, heroes=[], text=f"{team} scores from its shrines")] * points
    if after.result:
        winner = None if after.result == "draw" else after.result
        events.append(Happening(kind="end", team=winner, heroes=[], text=f"{winner} wins" if winner else "a draw"))
    return events


def _risen(before: Frame, after: Frame, count: int) -> list[HeroName]:
    return [name for name, hero in after.heroes.items() if hero.tally[count] > before.heroes[name].tally[count]]


def _skill_events(
    stage: Stage, before: Frame, after: Frame, name: HeroName, uses: Sequence[int]
) -> Iterator[Happening]:
    character, hero = stage.heroes[name], before.heroes[name]
    ordered, _, aimed_at = character.actions[hero.action].rpartition(" > ")
    for slot, skill in enumerate(character.skills):
        if skill is None:
            continue
        if slot in uses:
            target = hero.target if hero.slot == slot else aimed_at if ordered == skill.name else None
            others = [other for other in stage.heroes if other == target != name]
            text = " on ".join([f"{name} uses {skill.name}", *others])
            yield Happening(kind="skill", team=team_of(name), heroes=[name, *others], text=text)
        elif hero.slot == slot != after.heroes[name].slot and after.heroes[name].alive:
            yield Happening(kind="cut_short", team=team_of(name), heroes=[name], text=f"{name} loses {skill.name}")


def _life_events(before: Frame, after: Frame) -> Iterator[Happening]:
    for name in _risen(before, after, _DEATHS):
        killers = [other for other in _risen(before, after, _KILLS) if team_of(other) != team_of(name)]
        text = f"{' or '.join(killers)} kills {name}" if killers else f"{name} dies"
        yield Happening(
            kind="kill", team="red" if team_of(name) == "blue" else "blue", heroes=[name, *killers], text=text
        )
    for name, hero in after.heroes.items():
        if hero.alive and not before.heroes[name].alive:
            yield Happening(kind="return", team=team_of(name), heroes=[name], text=f"{name} returns")


def _shrine_events(stage: Stage, before: Frame, after: Frame) -> Iterator[Happening]:
    for site, old, new in zip(stage.shrines, before.shrines, after.shrines, strict=True):
        if old.owner == new.owner:
            continue
        if old.owner:
            yield Happening(kind="loss", team=old.owner, heroes=[], text=f"{old.owner} loses {site.name}")
        if new.owner:
            heroes = [name for name in _risen(before, after, _CAPTURES) if team_of(name) == new.owner]
            yield Happening(kind="capture", team=new.owner, heroes=heroes, text=f"{new.owner} captures {site.name}")
