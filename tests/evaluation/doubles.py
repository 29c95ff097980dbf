"""Policies and scenarios whose results can be told beforehand."""

import os
import signal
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


class Doomed(Attacker):
    """Notes each Ray node that runs it, and kills its worker once, in mid-match."""

    def __init__(self, folder):
        self.folder, self.driver = Path(folder), os.getpid()

    def act(self, battles, team, heroes=None):
        if os.getpid() != self.driver and battles._batch.matches["tick"].max() > 0:
            import ray

            (self.folder / f"node-{ray.get_runtime_context().get_node_id()}").touch()
            try:
                (self.folder / "killed").touch(exist_ok=False)
                os.kill(os.getpid(), signal.SIGKILL)
            except FileExistsError:
                pass
        return super().act(battles, team)
