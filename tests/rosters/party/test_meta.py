import json
import shutil
from collections import Counter
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

from hb_baselines.meta import folder as stages
from hb_baselines.meta import harvest
from hb_baselines.meta.oracle import Oracle
from hb_baselines.meta.payoffs import Payoffs, equilibrium
from hb_baselines.meta.pools import ruling_shares
from hb_baselines.meta.report import page, summary
from hb_baselines.meta.runs import Opponent, read_run
from hb_baselines.meta.scout import Scout, bouts_of
from hb_cli.main import app
from hb_env import InputError
from hb_env.content.builds import Build
from hb_env.rosters.cbr.casebase import CaseBase
from hb_env.rosters.cbr.cases import read_cases
from hb_env.rosters.party.domain import shipped_cases
from hb_env.rosters.party.env import PartyEnv
from hb_env.rosters.party.library import PARTY_CONFIGS
from hb_env.rosters.party.parties import skill_names
from hb_env.rosters.party.retrieval import read_case
from hb_env.rosters.party.search import known_for

QUICK = ("meta", "--scenario", "skirmish", "--rounds", 2, "--races", 1, "--candidates", 3, "--matches", 1)
QUICK += ("--survey", 20, "--opponents", 2, "--json")
SAMPLE = Path(__file__).parents[2] / "formats" / "party_meta_v1.json"


def game(*rows, parties=None):
    """Each row has a party's leads over those before it, in each of two arenas."""
    payoffs = Payoffs.empty(2)
    for number, row in enumerate([[], *rows]):
        leads = np.reshape(row, (-1, 2))
        party = parties[number] if parties else (Build(primary="Monk", bar=[f"{number} {n}" for n in range(8)]),)
        payoffs = payoffs.joined(party, np.sign(leads), leads)
    return payoffs


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """The folder of an unbroken run, and its report."""
    folder = tmp_path_factory.mktemp("meta")
    words = ["party", *QUICK, "--out", folder, "--db", folder / "cases.db"]
    return folder, json.loads(CliRunner().invoke(app, map(str, words), catch_exceptions=False).stdout)


def test_each_of_a_cycle_is_played_by_the_stake_between_the_other_two():
    results = np.array([[0, 0.1, -0.3, 1], [-0.1, 0, 0.6, 1], [0.3, -0.6, 0, 1], [-1, -1, -1, 0]])
    assert equilibrium(results) == pytest.approx([0.6, 0.3, 0.1, 0], abs=1e-5)


def test_bouts_follow_the_mixture_in_every_arena():
    bouts = islice(bouts_of("abc", np.array([0.75, 0, 0.25]), ["x", "y"], np.random.default_rng(0)), 80)
    counts = Counter(bout.opponent + bout.arena for bout in bouts)
    assert counts == pytest.approx({"ax": 30, "ay": 30, "cx": 10, "cy": 10}, abs=2)


def test_an_answer_suits_its_opponent_and_its_arena():
    payoffs = game([[9, 1]], [[1, 9], [0, 0]])
    first, second, third = payoffs.parties
    found = harvest.answers(payoffs.parties, payoffs.parties, payoffs.leads, ["x", "y"])
    assert [(query.arena, party) for query, party in found if query.opponent == first] == [("x", second), ("y", third)]


def test_close_seconds_take_over_from_a_party_that_would_be_in_too_many_answers():
    # The third beats the first by 9 and the second by 9; the second beats the first by 8.
    payoffs = game([[8, 8]], [[9, 9], [9, 9]])
    _, second, third = payoffs.parties
    for most_share, best in ((1, third), (0.7, second)):
        found = harvest.answers(payoffs.parties, payoffs.parties, payoffs.leads, ["x", "y"], most_share)
        assert [party for _, party in found[::2]] == [best, third, third]


def test_a_lead_is_shared_with_the_opponents_that_are_alike(domain, party):
    opponents = [party("monk,monk,monk,monk"), party("axeman,axeman,axeman,axeman"), party("monk,monk,monk,monk")]
    leads = harvest.over_like_ones(np.array([[[10], [-5], [2]]]), opponents, domain.similarity)
    assert leads.ravel() == pytest.approx([6, -5, 6], abs=0.01)


def test_the_strongest_parties_hold_a_near_copy_only_to_make_up_the_number(monkeypatch):
    bars = ["abcdefgh", "ijklmnop", "ijklmnoq", "ABCDEFGH"]
    parties = [(Build(primary="Monk", bar=list(bar)),) for bar in bars]
    # The first leads the others by 1, 2 and 3. The third is like the second.
    payoffs = game([[-1, -1]], [[-2, -2], [0, 0]], [[-3, -3], [0, 0], [0, 0]], parties=parties)
    for size, places in ((3, [0, 1, 3]), (4, [0, 1, 3, 2])):
        monkeypatch.setattr(harvest, "FIELD", size)
        assert harvest.strongest(payoffs) == places


def test_half_the_skills_that_most_parties_carry_are_denied():
    parties = [(Build(primary="Monk", bar=list(bar)),) * 2 for bar in ("abc", "abc", "abd", "ae")]
    rng = np.random.default_rng(0)
    counts = Counter(name for _ in range(400) for name in harvest.denied(parties, rng))
    assert counts == pytest.approx({"a": 200, "b": 200}, abs=40)


def test_the_party_that_leads_a_pool_by_most_is_answered_most(party):
    # Over the pool's two, the known party leads by 3 and -1, the first by 0 and 2, and the second by -2 and 0.
    pool = [Opponent(heroes=party("monk,monk,monk,monk"), held_out=False, leads=leads) for leads in ([-3], [1, -2])]
    assert ruling_shares(pool, 1) == pytest.approx(np.exp([1, 1, -1]) / np.exp([1, 1, -1]).sum())


def test_a_rounds_reasoner_has_the_answer_to_each_party_as_a_case(hb, whole, tmp_path, monkeypatch):
    counts = []

    def noting(reasoner, *more):
        counts.append(len(reasoner.cases))
        return known_for(reasoner, *more)

    monkeypatch.setattr("hb_baselines.meta.scout.known_for", noting)
    report = hb(*QUICK, "--out", shutil.copytree(whole[0], tmp_path / "run"), "--rounds", 3, "--opponents", 1)
    assert counts[:2] == [len(whole[1]["parties"])] * 2
    assert [len(pool) for pool in report["pools"].values()] == [1, 1]


def test_a_round_adds_an_answer_and_a_counter_of_another_kind(hb, whole, party, tmp_path, monkeypatch):
    folder, search, asked = shutil.copytree(whole[0], tmp_path / "run"), Scout.search, []
    common = sorted({name for party in read_run(folder / "run.json").payoffs.parties for name in skill_names(party)})

    def noting(scout, bouts, rng, brief):
        asked.append((brief.professions, brief.without, len({repr(bout.opponent) for bout in islice(bouts, 20)})))
        found = search(scout, bouts, rng, brief)
        for each in found:
            assert set(brief.without).isdisjoint(skill_names(each))
            assert set(brief.professions) <= {build.primary for build in each}
        return [*found, party([["monk", "hexer", "nuker", "axeman"][len(asked) % 4]] * 4)]  # so that one is new

    monkeypatch.setattr("hb_baselines.meta.oracle.denied", lambda *_: common)
    monkeypatch.setattr(Scout, "search", noting)
    report = hb(*QUICK, "--out", folder, "--rounds", 4)
    assert [each[:2] for each in asked[:4:2]] == [((), ())] * 2
    assert asked[1:4:2] == [(("Ranger",), (), 1), ((), common, 1)]
    assert report["rounds"][2]["party"] == len(whole[1]["parties"]) == len(report["parties"]) - 4


def test_a_stopped_run_ends_as_an_unbroken_one_and_stores_no_case_twice(hb, whole, tmp_path, monkeypatch):
    def stopped(owner, name, is_due):
        step = getattr(owner, name)

        def stop_when_due(*arguments):
            if is_due(*arguments):
                raise KeyboardInterrupt
            return step(*arguments)

        with monkeypatch.context() as patched:
            patched.setattr(owner, name, stop_when_due)
            hb(*QUICK[:-1], "--out", tmp_path, status=130)
        return read_run(tmp_path / "run.json")

    assert len(stopped(Oracle, "advance", lambda _, run, ratings: run.rounds).rounds) == 1
    assert len(stopped(stages, "extended", lambda scout, referee, run: run.opponents).opponents) == 1
    folder, report = whole
    shutil.copy(folder / "cases.db", tmp_path)
    assert hb(*QUICK, "--out", tmp_path) == report
    assert (tmp_path / "cases.jsonl").read_text() == (folder / "cases.jsonl").read_text()
    assert len(CaseBase("party", tmp_path / "cases.db").retained()) == report["cases"] > 0


def test_what_a_run_finds_serves_the_environment(whole):
    folder, report = whole
    env = PartyEnv(
        scenario="skirmish",
        opponents=folder / "opponents_held_out.jsonl",
        ratings=folder / "ratings.json",
        db=folder / "cases.db",
    )
    _, info = env.reset(seed=0)
    pool = [case.roster["heroes"] for case in read_cases(folder / "opponents_held_out.jsonl", "party")]
    assert info["opponent"] in pool
    assert pool == [party["heroes"] for party in report["pools"]["held_out"]]
    case = read_cases(folder / "cases.jsonl", "party")[0]
    assert (case.query, case.roster) in [(own.query, own.roster) for own in env.reasoner.cases if not own.is_shipped]


def test_another_run_or_another_file_is_never_replaced(hb, whole, tmp_path):
    assert "its run differs in seed" in hb(*QUICK[:-1], "--out", whole[0], "--seed", 1, status=1)
    (limited := tmp_path / "limited.toml").write_text('version = 1\nbase = "skirmish"\nmost_of_a_profession = 2')
    assert "most_of_a_profession" in hb(*QUICK[:-1], "--out", whole[0], "--scenario", limited, status=1)
    shutil.copy(whole[0] / "cases.jsonl", tmp_path)
    assert "cases.jsonl: is not an output of this folder's run" in hb(*QUICK[:-1], "--out", tmp_path, status=1)


def test_a_survey_that_is_too_long_or_lacks_a_round_is_refused(hb, whole, tmp_path):
    assert "100,002 matches, and the limit is 100,000" in hb(
        *QUICK[:-1], "--out", tmp_path, "--survey", 50_001, status=1
    )
    (shutil.copytree(whole[0], tmp_path / "run") / "survey.json").write_text('{"version": 1, "batches": []}')
    assert "survey.json: it has the matches of 0 rounds" in hb(*QUICK[:-1], "--out", tmp_path / "run", status=1)


def test_a_run_keeps_to_a_limit_that_its_scenario_inherits(hb, tmp_path):
    (tmp_path / "base.toml").write_text('version = 1\nbase = "skirmish"\nmost_of_a_profession = 1')
    (tmp_path / "mine.toml").write_text('version = 1\nbase = "base.toml"')
    report = hb(*QUICK, "--out", tmp_path / "run", "--scenario", tmp_path / "mine.toml")
    for party in (*report["parties"], *report["pools"]["training"], *report["pools"]["held_out"]):
        assert len({hero["primary"] for hero in party["heroes"]}) == 4


def test_a_run_with_an_unknown_skill_is_refused(hb, whole, tmp_path):
    run = json.loads((path := shutil.copytree(whole[0], tmp_path / "run") / "run.json").read_text())
    run["parties"][4]["heroes"][0]["bar"][0] = "Nope"
    path.write_text(json.dumps(run))
    assert "run.json: parties[4]" in hb(*QUICK[:-1], "--out", path.parent, status=1)


def test_a_run_of_version_1_gives_its_report(domain):
    report = summary(domain.library, read_run(SAMPLE))
    assert report["payoffs"] == [[0.5, 0, 1], [1, 0.5, 0.25], [0, 0.75, 0.5]]
    assert [party["share"] for party in report["parties"]] == pytest.approx([0.2, 0.4, 0.4], abs=1e-5)
    assert [party["counters"] for party in report["parties"]] == [[1], [2], [0]]
    assert report["rounds"][0]["exploitability"] == 0.25
    assert [hero["name"] for hero in report["pools"]["held_out"][0]["heroes"]][1:] == ["paper", "paper", "scissors"]
    assert "&lt;b&gt;rock" in page(report | {"policy": "utility"})


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("[[1.0]]", "[]", r"parties\[1\]: it needs 1 rows"),
        ("[[1.0]]", "[[2]]", "less than"),
        ("[4.0, ", "[", r"opponents\[0\]: it needs 3 leads"),
        ("{", "[", "not a run"),
    ],
)
def test_a_damaged_run_is_refused(tmp_path, old, new, cause):
    (tmp_path / "run.json").write_text(SAMPLE.read_text().replace(old, new, 1))
    with pytest.raises(InputError, match=f"run.json: .*{cause}"):
        read_run(tmp_path / "run.json")


def test_the_shipped_pools_are_those_of_the_shipped_run():
    for held_out, pool in read_run(PARTY_CONFIGS / "run.json").pools.items():
        assert PartyEnv(held_out=held_out).pool.parties == pool


def test_no_shipped_opponent_has_a_case_or_is_near_another_and_no_skill_rules_the_cases():
    cases, held_out = [read_case(case) for case in shipped_cases()], PartyEnv(held_out=True).pool.parties
    known = list({repr(query.opponent): query.opponent for _, query in cases}.values())
    for party in (*PartyEnv().pool.parties, *held_out):
        assert not any(harvest.is_near(party, each) for each in known)
        known.append(party)
    assert not any(harvest.is_near(party, each) for party in held_out for each, _ in cases)
    assert {len({build.primary for build in party}) for party in known} == {4}
    carried = Counter(name for party, _ in cases for name in set(skill_names(party)))
    assert max(carried.values()) <= 0.6 * len(cases)
