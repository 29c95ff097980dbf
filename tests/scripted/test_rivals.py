"""The six rivals: which are held out, and that each keeps to its style."""

import numpy as np
import pytest
from scripted.driving import play

from hb_baselines.training import load_settings
from hb_baselines.training.settings import SHIPPED, names_in
from hb_env import Battles, make_policy
from hb_env.battles.access import records
from hb_env.engine.terms import Walk

HELD_OUT = {"spiker", "kiter", "raider"}
RIVALS = HELD_OUT | {"holder", "splitter", "turtle"}


def test_three_rivals_are_held_out_and_so_is_a_file_based_on_one(tmp_path):
    assert {name for name in RIVALS | {"utility", "planner"} if make_policy(name).is_held_out} == HELD_OUT
    (tmp_path / "mine.toml").write_text('base = "kiter"')
    assert make_policy(tmp_path / "mine.toml").is_held_out


def test_no_shipped_recipe_meets_what_is_held_out():
    places = [each for path in SHIPPED.glob("*.toml") for each in names_in(load_settings(path)).items()]
    met = {name for _, name in places}
    assert {"utility", "fog"} <= met and not met & {*HELD_OUT, "unseen_skills", "classic_unseen", "unseen_arenas"}


@pytest.fixture(scope="module")
def styles():
    """Each rival's measures, over the first 200 s against `utility`."""
    measures = {}
    for name in RIVALS:
        battles, policy, foe, rows = Battles("hero_battle", 12), make_policy(name), make_policy("utility"), []
        for _ in range(40):
            heroes = records(play(battles, policy, foe, 10))["heroes"][:, :4]
            x, y = heroes["x"], heroes["y"]
            gaps = np.hypot(x[:, :, None] - x[:, None], y[:, :, None] - y[:, None])
            running = heroes["orders"]["walk"] == Walk.HEADING
            is_home = (x < -700) & ~heroes["is_moving"]
            rows.append([np.mean(np.hypot(x, y) < 322), gaps.mean(), is_home.mean(), running.mean(), -gaps.mean()])
        taken = battles.tallies()["damage_taken"][:, 4:]
        measures[name] = dict(zip(["centre", "apart", "home", "running", "together"], np.mean(rows, 0), strict=True))
        measures[name]["healer"] = taken[:, 3].sum() / taken.sum()
    return measures


@pytest.mark.parametrize(
    "name, measure",
    [
        ("holder", "centre"),
        ("splitter", "apart"),
        ("turtle", "home"),
        ("spiker", "healer"),
        ("kiter", "running"),
        ("raider", "together"),
    ],
)
def test_each_rival_leads_in_its_own_measure(styles, name, measure):
    assert max(RIVALS, key=lambda each: styles[each][measure]) == name
