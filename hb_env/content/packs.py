"""Template codes as players keep them: in the game's saved templates, and in packs of many."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from hb_env.content.builds import Build, broken_rules
from hb_env.content.catalogue import Catalogue, shipped_catalogue
from hb_env.content.game import Game
from hb_env.content.templates import (
    CHAT_FORM,
    PARTIAL_PREFIX,
    SHORTEST_CODE,
    build_of,
    fault_of,
    missing_skills,
    without_partial,
)
from hb_env.errors import InputError, fold
from hb_env.files.reading import CONFIGS, SHIPPED_PREFIX, read_text, shipped_name

SHIPPED = CONFIGS / "packs"
MAX_CODES = 10_000
MAX_TREE = 20_000
"""Files and folders, of any kind."""
MAX_SAVED_BYTES = 4096

_COMMENT = re.compile(r"\s*#(?!\d)")
_CHAT_OR_WORD = re.compile(rf"{CHAT_FORM}|(?P<word>[A-Za-z0-9+/]+)")
_EQUIPMENT = re.compile(r"P[AEIMQUYcgkosw048][A-Za-z0-9+/]*")
"""Type 15 and version 0, which take the first eight bits."""
_CODE_START = r"O[AQgw].."
"""Type 14, version 0, professions of four bits, and enough to be more than an abbreviation."""
_LONGEST_PROSE = 15
"""Of a run of letters and digits."""


class Entry(NamedTuple):
    """A code that was found, sound or not."""

    where: str
    name: str
    code: str

    def chat_form(self) -> str:
        return f"[{self.name};{self.code}]"


class Fault(NamedTuple):
    where: str
    name: str
    cause: str


def _is_damaged_code(word: str) -> bool:
    """In a code about half of the characters are capitals or digits. In prose few are, but for a word's first."""
    runs = re.split("[+/]", word)
    longest, odd = max(map(len, runs)), sum(not each.islower() for run in runs for each in run[1:])
    is_mixed, has_digit = word not in (word.lower(), word.upper()), any(map(str.isdigit, word))
    if re.match(_CODE_START, word) and (word.startswith("OQ") or has_digit or (is_mixed and odd)):
        return True
    if len(word) <= _LONGEST_PROSE:
        return False
    if re.match(_CODE_START, word, re.IGNORECASE):
        return has_digit or longest > _LONGEST_PROSE
    return is_mixed and longest > _LONGEST_PROSE // 2 and odd > len(word) / 4


def _codes_in(line: str) -> dict[str, str]:
    """Each code on a line, sound or damaged, with the name that a chat form gives it."""
    names: dict[str, str] = {}
    for found in _CHAT_OR_WORD.finditer(line):
        code = found["word"] or found["code"].strip()
        if _EQUIPMENT.fullmatch(code):
            continue
        is_sound = len(code) >= SHORTEST_CODE and code[0] in "OA" and not fault_of(code)
        if is_sound or (_is_damaged_code(code) if found["word"] else re.fullmatch(r"\S*", found["code"])):
            names[code] = names.get(code) or found["name"] or ""
        elif not found["word"]:  # brackets around other text
            names |= _codes_in(re.sub(r"[\[\]]", " ", found[0])) | names
    return names


def _entries(text: str, path: Path) -> Iterator[Entry]:
    """A file that holds nothing but a code is a saved template, and gives it its name."""
    is_saved = text.split() == [text.strip()] and "," not in text
    for number, line in enumerate(text.splitlines(), 1):
        for code, name in ({} if _COMMENT.match(line) else _codes_in(line)).items():
            yield Entry(f"{path}, line {number}", name or (path.stem if is_saved else f"line {number}"), code)


def _saved(path: Path) -> Entry | None:
    """The build in a saved template; None if it is one of equipment."""
    text = read_text(path, MAX_SAVED_BYTES)
    if _EQUIPMENT.fullmatch(text.strip()):
        return None
    if len(entries := list(_entries(text, path))) != 1:
        raise InputError(f"{path}: a saved template holds one template code, and this holds {len(entries) or 'none'}")
    if cause := fault_of(entries[0].code):
        raise InputError(f"{path}: {cause}")
    return Entry(str(path), path.stem, entries[0].code)


def is_saved_template(place: str) -> bool:
    return place.rstrip().lower().endswith(".txt")


def inlined(text: str, folder: Path = Path()) -> str:
    """The path of a saved template, relative to `folder`, becomes its chat form. Any other text stays."""
    place, is_partial = without_partial(text)
    if not is_saved_template(place):
        return text
    if (entry := _saved(folder / place)) is None:
        raise InputError(f"{folder / place}: is an equipment template, not a skill template")
    return PARTIAL_PREFIX * is_partial + entry.chat_form()


@dataclass(frozen=True)
class Pack:
    path: Path
    is_partial: bool = False
    """Its builds play without the skills that the catalogue lacks."""
    entries: list[Entry] = field(default_factory=list)
    """The sound codes."""
    unreadable: list[Fault] = field(default_factory=list)


def _tree(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename}: cannot be read: {error.strerror}")

    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (Path(parent, name) for name in (*folders, *files))


def _found_in_tree(folder: Path) -> Iterator[Entry | Fault]:
    if len(paths := sorted(islice(_tree(folder), MAX_TREE + 1))) > MAX_TREE:
        raise InputError(f"{folder}: holds more than the limit of {MAX_TREE:,} files and folders")
    for path in paths:
        if is_saved_template(path.name) and not path.name.startswith(".") and path.is_file():
            try:
                yield from filter(None, [_saved(path)])
            except InputError as error:
                yield Fault(str(path), path.stem, str(error).removeprefix(f"{path}: "))


def shipped_packs() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.txt"))


def read_pack(place: str, folder: Path = Path()) -> Pack:
    """A shipped pack by its name, or a file or folder by its path relative to `folder`."""
    place, is_partial = without_partial(place)
    if not place:
        raise InputError("a pack is a name or a path, and this is empty")
    name = shipped_name("pack", place, shipped_packs(), folder, Path.exists)
    pack = Pack(folder / place if name is None else SHIPPED / f"{name}.txt", is_partial)
    finds = _found_in_tree(pack.path) if os.path.isdir(pack.path) else _entries(read_text(pack.path), pack.path)
    if len(found := list(islice(finds, MAX_CODES + 1))) > MAX_CODES:
        raise InputError(f"{pack.path}: holds more than the limit of {MAX_CODES:,} template codes")
    if not found:
        raise InputError(f"{pack.path}: holds no skill template code")
    for each in found:
        if isinstance(each, Fault):
            pack.unreadable.append(each)
        elif cause := fault_of(each.code):
            pack.unreadable.append(Fault(each.where, each.name, cause))
        else:
            pack.entries.append(each)
    return pack


@dataclass(frozen=True)
class Coverage:
    """What becomes of a pack's sound codes in a game."""

    playable: list[Build] = field(default_factory=list)
    """Legal and completed."""
    missing: Counter[int] = field(default_factory=Counter)
    """For each id that the catalogue lacks, the builds that have it."""
    illegal: list[Fault] = field(default_factory=list)


def coverage_of(pack: Pack, catalogue: Catalogue, game: Game) -> Coverage:
    # A shipped pack means the package's skills, even where a user's have taken their ids.
    numbered = shipped_catalogue() if pack.path.parent == SHIPPED else catalogue
    coverage = Coverage()
    for entry in pack.entries:
        build = build_of(PARTIAL_PREFIX + entry.chat_form(), numbered)
        missing = set(missing_skills(entry.code, numbered).values())
        coverage.missing.update(missing)
        if broken := broken_rules(build, catalogue, game):
            coverage.illegal.append(Fault(entry.where, build.name, "; ".join(broken)))
        elif pack.is_partial or not missing:
            coverage.playable.append(build.completed(catalogue, game))
    return coverage


@cache
def shipped_entries() -> dict[str, Entry]:
    """Those of the shipped packs, by their folded names."""
    packs = (read_pack(SHIPPED_PREFIX + name) for name in shipped_packs())
    return {fold(entry.name): entry for pack in packs for entry in pack.entries}
