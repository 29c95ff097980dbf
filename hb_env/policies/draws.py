"""The dice with which a mixture's policies are drawn. They are not the match's own, which stay as they are."""

from hb_env.engine.dice import Dice, derive, uniform
from hb_env.engine.state import Match
from hb_env.jit.compile import entry
from hb_env.jit.memory import scratch
from hb_env.jit.records import Row, f32, i64


@entry
def roll_for_episodes(matches: Row[Match], rows: Row[i64], team: int, rolls: Row[f32]) -> None:
    dice = scratch(Dice)
    for number in range(len(rows)):
        match = matches[rows[number]]
        dice.state = derive(derive(match.seed, match.episode), -1 - team)
        rolls[number] = uniform(dice)
