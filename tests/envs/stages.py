"""Scenario files and small policies that the tests of the environments share."""

from pathlib import Path

import numpy as np

from hb_env.engine.terms import Action

SCENARIOS = ["hero_battle", "skirmish", "duel", "random_builds", "unseen_skills"]
STAGES = Path(__file__).parent / "scenarios"
UNEVEN = str(STAGES / "three_against_one.toml")
LAST_BLOW = str(STAGES / "last_blow.toml")
SHORT_CLOCK = str(STAGES / "short_clock.toml")
FIRST_SKILL = int(Action.SKILL)
"""The first slot on the first target."""

OPTIONS = [
    *({"scenario": name} for name in SCENARIOS),
    {"scenario": UNEVEN},
    {"scenario": SHORT_CLOCK},
    {"red": ["monk"], "blue": ["warrior", "elementalist", "monk"]},
    {"observation": "raw"},
    {"reward": "win"},
    {"reward": "shaped"},
    {"max_cycles": 3},
]


def label(options):
    return ",".join(f"{key}={Path(str(value)).stem}" for key, value in options.items())


def legal_actions(masks, rng):
    """One legal action for each mask, all equally likely."""
    return np.argmax(masks * (rng.random(masks.shape, np.float32) + 1), axis=-1)


class Always:
    """A policy that gives every hero the same action, and notes what it was asked."""

    def __init__(self, action):
        self.action = action
        self.calls = []

    def act(self, battles, team, heroes=None):
        self.calls.append((team, heroes))
        return np.full((battles.num_matches, 4), self.action)
