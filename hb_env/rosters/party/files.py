"""Party files as `hb party` prints, reads and checks them. A comment at the top records the query."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field

from hb_env.content.builds import Build, broken_rules
from hb_env.content.parties import Member, located, party_text
from hb_env.content.templates import code_of
from hb_env.content.versions import read_versioned
from hb_env.engine.terms import TEAM_SIZE
from hb_env.errors import InputError
from hb_env.files import Checked, read_text, validate
from hb_env.rosters.party.library import Library
from hb_env.rosters.party.parties import Party, PartyQuery, hero_label
from hb_env.rosters.party.queries import ANY

_TITLE = re.compile(r"#\s*party against (.{1,600}?) on (.{1,300}?)\s*", re.IGNORECASE)
_HERO_STARTS = "\n[[party]]\n"


class _File(Checked):
    party: Annotated[list[Member], Field(min_length=1, max_length=100)]


@dataclass(frozen=True)
class Violation:
    hero: int | None
    """None if the party as a whole is at fault."""
    rule: str
    message: str


def template_of(library: Library, build: Build) -> str | None:
    """None if no code can hold the build, as when one of its skills has no id."""
    with suppress(InputError):
        return code_of(build, library.catalogue)
    return None


def _mention(library: Library, build: Build) -> str:
    """The shortest way to name an opposing hero that `--against` reads back."""
    if build in library.stock:
        return build.name
    return (build.bar and template_of(library, build)) or ANY + build.primary


def format_party(library: Library, party: Party, query: PartyQuery | None = None) -> str:
    """A party file, with each build's template code above it."""
    head, *tables = party_text(party).split(_HERO_STARTS)
    if query:
        head = f"# Party against {', '.join(_mention(library, foe) for foe in query.opponent)} on {query.arena}\n{head}"
    codes = [template_of(library, build) or "none" for build in party]
    return head + "".join(
        f"\n# Template: {code}{_HERO_STARTS}{table}" for code, table in zip(codes, tables, strict=True)
    )


def read_party(library: Library, path: Path) -> Party:
    """The file's builds, legal or not."""
    builds = []
    for number, member in enumerate(validate(_File, read_versioned(path), path).party):
        with located(f"{path}: party[{number}]"):
            builds.append(member.as_build(library.catalogue).completed(library.catalogue, library.game))
    return tuple(builds)


def read_title(path: Path) -> dict[str, str]:
    """The `opponent` and `arena` that the file's title names; nothing if it has none."""
    titles = filter(None, (_TITLE.fullmatch(line.strip()) for line in read_text(path).splitlines()))
    return next(({"opponent": title[1], "arena": title[2]} for title in titles), {})


def violations(library: Library, party: Party) -> list[Violation]:
    found = [
        Violation(number, broken.partition(":")[0], f"{hero_label(number, build)}: {broken}")
        for number, build in enumerate(party)
        for broken in broken_rules(build, library.catalogue, library.game)
    ]
    if len(party) != TEAM_SIZE:
        found.append(Violation(None, "party size", f"party size: it has {len(party)} heroes, and needs {TEAM_SIZE}"))
    return found
