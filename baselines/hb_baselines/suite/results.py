"""A method's results, as its folder stores them: a file for each task, so that tasks can be scored one at a time."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field

from hb_baselines.evaluation.folder import check_folder, json_text, write_together
from hb_baselines.evaluation.results import Evaluation
from hb_env.errors import InputError
from hb_env.files.formats import Format
from hb_env.files.reading import MAX_TEXT_BYTES, Checked

RESULT = Format("suite result")
MAX_RUNS = 100
WHOLE_MATCH = "whole match"
_TASKS = "tasks"
_OPENING = rb'\{\s*"version": \d+,\s*"method": '

_Share = Annotated[float, Field(ge=0, le=1)]
_Count = Annotated[int, Field(ge=0, le=10**12)]
_Points = Annotated[float, Field(ge=0, le=1e9)]


class Score(Checked):
    """Of one run on one side of a task."""

    score: _Share
    interval: tuple[_Share, _Share]
    """Over the matches."""
    matches: Annotated[_Count, Field(gt=0)]
    wins: _Count
    draws: _Count
    losses: _Count
    points: _Points
    """In a mean match."""
    opponent_points: _Points

    @classmethod
    def of(cls, played: Evaluation) -> Self:
        means = [conduct.per_match() for conduct in played.conduct]
        own, other = (each["kill_points"] + each["shrine_points"] for each in means)
        figures = {key: value for key, value in played.summary().items() if key in cls.model_fields}
        return cls(**figures, points=own, opponent_points=other)

    @property
    def lead(self) -> float:
        return self.points - self.opponent_points


class Run(Checked):
    policy: str
    policy_version: str | None
    sees: str
    """A kind of observation, "masks", or `WHOLE_MATCH`."""
    test: Score
    train: Score | None
    """Only a task that has something unseen is also scored on its training side."""


class Result(Checked):
    """Of one method on one task. It says all that a report needs, so that it outlives the task's version."""

    method: str
    task: str
    task_version: int
    track: str
    observation: str
    samples: _Count
    versions: dict[str, str | int]
    runs: Annotated[list[Run], Field(min_length=1, max_length=MAX_RUNS)]

    @property
    def scores(self) -> list[float]:
        return [run.test.score for run in self.runs]

    def to_json(self) -> dict[str, object]:
        return {"version": RESULT.version} | self.model_dump(mode="json")


def read_folder(folder: Path) -> dict[Path, Result]:
    return {
        path: RESULT.read_json(Result, path, MAX_TEXT_BYTES) for path in sorted((folder / _TASKS).glob("[!.]*.json"))
    }


def check_room(folder: Path, method: str, runs: Mapping[str, Mapping[str, int]]) -> None:
    """Refuses a folder that holds another method's results, or more of this one's than would take their place.

    `runs` gives, for each task, the policies that are to be scored and their matches.
    """
    check_folder(folder / _TASKS, {f"{task}.json": _OPENING for task in runs}, "a result of the suite")
    for path, result in read_folder(folder).items():
        if result.method != method:
            raise InputError(f"{path}: is a result of {result.method!r}; give {method!r} a folder of its own")
        for run in result.runs if result.task in runs else ():
            if run.test.matches > runs[result.task].get(run.policy, 0):
                raise InputError(
                    f"{path}: holds {run.test.matches} matches of {run.policy!r}, which would be lost; "
                    "score that run too, with as many matches, or delete the file"
                )


def store(folder: Path, results: Sequence[Result]) -> None:
    write_together(folder / _TASKS, {f"{each.task}.json": json_text(each.to_json()) for each in results})
