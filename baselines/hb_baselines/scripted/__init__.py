"""The hand-written policies. Each name here makes one from a seed, for the entry-point group `hb_env.policies`."""

from functools import partial

from hb_baselines.scripted.policies import Planner, Utility

utility = partial(Utility, "utility")
capper = partial(Utility, "capper")
brawler = partial(Utility, "brawler")
camper = partial(Utility, "camper")
planner_easy = partial(Planner, "planner-easy")
planner = partial(Planner, "planner")
planner_hard = partial(Planner, "planner-hard")
