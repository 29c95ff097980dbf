"""A policy's seat at a match. Whatever plays a policy against another, or beside an agent, goes through one."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hb_env.battles import Battles
from hb_env.battles.access import copy_of, hide_from, records, refresh, run, stop_noting
from hb_env.battles.arguments import Heroes, hero_index, integers, lane_bits, seed_bits
from hb_env.engine.terms import ACTIONS, TEAM_SIZE
from hb_env.errors import InputError
from hb_env.files.reading import SHIPPED_PREFIX
from hb_env.policies.finding import Policy, PolicySpec, find_policy, members, name_of
from hb_env.policies.mixed import MixedTeam
from hb_env.stepping.entries import bring_orders, hide_dice


def make_policy(policy: PolicySpec, seed: int = 0) -> Policy:
    """A policy from its name, the path of a saved one or of a settings file, or `"module:attribute"`; or a mixed team,
    from those for each hero with commas between. A policy itself is returned as it is.

    The attribute is a policy, or a class of policies that needs no arguments. Packages add names through the
    entry-point group `hb_env.policies`, each a function of the seed.
    """
    seed_bits(seed)
    if not (names := members(policy)):
        return find_policy(policy, seed)
    seats = {name: Seat(name, seed) for name in dict.fromkeys(names)}
    versions = [getattr(seats[name].policy, "version", None) for name in names]
    version = ",".join("?" if each is None else str(each) for each in versions)
    return MixedTeam([seats[name] for name in names], str(policy), version)


class Seat:
    """Checks a policy's actions, and lets it reach only its own heroes. This guards against slips, and is no sandbox.

    The policy acts on a copy of the batch with other dice and without what fog hides from its team. Its heroes' orders,
    flags and plans are brought back from there. A class that only reads what its team sees, and writes its own plans,
    sets `_is_trusted` and needs no copy. Its subclasses are not trusted for that.
    """

    _is_trusted = True

    def __init__(self, policy: PolicySpec, seed: int = 0, name: str | None = None) -> None:
        self.policy, self.name = make_policy(policy, seed), name or name_of(policy).removeprefix(SHIPPED_PREFIX)
        has_own_act = "act" in getattr(self.policy, "__dict__", ())
        self._is_guarded = has_own_act or not vars(type(self.policy)).get("_is_trusted")
        self._copies: tuple[Battles, Battles] | None = None

    def act(self, battles: Battles, team: int, heroes: Heroes = None) -> NDArray[np.int64]:
        part = {} if heroes is None else {"heroes": heroes}
        try:
            if self._is_guarded:
                return self._act_on_copy(battles, team, lane_bits(team, heroes), part)
            return self.policy.act(battles, team, **part)
        except InputError as error:
            raise InputError(f"the policy {self.name!r}: {error}") from error

    def _act_on_copy(self, battles: Battles, team: int, lanes: int, part: dict[str, Any]) -> NDArray[np.int64]:
        copy = self._copy_of(battles, team)
        actions = integers("its actions", self.policy.act(copy, team, **part), (battles.num_matches, TEAM_SIZE))
        actions = actions * (lanes >> np.arange(TEAM_SIZE) & 1)
        if (wrong := actions[(actions < 0) | (actions >= ACTIONS)]).size:
            raise InputError(f"it gave the action {wrong[0]}; actions run from 0 to {ACTIONS - 1}")
        stop_noting(battles)
        run(battles, bring_orders, records(copy), lanes << team * TEAM_SIZE)
        return actions

    @property
    def explain(self) -> Callable[..., Any] | None:
        """The policy's own, if it has one."""
        explain: Callable[..., Any] | None = getattr(self.policy, "explain", None)
        if explain is None or not self._is_guarded:
            return explain
        return lambda battles, match, hero, **part: explain(
            self._copy_of(battles, hero_index(hero) // TEAM_SIZE), match, hero, **part
        )

    def _copy_of(self, battles: Battles, team: int) -> Battles:
        """The same object at every step, since a policy may remember things by it."""
        if self._copies is None or self._copies[0] is not battles:
            self._copies = battles, copy_of(battles)
        copy = self._copies[1]
        refresh(copy, battles)
        run(copy, hide_dice, team)
        hide_from(copy, team)
        return copy
