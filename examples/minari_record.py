"""Records a policy's play on a task of the suite as a Minari data set, with the masks and the states.

    python examples/minari_record.py --task skirmish --policy utility --episodes 100

An episode is a team's: observations are (steps + 1, heroes, features), and actions (steps, heroes).
Needs `minari[hdf5]`, which keeps the data under `MINARI_DATASETS_PATH`, or else `~/.minari`.
"""

from collections.abc import Iterator

import minari
import numpy as np
import typer
from gymnasium.spaces import Box, MultiDiscrete
from minari.data_collector import EpisodeBuffer

from hb_baselines.suite import load_task, make_task
from hb_env import make_policy
from hb_env.envs.batch import Endings, Step, TeamBatch


def play(batch: TeamBatch, policy: str, seeds: range) -> Iterator[EpisodeBuffer]:
    """An episode for each seed, of a batch of one match."""
    player, heroes = make_policy(policy, seeds[0]), len(batch.heroes)
    for seed in seeds:
        seen: list[Step | Endings] = [step := batch.reset(seed=seed)]
        actions, rewards = [], []
        while not step.terminated[0]:
            actions.append(player.act(batch.battles, team=0, heroes=batch.heroes)[0, :heroes])
            step = batch.step(actions[-1][None])
            rewards.append(step.rewards[0, 0])
            seen.append(step.last if step.terminated[0] else step)
        yield EpisodeBuffer(
            seed=seed,
            observations=[each.observations[0] for each in seen],
            actions=actions,
            rewards=rewards,
            terminations=[False] * (len(rewards) - 1) + [True],
            truncations=[False] * len(rewards),
            infos={"action_mask": [each.masks[0] for each in seen], "state": [each.state[0] for each in seen]},
        )


def main(task: str = "skirmish", policy: str = "utility", episodes: int = 100, name: str = "", seed: int = 0) -> None:
    batch = make_task(task, 1)
    first = batch.reset()
    heroes, actions = first.masks.shape[1:]
    data = minari.create_dataset_from_buffers(
        name or f"herobattle/{task}/{policy}-v0",
        list(play(batch, policy, range(seed, seed + episodes))),
        observation_space=Box(-1, 1, first.observations.shape[1:], np.float32),
        action_space=MultiDiscrete([actions] * heroes),
        algorithm_name=policy,
        description=f"The training side of HeroBattle's task {task}, version {load_task(task).version}.",
    )
    print(f"{data.id}: {data.total_episodes} episodes, {data.total_steps} steps")


if __name__ == "__main__":
    typer.run(main)
