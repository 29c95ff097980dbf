"""Makes the pictures of matches in docs/images from real ones. It needs the [test] extra and chromium."""

import math
import shutil
import tempfile
from pathlib import Path
from threading import Thread

import numpy as np
from playwright.sync_api import Page, sync_playwright

import hb_env
from hb_cli.match import match
from hb_env.battles.seeds import match_seed
from hb_env.engine.terms import TEAM_SIZE, Action
from hb_env.play.game import Game
from hb_env.play.messages import Act, SetFlag
from hb_env.play.server import Server
from hb_env.play.table import Table
from hb_env.view.page import replay_page
from hb_env.view.pen import pygame
from hb_env.view.picture import paint
from hb_env.view.replays import Replay, load_replay
from hb_env.view.story import TEAMS, team_of
from hb_env.view.video import write_video

IMAGES = Path(__file__).parents[2] / "docs" / "images"
CLIP_S, AFTERMATH_S, MAX_GIF_BYTES = 40, 4, 2_000_000
MIND_BLAST, IMMOLATE = 0, 1
INTEREST = {"kill": 30, "capture": 15, "skill": 1}


def liveliest_clip(replay: Replay) -> tuple[float, float]:
    """The stretch with the most going on. Its last seconds do not count, so that it does not end on a kill."""
    frames = list(replay.frames())
    interest = [sum(INTEREST.get(event.kind, 0) for event in frame.events) for frame in frames]
    steps = round((CLIP_S - AFTERMATH_S) / replay.stage.step_s)
    start = frames[int(np.convolve(interest, np.ones(steps), "valid").argmax())].time
    return start, start + CLIP_S


def busiest_moment(replay: Replay) -> tuple[float, str]:
    """The time and hero of the skill, after the second minute, that was chosen over the most components in play."""
    _, time, name = max(
        (sum(score > 0 for scores in hero.utilities.values() for score in scores.values()), frame.time, name)
        for frame in replay.frames()
        for name, hero in frame.heroes.items()
        if frame.time > 120 and hero.action in hero.utilities and hero.plan and hero.plan.runners_up
    )
    return time, name


def film(replay: Replay) -> None:
    start, end = liveliest_clip(replay)
    write_video(replay, IMAGES / "match.gif", (start, end))
    size = (IMAGES / "match.gif").stat().st_size
    print(f"match.gif: {size:,} bytes, as from hb match planner planner --video match.gif --clip {start:g} {end:g}")
    if size >= MAX_GIF_BYTES:
        raise SystemExit(f"match.gif must be under {MAX_GIF_BYTES:,} bytes: lower CLIP_S")


def picture_fog(path: Path) -> None:
    """The first moment at which three heroes are unseen by their foes, and two others use a skill."""
    match("utility", "utility", scenario="ruins", record=path)
    replay = load_replay(path)
    frame = next(
        frame
        for frame in replay.frames()
        if sum(hero.hidden for hero in frame.heroes.values()) == 3
        and sum(hero.slot is not None and not hero.hidden for hero in frame.heroes.values()) >= 2
    )
    pygame.image.save(paint(replay.stage, frame), IMAGES / "fog.png")


def picture_viewer(page: Page, replay: Replay, path: Path) -> None:
    path.write_text(replay_page(replay), "utf-8")
    time, name = busiest_moment(replay)
    page.goto(f"{path.as_uri()}#t={time}&hero={name}")
    page.wait_for_selector(".card b")
    page.screenshot(path=IMAGES / "viewer.png")


class HeldGame(Game):
    """Stands still once `is_held`, so that the picture does not depend on how fast the browser is."""

    is_held = False

    def step(self) -> None:
        if not self.is_held:
            super().step()


def game_in_mid_cast() -> Game:
    """The player sets two flags, waits for the shrines to fill, and casts two spells at the nearest foe."""
    planner = hb_env.make_policy("planner")
    battles = hb_env.Battles(seed=[match_seed(0)], red=["elementalist", "warrior", "warrior", "monk"])
    game = HeldGame(battles, ("red",), dict.fromkeys(TEAMS, planner), dict.fromkeys(TEAMS, "planner"), seed=0)
    x, y = game.recorder.stage.shrines[1].position
    game.obey("red", SetFlag(type="flag", hero="red_1", flag=(x + 150, y + 100)))
    game.obey("red", SetFlag(type="flag", hero="red_3", flag="follow"))
    while not game.is_over and (own := (frame := game.recorder.frame).heroes["red_0"]).slot != MIND_BLAST:
        foes = [name for name, hero in frame.heroes.items() if team_of(name) == "blue" and hero.alive]
        slot = IMMOLATE if IMMOLATE in own.usable else MIND_BLAST
        if frame.time > 12 and foes and slot in own.usable and not game.queues["red"].waiting:
            foe = min(foes, key=lambda name: math.dist(own.position, frame.heroes[name].position))
            game.obey("red", Act(type="act", hero="red_0", action=Action.SKILL + slot * TEAM_SIZE + int(foe[-1])))
        game.step()
    game.is_held = True
    return game


def picture_play(page: Page) -> None:
    game = game_in_mid_cast()
    server = Server(Table(iter([game]), str))
    Thread(target=server.run).start()
    try:
        page.goto(server.links["red"])
        page.click("#start")
        page.click(f"#{game.recorder.frame.heroes['red_0'].target}")
        page.keyboard.type("h36")
        page.hover("#skill-1")
        page.wait_for_selector("#skill-6.queued")
        page.screenshot(path=IMAGES / "play.png")
    finally:
        server.stop()


def main() -> None:
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        match("planner", "planner", record=Path(folder, "match.replay"))
        replay = load_replay(Path(folder, "match.replay"))
        film(replay)
        picture_fog(Path(folder, "fog.replay"))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        picture_viewer(browser.new_page(viewport={"width": 1560, "height": 1080}), replay, Path(folder, "match.html"))
        picture_play(browser.new_page(viewport={"width": 1440, "height": 960}))


if __name__ == "__main__":
    main()
