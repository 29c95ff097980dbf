"""Party files as `hb party` prints, reads and checks them. Comments at the top record the query."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import Field

from hb_env.content.builds import Build, broken_rules
from hb_env.content.parties import Member, located, party_tables, party_text, split_builds
from hb_env.content.scenario_files import DEFAULT
from hb_env.content.templates import build_of, code_of
from hb_env.engine.terms import TEAM_SIZE
from hb_env.errors import InputError, fold
from hb_env.files.reading import Checked, read_text, validate
from hb_env.rosters.party.library import Library
from hb_env.rosters.party.parties import Party, PartyQuery, hero_label, tables_of
from hb_env.rosters.party.queries import ANY, SEPARATORS

_TITLE = re.compile(r"#\s*party against (.{1,600}?) on (.{1,300}?)\s*", re.IGNORECASE)
_FOE = re.compile(r"#\s*(foe \d): (\{.*)", re.IGNORECASE)
_SCENARIO = re.compile(r"#\s*for the scenario .* \((\w+)\)", re.IGNORECASE)
_HERO_STARTS = "\n[[party]]\n"


class _File(Checked):
    party: Annotated[list[Member], Field(min_length=1, max_length=100)]


@dataclass(frozen=True)
class Violation:
    hero: int | None
    """None if the party as a whole is at fault."""
    rule: str
    message: str


class Title(NamedTuple):
    """What a file's comments say of its query. None where they say nothing."""

    opponent: list[object] | None
    arena: str | None
    scenario: str | None
    """Its digest."""


def template_of(library: Library, build: Build) -> str | None:
    """None if no code can hold the build, as when one of its skills has no id."""
    with suppress(InputError):
        return code_of(build, library.catalogue)
    return None


def _mention(library: Library, build: Build) -> str | None:
    """The shortest way to name an opposing hero that `--against` reads back; None if only its table will do."""
    if build in library.stock:
        return build.name
    if not build.bar:
        return ANY + build.primary
    if (code := template_of(library, build)) is None:
        return None
    from_code = build_of(code, library.catalogue).completed(library.catalogue, library.game)
    return code if from_code.model_copy(update={"name": build.name}) == build else None


def _title_text(library: Library, query: PartyQuery) -> str:
    mentions, lines = [], []
    for number, (build, table) in enumerate(zip(query.opponent, tables_of(query.opponent), strict=True), 1):
        if (mention := _mention(library, build)) is None:
            mention = f"foe {number}"
            lines.append(f"{mention}: {json.dumps(table)}")
        mentions.append(mention)
    if library.digest != DEFAULT:
        lines.append(f"For the scenario {library.name!r} ({library.digest})")
    return "".join(f"# {line}\n" for line in (f"Party against {', '.join(mentions)} on {query.arena}", *lines))


def format_party(library: Library, party: Party, query: PartyQuery | None = None) -> str:
    """A party file, with each build's template code above it."""
    head, *tables = party_text(party).split(_HERO_STARTS)
    if query:
        head = _title_text(library, query) + head
    codes = [template_of(library, build) or "none" for build in party]
    return head + "".join(
        f"\n# Template: {code}{_HERO_STARTS}{table}" for code, table in zip(codes, tables, strict=True)
    )


def read_party(library: Library, path: Path) -> Party:
    """The file's builds, legal or not."""
    builds = []
    for number, member in enumerate(validate(_File, party_tables(path), path).party):
        with located(f"{path}: party[{number}]"):
            builds.append(member.as_build(library.catalogue).completed(library.catalogue, library.game))
    return tuple(builds)


def read_title(path: Path) -> Title:
    lines = [line.strip() for line in read_text(path).splitlines()]
    title, scenario = (next(filter(None, map(form.fullmatch, lines)), None) for form in (_TITLE, _SCENARIO))
    foes = {}
    for number, line in enumerate(lines, 1):
        if foe := _FOE.fullmatch(line):
            try:
                foes[fold(foe[1])] = json.loads(foe[2])
            except (ValueError, RecursionError) as error:
                raise InputError(f"{path}, line {number}: {foe[1]} is not valid JSON: {error}") from None
    opponent = [foes.get(fold(each), each) for each in split_builds(title[1], SEPARATORS)] if title else None
    return Title(opponent, title[2] if title else None, scenario[1] if scenario else None)


def violations(library: Library, party: Party) -> list[Violation]:
    found = [
        Violation(number, broken.partition(":")[0], f"{hero_label(number, build)}: {broken}")
        for number, build in enumerate(party)
        for broken in broken_rules(build, library.catalogue, library.game)
    ]
    if len(party) != TEAM_SIZE:
        found.append(Violation(None, "party size", f"party size: it has {len(party)} heroes, and needs {TEAM_SIZE}"))
    return found
