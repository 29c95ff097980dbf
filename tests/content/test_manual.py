"""The figures that the manual quotes are those of `configs/`."""

import re
from pathlib import Path

import pytest

from hb_env.content.arenas import shipped_arenas
from hb_env.content.scenario_files import find_scenario, read_outline, shipped_scenarios

DOCS = Path(__file__).parents[2] / "docs"


def table(page, heading):
    """The rows of the table whose first heading this is, by their first cell."""
    text = (DOCS / page).read_text("utf-8").replace("`", "").split(f"\n| {heading} |")[1].split("\n\n")[0]
    rows = [line.strip("| ").split(" | ") for line in text.splitlines()[2:]]
    return {name: rest for names, *rest in rows for name in names.split(", ")}


def cells(*figures):
    return [each if isinstance(each, str) else f"{each:g}" for each in figures]


def test_each_figure_in_the_rules_is_that_of_the_key_after_it(game):
    figures = dict(game.rules) | dict(game.heroes) | game.ranges
    quoted = re.findall(r"([\d.]+)[a-z ]* \(`(\w+)`\)", (DOCS / "rules.md").read_text("utf-8"))
    assert {key: float(figure) for figure, key in quoted} == pytest.approx({key: figures[key] for _, key in quoted})
    assert set(dict(game.rules)) - {key for _, key in quoted} == {"morale_s", "shared_sight"}


def test_the_tables_of_professions_and_weapons(game):
    professions = {name: cells(each.energy, each.energy_pips, each.armour) for name, each in game.professions.items()}
    assert table("rules.md", "primary profession") == professions
    assert table("rules.md", "weapon") == {
        name: cells("{}-{}".format(*each.damage), each.interval_s, each.range, each.hands)
        for name, each in game.weapons.items()
    }


def test_the_table_of_scenarios():
    rules = {name: read_outline(find_scenario(name)).game.rules for name in shipped_scenarios()}
    assert {name: row[2:] for name, row in table("scenarios.md", "scenario").items()} == {
        name: cells(f"{each.morale_s:g} s", each.points_to_win, f"{each.clock_s:g} s") for name, each in rules.items()
    }


def test_the_table_of_arenas():
    assert table("scenarios.md", "arena") == {
        name: cells(
            (each.centre_pips > 0) + 2 * len(each.pairs),
            f"{each.width:g} × {each.height:g}",
            round(2 * abs(complex(*each.spawn))),
            each.spawn_radius or "none",
        )
        for name, each in shipped_arenas().items()
    }
