"""A user's case base and vault: one SQLite file, shared by all domains."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from platformdirs import user_data_path

from hb_env.errors import InputError
from hb_env.rosters.cbr.cases import Case, Json, Outcome

SCHEMA_VERSION = 1
APPLICATION_ID = int.from_bytes(b"HBcb")
LOCK_WAIT_S = 60

# AUTOINCREMENT: the number of a deleted case is never given out again, so a repeated command cannot hit another case.
_SCHEMA = """
CREATE TABLE cases (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    domain TEXT NOT NULL,
    query TEXT NOT NULL CHECK (json_type(query) = 'object'),
    roster TEXT NOT NULL CHECK (json_type(roster) = 'object'),
    outcome TEXT NOT NULL CHECK (outcome IN ('victory', 'draw', 'unknown')),
    simulated INTEGER NOT NULL,
    source TEXT NOT NULL
)"""


def default_path() -> Path:
    return user_data_path("hb-env", appauthor=False) / "cases.db"


class CaseBase:
    """One domain's cases in the file at `path`. A case whose outcome is unknown is in the vault.

    Every call is one transaction, so any number of processes may share the file. Only `save` creates it.
    """

    def __init__(self, domain: str, path: Path | str | None = None) -> None:
        self.domain = domain
        self.path = default_path() if path is None else Path(path).expanduser()

    def retained(self) -> list[Case]:
        """The cases that retrieval may use, oldest first."""
        with self._transaction() as db:
            return self._select(db, "outcome != 'unknown'")

    def vault(self) -> list[Case]:
        """The cases that wait for a result, oldest first."""
        with self._transaction() as db:
            return self._select(db, "outcome = 'unknown'")

    def get(self, case_id: str | int) -> Case:
        with self._transaction() as db:
            return self._find(db, str(case_id))

    def save(self, query: Json, roster: Json, source: str = "saved by the user") -> Case:
        """Puts a new case in the vault."""
        with self._transaction(write=True, create=True) as db:
            row = (self.domain, json.dumps(query), json.dumps(roster), source)
            added = db.execute("INSERT INTO cases VALUES (NULL, ?, ?, ?, 'unknown', 0, ?)", row)
            return Case(str(added.lastrowid), query, roster, source=source)

    def record(self, case_id: str | int, outcome: Outcome, *, simulated: bool = False) -> Case:
        """Settles a vaulted case: a victory or draw retains it, a defeat deletes it, an unknown result leaves it.

        A real result also replaces a simulated one. Returns the case with its outcome.
        """
        outcome = Outcome(outcome)
        with self._transaction(write=True) as db:
            case = self._find(db, str(case_id))
            overrules = case.simulated and not simulated and outcome is not Outcome.UNKNOWN
            if case.outcome is not Outcome.UNKNOWN and not overrules:
                raise InputError(f"{self.path}: case {case.id} has left the vault already, as a {case.verdict}")
            if outcome is Outcome.UNKNOWN:
                return case
            if outcome is Outcome.DEFEAT:
                db.execute("DELETE FROM cases WHERE id = ?", (case.id,))
            else:
                db.execute("UPDATE cases SET outcome = ?, simulated = ? WHERE id = ?", (outcome, simulated, case.id))
            return replace(case, outcome=outcome, simulated=simulated)

    def _find(self, db: sqlite3.Connection, case_id: str) -> Case:
        if case_id.startswith("shipped-"):
            raise InputError(f"case {case_id} is shipped, and shipped cases are read-only")
        if found := self._select(db, "id = ?", case_id):
            return found[0]
        waiting = ", ".join(case.id for case in self._select(db, "outcome = 'unknown'")[-20:]) or "nothing"
        raise InputError(f"{self.path}: no {self.domain} case {case_id[:40]!r}; the vault holds {waiting}")

    def _select(self, db: sqlite3.Connection, condition: str, *values: str) -> list[Case]:
        columns = "id, query, roster, outcome, simulated, source"
        rows = db.execute(
            f"SELECT {columns} FROM cases WHERE domain = ? AND {condition} ORDER BY id", (self.domain, *values)
        )
        cases = []
        for number, query, roster, outcome, simulated, source in rows:
            try:
                plain = dict(json.loads(query)), dict(json.loads(roster))
                cases.append(Case(str(number), *plain, Outcome(outcome), bool(simulated), str(source)))
            except (TypeError, ValueError) as error:
                raise InputError(f"{self.path}: case {number} is damaged: {error}") from None
        return cases

    @contextmanager
    def _transaction(self, *, write: bool = False, create: bool = False) -> Iterator[sqlite3.Connection]:
        """A connection inside a transaction, committed if the block succeeds. A missing file reads as an empty one."""
        try:
            if create:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            if create or self.path.exists():
                with closing(sqlite3.connect(self.path.absolute(), timeout=LOCK_WAIT_S, isolation_level=None)) as db:
                    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    if self._has_schema(db, create):
                        yield db
                        db.execute("COMMIT")
                        return
            with closing(sqlite3.connect(":memory:")) as db:
                db.execute(_SCHEMA)
                yield db
        except (sqlite3.Error, OSError, UnicodeError) as error:
            raise InputError(f"{self.path}: cannot be used as a case base: {error}") from None

    def _has_schema(self, db: sqlite3.Connection, create: bool) -> bool:
        """Whether the file holds the table, after making it in a blank file if asked. Other files are refused."""
        (application,) = db.execute("PRAGMA application_id").fetchone()
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if application == APPLICATION_ID:
            if version != SCHEMA_VERSION:
                raise InputError(f"{self.path}: schema version {version}; this hb-env reads version {SCHEMA_VERSION}")
            return True
        if application or version or db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise InputError(f"{self.path}: another program's database, not a case base")
        if create:
            db.execute(_SCHEMA)
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
        return create
