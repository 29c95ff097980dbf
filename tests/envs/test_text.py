"""The "ansi" render mode."""

import pytest
from envs.stages import FIRST_SKILL, LAST_BLOW

from hb_env import herobattle_v0


def test_the_text_follows_a_duel_to_its_end():
    env = herobattle_v0.parallel_env(LAST_BLOW, render_mode="ansi")
    env.reset(seed=0)
    env.step({"red_0": FIRST_SKILL})
    lines = env.render().splitlines()
    assert lines[0] == "0:00.5  red 0 - 0 blue"
    assert lines[-2].split() == [
        "red_0",
        "Elementalist",
        "health",
        "20/600",
        "energy",
        "61/70",
        "Immolate",
        ">",
        "blue_0",
    ]
    (middle,) = (line for line in lines if "R0" in line)
    assert middle.strip("|").split() == ["+", "R0", "(0)", "B0", "+"]
    env.step({})
    text = env.render()
    assert text.startswith("0:01.0  red 1 - 0 blue  red wins\n")
    assert text.endswith("dead, back in 30.0 s")
    assert "B0" not in text


def test_heroes_in_one_corner_are_all_shown_and_north_is_up():
    env = herobattle_v0.parallel_env(render_mode="ansi")
    env.reset(seed=0)
    env.battles.move_to((1e6, 1e6))
    for _ in range(80):
        env.step({})
    top = env.render().splitlines()[2]
    assert top.endswith("B3B2B1B0R3R2R1R0|")


def test_rendering_without_a_mode_warns():
    with pytest.warns(UserWarning, match="render_mode"):
        assert herobattle_v0.parallel_env("duel").render() is None
