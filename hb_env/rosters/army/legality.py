"""The rules of a legal army. This check knows nothing of the solver that repairs armies."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from hb_env.rosters.army.armies import Army, Entry
from hb_env.rosters.army.books import GENERAL, MAGIC_BANNER, Library
from hb_env.rosters.army.schema import CATEGORIES


@dataclass(frozen=True)
class Violation:
    rule: str
    held: int
    needed: int  # the limit that was passed, or the minimum that was missed
    message: str


def _at_most(rule: str, what: str, held: int, limit: int) -> Iterator[Violation]:
    if held > limit:
        yield Violation(rule, held, limit, f"{what}: {held}, at most {limit} allowed")


def _at_least(rule: str, what: str, held: int, minimum: int) -> Iterator[Violation]:
    if held < minimum:
        yield Violation(rule, held, minimum, f"{what}: {held}, at least {minimum} needed")


def violations(library: Library, army: Army) -> list[Violation]:
    """Every rule that the army breaks. A legal army gives an empty list."""
    found = [*_leaders(library, army), *_shares(library, army), *_copies(library, army)]
    for entry in army.entries:
        found += [*_size(entry), *_equipment(entry)]
    return found


def _leaders(library: Library, army: Army) -> Iterator[Violation]:
    marked = [entry for entry in army.entries if GENERAL in entry.options]
    leaders = sum(entry.can_lead for entry in marked or army.entries)
    yield from _at_least("general", "generals (a character who does not carry the battle standard)", leaders, 1)
    yield from _at_most("general", "generals", len(marked), 1)
    banners = sum(option.equipment.battle_standard for entry in army.entries for option in entry.bought)
    yield from _at_most("battle standard", "battle standards", banners, 1)
    units = sum(not entry.unit.is_character for entry in army.entries)
    yield from _at_least("units", "units that are not characters", units, library.rules.min_units)


def _shares(library: Library, army: Army) -> Iterator[Violation]:
    for category in CATEGORIES:
        spent, what = army.spent_on(category), f"{category} points"
        if (most := library.most_points(category, army.points)) < army.points:
            yield from _at_most(category, what, spent, most)
        yield from _at_least(category, what, spent, library.least_points(category, army.points))
    yield from _at_most("total", "total points", army.total, army.points)


def _copies(library: Library, army: Army) -> Iterator[Violation]:
    for unit, copies in Counter(entry.unit for entry in army.entries).items():
        yield from _at_most("copies", f"copies of {unit.name}", copies, library.most_copies(unit, army.points))
    for item, copies in Counter(o.name for entry in army.entries for o in entry.bought if o.is_magic).items():
        yield from _at_most("magic item", f"copies of {item}", copies, 1)


def _size(entry: Entry) -> Iterator[Violation]:
    what = f"models in a unit of {entry.unit.name}"
    yield from _at_least("size", what, entry.models, entry.unit.min_size)
    yield from _at_most("size", what, entry.models, entry.unit.max_size)


def _equipment(entry: Entry) -> Iterator[Violation]:
    unit = entry.unit
    kinds: dict[str, list[str]] = {}
    for name in entry.options:
        if name in unit.options:
            kinds.setdefault(unit.options[name].kind, []).append(name)
        elif name != GENERAL:
            offered = ", ".join(option.name for option in unit.options.values() if not option.is_magic) or "none"
            yield Violation("option", 1, 0, f"{unit.name} cannot take {name}; its options are: {offered}")
    for kind, names in kinds.items():
        yield from _at_most("one of a kind", f"{kind} choices of {entry.label} ({', '.join(names)})", len(names), 1)
    magic = sum(option.cost(entry.models) for option in entry.bought if option.is_magic)
    yield from _at_most("allowance", f"points of magic items on {entry.label}", magic, unit.allowance)
    if MAGIC_BANNER in kinds:
        standards = sum(option.equipment.standard for option in entry.bought)
        yield from _at_least("magic banner", f"standards to carry the magic banner of {entry.label}", standards, 1)
