"""The folder of a report on the suite: a self-contained page, and the same figures for other programs."""

from collections.abc import Sequence
from pathlib import Path

from hb_baselines.evaluation.folder import check_folder, csv_text, json_text, write_together
from hb_baselines.evaluation.report import REPORT, Json, render
from hb_baselines.suite.comparison import Comparison
from hb_baselines.suite.exports import TABLE_OPENING, latex_table, marl_eval, run_rows
from hb_baselines.suite.statistics import THRESHOLDS
from hb_env.files.outputs import claimed

_OPENINGS = {
    "scores.csv": rb"method,track,task,task_version,",
    "marl-eval.json": rb'\{\}\s*\Z|\{\s*"[^"]*": \{.*?"run_0": \{\s*"step_1": \{\s*"step_count": \d+,\s*"score"',
    "summary.json": rb'\{\s*"methods": \[.*"tracks": ',
    "table.tex": TABLE_OPENING.encode(),
    REPORT: rb"<!doctype html>.*<title>The HeroBattle suite",
}
"""How each file begins, in every release."""
_COLOURS = ("#0b5cad", "#d55e00", "#00875f", "#b0408f", "#9a7400", "#1f9bcf", "#1c2330", "#7a5fd0")
_DASHES = ("none", "7 4", "2 3")
"""With the colours, they give each method a line of its own, and lines that coincide show through one another."""


def _steps(shares: Sequence[float]) -> list[tuple[float, float]]:
    """A profile's corners. It holds each share up to the threshold at which that falls."""
    corners = [(0.0, shares[0])]
    for threshold, before, after in zip(THRESHOLDS[1:].tolist(), shares, shares[1:], strict=False):
        if after != before:
            corners += [(threshold, before), (threshold, after)]
    return [*corners, (1.0, shares[-1])]


def _page(comparison: Comparison, summary: Json, notes: Sequence[str]) -> str:
    results = [result for task in comparison.tasks.values() for result in task.values()]
    versions = sorted({f"{name} {version}" for result in results for name, version in result.versions.items()})
    strokes = {
        method: (_COLOURS[number % len(_COLOURS)], _DASHES[number % len(_DASHES)])
        for number, method in enumerate(comparison.methods)
    }
    more = {"versions": versions, "strokes": strokes, "steps": _steps, "notes": notes}
    return render(f"suite/{REPORT}", comparison.methods, summary | more)


def write_report(comparison: Comparison, out: Path) -> Json:
    """Returns what summary.json holds."""
    with claimed(out):
        check_folder(out, _OPENINGS, "a file of a report on the suite")
        summary, (for_marl_eval, notes) = comparison.to_json(), marl_eval(comparison)
        summary["marl_eval_changes"] = notes
        texts = {
            "scores.csv": csv_text(run_rows(comparison)),
            "marl-eval.json": json_text(for_marl_eval),
            "summary.json": json_text(summary),
            "table.tex": latex_table(summary),
            REPORT: _page(comparison, summary, notes),
        }
        write_together(out, texts)
    return summary
