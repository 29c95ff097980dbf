"""Learned policies: the saved ones, the shipped `ppo`, and users' own models. None of this needs torch."""

from hb_baselines.learned.policies import from_function, from_sb3, load, ppo

__all__ = ["from_function", "from_sb3", "load", "ppo"]
