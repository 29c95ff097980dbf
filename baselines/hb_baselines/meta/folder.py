"""A run in its folder: resuming it, playing its rounds, and writing what it found."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from hb_baselines.meta.oracle import Oracle
from hb_baselines.meta.report import TITLE, page, summary
from hb_baselines.meta.rivals import Rivals
from hb_baselines.meta.runs import MAX_ARENAS, Run, Terms, read_run, write_run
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
from hb_env.rosters.party.parties import DOMAIN, Party, stored_form
from hb_env.rosters.party.referee import Referee

RUN_FILE, REPORT, CASES = "run.json", "report.html", SHIPPED_CASES.name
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
        policy=" ".join(policy_digests(policy)) or referee.name,
        policy_version=str(referee.version),
        rules=RULES_VERSION,
        **effort,
    )


def _earlier(folder: Path, terms: Terms) -> Run | None:
    """The folder's run. Refuses a folder in which anything else would be replaced."""
    marks = {REPORT: TITLE} | dict.fromkeys((CASES, *POOL_FILES.values()), _SOURCE)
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
    return run


def solve(
    folder: Path,
    rounds: int,
    counters: int,
    effort: Mapping[str, int],
    scenario: str | None,
    policy: str,
    threads: int,
    ray: str | None,
    base: CaseBase,
    progress: Callable[[int], None],
) -> Json:
    """Plays until the run has `rounds` and then `counters`, saving it after each, and returns its summary.

    `effort` has the `Terms` that are numbers, and `progress` is told how many of both are done.
    """
    domain = PartyDomain(scenario)
    with _referee(domain.library, policy, threads, ray) as referee:
        terms = _terms(domain.library, referee, policy, effort)
        with claimed(folder):
            oracle = Oracle(domain, referee, terms)
            run = _earlier(folder, terms) or oracle.begin()
            progress(min(len(run.rounds), rounds) + min(run.counters, counters))
            while len(run.rounds) < rounds or run.counters < counters:
                run = oracle.advance(run) if len(run.rounds) < rounds else oracle.counter(run)
                write_run(folder / RUN_FILE, run)
                progress(min(len(run.rounds), rounds) + min(run.counters, counters))
            source = f"{_SOURCE} in {len(run.rounds)} rounds, played by {referee.name}, seed {terms.seed}"
            played = oracle.cases(run, source)
            for case, result in played:
                if not base.twin(case):
                    base.retain(case, result)
            cases = [
                replace(case, id=str(number), outcome=Outcome.of(result), simulated=True)
                for number, (case, result) in enumerate(played)
            ]
            opponents = Rivals(domain, referee, run.payoffs, cases, terms.seed).pools(terms.candidates)
            _write_rosters(folder, source, cases, opponents)
            report = summary(domain.library, run) | {"policy": referee.name, "cases": len(played)}
            with written_whole(folder / REPORT) as partial:
                partial.write_text(page(report), encoding="utf-8", errors="replace")
    return report


def _write_rosters(folder: Path, source: str, cases: list[Case], opponents: dict[bool, list[Party]]) -> None:
    """In the form in which they are shipped. Defeats are of no use there."""
    write_cases(folder / CASES, DOMAIN, source, [case for case in cases if case.outcome is not Outcome.DEFEAT])
    for held_out, parties in opponents.items():
        write_cases(
            folder / POOL_FILES[held_out], DOMAIN, source, [Case("", {}, stored_form(each)) for each in parties]
        )
