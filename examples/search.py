"""A policy that searches: it plays each of a few plans out on copies of the match, and follows the one that does best.

    python examples/search.py --scenario skirmish

The copies get dice of their own, so the search knows no roll of the real match. All plans meet the same dice, so they
differ by the plan alone.
"""

import time

import numpy as np
import typer
from numpy.typing import NDArray

from hb_baselines.evaluation import evaluate
from hb_env import Battles, make_policy

UTILITY = make_policy("utility")
CENTRE = (0, 0)
PLANS = [(), (0,), (1,), (0, 1)]
"""The heroes that a flag holds on the centre's shrine. The utility AI fights for them, and moves the others."""


def follow(battles: Battles, team: int, plans: NDArray[np.intp]) -> None:
    """Sets each match to its plan."""
    battles.set_flags("free", heroes=range(4 * team, 4 * team + 4))
    for number, held in enumerate(PLANS):
        battles.set_flags(CENTRE, heroes=[4 * team + hero for hero in held], matches=plans == number)


class Search:
    """Plays a whole team. Every `review` steps it tries each plan `samples` times, for `horizon` steps."""

    def __init__(self, scenario: str, samples: int = 4, horizon: int = 40, review: int = 8) -> None:
        self.scenario, self.samples, self.horizon, self.review = scenario, samples, horizon, review
        self.battles: Battles | None = None
        self.steps = self.rollouts = 0

    def act(self, battles: Battles, team: int, heroes: object = None) -> NDArray[np.int64]:
        self.steps, self.battles = self.steps + 1 if battles is self.battles else 0, battles
        playing = np.flatnonzero(~battles.done)
        if self.steps % self.review == 0 and playing.size:
            plans = np.zeros(battles.num_matches, np.intp)
            plans[playing] = self.values(battles, playing, team).argmax(axis=1)
            follow(battles, team, plans)
        return UTILITY.act(battles, team)

    def values(self, battles: Battles, matches: NDArray[np.intp], team: int) -> NDArray[np.float64]:
        """(matches, plans): the mean reward that each plan earns against the utility AI."""
        match, plan, sample = np.indices((len(matches), len(PLANS), self.samples)).reshape(3, -1)
        futures = Battles(self.scenario, len(match), reward="shaped")
        futures.restore(battles.snapshot(matches[match]), seed=sample)
        follow(futures, team, plan)
        earned = np.zeros(len(match))
        for _ in range(self.horizon):
            earned += futures.step(np.hstack([UTILITY.act(futures, 0), UTILITY.act(futures, 1)])).rewards[:, 4 * team]
        self.rollouts += len(match)
        return np.asarray(earned.reshape(len(matches), len(PLANS), self.samples).mean(axis=2))


def main(scenario: str = "skirmish", matches: int = 200) -> float:
    search, began = Search(scenario), time.process_time()
    result = evaluate(search, "utility", scenario, matches)
    print(result)
    print(f"{search.rollouts / (time.process_time() - began):,.0f} rollouts a second, of up to {search.horizon} steps")
    return result.score


if __name__ == "__main__":
    typer.run(main)
