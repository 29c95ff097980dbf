"""Makes docs/images/viewer.png and play.png from real matches. It needs the [test] extra and chromium on PATH."""

import shutil
import tempfile
from pathlib import Path
from threading import Thread

from playwright.sync_api import Page, sync_playwright

import hb_env
from hb_cli.match import match
from hb_env.play.game import Game
from hb_env.play.messages import Move, SetFlag
from hb_env.play.server import Server
from hb_env.play.table import Table
from hb_env.view.page import replay_page
from hb_env.view.replays import Replay, load_replay

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def busiest_moment(replay: Replay) -> tuple[float, str]:
    """The time and hero of the skill, after the second minute, that was chosen over the most components in play."""
    _, time, name = max(
        (sum(score > 0 for scores in hero.utilities.values() for score in scores.values()), frame.time, name)
        for frame in replay.frames()
        for name, hero in frame.heroes.items()
        if frame.time > 120 and hero.action in hero.utilities and hero.plan and hero.plan.runners_up
    )
    return time, name


def picture_viewer(page: Page, folder: Path) -> None:
    match("planner", "planner", record=folder / "match.replay")
    replay = load_replay(folder / "match.replay")
    (folder / "match.html").write_text(replay_page(replay), "utf-8")
    time, name = busiest_moment(replay)
    page.goto(f"{(folder / 'match.html').as_uri()}#t={time}&hero={name}")
    page.wait_for_selector(".card b")
    page.screenshot(path=IMAGES / "viewer.png")


def picture_play(page: Page) -> None:
    planner = hb_env.make_policy("planner")
    battles = hb_env.Battles(red=["elementalist", "warrior", "warrior", "monk"])
    game = Game(battles, ("red",), {"red": planner, "blue": planner}, {"red": "planner", "blue": "planner"}, seed=0)
    game.obey("red", Move(type="move", hero="red_0", position=(-800, 300)))
    game.obey("red", SetFlag(type="flag", hero="red_1", flag=(-1900, -1100)))
    game.obey("red", SetFlag(type="flag", hero="red_3", flag="follow"))
    for _ in range(40):
        game.step()
    server = Server(Table(game, speed=0.5))
    Thread(target=server.run).start()
    try:
        page.goto(server.links["red"])
        page.wait_for_selector(".card b")
        for key in "Tab", "h", "2", "1":
            page.keyboard.press(key)
        page.hover("#skill-3")
        page.wait_for_selector("#skill-1.in-use")
        page.screenshot(path=IMAGES / "play.png")
    finally:
        server.stop()


def main() -> None:
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        page = browser.new_page(viewport={"width": 1440, "height": 960})
        picture_viewer(page, Path(folder))
        picture_play(page)


if __name__ == "__main__":
    main()
