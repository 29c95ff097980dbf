"""A comparison for other programs: LaTeX, CSV, and the JSON of marl-eval."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from hb_baselines.evaluation.report import Json
from hb_baselines.suite.comparison import Comparison, plain_name
from hb_baselines.suite.results import Result, Score

TABLE_OPENING = "% The HeroBattle suite"
_LATEX = str.maketrans(
    {letter: f"\\{letter}" for letter in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "\n": " ", "\r": " "}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)


def run_rows(comparison: Comparison) -> list[Json]:
    """One for each task, method, run and side."""
    return [
        {"method": method, "track": result.track, "task": task, "task_version": result.task_version, "run": number}
        | run.model_dump(exclude={"test", "train"})
        | {"side": side}
        | score.model_dump()
        for task, results in comparison.tasks.items()
        for method, result in results.items()
        for number, run in enumerate(result.runs)
        for side, score in (("test", run.test), ("train", run.train))
        if score
    ]


def _latex_rows(heading: str, estimates: Sequence[Json | None]) -> Iterator[list[str]]:
    """The values, and below them any intervals."""
    yield [heading, *(f"${each['value']:.2f}$" if each else "--" for each in estimates)]
    intervals = [each["interval"] if each else None for each in estimates]
    if any(intervals):
        yield ["", *(r"{{\scriptsize $[{:.2f}, {:.2f}]$}}".format(*each) if each else "" for each in intervals)]


def _latex_track(summary: Json, track: str) -> Iterator[list[str]]:
    for name in summary["tracks"][track]["tasks"]:
        task = summary["tasks"][name]
        results = [task["methods"].get(method) for method in summary["methods"]]
        scores = [each and {"value": each["score"], "interval": None} for each in results]
        yield from _latex_rows(rf"\texttt{{{name.translate(_LATEX)}}} v{task['version']}", scores)
    methods = [summary["tracks"][track]["methods"].get(method, {}) for method in summary["methods"]]
    for key, words in (("iqm", "IQM"), ("gap", "gap")):
        if any(estimates := [each.get(key) for each in methods]):
            yield from _latex_rows(rf"\textbf{{{track.translate(_LATEX)}, {words}}}", estimates)


def latex_table(summary: Json) -> str:
    """A `tabular` with a column for each method."""
    heading = ["task", *(method.translate(_LATEX) for method in summary["methods"])]
    parts = [[heading], *(_latex_track(summary, track) for track in summary["tracks"])]
    lines = [
        rf"{TABLE_OPENING}: mean scores over runs, and 95% intervals. It needs \usepackage{{booktabs}}.",
        *(f"% {' '.join(warning.split())}" for warning in summary["warnings"]),
        rf"\begin{{tabular}}{{l{'c' * len(summary['methods'])}}}",
        r"\toprule",
        "\n\\midrule\n".join("\n".join(" & ".join(row) + r" \\" for row in part) for part in parts),
        r"\bottomrule",
        r"\end{tabular}",
    ]
    return "\n".join(lines) + "\n"


def _marl_eval_run(result: Result, test: Score) -> Json:
    metrics = {
        "score": [test.score],
        "win_rate": [test.wins / test.matches],
        "return": [test.lead + (test.wins - test.losses) / test.matches],
    }
    return {"step_1": {"step_count": result.samples} | metrics, "absolute_metrics": metrics}


def marl_eval(comparison: Comparison) -> tuple[Json, list[str]]:
    """Each track as an environment, and what was changed to suit marl-eval: it needs as many runs of every method."""
    tracks: Json = {}
    notes = []
    for track in comparison.tracks:
        complete = comparison.complete(track)
        count = min((len(results[0].runs) for results in complete.values() if len(results[0].runs) > 1), default=1)
        for method, results in complete.items():
            if (own := len(results[0].runs)) != count:
                kept = f"its one run {count} times" if own == 1 else f"the first {count} of its {own} runs"
                notes.append(f"In {track}, {method} has {kept}.")
            for result in results:
                runs = enumerate(islice(cycle(result.runs), count))
                methods = tracks.setdefault(track, {}).setdefault(result.task, {})
                methods[plain_name(method)] = {f"run_{n}": _marl_eval_run(result, run.test) for n, run in runs}
    return tracks, notes
