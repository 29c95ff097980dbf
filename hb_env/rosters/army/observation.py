"""What `Army-v0` shows: the query, then the opponent's army and the agent's, as padded slots. All is from 0 to 1."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from hb_env.rosters.army.armies import Army, Entry
from hb_env.rosters.army.edits import SLOTS
from hb_env.rosters.army.profiles import MOST_RATING, equipped
from hb_env.rosters.army.schema import CATEGORIES, CHARACTERISTICS, NO_SAVE, UNIT_TYPES

QUERY_FEATURES = ("points", "same_race")
SLOT_FEATURES = (
    "present",
    *CATEGORIES,
    *UNIT_TYPES,
    *CHARACTERISTICS,
    *("armour", "ward", "missile_range", "missile_strength", "wizard_level"),
    *("size", "equipment_share", "points_share"),
)
SIZE = len(QUERY_FEATURES) + 2 * SLOTS * len(SLOT_FEATURES)

# The values that read as 1.
FULL_POINTS, FULL_MODELS, FULL_RANGE, FULL_WIZARD_LEVEL = 4000, 60, 60, 6


def feature_names() -> list[str]:
    slots = [f"{army}/{n}/{name}" for army in ("opponent", "own") for n in range(SLOTS) for name in SLOT_FEATURES]
    return [*(f"query/{name}" for name in QUERY_FEATURES), *slots]


def observation_of(army: Army, opponent: Army) -> NDArray[np.float32]:
    slots = np.zeros((2, SLOTS, len(SLOT_FEATURES)), np.float32)
    for rows, shown in zip(slots, (opponent, army), strict=True):
        for row, entry in zip(rows, shown.entries, strict=False):
            row[:] = (*_features(entry), entry.cost / shown.points)
    query = np.array([army.points / FULL_POINTS, army.race == opponent.race], np.float32)
    return np.concatenate([query, slots.ravel()]).clip(0, 1)


@lru_cache(maxsize=4096)
def _features(entry: Entry) -> tuple[float, ...]:
    fighter = equipped(entry.unit, entry.options)
    missile = fighter.missile
    return (
        1,
        *(entry.unit.category == each for each in CATEGORIES),
        *(fighter.type == each for each in UNIT_TYPES),
        *(fighter.profile[name] / MOST_RATING for name in CHARACTERISTICS),
        *((NO_SAVE - save) / (NO_SAVE - 1) for save in (fighter.armour_save, fighter.ward_save)),
        missile.range / FULL_RANGE if missile else 0,
        missile.strength / MOST_RATING if missile else 0,
        fighter.gains["wizard_level"] / FULL_WIZARD_LEVEL,
        entry.models / FULL_MODELS,
        1 - entry.unit.points * entry.models / entry.cost,
    )
