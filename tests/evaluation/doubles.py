"""Policies and scenarios whose results can be told beforehand."""

import os
import signal
import time
from pathlib import Path

import numpy as np

from hb_env.engine.terms import Action

# One hit kills, the heroes start in reach, and the clock allows a few swings.
SUDDEN_DEATH = """
version = 1
base = "duel"

[rules]
clock_s = 4

[[red]]
build = "warrior"
position = [-100, 600]
health = {red_health}

[[blue]]
build = "warrior"
position = [100, 600]
health = 1
"""

# Both start on a tiny shrine, and whoever holds it alone for a moment wins.
LAST_ON_THE_SHRINE = """
version = 1
base = "duel"

[rules]
clock_s = 4
capture_s = 0.25
morale_s = 0.25
shrine_radius = 50

[[red]]
build = "warrior"
position = [0, 0]

[[blue]]
build = "warrior"
position = [0, 0]
"""


class Attacker:
    version = "7b"

    def act(self, battles, team, heroes=None):
        return np.full((battles.num_matches, 4), Action.ATTACK)


class Spy(Attacker):
    """Notes the seed and colour of every match that it starts."""

    def __init__(self):
        self.met = []

    def act(self, battles, team, heroes=None):
        matches = battles._batch.matches
        self.met += [(seed, team) for seed in matches["seed"][matches["tick"] == 0].tolist()]
        return super().act(battles, team)


class Chatty(Attacker):
    def act(self, battles, team, heroes=None):
        print("thinking")
        return super().act(battles, team)


class Misshapen:
    def act(self, battles, team, heroes=None):
        return np.zeros(4, int)


def wait_for(path):
    for _ in range(1200):
        if path.exists():
            return
        time.sleep(0.1)
    raise TimeoutError(path)


class Doomed(Attacker):
    """In mid-match on a cluster: on one node it holds its job until the node dies, and on the other it kills its
    worker once."""

    def __init__(self, folder, dying_node):
        self.folder, self.dying_node, self.driver = Path(folder), dying_node, os.getpid()

    def act(self, battles, team, heroes=None):
        if os.getpid() != self.driver and battles._batch.matches["tick"].max() > 0:
            import ray

            if ray.get_runtime_context().get_node_id() == self.dying_node:
                (self.folder / "held").touch()
                wait_for(self.folder / "never")
            wait_for(self.folder / "held")
            if not (self.folder / "killed").exists():
                (self.folder / "killed").touch()
                os.kill(os.getpid(), signal.SIGKILL)
        return super().act(battles, team)
