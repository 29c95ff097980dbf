"""`hb match`. It imports what it needs, so that `hb --help` stays quick."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.table import Column, Table

from hb_cli.output import JsonFlag, console, print_json, progress_bar
from hb_env.errors import InputError

if TYPE_CHECKING:
    from hb_env.battles import Battles
    from hb_env.policies import Policy
    from hb_env.view.recorder import Recorder
    from hb_env.view.replays import Replay

POLICY_HELP = (
    "A policy: a name such as planner, utility or random, a saved policy's path, a settings file, or module:attribute; "
    "or one for each hero, with commas between."
)
PARTY_HELP = "Replaces this side's party: builds, template codes or saved templates between commas, or a party file."

ScenarioOption = Annotated[str, typer.Option(help="A shipped scenario's name, or a TOML file.")]
RedParty = Annotated[str | None, typer.Option("--red", metavar="PARTY", help=PARTY_HELP)]
BlueParty = Annotated[str | None, typer.Option("--blue", metavar="PARTY", help=PARTY_HELP)]

_TALLIES = ("kills", "deaths", "damage", "healing", "captures", "damage_taken", "prevented")
_SKILL_TALLIES = ("uses", "casts_lost", "damage", "healing")


def match(
    red: Annotated[str, typer.Argument(help=POLICY_HELP)],
    blue: Annotated[str, typer.Argument(help="Likewise.")],
    scenario: ScenarioOption = "hero_battle",
    red_party: RedParty = None,
    blue_party: BlueParty = None,
    seed: Annotated[int, typer.Option(help="Names the match, as in a replay, an evaluation or a reset.")] = 0,
    episode: Annotated[int, typer.Option(min=0, max=10**6, help="A later episode of that seed, in a batch.")] = 0,
    explain: Annotated[
        bool, typer.Option("--explain", help="List every decision, with its plan or utilities.")
    ] = False,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a replay for `hb watch`.")] = None,
    video: Annotated[Path | None, typer.Option(metavar="FILE", help="Write an .mp4 or a .gif.")] = None,
    clip: Annotated[
        tuple[float, float] | None, typer.Option(metavar="FROM TO", help="Film only these seconds of the match.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Play one match between two policies."""
    from hb_env.battles import Battles
    from hb_env.battles.seeds import match_seed
    from hb_env.engine.terms import HERO_NAMES, TEAM_SIZE
    from hb_env.policies import Seat
    from hb_env.view.recorder import Recorder

    _check_outputs(record, video, clip)
    battles = Battles(scenario, seed=[match_seed(seed)], red=red_party, blue=blue_party)
    for _ in range(episode):
        battles.reset()
    policies = Seat(red), Seat(blue)
    recorder = None
    if explain or record or video:
        sides = {name: number // TEAM_SIZE for number, name in enumerate(HERO_NAMES)}
        planners = {name: policies[side] for name, side in sides.items() if explain or record}
        players = {name: label((red, blue)[side]) for name, side in sides.items()}
        recorder = Recorder(battles, policies=planners, players=players, seed=seed)
    _play(battles, policies, recorder)
    report = {"red": red, "blue": blue, "scenario": scenario, "seed": seed, "episode": episode, **outcome(battles)}
    if recorder and record:
        recorder.save(record)
    if recorder and explain:
        report["decisions"] = list(_decisions(recorder.replay()))
    if recorder and video:
        _film(recorder.replay(), video, clip or (0, math.inf))
    if as_json:
        print_json(report)
    else:
        _print_report(report)


def label(policy: str) -> str:
    """A policy as a scoreboard names it. Saved policies often differ only in their folder."""
    from hb_env.files.reading import SHIPPED_PREFIX
    from hb_env.policies import members
    from hb_env.view.replays import NO_POLICY

    if team := members(policy):
        return ",".join(map(label, team))
    name = "/".join(Path(policy.removeprefix(SHIPPED_PREFIX)).parts[-2:]).removesuffix(".safetensors")
    return f"./{name}" if name in NO_POLICY else name


def outcome(battles: "Battles") -> dict[str, Any]:
    from hb_env.battles.access import armoury_of
    from hb_env.content.own_skills import fates, own_names

    told = battles.describe(0)
    heroes = {name: _hero_outcome(hero) for name, hero in told["heroes"].items()}
    carried = {skill for hero in heroes.values() for skill in hero["skills"]}
    return {
        "winner": {1: "red", -1: "blue", 0: None}[told["outcome"]],
        "points": told["points"],
        "time": told["time"],
        "heroes": heroes,
        "own_skills": fates(own_names(armoury_of(battles).catalogue), carried),
    }


def _hero_outcome(hero: dict[str, Any]) -> dict[str, Any]:
    skills = {each["name"]: {key: each[key] for key in _SKILL_TALLIES} for each in hero["skills"] if each["name"]}
    return {key: hero[key] for key in ("build", *_TALLIES, "weapon_damage")} | {"skills": skills}


def _check_outputs(record: Path | None, video: Path | None, clip: tuple[float, float] | None) -> None:
    from hb_env.files.outputs import check_replaceable
    from hb_env.view.replays import can_be_made_again

    if clip and not (video and 0 <= clip[0] <= clip[1]):
        raise InputError("--clip FROM TO goes with --video, and takes seconds with 0 <= FROM <= TO")
    if video:
        from hb_env.view.video import check_video_path

        check_video_path(video)
        if record and record.resolve() == video.resolve():
            raise InputError(f"{video}: --record and --video need files of their own")
    if record:
        check_replaceable(record, "the replay of a match between policies", can_be_made_again)


def _play(battles: "Battles", policies: tuple["Policy", "Policy"], recorder: "Recorder | None") -> None:
    import numpy as np

    from hb_env.battles.access import records

    match_record = records(battles)[0]
    with progress_bar() as progress:
        task = progress.add_task("Playing", total=math.ceil(match_record["rules"]["clock_s"]))
        while not battles.done[0]:
            actions = np.hstack([policy.act(battles, team) for team, policy in enumerate(policies)])
            battles.step(actions)
            if recorder:
                recorder.add_step(actions)
            progress.update(task, completed=int(match_record["time"]))
        progress.remove_task(task)


def _film(replay: "Replay", path: Path, clip: tuple[float, float]) -> None:
    from hb_env.view.video import write_video

    with progress_bar() as progress:
        write_video(replay, path, clip, lambda frames: progress.track(frames, description="Filming"))


def _decisions(replay: "Replay") -> Iterator[dict[str, Any]]:
    """Every action but carrying on or repeating a walk or an attack, with its utilities and any plan."""
    from hb_env.engine.terms import Action

    latest: dict[str, int] = {}
    for frame in replay.frames():
        for name, hero in frame.heroes.items():
            if not hero.alive:
                latest.pop(name, None)
            elif hero.action and (hero.action >= Action.SKILL or hero.action != latest.get(name)):
                latest[name] = hero.action
                yield {
                    "time": frame.time,
                    "hero": name,
                    "action": replay.stage.heroes[name].actions[hero.action],
                    "utilities": hero.utilities.get(hero.action, {}),
                    "plan": hero.plan and hero.plan.model_dump(),
                }


def _scores_text(scores: dict[str, float]) -> str:
    listed = ", ".join(f"{tag} {score:.2f}" for tag, score in scores.items() if score)
    return f" ({listed})" if listed else ""


def _decision_lines(decision: dict[str, Any]) -> Iterator[str]:
    yield f"{decision['time']:6.1f} s  {decision['hero']:<7}{decision['action']}{_scores_text(decision['utilities'])}"
    if (told := decision["plan"]) and (told["runners_up"] or told["chosen"]["value"]):
        for word, plan in [("plan", told["chosen"]), *(("over", plan) for plan in told["runners_up"])]:
            yield f"{word:>21} {plan['value']:.2f}: {', then '.join(plan['actions'])}{_scores_text(plan['components'])}"
        for ally, entry in told["blackboard"].items():
            steps = ", then ".join(f"{step['action']} at {step['at']:g} s" for step in entry["steps"])
            yield f"{'blackboard':>21} {ally}: {steps or 'carry on'}; post: {entry['post'] or 'none'}"


def _print_report(report: dict[str, Any]) -> None:
    from hb_env.content.own_skills import notes
    from hb_env.view.story import clock_text

    for decision in report.get("decisions", ()):
        print("\n".join(_decision_lines(decision)))
    table = Table(
        "hero",
        "build",
        *(Column(name.removeprefix("damage_"), justify="right") for name in _TALLIES),
        box=None,
        pad_edge=False,
        padding=(0, 1, 0, 0),
    )
    for name, hero in report["heroes"].items():
        table.add_row(name, hero["build"], *(f"{hero[key]:.0f}" for key in _TALLIES))
    console.print(table)
    for note in notes(report["own_skills"]):
        print(note)
    winner, (low, high) = report["winner"], sorted(report["points"].values())
    verdict = f"{winner.title()} ({report[winner]}) wins" if winner else "A draw"
    print(f"{verdict}, {high} to {low}, after {clock_text(report['time'])}.")
