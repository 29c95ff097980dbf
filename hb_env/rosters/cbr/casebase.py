"""A user's case base and vault: one SQLite file, shared by all domains."""

import json
import os
import sqlite3
from pathlib import Path

from platformdirs import user_data_path

from hb_env.errors import InputError
from hb_env.rosters.cbr.cases import SHIPPED, Case, Outcome
from hb_env.rosters.cbr.database import transaction

_ADD_SIMULATION = "simulations = simulations + 1, simulated_sum = simulated_sum + ?"


def default_path() -> Path:
    return user_data_path("hb-env", appauthor=False) / "cases.db"


class CaseBase:
    """One domain's cases in the file at `path`. A case has its real result if there is one, or else its simulated one.

    Every call is one transaction, so any number of processes may share the file. Only `forget` deletes a case.
    A file that was named must exist, unless `create` is set; the default one is made by the first case.
    """

    def __init__(self, domain: str, path: Path | str | None = None, *, create: bool = False) -> None:
        self.domain = domain
        self.path = default_path() if path is None else Path(path).expanduser()
        if create:
            with transaction(self.path, write=True, create=True):
                pass
        elif path is not None and not os.path.exists(self.path):
            raise InputError(f"{self.path}: there is no such case base; check the name, or start one by saving a case")

    def cases(self) -> list[Case]:
        """All of them, oldest first."""
        with transaction(self.path) as db:
            return self._select(db, "1")

    def retained(self) -> list[Case]:
        """The cases that have an outcome, defeats included."""
        return [case for case in self.cases() if case.outcome is not Outcome.UNKNOWN]

    def vault(self) -> list[Case]:
        """The cases that wait for a result."""
        return [case for case in self.cases() if case.waits]

    def get(self, case_id: str | int) -> Case:
        with transaction(self.path) as db:
            return self._find(db, case_id)

    def twin(self, case: Case) -> Case | None:
        """The newest stored case with the same scenario, query and roster."""
        with transaction(self.path) as db:
            return self._twin(db, case)

    def save(self, case: Case) -> Case:
        """Puts a new case in the vault, and gives it a number."""
        with transaction(self.path, write=True, create=True) as db:
            return self._insert(db, case)

    def retain(self, case: Case, mean_result: float) -> Case:
        """Stores a case with a simulated result. If it has a twin, the result joins the mean of the twin's instead."""
        with transaction(self.path, write=True, create=True) as db:
            return self._update(db, self._twin(db, case) or self._insert(db, case), _ADD_SIMULATION, mean_result)

    def record_simulation(self, case_id: str | int, mean_result: float, scenario: str | None) -> Case:
        """Replaces a case's simulated result. A case without a scenario takes the one in which it was played."""
        with transaction(self.path, write=True) as db:
            changes = "simulations = 1, simulated_sum = ?, scenario = coalesce(scenario, ?)"
            return self._update(db, self._find(db, case_id), changes, mean_result, scenario)

    def record(self, case_id: str | int, outcome: Outcome) -> Case:
        """Gives a case its real result, in place of any earlier one. An unknown result takes that back."""
        with transaction(self.path, write=True) as db:
            return self._update(db, self._find(db, case_id), "real_result = ?", Outcome(outcome))

    def forget(self, case_id: str | int) -> Case:
        """Deletes a case, and returns it."""
        with transaction(self.path, write=True) as db:
            case = self._find(db, case_id)
            db.execute("DELETE FROM cases WHERE id = ?", (case.id,))
            return case

    def _insert(self, db: sqlite3.Connection, case: Case) -> Case:
        query, roster = json.dumps(case.query), json.dumps(case.roster)
        columns = "domain, scenario, query, roster, source, fingerprint"
        row = self.domain, case.scenario, query, roster, case.source, query + roster
        added = db.execute(f"INSERT INTO cases ({columns}) VALUES (?, ?, ?, ?, ?, fingerprint(?))", row)
        return self._find(db, str(added.lastrowid))

    def _update(self, db: sqlite3.Connection, case: Case, changes: str, *values: object) -> Case:
        db.execute(f"UPDATE cases SET {changes} WHERE id = ?", (*values, case.id))
        return self._find(db, case.id)

    def _twin(self, db: sqlite3.Connection, case: Case) -> Case | None:
        query, roster = json.dumps(case.query), json.dumps(case.roster)
        alike = "fingerprint = fingerprint(?) AND query = ? AND roster = ? AND scenario IS ?"
        newest = f"id = (SELECT max(id) FROM cases WHERE domain = ?1 AND {alike})"
        return next(iter(self._select(db, newest, query + roster, query, roster, case.scenario)), None)

    def _find(self, db: sqlite3.Connection, case_id: str | int) -> Case:
        if str(case_id).startswith(SHIPPED):
            raise InputError(f"case {case_id} is shipped, and shipped cases are read-only")
        if found := self._select(db, "id = ?", str(case_id)):
            return found[0]
        waiting = ", ".join([case.id for case in self._select(db, "1") if case.waits][-20:]) or "nothing"
        raise InputError(f"{self.path}: no {self.domain} case {str(case_id)[:40]!r}; the vault holds {waiting}")

    def _select(self, db: sqlite3.Connection, condition: str, *values: object) -> list[Case]:
        columns = "id, query, roster, real_result, simulated_sum * 1.0 / simulations, source, scenario"
        rows = db.execute(
            f"SELECT {columns} FROM cases WHERE domain = ? AND {condition} ORDER BY id", (self.domain, *values)
        )
        cases = []
        for number, query, roster, real, mean_result, source, scenario in rows:
            try:
                plain = dict(json.loads(query)), dict(json.loads(roster))
                simulated = real == Outcome.UNKNOWN and mean_result is not None
                outcome = Outcome.of(mean_result) if simulated else Outcome(real)
                cases.append(Case(str(number), *plain, outcome, simulated, str(source), scenario and str(scenario)))
            except (TypeError, ValueError) as error:
                raise InputError(f"{self.path}: case {number} is damaged: {error}") from None
        return cases
