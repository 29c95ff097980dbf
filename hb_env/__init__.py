"""HeroBattle: a fast multi-agent reinforcement-learning environment whose skills rate themselves."""

from importlib import import_module
from typing import TYPE_CHECKING

import gymnasium
import pettingzoo

from hb_env.errors import InputError

if TYPE_CHECKING:
    from hb_env.battles import Battles
    from hb_env.envs.batch import make_batch
    from hb_env.observation.entities import feature_layout
    from hb_env.observation.layout import feature_names
    from hb_env.policies import make_policy

__all__ = ["Battles", "InputError", "feature_layout", "feature_names", "make_batch", "make_policy"]

# Loaded when first asked for, so that registering the environments does not import numba.
_HOMES = {
    "Battles": "battles",
    "feature_layout": "observation.entities",
    "feature_names": "observation.layout",
    "make_batch": "envs.batch",
    "make_policy": "policies",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


gymnasium.register(
    "hb_env/Army-v0",
    entry_point="hb_env.rosters.army.env:ArmyEnv",
    vector_entry_point="hb_env.rosters.army.env:make_vector",
)
gymnasium.register(
    "hb_env/HeroBattle-v0",
    entry_point="hb_env.envs.player:HeroBattleEnv",
    vector_entry_point="hb_env.envs.vector:HeroBattleVectorEnv",
)
pettingzoo.register("parallel", "hb_env/herobattle_v0", "hb_env.herobattle_v0:parallel_env")
pettingzoo.register("aec", "hb_env/herobattle_v0", "hb_env.herobattle_v0:env")
gymnasium.register(
    "hb_env/Party-v0",
    entry_point="hb_env.rosters.party.env:PartyEnv",
    vector_entry_point="hb_env.rosters.party.env:make_vector",
)
