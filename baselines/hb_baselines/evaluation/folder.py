"""A folder of results: JSON, CSV and the report. A tournament's is defined here."""

import csv
import io
import json
import re
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from hb_baselines.evaluation.curves import find_curves
from hb_baselines.evaluation.report import REPORT, Json, page
from hb_env.errors import InputError
from hb_env.files.outputs import check_replaceable, written_whole

_OPENINGS = {
    "results.json": rb'\{\s*"version": \d+,\s*"scenario": .*"protocol": \d+',
    "ratings.csv": rb"name,rating,low,high,score,version,",
    "pairings.csv": rb"a,b,matches,wins,draws,losses,score,",
    REPORT: rb"<!doctype html>.*<title>Tournament on ",
}
"""How each file begins, in every release."""
_OPENING_BYTES = 2**16


def _begins(opening: bytes, path: Path) -> bool:
    with path.open("rb") as file:
        return re.match(opening, file.read(_OPENING_BYTES), re.DOTALL) is not None


def check_folder(folder: Path, openings: Mapping[str, bytes] = _OPENINGS, kind: str = "a tournament's output") -> None:
    """Refuses a folder in which the results could not be written, or would replace anything but earlier ones."""
    for name, opening in openings.items():
        check_replaceable(folder / name, kind, partial(_begins, opening))


def write_results(folder: Path, results: Json, policy_paths: Mapping[str, Path]) -> None:
    """A faulty curve is an error, but costs no result: the report is written without the curves."""
    try:
        curves = find_curves(policy_paths)
    except InputError as fault:
        _write(folder, results, page(results, fault))
        raise
    _write(folder, results, page(results, curves))


def _write(folder: Path, results: Json, report: str) -> None:
    texts = {
        "pairings.csv": csv_text(results["pairings"]),
        "ratings.csv": csv_text(results["policies"]),
        "results.json": json_text(results),
        REPORT: report,
    }
    write_together(folder, texts)


def write_together(folder: Path, texts: Mapping[str, str]) -> None:
    """No file is replaced until all are written. They then take their places from the last to the first."""
    with ExitStack() as files:
        for name, text in texts.items():
            whole = files.enter_context(written_whole(folder / name))
            whole.write_text(text, encoding="utf-8", errors="replace", newline="")


def json_text(results: Json) -> str:
    return json.dumps(results, indent=2, allow_nan=False) + "\n"


def csv_text(entries: Sequence[Json]) -> str:
    rows = []
    for entry in entries:
        row = {}
        for key, value in entry.items():
            if key == "interval":
                row["low"], row["high"] = value
            elif not isinstance(value, dict):
                # A spreadsheet would take such a name for a formula.
                row[key] = f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@\t\r")) else value
        rows.append(row | entry.get("per_match", {}))
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()
