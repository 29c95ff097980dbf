"""Times JaxMARL's own IPPO on SMAX `2s3z`. It runs in an environment of its own, and docs/speed.md has the commands.

Its arguments are a checkout of JaxMARL 0.2.0, and any changes to the baseline's settings, such as `UPDATE_EPOCHS=1`.
The first update, which waits for compilation, is not counted.
"""

import runpy
import sys
import time
from pathlib import Path

import jax
import wandb
from omegaconf import OmegaConf

UPDATES = 4

if __name__ == "__main__":
    folder = Path(sys.argv[1], "baselines", "IPPO")
    given = OmegaConf.merge(OmegaConf.load(folder / "config/ippo_rnn_smax.yaml"), OmegaConf.from_dotlist(sys.argv[2:]))
    config = OmegaConf.to_container(given)
    config["TOTAL_TIMESTEPS"] = UPDATES * config["NUM_STEPS"] * config["NUM_ENVS"]
    ends: list[float] = []
    wandb.log = lambda figures: ends.append(time.process_time())  # The baseline logs once after each update.
    train = runpy.run_path(str(folder / "ippo_rnn_smax.py"))["make_train"](config)
    (state, *_), _ = jax.block_until_ready(jax.jit(train)(jax.random.PRNGKey(0)))["runner_state"]
    jax.effects_barrier()
    rate = (len(ends) - 1) * config["NUM_STEPS"] * config["NUM_ACTORS"] / (ends[-1] - ends[0])
    print(f"{rate:,.0f} samples a second, with {sum(each.size for each in jax.tree.leaves(state.params)):,} weights")
