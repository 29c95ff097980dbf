"""`hb suite run`."""

import json
from pathlib import Path

import pytest
from evaluation.doubles import Attacker
from suite import loaders
from typer.testing import CliRunner

from hb_baselines.evaluation import evaluate
from hb_baselines.learned import from_function
from hb_baselines.suite import load_task
from hb_baselines.suite.entrants import seen_by
from hb_baselines.suite.results import read_folder
from hb_baselines.suite.scoring import score_method
from hb_cli.main import app
from hb_env import InputError, make_policy


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    loaders.SEEN.clear()


def score(*policies, task="skirmish", name="mine", matches=2, **options):
    return score_method(policies, name, Path("out"), [load_task(task)], matches, **options)[0]


def test_each_policy_is_a_run_and_scores_as_in_an_evaluation():
    Path("skirmish-a.txt").write_text("0")
    words = ["suite", "run", "utility", "suite.loaders:load:{task}-a.txt", "--name", "mine", "--out", "out"]
    done = CliRunner().invoke(app, [*words, "--task", "skirmish", "--matches", "10", "--json"], catch_exceptions=False)
    printed, expected = json.loads(done.stdout), evaluate("utility", "planner", "skirmish", 10)
    assert printed["tasks"] == {"skirmish": [expected.score, 0]}
    assert "2 runs are too few" in done.stderr and "had the whole match" in done.stderr
    (stored,) = read_folder(Path("out")).values()
    assert [stored.to_json()] == printed["results"] and stored.task_version == load_task("skirmish").version
    assert [(run.policy, run.sees, run.train) for run in stored.runs] == [
        ("utility", "whole match", None),
        ("suite.loaders:load:skirmish-a.txt", "utility", None),
    ]
    points = [each["kill_points"] + each["shrine_points"] for each in (side.per_match() for side in expected.conduct)]
    assert stored.runs[0].test.lead == pytest.approx(points[0] - points[1])


def test_beside_allies_an_agent_has_one_hero_and_both_sides_are_scored():
    (run,) = score("suite.loaders:observing:raw", task="unseen_allies").runs
    assert {(tuple(heroes), size) for heroes, size in loaders.SEEN} == {((True, False, False, False), 426)}
    assert (run.sees, run.test.matches, run.train.matches) == ("raw", 3 * 2, 4 * 2)


def test_what_a_policy_sees():
    function = from_function(lambda observations, masks: masks.argmax(axis=1), "full")
    assert [seen_by(make_policy(each)) for each in ("random", function, "random,idle")] == ["masks", "full", "masks"]
    function.act = Attacker().act
    assert {seen_by(make_policy(each)) for each in (function, Attacker(), "random,planner")} == {"whole match"}


def kill_after(matches):
    def progress(done, total):
        if done >= matches:
            raise KeyboardInterrupt

    return progress


@pytest.mark.parametrize(("favourite", "played"), [("0", [6, 10]), ("16", [6, 20])])
def test_a_killed_run_goes_on_unless_the_policy_has_changed(favourite, played):
    policies, totals = ("suite.loaders:load:a.txt", "idle"), []
    Path("a.txt").write_text("0")
    with pytest.raises(KeyboardInterrupt):
        score(*policies, matches=10, progress=kill_after(10))
    Path("a.txt").write_text(favourite)
    resumed = score(*policies, matches=10, progress=lambda done, total: done or totals.append(total))
    assert totals == played and not Path("out/unfinished").exists()
    assert resumed == score(*policies, matches=10)


def test_tasks_add_up_in_a_folder_and_nothing_else_is_replaced():
    score("idle")
    score("idle", task="fog")
    assert [each.task for each in read_folder(Path("out")).values()] == ["fog", "skirmish"]
    with pytest.raises(InputError, match="is a result of 'mine'; give 'other' a folder of its own"):
        score("idle", name="other")
    Path("out/tasks/skirmish.json").write_text('{"notes": 1}')
    with pytest.raises(InputError, match="would be lost"):
        score("idle")


@pytest.mark.parametrize("policy, matches", [("random", 4), ("idle", 2)])
def test_a_result_is_not_replaced_by_one_without_its_runs_or_with_fewer_matches(policy, matches):
    score("idle", matches=4)
    with pytest.raises(InputError, match="holds 4 matches of 'idle', which would be lost"):
        score(policy, matches=matches)
    assert len(score("idle", "random", matches=4).runs) == 2


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        ("suite.loaders:load:{task}.txt", "No such file or directory: 'skirmish.txt'"),
        ("suite.loaders:lod:a", "suite.loaders:lod cannot be imported"),
        ("suite.loaders:SEEN:a", "is not a function"),
        ("builtins:str:a", "returned 'a', which is no policy"),
        ("suite.loaders:forgetful:a", "from_agent makes a policy of an agent"),
    ],
)
def test_a_faulty_policy_is_refused_before_any_match(policy, cause):
    with pytest.raises(InputError, match=cause):
        score("idle", policy)
    assert not Path("out").exists()


def test_a_data_file_cannot_name_a_call():
    with pytest.raises(InputError):
        make_policy("os:mkdir:made")
    assert not Path("made").exists()
