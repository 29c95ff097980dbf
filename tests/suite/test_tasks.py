"""What each task trains on, and that nothing which it calls unseen is there."""

import json
from collections import Counter

import numpy as np
import pytest
from typer.testing import CliRunner

from hb_baselines.sb3 import TeamVecEnv
from hb_baselines.suite import load_task, make_task
from hb_baselines.suite.scoring import pairing_on, venue_of
from hb_baselines.suite.tasks import MATCHES, all_tasks
from hb_cli.main import app
from hb_env import InputError, make_policy
from hb_env.battles.access import records, scenario_of
from hb_env.content.generation.pack_parties import content_of

each_task = pytest.mark.parametrize("task", all_tasks(), ids=lambda task: task.name)


def jobs_of(task):
    return pairing_on(task, task.test, venue_of(task, task.test), "idle", make_policy("idle"), MATCHES).jobs


def contents(battles, opponents, allies):
    """All that a batch's matches can draw."""
    scenario = scenario_of(battles)
    builds = [scenario.armoury.builds[row - 1] for row in np.unique(scenario.lineups["kits"]) if row]
    return {
        "skills": {name for build in builds for name in build.bar if name},
        "bars": [build.bar for build in builds],
        "builds": {repr(content_of(build)) for build in builds},
        "arenas": {arena["walls"].tobytes() for arena in scenario.arenas},
        "opponents": set(opponents),
        "allies": set(allies),
    }


def training_side(batch):
    host = batch._host
    drawn = [
        [maker.seat_at(match).name for match in range(64)] if maker else [] for maker in (host.opponents, host._allies)
    ]
    return contents(batch.battles, *drawn)


@each_task
def test_nothing_unseen_is_on_the_training_side(task):
    batch, jobs = make_task(task.name, 64, seed=0), jobs_of(task)
    batch.reset()
    allies = [seat.name for job in jobs for seat in getattr(job.a.policy, "seats", ())[1:]]
    train, test = training_side(batch), contents(jobs[0].blanks[0], [job.b.name for job in jobs], allies)
    assert (train["opponents"], train["allies"]) == (set(task.train.opponents), set(task.train.allies))
    assert bool(task.unseen) == (task.track == "generalisation")
    for kind in task.unseen:
        if kind == "half of each bar":
            assert min(len(set(bar) - train["skills"]) for bar in test["bars"]) >= 4
        else:
            assert test[kind] and train[kind] and not test[kind] & train[kind], kind
    assert not any(make_policy(name).is_held_out for name in train["opponents"] | train["allies"])
    seeds = [seed for job in jobs for seed in job.seeds]
    assert len(set(seeds)) == len(seeds) == MATCHES / 2
    assert records(batch.battles)["seed"].max() < 2**62 <= min(seeds)


def test_unseen_opponents_and_allies_are_held_out_and_share_the_matches():
    assert all(make_policy(name).is_held_out for name in load_task("unseen_opponents").test.opponents)
    assert all(make_policy(name).is_held_out for name in load_task("unseen_allies").test.allies)
    met = Counter(job.b.name for job in jobs_of(load_task("unseen_opponents")) for _ in job.seeds)
    assert met == {"spiker": 40, "kiter": 40, "raider": 40}


def test_the_learner_always_has_the_three():
    assert make_task("three_against_four", 1).battles.present.reshape(2, 4).sum(axis=1).tolist() == [3, 4]
    for job in jobs_of(load_task("three_against_four")):
        assert [blank.present[0].reshape(2, 4).sum(axis=1).tolist() for blank in job.blanks] == [[3, 4], [4, 3]]


@pytest.mark.parametrize(
    ("name", "options", "shape"),
    [("Skirmish", {}, (2, 458)), ("ruins", {}, (4, 792)), ("unseen_allies", {"observation": "raw"}, (1, 426))],
)
def test_a_task_sets_the_heroes_and_the_observation(name, options, shape):
    assert make_task(name, 3, **options).reset(seed=0).observations.shape == (3, *shape)


def test_files_in_the_current_folder_do_not_change_a_task(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("hero_battle", "utility", "monk"):
        (tmp_path / name).write_text("version = 1")
    assert make_task("three_against_four", 1).heroes == ["red_0", "red_1", "red_2"]


def test_sb3_takes_a_task():
    env = TeamVecEnv(make_task("three_against_four", 2, seed=5))
    assert np.array_equal(env.reset(), make_task("three_against_four", 2).reset(seed=5).observations.reshape(6, -1))
    assert env.step(np.zeros(6, int))[1].shape == (6,)
    with pytest.raises(InputError, match="give reward where it is made"):
        TeamVecEnv(make_task("fog", 1), reward="shaped")


def test_the_list_of_tasks():
    listed = json.loads(CliRunner().invoke(app, ["suite", "tasks", "--json"]).stdout)
    assert Counter(task["track"] for task in listed) == {"teamwork": 5, "generalisation": 5}
    assert sum(task["test"]["opponents"] == ["planner"] for task in listed) >= 3
    with pytest.raises(InputError, match="unknown task 'skirmsh'; nearest: skirmish"):
        make_task("skirmsh")
