"""Which matches an evaluation plays, and where."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations
from pathlib import Path

import numpy as np
from pydantic_core import to_jsonable_python

from hb_baselines.evaluation.conduct import Conduct
from hb_baselines.evaluation.matches import Job, Played, play
from hb_baselines.evaluation.results import Entrant, Evaluation, Terms
from hb_env.battles import Battles
from hb_env.battles.access import armoury_of, records, scenario_of
from hb_env.battles.arguments import whole_number
from hb_env.content.own_skills import own_names
from hb_env.content.parties import Party, located
from hb_env.content.scenarios import ScenarioSpec, load_scenario
from hb_env.engine.terms import FIRST_EVALUATION_SEED, TEAM_SIZE, TEAMS
from hb_env.errors import InputError
from hb_env.policies import PolicySpec, Seat, name_of

MAX_MATCHES = 1_000_000
MAX_BLOCK = 2**32 - 1
SEEDS_PER_JOB = 50
"""Fixed, so that a network sees the same batches, and rounds alike, however many machines play."""

Progress = Callable[[int, int], None]
"""Hears how many matches are played, and how many there are."""


@dataclass(frozen=True, eq=False)
class Pairing:
    """The matches that two policies are to play."""

    a: Entrant
    b: Entrant
    terms: Terms
    jobs: list[Job]

    def result(self, batches: Sequence[Played]) -> Evaluation:
        a_red, b_blue, b_red, a_blue = (
            sum(way, Conduct()) for way in zip(*(each.conduct for each in batches), strict=True)
        )
        outcomes = np.concatenate([batch.outcomes for batch in batches])
        return Evaluation(self.a, self.b, self.terms, outcomes, (a_red, b_blue, b_red, a_blue))


def evaluate(
    a: PolicySpec,
    b: PolicySpec,
    scenario: ScenarioSpec = "hero_battle",
    matches: int = 200,
    *,
    seed: int = 0,
    red: Party | None = None,
    blue: Party | None = None,
    parties: Sequence[Party] | None = None,
    threads: int = 1,
    ray: str | None = None,
    progress: Progress | None = None,
) -> Evaluation:
    """Plays policy `a` against `b`, each anything that `make_policy` takes.

    Every seed is played from both sides, so an odd `matches` is rounded up. `seed` chooses a block of evaluation
    seeds: quote block 0, and tune on another. The parties `red` and `blue` stay with their colours, so each policy
    plays each. With `parties`, `a` always plays the first and `b` the second. `ray` is a cluster's address, or "local"
    to start one.
    """
    named = [(name_of(a), a), (name_of(b), b)]
    pairings = round_robin(named, scenario, matches, seed=seed, red=red, blue=blue, parties=parties, threads=threads)
    ((pairing, batches),) = play_pairings(pairings, ray, progress)
    return pairing.result(batches)


def evaluation_seeds(matches: int, block: int) -> range:
    first = FIRST_EVALUATION_SEED + whole_number("seed", block, 0, MAX_BLOCK) * MAX_MATCHES
    return range(first, first + (whole_number("matches", matches, 1, MAX_MATCHES) + 1) // 2)


def round_robin(
    named: Sequence[tuple[str, PolicySpec]],
    scenario: ScenarioSpec,
    matches: int,
    *,
    seed: int,
    red: Party | None,
    blue: Party | None,
    threads: int,
    parties: Sequence[Party] | None = None,
) -> list[Pairing]:
    """Every pairing, in the order of `itertools.combinations`, all on the same seeds."""
    seeds = evaluation_seeds(matches, seed)
    seats = [Seat(spec, name=name) for name, spec in named]
    entrants = [entrant_of(seat) for seat in seats]
    venue = Venue(scenario, red=red, blue=blue, parties=parties, threads=threads)
    terms = venue.terms(seed, seeds)
    return [
        Pairing(entrants[a], entrants[b], terms, venue.jobs(seats[a], seats[b], seeds))
        for a, b in combinations(range(len(named)), 2)
    ]


class Venue:
    """A scenario with its parties. All jobs there share its blank batches."""

    def __init__(
        self,
        scenario: ScenarioSpec,
        *,
        red: Party | None = None,
        blue: Party | None = None,
        parties: Sequence[Party] | None = None,
        threads: int = 1,
    ) -> None:
        loaded, self._given = load_scenario(scenario), (red, blue, parties)
        self._name = loaded.name if isinstance(scenario, Mapping) else str(scenario)
        self._blanks = cache(lambda size: _blanks(partial(Battles, loaded, size, threads=threads), *self._given))

    def jobs(self, a: Seat, b: Seat, seeds: range) -> list[Job]:
        batches = [seeds[start : start + SEEDS_PER_JOB] for start in range(0, len(seeds), SEEDS_PER_JOB)]
        return [Job(a, b, self._blanks(len(batch)), batch) for batch in batches]

    def terms(self, block: int, seeds: range) -> Terms:
        blank = self._blanks(len(seeds[:SEEDS_PER_JOB]))[0]
        red, blue, parties = (to_jsonable_python(each) for each in self._given)
        own_skills = own_names(armoury_of(blank).catalogue)
        return Terms(self._name, int(block), seeds[0], red, blue, parties, _parties_differ(blank), own_skills)


def _blanks(
    make: Callable[..., Battles], red: Party | None, blue: Party | None, parties: Sequence[Party] | None
) -> tuple[Battles, Battles]:
    if parties is None:
        blank = make(red=red, blue=blue)
        return blank, blank
    if red is not None or blue is not None:
        raise InputError("parties stay with the policies, and red and blue with the colours: give one or the other")
    if not isinstance(parties, list | tuple) or len(parties) != len(TEAMS) or None in parties:
        raise InputError("parties must be two: the first policy's party, and the second's")
    armoury = armoury_of(make())
    for place, party in zip(("first", "second"), parties, strict=True):
        with located(f"parties: the {place}"):
            armoury.enlist(party)
    return make(red=parties[0], blue=parties[1]), make(red=parties[1], blue=parties[0])


def _parties_differ(blank: Battles) -> bool:
    """In any match that may be drawn. Equal builds share a row of the armoury."""
    matches = records(blank)
    is_own, own = matches["teams"]["has_own_party"][0].repeat(TEAM_SIZE), matches["heroes"]["kit"]["build"] + 1
    rows = np.where(is_own, np.unique(own, axis=0)[:, None], scenario_of(blank).lineups["kits"])
    return bool((rows[..., :TEAM_SIZE] != rows[..., TEAM_SIZE:]).any())


def entrant_of(seat: Seat) -> Entrant:
    name, policy = seat.name, seat.policy
    version, path = getattr(policy, "version", None), getattr(policy, "path", None)
    file = Path(path) if isinstance(path, str | Path) else None
    return Entrant(name, None if version is None else str(version), file, getattr(policy, "trained_rules", None))


def play_pairings(
    pairings: Sequence[Pairing], ray: str | None, progress: Progress | None
) -> Iterator[tuple[Pairing, list[Played]]]:
    """Each pairing as it ends, with the result of each of its jobs."""
    if not pairings:
        return
    jobs, owners = [job for each in pairings for job in each.jobs], [each for each in pairings for _ in each.jobs]
    played: dict[Pairing, dict[int, Played]] = {each: {} for each in pairings}
    done, total, report = 0, sum(2 * len(job.seeds) for job in jobs), progress or (lambda done, total: None)
    report(done, total)
    for number, result in _results(jobs, ray):
        batches = played[pairing := owners[number]]
        batches[number] = result
        if len(batches) == len(pairing.jobs):
            yield pairing, [batches[each] for each in sorted(batches)]
        done += result.outcomes.size
        report(done, total)


def _results(jobs: Sequence[Job], ray: str | None) -> Iterator[tuple[int, Played]]:
    if ray is None:
        return enumerate(map(play, jobs))
    from hb_baselines.evaluation.cluster import play_on_cluster

    return play_on_cluster(jobs, ray)
