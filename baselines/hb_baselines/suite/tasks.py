"""The suite's tasks, as `configs/suite.toml` defines them."""

from collections.abc import Iterable
from functools import cache
from typing import Literal

from hb_env.battles.seeds import Seeds
from hb_env.envs.batch import TeamBatch, make_batch
from hb_env.errors import match_name
from hb_env.files.formats import SHIPPED_CONFIG
from hb_env.files.reading import CONFIGS, SHIPPED_PREFIX, Checked, validate

MATCHES = 240
"""For each run and side of a task. Up to four opponents or allies share them equally, in both colours."""
_FILE = CONFIGS / "suite.toml"


class Side(Checked):
    """The matches that a task trains in, or tests in."""

    scenario: str
    opponents: tuple[str, ...]
    allies: tuple[str, ...] = ()
    """If there are any, the learner plays its team's first hero, and one of these plays the others."""


class Task(Checked):
    name: str
    version: int
    track: str
    observation: str
    samples: int
    """The budget of one training run, in steps of one learning hero."""
    parties: tuple[tuple[str, ...], tuple[str, ...]] | None = None
    """The learner's builds and the opponent's, in place of the scenario's."""
    unseen: tuple[Literal["skills", "half of each bar", "builds", "arenas", "opponents", "allies"], ...] = ()
    train: Side
    test: Side


def shipped(names: Iterable[str]) -> list[str]:
    """So that no file in the current folder is taken for one of them."""
    return [SHIPPED_PREFIX + name for name in names]


@cache
def all_tasks() -> tuple[Task, ...]:
    tables = SHIPPED_CONFIG.read(_FILE)["tasks"]
    return tuple(validate(Task, {"name": name} | table, f"{_FILE}: {name}") for name, table in tables.items())


def load_task(name: str) -> Task:
    """A task's definition: its `version`, `observation`, budget of `samples`, and its sides `train` and `test`."""
    by_name = {task.name: task for task in all_tasks()}
    return by_name[match_name("task", str(name), by_name)]


def make_task(
    name: str,
    num_matches: int = 64,
    *,
    observation: str | None = None,
    reward: str = "points",
    max_cycles: int | None = None,
    render_mode: str | None = None,
    seed: Seeds | None = None,
    threads: int = 1,
) -> TeamBatch:
    """What `hb_env.make_batch` gives, set to a task's training side. `observation` is the task's unless it is given."""
    task = load_task(name)
    red, blue = map(shipped, task.parties) if task.parties else (None, None)
    return make_batch(
        SHIPPED_PREFIX + task.train.scenario,
        num_matches,
        opponent=shipped(task.train.opponents),
        allies=shipped(task.train.allies) or None,
        red=red,
        blue=blue,
        observation=task.observation if observation is None else observation,
        reward=reward,
        max_cycles=max_cycles,
        render_mode=render_mode,
        seed=seed,
        threads=threads,
    )
