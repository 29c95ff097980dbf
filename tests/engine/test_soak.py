"""A short run of `scripts/checks/soak.py`, and proof that it notices what it looks for."""

import numpy as np
import pytest
from soak import Broken, Ledger, check_ranges, effects_of, soak
from staging import brawl, hero, stage


@pytest.mark.parametrize("base", ["random_builds", "unseen_skills"])
def test_every_invariant_holds_in_random_play(base):
    seen = soak(brawl(32, base), 300)
    assert seen["skills used"] > 2000 and seen["deaths"] > 0


@pytest.mark.parametrize(
    ("field", "value", "claim"),
    [("health", 601, "health"), ("health", 0, "health"), ("energy", -1, "energy"), ("x", np.nan, "inside")],
)
def test_a_figure_out_of_range_is_noticed(field, value, claim):
    battles = stage([hero("monk")], [hero("monk")]).battles
    check_ranges(battles)
    battles._batch.matches["heroes"][field][0, 0] = value
    with pytest.raises(Broken, match=claim):
        check_ranges(battles)


@pytest.mark.parametrize(
    ("field", "is_new", "claim"),
    [
        ("effect_count", False, "buff goes"),
        ("condition_until", False, "condition goes"),
        ("effect_count", True, "arrives"),
    ],
)
def test_a_lost_effect_is_noticed(field, is_new, claim):
    scene = stage([hero("elementalist", conditions={"Poison": 10})], [hero("monk")])
    ledger, at_first = Ledger(scene.battles), effects_of(scene.battles)
    scene.use("red_0", "Aura of Restoration > red_0")
    before = at_first if is_new else effects_of(scene.battles)
    ledger.check(before, effects_of(scene.battles))
    scene.battles._batch.matches["heroes"][field][0, 0] = 0
    with pytest.raises(Broken, match=claim):
        ledger.check(before, effects_of(scene.battles))
