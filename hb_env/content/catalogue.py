"""The skills that builds may carry, by name and by id."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from hb_env.content.professions import PROFESSIONS
from hb_env.content.skill_files import read_skills
from hb_env.content.skills import Skill
from hb_env.errors import InputError, fold, unknown
from hb_env.files.reading import SKILLS, shipped_name

_FIRST = ("assassin", "dervish", "elementalist", "mesmer", "monk", "necromancer", "paragon", "ranger", "warrior")
SKILL_SETS = {
    "shipped": _FIRST,
    "classic": (*_FIRST, *(f"classic/{name.lower()}" for name in sorted([*PROFESSIONS, "Common"]))),
    "training": ("generated/training",),
    "unseen": ("generated/unseen",),
}
"""Each set's files in `skills/`. Fixed scenarios draw builds from the other sets, so only `classic` may grow."""


def is_own(skill: Skill) -> bool:
    """Whether it is a user's, and does not come with the package."""
    return not skill.source.startswith(f"{SKILLS}{os.sep}")


def _check_apart(skills: Iterable[Skill]) -> None:
    """Refuses two skills of one name or one id, unless a user's meets one of the package."""
    names: dict[tuple[bool, str], Skill] = {}
    ids: dict[tuple[bool, int], Skill] = {}
    for skill in skills:
        if (first := names.setdefault((is_own(skill), fold(skill.name)), skill)) is not skill:
            raise InputError(f"{skill.source}: the name {skill.name!r} is already taken, at {first.source}")
        if skill.id is not None and (first := ids.setdefault((is_own(skill), skill.id), skill)) is not skill:
            raise InputError(f"{skill.source}: the id {skill.id} is also that of {first.name}, at {first.source}")


class Catalogue:
    """`skills` is in a fixed order, and `Slot.identity` indexes it. Names match whatever their letter case.

    A user's skill wins a name or an id from one of the package, whichever of the two came first.
    """

    def __init__(self, skills: Iterable[Skill]) -> None:
        self._given = list(dict.fromkeys(skills))
        _check_apart(self._given)
        own_last = sorted(self._given, key=is_own)
        named = {fold(skill.name): skill for skill in own_last}
        self.skills = [skill for skill in self._given if named[fold(skill.name)] is skill]
        self.by_id = {skill.id: named[fold(skill.name)] for skill in own_last if skill.id is not None}
        """The id of a skill that was replaced leads to its replacement."""
        self._ids = {skill: number for number, skill in self.by_id.items()}
        self._identities = {
            name: identity for identity, skill in enumerate(self.skills) for name in (skill.name, fold(skill.name))
        }

    def identity(self, name: str) -> int:
        identity = self._identities.get(name)
        if identity is None and (identity := self._identities.get(fold(name))) is None:
            raise unknown("skill", name, (skill.name for skill in self.skills))
        return identity

    def find(self, name: str) -> Skill:
        return self.skills[self.identity(name)]

    def id_of(self, name: str) -> int | None:
        """What stands for the skill in a template code. None if it has no id, or has lost it to a user's skill."""
        skill = self.find(name)
        return skill.id if self.by_id.get(skill.id or 0) is skill else self._ids.get(skill)

    def extended(self, skills: Iterable[Skill]) -> "Catalogue":
        """A catalogue with more skills. One that has the name of a present skill replaces it."""
        present = set(self._given)
        if not (added := [skill for skill in skills if skill not in present]):
            return self
        replaced = {(is_own(skill), fold(skill.name)) for skill in added}
        return Catalogue([*(each for each in self._given if (is_own(each), fold(each.name)) not in replaced), *added])


@cache
def _shipped_file(file: str) -> list[Skill]:
    return read_skills(SKILLS / f"{file}.xml")


def skill_set(name: str) -> list[Skill]:
    """The skills of one of `SKILL_SETS`. A skill that is in two sets is the same object in both."""
    return [skill for file in SKILL_SETS[name] for skill in _shipped_file(file)]


def skills_at(place: str, folder: Path = Path()) -> list[Skill]:
    """Those of a set that comes with the package, by its name, or of a file, by its path relative to `folder`."""
    name = shipped_name("skill set", place, SKILL_SETS, folder)
    return read_skills(folder / place) if name is None else skill_set(name)


@cache
def shipped_catalogue() -> Catalogue:
    """What any build may carry: all of `classic`, of which the set `shipped` is only the start."""
    return Catalogue(skill_set("classic"))
