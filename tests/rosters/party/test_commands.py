import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from hb_cli.main import app
from hb_env import Battles
from hb_env.content.parties import write_party
from hb_env.errors import InputError
from hb_env.rosters.cbr.cases import read_cases
from hb_env.rosters.cbr.cycle import Reasoner
from hb_env.rosters.party.domain import PartyDomain
from hb_env.rosters.party.files import format_party, read_party, read_title, violations
from hb_env.rosters.party.improve import Coach

TESTS = Path(__file__).parents[2]
QUICK = ("--scenario", "skirmish", "--candidates", 3, "--matches", 4)

ILLEGAL = """version = 1
[[party]]
build = "monk"
[[party]]
build = "warrior"
bar = ["Stunning Strike", "Eviscerate", "Immolate"]
[[party]]
build = "elementalist"
attributes = { "Fire Magic" = 12, "Energy Storage" = 12, "Air Magic" = 4 }
"""


@pytest.fixture
def hb(tmp_path):
    def hb(*arguments, status=0, db="cases.db"):
        result = CliRunner().invoke(app, ["party", *map(str, arguments), "--db", str(tmp_path / db)])
        assert result.exit_code == status, (result.output, result.exception)
        return json.loads(result.stdout) if "--json" in arguments else result.stdout or str(result.exception)

    return hb


def test_suggest_edit_check_save_and_result(hb, tmp_path, party):
    asked = ("--against", "Axeman, OQkiExlMBkZGqgJkxXZY9XtWAA, mesmer, any monk", "--arena", "RING")
    path = tmp_path / "party.toml"
    text = hb("suggest", *asked, "--out", path)
    assert text == path.read_text()
    assert "similarity" in text
    assert "simulated" in text
    report = hb("suggest", *asked, "--json")
    for code, build in zip(report["templates"], party(path), strict=True):
        assert f"# Template: {code}" in text
        assert (party([code])[0].bar, party([code])[0].attributes) == (build.bar, build.attributes)

    path.write_text(text.replace('name = "', 'name = "my ', 1))
    assert "Legal" in hb("check", path)
    assert "case 1" in hb("save", path)
    assert "against Warrior, Warrior, Mesmer, Monk on ring" in hb("vault")
    assert all(case["id"] != "1" for case in hb("suggest", *asked, "--json")["cases"])
    assert "real victory; moved to the case base" in hb("result", 1, "victory")
    again = hb("suggest", *asked, "--json")
    assert [again["cases"][0][key] for key in ("id", "similarity", "adapted", "simulated")] == ["1", 1, True, False]
    assert again["heroes"][0]["name"].startswith("my ")


@pytest.mark.parametrize("command", [("match", "idle", "idle"), ("eval", "idle", "idle", "--matches", "2")])
def test_other_commands_take_the_file(hb, tmp_path, command):
    path = str(tmp_path / "party.toml")
    hb("suggest", "--out", path)
    for options in (("--scenario", path), ("--scenario", "duel", "--red", path)):
        result = CliRunner().invoke(app, [*command, *options])
        assert result.exit_code == 0, (result.output, result.exception)


def test_training_takes_the_file_as_its_scenario(hb, tmp_path):
    training = pytest.importorskip("hb_baselines.training.settings")
    heroes = hb("suggest", "--out", tmp_path / "party.toml", "--json")["heroes"]
    (tmp_path / "run.toml").write_text('scenario = "party.toml"\n[[stage]]\nsamples = 1\nopponents = "idle"')
    actions = Battles(training.load_settings(tmp_path / "run.toml").scenario).action_names(0, "red_0")
    assert {name.partition(" > ")[0] for name in actions} >= set(heroes[0]["bar"]) - {""}


def test_check_names_each_rule_and_its_hero_and_save_refuses(hb, tmp_path, party):
    path = tmp_path / "party.toml"
    path.write_text(ILLEGAL)
    report = hb("check", path, "--json", status=1)
    assert [(each["hero"], each["rule"]) for each in report["violations"]] == [
        (1, "elite skills"),
        (1, "skill profession"),
        (2, "attribute points"),
        (None, "party size"),
    ]
    assert "party[2] (elementalist): attribute points: the ranks cost 204" in hb("save", path, status=1)
    path.write_text(ILLEGAL.replace("Immolate", "Imolate"))
    assert "party[1]: unknown skill 'Imolate'; nearest: Immolate" in hb("check", path, status=1)
    write_party(party("monk,monk,monk,monk"), path)
    assert "give --against" in hb("save", path, status=1)
    assert hb("vault", "--json") == []


def test_a_party_with_a_users_skill_has_no_code_for_that_hero(hb, own_scenario, tmp_path):
    path, scenario = tmp_path / "party.toml", ("--scenario", own_scenario)
    assert hb("suggest", "--want", "scorch", "--out", path, *scenario, "--json")["templates"].count(None) == 1
    assert hb("save", path, *scenario, "--json")["query"]["arena"] == "mine 1"
    assert hb("improve", "--rounds", 0, "--json")["cases"] == []
    assert len(hb("vault", "--json")) == 1


def test_improve_retains_a_winner_and_deletes_a_loser(hb, tmp_path, party):
    path = tmp_path / "party.toml"
    write_party(party("warrior,warrior,elementalist,monk"), path)
    hb("save", path, "--against", "monk")
    write_party(party([{"primary": "Mesmer"}] * 4), path)
    hb("save", path, "--against", "nuker,nuker,warrior,monk", "--arena", "courtyard")
    hb("improve", "--rounds", 0, "--no-saved")
    assert len(hb("vault", "--json")) == 2
    report = hb("improve", "--rounds", 0, "--matches", 4, "--json")
    assert [(each["id"], each["wins"], each["losses"], each["fate"]) for each in report["cases"]] == [
        ("1", 4, 0, "moved to the case base"),
        ("2", 0, 4, "deleted"),
    ]
    assert hb("vault", "--json") == []
    assert "simulated victory" in hb("vault", "--retained")


def test_a_run_that_is_stopped_and_resumed_retains_the_same_cases(hb, monkeypatch):
    run = ("improve", "--rounds", 5, "--no-shipped", *QUICK, "--json")
    whole = hb(*run, db="whole.db")
    assert len(whole["cases"]) == 5
    assert whole["retained"] > 0
    settle, calls = Coach.settle, []

    def stop_at_the_second(coach, case):
        calls.append(case)
        if len(calls) == 2:
            raise KeyboardInterrupt
        return settle(coach, case)

    monkeypatch.setattr(Coach, "settle", stop_at_the_second)
    assert hb(*run, status=130)["cases"] == whole["cases"][:1]
    assert len(hb("vault", "--json")) == 1
    hb(*run, "--no-saved")
    # A lost round leaves no trace and is played again, which uses up a number.
    resumed, unbroken = (hb("vault", "--retained", "--json", db=db) for db in ("cases.db", "whole.db"))
    assert [case | {"id": ""} for case in resumed] == [case | {"id": ""} for case in unbroken]
    assert hb(*run)["retained"] == 0


@pytest.mark.parametrize("out", [".", ""])
def test_a_folder_is_refused_as_the_file_to_write(out):
    with pytest.raises(InputError, match="it is a folder"):
        write_party([], Path(out))


def test_a_party_printed_as_json_can_be_played(hb):
    party = hb("suggest", "--want", "Mesmer", "--json")
    heroes = Battles(red=party).describe(0)["heroes"]
    assert [heroes[f"red_{number}"]["build"] for number in range(4)] == [hero["name"] for hero in party["heroes"]]


def test_other_settings_start_another_run():
    domain = PartyDomain("duel")
    reasoner = Reasoner(domain, [])

    def coach(**changes):
        settings = {"policy": "idle", "seed": 0, "candidates": 1, "matches": 1, "threads": 1, "shipped": False}
        return Coach(reasoner, domain, {}, **settings | changes)

    assert coach().play_round(1).tally == {"wins": 0, "draws": 1, "losses": 0}
    changes = [{}, {"threads": 2}, {"policy": "random"}, {"seed": 1}, {"candidates": 2}, {"matches": 2}]
    assert [coach(**each).rounds_done() for each in changes] == [1, 1, 0, 0, 0, 0]
    assert coach(shipped=True).rounds_done() == 0


def test_an_owned_file_is_read_as_people_type_it(query, tmp_path):
    path = tmp_path / "owned.txt"
    path.write_bytes("\ufeff# mine\r\n- flail\r\n\r\n2. LION’S COMFORT; make haste!,\tRush,  # new\r\n".encode())
    assert query(owned=path).owned == {"Flail", "Lion's Comfort", '"Make Haste!"', "Rush"}
    path.write_text("My skills\nWARRIOR\nStrength: Flail, Rush\n\nMonk skills:\n  Guardian")
    assert query(owned=path).owned == {"Flail", "Rush", "Guardian"}
    path.write_text("Flail\nRash")
    with pytest.raises(InputError, match=r"owned\.txt, line 2: unknown skill 'Rash'; nearest: Rush"):
        query(owned=path)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, 900), st.integers(0, 30), st.text(max_size=8))
def test_a_damaged_file_gives_only_input_errors(domain, query, tmp_path_factory, start, length, insert):
    path, library = tmp_path_factory.getbasetemp() / "damaged.toml", domain.library
    text = format_party(library, query().opponent, query())
    path.write_text(text[:start] + insert + text[start + length :], encoding="utf-8")
    for read in (lambda: violations(library, read_party(library, path)), lambda: query(**read_title(path))):
        with suppress(InputError):
            read()
    path.write_text("Flail, Rush\nDash"[: start % 16] + insert, encoding="utf-8")
    with suppress(InputError):
        assert query(owned=path).owned <= set(library.traits)


def test_a_stored_party_case_of_version_1_opens(domain, query, party):
    cases = read_cases(TESTS / "formats" / "party_cases_v1.jsonl", "party")
    suggested = Reasoner(domain, cases).suggest(query("any mesmer"))
    assert [build.bar for build in suggested.roster] == [("Flail",), ("Immolate",), ("Guardian",), ("Dash",)]


def test_the_sb3_example_trains_and_reports():
    pytest.importorskip("stable_baselines3")
    command = [sys.executable, TESTS.parent / "examples" / "party_sb3.py", "--steps", "8", "--episodes", "3"]
    result = subprocess.run([*command, "--scenario", "duel"], check=True, capture_output=True, text=True)
    seed, agent, difference = (float(line[15:].split()[0]) for line in result.stdout.splitlines())
    assert difference == pytest.approx(agent - seed, abs=0.02)
