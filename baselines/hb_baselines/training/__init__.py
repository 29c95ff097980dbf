"""Training a team's shared policy with PPO. This needs the `train` extra."""

from hb_env.errors import needs_extra

with needs_extra("train"):
    from hb_baselines.training.run import train
    from hb_baselines.training.settings import Settings, load_settings

__all__ = ["Settings", "load_settings", "train"]
