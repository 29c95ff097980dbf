"""Times JaxMARL's SMAX `2s3z` for `versus_smax.py`. It runs in an environment of its own, with `jaxmarl==0.2.0`.

Each line of standard input is `plain` or `heuristic`, a batch size and seconds; the answer is a line that gives
`rate` and agent-steps a second.
"""

import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
from jaxmarl import make
from jaxmarl.environments.smax import map_name_to_scenario

STEPS_PER_CALL = 100

jax.config.update("jax_compilation_cache_dir", str(Path(sys.prefix, "jax-cache")))


@cache
def player(kind: str, batch: int) -> Callable[[], int]:
    """A function that plays on with random actions, under jit, vmap and scan, and returns the agent-steps made."""
    env = make("SMAX" if kind == "plain" else "HeuristicEnemySMAX", scenario=map_name_to_scenario("2s3z"))

    def step(carry: Any, _: None) -> tuple[Any, None]:
        key, state, checksum = carry
        key, action_key, step_key = jax.random.split(key, 3)
        drawn = jax.random.randint(action_key, (len(env.agents), batch), 0, env.action_space(env.agents[0]).n)
        actions = dict(zip(env.agents, drawn, strict=True))
        observations, state, *_rest = jax.vmap(env.step)(jax.random.split(step_key, batch), state, actions)
        masks = jax.vmap(env.get_avail_actions)(state)
        # Without a result that depends on them, XLA would not compute observations and masks.
        checksum += sum(observations[agent].sum() + masks[agent].sum() for agent in env.agents)
        return (key, state, checksum), None

    scan = jax.jit(lambda carry: jax.lax.scan(step, carry, None, STEPS_PER_CALL)[0])
    key = jax.random.PRNGKey(0)
    carry = scan((key, jax.vmap(env.reset)(jax.random.split(key, batch))[1], jnp.float32(0)))

    def play() -> int:
        nonlocal carry
        carry = jax.block_until_ready(scan(carry))
        return STEPS_PER_CALL * batch * len(env.agents)

    play()
    play()
    return play


if __name__ == "__main__":
    for line in sys.stdin:
        kind, batch, seconds = line.split()
        play, steps = player(kind, int(batch)), 0
        start = time.process_time()
        while time.process_time() - start < float(seconds):
            steps += play()
        print("rate", steps / (time.process_time() - start), flush=True)
