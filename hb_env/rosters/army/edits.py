"""The edits that an action makes to an army, one for each slot, and armies made at random."""

from collections.abc import Iterable
from dataclasses import replace
from enum import IntEnum

import numpy as np

from hb_env.rosters.army.armies import Army, ArmyQuery, Entry
from hb_env.rosters.army.books import Option, Unit
from hb_env.rosters.army.candidates import usual_entry
from hb_env.rosters.army.domain import ArmyDomain
from hb_env.rosters.army.naive import recast
from hb_env.rosters.army.schema import CATEGORIES

SLOTS = 32
RESIZE = 0.3  # the share of a unit's models that one edit adds or removes


class Edit(IntEnum):
    KEEP = 0
    DROP = 1
    SHRINK = 2
    GROW = 3
    MORE_EQUIPMENT = 4
    LESS_EQUIPMENT = 5
    SWAP_1 = 6  # for the most similar unit of its category
    SWAP_2 = 7
    SWAP_3 = 8
    SWAP_4 = 9
    ADD_LORD = 10
    ADD_HERO = 11
    ADD_CORE = 12
    ADD_SPECIAL = 13
    ADD_RARE = 14


def edited(domain: ArmyDomain, army: Army, edits: Iterable[int]) -> Army:
    """The army after each slot's edit, legal or not. An edit that does not apply to its slot keeps the slot."""
    units = list(domain.library.book(army.race).units.values())
    slots: dict[int, Entry | None] = dict(enumerate(army.entries))
    for slot, edit in enumerate(edits):
        if entry := slots.get(slot):
            slots[slot] = _changed(domain, entry, Edit(edit), units, filter(None, slots.values()))
        elif edit >= Edit.ADD_LORD:
            # Each empty slot offers another unit, so that an action can choose among them.
            peers = [u for u in units if u.category == CATEGORIES[edit - Edit.ADD_LORD] and not u.spec.named]
            slots[slot] = usual_entry(peers[(SLOTS - 1 - slot) % len(peers)]) if peers else None
    return replace(army, entries=tuple(filter(None, slots.values())))


def _changed(domain: ArmyDomain, entry: Entry, edit: Edit, units: list[Unit], army: Iterable[Entry]) -> Entry | None:
    unit = entry.unit
    step = max(1, round(entry.models * RESIZE))
    if edit is Edit.DROP:
        return None
    if edit is Edit.SHRINK:
        return replace(entry, models=max(unit.min_size, entry.models - step))
    if edit is Edit.GROW:
        return replace(entry, models=min(unit.max_size, entry.models + step))
    if edit is Edit.MORE_EQUIPMENT and (offers := affordable(entry, army)):
        return replace(entry, options=(*entry.options, offers[0].name))
    if edit is Edit.LESS_EQUIPMENT and entry.bought:
        return replace(entry, options=tuple(name for name in entry.options if name != entry.bought[-1].name))
    if Edit.SWAP_1 <= edit <= Edit.SWAP_4:
        peers = domain.similarity.ranked(unit, (u for u in units if u.category == unit.category and u is not unit))
        if edit - Edit.SWAP_1 < len(peers):
            return recast(entry, peers[edit - Edit.SWAP_1])
    return entry


def affordable(entry: Entry, army: Iterable[Entry]) -> list[Option]:
    """The options, in the book's order, that `entry` could add without giving up any, or taking another's."""
    kinds = {option.kind for option in entry.bought}
    allowance = entry.unit.allowance - sum(option.points for option in entry.bought if option.is_magic)
    unique = {o.name for other in army for o in other.bought if o.is_magic or o.equipment.battle_standard}
    return [
        option
        for option in entry.unit.options.values()
        if option.kind not in kinds
        and option.name not in unique
        and (not option.is_magic or option.points <= allowance)
    ]


def random_entry(unit: Unit, army: Iterable[Entry], rng: np.random.Generator) -> Entry:
    """The unit at up to twice its usual size, with up to four options."""
    most = 1 if unit.min_size == 1 else min(2 * usual_entry(unit).models, unit.max_size)
    entry, others = Entry(unit, int(rng.integers(unit.min_size, most + 1))), list(army)
    for _ in range(rng.integers(5)):
        if offers := affordable(entry, others):
            entry = replace(entry, options=(*entry.options, offers[rng.integers(len(offers))].name))
    return entry


def random_army(domain: ArmyDomain, query: ArmyQuery, rng: np.random.Generator) -> Army:
    """A legal army: random entries up to the points, repaired."""
    units = list(domain.library.book(query.race).units.values())
    entries: list[Entry] = []
    while sum(entry.cost for entry in entries) < query.points:
        entries.append(random_entry(units[rng.integers(len(units))], entries, rng))
    return domain.repair(query, Army(query.race, query.points, tuple(entries))).roster
