"""HeroBattle environments."""

import gymnasium

gymnasium.register(
    "hb_env/Army-v0",
    entry_point="hb_env.rosters.army.env:ArmyEnv",
    vector_entry_point="hb_env.rosters.army.env:make_vector",
)
