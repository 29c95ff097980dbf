"""A person's orders to their hero. The engine holds one waiting skill and drops it in silence, so they queue here."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from hb_env.battles import Battles
from hb_env.battles.access import records, run
from hb_env.engine.terms import HERO_NAMES, NEVER, NOBODY, TEAM_SIZE, Action, Activity, Target, Walk
from hb_env.play.messages import Refusal
from hb_env.stepping.terrain import are_in_line
from hb_env.view.story import HeroName, Position

_ROUNDING = 1e-3


@dataclass(eq=False)
class _Order:
    action: int
    is_given: bool = False
    """The engine has it."""
    has_begun: bool = False

    @property
    def slot(self) -> int:
        """Its skill's. All attacks share -1, so that an order replaces a waiting one of the same slot."""
        return (self.action - Action.SKILL) // TEAM_SIZE


class OrderQueue:
    """Each order is carried out in its turn, or raises `Refusal`, or is cancelled with a word to `tell`.

    Call `next_action` before each step, and `review` after it.
    """

    def __init__(self, battles: Battles, hero: HeroName, tell: Callable[[str], None]) -> None:
        self._battles, self._index, self._tell = battles, HERO_NAMES.index(hero), tell
        self._actions = battles.action_names(0, hero)
        self._orders: list[_Order] = []
        self._uses = self._hero["tally"]["skill_uses"].copy()
        self._foe = NOBODY
        self._is_in_line(self._hero)  # So that nothing is compiled in front of a player.

    @property
    def waiting(self) -> list[int]:
        """The actions that have yet to begin, in their order."""
        return [order.action for order in self._orders if not order.has_begun]

    @property
    def destination(self) -> Position | None:
        held = self._hero["orders"]
        return (float(held["x"]), float(held["y"])) if held["walk"] == Walk.PLACE else None

    def add(self, action: int) -> None:
        order = _Order(action)
        if obstacle := self._obstacle(order):
            raise Refusal(f"{self._label(order)}: {obstacle}")
        if action in self.waiting:
            raise Refusal(f"{self._label(order)}: already waiting")
        if action >= Action.ATTACK:
            self._join(order)
        elif action != Action.CARRY_ON:
            self._make_way("you stop" if action == Action.STOP else "you walk")
            self._orders.insert(0, order)

    def walk_to(self, position: Position) -> None:
        if obstacle := self._obstacle(_Order(Action.STOP)):
            raise Refusal(f"Walk: {obstacle}")
        self._make_way("you walk")
        self._battles.move_to(position, self._index)

    def next_action(self) -> int:
        self._foe = int(self._hero["orders"]["foe"])
        for order in [each for each in self._orders if not each.is_given]:
            if not self._has_its_turn(order):
                break
            if not (obstacle := self._obstacle(order)):
                if self.destination and order.action != Action.STOP and not self._works_at_once(order):
                    self._tell(f"Walk cancelled: {self._label(order)} takes over")
                order.is_given = True
                return order.action
            if self._hero["activity"] > Activity.SWING:
                break  # It may be possible by the time that the hero is free.
            self._cancel(order, obstacle)
        return Action.CARRY_ON

    def review(self) -> None:
        hero, uses = self._hero, self._hero["tally"]["skill_uses"].copy()
        for order in self._orders.copy():
            if order.is_given and (order.slot < 0 or uses[order.slot] > self._uses[order.slot]):
                self._orders.remove(order)
            elif end := self._lasting_obstacle(order):
                self._cancel(order, end)
            elif order.is_given and hero["slot"] == order.slot:
                order.has_begun = True
            elif order.is_given and hero["orders"]["slot"] != order.slot:
                self._take_back(order)
        self._uses = uses
        if self._foe != NOBODY and hero["is_alive"] and not self._sees(self._foe):
            self._tell(f"Attack ended: {HERO_NAMES[self._foe]} is out of your sight")

    @property
    def _match(self) -> Any:
        return records(self._battles)[0]

    @property
    def _hero(self) -> Any:
        return self._match["heroes"][self._index]

    def _label(self, order: _Order) -> str:
        name = self._actions[order.action]
        if order.slot >= 0 and not self._hero["kit"]["slots"][order.slot]["is_equipped"]:
            return f"Skill {order.slot + 1}"
        return name.rpartition(" > ")[0] if order.slot >= 0 else name.capitalize()

    def _target(self, order: _Order) -> Any:
        name = self._actions[order.action].split()[-1]
        return self._match["heroes"][HERO_NAMES.index(name)] if order.action >= Action.ATTACK else self._hero

    def _join(self, order: _Order) -> None:
        rival = next((each for each in self._orders if each.slot == order.slot), None)
        self._orders.insert(self._orders.index(rival) if rival else len(self._orders), order)
        if rival:
            self._cancel(rival, "you chose another target")

    def _cancel(self, order: _Order, reason: str) -> None:
        self._orders.remove(order)
        self._tell(f"{self._label(order)} cancelled: {reason}")

    def _make_way(self, reason: str) -> None:
        """A walk does not wait. Only what can be done on the move outlasts it."""
        for order in [each for each in self._orders if each.is_given or not self._works_at_once(each)]:
            self._cancel(order, reason)

    def _take_back(self, order: _Order) -> None:
        """A skill that the engine has let go of. One that began and ended within a step shows only by its recharge."""
        if order.has_begun or (self._hero["last_slot"] == order.slot and self._recharge_left(order) > 0):
            self._cancel(order, "it was interrupted")
        else:
            order.is_given = False

    def _has_its_turn(self, order: _Order) -> bool:
        """An instant skill need not wait while the hero runs into range for another."""
        is_next = not any(each.is_given and not each.has_begun for each in self._orders)
        return is_next or (self._works_at_once(order) and bool(self._hero["is_moving"]))

    def _works_at_once(self, order: _Order) -> bool:
        hero, target = self._hero, self._target(order)
        if order.slot < 0 or not int(hero["bar"]["instants"]) >> order.slot & 1:
            return False
        gap = math.hypot(hero["x"] - target["x"], hero["y"] - target["y"])
        return bool(gap <= hero["bar"]["reach"][order.slot]) and self._is_in_line(target)

    def _is_in_line(self, target: Any) -> bool:
        return not self._match["arena"]["wall_count"] or run(
            self._battles, are_in_line, self._index, int(target["index"])
        )

    def _sees(self, index: int) -> bool:
        return not int(self._hero["unseen"]) >> index & 1

    def _recharge_left(self, order: _Order) -> float:
        return float(self._hero["ready_at"][order.slot] - self._match["time"])

    def _lasting_obstacle(self, order: _Order) -> str | None:
        if self._match["is_over"]:
            return "the match is over"
        if not self._hero["is_alive"]:
            return "you are dead"
        return self._unfit_target(order)

    def _unfit_target(self, order: _Order) -> str | None:
        target = self._target(order)
        if not target["kit"]["health"]:
            return "it has no target"
        if not self._sees(int(target["index"])):
            return f"{HERO_NAMES[target['index']]} is out of your sight"
        if order.slot < 0 or self._hero["kit"]["slots"][order.slot]["target"] != Target.DEAD_ALLY:
            return None if target["is_alive"] else f"{HERO_NAMES[target['index']]} is dead"
        if target["index"] == self._index:
            return "it needs a dead ally"
        return f"{HERO_NAMES[target['index']]} is alive" if target["is_alive"] else None

    def _obstacle(self, order: _Order) -> str | None:
        """The mask decides. This only finds the words."""
        if order.action == Action.CARRY_ON or self._battles.masks()[0, self._index, order.action]:
            return None
        otherwise = "you are knocked down" if self._hero["activity"] == Activity.KNOCKED_DOWN else "it has no target"
        return self._lasting_obstacle(order) or (self._shortage(order) if order.slot >= 0 else None) or otherwise

    def _shortage(self, order: _Order) -> str | None:
        hero, slot = self._hero, order.slot
        if not hero["kit"]["slots"][slot]["is_equipped"]:
            return "the slot is empty"
        if hero["slot"] == slot:
            return "already in use"
        if (left_s := self._recharge_left(order)) > 0:
            return f"recharging, {math.ceil(left_s)} s" if left_s < NEVER / 2 else "recharges when your shrines score"
        for kind, cost, held in (
            ("adrenaline", hero["bar"]["adrenaline"][slot], hero["adrenaline"][slot]),
            ("energy", hero["bar"]["cost"][slot], hero["energy"]),
        ):
            if (lack := math.ceil(cost - held - _ROUNDING)) > 0:
                return f"needs {lack} {kind}"
        return None
