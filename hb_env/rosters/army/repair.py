"""Exhaustive adaptation: an integer program finds the legal army nearest to a draft."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto

from hb_env.errors import InputError
from hb_env.rosters.army.armies import Army, ArmyQuery, Entry, count_miniatures
from hb_env.rosters.army.books import GENERAL, MOUNT, Library, Unit
from hb_env.rosters.army.candidates import Candidate, Spares, style_gap
from hb_env.rosters.army.distance import Choice
from hb_env.rosters.army.legality import violations
from hb_env.rosters.army.naive import equip, grant_wishes
from hb_env.rosters.army.schema import CATEGORIES
from hb_env.rosters.army.similarity import UnitSimilarity
from hb_env.rosters.cbr.cycle import Adapted
from hb_env.rosters.cbr.program import Program, Terms

# Prices, in the units of distance.py.
OFF_STYLE = 6.0  # each point by which the style's share is missed
UNSPENT = 20.0  # each point left over, where the limit cannot be reached
MISSED_POINT, MISSED_UNIT = 1e3, 1e6  # minimums, when looking for what blocks a query


class Reach(Enum):
    """How much a solve may do. Each is tried only if the one before has no solution."""

    NEAR = auto()  # a few spare units, no new equipment: quick, and nearly always enough
    WIDE = auto()  # any unit and any equipment
    SHORT = auto()  # also, leave points unspent
    BLOCKED = auto()  # also, miss the rules' minimums: what is missed is what blocks the query


def repair(library: Library, query: ArmyQuery, draft: Army, similarity: UnitSimilarity) -> Adapted[Army]:
    """The legal army nearest to `draft` that grants the query's wishes, and the changes made."""
    _check_wishes(library, query)
    entries, wishes, changes = grant_wishes(query, draft.entries, similarity)
    # Whom the draft calls general gives way to a wish, and is otherwise settled last.
    if any(GENERAL in wish.options for wish in query.wanted):
        leader = next(index for index, wish in wishes.items() if GENERAL in wish.options)
        entries = [
            e if i == leader else replace(e, options=tuple(o.name for o in e.bought)) for i, e in enumerate(entries)
        ]
    draft = Army(query.race, query.points, tuple(entries))
    faults = _faults(library, query, draft)
    if not faults:
        return Adapted(draft.tidied(), tuple(changes))

    held = [Candidate(entry, wish=wishes.get(index)) for index, entry in enumerate(entries)]
    for reach in Reach:
        spares = Spares(library, query, draft, similarity)
        candidates = [*held, *(spares.few() if reach is Reach.NEAR else spares.all())]
        if (fielded := _solve(library, query, candidates, reach)) is not None:
            break
    else:
        fielded = [candidate.wish.smallest() for candidate in held if candidate.wish]
    army = replace(draft, entries=tuple(filter(None, fielded))).tidied()
    if broken := violations(library, army):
        raise _blocked(query, [violation.message for violation in broken], "the nearest army still has")
    changes.append(f"repair needed for {'; '.join(faults)}")
    changes += [line for pair in zip(candidates, fielded, strict=True) for line in _describe(*pair)]
    return Adapted(army, (*changes, *_shortcomings(library, query, army)))


def _check_wishes(library: Library, query: ArmyQuery) -> None:
    """Refuses wishes that break a rule on their own, whatever else the army holds."""
    if not query.wanted:
        return
    least = [wish.smallest() for wish in query.wanted]
    # A wanted magic banner brings its standard.
    least = [
        equip(e, [o.name for o in e.unit.options.values() if o.equipment.standard and _has_magic(e)]) for e in least
    ]
    fixable = {"units", *CATEGORIES} | ({"general"} if all(GENERAL not in e.options for e in least) else set())
    broken = [
        violation.message
        for violation in violations(library, Army(query.race, query.points, tuple(least)))
        if violation.held > violation.needed or violation.rule not in fixable
    ]
    if broken := broken + _not_owned(query, least):
        raise _blocked(query, broken, "the wanted units alone have")


def _has_magic(entry: Entry) -> bool:
    return any(option.is_magic for option in entry.bought)


def _not_owned(query: ArmyQuery, entries: Sequence[Entry]) -> list[str]:
    counts = count_miniatures(entries).items() if query.owned is not None else ()
    return [f"models of {name}: {n}, only {query.owns(name)} owned" for name, n in counts if n > query.owns(name)]


def _faults(library: Library, query: ArmyQuery, army: Army) -> list[str]:
    faults = [violation.message for violation in violations(library, army)] + _not_owned(query, army.entries)
    if army.total < army.points - library.rules.tolerance:
        faults.append(f"points unspent: {army.points - army.total}")
    if gap := style_gap(library, query, army.entries):
        faults.append(f"points short of the {query.style} style: {gap}")
    return faults


def _shortcomings(library: Library, query: ArmyQuery, army: Army) -> Iterator[str]:
    if army.total < army.points - library.rules.tolerance:
        yield f"left {army.points - army.total} points unspent: nothing more that may be fielded fits"
    if query.style and not any(entry.unit.style == query.style for entry in army.entries):
        yield f"found no {query.style} unit of {army.race} that may be fielded, so the style has no effect"


def _blocked(query: ArmyQuery, causes: Sequence[str], lead: str) -> InputError:
    limits = ["the wanted units"] * bool(query.wanted) + ["the miniatures owned"] * (query.owned is not None)
    given = f" with {' and '.join(limits)}" if limits else ""
    return InputError(f"no legal {query.race} army of {query.points} points{given}; {lead} {'; '.join(causes)}")


def _solve(
    library: Library, query: ArmyQuery, candidates: Sequence[Candidate], reach: Reach
) -> list[Entry | None] | None:
    """What each candidate becomes in the nearest legal army; None if there is none within `reach`."""
    program = Program()
    choices = [Choice(program, query, candidate, wide=reach is not Reach.NEAR) for candidate in candidates]
    _require_shares(program, library, query, choices, reach)
    _require_leaders(program, library, choices, reach)
    _require_few_copies(program, library, query, choices)
    values = program.solve()
    return None if values is None else [choice.read(values) for choice in choices]


def _require_shares(program: Program, library: Library, query: ArmyQuery, choices: list[Choice], reach: Reach) -> None:
    points = query.points
    for category in CATEGORIES:
        spent = [term for choice in choices if choice.unit.category == category for term in choice.cost]
        if spent and (most := library.most_points(category, points)) < points:
            program.require(spent, high=most)
        if least := library.least_points(category, points):
            program.require(spent, low=least, fine=MISSED_POINT if reach is Reach.BLOCKED else None)
    total = [term for choice in choices for term in choice.cost]
    enough = points - library.rules.tolerance
    program.require(total, low=enough if reach in (Reach.NEAR, Reach.WIDE) else 0, high=points)
    if reach is Reach.SHORT:
        program.require(total, low=enough, fine=UNSPENT)
    if share := style_gap(library, query, []):
        in_style = [term for choice in choices if choice.unit.style == query.style for term in choice.cost]
        program.require(in_style, low=share, fine=OFF_STYLE)


def _require_leaders(program: Program, library: Library, choices: list[Choice], reach: Reach) -> None:
    fine = MISSED_UNIT if reach is Reach.BLOCKED else None
    bearers = [v for choice in choices for option, v in choice.taken.items() if option.equipment.battle_standard]
    characters: Terms = [(choice.fielded, 1) for choice in choices if choice.unit.is_character]
    program.require([*characters, *((bearer, -1) for bearer in bearers)], low=1, fine=fine)
    if len(bearers) > 1:
        program.require([(bearer, 1) for bearer in bearers], high=1)
    others: Terms = [(choice.fielded, 1) for choice in choices if not choice.unit.is_character]
    program.require(others, low=library.rules.min_units, fine=fine)


def _require_few_copies(program: Program, library: Library, query: ArmyQuery, choices: list[Choice]) -> None:
    copies: dict[Unit, Terms] = defaultdict(list)
    items: dict[str, Terms] = defaultdict(list)
    miniatures: dict[str, Terms] = defaultdict(list)
    for choice in choices:
        copies[choice.unit].append((choice.fielded, 1))
        miniatures[choice.unit.name] += choice.models
        for option, variable in choice.taken.items():
            if option.is_magic:
                items[option.name].append((variable, 1))
            elif option.kind == MOUNT:
                miniatures[option.name].append((variable, 1))
    limits = [(terms, library.most_copies(unit, query.points)) for unit, terms in copies.items()]
    for terms, most in limits + [(terms, 1) for terms in items.values()]:
        if len(terms) > most:
            program.require(terms, high=most)
    if query.owned is not None:
        for name, terms in miniatures.items():
            program.require(terms, high=query.owns(name))


def _describe(candidate: Candidate, after: Entry | None) -> Iterator[str]:
    before = candidate.entry
    if candidate.spare:
        if after:
            yield f"added {after}"
    elif after is None:
        yield f"dropped {before.label}"
    else:
        if after.models != before.models:
            yield f"resized {before.unit.name} from {before.models} to {after.models} models"
        if lost := [name for name in before.options if name not in after.options]:
            yield f"took {', '.join(lost)} from {after.label}"
        if gained := [name for name in after.options if name not in before.options]:
            yield f"gave {', '.join(gained)} to {after.label}"
