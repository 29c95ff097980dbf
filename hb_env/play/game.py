"""A match in which people play hero 0 of one side or both. It knows nothing of time or connections."""

from collections import deque
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hb_env.arguments import integers
from hb_env.battles import Battles
from hb_env.engine.terms import HERO_NAMES, HEROES, TEAM_SIZE, Action
from hb_env.play.messages import Act, Move, Order, Refusal, SetFlag
from hb_env.policies import Policy
from hb_env.view.recorder import Recorder
from hb_env.view.story import TEAMS, Frame, Happening, HeroName, Position, TeamName, team_of

OWN_HERO: dict[TeamName, HeroName] = {"red": "red_0", "blue": "blue_0"}
_QUEUED_ACTIONS = 2
"""A step takes one action, but a stance and an attack are often keyed within the same half second."""
_PUBLIC_EVENTS = ("kill", "return", "capture", "loss", "point")


class Game:
    """`policies` play each side's heroes but the people's own; `labels` names them for the scoreboard."""

    def __init__(
        self,
        battles: Battles,
        people: tuple[TeamName, ...],
        policies: Mapping[TeamName, Policy],
        labels: Mapping[TeamName, str],
        seed: int | None = None,
    ) -> None:
        self.battles, self.people, self._policies = battles, people, policies
        own = [OWN_HERO[team] for team in people]
        self._scripted = [name for name in battles.describe(0)["heroes"] if name not in own]
        self._queues = {name: deque[int](maxlen=_QUEUED_ACTIONS) for name in own}
        self.recorder = Recorder(
            battles,
            policies={name: policies[team_of(name)] for name in self._scripted},
            players={name: "person" if name in own else labels[team_of(name)] for name in HERO_NAMES},
            seed=seed,
        )
        self.history: list[dict[str, Any]] = []
        """The events of past frames, for the log of a page that joins late."""

    @property
    def is_over(self) -> bool:
        return self.recorder.frame.result is not None

    def rehearse(self) -> None:
        """Plays a step and takes it back, so that no kernel is compiled and no policy fails in front of a player."""
        saved = self.battles.snapshot()
        self.battles.move_to((0, 0))
        self.battles.step(self._scripted_actions())
        self.battles.restore(saved)

    def step(self) -> None:
        actions = self._scripted_actions()
        for name, queue in self._queues.items():
            actions[0, HERO_NAMES.index(name)] = queue.popleft() if queue else Action.CARRY_ON
        self.battles.step(actions)
        past = self.recorder.add_step(actions)
        if events := [event.model_dump() for event in past.events if event.kind in _PUBLIC_EVENTS]:
            self.history.append({"time": past.time, "events": events})

    def obey(self, team: TeamName, order: Order) -> None:
        """Carries out an order from the person who plays `team`, or raises `Refusal`."""
        if team_of(order.hero) != team:
            raise Refusal(f"{order.hero} is on the other side")
        if self.is_over:
            raise Refusal("the match is over")
        if isinstance(order, SetFlag):
            self._set_flag(order)
        elif order.hero != OWN_HERO[team]:
            raise Refusal(f"you play {OWN_HERO[team]}; your other heroes go by their flags")
        elif isinstance(order, Move):
            self._move(order)
        else:
            self._act(order)

    def frame_for(self, team: TeamName) -> Frame:
        """The present frame without plans, other heroes' utilities, or the other side's flags and orders."""
        frame = self.recorder.frame
        hidden: dict[HeroName, dict[str, object]] = {name: {"plan": None} for name in frame.heroes}
        for name in hidden.keys() - {OWN_HERO[team]}:
            hidden[name] |= {"utilities": {}, "usable": [], "recharge_left": {}, "adrenaline": {}}
            hidden[name] |= {} if team_of(name) == team else {"flag": "free"}
        events = [event for event in frame.events if event.kind != "order"]
        return frame.with_heroes(hidden).model_copy(update={"events": events})

    def _scripted_actions(self) -> NDArray[np.int64]:
        actions = np.zeros((1, len(TEAMS), TEAM_SIZE), np.int64)
        for side, team in enumerate(TEAMS):
            if lanes := [int(name[-1]) for name in self._scripted if team_of(name) == team]:
                part = {"heroes": lanes} if team in self.people else {}
                answer = self._policies[team].act(self.battles, side, **part)
                actions[:, side] = integers(f"the actions of {team}'s policy", answer, (1, TEAM_SIZE))
        return actions.reshape(1, HEROES)

    def _check_legal(self, hero: HeroName, action: int) -> None:
        if self.battles.masks()[0, HERO_NAMES.index(hero), action]:
            return
        state, name = self.recorder.frame.heroes[hero], self.recorder.stage.heroes[hero].actions[action]
        if not state.alive:
            raise Refusal("you are dead")
        raise Refusal("you are knocked down" if state.activity == "knocked_down" else f"{name} is not possible now")

    def _act(self, order: Act) -> None:
        self._check_legal(order.hero, order.action)
        queue = self._queues[order.hero]
        if order.action < Action.ATTACK:
            queue.clear()
        if order.action not in queue:
            queue.append(order.action)

    def _move(self, order: Move) -> None:
        self._check_legal(order.hero, Action.STOP)
        self._queues[order.hero].clear()
        self.battles.move_to(order.position, order.hero)
        self._note(order.hero, f"{order.hero} is sent to {_place_text(order.position)}")

    def _set_flag(self, order: SetFlag) -> None:
        if order.hero not in self._scripted:
            raise Refusal(f"{order.hero} is not one of your AI heroes")
        self.battles.set_flags(order.flag, order.hero)
        flag = order.flag if isinstance(order.flag, str) else _place_text(order.flag)
        self._note(order.hero, f"{order.hero}'s flag is set to {flag}")

    def _note(self, hero: HeroName, text: str) -> None:
        self.recorder.add_order(Happening(kind="order", team=team_of(hero), heroes=[hero], text=text))


def _place_text(place: Position) -> str:
    return "({:.6g}, {:.6g})".format(*map(round, place))
