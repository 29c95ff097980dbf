"""Walls and fog in frames, text and the viewer."""

import numpy as np
import pytest
from browsing import text_faults
from PIL import ImageColor
from playwright.sync_api import expect
from showcase import SKILLS
from staging import hero, stage

from hb_env.view import Recorder, load_replay
from hb_env.view.frames import Painter
from hb_env.view.look import INK
from hb_env.view.page import replay_page
from hb_env.view.text import draw_text

PLACES = {
    "red": (-700, -300),
    "blue": (700, -300),
    "both": (30, 760),
    "nobody": (1700, -1200),
    "wall": (0, -200),
    "behind the wall": (-200, -300),
}
"""Who sees each. Red has one hero at (-400, 0), blue one at (400, 0), and they see 1000."""


def walled(red=(), **rules):
    arena = {"width": 5000, "height": 3000, "spawn": [-2400, 0], "walls": [{"position": [0, 0], "size": [100, 1000]}]}
    teams = [hero("Monk", at=(-400, 0)), *red], [hero("Monk", "Pit", at=(400, 0))]
    scene = stage(*teams, skills=SKILLS, arena=arena, rules={"sight": 1000} | rules)
    scene.use("blue_0", "Pit > blue_0")
    return scene


def colours(scene):
    """The arena is drawn around (512, 330), and 1000 units are 188 pixels."""
    image = Painter("rgb_array").draw(scene.battles).astype(int)
    return {name: image[round(330 - 0.188 * y), round(512 + 0.188 * x)] for name, (x, y) in PLACES.items()}


def assert_whole_view(seen):
    assert [tuple(seen[name]) for name in ("wall", "both")] == [
        ImageColor.getrgb(INK[ink]) for ink in ("wall", "ground")
    ]
    assert sum(seen["both"]) > sum(seen["red"]) > sum(seen["nobody"]) < sum(seen["blue"]) < sum(seen["both"])
    assert seen["red"][0] > seen["red"][2] and seen["blue"][0] < seen["blue"][2]
    assert tuple(seen["behind the wall"]) == tuple(seen["red"])


def test_a_frame_tints_the_ground_by_who_sees_it():
    assert_whole_view(colours(walled()))


def test_walls_are_drawn_without_fog_too():
    seen = colours(walled(sight=0))
    assert tuple(seen.pop("wall")) == ImageColor.getrgb(INK["wall"])
    assert {tuple(each) for each in seen.values()} == {ImageColor.getrgb(INK["ground"])}


def test_the_text_has_walls_fog_and_who_is_unseen():
    """A column is 70 units wide, so that heroes see 20 columns to either side of the middle."""
    lines = draw_text(walled().battles).splitlines()
    (middle,) = (line for line in lines if "R0" in line)
    assert middle.replace("+", ".").replace("{a}", "").split() == ["|" + "." * 16, "R0", "##", "B0", "." * 16 + "|"]
    assert lines[2] == f"|{'.' * 72}|" and lines[-1].endswith("[unseen by foes]")


def test_a_replay_holds_the_walls_and_who_sees_what(tmp_path):
    Recorder(walled([hero("Monk", at=(400, 900))], shared_sight=False).battles).save(tmp_path / "fog.replay")
    replay = load_replay(tmp_path / "fog.replay")
    (frame,), (wall,) = replay.frames(), replay.stage.ground.walls
    assert (replay.stage.sight, wall.position, wall.size) == (1000, (0, 0), (100, 1000))
    assert [name for name, hero in frame.heroes.items() if hero.hidden] == ["red_0"]
    assert (frame.heroes["red_1"].out_of_sight, frame.zones[0].hidden) == (["red_0"], False)


@pytest.fixture
def page(open_page, tmp_path):
    (tmp_path / "page.html").write_text(replay_page(Recorder(walled().battles).replay()), "utf-8")
    return open_page((tmp_path / "page.html").as_uri())


def on_canvas(page):
    pixel = "[...arena.canvas.getContext('2d').getImageData(...arena.camera.toScreen(place), 1, 1).data].slice(0, 3)"
    read = f"(places) => import('watch').then(({{arena}}) => places.map((place) => {pixel}))"
    return dict(zip(PLACES, np.array(page.evaluate(read, list(map(list, PLACES.values())))), strict=True))


def tokens(page):
    return page.evaluate("import('watch').then(({arena}) => Object.keys(arena.tokens))")


def test_the_viewer_shows_the_whole_or_either_sides_view(page):
    assert_whole_view(on_canvas(page))
    assert tokens(page) == ["red_0", "blue_0"]
    expect(page.locator(".zones")).to_contain_text("unseen by foes")
    for team, foe, zones in ("red", "blue", 0), ("blue", "red", 1):
        page.keyboard.press("v")
        expect(page.locator(f"#{foe}_0")).to_contain_text("out of sight")
        expect(page.locator(".zones")).to_have_count(zones)
        seen = on_canvas(page)
        assert tuple(seen[team]) == tuple(seen["both"]) != tuple(seen[foe]) == tuple(seen["nobody"])
        assert tokens(page) == [f"{team}_0"]
    expect(page.locator("#inspector")).to_contain_text("Out of sight")
    page.wait_for_url("**view=blue")
    page.reload()
    expect(page.locator("#view")).to_have_value("blue")
    assert text_faults(page) == []
    page.select_option("#view", "")
    assert tokens(page) == ["red_0", "blue_0"]
