"""The two policies that need no thought: `idle` and `random`."""

import numpy as np
from numpy.typing import NDArray

from hb_env.arguments import Heroes, lane_bits, seed_bits, team_number
from hb_env.battles import Battles
from hb_env.engine.dice import Dice, below, derive
from hb_env.engine.state import Match
from hb_env.engine.tables import Impact
from hb_env.engine.terms import TEAM_SIZE
from hb_env.jit.bits import count_bits, lowest_bit
from hb_env.jit.compile import entry, kernel
from hb_env.jit.memory import scratch
from hb_env.jit.records import Row, i64
from hb_env.observation.masks import legal_actions


@kernel
def seed_dice(dice: Dice, seed: int, match: Match, index: int) -> None:
    """A policy's dice come from its seed, the episode, the tick and the hero, so that it keeps no random state."""
    dice.state = derive(derive(derive(derive(seed, match.seed), match.episode), match.tick), index)


@kernel
def draw_bit(dice: Dice, bits: int) -> int:
    for _ in range(below(dice, count_bits(bits))):
        bits &= bits - 1
    return lowest_bit(bits)


@entry
def draw_actions(
    first: int, end: int, matches: Row[Match], impacts: Row[Impact], seed: int, team: int, lanes: int, actions: Row[i64]
) -> None:
    dice = scratch(Dice)
    for number in range(first, end):
        match = matches[number]
        for lane in range(TEAM_SIZE):
            if lanes & (1 << lane):
                hero = match.heroes[team * TEAM_SIZE + lane]
                seed_dice(dice, seed, match, hero.index)
                actions[number * TEAM_SIZE + lane] = draw_bit(dice, legal_actions(match, hero))


class Idle:
    """Always carries on."""

    version = 1

    def __init__(self, seed: int = 0) -> None:
        self._seed = seed_bits(seed)

    def act(self, battles: Battles, team: int, heroes: Heroes = None) -> NDArray[np.int64]:
        lane_bits(team_number(team), heroes)
        return np.zeros((battles.num_matches, TEAM_SIZE), np.int64)


class Random(Idle):
    """Takes each legal action with equal chance."""

    def act(self, battles: Battles, team: int, heroes: Heroes = None) -> NDArray[np.int64]:
        team, actions = team_number(team), np.zeros((battles.num_matches, TEAM_SIZE), np.int64)
        battles._batch.run(draw_actions, self._seed, team, lane_bits(team, heroes), actions)
        return actions
