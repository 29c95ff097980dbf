"""docs/features.md is current, and explains each feature once."""

import re
import runpy
from pathlib import Path

from hb_env import feature_names
from hb_env.engine.terms import Channel, Condition, EffectKind

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs" / "features.md"
STANDS_FOR = {
    "THING": "(HERO|PLACE)",
    "HERO": "(ALLY|foe_N|red_N|blue_N)",
    "ALLY": "(self|ally_N)",
    "PLACE": "(shrine_N|spawn|foe_spawn|destination)",
    "CHANNEL": f"({'|'.join(channel.label for channel in Channel)})",
    "CONDITION": f"({'|'.join(each.name.lower() for each in Condition)})",
    "EFFECT": f"({'|'.join(each.label for each in EffectKind)})",
    "DIRECTION": "((north|south)_?)?(east|west)?",
    "TEAM": "(red|blue)",
    "^slot_": "((red|blue)_N/)?slot_",
    "N": "[0-9]+",
}


def test_the_page_is_current():
    """If not, run `make docs`."""
    assert PAGE.read_text("utf-8") == runpy.run_path(str(ROOT / "scripts/make/reference.py"))["features"]()


def test_each_feature_has_one_row_and_each_row_a_feature():
    rows = re.findall(r"^\| `(\w+/[\w/]+)` \| .", PAGE.read_text("utf-8"), re.MULTILINE)
    for word, pattern in STANDS_FOR.items():
        rows = [re.sub(word, pattern, row) for row in rows]
    names = {name for kind in ("utility", "raw", "full", "state") for name in feature_names(kind)}
    found = {name: [row for row in rows if re.fullmatch(row, name)] for name in names}
    assert {name: each for name, each in found.items() if len(each) != 1} == {}
    assert {row for (row,) in found.values()} == set(rows)
