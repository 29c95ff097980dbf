"""A case, and the read-only text files in which cases are shipped."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from hb_env.errors import InputError
from hb_env.files.formats import Format
from hb_env.files.outputs import check_replaceable, written_whole
from hb_env.files.reading import Checked, read_text, validate

Json = dict[str, Any]

MAX_CASE_FILE_BYTES = 2**26
SHIPPED = "shipped-"
SAVED = "saved by the user"
"""The source of a case that its user means to play."""


class Outcome(StrEnum):
    VICTORY = "victory"
    DRAW = "draw"
    DEFEAT = "defeat"
    UNKNOWN = "unknown"

    @classmethod
    def of(cls, mean_result: float) -> "Outcome":
        """The verdict on several games, each 1, 0 or -1. A lead of a tenth of the games or less is a draw."""
        if abs(mean_result) <= 0.1:
            return cls.DRAW
        return cls.VICTORY if mean_result > 0 else cls.DEFEAT


def tally_of(results: Iterable[int]) -> dict[str, int]:
    """The wins, draws and losses among games that are each 1, 0 or -1."""
    counts = Counter(results)
    return {"wins": counts[1], "draws": counts[0], "losses": counts[-1]}


@dataclass(frozen=True)
class Case:
    """A query, the roster that answered it, and how that went. Query and roster are plain data of the domain."""

    id: str  # a number in a user's case base; "shipped-N" in a shipped file
    query: Json
    roster: Json
    outcome: Outcome = Outcome.UNKNOWN
    simulated: bool = False  # the outcome comes from a program, not from a game that somebody played
    source: str = ""  # where the case came from, in words
    # What its outcome holds for, as the domain names it. None in shipped cases, and in those stored without one.
    scenario: str | None = None

    @property
    def is_shipped(self) -> bool:
        return self.id.startswith(SHIPPED)

    @property
    def waits(self) -> bool:
        """Whether it is in the vault. What a user saved stays there until it has a real result."""
        return self.outcome is Outcome.UNKNOWN or (self.simulated and self.source == SAVED)

    @property
    def verdict(self) -> str:
        """The outcome and its kind, such as "simulated victory"."""
        if self.outcome is Outcome.UNKNOWN:
            return "not yet played"
        return f"{'simulated' if self.simulated else 'real'} {self.outcome}"


@contextmanager
def naming(case: Case) -> Iterator[None]:
    """Around code that reads a case's plain data unchecked: a fault becomes an error that names the case."""
    try:
        yield
    except InputError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError, OverflowError) as error:
        raise InputError(f"case {case.id} is damaged: {error!r}") from None


CASE_FILE = Format("file of cases")


class _Header(Checked):
    domain: str
    source: str


class _Line(Checked):
    query: Json
    roster: Json
    outcome: Outcome
    simulated: bool


def read_cases(path: Path, domain: str) -> list[Case]:
    """The cases of a JSON Lines file: a header with the version, domain and source, then one case a line."""
    rows = []
    for number, line in enumerate(read_text(path, MAX_CASE_FILE_BYTES).rstrip().split("\n"), 1):
        try:
            rows.append(json.loads(line))
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}, line {number}: not valid JSON: {error}") from None
    version = rows[0].pop("version", None) if isinstance(rows[0], dict) else None
    rows = CASE_FILE.upgraded(rows, version, f"{path}, line 1")
    header = validate(_Header, rows[0], f"{path}, line 1")
    if header.domain != domain:
        raise InputError(f"{path}: holds {header.domain} cases, not {domain} cases")
    lines = [validate(_Line, row, f"{path}, line {number}") for number, row in enumerate(rows[1:], 2)]
    return [
        Case(f"{SHIPPED}{number}", line.query, line.roster, line.outcome, line.simulated, header.source)
        for number, line in enumerate(lines, 1)
    ]


def write_cases(path: Path, domain: str, source: str, cases: Iterable[Case]) -> None:
    """Writes the file that `read_cases` reads. `source` says how the cases were made.

    Shipped cases are the starting points of every scenario, so the file names none.
    """
    check_replaceable(path, f"a file of shipped {domain} cases", lambda old: bool(read_cases(old, domain)))
    rows: list[Json] = [{"version": CASE_FILE.version, "domain": domain, "source": source}]
    rows += [{key: getattr(case, key) for key in _Line.model_fields} for case in cases]
    with written_whole(path) as partial:
        partial.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
