"""Trains MaskablePPO to edit suggested parties for all queries, and compares it with the seed on held-out opponents.

    python examples/party_sb3.py --steps 3072

Needs the `train` extra.
"""

import json
from typing import Any

import numpy as np
import torch
import typer
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.vec_env import DummyVecEnv
from torch import nn

from hb_baselines.rosters import Estimate, cbr_seed, compare
from hb_env.engine.terms import SLOTS, TEAM_SIZE
from hb_env.rosters.cbr.env import judge_together
from hb_env.rosters.party.edits import ACTION_SIZES, ALTERNATIVES, DONORS
from hb_env.rosters.party.env import PartyEnv
from hb_env.rosters.party.observation import HERO_FEATURES, SKILL_FEATURES

COPIES = 32
WIDTH = 64
KEEP_BUILD, KEEP_SKILL = 3.2, 4.2  # logits: an untrained policy then changes about one build and two skills
ENTROPY = 0.03
HERO_SIZE = len(HERO_FEATURES) + SLOTS * len(SKILL_FEATURES)


class Gains(DummyVecEnv):
    """Plays all copies' matches in one batch, and rewards the gain over the seed, which the opponent sways less."""

    def __init__(self, copies: int, **options: Any) -> None:
        super().__init__([lambda: PartyEnv(reward="margin", **options)] * copies)
        self.seed_rewards: dict[str, float] = {}

    def seed_reward(self, env: Any) -> float:
        episode = env.current()
        if (query := json.dumps(episode.query.to_json())) not in self.seed_rewards:
            trials = [env.trial(episode.suggestion.roster, env.np_random) for _ in range(8)]
            self.seed_rewards[query] = env.judge(trials).mean()
        return self.seed_rewards[query]

    def step_wait(self) -> Any:
        envs: Any = self.envs
        before = np.array([self.seed_reward(env) for env in envs], np.float32)
        judge_together(envs, list(self.actions))
        observations, rewards, *rest = super().step_wait()
        return observations, 3 * (rewards - before), *rest


def layer(inputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, WIDTH), nn.LayerNorm(WIDTH), nn.ReLU())


class PartyNetwork(nn.Module):
    """All heroes share the layers that rate builds, and all slots those that rate skills."""

    latent_dim_pi, latent_dim_vf = sum(ACTION_SIZES), WIDTH

    def __init__(self, features: int) -> None:
        super().__init__()
        self.query_size = features - 2 * TEAM_SIZE * HERO_SIZE
        self.skill, self.hero = layer(len(SKILL_FEATURES)), layer(HERO_SIZE)
        self.scene = layer(self.query_size + 2 * WIDTH)
        self.builds = nn.Sequential(layer(2 * WIDTH), nn.Linear(WIDTH, 1 + DONORS))
        self.swaps = nn.Sequential(layer(2 * WIDTH), nn.Linear(WIDTH, 1 + ALTERNATIVES))
        for head, keep in ((self.builds, KEEP_BUILD), (self.swaps, KEEP_SKILL)):
            weight, bias = head[-1].parameters()
            weight.data.zero_()
            bias.data.zero_()[0] = keep

    def forward(self, observations: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        query, sides = observations[:, : self.query_size], observations[:, self.query_size :]
        sides = sides.view(-1, 2, TEAM_SIZE, HERO_SIZE)  # the opponent's, then its own
        heroes = self.hero(sides)
        scene, own = self.scene(torch.cat([query, heroes.mean(2).flatten(1)], 1)), heroes[:, 1]
        skills = self.skill(sides[:, 1, :, len(HERO_FEATURES) :].unflatten(2, (SLOTS, -1)))
        builds = self.builds(torch.cat([own, scene[:, None].expand_as(own)], 2))
        swaps = self.swaps(torch.cat([skills, own[:, :, None].expand_as(skills)], 3))
        return torch.cat([builds, swaps.flatten(2)], 2).flatten(1), scene.detach()

    def forward_actor(self, observations: torch.Tensor) -> torch.Tensor:
        return self.forward(observations)[0]

    def forward_critic(self, observations: torch.Tensor) -> torch.Tensor:
        return self.forward(observations)[1]


class PartyPolicy(MaskableActorCriticPolicy):
    def _build(self, lr_schedule: Any) -> None:
        self.ortho_init = False
        super()._build(lr_schedule)
        self.action_net = nn.Identity()  # the network gives the logits itself

    def _build_mlp_extractor(self) -> None:
        self.mlp_extractor = PartyNetwork(self.features_dim)  # type: ignore[assignment]


def train(steps: int, seed: int, scenario: str | None = None) -> MaskablePPO:
    torch.set_num_threads(1)
    copies = min(COPIES, steps)
    envs, rollout = Gains(copies, matches=2, scenario=scenario), min(4, steps // copies)
    settings: dict[str, Any] = {"n_steps": rollout, "batch_size": copies * rollout, "n_epochs": 4, "ent_coef": ENTROPY}
    model = MaskablePPO(PartyPolicy, envs, 2e-3, **settings, clip_range=0.4, normalize_advantage=False, seed=seed)
    envs.seed(seed * copies)  # so that no two seeds share episodes
    return model.learn(steps)


def builder_of(model: MaskablePPO) -> Any:
    def build(env: Any, observation: Any, rng: np.random.Generator) -> Any:
        action, _ = model.predict(observation, action_masks=env.action_masks(), deterministic=True)
        return env.propose(action).roster

    return build


def main(steps: int = 3072, episodes: int = 200, scenario: str | None = None, seed: int = 0) -> None:
    builders = {"seed": cbr_seed, "PPO": builder_of(train(steps, seed, scenario))}
    held_out = PartyEnv(held_out=True, scenario=scenario)
    before, after = compare(held_out, builders, range(10**6, 10**6 + episodes)).values()
    for name, rewards in {"CBR seed": before, "PPO": after, "PPO - CBR seed": after - before}.items():
        print(f"{name:15} {Estimate.of(rewards)}")


if __name__ == "__main__":
    typer.run(main)
