"""Plays legal random actions in `HeroBattle-v0` under Gymnasium's vector wrappers, in one batch and in processes.

    python examples/gymnasium_vector.py

The two give the same episodes.
"""

import gymnasium as gym
import numpy as np
import typer
from gymnasium.wrappers.vector import NormalizeObservation, NormalizeReward, RecordEpisodeStatistics

import hb_env  # noqa: F401 - registers the environments


def play(mode: str, scenario: str, copies: int, steps: int, seed: int) -> list[float]:
    envs = gym.make_vec("hb_env/HeroBattle-v0", copies, mode, scenario=scenario, opponent="utility", allies="utility")
    statistics = RecordEpisodeStatistics(envs)
    envs = NormalizeReward(NormalizeObservation(statistics))
    space = envs.single_action_space
    space.seed(seed)
    bounds = np.cumsum(space.nvec)[:-1]  # the mask is flat, and `sample` takes one for each part of the action
    _, infos = envs.reset(seed=seed)
    for _ in range(steps):
        actions = np.array([space.sample(tuple(np.split(mask, bounds))) for mask in infos["action_mask"]])
        *_, infos = envs.step(actions)
    envs.close()
    return [float(each) for each in statistics.return_queue]


def main(scenario: str = "skirmish", copies: int = 2, steps: int = 400, seed: int = 0) -> None:
    for mode in ("vector_entry_point", "async"):
        print(f"{mode}: returns {play(mode, scenario, copies, steps, seed)}")


if __name__ == "__main__":
    typer.run(main)
