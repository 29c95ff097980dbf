"""Learned policies: the saved ones, the shipped `ppo`, and users' own models. Only the last need torch."""

from hb_baselines.learned.agents import from_agent
from hb_baselines.learned.models import from_sb3
from hb_baselines.learned.policies import from_function, load, ppo

__all__ = ["from_agent", "from_function", "from_sb3", "load", "ppo"]
