import numpy as np
import pytest

import hb_env
from hb_baselines.learned.network import Architecture, layer_shapes
from hb_baselines.learned.saved import Description, Saved


@pytest.fixture(scope="session")
def drawn():
    """Makes a small saved policy whose weights are all large enough to matter."""

    def drawn(observation="utility", kind="shared", temperature=1.0, width=16):
        network, rng = Architecture(kind=kind, width=width, thing_width=8), np.random.default_rng(0)
        shapes = layer_shapes(network, observation)
        weights = {name: rng.normal(0, shape[1] ** -0.5, shape).astype(np.float32) for name, shape in shapes.items()}
        features = hb_env.feature_names(observation)
        description = Description(observation=observation, features=features, network=network, temperature=temperature)
        return Saved(description, weights)

    return drawn


@pytest.fixture
def fight():
    """Four matches of random builds, half a minute in."""
    battles, utility = hb_env.Battles("random_builds", 4, seed=0), hb_env.make_policy("utility")
    for _ in range(60):
        battles.step(np.hstack([utility.act(battles, 0), utility.act(battles, 1)]))
    return battles
