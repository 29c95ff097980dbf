"""What a training file may say."""

from collections.abc import Callable, Mapping
from importlib.metadata import entry_points
from itertools import takewhile
from os import PathLike
from os.path import abspath, exists, getsize, isfile
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from hb_baselines.learned.network import Architecture
from hb_baselines.learned.saved import Description, policy_file
from hb_env.content.scenario_files import shipped_scenarios
from hb_env.errors import InputError, fold
from hb_env.files.formats import Format
from hb_env.files.reading import CONFIGS, SHIPPED_PREFIX, Checked, read_toml, shipped_name, validate
from hb_env.policies import members

SHIPPED = CONFIGS / "training"
SELF = "self"
"""In place of an opponent: one of the league, which is the learner's past versions and its exploiters."""
_EXPLOITED = "planner"
_INHERITED = {"observation", "network"}
MAX_ROLLOUT = 2**19
"""Matches times steps. With four heroes a match, their observations take about 4 GB."""

_ANY_CASE = BeforeValidator(lambda name: fold(name) if isinstance(name, str) else name)
_LISTED = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
Share = Annotated[float, Field(ge=0, le=1)]
Ramp = Annotated[
    tuple[Share, Share], BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value] * 2)
]
"""A stage's first and last value, or one number for both."""


def ramped(ramp: tuple[float, float], done: float) -> float:
    return ramp[0] + done * (ramp[1] - ramp[0])


class Stage(Checked):
    samples: int = Field(ge=1, le=10**13)
    """Hero-steps. A stage ends with the first rollout that reaches them."""
    opponents: Annotated[list[str], _LISTED] = Field(min_length=1, max_length=100)
    """One is drawn for each rollout."""
    scenarios: Annotated[list[str], _LISTED] = Field(default=[], max_length=64)
    """They share the matches. By default, those of the stage before; at first, the file's `scenario`."""
    exploiter: bool = False
    """The stage trains a copy of the learner, for which `self` is the learner. The copy then joins the league."""
    blunders: Ramp = (0.0, 0.0)
    """The share of the opponent's actions that are replaced by random ones."""
    teacher: str | None = None
    """With a teacher, the stage clones it: the learner plays, and learns what the teacher would have done."""
    learning_rate: Ramp = (1e-2, 1e-3)
    entropy: Ramp = (0.01, 0.002)
    batch_size: int = Field(default=4096, ge=2, le=2**16)
    epochs: int = Field(default=1, ge=1, le=100)


class Ppo(Checked):
    matches: int = Field(default=256, ge=1, le=2**14)
    steps: int = Field(default=32, ge=2, le=2**14)
    """Of each match, in one rollout."""
    gamma: Share = 0.99
    gae_lambda: Share = 0.9
    clip_range: float = Field(default=0.2, gt=0, le=1)
    value_weight: float = Field(default=0.5, ge=0, le=100)

    @model_validator(mode="after")
    def _fits_in_memory(self) -> Self:
        if self.matches * self.steps > MAX_ROLLOUT:
            raise ValueError(f"matches times steps must be at most {MAX_ROLLOUT:,}")
        return self


class SelfPlay(Checked):
    every: int = Field(default=1_000_000, ge=1)
    """Samples between two versions that join the pool."""
    keep: int = Field(default=8, ge=1, le=64)


class Evaluations(Checked):
    opponents: Annotated[list[str], _LISTED] = Field(default=["utility"], max_length=100)
    every: int = Field(default=1_000_000, ge=1)
    """Samples between two points of the learning curve. Each comes with a checkpoint."""
    matches: int = Field(default=100, ge=2, le=100_000)
    final_matches: int = Field(default=400, ge=2, le=100_000)


TRAINING = Format("training file")


class Settings(Checked):
    version: int = TRAINING.version
    scenario: str = "hero_battle"
    observation: Annotated[Literal["utility", "raw", "full"], _ANY_CASE] = "utility"
    reward: Annotated[Literal["points", "win", "shaped"], _ANY_CASE] = "shaped"
    seed: int = Field(default=0, ge=0, lt=2**32)
    start: str | None = None
    """A saved policy whose weights to start from: its path, or `ppo`."""
    temperature: float = Field(default=0.5, ge=0.01, le=10)
    """Of the saved policy. Training itself draws actions at 1."""
    precision: Annotated[Literal["auto", "float32", "bfloat16"], _ANY_CASE] = "auto"
    threads: int = Field(default=1, ge=1, le=256)
    network: Architecture = Architecture()
    ppo: Ppo = Ppo()
    self_play: SelfPlay = SelfPlay()
    evaluation: Evaluations = Evaluations()
    stage: list[Stage] = Field(min_length=1, max_length=100)

    @property
    def samples(self) -> int:
        return sum(stage.samples for stage in self.stage)

    def stage_at(self, samples: int) -> tuple[Stage, float]:
        """The stage that follows so many samples, and the share of it that is done."""
        for stage in self.stage:
            if samples < stage.samples:
                return stage, samples / stage.samples
            samples -= stage.samples
        return self.stage[-1], 1.0

    def before(self, stage: Stage) -> list[Stage]:
        return list(takewhile(lambda each: each is not stage, self.stage))

    def scenarios_of(self, stage: Stage) -> list[str]:
        return next((each.scenarios for each in [stage, *self.before(stage)[::-1]] if each.scenarios), [self.scenario])


def _dumped(settings: Settings) -> dict[str, Any]:
    """What a file leaves to its `start` stays left out."""
    return settings.model_dump(exclude=_INHERITED) | settings.model_dump(include=_INHERITED, exclude_unset=True)


def inheriting(settings: Settings, start: Description) -> Settings:
    """With the observation and the network of `start`, wherever the settings give none."""
    given = _dumped(settings)
    network = start.network.model_dump() | given.get("network", {})
    return Settings.model_validate({"observation": start.observation} | given | {"network": network})


def renamed(settings: Settings, rename: Callable[[str, str], str]) -> Settings:
    """With `rename(place, name)` for each scenario and policy. A place is such as `stage[0].opponents[1]`."""
    data = _dumped(settings)
    stages = {f"stage[{number}].": stage for number, stage in enumerate(data["stage"])}
    for prefix, table in ({"": data, "evaluation.": data["evaluation"]} | stages).items():
        for key in ("scenario", "start", "teacher"):
            if table.get(key) is not None:
                table[key] = rename(prefix + key, table[key])
        for key in ("opponents", "scenarios"):
            for number, name in enumerate(table.get(key, ())):
                table[key][number] = rename(f"{prefix}{key}[{number}]", name)
    return Settings.model_validate(data)


def names_in(settings: Settings) -> dict[str, str]:
    """Each scenario and policy, by its place."""
    names: dict[str, str] = {}
    renamed(settings, names.setdefault)
    return names


def is_scenario(place: str) -> bool:
    return "scenario" in place


def shipped_policy(name: str) -> str | None:
    """The shipped policy that a name in loaded settings stands for, if any."""
    word = fold(name).removeprefix(SHIPPED_PREFIX)
    return word if word in _shipped_policies() else None


def _shipped_policies() -> list[str]:
    return [fold(name) for name in entry_points(group="hb_env.policies").names]


def pinned(name: str) -> str:
    """A shipped policy's name stays one, even if the current folder has a run of that name."""
    return f"{SHIPPED_PREFIX}{name}" if shipped_policy(name) == fold(name) and exists(name) else name


def _holds_policy(path: Path) -> bool:
    return isfile(policy_file(path)) and getsize(policy_file(path)) > 0


def _anchored(settings: Settings, folder: Path) -> Settings:
    """Paths are relative to the file. A word that is both a shipped name and a usable path is refused."""

    def find(place: str, name: str) -> str:
        if place == "start" and name.removeprefix(SHIPPED_PREFIX) != "ppo":
            return abspath(folder / name)
        if not is_scenario(place) and not exists(folder / name) and (team := members(name)):
            return ",".join(find(place, each) for each in team)
        if exists(folder / name):
            names = shipped_scenarios() if is_scenario(place) else [*_shipped_policies(), SELF]
            kind, is_usable = ("scenario", Path.is_file) if is_scenario(place) else ("policy", _holds_policy)
            if shipped_name(kind, name, names, folder, is_usable) is None:
                return abspath(folder / name)
        return pinned(name)

    return renamed(settings, find)


def load_settings(config: str | PathLike[str], **changes: object) -> Settings:
    """The settings in a TOML file, or in the shipped one of that name, with `changes` to its top-level keys."""
    name = shipped_name("training config", str(config), sorted(file.stem for file in SHIPPED.glob("*.toml")))
    path = Path(config) if name is None else SHIPPED / f"{name}.toml"
    data: Mapping[str, Any] = TRAINING.tables({"version": 1} | read_toml(path), path) | changes
    settings = validate(Settings, data, path)
    for number, stage in enumerate(settings.stage):
        later = (fold(name) for each in settings.stage[number:] if not each.exploiter for name in each.opponents)
        if stage.exploiter and SELF not in later:
            raise InputError(
                f"{path}: stage[{number}].exploiter: it trains a copy for the league, and no later stage has the "
                f"opponent {SELF!r}. To train the learner itself, leave the key out"
            )
    return _anchored(settings, path.parent)


def aimed_at(policy: str, recipe: str, **changes: object) -> Settings:
    """A recipe that meets `policy` wherever it would meet `planner`. Paths are from the current folder."""
    settings = load_settings(recipe)
    if not any(_EXPLOITED in map(shipped_policy, stage.opponents) for stage in settings.stage):
        raise InputError(f"{recipe}: no stage has the opponent {_EXPLOITED!r}, which stands for the policy to exploit")

    def aimed(place: str, name: str) -> str:
        return policy if "opponents" in place and shipped_policy(name) == _EXPLOITED else name

    settings = renamed(settings, aimed)
    if "scenario" in changes:
        changes["stage"] = [stage.model_dump(exclude={"scenarios"}) for stage in settings.stage]
    scored = settings.evaluation.model_dump() | {"opponents": [policy]}
    return _anchored(validate(Settings, _dumped(settings) | changes | {"evaluation": scored}, recipe), Path())
