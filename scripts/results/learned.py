"""Trains and scores the agents of docs/results.md, and rewrites that page's tables and pictures.

    python scripts/results/learned.py [EXPERIMENT ...]

A killed run goes on from its checkpoint, and a finished one is only scored. Experiments can run side by side.
"""

import csv
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Annotated

import typer
from matplotlib import rc_context
from matplotlib.figure import Figure

from hb_baselines.evaluation import Evaluation, evaluate
from hb_baselines.evaluation.curves import CURVE_FILE, read_curve
from hb_baselines.learned.policies import SHIPPED
from hb_baselines.training import load_settings, train
from hb_cli.output import progress_bar
from hb_env.errors import match_name
from hb_env.files.outputs import written_whole

DOCS = Path(__file__).parents[2] / "docs"
OBSERVATIONS = ("utility", "raw")
SEEDS = (0, 1, 2)
MATCHES = 1000
FEWER_MATCHES = 200
COST = ["samples", "CPU minutes"]

Table = list[list[str]]


def cost_of(samples: int, cpu_s: float) -> list[str]:
    return [f"{samples / 1e6:.1f}M", f"{cpu_s / 60:.1f}"]


def trained(out: Path, config: str, **changes: object) -> list[str]:
    """Trains into `out`, and returns the cells of COST."""
    settings = load_settings(config, **changes)
    with progress_bar() as bar:
        task = bar.add_task(out.name, total=settings.samples)
        last = train(settings, out, resume=True, listener=lambda samples, _: bar.update(task, completed=samples))
    return cost_of(last.description.samples, last.cpu_s)


def score(result: Evaluation) -> str:
    print(result, flush=True)
    return "{:.3f} [{:.3f}, {:.3f}]".format(result.score, *result.interval)


def draw(name: str, groups: Mapping[str, Sequence[Path]], opponent: str | None = None) -> None:
    """A colour for each group of runs; or, with no `opponent`, for each opponent of a single run."""
    figure = Figure(figsize=(7, 3), layout="constrained")
    axes = figure.subplots()
    colours: dict[str, str] = {}
    for group, runs in groups.items():
        for run in runs:
            curve = read_curve(run / CURVE_FILE)
            for against in [opponent] if opponent else sorted({point.opponent for point in curve}):
                points = [(p.samples / 1e6, p.score, p.low, p.high) for p in curve if p.opponent == against]
                samples, scores, low, high = zip(*points, strict=True)
                label = group if opponent else f"against {against}"
                is_new, colour = label not in colours, colours.setdefault(label, f"C{len(colours)}")
                axes.plot(samples, scores, ".-", color=colour, label=label if is_new else None)
                axes.fill_between(samples, low, high, color=colour, alpha=0.1, linewidth=0)
    axes.axhline(0.5, color="grey", linewidth=0.5)
    axes.set(xlabel="million samples", ylabel=f"score against {opponent}" if opponent else "score")
    axes.set(xlim=0, ylim=(-0.02, 1.02))
    axes.legend(frameon=False)
    with rc_context({"svg.hashsalt": "hb-env"}), written_whole(DOCS / "images" / f"{name}.svg") as partial:
        figure.savefig(partial, metadata={"Date": None})


def ppo(runs: Path) -> list[Table]:
    """Scores the shipped policy, which is a copy of policy.safetensors and curve.csv from `hb train ppo`."""
    *_, last = csv.DictReader((SHIPPED / CURVE_FILE).read_text("utf-8").splitlines())
    draw("ppo", {"ppo": [SHIPPED]})
    others = ("planner-hard", "planner-easy", "utility", "capper", "brawler", "camper")
    results = [evaluate("ppo", b, matches=MATCHES if b == "planner" else FEWER_MATCHES) for b in ("planner", *others)]
    scores = [["opponent", "version", "score of `ppo`", "wins", "draws", "losses"]]
    scores += [[f"`{r.b.name}`", f"{r.b.version}", score(r), *map(str, (r.wins, r.draws, r.losses))] for r in results]
    tallies = [conduct.per_match() for conduct in results[0].conduct]
    shown = ("kill_points", "shrine_points", "captures", "damage", "healing", "wasted_healing")
    conduct = [["in a mean match of the two", *(name.replace("_", " ") for name in shown)]]
    for name, tally in zip(("ppo", "planner"), tallies, strict=True):
        conduct.append([f"`{name}`", *(f"{tally[key]:,.{int(tally[key] < 100)}f}" for key in shown)])
    cost = cost_of(int(last["samples"]), float(last["cpu_s"]))
    making = [["version of `ppo`", *COST], [f"`{results[0].a.version}`", *cost]]
    return [making, scores, conduct]


def skirmish(runs: Path) -> list[Table]:
    table, groups = [["observation", "seed", *COST, "score against `utility`"]], {}
    for observation in OBSERVATIONS:
        groups[f'observation="{observation}"'] = folders = [runs / f"skirmish-{observation}-{seed}" for seed in SEEDS]
        for seed, run in zip(SEEDS, folders, strict=True):
            cost = trained(run, "demo", observation=observation, seed=seed, stage=load_settings("demo").stage[:3])
            table.append([f'`"{observation}"`', str(seed), *cost, score(evaluate(run, "utility", "skirmish", MATCHES))])
    draw("skirmish", groups, "utility")
    return [table]


def carry_over(runs: Path) -> list[Table]:
    scenarios = ("random_builds", "unseen_skills")
    table = [["policy", *COST, *(f"on `{scenario}`" for scenario in scenarios), "change"]]

    def figures(policy: str | Path, matches: int) -> list[str]:
        seen, unseen = (evaluate(policy, "utility", scenario, matches) for scenario in scenarios)
        return [score(seen), score(unseen), f"{unseen.score - seen.score:+.3f}"]

    groups = {}
    for observation in OBSERVATIONS:
        run = runs / f"carry-over-{observation}"
        cost = trained(run, "carry_over", observation=observation)
        table.append([f'agent that sees `"{observation}"`', *cost, *figures(run, MATCHES)])
        groups[f'observation="{observation}"'] = [run]
    draw("carry-over", groups, "utility")
    return [table + [[f"`{name}`", "", "", *figures(name, FEWER_MATCHES)] for name in ("planner", "random")]]


def eyes(runs: Path) -> list[Table]:
    """The first two stages of the shipped recipe."""
    table, recipe = [["policy", *COST, "against `utility`", "against `random`"]], load_settings("ppo")
    for name, kind in (("sighted", "shared"), ("blind", "blind")):
        network = recipe.network.model_dump() | {"kind": kind}
        cost = trained(runs / name, "ppo", network=network, stage=recipe.stage[:2], evaluation={"every": 2_500_000})
        table.append(
            [name, *cost, *(score(evaluate(runs / name, b, matches=FEWER_MATCHES)) for b in ("utility", "random"))]
        )
    return [table]


EXPERIMENTS: dict[str, Callable[[Path], list[Table]]] = {
    "ppo": ppo,
    "skirmish": skirmish,
    "carry-over": carry_over,
    "eyes": eyes,
}


def markdown(table: Table) -> str:
    head, *rows = (f"| {' | '.join(row)} |\n" for row in table)
    return "".join([head, "|---" * len(table[0]) + "|\n", *rows])


def publish(name: str, tables: list[Table]) -> None:
    """Replaces what stands between the experiment's two marks."""
    page, start, end = DOCS / "results.md", f"<!-- {name} -->\n", f"<!-- end of {name} -->"
    before, _, after = re.split(f"{start}(.*){end}", page.read_text("utf-8"), flags=re.DOTALL)
    with written_whole(page) as partial:
        partial.write_text("\n".join([before + start, *map(markdown, tables), end + after]), "utf-8")


def main(
    experiments: Annotated[
        list[str] | None, typer.Argument(help=f"Of {', '.join(EXPERIMENTS)}; by default all.")
    ] = None,
    runs: Annotated[Path, typer.Option(help="The folder for the training runs.")] = Path("runs/results"),
) -> None:
    for name in [match_name("experiment", each, EXPERIMENTS) for each in experiments or EXPERIMENTS]:
        publish(name, EXPERIMENTS[name](runs))


if __name__ == "__main__":
    typer.run(main)
