"""What `hb bench` and the comparison with SMAX time: each layer of the package, replaying real play.

The matches of a workload start from all stages of the utility AI's play against itself. That AI then plays on, and its
actions are recorded. Timing replays them, so it covers steps, resets, observations, masks and any scripted opponent.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from hb_env import Battles, herobattle_v0, make_batch, make_policy
from hb_env.engine.terms import TEAM_SIZE

Actions = NDArray[np.int64]

_SOURCE_MATCHES, _SAMPLES, _STEPS_APART = 64, 64, 25
_FEWEST_STEPS = 4
OPPONENTS = {"utility": 1, "ppo": 4, "planner": 8, "planner-hard": 24}
"""With how many times shorter a recording against each is, since it takes that much longer to play."""


def _utility_actions(battles: Battles, teams: int) -> Actions:
    utility = make_policy("shipped:utility")
    return np.hstack([utility.act(battles, team) for team in range(teams)])


@cache
def _stages_of_play(scenario: str) -> Battles:
    battles, stages = Battles(scenario, _SOURCE_MATCHES), Battles(scenario, _SOURCE_MATCHES * _SAMPLES)
    for rows in np.split(np.random.default_rng(0).permutation(stages.num_matches).argsort(), _SAMPLES):
        for _ in range(_STEPS_APART):
            battles.reset(battles.step(_utility_actions(battles, teams=2)).done)
        stages.restore(battles.snapshot(), rows)
    return stages


@dataclass
class Workload:
    battles: Battles
    scenario: str
    step: Callable[[Any], object]
    agents: int
    """In each match."""
    script: list[Any]

    def rewind(self) -> None:
        stages = _stages_of_play(self.scenario)
        self.battles.restore(stages.snapshot(np.arange(self.battles.num_matches) % stages.num_matches))

    def record(self, match_steps: int, choose: Callable[[], Any]) -> "Workload":
        self.rewind()
        for _ in range(max(match_steps // self.battles.num_matches, _FEWEST_STEPS)):
            self.script.append(choose())
            self.step(self.script[-1])
        return self

    def rate(self, seconds: float, clock: Callable[[], float] = time.perf_counter) -> float:
        """Agent-steps a second, over as many whole replays as it takes to fill `seconds`."""
        taken, steps = 0.0, 0
        while taken < seconds or not steps:
            self.rewind()
            start = clock()
            for actions in self.script:
                self.step(actions)
            taken, steps = taken + clock() - start, steps + len(self.script)
        return steps * self.battles.num_matches * self.agents / taken


def _present(battles: Battles, teams: int) -> NDArray[np.intp]:
    return np.flatnonzero(battles.present[0, : teams * TEAM_SIZE])


def batch(scenario: str, matches: int, match_steps: int, threads: int = 1, kind: str | None = "utility") -> Workload:
    """`Battles`, with every hero's observation of this kind, if any, written into the same arrays each step."""
    battles = Battles(scenario, matches, threads=threads)
    out = None if kind is None else battles.observe(kind=kind)

    def step(actions: Actions) -> None:
        battles.reset(battles.step(actions).done)
        if kind is not None:
            battles.observe(out, kind=kind)

    workload = Workload(battles, scenario, step, len(_present(battles, teams=2)), [])
    return workload.record(match_steps, lambda: _utility_actions(battles, teams=2))


def learners(scenario: str, matches: int, match_steps: int, opponent: str, threads: int = 1) -> Workload:
    """Red's heroes through `make_batch`, against one of `OPPONENTS`. Each step is held until the next is there."""
    teams = make_batch(scenario, matches, opponent=f"shipped:{opponent}", threads=threads)
    heroes, held = _present(teams.battles, teams=1), [teams.reset(seed=0)]

    def step(actions: Actions) -> None:
        held[0] = teams.step(actions)

    workload = Workload(teams.battles, scenario, step, len(heroes), [])
    return workload.record(
        match_steps // OPPONENTS[opponent], lambda: _utility_actions(teams.battles, teams=1).take(heroes, axis=1)
    )


def players(scenario: str, matches: int, match_steps: int, threads: int = 1) -> Workload:
    """`gym.make_vec` with its defaults: one agent in each match, and a planner on either side. No flag is moved."""
    env: Any = gym.make_vec("hb_env/HeroBattle-v0", matches, scenario=scenario, threads=threads)
    env.reset(seed=0)
    workload = Workload(env.battles, scenario, env.step, 1, [])
    return workload.record(
        match_steps // (2 * OPPONENTS["planner"]), lambda: _utility_actions(env.battles, teams=1) * [1, 0, 0, 0]
    )


def sb3_rows(scenario: str, matches: int, match_steps: int, threads: int = 1) -> Workload:
    """Red's heroes through `TeamVecEnv` against the utility AI, called as MaskablePPO calls it."""
    from hb_baselines.sb3 import TeamVecEnv

    env = TeamVecEnv(scenario, matches, opponent="shipped:utility", seed=0, threads=threads)
    heroes = _present(env.battles, teams=1)
    env.reset()
    workload = Workload(env.battles, scenario, lambda actions: (env.step(actions), env.action_masks()), len(heroes), [])
    return workload.record(match_steps, lambda: _utility_actions(env.battles, teams=1)[:, heroes].ravel())


def one_match(scenario: str, match_steps: int) -> Workload:
    """`parallel_env()`, with every hero an agent."""
    env = herobattle_v0.parallel_env(scenario)
    heroes = _present(env.battles, teams=2)

    def step(actions: dict[str, int]) -> None:
        env.step(actions)
        if not env.agents:
            env.reset(seed=0)

    def choose() -> dict[str, int]:
        return dict(zip(env.agents, _utility_actions(env.battles, teams=2)[0, heroes].tolist(), strict=True))

    env.reset(seed=0)
    return Workload(env.battles, scenario, step, len(heroes), []).record(match_steps, choose)
