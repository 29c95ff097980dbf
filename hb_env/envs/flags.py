"""The player's orders to its AI heroes, as choices of an action space."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from hb_env.battles import Battles
from hb_env.engine.terms import SHRINES, TEAM_SIZE
from hb_env.envs.host import Masks


class FlagOrder(IntEnum):
    KEEP = 0
    FREE = 1
    FOLLOW = 2
    SPAWN = 3
    SHRINE = 4
    """`SHRINE + number`, counted as in the observation."""


FLAG_ORDERS = FlagOrder.SHRINE + SHRINES
AI_HEROES = tuple(range(1, TEAM_SIZE))


class FlagOrders:
    """Which orders each match allows, and where they put a flag. Both change only when the match is reset."""

    def __init__(self, battles: Battles) -> None:
        self.battles = battles
        self.masks: Masks = np.ones((battles.num_matches, len(AI_HEROES), FLAG_ORDERS), np.int8)
        self._places = np.zeros((battles.num_matches, FLAG_ORDERS, 2), np.float32)
        self.survey()

    def survey(self) -> None:
        """Reads the arenas and the teams anew."""
        arenas = self.battles._batch.matches["arena"]
        for axis, name in enumerate("xy"):
            self._places[:, FlagOrder.SPAWN, axis] = arenas[f"spawn_{name}"]
            self._places[:, FlagOrder.SHRINE :, axis] = arenas["sites"][name]
        self.masks[:, :, FlagOrder.FREE :] = self.battles.present[:, AI_HEROES, None]
        self.masks[:, :, FlagOrder.SHRINE :] &= arenas["sites"]["pips"][:, None] > 0

    def give(self, orders: NDArray[np.int64]) -> None:
        """Takes an order for each match and AI hero. A masked one counts as keeping the flag."""
        if not orders.any():
            return
        orders = orders * np.take_along_axis(self.masks, orders[:, :, None], axis=2)[:, :, 0]
        for hero, order in zip(AI_HEROES, orders.T, strict=True):
            for name, kind in (("free", FlagOrder.FREE), ("follow", FlagOrder.FOLLOW)):
                if len(matches := np.flatnonzero(order == kind)):
                    self.battles.set_flags(name, heroes=[hero], matches=matches)
            if len(matches := np.flatnonzero(order >= FlagOrder.SPAWN)):
                self.battles.set_flags(self._places[matches, order[matches], None], heroes=[hero], matches=matches)
