import gymnasium as gym
import numpy as np
import pytest
from imageio_ffmpeg import count_frames_and_secs, read_frames
from PIL import Image, ImageColor
from staging import hero, stage

from hb_env import herobattle_v0
from hb_env.errors import InputError
from hb_env.view import video
from hb_env.view.frames import Painter
from hb_env.view.look import INK
from hb_env.view.pen import pygame
from hb_env.view.picture import paint, pixels
from hb_env.view.story import ShrineState

ARENA = np.s_[48:612]


def where(image, ink):
    """The (x, y) of each pixel of one colour."""
    return np.argwhere((image == ImageColor.getrgb(INK[ink])).all(axis=2))[:, ::-1]


def arena_of(red, blue):
    return Painter("rgb_array").draw(stage(red, blue).battles, 0)[ARENA]


def test_heroes_stand_where_they_are_and_teams_differ_in_shape():
    """The arena, 12000 by 8000, is drawn 564 pixels high around (512, 282): 2000 units are 141 pixels."""
    image = arena_of([hero("monk", at=(-2000, 2000))], [hero("monk", at=(2000, -2000))])
    red, blue = image[141 - 20 : 141 + 20, 371 - 20 : 371 + 20], image[423 - 20 : 423 + 20, 653 - 20 : 653 + 20]
    assert len(where(red, "red")) > 150 < len(where(blue, "blue"))
    corner = [11, 11]
    assert corner in where(blue, "blue").tolist()
    assert corner not in where(red, "red").tolist()


def test_the_health_bar_shows_the_share_left():
    full, half = (arena_of([hero("monk", health=health)], [hero("monk", at=(900, 0))]) for health in (600, 300))
    assert len(where(half, "health")) / len(where(full, "health")) == 0.75


def test_heroes_on_one_spot_do_not_hide_each_other():
    image = arena_of([hero("monk")] * 4, [hero("monk")] * 4)
    assert len(where(image, "health")) > 0.85 * 8 * 30 * 4


def test_a_hero_at_the_edge_stays_within_the_arena():
    middle, edges = (arena_of([hero("monk", at=(0, -y))], [hero("monk", at=(900, y))]) for y in (0, 4000))
    for ink in "health", "energy":
        assert len(where(edges, ink)) == len(where(middle, ink))


def test_casts_conditions_and_owned_shrines_show_while_they_last(short_match):
    images = {frame.time: pixels(paint(short_match.stage, frame))[ARENA] for frame in short_match.frames()}
    for ink, present, absent in ("cast", 0.5, 0), ("condition", 3.5, 4.5), ("red-pale", 11, 10.5):
        assert len(where(images[present], ink)) > 30 > len(where(images[absent], ink)), ink


@pytest.mark.parametrize(("owner", "share_of_its_box"), [("red", np.pi / 4), ("blue", 1)])
def test_a_shrine_shows_its_owner_by_shape(short_match, owner, share_of_its_box):
    frame = next(short_match.frames()).with_heroes({"red_1": {"position": (-2000, 1000)}})
    frame = frame.model_copy(update={"shrines": [ShrineState(meter=0, owner=owner)]})
    marked = where(pixels(paint(short_match.stage, frame))[ARENA], f"{owner}-pale")
    assert len(marked) / (np.ptp(marked, axis=0) + 1).prod() == pytest.approx(share_of_its_box, abs=0.05)


def test_rgb_array_needs_no_display(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none-such")
    env = herobattle_v0.parallel_env(render_mode="rgb_array")
    env.reset(seed=0)
    first = env.render()
    env.step({"red_0": 2})
    assert (first.shape, first.dtype, first.flags.writeable) == ((768, 1024, 3), np.uint8, True)
    assert not np.array_equal(first, env.render())


def test_the_window_shows_the_same_picture(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    battles, painter = stage([hero("monk")], [hero("monk")]).battles, Painter("human")
    assert painter.draw(battles, 0) is None
    assert np.array_equal(pixels(painter._window.get_surface()), Painter("rgb_array").draw(battles, 0))
    painter.close()
    painter.close()
    pygame.display.quit()


def test_record_video_works(tmp_path):
    env = gym.make("hb_env/HeroBattle-v0", scenario="duel", opponent="idle", allies="idle", render_mode="rgb_array")
    with gym.wrappers.RecordVideo(env, str(tmp_path / "videos")) as env:
        env.reset(seed=0)
        for _ in range(3):
            env.step([2, 0, 0, 0])
    assert count_frames_and_secs(tmp_path / "videos" / "rl-video-episode-0.mp4")[0] == 4


def test_videos_hold_two_pictures_a_step_of_the_clip(short_match, tmp_path):
    expected = pixels(paint(short_match.stage, list(short_match.frames())[4])).astype(int)
    for name in "clip.mp4", "clip.GIF":
        video.write_video(short_match, tmp_path / name, (2, 3))
    _, *pictures = read_frames(tmp_path / "clip.mp4")
    with Image.open(tmp_path / "clip.GIF") as gif:
        assert len(pictures) == gif.n_frames == 5
        assert np.abs(np.array(gif.convert("RGB")) - expected).mean() < 1
    assert np.abs(np.frombuffer(pictures[0], np.uint8).reshape(expected.shape) - expected).mean() < 3


def test_a_clip_after_the_end_is_refused(short_match, tmp_path):
    with pytest.raises(InputError, match="the match took 16 s"):
        video.write_video(short_match, tmp_path / "late.mp4", (20, 30))
    assert list(tmp_path.iterdir()) == []


def test_zones_forms_and_the_dead_show(rich_match):
    """The arena, 5000 by 3000, is drawn around (512, 282): 1000 units are 188 pixels, and Haven's 400 are 75."""
    images = {frame.time: pixels(paint(rich_match.stage, frame))[ARENA] for frame in rich_match.frames()}
    inside, outside = (282 - 10, 324 + 65), (282 - 10, 324 + 85)
    assert (images[1][inside] != images[0][inside]).any() and (images[1][outside] == images[0][outside]).all()
    assert len(where(images[1.5], "form")) > 200 and len(where(images[1], "form")) == 0
    body = np.s_[451 - 9 : 451 + 9, 324 - 9 : 324 + 9]
    assert len(where(images[1][body], "grid")) > 80 > len(where(images[4][body], "grid"))
    assert len(where(images[1][body], "red")) > 30
