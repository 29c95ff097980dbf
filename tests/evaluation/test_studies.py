"""Comparing parties and skills, and the search example."""

import json
import re
import runpy
import shlex
from pathlib import Path

import numpy as np
import pytest
from evaluation.doubles import Attacker
from lxml import html
from staging import skill
from typer.testing import CliRunner

from hb_baselines.evaluation import evaluate, tournament
from hb_cli.main import app
from hb_env import Battles, InputError, make_policy
from hb_env.battles.access import records

Search = runpy.run_path(str(Path(__file__).parents[2] / "examples/search.py"))["Search"]
PAIR, ALONE = "warrior,warrior", "warrior"


def hb(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False).stdout


def test_the_parties_result_shows_what_the_policies_score_hides():
    result = evaluate("brawler", "brawler", "duel", 20, red=ALONE, blue=PAIR)
    told = result.party_result
    assert (result.score, told["score"], told["losses"]) == (0.5, 0, 20) and told["interval"][1] < 0.5
    assert [party["per_match"]["deaths"] for party in told["parties"]] == [1, 0]
    assert "red's party (warrior) scores 0.000 [0.000, " in str(result)


def test_it_is_given_whenever_the_parties_differ_and_only_then():
    def told(scenario, **parties):
        return evaluate("idle", "idle", {"base": "duel", "rules": {"clock_s": 1}} | scenario, 2, **parties).party_result

    assert told({"red": ["monk"]}) and told({}, blue="monk") and told({}, parties=("monk", "warrior"))
    assert told({}) is told({}, red="Warrior") is told({"red": ["monk"]}, blue="monk") is None


def test_parties_stay_with_their_policies_and_swapping_them_mirrors_the_score():
    kept = evaluate("brawler", "idle", "duel", 8, parties=("warrior", "elementalist"))
    assert ["Immolate" in each["skills"] for each in kept.to_json()["policies"]] == [False, True]
    there, back = (evaluate("utility", "utility", "duel", 20, parties=each) for each in [(PAIR, ALONE), (ALONE, PAIR)])
    assert there.score == there.party_result["score"] == 1 - back.score > 0.8


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"parties": "monk"}, "must be two"),
        ({"parties": ("monk", "monk"), "red": "monk"}, "give one or the other"),
        ({"parties": ("monk", "mnok")}, "parties: the second: .*'mnok'"),
    ],
)
def test_bad_parties_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        evaluate("idle", "idle", **options)


def test_the_printed_commands_play_the_matches_again_with_the_parties_in_place():
    words = "eval", "brawler", "utility", "--scenario", "skirmish", "--parties", "axeman", "hexer", "--matches", 2
    report, lines = json.loads(hb(*words, "--json")), re.findall(r"hb (match .*) N", hb(*words).replace(" N from", ""))
    first, second = (json.loads(hb(*shlex.split(line), report["first_match_seed"], "--json")) for line in lines)
    damage = first["heroes"]["red_0"]["damage"] + second["heroes"]["blue_0"]["damage"]
    assert damage / 2 == pytest.approx(report["policies"][0]["per_match"]["damage"]) and damage > 0


@pytest.fixture
def overriding(tmp_path):
    harm = '<damage amount="1"/>'
    skills = skill("Immolate", harm) + skill("Imolate", harm) + skill("&lt;Idle&gt;", harm)
    (tmp_path / "mine.xml").write_text(f'<skills version="1">{skills}</skills>')
    party = 'party = [{ build = "elementalist", bar = ["Immolate", "<Idle>"] }]'
    (tmp_path / "mine.toml").write_text(
        f'version = 1\nbase = "duel"\nskills = ["mine.xml"]\n{party}\nrules.clock_s = 2'
    )
    return tmp_path / "mine.toml"


@pytest.mark.parametrize("command", ["eval", "tournament", "match"])
def test_results_say_what_became_of_the_users_skills(command, overriding):
    words = command, "idle", "random", "--scenario", overriding
    assert json.loads(hb(*words, "--json"))["own_skills"] == {"replacing": ["Immolate"], "not_carried": ["Imolate"]}
    assert "nobody carried: Imolate (did you mean Immolate?)." in hb(*words)


def test_the_report_lists_skills_that_were_never_used(overriding, tmp_path):
    result = tournament({"still": "idle", "swinging": Attacker()}, overriding, 2, blue="monk", out=tmp_path / "out")
    assert result.standings[0]["skills"]["<Idle>"] == {"uses": 0, "casts_lost": 0, "damage": 0, "healing": 0}
    page = html.parse(tmp_path / "out/report.html")
    assert "<Idle>" in page.xpath("//section[@id='skills']//th/text()")
    assert "damage taken" in page.xpath("//section[@id='conduct']//th/text()")
    assert [each[:11] for each in page.xpath("//p[@class='remark']/text()")] == ["Parties: re", *["Your skills"] * 2]


def test_the_search_example_beats_utility():
    assert evaluate(Search("skirmish"), "utility", "skirmish", 100).interval[0] > 0.5


def test_the_search_example_owes_nothing_to_the_real_dice():
    battles, utility = Battles("duel"), make_policy("utility")
    for _ in range(20):
        battles.step(np.hstack([utility.act(battles, 0), utility.act(battles, 1)]))
    values = Search("duel").values(battles, np.array([0]), 0)
    before = records(battles)["dice"].copy()
    battles.restore(battles.snapshot(), seed=1)
    assert before != records(battles)["dice"] and values.any()
    assert np.array_equal(Search("duel").values(battles, np.array([0]), 0), values)
