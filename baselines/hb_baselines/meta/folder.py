"""A run in its folder: resuming it, playing its stages, and writing what it found."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np

from hb_baselines.meta.oracle import Oracle
from hb_baselines.meta.pools import extended
from hb_baselines.meta.regression import fitted
from hb_baselines.meta.report import TITLE, page, summary
from hb_baselines.meta.runs import MAX_ARENAS, Run, Terms, read_run, write_run
from hb_baselines.meta.scout import Scout
from hb_baselines.meta.survey import MAX_SURVEY, SURVEY, Batch, Survey, surveyed
from hb_env.content.parties import resolve_party
from hb_env.engine.terms import RULES_VERSION
from hb_env.errors import InputError
from hb_env.files.outputs import check_replaceable, claimed, written_whole
from hb_env.files.reading import read_text
from hb_env.rosters.cbr.casebase import CaseBase
from hb_env.rosters.cbr.cases import MAX_CASE_FILE_BYTES, Case, Json, Outcome, write_cases
from hb_env.rosters.party.domain import SHIPPED_CASES, PartyDomain
from hb_env.rosters.party.improve import digest_of, policy_digests
from hb_env.rosters.party.library import Library
from hb_env.rosters.party.opponents import POOL_FILES
from hb_env.rosters.party.parties import DOMAIN, PartyQuery, stored_form
from hb_env.rosters.party.ratings import RATINGS, SHIPPED_RATINGS, RatingFile, Ratings
from hb_env.rosters.party.referee import Referee

RUN_FILE, REPORT, CASES = "run.json", "report.html", SHIPPED_CASES.name
SURVEY_FILE, RATINGS_FILE = "survey.json", SHIPPED_RATINGS.name
_SOURCE = "simulated: made by hb party meta"


@contextmanager
def _referee(library: Library, policy: str, threads: int, ray: str | None) -> Iterator[Referee]:
    if ray is None:
        yield Referee(library, policy, threads)
        return
    from hb_baselines.evaluation.cluster import connected
    from hb_baselines.meta.remote import RemoteReferee

    referee = RemoteReferee(library, policy, threads, ray)
    with connected(ray):
        yield referee


def _terms(library: Library, referee: Referee, policy: str, effort: Mapping[str, int]) -> Terms:
    if len(library.own_arenas) > MAX_ARENAS:
        raise InputError(
            f"the scenario has {len(library.own_arenas)} arenas, and the limit for this game is {MAX_ARENAS}"
        )
    return Terms(
        scenario=library.digest,
        arenas=[
            f"{digest_of(library.arenas[name].model_dump(exclude_defaults=True)):014x}" for name in library.own_arenas
        ],
        most_of_a_profession=library.most_of_a_profession,
        policy=" ".join(policy_digests(policy)) or referee.name,
        policy_version=str(referee.version),
        rules=RULES_VERSION,
        **effort,
    )


def _earlier(folder: Path, library: Library, terms: Terms) -> Run | None:
    """The folder's run. Refuses a folder in which anything else would be replaced."""
    marks = {REPORT: TITLE, SURVEY_FILE: '"batches"', RATINGS_FILE: '"professions"'}
    marks |= dict.fromkeys((CASES, *POOL_FILES.values()), _SOURCE)
    has_run = (folder / RUN_FILE).exists()
    for name in marks:
        check_replaceable(
            folder / name,
            "an output of this folder's run",
            lambda old: has_run and marks[old.name] in read_text(old, MAX_CASE_FILE_BYTES),
        )
    if not has_run:
        return None
    run = read_run(folder / RUN_FILE)
    if changed := [key for key, value in terms if getattr(run.terms, key) != value]:
        raise InputError(
            f"{folder}: its run differs in {', '.join(changed)}; repeat its options, or choose another folder"
        )
    for key, parties in (("parties", run.payoffs.parties), ("opponents", [each.heroes for each in run.opponents])):
        for place, party in enumerate(parties):
            resolve_party(list(party), library.catalogue, library.game, f"{folder / RUN_FILE}: {key}[{place}]")
    return run


Progress = Callable[[str, int, int], None]
"""Is told a stage, and how much of how much of it is done."""


def _batches(path: Path, run: Run) -> tuple[Batch, ...]:
    """One for each round. A run that was stopped within a round may have left one more."""
    if not run.rounds or not run.terms.survey:
        return ()
    batches = SURVEY.read_json(Survey, path).batches[: len(run.rounds)]
    if len(batches) < len(run.rounds):
        raise InputError(f"{path}: it has the matches of {len(batches)} rounds, and the run has {len(run.rounds)}")
    if any(match[2] >= len(run.terms.arenas) for batch in batches for match in batch.matches):
        raise InputError(f"{path}: a match is in an arena that the scenario does not have")
    return batches


def _grown(
    folder: Path, domain: PartyDomain, referee: Referee, run: Run, rounds: int, progress: Progress
) -> tuple[Run, RatingFile]:
    """With its rounds, each after its part of the survey. The pools answered a smaller game, so they start anew."""
    library, terms, batches = domain.library, run.terms, _batches(folder / SURVEY_FILE, run)
    oracle, workshop = Oracle(domain, referee, terms), domain.workshop(PartyQuery((), library.own_arenas[0]))
    for number in range(len(run.rounds), rounds):
        progress("Rounds", number, rounds)
        if terms.survey:
            rng = np.random.default_rng([terms.seed, 4, number])
            batches += (surveyed(workshop, referee, run.payoffs, terms.survey, rng),)
            SURVEY.write_json(Survey(batches=batches), folder / SURVEY_FILE)
        run = replace(oracle.advance(run, Ratings(library, fitted(library, batches))), opponents=())
        write_run(folder / RUN_FILE, run)
    progress("Rounds", rounds, rounds)
    return run, fitted(library, batches)


def _pooled(folder: Path, scout: Scout, referee: Referee, run: Run, size: int, progress: Progress) -> Run:
    for number in range(len(run.opponents), 2 * size):
        progress("Opponents", number, 2 * size)
        write_run(folder / RUN_FILE, run := extended(scout, referee, run))
    progress("Opponents", 2 * size, 2 * size)
    return run


def solve(
    folder: Path,
    rounds: int,
    opponents: int,
    effort: Mapping[str, int],
    scenario: str | None,
    policy: str,
    threads: int,
    ray: str | None,
    base: CaseBase,
    progress: Progress,
) -> Json:
    """Plays until the run has so many rounds and opponents, saving it after each step, and returns its summary.

    `effort` has the `Terms` that are numbers.
    """
    if (surveyed_matches := rounds * effort["survey"]) > MAX_SURVEY:
        raise InputError(f"--rounds times --survey is {surveyed_matches:,} matches, and the limit is {MAX_SURVEY:,}")
    domain = PartyDomain(scenario)
    library = domain.library
    with _referee(library, policy, threads, ray) as referee:
        terms = _terms(library, referee, policy, effort)
        with claimed(folder):
            oracle = Oracle(domain, referee, terms)
            write_run(folder / RUN_FILE, run := _earlier(folder, library, terms) or oracle.begin())
            run, rows = _grown(folder, domain, referee, run, rounds, progress)
            RATINGS.write_json(rows, folder / RATINGS_FILE)
            scout = Scout(domain, referee, run, Ratings(library, rows))
            run = _pooled(folder, scout, referee, run, opponents, progress)
            source = f"{_SOURCE} in {len(run.rounds)} rounds, played by {referee.name}, seed {terms.seed}"
            played = oracle.cases(run, source, lambda done, total: progress("Cases", done, total))
            for case, result in played:
                if not base.twin(case):
                    base.retain(case, result)
            _write_rosters(folder, source, played, run)
            report = summary(library, run) | {"policy": referee.name, "cases": len(played)}
            with written_whole(folder / REPORT) as partial:
                partial.write_text(page(report), encoding="utf-8", errors="replace")
    return report


def _write_rosters(folder: Path, source: str, played: list[tuple[Case, float]], run: Run) -> None:
    """In the form in which they are shipped. Defeats are of no use there."""
    cases = [replace(case, outcome=Outcome.of(result), simulated=True) for case, result in played]
    write_cases(folder / CASES, DOMAIN, source, [case for case in cases if case.outcome is not Outcome.DEFEAT])
    for held_out, pool in run.pools.items():
        rosters = [Case("", {}, stored_form(each)) for each in pool]
        write_cases(folder / POOL_FILES[held_out], DOMAIN, source, rosters)
