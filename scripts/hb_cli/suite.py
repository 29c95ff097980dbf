"""`hb suite`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.table import Column, Table

from hb_cli.evaluate import Ray, Threads, match_progress
from hb_cli.output import JsonFlag, console, print_json

app = typer.Typer(no_args_is_help=True, help="The benchmark: list its tasks, score a method, and compare methods.")

Tasks = Annotated[list[str] | None, typer.Option("--task", help="Only this task. Repeatable.", show_default="all")]


def _table(*headings: str) -> Table:
    return Table(*(Column(heading, overflow="fold") for heading in headings), box=None, pad_edge=False)


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        typer.echo(f"warning: {warning}", err=True)


def _side(side: dict[str, Any]) -> str:
    allies = f" beside {', '.join(side['allies'])}" if side["allies"] else ""
    return f"{side['scenario']}{allies} against {', '.join(side['opponents'])}"


def _estimate(found: dict[str, Any] | None) -> str:
    if found is None:
        return ""
    return f"{found['value']:.3f}" + (" [{:.3f}, {:.3f}]".format(*found["interval"]) if found["interval"] else "")


def _print_tracks(summary: dict[str, Any]) -> None:
    table = _table("Track", "Method", "Runs", "IQM", "Gap")
    for title, track in summary["tracks"].items():
        for method, own in track["methods"].items():
            table.add_row(title, method, str(own["runs"]), _estimate(own["iqm"]), _estimate(own["gap"]))
    console.print(table)


@app.command()
def tasks(as_json: JsonFlag = False) -> None:
    """List the tasks."""
    from hb_baselines.suite.tasks import all_tasks

    listed = [task.model_dump() for task in all_tasks()]
    if as_json:
        print_json(listed)
        return
    for task in listed:
        print("{name}, version {version}: {track}, observation {observation}, {samples:,} samples".format(**task))
        if task["parties"]:
            print(f"  parties: {' against '.join(map(', '.join, task['parties']))}")
        print(f"  train: {_side(task['train'])}\n  test: {_side(task['test'])}")


@app.command()
def run(
    policies: Annotated[
        list[str],
        typer.Argument(
            help="One for each training run: a policy as hb eval takes it, or module:function:ARGUMENT for a function "
            "that returns one. {task} stands for the task's name."
        ),
    ],
    name: Annotated[str, typer.Option(help="The method's name in reports.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The method's folder. A killed run goes on from it.")],
    chosen: Tasks = None,
    matches: Annotated[
        int | None, typer.Option(help="For each run and side of a task.", show_default="the protocol's")
    ] = None,
    threads: Threads = 1,
    ray: Ray = None,
    as_json: JsonFlag = False,
) -> None:
    """Score one method's training runs on the tasks."""
    from hb_baselines.suite.comparison import Comparison
    from hb_baselines.suite.scoring import score_method
    from hb_baselines.suite.tasks import MATCHES, all_tasks, load_task

    played = list(dict.fromkeys(map(load_task, chosen)) if chosen else all_tasks())
    with match_progress() as progress:
        count = MATCHES if matches is None else matches
        results = score_method(policies, name, out, played, count, threads=threads, ray=ray, progress=progress)
    summary = Comparison(results).to_json()
    if as_json:
        scores = {result.task: result.scores for result in results}
        tracks = {title: track["methods"][name] for title, track in summary["tracks"].items()}
        details = {"results": [result.to_json() for result in results], "warnings": summary["warnings"]}
        print_json({"name": name, "tasks": scores, "tracks": tracks} | details)
    else:
        table = _table("Task", "Version", "Score", "Lead", "Training side", "Each run")
        for title, task in summary["tasks"].items():
            own = task["methods"][name]
            trained = "" if own["train_score"] is None else f"{own['train_score']:.3f}"
            each = " ".join(f"{score:.3f}" for score in own["scores"])
            table.add_row(
                title, str(task["version"]), f"{own['score']:.3f}", f"{own['point_lead']:+.1f}", trained, each
            )
        console.print(table, "")
        _print_tracks(summary)
    _warn(summary["warnings"])


@app.command()
def report(
    folders: Annotated[list[Path], typer.Argument(metavar="DIR...", help="The folders that hb suite run wrote.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Write the page, LaTeX, CSV and JSON here.")],
    chosen: Tasks = None,
    as_json: JsonFlag = False,
) -> None:
    """Compare methods, with intervals over their training runs."""
    from hb_baselines.evaluation.report import REPORT
    from hb_baselines.suite.comparison import compare
    from hb_baselines.suite.report import write_report

    summary = write_report(compare(folders, chosen or ()), out)
    if as_json:
        print_json(summary)
    else:
        _print_tracks(summary)
    _warn(
        [*summary["warnings"], *(f"marl-eval.json needs equal runs. {each}" for each in summary["marl_eval_changes"])]
    )
    typer.echo(f"Report: {out / REPORT}", err=as_json)
