"""Which of a hero's skills a component is about."""

from enum import auto

from hb_env.components.base import Context
from hb_env.components.scene import Scene, lanes_scored
from hb_env.engine.marks import matching_slots
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Part
from hb_env.engine.terms import NOBODY, SLOTS, TEAM_SIZE, Term
from hb_env.jit.bits import count_bits, each_bit
from hb_env.jit.compile import kernel, outlined
from hb_env.jit.lanes import only, spread
from hb_env.jit.records import Lanes


class Choice(Term):
    """The words that `skills` may be, in place of a description."""

    MATCHING = auto()
    THIS = auto()
    LAST = auto()
    SAME = auto()
    SAME_ATTRIBUTE = auto()


CHOICES = {choice.label: choice for choice in Choice if choice}
_PHRASES = {
    "this": "this skill",
    "last": "the last skill",
    "same": "the skill that the target used last",
    "same_attribute": "skills of the attribute that the target used last",
    "signets": "signets",
    "spells": "spells",
}


def choice_fields(skills: str, context: Context) -> dict[str, float]:
    return {"option": CHOICES[skills]} if skills in CHOICES else {**context.skills(skills)}


def choice_phrase(skills: str) -> str:
    return _PHRASES.get(skills, f"skills ({skills})")


@kernel
def _like(part: Part, hero: Hero, model: Hero, model_slot: int) -> int:
    slots, used = 0, model.kit.slots[model_slot]
    for slot in range(SLOTS):
        skill = hero.kit.slots[slot]
        is_akin = part.option == Choice.SAME_ATTRIBUTE and skill.attribute == used.attribute != NOBODY
        slots |= int(is_akin or skill.identity == used.identity) << slot
    return slots


@outlined
def chosen_slots(part: Part, hero: Hero, own: int, model: Hero, model_slot: int) -> int:
    """A bit for each. `own` is the bit of the skill that holds the part, if that is on this hero's bar."""
    if part.option == Choice.MATCHING:
        return matching_slots(part, hero) & ~(own * part.spares_own)
    if part.option == Choice.THIS:
        return own
    if part.option == Choice.LAST:
        return 0 if hero.last_slot == NOBODY else 1 << hero.last_slot
    return 0 if model_slot == NOBODY else _like(part, hero, model, model_slot)


@outlined
def matching_shares(match: Match, scene: Scene, part: Part, team: int, takes_time: bool) -> Lanes:
    """The share of each hero's bar that a part is about. With `takes_time`, instant skills are left out."""
    shares = spread(0.0)
    for lane in each_bit(lanes_scored(match, scene, part)):
        hero = match.heroes[team * TEAM_SIZE + lane]
        shares += only(lane) * float(count_bits(matching_slots(part, hero) & ~(hero.bar.instants * takes_time)))
    return shares / float(SLOTS)
