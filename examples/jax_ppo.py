"""PPO in JAX on a task of the suite. A rollout and its updates are one `jit` call, which steps the batch by callback.

    python examples/jax_ppo.py --out runs/jax
    PYTHONPATH=examples hb suite run jax_ppo:load:runs/jax/weights.safetensors ...

Needs `jax` and `optax`.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
import typer
from jax.experimental import io_callback
from safetensors.flax import load_file, save_file

from hb_baselines.learned import from_agent
from hb_baselines.suite import make_task
from hb_env.envs.batch import Step, TeamBatch
from hb_env.policies import Policy

GAMMA, LAMBDA, CLIP, ENTROPY, EPOCHS, MINIBATCHES, WIDTH = 0.99, 0.95, 0.2, 0.003, 2, 8, 128
OPTIMISER = optax.chain(optax.clip_by_global_norm(0.5), optax.adam(1e-3))
Weights = dict[str, jax.Array]


class Seen(NamedTuple):
    """A step as arrays of fixed shapes, each (matches, heroes, ...). The tasks' matches are never truncated."""

    observations: Any
    masks: Any
    rewards: Any
    ended: Any


def seen(step: Step) -> Seen:
    return Seen(step.observations, step.masks, step.rewards, step.terminated[:, None])


def jittable(batch: TeamBatch, first: Seen) -> Callable[[jax.Array], Seen]:
    """The matches live outside JAX, so their steps must be neither reordered nor dropped: hence `ordered`."""
    shapes = jax.eval_shape(lambda: first)
    return lambda actions: io_callback(lambda given: seen(batch.step(given)), shapes, actions, ordered=True)


def untrained(key: jax.Array, features: int, actions: int) -> Weights:
    shapes = {"first": (features, WIDTH), "second": (WIDTH, WIDTH), "actor": (WIDTH, actions), "critic": (WIDTH, 1)}
    keys = dict(zip(shapes, jax.random.split(key, len(shapes)), strict=True))
    gains = {"first": 1.0, "second": 1.0, "actor": 0.01, "critic": 1.0}
    weights = {name: jax.nn.initializers.orthogonal(gains[name])(keys[name], shapes[name]) for name in shapes}
    return weights | {"bias": jnp.zeros(actions).at[0].set(2.5)}  # towards carrying on, so that casts and walks finish


def network(weights: Weights, observations: Any, masks: Any) -> tuple[jax.Array, jax.Array]:
    """Log-probabilities and values."""
    hidden = jnp.tanh(jnp.tanh(observations @ weights["first"]) @ weights["second"])
    logits = jnp.where(masks, hidden @ weights["actor"] + weights["bias"], -1e9)
    return jax.nn.log_softmax(logits), (hidden @ weights["critic"])[..., 0]


def of_actions(log_probabilities: jax.Array, actions: jax.Array) -> jax.Array:
    return jnp.take_along_axis(log_probabilities, actions[..., None], axis=-1)[..., 0]


def loss(weights: Weights, samples: tuple[jax.Array, ...]) -> jax.Array:
    observations, masks, actions, before, advantages, returns = samples
    logs, values = network(weights, observations, masks)
    ratios = jnp.exp(of_actions(logs, actions) - before)
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    gain = jnp.minimum(ratios * advantages, ratios.clip(1 - CLIP, 1 + CLIP) * advantages)
    return jnp.mean(-gain + 0.5 * (values - returns) ** 2 + ENTROPY * (jnp.exp(logs) * logs).sum(axis=-1))


def collect(step: Callable[[jax.Array], Seen], weights: Weights, now: Seen, keys: jax.Array) -> tuple[Seen, Any, Any]:
    """Plays a step for each key. Gives the last step, the samples and the mean reward."""

    def play(now: Seen, key: jax.Array) -> tuple[Seen, Any]:
        logs, values = network(weights, now.observations, now.masks)
        actions = jax.random.categorical(key, logs)
        after = step(actions)
        samples = now.observations, now.masks, actions, of_actions(logs, actions)
        return after, (samples, (values, after.rewards, after.ended))

    def look_back(later: Any, this: Any) -> tuple[Any, jax.Array]:
        (advantages, next_values), (values, rewards, ended) = later, this
        advantages = rewards - values + GAMMA * ~ended * (next_values + LAMBDA * advantages)
        return (advantages, values), advantages

    now, (samples, (values, rewards, ended)) = jax.lax.scan(play, now, keys)
    _, last = network(weights, now.observations, now.masks)
    _, advantages = jax.lax.scan(look_back, (jnp.zeros_like(last), last), (values, rewards, ended), reverse=True)
    return (
        now,
        jax.tree.map(lambda x: jax.lax.collapse(x, 0, 3), (*samples, advantages, advantages + values)),
        rewards.mean(),
    )


def learn(weights: Weights, moments: Any, samples: Any, key: jax.Array) -> Any:
    def descend(learner: Any, rows: jax.Array) -> tuple[Any, None]:
        weights, moments = learner
        changes, moments = OPTIMISER.update(jax.grad(loss)(weights, jax.tree.map(lambda x: x[rows], samples)), moments)
        return (optax.apply_updates(weights, changes), moments), None

    orders = jax.vmap(lambda key: jax.random.permutation(key, len(samples[0])))(jax.random.split(key, EPOCHS))
    return jax.lax.scan(descend, (weights, moments), orders.reshape(EPOCHS * MINIBATCHES, -1))[0]


class Actor:
    def __init__(self, file: str) -> None:
        self.weights, self.rng = load_file(file), np.random.default_rng(0)

    def act(self, observations: np.ndarray, masks: np.ndarray, first: np.ndarray) -> np.ndarray:
        logs, _ = network(self.weights, observations, masks)
        return np.asarray(np.argmax(logs + self.rng.gumbel(size=logs.shape), axis=-1))


def load(file: str, observation: str = "utility") -> Policy:
    return from_agent(Actor(file), observation)


def main(
    out: Path = Path("runs/jax"),
    task: str = "three_against_four",
    batches: int = 100,
    matches: int = 128,
    steps: int = 64,
    seed: int = 0,
) -> None:
    """Each batch is `steps` steps, a multiple of 8, of each of the `matches`."""
    batch = make_task(task, matches, reward="shaped")
    now = seen(batch.reset(seed=seed))
    step = jittable(batch, now)

    @jax.jit
    def iterate(weights: Weights, moments: Any, now: Seen, key: jax.Array) -> Any:
        playing, learning = jax.random.split(key)
        now, samples, reward = collect(step, weights, now, jax.random.split(playing, steps))
        return *learn(weights, moments, samples, learning), now, reward

    first, *keys = jax.random.split(jax.random.key(seed), 1 + batches)
    weights = untrained(first, now.observations.shape[-1], now.masks.shape[-1])
    moments = OPTIMISER.init(weights)
    for number, key in enumerate(keys):
        weights, moments, now, reward = iterate(weights, moments, now, key)
        print(f"batch {number}: reward per step {reward:+.4f}")
    out.mkdir(parents=True, exist_ok=True)
    save_file(weights, out / "weights.safetensors")


if __name__ == "__main__":
    typer.run(main)
