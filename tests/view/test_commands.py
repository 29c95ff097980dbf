import json
import webbrowser

import pytest
from staging import hero, write_scenario
from typer.testing import CliRunner

from hb_cli.main import app
from hb_env.engine.terms import Action
from hb_env.errors import InputError
from hb_env.view import load_replay


@pytest.fixture
def hb(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def test_match_reports_the_result(hb, short_scenario):
    """Left alone, red's monk takes the shrine in 11 s, and then scores every 5 s."""
    assert hb("match", "idle", "idle", "--scenario", short_scenario).endswith("Red (idle) wins, 2 to 0, after 0:21.\n")
    report = json.loads(hb("match", "idle", "idle", "--scenario", short_scenario, "--json"))
    assert (report["winner"], report["points"], report["heroes"]["red_1"]["captures"]) == (
        "red",
        {"red": 2, "blue": 0},
        1,
    )


def test_the_seed_fixes_the_match_whatever_is_recorded(hb, tmp_path):
    duel = "match", "random", "utility", "--scenario", "duel", "--red", "monk", "--json"
    plain = json.loads(hb(*duel, "--seed", 3))
    assert json.loads(hb(*duel, "--seed", 3, "--record", "a.replay", "--video", "a.mp4", "--clip", 0, 1)) == plain
    assert json.loads(hb(*duel, "--seed", 4))["heroes"] != plain["heroes"]
    assert plain["heroes"]["red_0"]["build"] == "monk"
    assert {path.name for path in tmp_path.iterdir()} == {"a.replay", "a.mp4"}


def test_explain_gives_the_plan_behind_each_of_the_planners_actions(hb):
    duel = "match", "planner", "utility", "--scenario", "duel", "--explain"
    decisions = json.loads(hb(*duel, "--json"))["decisions"]
    planned = [each for each in decisions if each["hero"] == "red_0" and each["plan"]]
    assert planned
    assert all(each["plan"]["chosen"]["actions"][0] == each["action"] for each in planned)
    assert any(each["utilities"] for each in decisions if each["hero"] == "blue_0")
    assert f"red_0  {planned[0]['action']}" in (text := hb(*duel)) and "blackboard red_0: " in text


def test_explain_lists_a_repeated_attack_once_in_each_life(hb, tmp_path, monkeypatch):
    """A staff's first hit, after 1.75 s, kills. The victim is back 5 s later, and acts at the next step."""
    policy = f"class Stubborn:\n    def act(self, battles, team):\n        return [[{int(Action.ATTACK)}, 0, 0, 0]]\n"
    (tmp_path / "stubborn.py").write_text(policy)
    monkeypatch.syspath_prepend(tmp_path)
    rules = {"ticks_per_step": 2, "respawn_s": 5, "clock_s": 10, "points_to_win": 5}
    scenario = write_scenario(tmp_path, [hero("monk", health=1)], [hero("monk", at=(500, 0))], rules=rules)
    report = hb("match", "stubborn:Stubborn", "stubborn:Stubborn", "--scenario", scenario, "--explain", "--json")
    listed = [(each["time"], each["hero"]) for each in json.loads(report)["decisions"]]
    assert listed == [(0, "red_0"), (0, "blue_0"), (7, "red_0")]


def test_a_policy_that_answers_in_the_wrong_shape_is_named(hb, tmp_path, monkeypatch):
    (tmp_path / "flat.py").write_text("class Flat:\n    def act(self, battles, team):\n        return [0, 0, 0, 0]\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(InputError, match=r"blue's policy must be integers of shape \(1, 4\)"):
        hb("match", "idle", "flat:Flat")


def test_ten_minutes_of_planners_fit_the_size_limits(hb, tmp_path):
    (tmp_path / "long.toml").write_text('version = 1\nbase = "hero_battle"\n[rules]\npoints_to_win = 1000\n')
    hb("match", "planner", "planner", "--scenario", "long.toml", "--record", "long.replay")
    hb("watch", "long.replay", "--out", "long.html")
    assert len(load_replay("long.replay").lines) == 1201
    assert (tmp_path / "long.replay").stat().st_size < 2_000_000
    assert (tmp_path / "long.html").stat().st_size < 5_000_000


def test_watch_opens_the_page_unless_out_is_given(hb, short_match, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    short_match.save(tmp_path / "a.replay")
    hb("watch", "a.replay", "--out", "page.html")
    assert opened == []
    assert "No browser could be opened" in hb("watch", "a.replay")
    assert opened == [(tmp_path / "a.replay.html").as_uri()]
    with pytest.raises(InputError, match="would replace the replay"):
        hb("watch", "a.replay", "--out", "./a.replay")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["idle", "plannner"], "unknown policy 'plannner'; nearest: planner"),
        (["idle", "idle", "--blue", "wariorr"], "warrior"),
        (["idle", "idle", "--video", "a.avi"], "must end in .mp4 or .gif"),
        (["idle", "idle", "--record", "."], "it is a folder"),
        (["idle", "idle", "--record", "a.gif", "--video", "a.gif"], "files of their own"),
        (["idle", "idle", "--clip", 0, 5], "goes with --video"),
        (["idle", "idle", "--seed", -1], "seed"),
    ],
)
def test_match_refuses_bad_options_before_it_plays(hb, tmp_path, arguments, message):
    with pytest.raises(InputError, match=message):
        hb("match", *arguments)
    assert list(tmp_path.iterdir()) == []
