"""The people at a game: who is connected, and the clock that steps it in real time while all of them are."""

import asyncio
import json
import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from hb_env.errors import InputError
from hb_env.play.game import Game
from hb_env.play.messages import Allowance, Pause, Ready, Refusal, Speed, read_message
from hb_env.play.sides import OWN_HERO, stage_for
from hb_env.view.page import replay_page
from hb_env.view.story import HeroName, TeamName

REPLACED = 4000
"""The close code for a page whose side was opened elsewhere. It tells the page not to reconnect."""
TOO_SLOW = 4001
_MAX_UNSENT = 256


@dataclass
class Line:
    """One connection. Its outbox holds texts to send, and last a code to close with, so a slow page holds nobody up."""

    team: TeamName
    outbox: asyncio.Queue[str | int] = field(default_factory=asyncio.Queue)
    is_flooding: bool = False
    heard: int = 0
    """How many of its messages have come. A page that loses its line can then tell which may not have."""
    strangers: list[HeroName] = field(default_factory=list)
    """The foes whose builds its page has yet to be sent."""


class Table:
    """Plays `games` one after another, for the same people.

    `keep` stores a finished one, and says where. If it raises `InputError`, the pages offer the file instead.
    """

    def __init__(self, games: Iterator[Game], keep: Callable[[Game], str], speed: float = 1.0) -> None:
        self.game, self._games, self._keep = next(games), games, keep
        people = self.game.people
        self.tokens = {team: secrets.token_urlsafe(16) for team in people}
        self.replays: dict[str, str | bytes] = {}
        """Finished matches' pages and files, by random keys: a link to a replay must not let its reader play."""
        self._allowances = {team: Allowance() for team in people}
        self._lines: dict[TeamName, Line] = {}
        self._seen: set[TeamName] = set()
        self._ready: set[TeamName] = set()
        self._number, self._ending = 1, dict[str, str]()
        self._is_alone, self._is_paused, self._speed = len(people) == 1, False, speed
        self._is_running = asyncio.Event()

    def team_of(self, token: str) -> TeamName | None:
        fits = (team for team, own in self.tokens.items() if secrets.compare_digest(own.encode(), token.encode()))
        return next(fits, None)

    async def run_clock(self) -> None:
        while True:
            await self._play()
            self._finish()
            await self._is_running.wait()
            self.game, self._number, self._ending = next(self._games), self._number + 1, {}
            self._ready.clear()
            for line in list(self._lines.values()):
                self._welcome(line)
            self._announce()

    def join(self, team: TeamName) -> Line:
        """A second connection for a side takes over: the first may be dead without the server knowing yet."""
        if team in self._lines:
            self._lines[team].outbox.put_nowait(REPLACED)
        line = self._lines[team] = Line(team)
        self._seen.add(team)
        self._welcome(line)
        self._announce()
        return line

    def leave(self, line: Line) -> None:
        if self._lines.get(line.team) is line:
            del self._lines[line.team]
            self._announce()

    def hear(self, line: Line, text: str | bytes) -> None:
        if self._lines.get(line.team) is not line:
            return
        line.heard += 1
        if not self._allowances[line.team].take():
            if not line.is_flooding:
                self._send(line, type="refused", reason="too many messages; some were dropped")
            line.is_flooding = True
            return
        line.is_flooding = False
        try:
            self._obey(line, text)
        except Refusal as refusal:
            self._send(line, type="refused", reason=str(refusal))

    async def _play(self) -> None:
        now = asyncio.get_running_loop().time
        due = now()
        while not self.game.is_over:
            await asyncio.sleep(max(due - now(), 0.001))
            while not self._is_running.is_set():
                await self._is_running.wait()
                due = now()
            self.game.step()
            for line in list(self._lines.values()):
                self._send_frame(line)
            due = max(due + self.game.recorder.stage.step_s / self._speed, now())

    def _finish(self) -> None:
        replay = self.game.recorder.replay()
        try:
            self._ending = {"saved_as": self._keep(self.game)}
        except InputError as error:
            self._ending = {"not_saved": str(error), "download": self._offer(replay.packed())}
        self._ending["replay"] = self._offer(replay_page(replay))
        self._ready.clear()
        self._announce()

    def _offer(self, content: str | bytes) -> str:
        key = secrets.token_urlsafe(16)
        self.replays[key] = content
        return f"/replay/{key}"

    def _obey(self, line: Line, text: str | bytes) -> None:
        message = read_message(text)
        if not isinstance(message, Pause | Speed | Ready):
            self.game.obey(line.team, message)
            self._send_frame(line)
            return
        if isinstance(message, Ready):
            if (message.type == "again") == self.game.is_over:
                self._ready.add(line.team)
        elif not self._is_alone:
            raise Refusal("a match of two people has no pause or speed")
        elif isinstance(message, Pause):
            self._is_paused = message.paused and not self.game.is_over
        else:
            self._speed = message.speed
        self._announce()

    def _awaited(self, team: TeamName) -> str | None:
        """What the table waits for this side to do."""
        if team not in self._lines:
            return "reconnect" if team in self._seen else "join"
        return None if team in self._ready else "play again" if self.game.is_over else "start"

    def _announce(self) -> None:
        awaited = {team: deed for team in self.game.people if (deed := self._awaited(team))}
        if awaited or self._is_paused:
            self._is_running.clear()
        else:
            self._is_running.set()
        status = {"waiting_for": awaited, "paused": self._is_paused, "speed": self._speed, **self._ending}
        for line in list(self._lines.values()):
            self._send(line, type="status", **status)

    def _welcome(self, line: Line) -> None:
        game, log = self.game, self.game.logs[line.team]
        log.take_news()
        stage = stage_for(game.recorder.stage, line.team)
        line.strangers = [name for name, character in stage.heroes.items() if not character.profession]
        about = {"match": self._number, "stage": stage.model_dump(), "scoring": game.scoring}
        self._send(line, type="welcome", hero=OWN_HERO[line.team], alone=self._is_alone, log=[*log.entries], **about)
        self._send_frame(line)

    def _send_frame(self, line: Line) -> None:
        frame, queue = self.game.frame_for(line.team), self.game.queues[line.team]
        orders = {"waiting": queue.waiting, "destination": queue.destination}
        news = self.game.logs[line.team].take_news()
        heroes = self.game.recorder.stage.heroes
        met = {name: heroes[name].model_dump() for name in line.strangers if name in self.game.met[line.team]}
        line.strangers = [name for name in line.strangers if name not in met]
        self._send(line, type="frame", frame=frame.model_dump(exclude_defaults=True), orders=orders, news=news, met=met)

    def _send(self, line: Line, **message: object) -> None:
        if line.outbox.qsize() < _MAX_UNSENT:
            line.outbox.put_nowait(json.dumps(message | {"heard": line.heard}))
        else:
            line.outbox.put_nowait(TOO_SLOW)
            self.leave(line)
