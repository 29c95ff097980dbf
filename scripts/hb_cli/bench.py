"""`hb bench`."""

from functools import partial
from importlib.util import find_spec
from typing import Annotated

import typer
from rich.table import Table

from hb_cli.evaluate import Scenario, Threads
from hb_cli.output import JsonFlag, console, print_json, progress_bar
from hb_env.errors import InputError

_MATCH_STEPS_A_SECOND = 100_000
"""Sets the length of the recording that is replayed. The slower layers get a share of it."""
_LONGEST_S = 60


def bench(
    scenario: Scenario = "hero_battle",
    matches: Annotated[int, typer.Option(help="Matches in the batch.")] = 256,
    threads: Threads = 1,
    seconds: Annotated[float, typer.Option(help="How long to time each layer, at least.")] = 1.0,
    as_json: JsonFlag = False,
) -> None:
    """Time each layer on this machine, in agent-steps a second. TeamVecEnv is timed if hb-env's train extra is here."""
    from hb_cli import workloads

    if not 0 < seconds <= _LONGEST_S:
        raise InputError(f"--seconds must be over 0 and at most {_LONGEST_S}, not {seconds}")
    steps = int(min(seconds, 1) * _MATCH_STEPS_A_SECOND)
    batch = partial(workloads.batch, scenario, matches, steps, threads)
    layers = {
        "Battles, no observations": partial(batch, None),
        "Battles, raw observations": partial(batch, "raw"),
        "Battles, utility observations": partial(batch, "utility"),
        "Battles, full observations": partial(batch, "full"),
        "parallel_env, one match": partial(workloads.one_match, scenario, steps // 10),
    }
    for opponent in workloads.OPPONENTS:
        learners = partial(workloads.learners, scenario, matches, steps, opponent, threads)
        layers[f"make_batch against {opponent}"] = learners
    layers["gym.make_vec, its defaults"] = partial(workloads.players, scenario, matches, steps, threads)
    if find_spec("stable_baselines3"):
        layers["TeamVecEnv against utility"] = partial(workloads.sb3_rows, scenario, matches, steps, threads)
    with progress_bar() as bar:
        rates = {name: round(make().rate(seconds)) for name, make in bar.track(layers.items(), description="Timing")}
    if as_json:
        print_json({"scenario": scenario, "matches": matches, "threads": threads, "agent_steps_per_second": rates})
        return
    table = Table("Layer", box=None, pad_edge=False)
    table.add_column("Agent-steps a second", justify="right")
    for name, rate in rates.items():
        table.add_row(name, f"{rate:,}")
    console.print(table)
