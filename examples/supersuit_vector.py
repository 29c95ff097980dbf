"""Stacks frames with SuperSuit, and runs copies of the match in two processes, with a row for each hero.

    python examples/supersuit_vector.py

Needs `supersuit`.
"""

import numpy as np
import supersuit
import typer

from hb_env import herobattle_v0


def main(copies: int = 4, steps: int = 400, processes: int = 2, seed: int = 0) -> None:
    env = supersuit.frame_stack_v1(herobattle_v0.parallel_env("skirmish"), 3)
    envs = supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(env), copies, num_cpus=processes)
    envs.action_space.seed(seed)
    observations, infos = envs.reset(seed=seed)
    results = []
    for _ in range(steps):
        actions = np.array([envs.action_space.sample(info["action_mask"]) for info in infos])
        observations, _, _, _, infos = envs.step(actions)
        results += [info["result"] for info in infos if "result" in info]
    envs.close()
    print(f"observations {observations.shape}; {len(results)} heroes finished, whose results sum to {sum(results)}")


if __name__ == "__main__":
    typer.run(main)
