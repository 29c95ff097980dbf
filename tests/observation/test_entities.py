"""`feature_layout`."""

import numpy as np
import pytest

from hb_env import Battles, feature_layout, feature_names
from hb_env.observation.layout import OBSERVATION_SIZES


@pytest.mark.parametrize("kind", [*OBSERVATION_SIZES, "state"])
def test_each_feature_is_in_one_place_and_a_column_is_one_feature(kind):
    layout, names = feature_layout(kind), np.array(feature_names(kind))
    assert sorted(np.concatenate([each.ravel() for each in layout.values()])) == list(range(len(names)))
    for group in layout.keys() - {"rest"}:
        for column in names[layout[group]].reshape(-1, layout[group].shape[-1]).T:
            assert len({name.rpartition("/")[2] for name in column}) == 1


def test_one_indexing_step_gives_a_row_for_each_thing():
    layout, names = feature_layout("utility"), np.array(feature_names())
    observations = Battles("hero_battle", 2).observe()[0]
    shapes = {group: observations[..., layout[group]].shape[:3] for group in ("allies", "foes", "slots", "shrines")}
    assert shapes == {"allies": (2, 8, 4), "foes": (2, 8, 4), "slots": (2, 8, 8), "shrines": (2, 8, 5)}
    assert names[layout["allies"][:, 0]].tolist() == ["self/x", "ally_1/x", "ally_2/x", "ally_3/x"]
    assert {"slot_2/usable", "utility/slot_2/target_3"} <= set(names[layout["slots"][2]])
    assert "self/busy" in names[layout["rest"]]
    assert np.array(feature_names("state"))[feature_layout("state")["slots"][5, 2, 0]] == "blue_1/slot_2/usable"
