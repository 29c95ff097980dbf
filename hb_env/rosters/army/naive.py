"""Naive adaptation: what a query states is written over a case, whatever rules that breaks."""

from collections.abc import Iterable
from dataclasses import replace

from hb_env.rosters.army.armies import ArmyQuery, Entry, Wish
from hb_env.rosters.army.books import GENERAL, Book, Unit
from hb_env.rosters.army.similarity import UnitSimilarity


def recast(entry: Entry, unit: Unit) -> Entry:
    """`unit` in the place of `entry`: about as costly, with the same equipment or the nearest of each kind."""
    options = [GENERAL] if GENERAL in entry.options else []
    for held in entry.bought:
        alike = [o for o in unit.options.values() if o.kind == held.kind and o.is_magic == held.is_magic]
        if alike:
            options.append(min(alike, key=lambda o: (o.name != held.name, abs(o.points - held.points))).name)
    models = round(entry.models * entry.unit.points / unit.points)
    return Entry(unit, min(max(models, unit.min_size), unit.max_size), tuple(options))


def equip(entry: Entry, names: Iterable[str]) -> Entry:
    """`entry` with these options, in place of any that it has of the same kinds."""
    new = [name for name in names if name not in entry.options]
    offered = entry.unit.options
    kinds = {offered[name].kind for name in new if name in offered}
    kept = [name for name in entry.options if name not in offered or offered[name].kind not in kinds]
    return replace(entry, options=(*kept, *new))


def translate(
    query: ArmyQuery, book: Book, entries: Iterable[Entry], similarity: UnitSimilarity
) -> tuple[list[Entry], list[str]]:
    """Replaces each unit of another race, or not owned, by the most similar ordinary one of its category."""
    result, changes = [], []
    left = {unit: query.owns(name) for name, unit in book.units.items()}
    entries = list(entries)
    stays = []
    for entry in entries:  # the case's own units have the first claim on the miniatures
        stays.append(entry.unit in left and left[entry.unit] >= entry.unit.min_size)
        if stays[-1]:
            left[entry.unit] -= entry.models
    for entry, kept in zip(entries, stays, strict=True):
        if kept:
            result.append(entry)
            continue
        why = "not owned" if entry.unit in left else f"a unit of {entry.unit.race}"
        peers = [u for u in left if u.category == entry.unit.category and not u.spec.named and left[u] >= u.min_size]
        if not peers:
            changes.append(f"dropped {entry.label}: {why}, and no {entry.unit.category} choice can stand in")
            continue
        new = recast(entry, similarity.ranked(entry.unit, peers)[0])
        new = replace(new, models=min(new.models, left[new.unit]))
        left[new.unit] -= new.models
        result.append(new)
        changes.append(f"replaced {entry.label} ({why}) with {new} (similarity {similarity(entry.unit, new.unit):.2f})")
    return result, changes


def grant_wishes(
    query: ArmyQuery, entries: Iterable[Entry], similarity: UnitSimilarity
) -> tuple[list[Entry], dict[int, Wish], list[str]]:
    """Makes room for every wanted unit. Returns the entries, the wish that each index grants, and the changes."""
    result, changes = list(entries), []
    granted: dict[int, Wish] = {}
    open_wishes = []
    for wish in sorted(query.wanted, key=lambda wish: (wish.models is None, -len(wish.options))):
        index = next((i for i, entry in enumerate(result) if i not in granted and wish.granted_by(entry)), None)
        if index is None:
            open_wishes.append(wish)
        else:
            granted[index] = wish
    for wish in open_wishes:
        spoken_for = {other.unit for other in open_wishes} - {wish.unit}
        peers = [
            i
            for i, entry in enumerate(result)
            if i not in granted and entry.unit.category == wish.unit.category and entry.unit not in spoken_for
        ]
        index = max(peers, key=lambda i: similarity(result[i].unit, wish.unit), default=len(result))
        if peers:
            old = result[index]
            new = equip(old if old.unit is wish.unit else recast(old, wish.unit), wish.options)
            result[index] = replace(new, models=wish.models or new.models)
            changes.append(f"replaced {old} with {result[index]}, as wanted")
        else:
            result.append(wish.smallest())
            changes.append(f"added {result[index]}, as wanted")
        granted[index] = wish
    return result, granted, changes
