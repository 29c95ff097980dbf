"""Turning what a user types or passes into a checked query."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from hb_env.content.builds import Build, shipped_builds
from hb_env.content.packs import is_saved_template
from hb_env.content.parties import is_party_file, located, resolve_party, split_builds
from hb_env.content.professions import ATTRIBUTES, PROFESSIONS, profession_named
from hb_env.engine.terms import SLOTS, TEAM_SIZE
from hb_env.errors import InputError, fold, match_name, unknown
from hb_env.files.reading import read_text
from hb_env.rosters.party.library import Library, settings
from hb_env.rosters.party.parties import Party, PartyQuery

QUERY_KEYS = ("opponent", "arena", "want", "owned", "style")
ANY = "any "
SEPARATORS = ",;\t"
_HEADINGS = {fold(name) for name in (*PROFESSIONS, *ATTRIBUTES, "", "my", "owned", "elite")}
_BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+")


def make_query(library: Library, options: Mapping[str, object], exclude: Sequence[str] = ()) -> PartyQuery:
    """From `QUERY_KEYS`, of which `opponent` is needed. None is as good as absent. `exclude` names skills."""
    given = {key: value for key, value in options.items() if value is not None}
    for key in options.keys() - QUERY_KEYS:
        raise unknown("query key", str(key), QUERY_KEYS)
    professions, skills = _wishes(library, given.get("want", ()))
    query = PartyQuery(
        _opponent(library, given.get("opponent")),
        match_name("arena", str(given.get("arena", library.own_arenas[0])), library.arenas),
        professions,
        skills,
        _owned(library, given["owned"]) if "owned" in given else None,
        match_name("style", str(given["style"]), settings().styles) if "style" in given else None,
    )
    with located("exclude"):
        if excluded := _names("skill", exclude, {fold(name): name for name in library.traits}):
            if both := [name for name in skills if name in excluded]:
                raise InputError(f"{both[0]} is also wanted")
            query = replace(query, excluded=frozenset(excluded))
    if lacking := [name for name in skills if not query.owns(name)]:
        raise InputError(f"skills owned: no hero may carry {', '.join(lacking)}, which is wanted but not owned")
    return query


def _opponent(library: Library, opponent: object) -> Party:
    if isinstance(opponent, str) and not os.path.isfile(opponent) and not is_party_file(opponent):
        opponent = split_builds(opponent, SEPARATORS)
    if isinstance(opponent, list | tuple):
        opponent = [_any_hero(each) or each for each in opponent]
    elif not isinstance(opponent, str | os.PathLike):
        raise InputError("opponent: give a list of builds or professions, or a party file's path")
    return tuple(resolve_party(opponent, library.catalogue, library.game, "opponent"))


def _any_hero(entry: object) -> Build | None:
    """A profession alone: "any monk", or "mesmer" since no build has that name."""
    if not isinstance(entry, str):
        return None
    name = fold(entry)
    if (name.startswith(ANY) and not is_saved_template(name)) or (
        name in map(fold, PROFESSIONS) and name not in shipped_builds()
    ):
        with located("opponent"):
            primary = profession_named(name.removeprefix(ANY))
        return Build(name=ANY + primary, primary=primary)
    return None


def _names(kind: str, entries: object, by_fold: Mapping[str, str]) -> list[str]:
    """Each entry is a name, or several with commas between."""
    listed = [entries] if isinstance(entries, str) else entries
    if not isinstance(listed, Sequence | set | frozenset) or not all(isinstance(each, str) for each in listed):
        raise InputError(f"expected a list of {kind} names, not {repr(entries)[:60]}")
    names = []
    for entry in listed if isinstance(listed, Sequence) else sorted(listed):
        for part in filter(fold, [entry] if fold(entry) in by_fold else re.split(f"[{SEPARATORS}]", entry)):
            if fold(part) not in by_fold:
                raise unknown(kind, part.strip(), by_fold.values())
            names.append(by_fold[fold(part)])
    return names


def _wishes(library: Library, want: object) -> tuple[tuple[str, ...], tuple[str, ...]]:
    with located("want"):
        names = _names("profession or skill", want, {fold(name): name for name in (*library.traits, *PROFESSIONS)})
    professions = tuple(name for name in names if name in PROFESSIONS)
    skills = tuple(dict.fromkeys(name for name in names if name not in PROFESSIONS))
    if len(professions) > TEAM_SIZE:
        raise InputError(f"party size: a party has {TEAM_SIZE} heroes, so none is left to be {professions[TEAM_SIZE]}")
    if len(skills) > TEAM_SIZE * SLOTS:
        raise InputError(
            f"bar size: {len(skills)} skills are wanted, and each of the {TEAM_SIZE} heroes has {SLOTS} slots"
        )
    return professions, skills


def _without_heading(line: str) -> str:
    """A profession or an attribute may head a list, on a line of its own or before a colon."""
    heading, _, rest = line.partition(":")
    return rest if fold(heading).removesuffix("skills").strip() in _HEADINGS else line


def _owned(library: Library, owned: object) -> frozenset[str]:
    """From a list of names, or from a text file that lists them."""
    by_fold = {fold(name): name for name in library.traits}
    if isinstance(owned, str | os.PathLike):
        where, names = str(owned), []
        for number, line in enumerate(read_text(Path(owned)).splitlines(), 1):
            with located(f"{where}, line {number}"):
                text = _BULLET.sub("", line.partition("#")[0])
                names += _names("skill", text if fold(text) in by_fold else _without_heading(text), by_fold)
    else:
        with located(where := "owned"):
            names = _names("skill", owned, by_fold)
    if not names:
        raise InputError(f"{where}: no skill is listed")
    return frozenset(names)
