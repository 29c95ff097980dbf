"""The professions and their attributes, with the ids that template codes give them."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator

from hb_env.errors import match_name

# In the order of their ids, from 1. Each profession's first attribute is its primary one.
_ATTRIBUTE_IDS = {
    "Warrior": {"Strength": 17, "Axe Mastery": 18, "Hammer Mastery": 19, "Swordsmanship": 20, "Tactics": 21},
    "Ranger": {"Expertise": 23, "Beast Mastery": 22, "Wilderness Survival": 24, "Marksmanship": 25},
    "Monk": {"Divine Favor": 16, "Healing Prayers": 13, "Smiting Prayers": 14, "Protection Prayers": 15},
    "Necromancer": {"Soul Reaping": 6, "Blood Magic": 4, "Death Magic": 5, "Curses": 7},
    "Mesmer": {"Fast Casting": 0, "Illusion Magic": 1, "Domination Magic": 2, "Inspiration Magic": 3},
    "Elementalist": {"Energy Storage": 12, "Air Magic": 8, "Earth Magic": 9, "Fire Magic": 10, "Water Magic": 11},
    "Assassin": {"Critical Strikes": 35, "Dagger Mastery": 29, "Deadly Arts": 30, "Shadow Arts": 31},
    "Ritualist": {"Spawning Power": 36, "Communing": 32, "Restoration Magic": 33, "Channeling Magic": 34},
    "Paragon": {"Leadership": 40, "Spear Mastery": 37, "Command": 38, "Motivation": 39},
    "Dervish": {"Mysticism": 44, "Scythe Mastery": 41, "Wind Prayers": 42, "Earth Prayers": 43},
}


@dataclass(frozen=True)
class Attribute:
    id: int
    profession: str
    is_primary: bool


PROFESSIONS = {name: number for number, name in enumerate(_ATTRIBUTE_IDS, 1)}
ATTRIBUTES = {
    name: Attribute(number, profession, position == 0)
    for profession, ids in _ATTRIBUTE_IDS.items()
    for position, (name, number) in enumerate(ids.items())
}


def profession_named(name: str) -> str:
    return name if name in PROFESSIONS else match_name("profession", name, PROFESSIONS)


def attribute_named(name: str) -> str:
    return name if name in ATTRIBUTES else match_name("attribute", name, ATTRIBUTES)


ProfessionName = Annotated[str, AfterValidator(profession_named)]
AttributeName = Annotated[str, AfterValidator(attribute_named)]


def is_open(attribute: str, primary: str, secondary: str | None) -> bool:
    """Whether a hero of these professions may have ranks in it."""
    owner = ATTRIBUTES[attribute].profession
    return owner == primary or (owner == secondary and not ATTRIBUTES[attribute].is_primary)
