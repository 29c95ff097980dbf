"""Scoring a method's training runs on the suite's tasks."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import ceil
from pathlib import Path

from hb_baselines.evaluation.matches import Job
from hb_baselines.evaluation.protocol import MAX_MATCHES, Pairing, Progress, Venue, entrant_of, evaluation_seeds
from hb_baselines.evaluation.results import Entrant, Evaluation, code_versions
from hb_baselines.evaluation.unfinished import Unfinished
from hb_baselines.suite.entrants import SeededSeat, load_policy, seen_by
from hb_baselines.suite.results import MAX_RUNS, Result, Run, Score, check_room, store
from hb_baselines.suite.tasks import Side, Task, shipped
from hb_env.battles.arguments import whole_number
from hb_env.engine.terms import TEAM_SIZE
from hb_env.errors import InputError
from hb_env.files.outputs import claimed
from hb_env.files.reading import SHIPPED_PREFIX
from hb_env.policies import Policy, Seat
from hb_env.policies.mixed import MixedTeam

MAX_NAME = 100
_TRIAL_SEEDS = 3
"""A side's first job is this short, since after a kill it is played again to see whether the policy has changed."""


@dataclass(frozen=True)
class _Entry:
    """One run on one task."""

    sees: str
    test: Pairing
    train: Pairing | None


def venue_of(task: Task, side: Side, threads: int = 1) -> Venue:
    parties = None if task.parties is None else [shipped(party) for party in task.parties]
    return Venue(SHIPPED_PREFIX + side.scenario, parties=parties, threads=threads)


def pairing_on(task: Task, side: Side, venue: Venue, name: str, policy: Policy, matches: int) -> Pairing:
    """The side's opponents and allies share the seeds equally, so `matches` is rounded up."""
    company = list(product(shipped(side.opponents), shipped(side.allies) or [""]))
    share = ceil(matches / (2 * len(company)))
    seeds, learner = evaluation_seeds(2 * share * len(company), 0), SeededSeat(policy, name=name)
    jobs: list[Job] = []
    for number, (opponent, ally) in enumerate(company):
        team = Seat(MixedTeam([learner, *[Seat(ally)] * (TEAM_SIZE - 1)], name, ""), name=name) if ally else learner
        own, foe, trial = seeds[number * share : (number + 1) * share], Seat(opponent), 0 if jobs else _TRIAL_SEEDS
        jobs += venue.jobs(team, foe, own[:trial]) + venue.jobs(team, foe, own[trial:])
    versions = [entrant_of(Seat(each)).version for each in shipped(side.opponents + side.allies)]
    others = Entrant(f"{task.name}: {side}", f"{task.version}: {versions}", None, None)
    return Pairing(entrant_of(learner), others, venue.terms(0, seeds[:_TRIAL_SEEDS]), jobs)


def _entries(task: Task, policies: Sequence[str], matches: int, threads: int) -> list[_Entry]:
    """A policy is loaded for each side, so that no side's play depends on another's."""
    sides = [task.test, task.train] if task.unseen else [task.test]
    venues, entries = [venue_of(task, side, threads) for side in sides], []
    for name in (each.replace("{task}", task.name) for each in policies):
        loaded = [load_policy(name) for _ in sides]
        test, *train = (
            pairing_on(task, side, venue, name, policy, matches)
            for side, venue, policy in zip(sides, venues, loaded, strict=True)
        )
        entries.append(_Entry(seen_by(loaded[0]), test, train[0] if train else None))
    return entries


def _result(method: str, task: Task, entries: Sequence[_Entry], played: dict[Pairing, Evaluation]) -> Result:
    runs = [
        Run(
            policy=each.test.a.name,
            policy_version=each.test.a.version,
            sees=each.sees,
            test=Score.of(played[each.test]),
            train=None if each.train is None else Score.of(played[each.train]),
        )
        for each in entries
    ]
    stated = task.model_dump(include={"track", "observation", "samples"})
    stated |= {"versions": code_versions()}
    return Result(method=method, task=task.name, task_version=task.version, runs=runs, **stated)


def _planned(entries: Sequence[_Entry]) -> dict[str, int]:
    """Each run's matches on the test side. A seed is played as both colours."""
    return {each.test.a.name: 2 * sum(len(job.seeds) for job in each.test.jobs) for each in entries}


def score_method(
    policies: Sequence[str],
    method: str,
    out: Path,
    tasks: Sequence[Task],
    matches: int,
    *,
    threads: int = 1,
    ray: str | None = None,
    progress: Progress | None = None,
) -> list[Result]:
    """Each of `policies` is one training run. The results are stored in `out`, from which a killed call goes on."""
    if not (method.strip() and len(method) <= MAX_NAME and method.isprintable()):
        raise InputError(f"a method's name is 1 to {MAX_NAME} printable characters, not {method[:MAX_NAME]!r}")
    if not 1 <= len(policies) <= MAX_RUNS:
        raise InputError(f"a method has 1 to {MAX_RUNS} runs, not {len(policies)}")
    matches = whole_number("matches", matches, 1, MAX_MATCHES // 10)
    entries = {task: _entries(task, policies, matches, threads) for task in tasks}
    pairings = [side for runs in entries.values() for each in runs for side in (each.test, each.train) if side]
    with claimed(out):
        check_room(out, method, {task.name: _planned(runs) for task, runs in entries.items()})
        with Unfinished(out).played(pairings, ray, progress) as played:
            results = [_result(method, task, runs, played) for task, runs in entries.items()]
            store(out, results)
    return results
