"""Giving a skill what it needs of its bar, such as the attacks that come before it in a chain."""

from collections.abc import Collection
from itertools import islice

from hb_env.content.enablers import Need, lead_up, unmet
from hb_env.engine.terms import SLOTS
from hb_env.rosters.party.bars import Bar, Workshop

_LONGEST_LEAD_UP = 3
_GIVERS_TRIED = 4


def supply(workshop: Workshop, bar: Bar, name: str, need: Need, kept: Collection[str], depth: int = 0) -> bool:
    """Brings in skills until `need` of the skill `name` is met, or else leaves the bar alone. `kept` skills stay."""
    traits, before = workshop.library.traits, list(bar.slots)
    if lead_up(need, bar.ties(bar.slots.index(name))) is not None:
        return True
    offers = _offers(workshop, bar, need, {*kept, name}) if depth < _LONGEST_LEAD_UP else []
    for slot, giver in islice(offers, _GIVERS_TRIED):
        bar.slots[slot] = giver
        way = min(traits[giver].ties.ways_to_meet(need), key=len)
        if all(supply(workshop, bar, giver, each, {*kept, name}, depth + 1) for each in way) and (
            (name, need) not in bar.lacks()
        ):
            return True
        bar.slots[:] = before
    return False


def _offers(workshop: Workshop, bar: Bar, need: Need, kept: Collection[str]) -> list[tuple[int, str]]:
    """Each skill that meets the need, with the slot for it, best first.

    The best needs least in turn, uses the bar's attributes, and takes an empty slot or that of a similar skill.
    """
    traits, lacking = workshop.library.traits, set(unmet(bar.ties()))
    trained = {attribute for name in bar.slots if name for attribute in traits[name].scales}
    offers: dict[str, tuple[tuple[int, int, float], int]] = {}
    for slot in range(SLOTS):
        old, others = bar.slots[slot], bar.ties(slot)
        if old in kept or not lacking.issuperset(unmet(others)):
            continue
        for new in bar.candidates(slot):
            if traits[new].ties.ways_to_meet(need):
                further = sum(lead_up(each, others) is None for each in traits[new].ties.needs)
                likeness = workshop.similarity.between(old, new) if old else 1.0
                offer = (further, len(traits[new].scales - trained), -likeness), slot
                offers[new] = min(offer, offers.get(new, offer))
    return [(offers[new][1], new) for new in sorted(offers, key=offers.__getitem__)]
