"""Trains and scores the agents of docs/results.md, and rewrites that page's tables, its picture and docs/scores.

    python scripts/results/learned.py [PART ...]

A killed run goes on from its checkpoint, and a task is scored again only if it or the policy has a new version.
Parts can run side by side.
"""

import csv
import re
import shutil
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from itertools import product
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import torch
import typer
from numpy.typing import ArrayLike, NDArray
from scipy.stats import ttest_1samp, ttest_ind

from hb_baselines.evaluation import evaluate
from hb_baselines.evaluation.curves import CURVE_FILE, draw_curves, read_curve
from hb_baselines.evaluation.protocol import entrant_of
from hb_baselines.learned.policies import SHIPPED, ppo
from hb_baselines.suite.comparison import compare
from hb_baselines.suite.entrants import load_policy
from hb_baselines.suite.results import Result, Score, read_folder
from hb_baselines.suite.scoring import score_method
from hb_baselines.suite.tasks import MATCHES, all_tasks, load_task
from hb_env import Battles, make_policy
from hb_env.battles.arguments import Heroes
from hb_env.engine.terms import TEAM_SIZE
from hb_env.errors import match_name
from hb_env.files.outputs import written_whole
from hb_env.policies import Seat

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
sys.path.append(str(ROOT / "examples"))
mappo = import_module("mappo")

SEEDS = (0, 1, 2)
YARDSTICKS = ("random", "utility", "planner")
IPPO_TASKS = ("three_against_four", "fog", "unseen_skills", "unseen_real_skills")
SCENARIOS = (
    *("hero_battle", "skirmish", "duel", "random_builds", "fog"),
    *("unseen_skills", "classic_unseen", "unseen_arenas"),
)
MANY_MATCHES, FEW_MATCHES = 1000, 200
SCORE, GAIN, LEAD = ".2f", "+.2f", "+.1f"
BLUNDERS = 0.3
"""Of the opponent against which learners without a teacher are compared."""

Table = list[list[str]]


@dataclass(frozen=True)
class Runs:
    folder: Path
    share: float
    """Of a task's budget, for each run of examples/mappo.py."""

    def trained(self, method: str, task: str, **options: object) -> list[Path]:
        folders = [self.folder / method / f"{task}-{seed}" for seed in SEEDS]
        for seed, out in zip(SEEDS, folders, strict=True):
            mappo.train(out, task, seed, samples=round(self.share * load_task(task).samples), **options)
        return folders

    def scored(self, method: str, task: str, policies: Sequence[str]) -> Path:
        """Gives the method's folder in docs/scores."""
        out, public = self.folder / "scores" / method, DOCS / "scores" / method
        now = task, load_task(task).version, [entrant_of(Seat(load_policy(each))).version for each in policies]
        kept = read_folder(out).values()
        if now not in [(each.task, each.task_version, [run.policy_version for run in each.runs]) for each in kept]:
            score_method(policies, method, out, [load_task(task)], MATCHES)
        shutil.copytree(out / "tasks", public / "tasks", dirs_exist_ok=True)
        return public


def figure(value: float, interval: Sequence[float] | None, form: str = SCORE) -> str:
    return f"{value:{form}}" + ("" if interval is None else f" [{interval[0]:{form}}, {interval[1]:{form}}]")


def over_runs(figures: Sequence[float], form: str) -> str:
    """With Student's interval, since a bootstrap of three runs gives only their range. Equal figures have none."""
    interval = ttest_1samp(figures, 0).confidence_interval() if np.ptp(figures) else None
    return figure(
        float(np.mean(figures)), np.clip(interval, 0, 1).tolist() if interval and form == SCORE else interval, form
    )


def score_cell(result: Result) -> str:
    first, *others = result.runs
    return over_runs(result.scores, SCORE) if others else figure(first.test.score, first.test.interval)


def score(*arguments: Any) -> str:
    print(result := evaluate(*arguments), flush=True)
    return figure(result.score, result.interval)


def cost_of(runs: Sequence[Path]) -> list[str]:
    """Their number, their samples in all, and their CPU hours in all."""
    saved = [torch.load(run / mappo.CHECKPOINT, weights_only=True) for run in runs]
    samples, cpu_s = (sum(each[key] for each in saved) for key in ("samples", "cpu_s"))
    return [str(len(runs)), f"{samples / 1e6:.0f}M", f"{cpu_s / 3600:.2f}"]


def suite(runs: Runs) -> list[Table]:
    tasks, folders, costs = [task.name for task in all_tasks()], {}, [["method", "runs", "samples", "CPU hours"]]
    for method, own in (("mappo", tasks), ("ippo", IPPO_TASKS)):
        trained = {task: runs.trained(method, task, ippo=method == "ippo") for task in own}
        for task, seeds in trained.items():
            folders[method] = runs.scored(method, task, [f"mappo:load:{each.as_posix()}" for each in seeds])
        costs.append([f"`{method}`", *cost_of([run for seeds in trained.values() for run in seeds])])
    for name, task in product(("ppo", *YARDSTICKS), tasks):
        folders[name] = runs.scored(name, task, [name])
    comparison = compare(list(folders.values()))
    names = [f"`{name}`" for name in folders]

    def table(title: str, cell: Callable[[Result], str]) -> Table:
        return [[title, *names]] + [
            [f"`{task}`", *(cell(results[name]) if name in results else "" for name in folders)]
            for task, results in comparison.tasks.items()
        ]

    scores = table("score", score_cell)
    tracks: Any = comparison.to_json()["tracks"]
    for track, found in tracks.items():
        cells = {name: figure(**each["iqm"]) for name, each in found["methods"].items()}
        scores.append([f"**{track}**, interquartile mean", *(cells.get(name, "") for name in folders)])
    leads = table("lead in points", lambda result: over_runs([run.test.lead for run in result.runs], LEAD))
    return [scores, leads, costs]


class Player:
    """`utility` plays hero 0, and flags the three others, whom `allies` plays."""

    def __init__(self, allies: str, flag: str | ArrayLike) -> None:
        self._own, self._allies, self._flag = make_policy("utility"), make_policy(allies), flag

    def act(self, battles: Battles, team: int, heroes: Heroes = None) -> NDArray[np.int64]:
        others = np.arange(1, TEAM_SIZE)
        battles.set_flags(self._flag, heroes=(team * TEAM_SIZE + others).tolist())
        return self._own.act(battles, team, [0]) + self._allies.act(battles, team, others.tolist())


def shipped(runs: Runs) -> list[Table]:
    """Scores the shipped policy, which is a copy of policy.safetensors and curve.csv from `hb train ppo`."""
    with written_whole(DOCS / "images/ppo.svg") as partial:
        partial.write_bytes(draw_curves({"ppo, on hero_battle": read_curve(SHIPPED / CURVE_FILE)}))
    *_, last = csv.DictReader((SHIPPED / CURVE_FILE).read_text("utf-8").splitlines())
    making = [f"`{ppo().version}`", f"{int(last['samples']) / 1e6:.0f}M", f"{float(last['cpu_s']) / 3600:.1f}"]
    scores = [
        [f"`{name}`", score("ppo", "utility", name, MANY_MATCHES), score("ppo", "planner", name, FEW_MATCHES)]
        for name in SCENARIOS
    ]
    allies = [
        [title, score(Player("ppo", flag), Player("utility", flag), "hero_battle", FEW_MATCHES)]
        for title, flag in (("follow the player", "follow"), ("hold the centre", (0, 0)))
    ]
    return [
        [["version of `ppo`", "samples", "CPU hours"], making],
        [["scenario", "against `utility`", "against `planner`"], *scores],
        [["the allies' flags", "score with `ppo` as the allies, against the same with `utility`"], *allies],
    ]


def question(runs: Runs, task: str, rivals: dict[str, tuple[str, dict[str, object]]]) -> list[Table]:
    """MAPPO without a teacher, in two forms: each has a title, a folder's name and its options."""
    clumsy = f"`utility` with {BLUNDERS:.0%} blunders"
    table = [[f"on `{task}`", "runs", "samples", "CPU hours"]]
    table[0] += [f"{what} against {whom}" for whom in ("`utility`", clumsy) for what in ("score", "lead")]
    columns, forms = [], (SCORE, LEAD) * 2
    for title, (method, options) in rivals.items():
        trained = runs.trained(method, task, teacher=False, **options)
        columns.append(np.array([_figures(run, load_task(task).test.scenario) for run in trained]).T)
        table.append([title, *cost_of(trained), *map(over_runs, columns[-1], forms)])
    gains = [
        figure(
            a.mean() - b.mean(),
            ttest_ind(a, b, equal_var=False).confidence_interval() if np.ptp([a, b]) else None,
            form,
        )
        for a, b, form in zip(*columns, (GAIN, LEAD) * 2, strict=True)
    ]
    return [[*table, ["**difference**", "", "", "", *gains]]]


def _figures(run: Path, scenario: str) -> list[float]:
    """The score and the lead against `utility`, and both against it with blunders."""
    torch.manual_seed(0)
    opponents = "utility", mappo.Blundering("utility", np.random.default_rng(0), BLUNDERS)
    played = [Score.of(evaluate(mappo.load(run), each, scenario, MATCHES)) for each in opponents]
    return [number for each in played for number in (each.score, each.lead)]


def utilities(runs: Runs) -> list[Table]:
    without: dict[str, object] = {"observation": "raw"}
    rivals = {"with the utilities": ("untaught", {}), "without": ("untaught-raw", without)}
    return question(runs, "unseen_real_skills", rivals)


def memory(runs: Runs) -> list[Table]:
    return question(runs, "fog", {"with a memory": ("untaught-memory", {"memory": True}), "without": ("untaught", {})})


PARTS = {"suite": suite, "ppo": shipped, "utilities": utilities, "memory": memory}
SUITE_SHARE, QUESTION_SHARE = 0.5, 0.2


def markdown(table: Table) -> str:
    head, *rows = (f"| {' | '.join(row)} |\n" for row in table)
    return "".join([head, "|---" * len(table[0]) + "|\n", *rows])


def publish(name: str, tables: list[Table]) -> None:
    """Replaces what stands between the part's two marks."""
    page, start, end = DOCS / "results.md", f"<!-- {name} -->\n", f"<!-- end of {name} -->"
    before, _, after = re.split(f"{start}(.*){end}", page.read_text("utf-8"), flags=re.DOTALL)
    with written_whole(page) as partial:
        partial.write_text("\n".join([before + start, *map(markdown, tables), end + after]), "utf-8")


def main(
    parts: Annotated[list[str] | None, typer.Argument(help=f"Of {', '.join(PARTS)}; by default all.")] = None,
    runs: Annotated[Path, typer.Option(help="The folder for the runs and their scores.")] = Path("runs/results"),
    share: Annotated[float | None, typer.Option(min=0.001, max=1, help="Of a task's budget, for each run.")] = None,
) -> None:
    for name in [match_name("part", each, PARTS) for each in parts or PARTS]:
        publish(name, PARTS[name](Runs(runs, share or (SUITE_SHARE if name == "suite" else QUESTION_SHARE))))


if __name__ == "__main__":
    typer.run(main)
