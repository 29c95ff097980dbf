"""`hb train` and `hb exploit`."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.markup import escape

from hb_cli.output import JsonFlag, console, print_json, progress_bar
from hb_env.files.outputs import check_replaceable, written_whole

if TYPE_CHECKING:
    from hb_baselines.training import Settings

Out = Annotated[Path, typer.Option(help="The folder for the policy, its checkpoint, its curve and its log.")]
Resume = Annotated[bool, typer.Option("--resume", help="Continue the run in that folder, if there is one.")]
Seed = Annotated[int | None, typer.Option(help="Replaces the file's seed.")]
Device = Annotated[str, typer.Option(help="Where torch runs the network, such as cpu or cuda.")]


def _given(**options: object) -> dict[str, object]:
    return {key: value for key, value in options.items() if value is not None}


def train(
    config: Annotated[str, typer.Argument(help="A TOML file of settings, or a shipped one: demo, ppo, ...")],
    out: Out,
    resume: Resume = False,
    seed: Seed = None,
    observation: Annotated[str | None, typer.Option(help="Replaces the file's: utility, raw or full.")] = None,
    device: Device = "cpu",
    as_json: JsonFlag = False,
) -> None:
    """Train one policy for a whole team with PPO, and score it."""
    from hb_baselines.training import load_settings

    _train(load_settings(config, **_given(seed=seed, observation=observation)), out, resume, device, as_json)


def exploit(
    policy: Annotated[str, typer.Argument(help="The frozen policy: a name, a settings file or a saved policy.")],
    out: Out,
    recipe: Annotated[
        str, typer.Option(help="A training file, in which `planner` stands for the policy.")
    ] = "exploiter",
    scenario: Annotated[str | None, typer.Option(help="Replaces the file's scenario.")] = None,
    resume: Resume = False,
    seed: Seed = None,
    device: Device = "cpu",
    as_json: JsonFlag = False,
) -> None:
    """Train a learner to beat one policy, and plot its score against samples."""
    from hb_baselines.evaluation.curves import CURVE_FILE, draw_curves, read_curve
    from hb_baselines.training.settings import aimed_at

    settings, plot = aimed_at(policy, recipe, **_given(seed=seed, scenario=scenario)), out / "curve.svg"
    check_replaceable(plot, "a plot that `hb exploit` drew", lambda _: (out / CURVE_FILE).is_file())
    _train(settings, out, resume, device, as_json)
    with written_whole(plot) as whole:
        whole.write_bytes(draw_curves({"the exploiter": read_curve(out / CURVE_FILE)}))
    if not as_json:
        console.print(f"{plot}: its score against samples", soft_wrap=True)


def _train(settings: "Settings", out: Path, resume: bool, device: str, as_json: bool) -> None:
    from hb_baselines import training
    from hb_baselines.evaluation import evaluate
    from hb_baselines.learned.saved import POLICY_FILE
    from hb_baselines.training.checkpoint import Point
    from hb_baselines.training.settings import pinned

    policy = out / POLICY_FILE
    opponents, results = settings.evaluation.opponents, {}
    bar = progress_bar()
    task = bar.add_task("training", total=settings.samples)

    def show(samples: int, curve: list[Point]) -> None:
        if not bar.live.is_started:
            shown.enter_context(bar)
        scores = "".join(f", {point.score:.2f} against {point.opponent}" for point in curve[-len(opponents) :])
        bar.update(task, completed=min(samples, settings.samples), description=escape(f"training{scores}"))

    with ExitStack() as shown:
        last = training.train(settings, out, resume=resume, device=device, listener=show)
        show(settings.samples, last.curve)
        for opponent in bar.track(opponents, description="scoring"):
            matches = settings.evaluation.final_matches
            results[opponent] = evaluate(policy, pinned(opponent), settings.scenario, matches)

    samples = last.description.samples
    if as_json:
        evaluations = {name: result.to_json() for name, result in results.items()}
        print_json({"policy": str(policy), "samples": samples, "cpu_s": round(last.cpu_s, 1), "against": evaluations})
        return
    console.print(f"{policy}: {samples:,} samples in {last.cpu_s:.0f} s of CPU", soft_wrap=True)
    for result in results.values():
        console.print(str(result), soft_wrap=True)
