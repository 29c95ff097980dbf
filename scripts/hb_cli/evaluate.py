"""`hb eval`, and the options that `hb tournament` shares with it."""

import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import Annotated, Any

import typer
from rich.table import Column, Table

from hb_cli.output import JsonFlag, console, print_json, progress_bar

POLICY_HELP = "a name, a saved policy's path, a settings file, module:attr, or one for each hero with commas between"
PARTY_HELP = "party: a party file, or build names, template codes and saved templates with commas between."

Scenario = Annotated[str, typer.Option(help="A scenario's name, or its file.")]
Matches = Annotated[int, typer.Option(help="Matches for each pairing. Each seed gives two, so odd is rounded up.")]
Seed = Annotated[int, typer.Option(help="The block of evaluation seeds. Quote block 0, and tune on another.")]
Red = Annotated[str | None, typer.Option(help=f"Red's {PARTY_HELP}", show_default="the scenario's")]
Blue = Annotated[str | None, typer.Option(help=f"Blue's {PARTY_HELP}", show_default="the scenario's")]
Threads = Annotated[int, typer.Option(min=1, help="Threads for the engine and the scripted AIs.")]
Ray = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Ray cluster; 'local' starts one on this machine.")
]


@contextmanager
def match_progress() -> Iterator[Callable[[int, int], None]]:
    """A bar that appears once play begins. Whatever a policy prints meanwhile stays out of the report."""
    bar = progress_bar()
    task = bar.add_task("Matches")
    with redirect_stdout(sys.stderr), ExitStack() as shown:

        def report(done: int, total: int) -> None:
            bar.update(task, completed=done, total=total)
            if done == 0:
                shown.enter_context(bar)

        yield report


def _replay_command(report: dict[str, Any]) -> str:
    def command(players: list[str], red: str | None, blue: str | None) -> str:
        options = {"--scenario": report["scenario"], "--red": red, "--blue": blue}
        words = [word for name, value in options.items() if value is not None for word in (name, value)]
        return f"hb match {shlex.join([*players, *words])} --seed N"

    first, matches = report["first_match_seed"], report.get("matches") or report["pairings"][0]["matches"]
    seeds = f"with N from {first} to {first + matches // 2 - 1}"
    if not (parties := report["parties"]):
        return f"{command(['RED', 'BLUE'], report['red'], report['blue'])}, {seeds}"
    players = [report["a"], report["b"]]
    return f"{command(players, *parties)}, {seeds}\nWith the colours swapped: {command(players[::-1], *parties[::-1])}"


def _print_conduct(sides: list[dict[str, Any]]) -> None:
    table = Table("Per match", box=None, pad_edge=False)
    for side in sides:
        table.add_column(side["name"], justify="right", overflow="fold")
    for measure in sides[0]["per_match"]:
        table.add_row(measure.replace("_", " "), *(f"{each['per_match'][measure]:,.1f}" for each in sides))
    console.print(table, "")
    for side in sides:
        figures = (Column(name, justify="right") for name in ("uses", "casts lost", "damage", "healing"))
        table = Table(Column(f"Skills of {side['name']}", overflow="fold"), *figures, box=None, pad_edge=False)
        for name, skill in side["skills"].items():
            table.add_row(name, *(f"{amount:,.1f}" for amount in skill.values()))
        if side["skills"]:
            console.print(table, "")


def print_versions(report: dict[str, Any]) -> None:
    versions = report["versions"] | {each["name"]: each["version"] for each in report["policies"] if each["version"]}
    print(f"To play a match again: {_replay_command(report)}")
    print("Versions:", ", ".join(f"{name} {version}" for name, version in versions.items()))
    for policy in report["policies"]:
        if policy["trained_rules"]:
            print(f"{policy['name']} was trained under rules {policy['trained_rules']}.")


def evaluate(
    a: Annotated[str, typer.Argument(help=f"The policy to score: {POLICY_HELP}.")],
    b: Annotated[str, typer.Argument(help="Its opponent.")],
    scenario: Scenario = "hero_battle",
    matches: Matches = 200,
    seed: Seed = 0,
    red: Red = None,
    blue: Blue = None,
    parties: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="P Q", help="A always plays the party P, and B plays Q, as the colours swap."),
    ] = None,
    threads: Threads = 1,
    ray: Ray = None,
    as_json: JsonFlag = False,
) -> None:
    """Score policy A against B on fixed seeds, each played from both sides, with a 95% interval."""
    from hb_baselines import evaluation

    with match_progress() as progress:
        options: dict[str, Any] = {"red": red, "blue": blue, "parties": parties, "threads": threads, "ray": ray}
        result = evaluation.evaluate(a, b, scenario, matches, seed=seed, progress=progress, **options)
    report = result.to_json()
    if as_json:
        print_json(report)
        return
    print(result)
    print(f"As red {report['score_as_red']:.3f}, as blue {report['score_as_blue']:.3f}.", end="\n\n")
    # With one policy on both sides, the parties are all that differs.
    _print_conduct(report["party_result"]["parties"] if a == b and report["party_result"] else report["policies"])
    print_versions(report)
