"""Methods' results side by side: each track's statistics, and what a reader must be told about them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np

from hb_baselines.evaluation.report import Json
from hb_baselines.suite.entrants import MASKS
from hb_baselines.suite.results import WHOLE_MATCH, Result, Run, read_folder
from hb_baselines.suite.statistics import Estimate, Scores, estimate, improvement, interquartile_mean, mean, profile
from hb_baselines.suite.tasks import MATCHES, all_tasks
from hb_env.errors import InputError, match_name

MAX_METHODS = 16
ENOUGH_RUNS = 5
_MANY_RESAMPLES = 50_000


def plain_name(method: str) -> str:
    """marl-eval allows no comma in a name, and ignores its case."""
    return method.replace(",", ";").lower()


def _to_json(found: Estimate) -> Json:
    return {"value": found.value.tolist(), "interval": None if found.interval is None else found.interval.tolist()}


def _opposite(found: Estimate) -> Estimate:
    return Estimate(1 - found.value, None if found.interval is None else 1 - found.interval[::-1])


def _matrix(results: Sequence[Result], figure: Callable[[Run], float]) -> Scores:
    return np.array([[figure(run) for run in result.runs] for result in results]).T


class Comparison:
    def __init__(self, results: Sequence[Result]) -> None:
        order = {task.name: number for number, task in enumerate(all_tasks())}
        self.methods = list(dict.fromkeys(result.method for result in results))
        self.tasks: dict[str, dict[str, Result]] = {}
        """By task, and then by method."""
        self.tracks: dict[str, list[str]] = {}
        """Each one's tasks that any method was scored on."""
        for result in sorted(results, key=lambda each: order.get(each.task, len(order))):
            if result.task not in self.tasks:
                self.tracks.setdefault(result.track, []).append(result.task)
            self.tasks.setdefault(result.task, {})[result.method] = result

    def first(self, task: str) -> Result:
        """Any result says what its task is."""
        return next(iter(self.tasks[task].values()))

    def complete(self, track: str) -> dict[str, list[Result]]:
        """The methods that have all of a track's tasks, each with as many runs. No other's statistics would compare."""
        tasks = [self.tasks[name] for name in self.tracks[track]]
        whole = {name: [task[name] for task in tasks] for name in self.methods if all(name in task for task in tasks)}
        return {name: results for name, results in whole.items() if len({len(each.runs) for each in results}) == 1}

    def to_json(self) -> Json:
        tasks = {
            name: {"track": self.first(name).track, "version": self.first(name).task_version}
            | {"methods": {method: _on_task(result) for method, result in results.items()}}
            for name, results in self.tasks.items()
        }
        tracks = {track: self._track(track) for track in self.tracks}
        return {"methods": self.methods, "tracks": tracks, "tasks": tasks, "warnings": list(self.warnings())}

    def _track(self, track: str) -> Json:
        complete = self.complete(track)
        scores = {method: _matrix(results, lambda run: run.test.score) for method, results in complete.items()}
        chances: dict[str, Json] = {method: {} for method in scores}
        for a, b in combinations(scores, 2):
            found = estimate(improvement, scores[a], scores[b])
            chances[a][b], chances[b][a] = _to_json(found), _to_json(_opposite(found))
        methods = {
            method: {
                "runs": len(own),
                "iqm": _to_json(estimate(interquartile_mean, own, resamples=_MANY_RESAMPLES)),
                "mean": _to_json(estimate(mean, own, resamples=_MANY_RESAMPLES)),
                "gap": _gap(complete[method]),
                "profile": _to_json(estimate(profile, own)),
                "improvement": chances[method],
            }
            for method, own in scores.items()
        }
        return {"tasks": self.tracks[track], "methods": methods}

    def warnings(self) -> Iterator[str]:
        methods: dict[str, list[str]] = defaultdict(list)
        for method in self.methods:
            for fault in _faults([results[method] for results in self.tasks.values() if method in results]):
                methods[fault].append(method)
        yield from (f"{', '.join(names)}: {fault}" for fault, names in methods.items())
        for track, names in self.tracks.items():
            if absent := [task.name for task in all_tasks() if task.track == track and task.name not in names]:
                yield f"The figures for {track} are without {', '.join(absent)}, and so are not the whole track's."
            for method in (each for each in self.methods if each not in self.complete(track)):
                lacking = [name for name in names if method not in self.tasks[name]]
                cause = f"lacks {', '.join(lacking)}" if lacking else "has more runs on some tasks than on others"
                yield f"{method}: no figures for {track} as a whole, since it {cause}."
        today = {task.name: task.version for task in all_tasks()}
        for name in self.tasks:
            if (version := self.first(name).task_version) != today.get(name, version):
                yield f"{name} was scored at version {version}, and this hb-env has version {today[name]}."


def _on_task(result: Result) -> Json:
    trained = [run.train.score for run in result.runs if run.train]
    return {
        "scores": result.scores,
        "score": float(np.mean(result.scores)),
        "point_lead": float(np.mean([run.test.lead for run in result.runs])),
        "train_score": float(np.mean(trained)) if trained else None,
        "gap": _gap([result]),
    }


def _gap(results: Sequence[Result]) -> Json | None:
    """The mean of the training side's score less the test side's. A run's two scores are resampled together."""
    gaps = _matrix(results, lambda run: run.train.score - run.test.score if run.train else np.nan)
    return None if np.isnan(gaps).any() else _to_json(estimate(mean, gaps, resamples=_MANY_RESAMPLES))


def _faults(results: Sequence[Result]) -> Iterator[str]:
    """Where one method's results depart from the protocol."""
    runs = min(len(result.runs) for result in results)
    if runs == 1:
        yield f"1 run is too few for an interval over runs. A trained method needs {ENOUGH_RUNS} or more."
    elif runs < ENOUGH_RUNS:
        yield f"{runs} runs are too few for an interval to mean much; it is too narrow. Train {ENOUGH_RUNS} or more."
    if any(len({run.policy for run in result.runs}) < len(result.runs) for result in results):
        yield "one policy counts as several runs, so the intervals are too narrow."
    if (matches := min(run.test.matches for result in results for run in result.runs)) < MATCHES:
        yield f"as few as {matches} matches a task, where the protocol has {MATCHES}."
    others: dict[str, list[str]] = defaultdict(list)
    for result in results:
        for kind in sorted({run.sees for run in result.runs} - {result.observation, MASKS}):
            others[kind].append(result.task)
    for kind, tasks in others.items():
        where = "" if len(tasks) == len(results) else f" on {', '.join(tasks)}"
        if kind == WHOLE_MATCH:
            yield f"had the whole match{where}, and not only observations."
        else:
            yield f"saw the observation {kind!r}{where}, which is not the task's."


def _check_together(results: Mapping[Path, Result]) -> None:
    tasks: dict[str, Path] = {}
    pairs: dict[tuple[str, str], Path] = {}
    methods: dict[str, str] = {}
    for path, result in results.items():
        if (version := results[other := tasks.setdefault(result.task, path)].task_version) != result.task_version:
            raise InputError(
                f"{path}: has version {result.task_version} of the task {result.task}, and {other} version {version}; "
                "their scores do not compare, so score both with one release of hb-env"
            )
        if (other := pairs.setdefault((result.method, result.task), path)) != path:
            raise InputError(
                f"{path}: {other} also has {result.method!r} on {result.task}; "
                "give all of a method's runs to one `hb suite run`, and another method another --name"
            )
        if (name := methods.setdefault(plain_name(result.method), result.method)) != result.method:
            raise InputError(f"{path}: the name {result.method!r} is too like {name!r} for marl-eval to tell apart")
    if len(methods) > MAX_METHODS:
        raise InputError(f"a report takes up to {MAX_METHODS} methods, not {len(methods)}")


def compare(folders: Sequence[Path], tasks: Sequence[str] = ()) -> Comparison:
    """The results in these folders, on all their tasks or on those named."""
    results: dict[Path, Result] = {}
    for folder in folders:
        if not (found := read_folder(folder)):
            raise InputError(f"{folder}: holds no results; give the --out of a finished `hb suite run`")
        results |= found
    known = dict.fromkeys(result.task for result in results.values())
    chosen = {match_name("scored task", name, known) for name in tasks} or known
    results = {path: result for path, result in results.items() if result.task in chosen}
    _check_together(results)
    return Comparison(list(results.values()))
