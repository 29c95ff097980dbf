"""A fingerprint for each version of each task, so that published scores stay comparable.

A task whose rules, content or opponents change needs a new `version` in configs/suite.toml.
`python tests/suite/test_task_versions.py` then records it, and never replaces the record of a version.
With `--anew` it does, which is only for versions that no release has had.
"""

import json
import sys
from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest

from hb_baselines.evaluation.results import PROTOCOL_VERSION
from hb_baselines.scripted.files import read_bot
from hb_baselines.suite.scoring import pairing_on, venue_of
from hb_baselines.suite.tasks import MATCHES, all_tasks, load_task
from hb_env import feature_names, make_policy
from hb_env.battles.access import copy_of, scenario_of
from hb_env.engine.terms import RULES_VERSION

RECORDS = Path(__file__).with_name("fingerprints.json")
STEPS = 80


def plain(value):
    return value.tolist() if isinstance(value, np.ndarray) else repr(value)


def digest(*parts):
    return sha256(json.dumps(parts, sort_keys=True, default=plain).encode()).hexdigest()[:12]


def content(scenario):
    armoury = scenario.armoury
    skills = {skill.name: skill for build in armoury.builds for skill in build.skills(armoury.catalogue)}
    return {
        "figures": digest(armoury.game.model_dump(mode="json"), scenario.setup["starts"]),
        "arenas": digest(scenario.arenas),
        "builds": digest([build.model_dump(mode="json") for build in armoury.builds], scenario.lineups),
        "skills": digest({name: skill.definition() for name, skill in skills.items()}),
    }


def opening(job):
    """The actions up to the first fights. They notice a change of code that raised no other version."""
    battles, actions = copy_of(job.blanks[0]), []
    battles.reset(seed=list(job.seeds))
    for _ in range(STEPS):
        actions.append(np.hstack([job.a.act(battles, 0), job.b.act(battles, 1)]))
        battles.step(actions[-1])
    return actions


def fingerprint(task):
    found = {
        "definition": digest(task.model_dump(), MATCHES, feature_names(task.observation)),
        "versions": f"rules {RULES_VERSION}, protocol {PROTOCOL_VERSION}",
    }
    for title, side in (("train", task.train), ("test", task.test)):
        jobs = pairing_on(task, side, venue_of(task, side), "utility", make_policy("utility"), 1).jobs
        bots = {name: read_bot(name) for name in side.opponents + side.allies}
        found |= {f"{title} {part}": value for part, value in content(scenario_of(jobs[0].blanks[0])).items()}
        found |= {f"{title} {name}": f"{bot.version}, {digest(bot.settings)}" for name, bot in bots.items()}
        found[f"{title} play"] = digest(*map(opening, jobs))
    return found


def label(task):
    return f"{task.name} {task.version}"


@pytest.mark.parametrize("task", all_tasks(), ids=label)
def test_a_version_is_as_recorded(task):
    assert fingerprint(task) == json.loads(RECORDS.read_text()).get(label(task)), __doc__


def test_a_changed_opponent_rule_or_skill_is_noticed(monkeypatch):
    def changed():
        return {part for part, value in fingerprint(task).items() if value != before[part]}

    task = load_task("fog")
    before = fingerprint(task)
    settings = read_bot("utility").settings.copy()
    settings["fleeing"]["base"] += 1e-3
    monkeypatch.setitem(vars(read_bot("utility")), "settings", settings)
    assert {"train utility", "test utility"} <= changed()
    monkeypatch.undo()
    task = task.model_copy(update={"test": task.test.model_copy(update={"scenario": "hero_battle"})})
    assert {"definition", "test figures"} <= changed() <= {"definition", "test figures", "test play"}
    task = task.model_copy(update={"test": task.test.model_copy(update={"scenario": "skirmish"})})
    assert {"test arenas", "test builds", "test skills"} <= changed()


if __name__ == "__main__":
    known = {} if sys.argv[1:] == ["--anew"] else json.loads(RECORDS.read_text())
    records = {label(task): known.get(label(task)) or fingerprint(task) for task in all_tasks()}
    RECORDS.write_text(json.dumps(known | records, indent=2) + "\n")
