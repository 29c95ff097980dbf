"""Parties: one to four builds, given as a list or as a file."""

import os
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Self

import tomlkit
from pydantic import Field, model_validator

from hb_env.content.builds import Bar, Build, Ranks, Secondary, WeaponName, legal, shipped_builds
from hb_env.content.catalogue import Catalogue, shipped_catalogue
from hb_env.content.game import Game
from hb_env.content.packs import inlined, is_saved_template, shipped_entries
from hb_env.content.professions import AttributeName, ProfessionName
from hb_env.content.skills import Name
from hb_env.content.templates import CHAT_FORM, SHORTEST_CODE, build_of, without_partial
from hb_env.engine.terms import TEAM_SIZE, TEAMS
from hb_env.errors import InputError, fold, unknown
from hb_env.files.formats import Format
from hb_env.files.outputs import check_replaceable, written_whole
from hb_env.files.reading import SHIPPED_PREFIX, Checked, read_text, shipped_name, validate

Party = Sequence[str | os.PathLike[str] | Build | Mapping[str, Any]] | Mapping[str, Any] | str | os.PathLike[str]
"""Build names, template codes, saved templates' paths, `Build`s or `[[party]]` tables, bare or under the key
`"heroes"`; the first three with commas between; or a party file's path."""

PARTY = Format("party file")


def build_names() -> list[str]:
    """Of all the builds that come with the package."""
    return [*shipped_builds(), *(entry.name for entry in shipped_entries().values())]


def _named_build(text: str, catalogue: Catalogue) -> Build:
    """From a name, a template code or a saved template."""
    word = without_partial(text)[0].removeprefix(SHIPPED_PREFIX)
    if fold(word) in shipped_builds():
        return shipped_builds()[fold(word)]
    if entry := shipped_entries().get(fold(word)):
        return build_of(entry.chat_form(), shipped_catalogue())
    is_bare_code = len(word) >= SHORTEST_CODE and word[0] in "OA" and " " not in word
    if is_bare_code or word.startswith("[") or is_saved_template(word):
        return build_of(inlined(text), catalogue)
    raise unknown("build", word, build_names())


def split_builds(text: str, separators: str = ",") -> list[str]:
    """Builds in a list as it is typed. A separator within `[name;code]` is part of the name."""
    pieces = re.finditer(f"{CHAT_FORM}|(?P<cut>[{separators}])", text)
    cuts = [-1, *(piece.start() for piece in pieces if piece["cut"]), len(text)]
    return [text[start + 1 : end] for start, end in pairwise(cuts)]


def is_party_file(party: str | os.PathLike[str]) -> bool:
    """Whether a party is given as a party file's path. One that ends in .txt has keys, which no template has."""
    if is_saved_template(path := str(party)):
        return os.path.isfile(path) and "=" in read_text(Path(path))
    return not isinstance(party, str) or path.lower().endswith(".toml") or os.path.isfile(path)


def with_templates_inlined(tables: dict[str, Any], folder: Path, where: object) -> dict[str, Any]:
    """A party or scenario file's tables, with the content of each saved template in place of its path."""

    def hero(entry: object, place: str) -> object:
        with located(f"{where}: {place}"):
            if isinstance(entry, dict):
                keys = [key for key in ("build", "template") if isinstance(entry.get(key), str)]
                return entry | {key: inlined(entry[key], folder) for key in keys}
            return inlined(entry, folder) if isinstance(entry, str) else entry

    return tables | {
        team: [hero(entry, f"{team}[{number}]") for number, entry in enumerate(tables[team])]
        for team in ("party", *TEAMS)
        if isinstance(tables.get(team), list)
    }


def party_tables(path: Path) -> dict[str, Any]:
    return with_templates_inlined(PARTY.read(path), path.parent, path)


class Member(Checked):
    """A hero in a file: a shipped build or a template code with any changes to it, or a build written out."""

    build: str | None = None
    template: str | None = None
    name: Name | None = None
    primary: ProfessionName | None = None
    secondary: Secondary = None
    attributes: Ranks | None = None
    boosted: AttributeName | None = None
    weapon: WeaponName | None = None
    shield: bool | None = None
    bar: Bar | None = None

    @model_validator(mode="before")
    @classmethod
    def _may_be_a_bare_name(cls, entry: Any) -> Any:
        return {"build": entry} if isinstance(entry, str) else entry

    @model_validator(mode="after")
    def _has_one_origin(self) -> Self:
        if self.build is not None and self.template is not None:
            raise ValueError("give `build` or `template`, not both")
        if self.build is None and self.template is None and self.primary is None:
            raise ValueError("a hero needs `build`, `template` or `primary`")
        return self

    def as_build(self, catalogue: Catalogue) -> Build:
        fields: dict[str, Any] = {}
        if self.build is not None:
            fields = dict(_named_build(self.build.strip(), catalogue))
        elif self.template is not None:
            fields = dict(build_of(inlined(self.template), catalogue))
        given = {key: value for key, value in self if key in self.model_fields_set and key in Build.model_fields}
        return validate(Build, fields | given, "the build")


class _PartyFile(Checked):
    party: Annotated[list[Member], Field(min_length=1, max_length=TEAM_SIZE)]


@contextmanager
def located(where: object) -> Iterator[None]:
    """Puts `where` in front of the message of any `InputError`."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


def resolve_build(entry: object, catalogue: Catalogue, game: Game) -> Build:
    """The legal, completed build that a name, a template code, a table or a `Build` stands for."""
    if isinstance(entry, str | os.PathLike):
        entry = Member(build=str(entry))
    elif isinstance(entry, Mapping):
        entry = validate(Member, dict(entry), "the table")
    if isinstance(entry, Member):
        entry = entry.as_build(catalogue)
    if not isinstance(entry, Build):
        raise InputError(f"a build is a name, a template code or a Build, not {type(entry).__name__}")
    return legal(entry, catalogue, game)


def resolve_party(
    party: Party | Sequence[Member], catalogue: Catalogue, game: Game, where: str = "party"
) -> list[Build]:
    """The legal, completed builds of a party."""
    entries: object = party
    if isinstance(party, str | os.PathLike) and is_party_file(party):
        if isinstance(party, str) and os.path.isfile(party):
            shipped_name("build", party, shipped_builds())
        entries, where = validate(_PartyFile, party_tables(Path(party)), party).party, f"{party}: party"
    elif isinstance(party, str | os.PathLike):
        entries = [party] if os.path.isfile(without_partial(str(party))[0]) else split_builds(str(party))
    elif isinstance(party, Mapping):  # as `hb party --json` prints it
        entries = party.get("heroes")
    if not isinstance(entries, Sequence) or not 0 < len(entries) <= TEAM_SIZE:
        raise InputError(f"{where}: a party is a list of 1 to {TEAM_SIZE} builds, or a party file's path")
    builds = []
    for number, entry in enumerate(entries):
        with located(f"{where}[{number}]"):
            builds.append(resolve_build(entry, catalogue, game))
    return builds


def party_text(builds: Sequence[Build]) -> str:
    """The content of a party file."""
    tables = [build.model_dump(exclude_none=True) | {"attributes": tomlkit.inline_table()} for build in builds]
    for table, build in zip(tables, builds, strict=True):
        table["attributes"].update(build.attributes)
    return tomlkit.dumps({"version": PARTY.version, "party": tables})


def sealed(text: str) -> str:
    """A party file's text with a last line that tells, later, whether anybody has edited it."""
    lines = "\n".join(text.rstrip().splitlines())
    return f"{lines}\n# Checksum {zlib.crc32(lines.encode()):08x}: once edited, this file is never overwritten.\n"


def _is_unedited(path: Path) -> bool:
    lines = read_text(path).rstrip().splitlines()
    return sealed("\n".join(lines[:-1])).splitlines() == lines


def check_party_output(path: Path) -> None:
    check_replaceable(path, "a party file as hb wrote it", _is_unedited)


def write_party_text(text: str, path: Path) -> None:
    """Writes `text`, sealed, unless that would replace anything but an earlier, unedited output."""
    check_party_output(path)
    with written_whole(path) as partial:
        partial.write_text(sealed(text), encoding="utf-8")


def write_party(builds: Sequence[Build], path: Path) -> None:
    write_party_text(party_text(builds), path)
