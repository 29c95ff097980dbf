"""Trains PPO to edit the party suggested for one strong opponent, and compares it with the unedited suggestion.

    python examples/party_sb3.py --steps 1536

Needs the `train` extra.
"""

from typing import Any

import numpy as np
import torch
import typer
from stable_baselines3 import PPO

from hb_baselines.rosters import Estimate, cbr_seed, compare
from hb_env.rosters.party.env import PartyEnv

KEEP_LOGIT = 4.0  # an untrained policy then makes about three edits, and so starts near the suggestion


def main(
    steps: int = 1536,
    episodes: int = 50,
    opponent: str = "monk,nuker,nuker,interrupter",
    arena: str = "courtyard",
    scenario: str | None = None,
    seed: int = 0,
) -> None:
    torch.set_num_threads(1)
    env = PartyEnv(query={"opponent": opponent, "arena": arena}, matches=2, scenario=scenario)
    model = PPO("MlpPolicy", env, n_steps=min(steps, 64), batch_size=min(steps, 64), learning_rate=1e-3, seed=seed)
    with torch.no_grad():
        for logits in model.policy.get_parameter("action_net.bias").split(env.action_space.nvec.tolist()):
            logits[0] = KEEP_LOGIT
    model.learn(steps)

    def edited(env: Any, observation: Any, rng: np.random.Generator) -> Any:
        action, _ = model.predict(observation, deterministic=True)
        return env.propose(action).roster

    before, after = compare(env, {"seed": cbr_seed, "PPO": edited}, range(10**6, 10**6 + episodes)).values()
    for name, rewards in {"CBR seed": before, "PPO": after, "PPO - CBR seed": after - before}.items():
        print(f"{name:15} {Estimate.of(rewards)}")


if __name__ == "__main__":
    typer.run(main)
