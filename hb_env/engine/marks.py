"""Which skills a part is about. `hb_env/content/marks.py` turns a skill file's words into the bits."""

from hb_env.engine.state import Hero
from hb_env.engine.tables import Part
from hb_env.engine.terms import NOBODY, SLOTS
from hb_env.jit.compile import kernel, outlined


@kernel
def is_choosy(part: Part) -> bool:
    return part.barred_marks | part.barred_attributes != 0


@kernel
def matches(part: Part, hero: Hero, slot: int) -> bool:
    skill = hero.kit.slots[slot]
    is_barred = hero.kit.figures.marks[slot] & part.barred_marks | (part.barred_attributes >> (skill.attribute + 1)) & 1
    return (is_barred == 0) & (skill.identity != NOBODY)


@outlined
def matching_slots(part: Part, hero: Hero) -> int:
    slots = 0
    for slot in range(SLOTS):
        slots |= int(matches(part, hero, slot)) << slot
    return slots
