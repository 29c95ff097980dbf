"""Sharing the wanted professions and skills out among the four heroes, by a small integer program."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from hb_env.content.builds import Build
from hb_env.content.professions import PROFESSIONS
from hb_env.engine.terms import SLOTS
from hb_env.errors import InputError
from hb_env.rosters.cbr.program import Program
from hb_env.rosters.party.bars import Bar, Workshop
from hb_env.rosters.party.parties import Party, hero_label

# What the program is paid. The solver stops within 40 of the best.
_SKILL_KEPT = 200
_PRIMARY_KEPT = 4000
_CARRIED_ALREADY = 1000
_ARMED_FOR = 800
_MADE_FOR = 400
_OWN_PROFESSION = 300


class Seat(NamedTuple):
    """What a hero must be and carry."""

    primary: str
    skills: tuple[str, ...] = ()


def _add_hero(program: Program, workshop: Workshop, build: Build) -> tuple[dict[str, int], dict[str, int]]:
    """The variables that choose the hero's primary profession, and those that give it each wanted skill."""
    library = workshop.library
    traits, game = library.traits, library.game
    carried = [traits[name] for name in build.bar if name in traits]
    by_profession = Counter(each.skill.profession for each in carried)
    primary = {name: program.variable(-_PRIMARY_KEPT * (name == build.primary)) for name in PROFESSIONS}
    has = {name: program.variable(-_SKILL_KEPT * by_profession[name]) for name in PROFESSIONS}
    holds = {name: program.variable(-_SKILL_KEPT * sum(name in e.weapons for e in carried)) for name in game.weapons}
    for choice, most in ((primary, 1), (has, 2), (holds, 1)):
        program.require([(variable, 1) for variable in choice.values()], low=1, high=most)
    for name in PROFESSIONS:
        program.require([(primary[name], 1), (has[name], -1)], high=0)
    takes = {}
    for name in workshop.query.skills:
        skill = traits[name].skill
        pay = _CARRIED_ALREADY * (name in build.bar) + _MADE_FOR * library.is_made_for(build, name)
        pay += _OWN_PROFESSION * (skill.profession == build.primary)
        takes[name] = program.variable(-pay - _ARMED_FOR * library.can_wield(build, name))
        program.require([(takes[name], 1), *((holds[each], -1) for each in sorted(traits[name].weapons))], high=0)
        if skill.profession:
            program.require([(takes[name], 1), (has[skill.profession], -1)], high=0)
    program.require([(variable, 1) for variable in takes.values()], high=SLOTS)
    program.require([(takes[name], 1) for name in takes if traits[name].skill.elite], high=game.heroes.most_elites)
    return primary, takes


def _solve(workshop: Workshop, party: Party) -> list[Seat] | None:
    program, query = Program(), workshop.query
    heroes = [_add_hero(program, workshop, build) for build in party]
    for name, count in Counter(query.professions).items():
        program.require([(primary[name], 1) for primary, _ in heroes], low=count)
    for name in query.skills:
        program.require([(takes[name], 1) for _, takes in heroes], low=1, high=1)
    if (values := program.solve()) is None:
        return None
    return [
        Seat(
            next(name for name in primary if values[primary[name]]),
            tuple(name for name in takes if values[takes[name]]),
        )
        for primary, takes in heroes
    ]


def _refusal(workshop: Workshop, party: Party) -> InputError:
    """Names the first wanted skill that cannot join those before it, and the rule that stops each hero taking it."""
    wanted, seats, blocked = workshop.query.skills, [Seat(build.primary) for build in party], 0
    for count in range(len(wanted)):
        if (fewer := _solve(replace(workshop, query=replace(workshop.query, skills=wanted[:count])), party)) is None:
            break
        seats, blocked = fewer, count
    causes = []
    for number, (build, seat) in enumerate(zip(party, seats, strict=True)):
        bar = Bar(workshop, build)
        bar.primary, bar.slots = seat.primary, list(seat.skills)
        causes.append(f"{hero_label(number, build)}: {bar.judge(None)(wanted[blocked])}")
    return InputError(f"no hero can take {wanted[blocked]} beside the other wishes: {'; '.join(causes)}")


def seats_of(workshop: Workshop, party: Party) -> list[Seat]:
    """The way to grant every wish that costs the party least, or an `InputError` that says why there is none."""
    if not workshop.query.professions and not workshop.query.skills:
        return [Seat(build.primary) for build in party]
    if (seats := _solve(workshop, party)) is None:
        raise _refusal(workshop, party)
    return seats
