"""Measures how the six rivals play, and how they fare against each other, `utility` and `planner`.

python scripts/results/rivals.py [styles] [matrix] [utility] [planner]
"""

from collections.abc import Callable
from itertools import combinations
from typing import Annotated

import numpy as np
import typer

from hb_baselines.evaluation import evaluate
from hb_env import Battles, make_policy
from hb_env.battles.access import records
from hb_env.engine.terms import TEAM_SIZE, Walk
from hb_env.errors import match_name

RIVALS = ("holder", "splitter", "turtle", "spiker", "kiter", "raider")
MATCHES, FEW = 1000, 200
CENTRE = 700.0
"""Within this of the middle of the arena, a hero counts as at the centre."""


def _style(name: str) -> dict[str, str]:
    """As red against `utility`. Shares of time are of the time that its heroes are alive."""
    battles, policy, foe = Battles("hero_battle", FEW), make_policy(name), make_policy("utility")
    heroes, sums, gap_sums = records(battles)["heroes"][:, :TEAM_SIZE], np.zeros(4), np.zeros(2)
    while not battles.done.all():
        battles.step(np.hstack([policy.act(battles, 0), foe.act(battles, 1)]))
        alive, x, y = heroes["is_alive"] & ~battles.done[:, None], heroes["x"], heroes["y"]
        is_central, is_running = np.hypot(x, y) < CENTRE, heroes["orders"]["walk"] == Walk.HEADING
        sums += [(alive & each).sum() for each in (True, is_central, ~is_central & (x < 0), is_running)]
        pairs = alive[:, :, None] & alive[:, None] & ~np.eye(TEAM_SIZE, dtype=bool)
        gap_sums += np.hypot(x[:, :, None] - x[:, None], y[:, :, None] - y[:, None])[pairs].sum(), pairs.sum()
    tallies, (central, home, running) = battles.tallies(), sums[1:] / sums[0]
    taken = tallies["damage_taken"][:, TEAM_SIZE:].sum(axis=0)
    return {
        "policy": f"`{name}`",
        "at the centre": f"{central:.0%}",
        "elsewhere in its own half": f"{home:.0%}",
        "in the foes' half": f"{1 - central - home:.0%}",
        "running away": f"{running:.0%}",
        "mean gap between allies": f"{gap_sums[0] / gap_sums[1]:,.0f}",
        "its damage that hits the monk": f"{taken[-1] / taken.sum():.0%}",
        "its points from kills": f"{tallies['kill_points'][:, 0].sum() / battles.points[:, 0].sum():.0%}",
    }


def _print(rows: list[dict[str, str]]) -> None:
    for cells in (rows[0], ["---"] * len(rows[0]), *(row.values() for row in rows)):
        print(f"| {' | '.join(cells)} |", flush=True)


def styles() -> None:
    _print([_style(name) for name in ("utility", *RIVALS)])


def matrix() -> None:
    scores = {(a, b): evaluate(a, b, matches=FEW).score for a, b in combinations(RIVALS, 2)}
    scores |= {(b, a): 1 - score for (a, b), score in scores.items()}
    _print([{"": f"`{a}`"} | {f"`{b}`": f"{scores[a, b]:.2f}" if a != b else "" for b in RIVALS} for a in RIVALS])


def utility() -> None:
    for name in RIVALS:
        print(evaluate(name, "utility", matches=MATCHES), flush=True)


def planner() -> None:
    for name in RIVALS:
        print(evaluate("planner", name, matches=MATCHES), flush=True)


PARTS: dict[str, Callable[[], None]] = {part.__name__: part for part in (styles, matrix, utility, planner)}


def main(parts: Annotated[list[str] | None, typer.Argument(help=f"Of {', '.join(PARTS)}.")] = None) -> None:
    for part in [match_name("part", each, PARTS) for each in parts or PARTS]:
        PARTS[part]()


if __name__ == "__main__":
    typer.run(main)
