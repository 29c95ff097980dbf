"""Trains MaskablePPO to edit suggested parties for all queries, and compares it with the seed on held-out opponents.

    python examples/party_sb3.py --steps 5120

Needs the `train` extra.
"""

import json
from typing import Any

import gymnasium as gym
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
from hb_env.rosters.party.edits import ACTION_SIZES, DONORS
from hb_env.rosters.party.env import PartyEnv
from hb_env.rosters.party.observation import HERO_FEATURES, SKILL_FEATURES

COPIES = 32
WIDTH = 64
KEEP_BUILD, KEEP_SKILL = 3.5, 3.0  # logits: an untrained policy then changes about one build and four skills
ENTROPY = 0.003
HERO_SIZE = len(HERO_FEATURES) + SLOTS * len(SKILL_FEATURES)
VALUES = sum(ACTION_SIZES)


def with_gains(env: Any, observation: Any) -> Any:
    """The observation describes the parties, and the ratings tell something of the edits on offer."""
    return np.append(observation, 10 * env.action_gains())


class Rated(gym.ObservationWrapper[Any, Any, Any]):
    def __init__(self, env: PartyEnv) -> None:
        super().__init__(env)
        self.observation_space = gym.spaces.Box(-np.inf, np.inf, (len(env.feature_names) + VALUES,))

    def observation(self, observation: Any) -> Any:
        env: Any = self.env
        return with_gains(env, observation) if env.episode else np.pad(observation, (0, VALUES))


class OverSeed(DummyVecEnv):
    """Plays all copies' matches in one batch, and rewards the gain over the seed, which the opponent sways less."""

    def __init__(self, copies: int, **options: Any) -> None:
        super().__init__([lambda: Rated(PartyEnv(reward="margin", **options))] * copies)
        self.seed_rewards: dict[str, float] = {}

    def step_wait(self) -> Any:
        envs: Any = [env.unwrapped for env in self.envs]
        queries = [json.dumps(env.current().query.to_json()) for env in envs]
        if new := {query: env for query, env in zip(queries, envs, strict=True) if query not in self.seed_rewards}:
            trials = [env.trial(env.current().suggestion.roster, env.np_random) for env in [*new.values()] * 6]
            self.seed_rewards |= zip(new, envs[0].judge(trials).reshape(6, -1).mean(0), strict=True)
        judge_together(envs, list(self.actions))
        observations, rewards, *rest = super().step_wait()
        return observations, 3 * (rewards - [self.seed_rewards[query] for query in queries]), *rest


def layer(inputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, WIDTH), nn.LayerNorm(WIDTH), nn.ReLU())


class Head(nn.Module):
    """The logits of one part of the action, from what it would replace and the rated gain of each offer.

    They start as those gains, so that exploration favours the promising edits.
    """

    def __init__(self, keep: float) -> None:
        super().__init__()
        self.keep, self.old = keep, nn.Linear(2 * WIDTH, WIDTH)
        self.gain, self.logit = nn.Linear(1, WIDTH), nn.Linear(WIDTH, 1)
        for weights in self.logit.parameters():
            weights.data.zero_()

    def forward(self, old: torch.Tensor, around: torch.Tensor, gains: torch.Tensor) -> torch.Tensor:
        old = self.old(torch.cat([old, around.unsqueeze(-2).expand_as(old)], -1))
        logits = self.logit((old.unsqueeze(-2) + self.gain(gains[..., 1:, None])).relu())
        return nn.functional.pad(logits[..., 0] + gains[..., 1:], (1, 0), value=self.keep)


class PartyNetwork(nn.Module):
    """All heroes share the layers that rate builds, and all slots those that rate skills."""

    latent_dim_pi, latent_dim_vf = VALUES, WIDTH

    def __init__(self, features: int) -> None:
        super().__init__()
        self.sizes = [features - 2 * TEAM_SIZE * HERO_SIZE - VALUES, 2 * TEAM_SIZE * HERO_SIZE, VALUES]
        self.skill, self.hero = layer(len(SKILL_FEATURES)), layer(HERO_SIZE)
        self.scene = layer(self.sizes[0] + 2 * WIDTH)
        self.builds, self.swaps = Head(KEEP_BUILD), Head(KEEP_SKILL)

    def forward(self, observations: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        query, sides, gains = torch.split(observations, self.sizes, 1)
        sides = sides.view(-1, 2, TEAM_SIZE, HERO_SIZE)  # the opponent's, then its own
        heroes, gains = self.hero(sides), gains.view(len(gains), TEAM_SIZE, -1)
        scene, own = self.scene(torch.cat([query, heroes.mean(2).flatten(1)], 1)), heroes[:, 1]
        skills = self.skill(sides[:, 1, :, len(HERO_FEATURES) :].unflatten(2, (SLOTS, -1)))
        builds = self.builds(own, scene, gains[:, :, : 1 + DONORS])
        swaps = self.swaps(skills, own, gains[:, :, 1 + DONORS :].unflatten(2, (SLOTS, -1)))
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


def untrained(steps: int, seed: int, scenario: str | None = None) -> MaskablePPO:
    """Its rollouts are no longer than `steps`."""
    torch.set_num_threads(1)
    copies = min(COPIES, steps)
    envs, rollout = OverSeed(copies, matches=2, scenario=scenario), min(4, steps // copies)
    settings: dict[str, Any] = {"n_steps": rollout, "batch_size": copies * rollout, "n_epochs": 4, "ent_coef": ENTROPY}
    model = MaskablePPO(PartyPolicy, envs, 2e-3, **settings, clip_range=0.4, normalize_advantage=False, seed=seed)
    envs.seed(seed * copies)  # so that no two seeds share episodes
    return model


def builder_of(model: MaskablePPO) -> Any:
    def build(env: Any, observation: Any, rng: np.random.Generator) -> Any:
        action, _ = model.predict(with_gains(env, observation), action_masks=env.action_masks(), deterministic=True)
        return env.propose(action).roster

    return build


def main(steps: int = 5120, episodes: int = 200, scenario: str | None = None, seed: int = 0) -> None:
    builders = {"seed": cbr_seed, "PPO": builder_of(untrained(steps, seed, scenario).learn(steps))}
    held_out = PartyEnv(held_out=True, scenario=scenario)
    before, after = compare(held_out, builders, range(10**6, 10**6 + episodes)).values()
    for name, rewards in {"CBR seed": before, "PPO": after, "PPO - CBR seed": after - before}.items():
        print(f"{name:15} {Estimate.of(rewards)}")


if __name__ == "__main__":
    typer.run(main)
