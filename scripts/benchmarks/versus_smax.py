"""Times JaxMARL's SMAX and HeroBattle in turn on one core, and prints the ratios. It needs Linux and two idle cores.

    python -m venv /tmp/smax && /tmp/smax/bin/pip install jaxmarl==0.2.0
    python scripts/benchmarks/versus_smax.py /tmp/smax/bin/python --plot speed.png

Each side is first timed at several batch sizes, and then compared at its best.
"""

import os
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Annotated, Any

import numpy as np
import typer
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter
from pettingzoo import ParallelEnv

from hb_cli import workloads
from hb_env.engine.terms import ACTIONS, HERO_NAMES
from hb_env.observation.layout import OBSERVATION_SIZES

Timer = Callable[[], float]
"""Gives agent-steps a second."""

SMAX_BATCHES = (4, 8, 16, 32, 64, 256)
BATCHES = (1, 4, 16, 32, 64, 256, 1024, 4096, 16384, 65536)
USUAL_BATCHES = (32, 64, 256, 1024)
SCENARIOS = ("random_builds", "classic_builds", "ruins")
FULL = ("hero_battle", "fog", "ruins")
SWEPT_OPPONENTS = ("utility", "ppo")
BATCH = 64
"""Where there is no sweep."""
PLOTTED = ("SMAX", "SMAX against its heuristic", "hero_battle", "random_builds", "against utility", "against ppo")
MATCH_STEPS = 100_000
SECONDS = 0.6


class DoesNothing(ParallelEnv):  # type: ignore[misc]
    """Gives each of eight agents a new observation and mask of HeroBattle's sizes."""

    agents = HERO_NAMES
    features, mask = np.zeros(OBSERVATION_SIZES["utility"], np.float32), np.ones(ACTIONS, np.int8)

    def step(self, actions: dict[str, int]) -> tuple[dict[str, Any], ...]:
        observations = {agent: self.features.copy() for agent in self.agents}
        infos = {agent: {"action_mask": self.mask.copy()} for agent in self.agents}
        rewards, terminations, truncations = (dict.fromkeys(self.agents, each) for each in (0.0, False, False))
        return observations, rewards, terminations, truncations, infos


def time_nothing() -> float:
    env, actions, start = DoesNothing(), dict.fromkeys(HERO_NAMES, 0), time.process_time()
    for _ in range(MATCH_STEPS):
        env.step(actions)
    return MATCH_STEPS * len(HERO_NAMES) / (time.process_time() - start)


def time_smax(smax: "subprocess.Popen[str]", kind: str, batch: int) -> float:
    assert smax.stdout
    print(kind, batch, SECONDS, file=smax.stdin, flush=True)
    for line in smax.stdout:
        if line.startswith("rate "):
            return float(line.split()[1])
    raise SystemExit("SMAX stopped: is jaxmarl==0.2.0 installed for that Python?")


def timer(workload: workloads.Workload) -> Timer:
    return partial(workload.rate, SECONDS, time.process_time)


def time_batch(scenario: str, kind: str, batch: int) -> Timer:
    return timer(workloads.batch(scenario, batch, MATCH_STEPS, kind=kind))


def time_learners(opponent: str, batch: int) -> Timer:
    return timer(workloads.learners("hero_battle", batch, MATCH_STEPS, opponent))


def sweep(label: str, make: Callable[[int], Timer], batches: tuple[int, ...]) -> tuple[dict[int, float], Timer]:
    """The rate at each batch size, and the timer of the best."""
    timers = {batch: make(batch) for batch in batches}
    rates = {batch: median(timers[batch]() for _ in range(3)) for batch in batches}
    print(f"{label}:", ", ".join(f"{rate / 1000:,.0f}k at {batch}" for batch, rate in rates.items()), flush=True)
    return rates, timers[max(rates, key=rates.__getitem__)]


def compare(label: str, ours: Timer, theirs: Timer, rounds: int) -> str:
    pairs = [(ours(), theirs()) for _ in range(rounds)]
    ratios, (our_rate, their_rate) = [a / b for a, b in pairs], np.median(pairs, axis=0) / 1000
    spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
    return f"| {label} | {our_rate:,.0f}k | {their_rate:,.0f}k | {median(ratios):.2f} ({spread}) |"


def compare_threads(rounds: int) -> str:
    one, two = (workloads.batch("hero_battle", 4096, MATCH_STEPS, threads) for threads in (1, 2))
    row = compare("two threads, against one", partial(two.rate, SECONDS), partial(one.rate, SECONDS), rounds)
    (seen, masks), (seen_by_two, masks_by_two) = one.battles.observe(), two.battles.observe()
    if not (np.array_equal(seen, seen_by_two) and np.array_equal(masks, masks_by_two)):
        raise SystemExit("two threads gave other results than one")
    return row


def draw(curves: dict[str, dict[int, float]], path: Path) -> None:
    figure = Figure((7, 4), layout="constrained")
    axes = figure.subplots()
    for label, rates in curves.items():
        axes.loglog(list(rates), list(rates.values()), "s--" if label.startswith("SMAX") else "o-", label=label)
    axes.set(xlabel="matches in the batch", ylabel="agent-steps a second, one core")
    axes.set_xticks(BATCHES, [f"{batch:,}" for batch in BATCHES])
    axes.set_yticks([1e5, 2e5, 5e5, 1e6, 2e6, 5e6])
    axes.yaxis.set_major_formatter(EngFormatter())
    axes.minorticks_off()
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right", fontsize="small")
    figure.savefig(path, dpi=110)


def main(
    python: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A Python that has jaxmarl.")],
    rounds: Annotated[int, typer.Option(min=1)] = 15,
    plot: Annotated[Path | None, typer.Option(help="Draw the rates against batch size here.")] = None,
) -> None:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    command = [python, Path(__file__).with_name("smax.py")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as smax:
        standard = partial(workloads.batch, "hero_battle")
        sweeps: dict[str, tuple[Callable[[int], Timer], tuple[int, ...]]] = {
            "SMAX": (lambda batch: partial(time_smax, smax, "plain", batch), SMAX_BATCHES),
            "SMAX against its heuristic": (lambda batch: partial(time_smax, smax, "heuristic", batch), SMAX_BATCHES),
            "hero_battle": (lambda batch: timer(standard(batch, min(MATCH_STEPS, 10_000 * batch))), BATCHES),
            **{name: (partial(time_batch, name, "utility"), USUAL_BATCHES) for name in SCENARIOS},
            **{f"{name}, full": (partial(time_batch, name, "full"), USUAL_BATCHES) for name in FULL},
            **{f"against {name}": (partial(time_learners, name), USUAL_BATCHES) for name in SWEPT_OPPONENTS},
        }
        curves, best = {}, {}
        for label, (make, batches) in sweeps.items():
            curves[label], best[label] = sweep(label, make, batches)
        plain, heuristic = best["SMAX"], best["SMAX against its heuristic"]
        learners = {
            f"make_batch against {name}": best.get(f"against {name}") or time_learners(name, BATCH)
            for name in workloads.OPPONENTS
        }
        learners["TeamVecEnv against utility"] = timer(workloads.sb3_rows("hero_battle", BATCH, MATCH_STEPS))
        learners["gym.make_vec, its defaults"] = timer(workloads.players("hero_battle", BATCH, MATCH_STEPS))
        bare = ["hero_battle", *SCENARIOS, *(f"{name}, full" for name in FULL)]
        one_match = timer(workloads.one_match("hero_battle", MATCH_STEPS // 10))
        rows = [
            *(compare(f"{name}, against SMAX", best[name], plain, rounds) for name in bare),
            *(compare(f"{name}, against SMAX's heuristic", ours, heuristic, rounds) for name, ours in learners.items()),
            compare("parallel_env, against one that does nothing", one_match, time_nothing, rounds),
        ]
    os.sched_setaffinity(0, cores)
    rows.append(compare_threads(rounds))
    print("\n| agent-steps a second | ours | theirs | ratio (range) |\n|---|---|---|---|", *rows, sep="\n")
    growth = curves["hero_battle"][1024] / curves["hero_battle"][65536] - 1
    print(f"\nFrom 1,024 to 65,536 matches, the cost of a match's step changes by {growth:+.0%}.")
    if plot:
        draw({label: curves[label] for label in PLOTTED}, plot)


if __name__ == "__main__":
    typer.run(main)
