import shutil

import pytest

from hb_env.content.parties import write_party
from hb_env.rosters.party.improve import Coach
from hb_env.rosters.party.referee import Referee

QUICK = ("--scenario", "skirmish", "--candidates", 3, "--matches", 4)
IDLE = ("improve", "--rounds", 1, "--policy", "idle", "--candidates", 1, "--matches", 1, "--no-shipped", "--json")

TALKER = """
from hb_env import make_policy

print("imported")


class Talker:
    def __init__(self):
        print("made")
        self.idle = make_policy("idle")

    def act(self, battles, team, heroes=None):
        print("acting")
        return self.idle.act(battles, team, heroes)
"""


def test_saved_parties_are_played_once_and_still_wait_whether_they_win_or_lose(hb, tmp_path, party):
    path = tmp_path / "party.toml"
    write_party(party("warrior,warrior,elementalist,monk"), path)
    hb("save", path, "--against", "monk")
    write_party(party([{"primary": "Mesmer"}] * 4), path)
    hb("save", path, "--against", "nuker,nuker,warrior,monk", "--arena", "courtyard")
    assert hb("improve", "--rounds", 0, "--no-saved", "--json")["cases"] == []
    report = hb("improve", "--rounds", 0, "--matches", 4, "--json")
    assert [(each["id"], each["wins"], each["losses"]) for each in report["cases"]] == [("1", 4, 0), ("2", 0, 4)]
    assert [report[key] for key in ("retained", "defeats", "case_base")] == [1, 1, 2]
    assert [case["outcome"] for case in hb("vault", "--json")] == ["victory", "defeat"]
    assert hb("improve", "--rounds", 0, "--json")["cases"] == []
    assert hb("forget", 2, "--json")["fate"] == "deleted"
    assert [case["id"] for case in hb("vault", "--json")] == ["1"]


def test_a_run_that_is_stopped_and_resumed_stores_the_same_cases(hb, monkeypatch):
    run = ("improve", "--rounds", 4, "--no-shipped", "--against", "monk", "--candidates", 3, "--matches", 4, "--json")
    whole = hb(*run, db="whole.db")
    assert "Started a new case base" in hb.notes
    assert whole["retained"] > 1  # Four beat one in each arena, so later rounds build on earlier ones.
    play, calls = Coach._play, []

    def stop_at_the_second(coach, case):
        calls.append(case)
        if len(calls) == 2:
            raise KeyboardInterrupt
        return play(coach, case)

    monkeypatch.setattr(Coach, "_play", stop_at_the_second)
    assert hb(*run, status=130)["cases"] == whole["cases"][:1]
    assert hb(*run)["cases"] == whole["cases"][1:]
    assert hb(*run)["cases"] == []


@pytest.mark.parametrize(("seed", "cases"), [(0, 1), (1, 2)])
def test_a_second_run_in_the_middle_of_a_round_takes_nothing_from_the_first(hb, monkeypatch, seed, cases):
    play, second = Coach._play, []

    def start_another(coach, case):
        monkeypatch.setattr(Coach, "_play", play)
        second.extend(hb(*IDLE, "--scenario", "duel", "--seed", seed)["cases"])
        return play(coach, case)

    monkeypatch.setattr(Coach, "_play", start_another)
    first = hb(*IDLE, "--scenario", "duel")["cases"]
    assert (len(first), len(second)) == (1, 1)
    assert len(hb("vault", "--retained", "--json")) == cases


def test_two_runs_may_both_play_a_saved_party(hb, tmp_path, monkeypatch):
    hb("suggest", "--scenario", "duel", "--out", tmp_path / "party.toml")
    hb("save", tmp_path / "party.toml", "--scenario", "duel")
    play, run = Referee.play, (*IDLE, "--scenario", "duel", "--rounds", 0)

    def start_another(*arguments):
        monkeypatch.setattr(Referee, "play", play)
        hb(*run)
        return play(*arguments)

    monkeypatch.setattr(Referee, "play", start_another)
    assert [(case["id"], case["outcome"]) for case in hb(*run)["cases"]] == [("1", "draw")]


@pytest.mark.parametrize(
    ("change", "resumes"),
    [
        (("--threads", 2), True),
        (("--policy", "random"), False),
        (("--seed", 1), False),
        (("--candidates", 2), False),
        (("--matches", 2), False),
        (("--shipped",), False),
        (("--arena", "causeway"), False),
        (("--want", "Monk"), False),
    ],
)
def test_other_options_start_another_run(hb, change, resumes):
    hb(*IDLE, "--scenario", "duel")
    hb(*IDLE, "--scenario", "duel", *change)
    assert ("has reached round 1" in hb.notes) == resumes


@pytest.mark.parametrize(("file", "old", "new"), [("mine.xml", "10..60", "10..70"), ("renamed.toml", "100", "200")])
def test_a_run_resumes_after_its_scenario_has_moved_but_not_after_it_has_changed(
    hb, own_scenario, tmp_path, file, old, new
):
    assert len(hb(*IDLE, "--scenario", own_scenario)["cases"]) == 1
    folder = shutil.copytree(own_scenario.parent, tmp_path / "moved")
    moved = (folder / "mine.toml").rename(folder / "renamed.toml")
    assert hb(*IDLE, "--scenario", moved)["cases"] == []
    assert "has reached round 1" in hb.notes
    (folder / file).write_text((folder / file).read_text().replace(old, new))
    assert [case["id"] for case in hb(*IDLE, "--scenario", moved)["cases"]] == ["2"]
    assert "has changed, so a new run starts" in hb.notes


def test_a_run_knows_a_policy_by_its_file_and_not_by_its_path(hb, tmp_path, monkeypatch):
    monkeypatch.setattr("hb_env.rosters.party.improve.Referee", lambda library, *_: Referee(library, "idle"))
    notes = []
    for name, weights in (("first", "a"), ("moved", "a"), ("moved", "b")):
        (tmp_path / name).mkdir(exist_ok=True)
        (tmp_path / name / "policy.safetensors").write_text(weights)
        hb(*IDLE, "--scenario", "duel", "--policy", tmp_path / name)
        notes.append(("has reached" in hb.notes, "has changed" in hb.notes))
    assert notes == [(False, False), (True, False), (False, True)]


def test_a_policy_that_prints_leaves_the_json_whole(hb, tmp_path, monkeypatch):
    (tmp_path / "party_talker.py").write_text(TALKER)
    monkeypatch.syspath_prepend(tmp_path)
    assert len(hb(*IDLE, "--scenario", "duel", "--policy", "party_talker:Talker")["cases"]) == 1
    assert {"imported", "made", "acting"} <= set(hb.notes.split())
