"""Words that describe skills, such as "Dervish, enchantment" or "attack, not daggers", as bits for the engine.

A description has terms with commas between, all of which must hold. A term has words of one group with "or" between,
and may start with "not". A skill has one mark of each group, so a description is the set of marks that it bars.
"""

from collections.abc import Iterable
from functools import cache

from hb_env.components.values import alternatives
from hb_env.content.figures import shipped_tables
from hb_env.content.professions import ATTRIBUTES, PROFESSIONS
from hb_env.engine.terms import SPELL_TYPES, SkillType, Target
from hb_env.errors import InputError, fold, match_name

FLAGS = ("elite", "adrenaline", "flash", "half_range", "slow")
_ATTRIBUTE = "attribute"
_OTHER, _ALL = "other", "all"
_LONGEST = 200
Mark = tuple[str, str | None]
"""A group, and one of its words or None for none of them."""


@cache
def _groups() -> dict[str, list[str | None]]:
    return {
        "type": [each.label for each in SkillType],
        "profession": [None, *PROFESSIONS],
        "target": [f"targets_{each.label}" for each in Target],
        "weapon": [None, *shipped_tables()["weapons"], "melee", "shield"],
        **{flag: [None, flag] for flag in FLAGS},
        _ATTRIBUTE: [None, *ATTRIBUTES],
    }


@cache
def _bits() -> dict[Mark, int]:
    """Attributes have a word of their own, in which the bit of each is one past its id."""
    marks = [(group, word) for group, words in _groups().items() for word in words if group != _ATTRIBUTE]
    if len(marks) > 63:
        raise OverflowError("Figures.marks cannot hold them all")
    numbers = {(_ATTRIBUTE, name): each.id + 1 for name, each in ATTRIBUTES.items()} | {(_ATTRIBUTE, None): 0}
    return {mark: 1 << number for mark, number in (numbers | {mark: n for n, mark in enumerate(marks)}).items()}


@cache
def words() -> dict[str, set[Mark]]:
    """Each word of a description, and the marks that it admits."""
    plain: dict[str, set[Mark]] = {word: {(group, word)} for group, word in _bits() if word}
    spells = {mark for each in SPELL_TYPES for mark in plain[each.label]}
    allies = {mark for each in Target if each != Target.FOE for mark in plain[f"targets_{each.label}"]}
    return plain | {"spell": spells, "spells": spells, "signets": plain["signet"], "targets_ally": allies}


def _terms(description: str) -> Iterable[tuple[bool, list[str]]]:
    if len(description) > _LONGEST:
        raise InputError(f"`skills` has more than the limit of {_LONGEST} characters")
    for term in description.split(","):
        first, _, rest = term.strip().partition(" ")
        is_negated = fold(first) == "not"
        known = [*words(), *(() if is_negated else (_OTHER, _ALL))]
        yield (
            is_negated,
            [match_name("kind of skill", word, known) for word in alternatives(rest if is_negated else term)],
        )


def tidy_description(description: str) -> str:
    choosing_fields(description)
    return ", ".join("not " * is_negated + " or ".join(names) for is_negated, names in _terms(description))


@cache
def choosing_fields(description: str | None) -> dict[str, int]:
    """Those of a `Part`."""
    fields = {"barred_marks": 0, "barred_attributes": 0, "spares_own": 0}
    for is_negated, names in _terms(description) if description is not None else ():
        if names in ([_OTHER], [_ALL]):
            fields["spares_own"] |= names == [_OTHER]
            continue
        marks = {mark for name in names for mark in words().get(name, {(name, name)})}
        group, *others = {group for group, _ in marks}
        if others:
            raise InputError(f"{' or '.join(names)!r} joins words of different groups; part them with a comma")
        barred = sum(_bits()[group, word] for word in _groups()[group] if ((group, word) in marks) == is_negated)
        fields["barred_attributes" if group == _ATTRIBUTE else "barred_marks"] |= barred
    return fields


def mark_bits(marks: Iterable[Mark]) -> int:
    return sum(_bits()[mark] for mark in marks)


def describes(description: str, marks: int, attribute: str | None) -> bool:
    fields = choosing_fields(description)
    return not (marks & fields["barred_marks"] or _bits()[_ATTRIBUTE, attribute] & fields["barred_attributes"])
