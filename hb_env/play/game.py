"""A match in which people play hero 0 of one side or both. It knows nothing of time or connections."""

from collections import deque
from collections.abc import Mapping
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hb_env.battles import Battles
from hb_env.battles.access import records
from hb_env.engine.terms import HERO_NAMES, HEROES, TEAM_SIZE
from hb_env.play.messages import Act, Move, Order, Refusal, SetFlag
from hb_env.play.orders import OrderQueue
from hb_env.play.sides import OWN_HERO, events_for, frame_for, in_sight
from hb_env.policies import PolicySpec, Seat
from hb_env.view.recorder import Recorder
from hb_env.view.story import TEAMS, Frame, Happening, HeroName, Position, TeamName, team_of

_LOG_LENGTH = 20_000


class Log:
    """What one player has been told: the match's events, and notices about their own orders."""

    def __init__(self) -> None:
        self.entries = deque[dict[str, Any]](maxlen=_LOG_LENGTH)
        self._unread = 0

    def add(self, time: float, **event: object) -> None:
        self.entries.append({"time": time, **event})
        self._unread += 1

    def take_news(self) -> list[dict[str, Any]]:
        count, self._unread = self._unread, 0
        return list(islice(reversed(self.entries), count))[::-1]


class Game:
    """`policies` play each side's heroes but the people's own; `labels` names them for the scoreboard."""

    def __init__(
        self,
        battles: Battles,
        people: tuple[TeamName, ...],
        policies: Mapping[TeamName, PolicySpec],
        labels: Mapping[TeamName, str],
        seed: int | None = None,
    ) -> None:
        self.battles, self.people = battles, people
        self._seats = {team: Seat(policy) for team, policy in policies.items()}
        own = [OWN_HERO[team] for team in people]
        self._scripted = [name for name in battles.describe(0)["heroes"] if name not in own]
        self.queues = {team: OrderQueue(battles, OWN_HERO[team], partial(self._tell, team)) for team in people}
        self.logs = {team: Log() for team in people}
        self.recorder = Recorder(
            battles,
            policies={name: self._seats[team_of(name)] for name in self._scripted},
            players={name: "person" if name in own else labels[team_of(name)] for name in HERO_NAMES},
            seed=seed,
        )
        self.met = {team: set(in_sight(self.recorder.frame, team)) for team in people}
        """The heroes that each side has seen so far."""

    @property
    def is_over(self) -> bool:
        return self.recorder.frame.result is not None

    @property
    def scoring(self) -> dict[str, float]:
        """The rules that a newcomer needs, and a stage does not hold."""
        rules = records(self.battles)[0]["rules"]
        return {name: round(float(rules[name]), 2) for name in ("capture_s", "kill_points")}

    def rehearse(self) -> None:
        """Plays a step and takes it back, so that no kernel is compiled and no policy fails in front of a player."""
        saved = self.battles.snapshot()
        self.battles.move_to((0, 0))
        self.battles.step(self._scripted_actions())
        self.battles.restore(saved)

    def step(self) -> None:
        actions = self._scripted_actions()
        for team, queue in self.queues.items():
            actions[0, HERO_NAMES.index(OWN_HERO[team])] = queue.next_action()
        self.battles.step(actions)
        before, frame = self.recorder.add_step(actions), self.recorder.frame
        for team, queue in self.queues.items():
            self.met[team].update(in_sight(frame, team))
            for event in events_for(self.recorder.stage, before, frame, team):
                self.logs[team].add(frame.time, **event.model_dump())
            queue.review()

    def obey(self, team: TeamName, order: Order) -> None:
        """Takes an order from the person who plays `team`. If it cannot be carried out, their log says why.

        Raises `Refusal` for an order that is not theirs to give.
        """
        if team_of(order.hero) != team:
            raise Refusal(f"{order.hero} is on the other side")
        if isinstance(order, SetFlag):
            if order.hero not in self._scripted:
                raise Refusal(f"{order.hero} is not one of your AI heroes")
        elif order.hero != OWN_HERO[team]:
            raise Refusal(f"you play {OWN_HERO[team]}; your other heroes go by their flags")
        try:
            self._carry_out(team, order)
        except Refusal as refusal:
            self._tell(team, str(refusal))

    def frame_for(self, team: TeamName) -> Frame:
        return frame_for(self.recorder.stage, self.recorder.frame, team)

    def _scripted_actions(self) -> NDArray[np.int64]:
        actions = np.zeros((1, len(TEAMS), TEAM_SIZE), np.int64)
        for side, team in enumerate(TEAMS):
            if lanes := [int(name[-1]) for name in self._scripted if team_of(name) == team]:
                actions[:, side] = self._seats[team].act(self.battles, side, lanes if team in self.people else None)
        return actions.reshape(1, HEROES)

    def _carry_out(self, team: TeamName, order: Order) -> None:
        if isinstance(order, Act):
            self.queues[team].add(order.action)
        elif isinstance(order, Move):
            self.queues[team].walk_to(order.position)
            self._note(order.hero, f"{order.hero} is sent to {_place_text(order.position)}")
        elif self.is_over:
            raise Refusal("Flag: the match is over")
        else:
            self.battles.set_flags(order.flag, order.hero)
            flag = order.flag if isinstance(order.flag, str) else _place_text(order.flag)
            self._note(order.hero, f"{order.hero}'s flag is set to {flag}")

    def _tell(self, team: TeamName, text: str) -> None:
        self.logs[team].add(self.recorder.frame.time, kind="notice", team=None, heroes=[], text=text)

    def _note(self, hero: HeroName, text: str) -> None:
        self.recorder.add_order(Happening(kind="order", team=team_of(hero), heroes=[hero], text=text))


def _place_text(place: Position) -> str:
    return "({:.6g}, {:.6g})".format(*map(round, place))
