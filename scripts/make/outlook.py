"""Fits the planner's `[outlook]` table by least squares, to how the lead changes later in matches of `utility`.

python scripts/make/outlook.py
"""

import numpy as np
import typer
from numpy.typing import NDArray

from hb_baselines.scripted.outlook import expected_lead
from hb_baselines.scripted.policies import Planner, Utility
from hb_baselines.scripted.rollouts import Trial, View, take_view
from hb_baselines.scripted.settings import Outlook, Settings
from hb_env import Battles
from hb_env.battles.access import corners_of, run
from hb_env.engine.state import Match
from hb_env.engine.tables import Corners, Impact
from hb_env.engine.terms import SHRINES, TEAM_SIZE, WHOLE_TEAM, Action
from hb_env.jit.compile import entry
from hb_env.jit.memory import blank, scratch
from hb_env.jit.records import Row, f32

KEYS = list(Outlook.__annotations__)
SCENARIOS = {"hero_battle": 1200, "classic_builds": 400, "random_builds": 400}
"""With the number of matches."""
PROBE = 0.02
"""The weight at which each term is read, small enough for the outlook's limit not to cut it."""
STEPS, EVERY = 600, 10
FADING = 0.92
"""The weight of each change of the lead, beside the one before. It halves in about 40 s."""
STRAYING = 0.045
"""The chance that a hero is sent to a random shrine for a while, as the planner's trials may send it."""


@entry
def outlooks(
    first: int,
    end: int,
    matches: Row[Match],
    impacts: Row[Impact],
    corners: Row[Corners],
    settings: Row[Settings],
    leads: Row[f32],
) -> None:
    trial, view = blank(Trial), scratch(View)
    trial.own = WHOLE_TEAM
    for number in range(first, end):
        take_view(matches[number], corners, settings[0], trial, view)
        for row in range(len(settings)):
            leads[number * len(settings) + row] = expected_lead(
                matches[number], view.scene, settings[row].outlook, view.surveys
            )


def sample(scenario: str, matches: int) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Each key's term in many states, and the faded sum of the lead's changes after them."""
    settings = np.repeat(Planner("planner")._settings, 1 + len(KEYS))
    for row, key in enumerate(KEYS):
        settings["outlook"][key] = (np.arange(len(settings)) == 1 + row) * PROBE
    battles = Battles({"base": scenario, "rules": {"points_to_win": 1000}}, matches)
    policy, dice, leads = (
        Utility("utility"),
        np.random.default_rng(0),
        np.zeros((STEPS // EVERY, matches, len(settings)), np.float32),
    )
    for now in leads:
        run(battles, outlooks, corners_of(battles), settings, now)
        errands = Action.SHRINE + dice.integers(SHRINES, size=(matches, 2 * TEAM_SIZE))
        strays = dice.random(errands.shape) < STRAYING
        for _ in range(EVERY):
            battles.step(np.where(strays, errands, np.hstack([policy.act(battles, 0), policy.act(battles, 1)])))
    changes, later = np.diff(leads[..., 0], axis=0), len(leads) // 2
    gains = np.array([FADING ** np.arange(later) @ changes[now : now + later] for now in range(len(leads) - later)])
    return ((leads[..., 1:] - leads[..., :1]) / PROBE)[: len(gains)].reshape(-1, len(KEYS)), gains.ravel()


def main() -> None:
    terms, gains = map(np.concatenate, zip(*(sample(*each) for each in SCENARIOS.items()), strict=True))
    weights = np.linalg.lstsq(terms.astype(float), gains, rcond=None)[0]
    print("[outlook]", *(f"{key} = {weight:.3g}" for key, weight in zip(KEYS, weights, strict=True)), sep="\n")
    print(f"# It explains {1 - np.var(gains - terms @ weights) / np.var(gains):.0%} of the variance.")


if __name__ == "__main__":
    typer.run(main)
