"""The matches that a stage learns in. A score counts both colours, so where they differ, both are learned."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np
from numpy.typing import NDArray

from hb_baselines.simple import Idle
from hb_baselines.training.settings import Settings
from hb_env.content.scenarios import Scenario, load_scenario
from hb_env.engine.terms import TEAM_SIZE
from hb_env.envs.batch import Step, TeamBatch
from hb_env.envs.host import BLUE, RED, Host
from hb_env.policies import Policy


def _colours(scenario: Scenario) -> tuple[int, ...]:
    """Red alone, if the teams always have the same party, and begin alike."""
    kits, (starts,) = scenario.lineups["kits"], scenario.setup["starts"]
    turned = starts[TEAM_SIZE:].copy()
    turned["x"], turned["y"] = -turned["x"], -turned["y"]
    is_mirrored = (kits[:, :TEAM_SIZE] == kits[:, TEAM_SIZE:]).all() and (starts[:TEAM_SIZE] == turned).all()
    return (RED,) if is_mirrored else (RED, BLUE)


@dataclass
class Side:
    """One team's part in a batch of one scenario. Each of its heroes has a row in a rollout, match by match."""

    scenario: str
    host: Host
    batch: TeamBatch
    latest: Step
    rows: slice

    def meet(self, opponent: Policy) -> None:
        """It takes over the matches under way."""
        self.host.opponents_for(opponent).replace(opponent)

    def ask(self, teacher: Policy) -> NDArray[np.int64]:
        """The action that it would take in each row."""
        return teacher.act(self.host.battles, self.host.team).take(self.host.heroes, axis=1, mode="wrap").ravel()

    def play(self, actions: NDArray[np.int64]) -> None:
        """Takes the actions of all the rollout's rows."""
        self.latest = self.batch.step(actions[self.rows].reshape(self.batch.num_matches, -1))


def parts_of(names: Sequence[str]) -> list[tuple[str, Scenario, int]]:
    """The name, the scenario and the team of each side."""
    scenarios = {name: load_scenario(name) for name in dict.fromkeys(names)}
    return [(name, scenarios[name], team) for name in names for team in _colours(scenarios[name])]


def make_sides(settings: Settings, names: Sequence[str], rng: np.random.Generator) -> list[Side]:
    """The scenarios share the matches equally, and so do the colours of one. Each share is rounded up."""
    parts = parts_of(names)
    sides: list[Side] = []
    for name, scenario, team in parts:
        host = Host(
            ceil(settings.ppo.matches / len(names) / len(_colours(scenario))),
            max(settings.threads // len(parts), 1),
            scenario=scenario,
            opponent=Idle(),
            observation=settings.observation,
            reward=settings.reward,
            team=team,
        )
        batch, first = TeamBatch(host, int(rng.integers(2**32))), sides[-1].rows.stop if sides else 0
        step = batch.reset()
        sides.append(Side(name, host, batch, step, slice(first, first + step.rewards.size)))
    return sides
