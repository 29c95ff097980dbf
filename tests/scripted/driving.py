"""Letting a policy play red in a staged scene, while blue carries on."""

import numpy as np

from hb_env import make_policy

SHRINES = {"centre_pips": 2, "pairs": [{"position": [-3000, 2000]}]}


def tactician(**search):
    """The planner without its search for posts, so that a staged hero stays in its scene."""
    return make_policy("planner")._with(rollouts=0, **search)


def choices(policy, scene, heroes=None):
    """The name of each red hero's action."""
    actions = policy.act(scene.battles, 0, heroes)[0]
    return [scene.battles.action_names(0, lane)[action] for lane, action in enumerate(actions)]


def drive(policy, scene, seconds, heroes=None):
    """Plays on. Returns the skills that each red hero completed, in order."""
    battles, end, used = scene.battles, scene.time + seconds, [[], [], [], []]
    while scene.time < end and not battles.done[0]:
        before, actions = battles.tallies()["skill_uses"][0], policy.act(battles, 0, heroes)
        battles.step(np.hstack([actions, np.zeros_like(actions)]))
        for lane, slot in np.argwhere(battles.tallies()["skill_uses"][0, :4] > before[:4]):
            used[lane].append(getattr(scene, f"red_{lane}").skills[slot]["name"])
    return used


def play(battles, red, blue, steps):
    for _ in range(steps):
        battles.step(np.hstack([red.act(battles, 0), blue.act(battles, 1)]))
    return battles
