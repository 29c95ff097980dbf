"""A playthrough for each version of each scripted policy, so that published scores stay comparable.

A policy that acts differently needs a new version. `python tests/scripted/test_versions.py` then records it; it never
replaces the record of a version.
"""

import json
import zlib
from pathlib import Path

import numpy as np
import pytest

from hb_env import Battles, make_policy
from hb_env.engine.terms import RULES_VERSION

RECORDS = Path(__file__).with_name("playthroughs.json")
NAMES = ["idle", "random", "utility", "capper", "brawler", "camper", "planner-easy", "planner", "planner-hard"]
NAMES += ["holder", "splitter", "turtle", "spiker", "kiter", "raider"]


def label(name):
    return (
        f"{name} {make_policy(name).version}, against utility {make_policy('utility').version}, rules {RULES_VERSION}"
    )


def playthrough(name):
    """For each scenario, the points after 200 s against `utility`, and a checksum of all actions."""
    policy, foe, lines = make_policy(name, seed=1), make_policy("utility"), {}
    for scenario in ("hero_battle", "unseen_skills"):
        battles, checksum = Battles(scenario, 3, seed=1), 0
        for _ in range(400):
            actions = np.hstack([policy.act(battles, 0), foe.act(battles, 1)])
            checksum = zlib.crc32(actions.astype(np.uint8).tobytes(), checksum)
            battles.step(actions)
        lines[scenario] = f"{' '.join(f'{red}-{blue}' for red, blue in battles.points)}, actions {checksum:08x}"
    return lines


@pytest.mark.parametrize("name", NAMES)
def test_a_version_plays_as_recorded(name):
    assert playthrough(name) == json.loads(RECORDS.read_text())[label(name)]


if __name__ == "__main__":
    known = json.loads(RECORDS.read_text())
    records = {label(name): known.get(label(name)) or playthrough(name) for name in NAMES}
    RECORDS.write_text(json.dumps(records, indent=2) + "\n")
