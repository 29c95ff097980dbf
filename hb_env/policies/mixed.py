"""A team whose heroes are played by different policies."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hb_env.battles import Battles
from hb_env.battles.arguments import Heroes, hero_index, lane_bits, team_number
from hb_env.engine.terms import TEAM_SIZE, TEAMS
from hb_env.errors import InputError
from hb_env.policies.finding import Policy


class MixedTeam:
    """`seats` has a seat for each hero in turn. Heroes that share one are played together, as a part of a team."""

    _is_trusted = True  # Each seat guards its own policy.

    def __init__(self, seats: Sequence[Policy], name: str, version: str) -> None:
        self.seats, self.name, self.version = seats, name, version

    def act(self, battles: Battles, team: int, heroes: Heroes = None) -> NDArray[np.int64]:
        team, actions = team_number(team), np.zeros((battles.num_matches, TEAM_SIZE), np.int64)
        for seat, lanes in self._shares(battles, team, heroes).items():
            actions[:, lanes] = seat.act(battles, team, lanes)[:, lanes]
        return actions

    def explain(self, battles: Battles, match: int, hero: int | str, heroes: Heroes = None) -> Any:
        """What the hero's own policy says, if it can explain itself."""
        team, lane = divmod(hero_index(hero), TEAM_SIZE)
        for seat, lanes in self._shares(battles, team, heroes).items():
            if lane in lanes and (explain := getattr(seat, "explain", None)):
                return explain(battles, match, hero, heroes=lanes)
        return None

    def _shares(self, battles: Battles, team: int, heroes: Heroes) -> dict[Policy, list[int]]:
        """A list as long as the party, or as a full one, names all its heroes. Another names those asked for."""
        bits, present = lane_bits(team, heroes), battles.present.max(axis=0).reshape(len(TEAMS), TEAM_SIZE)[team]
        lanes = [lane for lane in range(TEAM_SIZE) if bits >> lane & 1 and present[lane]]
        if len(self.seats) in (present.sum(), TEAM_SIZE):
            seats = [self.seats[lane] for lane in lanes]
        elif len(self.seats) == len(lanes) or len(self.seats) > present.sum():
            seats = list(self.seats[: len(lanes)])
        else:
            raise InputError(f"it names {len(self.seats)} policies, and {TEAMS[team]} has {present.sum()} heroes")
        return {seat: [lane for lane, each in zip(lanes, seats, strict=True) if each is seat] for seat in seats}
