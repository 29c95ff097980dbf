"""The people at a game: who is connected, and the clock that steps it in real time while all of them are."""

import asyncio
import json
import secrets
from dataclasses import dataclass, field

from hb_env.play.game import OWN_HERO, Game
from hb_env.play.messages import Act, Allowance, Pause, Refusal, Speed, read_message
from hb_env.view.story import TeamName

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


class Table:
    def __init__(self, game: Game, speed: float = 1.0) -> None:
        self.game = game
        self.tokens = {team: secrets.token_urlsafe(16) for team in game.people}
        self._allowances = {team: Allowance() for team in game.people}
        self._lines: dict[TeamName, Line] = {}
        self._is_alone, self._is_paused, self._speed = len(game.people) == 1, False, speed
        self._is_running = asyncio.Event()

    def team_of(self, token: str) -> TeamName | None:
        fits = (team for team, own in self.tokens.items() if secrets.compare_digest(own.encode(), token.encode()))
        return next(fits, None)

    async def run_clock(self) -> None:
        """Returns when the match is over."""
        now = asyncio.get_running_loop().time
        due = now()
        while not self.game.is_over:
            while not self._is_running.is_set():
                await self._is_running.wait()
                due = now()
            self.game.step()
            for line in list(self._lines.values()):
                self._send_frame(line)
            due = max(due + self.game.recorder.stage.step_s / self._speed, now())
            await asyncio.sleep(max(due - now(), 0.001))

    def join(self, team: TeamName) -> Line:
        """A second connection for a side takes over: the first may be dead without the server knowing yet."""
        if team in self._lines:
            self._lines[team].outbox.put_nowait(REPLACED)
        line = self._lines[team] = Line(team)
        stage, history = self.game.recorder.stage.model_dump(), self.game.history
        self._send(line, type="welcome", hero=OWN_HERO[team], alone=self._is_alone, stage=stage, history=history)
        self._send_frame(line)
        self._announce()
        return line

    def leave(self, line: Line) -> None:
        if self._lines.get(line.team) is line:
            del self._lines[line.team]
            self._announce()

    def hear(self, line: Line, text: str | bytes) -> None:
        if self._lines.get(line.team) is not line:
            return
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

    def _obey(self, line: Line, text: str | bytes) -> None:
        message = read_message(text)
        if not isinstance(message, Pause | Speed):
            self.game.obey(line.team, message)
            if not isinstance(message, Act):
                self._send_frame(line)
            return
        if not self._is_alone:
            raise Refusal("a match of two people has no pause or speed")
        if isinstance(message, Pause):
            self._is_paused = message.paused
        else:
            self._speed = message.speed
        self._announce()

    def _announce(self) -> None:
        absent = [team for team in self.game.people if team not in self._lines]
        if absent or self._is_paused:
            self._is_running.clear()
        else:
            self._is_running.set()
        for line in list(self._lines.values()):
            self._send(line, type="status", waiting_for=absent, paused=self._is_paused, speed=self._speed)

    def _send_frame(self, line: Line) -> None:
        self._send(line, type="frame", frame=self.game.frame_for(line.team).model_dump(exclude_defaults=True))

    def _send(self, line: Line, **message: object) -> None:
        if line.outbox.qsize() < _MAX_UNSENT:
            line.outbox.put_nowait(json.dumps(message))
        else:
            line.outbox.put_nowait(TOO_SLOW)
            self.leave(line)
