"""Runs a clone of EPyMARL, unchanged, on a task of the suite. What follows the clone's path is EPyMARL's own.

    python examples/epymarl_qmix.py ../epymarl --config=qmix with buffer_size=200 save_model=True
    PYTHONPATH=examples hb suite run epymarl_qmix:load:results/models/RUN/STEP/agent.th ...

It registers `SmacEnv`, and gives EPyMARL the settings in `epymarl.yaml`.
"""

import runpy
import sys
from functools import partial
from importlib import import_module
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import linear

from hb_baselines.learned import from_agent
from hb_baselines.suite import make_task
from hb_env.envs.smac import SmacEnv
from hb_env.policies import Policy


class Greedy:
    """The network of `qmix.yaml`: three dense layers, on a hero's observation and its one-hot number."""

    def __init__(self, file: str) -> None:
        self.weights = torch.load(file, map_location="cpu", weights_only=True)

    def act(self, observations: np.ndarray, masks: np.ndarray, first: np.ndarray) -> np.ndarray:
        matches, heroes, features = observations.shape
        numbers = torch.eye(heroes, self.weights["fc1.weight"].shape[1] - features).expand(matches, -1, -1)
        values = torch.cat([torch.tensor(observations), numbers], dim=-1)
        for layer in ("fc1", "rnn", "fc2"):
            values = linear(values, self.weights[f"{layer}.weight"], self.weights[f"{layer}.bias"])
            values = values if layer == "fc2" else values.relu()
        return np.asarray(np.where(masks, values, -np.inf).argmax(axis=-1))


def load(file: str, observation: str = "utility") -> Policy:
    return from_agent(Greedy(file), observation)


if __name__ == "__main__":
    source = Path(sys.argv[1], "src").resolve()
    sys.path.insert(0, str(source))
    import_module("envs").REGISTRY["hb_env"] = partial(SmacEnv, make=make_task)
    sys.argv[:2] = str(source / "main.py"), f"--env-config={Path(__file__).resolve().with_name('epymarl')}"
    runpy.run_path(sys.argv[0], run_name="__main__")
