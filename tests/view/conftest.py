from xml.sax.saxutils import escape

import numpy as np
import pytest
from browsing import browser, open_page  # noqa: F401
from showcase import ALLY, FOE, RAISER, SKILLS
from staging import hero, skill, write_scenario

from hb_env.battles import Battles
from hb_env.engine.terms import HERO_NAMES
from hb_env.view import Recorder

MARKUP = "</script><img src=x onerror=alert(1)>"
ORDERS = {
    0.0: {"red_0": f"{MARKUP} > blue_0", "blue_1": "Guardian > blue_1"},
    0.5: {"blue_1": "stop"},
    2.0: {"red_0": "walk east"},
    3.0: {"red_0": "stop"},
}


def played(battles, orders, **options):
    """The replay of a whole match. `orders` has, by time, the heroes' actions by name."""
    recorder = Recorder(battles, **options)
    while not battles.done[0]:
        actions = np.zeros((1, 8), np.int64)
        for name, action in orders.get(recorder.frame.time, {}).items():
            actions[0, HERO_NAMES.index(name)] = battles.action_names(0, name).index(action)
        battles.step(actions)
        recorder.add_step(actions)
    return recorder.replay()


@pytest.fixture(scope="session")
def markup():
    return MARKUP


@pytest.fixture(scope="session")
def short_scenario(tmp_path_factory):
    return write_scenario(
        tmp_path_factory.mktemp("short"),
        [hero("elementalist", MARKUP, "Immolate", at=(-1000, 600)), hero("monk")],
        [hero("warrior", at=(0, 600), health=150), hero("monk", at=(1500, -800), conditions={"Bleeding": 4})],
        skills=skill(escape(MARKUP), '<damage amount="200"/>', cast=1, recharge=5, range="casting"),
        arena={"width": 5000, "height": 3000, "spawn": [-2000, 0], "centre_pips": 2},
        rules={"ticks_per_step": 2, "respawn_s": 5, "morale_s": 10, "points_to_win": 2},
    )


@pytest.fixture(scope="session")
def short_match(short_scenario):
    """red_0 kills blue_0 with a 1 s cast, who returns 5 s later. red_1 stands on the shrine, which takes 11 s to
    capture, and whose 2 pips then fill 10 s of morale in 5 s: red has its 2 points at 16 s."""
    battles = Battles(short_scenario)
    battles.set_flags((1500, -800), "blue_1")
    return played(battles, ORDERS, players={"red_0": MARKUP})


@pytest.fixture(scope="session")
def rich_match(tmp_path_factory):
    """red_1 dies at once. It is raised at 4 s, dies again at 5 s, and returns 6 s later."""
    own = ["Haven > red_0", "Bear Shape > red_0", "Bond > red_0", "Strain > blue_0"]
    orders = {0.5 * (step + 1): {"red_0": action} for step, action in enumerate(own)}
    orders |= {0: {"blue_0": "Fell > red_1"}, 2.5: {"blue_0": "Pit > blue_0"}, 3: {"red_0": "Raise > red_1"}}
    orders |= {5: {"blue_0": "Fell > red_1"}}
    arena = {"width": 5000, "height": 3000, "spawn": [-2000, 0]}
    rules = {"ticks_per_step": 2, "respawn_s": 6, "clock_s": 12}
    folder = tmp_path_factory.mktemp("rich")
    return played(
        Battles(write_scenario(folder, [RAISER, ALLY], [FOE], skills=SKILLS, arena=arena, rules=rules)), orders
    )
