"""`hb party`. The commands import what they need, so that `hb --help` stays quick."""

import os
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table

from hb_cli.evaluate import Ray, Threads
from hb_cli.output import JsonFlag, console, print_json, progress_bar
from hb_cli.rosters import (
    DbOption,
    PickOption,
    ShippedFlag,
    UnusedDb,
    add_vault_commands,
    base_to_write,
    explanation_lines,
    report_verdict,
    result_json,
    result_line,
    save_case,
)
from hb_env.errors import InputError
from hb_env.rosters.cbr.casebase import CaseBase
from hb_env.rosters.cbr.cases import Case, Json, Outcome

if TYPE_CHECKING:
    from hb_env.rosters.party.improve import Coach, Verdict
    from hb_env.rosters.party.library import Library
    from hb_env.rosters.party.parties import Party

DOMAIN = "party"
AGAINST = "The opposing party: its file, or builds, template codes and professions ('any monk') with commas between."

app = typer.Typer(no_args_is_help=True, help="Build HeroBattle parties from earlier cases, judged by real matches.")

PartyFile = Annotated[Path, typer.Argument(metavar="FILE", help="A party file.")]
Scenario = Annotated[str | None, typer.Option(help="The scenario whose skills, figures and arenas to use.")]
Want = Annotated[list[str] | None, typer.Option(help="A primary profession or a skill to include. Repeatable.")]
Owned = Annotated[Path | None, typer.Option(help="A text file that lists the skills that you own.")]
Policy = Annotated[str, typer.Option(help="Plays both sides: a name, a path, or module:attr.")]
Style = Annotated[str | None, typer.Option(help="offence, defence, control or mobility.")]


def summary(case: Case) -> str:
    from hb_env.content.scenario_files import DEFAULT

    professions = ", ".join(str(hero.get("primary")) for hero in case.query.get("opponent", ()))
    scenario = "" if case.scenario in (None, DEFAULT) else f", scenario {case.scenario}"
    return f"against {professions} on {case.query.get('arena')}{scenario}"


def _party_json(library: "Library", party: "Party") -> Json:
    from hb_env.rosters.party.files import template_of
    from hb_env.rosters.party.parties import stored_form

    return stored_form(party) | {"templates": [template_of(library, build) for build in party]}


@app.command()
def suggest(
    against: Annotated[str, typer.Option(help=AGAINST)] = "warrior,warrior,elementalist,monk",
    arena: Annotated[str | None, typer.Option(help="The arena's name.", show_default="the scenario's first")] = None,
    want: Want = None,
    exclude: Annotated[list[str] | None, typer.Option(help="A skill to leave out. Repeatable.")] = None,
    owned: Owned = None,
    style: Style = None,
    out: Annotated[Path | None, typer.Option(help="Also write the party to this file.")] = None,
    pick: PickOption = 1,
    shipped: ShippedFlag = True,
    scenario: Scenario = None,
    db: DbOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Print a legal party file with its template codes, and the cases and changes that led to it."""
    from hb_env.content.parties import sealed, write_party_text
    from hb_env.rosters.cbr.cycle import Reasoner
    from hb_env.rosters.party.domain import PartyDomain, shipped_cases
    from hb_env.rosters.party.files import format_party
    from hb_env.rosters.party.queries import make_query

    domain = PartyDomain(scenario)
    query = make_query(
        domain.library,
        {"opponent": against, "arena": arena, "want": want, "owned": owned, "style": style},
        exclude or (),
    )
    cases = [*(shipped_cases() if shipped else ()), *CaseBase(DOMAIN, db).cases()]
    suggestion = Reasoner(domain, cases).suggest(query, pick=pick)
    text = "\n".join([format_party(domain.library, suggestion.roster, query), *explanation_lines(suggestion, summary)])
    if out is not None:
        _check_not_input(out, against=against, scenario=domain.library.scenario, db=db)
        write_party_text(text, out)
    if as_json:
        print_json(_party_json(domain.library, suggestion.roster) | suggestion.explanation())
    else:
        print(sealed(text), end="")


def _check_not_input(out: Path, **inputs: object) -> None:
    """An earlier suggestion may be replaced, but not by a command that reads it."""
    for option, path in inputs.items():
        if isinstance(path, str | Path) and all(map(os.path.isfile, (path, out))) and os.path.samefile(path, out):
            raise InputError(f"{out}: is also given as --{option}, and would be lost; choose another name")


def _report_check(library: "Library", party: "Party", as_json: bool, *, only_faults: bool = False) -> None:
    """Prints the party and its violations, and exits with status 1 if there are any."""
    from hb_env.rosters.party.files import format_party, violations

    broken = violations(library, party)
    if broken or not only_faults:
        text = format_party(library, party)
        report_verdict(_party_json(library, party), text.rstrip(), "Legal.", broken, as_json)


@app.command()
def check(file: PartyFile, scenario: Scenario = None, db: UnusedDb = None, as_json: JsonFlag = False) -> None:
    """Name every rule that a party breaks, and the hero that breaks it. Exits with status 1 if it is illegal."""
    from hb_env.rosters.party.files import read_party
    from hb_env.rosters.party.library import Library

    library = Library(scenario)
    _report_check(library, read_party(library, file), as_json)


@app.command()
def save(
    file: PartyFile,
    against: Annotated[str | None, typer.Option(help=AGAINST, show_default="from the file's title")] = None,
    arena: Annotated[str | None, typer.Option(help="The arena's name.", show_default="from the title")] = None,
    scenario: Scenario = None,
    db: DbOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Put a legal party in the vault, where it waits for the result of its game."""
    from hb_env.content.parties import located
    from hb_env.rosters.party.files import read_party, read_title
    from hb_env.rosters.party.library import Library
    from hb_env.rosters.party.parties import stored_form
    from hb_env.rosters.party.queries import make_query

    library = Library(scenario)
    party, title = read_party(library, file), read_title(file)
    _report_check(library, party, as_json, only_faults=True)
    if against is None and title.opponent is None:
        raise InputError(f"{file}: it has no title that names the opponent; give --against")
    if scenario is None and title.scenario not in (None, library.digest):
        raise InputError(f"{file}: it was suggested for a scenario of its own; name the one to play with --scenario")
    with located(f"{file}: the title" if against is None and arena is None else file):
        own_arena = title.arena and title.scenario == library.digest and library.renamed_arena(title.arena)
        query = make_query(library, {"opponent": against or title.opponent, "arena": arena or own_arena or title.arena})
    save_case(DOMAIN, db, query.to_json(), stored_form(party), library.digest, as_json)


add_vault_commands(app, DOMAIN, summary)


@app.command()
def improve(
    rounds: Annotated[int, typer.Option(min=0, max=10**6, help="In the whole run; the same command resumes it.")] = 20,
    against: Annotated[str | None, typer.Option(help=AGAINST, show_default="each of the pool in turn")] = None,
    arena: Annotated[str | None, typer.Option(help="The arena's name.", show_default="each of the scenario's")] = None,
    want: Want = None,
    owned: Owned = None,
    style: Style = None,
    candidates: Annotated[int, typer.Option(min=1, max=1000, help="Parties that race for each proposal.")] = 24,
    matches: Annotated[int, typer.Option(min=1, max=1024, help="Matches that settle a case.")] = 16,
    policy: Policy = "shipped:utility",
    saved: Annotated[bool, typer.Option(help="First simulate the saved parties that have no result yet.")] = True,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    threads: Annotated[int, typer.Option(min=1)] = 1,
    shipped: ShippedFlag = True,
    scenario: Scenario = None,
    db: DbOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Propose parties, play them, and keep each with its simulated result. Ctrl-C loses nothing."""
    from hb_env.rosters.party.domain import PartyDomain, shipped_cases
    from hb_env.rosters.party.improve import Coach

    domain, base = PartyDomain(scenario), base_to_write(DOMAIN, db) if rounds else CaseBase(DOMAIN, db)
    options = {"opponent": against, "arena": arena, "want": want, "owned": owned, "style": style}
    earlier = base.cases()
    unplayed = [case for case in earlier if saved and case.outcome is Outcome.UNKNOWN]
    verdicts: list[Verdict] = []
    try:
        with redirect_stdout(sys.stderr):  # A user's policy may print, as early as when it is imported.
            coach = Coach(
                domain,
                base,
                shipped_cases() if shipped else (),
                options,
                policy=policy,
                seed=seed,
                candidates=candidates,
                matches=matches,
                threads=threads,
            )
            verdicts.extend(_verdicts(coach, unplayed, rounds))
    except KeyboardInterrupt:
        print("Stopped. The same command resumes the run.", file=sys.stderr)
        _report_run(verdicts, earlier, as_json)
        raise typer.Exit(130) from None
    _report_run(verdicts, earlier, as_json)


def _verdicts(coach: "Coach", unplayed: list[Case], rounds: int) -> Iterator["Verdict"]:
    with progress_bar() as bar:
        for case in bar.track(unplayed, description="Vault") if unplayed else ():
            try:
                yield coach.settle(case)
            except InputError as error:
                print(f"Case {case.id} was not played: {error}", file=sys.stderr)
        reached, has_others = coach.resume()
        if done := min(reached, rounds):
            print(f"This run has reached round {done} of {rounds}. A higher --rounds extends it.", file=sys.stderr)
        elif has_others and rounds:
            print("The scenario, the arena or the policy's file has changed, so a new run starts.", file=sys.stderr)
        task = bar.add_task("Rounds", total=rounds, completed=done)
        for number in range(done + 1, rounds + 1):
            if verdict := coach.play_round(number):
                yield verdict
            bar.advance(task)


def _report_run(verdicts: "list[Verdict]", earlier: list[Case], as_json: bool) -> None:
    defeats = sum(each.case.outcome is Outcome.DEFEAT for each in verdicts)
    held = len({case.id for case in (*earlier, *(each.case for each in verdicts))})
    if as_json:
        cases = [result_json(each.case) | each.tally for each in verdicts]
        print_json({"retained": len(verdicts) - defeats, "defeats": defeats, "case_base": held, "cases": cases})
        return
    for case, tally in verdicts:
        print(result_line(case), ", ".join(f"{count} {name}" for name, count in tally.items()), f"{summary(case)}.")
    print(f"{len(verdicts) - defeats} won or drew and {defeats} lost; your case base holds {held}.")


@app.command()
def meta(
    out: Annotated[Path, typer.Option(metavar="DIR", help="For the report and all it finds.")] = Path("party-meta"),
    rounds: Annotated[int, typer.Option(min=1, max=500, help="In the whole run; the same command resumes it.")] = 15,
    survey: Annotated[int, typer.Option(min=0, help="Matches in each round, from which skills are rated.")] = 800,
    opponents: Annotated[int, typer.Option(min=1, max=500, help="Parties in each pool.")] = 10,
    races: Annotated[int, typer.Option(min=1, max=1000, help="In the search for each answer.")] = 3,
    candidates: Annotated[int, typer.Option(min=1, max=1000, help="New parties in each race.")] = 24,
    matches: Annotated[int, typer.Option(min=1, max=512, help="For each pairing in each arena.")] = 2,
    policy: Policy = "shipped:utility",
    seed: Annotated[int, typer.Option(min=0)] = 0,
    threads: Threads = 1,
    ray: Ray = None,
    scenario: Scenario = None,
    db: DbOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Solve the game of parties against parties, and keep the best answer to each party as a case."""
    from hb_baselines.meta.folder import REPORT, solve

    base = base_to_write(DOMAIN, db)
    effort = {"races": races, "candidates": candidates, "matches": matches, "survey": survey, "seed": seed}
    try:
        with redirect_stdout(sys.stderr), progress_bar() as bar:
            task_of = cache(bar.add_task)
            report = solve(
                out,
                rounds,
                opponents,
                effort,
                scenario,
                policy,
                threads,
                ray,
                base,
                lambda stage, done, total: bar.update(task_of(stage), completed=done, total=total),
            )
    except KeyboardInterrupt:
        print("Stopped. The same command resumes the run.", file=sys.stderr)
        raise typer.Exit(130) from None
    if as_json:
        print_json(report)
    else:
        _print_equilibrium(report)
    typer.echo(f"Report: {out / REPORT}", err=as_json)


def _print_equilibrium(report: Json) -> None:
    table = Table("Party", "Share", "Heroes", "Countered by", box=None, pad_edge=False)
    for party in sorted(report["parties"], key=lambda party: -party["share"]):
        if party["share"]:
            names = ", ".join(hero["name"] for hero in party["heroes"])
            table.add_row(str(party["number"]), f"{party['share']:.2f}", names, ", ".join(map(str, party["counters"])))
    console.print(table)
    last = report["rounds"][-1]
    low, high = last["interval"]
    print(f"\nExploitability in round {last['number']}: {last['exploitability']:+.2f} [{low:+.2f}, {high:+.2f}].")
    print(f"{report['cases']} cases of this run are in your case base.")
