"""The hand-written policies. Each name here makes one from a seed, for the entry-point group `hb_env.policies`."""

from functools import partial

from hb_baselines.scripted.policies import from_settings

utility = partial(from_settings, file="utility")
capper = partial(from_settings, file="capper")
brawler = partial(from_settings, file="brawler")
camper = partial(from_settings, file="camper")
holder = partial(from_settings, file="holder")
splitter = partial(from_settings, file="splitter")
turtle = partial(from_settings, file="turtle")
spiker = partial(from_settings, file="spiker")
kiter = partial(from_settings, file="kiter")
raider = partial(from_settings, file="raider")
planner_easy = partial(from_settings, file="planner-easy")
planner = partial(from_settings, file="planner")
planner_hard = partial(from_settings, file="planner-hard")
