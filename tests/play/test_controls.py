"""Every key and click on the page is obeyed or explained."""

import math
import random
import re
from collections import Counter

import pytest
from browsing import click_arena, on_screen
from playing import click_place, live, logged, pause, recorded, wait_until
from playwright.sync_api import expect
from showcase import ALLY, FOE, RAISER, SKILLS
from staging import hero, stage

from hb_env.engine.terms import TEAMS, Action
from hb_env.play.game import Game


def orders_so_far(page, game):
    """The walks and flags, without their figures. A stop is answered only after those before it."""
    page.keyboard.type("ss")
    expect(page.locator("#log")).to_contain_text("Stop: already waiting")
    return [text.partition(" (")[0] for text in recorded(game, "order")]


def test_the_bar_shows_what_waits_and_each_fires_in_turn(serve, play):
    served = serve()
    page = play(served.links["red"])
    pause(page)
    page.keyboard.type("213a")
    expect(page.locator("#queue")).to_have_text("Next:213A")
    expect(page.locator(".skill.queued .wait")).to_have_text(["queued 2", "queued 1", "queued 3"])
    page.keyboard.press("Space")
    wait_until(page, "frame.heroes.red_0.activity === 'swing'")
    expect(page.locator("#queue")).to_be_empty()
    assert [text.split()[2] for text in logged(served.game, "skill")] == ["Immolate", "Mind", "Glowing"]


def test_a_skill_for_oneself_works_whoever_is_targeted(serve, play):
    page = play(serve().links["red"])
    page.click("#red_1")
    page.keyboard.press("6")
    expect(page.locator("#inspector")).to_contain_text(re.compile(r"Fire Attunement \d+ s"))


def test_a_tooltip_leaves_with_the_mouse_and_never_hides_a_refusal(serve, play):
    page = play(serve().links["red"])
    pause(page)
    page.dblclick("#skill-4")
    expect(page.locator("#notice")).to_have_text("Aura of Restoration: already waiting")
    notice, tip = (page.locator(each).bounding_box() for each in ("#notice", "#tip"))
    assert notice["y"] + notice["height"] <= tip["y"]
    page.mouse.move(5, 5)
    page.keyboard.press("Space")
    expect(page.locator("#banner")).to_be_empty()
    expect(page.locator("#tip")).to_be_hidden()


def test_placing_a_flag_takes_one_click_and_any_flag_order_ends_it(serve, play):
    served = serve()
    page = play(served.links["red"])
    pause(page)
    page.keyboard.press("q")
    page.click("#follow-red_1")
    click_place(page, 0, -1000)
    page.keyboard.press("q")
    click_place(page, 1500, -1000, click_count=2)
    assert orders_so_far(page, served.game) == [
        "red_1's flag is set to follow",
        "red_0 is sent to",
        "red_1's flag is set to",
    ]


def test_a_double_click_attacks_a_foe_that_has_run_from_under_it(serve, play):
    served = serve()
    page = play(served.links["red"])
    pause(page)
    page.mouse.move(*on_screen(page, live(page, "live.arena.tokens.blue_0")))
    page.mouse.down()
    live(page, "{ live.frame.heroes.blue_0.position[0] += 1000; live.isStale = true; }")
    wait_until(page, "live.arena.tokens.blue_0[0] > live.arena.camera.toScreen([500, 0])[0]")
    page.mouse.up()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(page.locator("#queue kbd")).to_have_attribute("title", "attack blue_0")
    assert orders_so_far(page, served.game) == []


def clear_ground(page, last):
    """A point of the arena that is far from every hero, and from the last click, lest it make a double one."""
    taken = [last, *live(page, "Object.values(live.arena.tokens)")]
    points = [(x, y) for x in (100, 300, 500, 700) for y in (80, 300)]
    return max(points, key=lambda point: min(math.dist(point, each) for each in taken))


def give_random_orders(page, chance, bar, count):
    """Three a second of the match's time, which runs at twice the real. Returns how many of each were given."""
    given, point = Counter(), (0, 0)
    for _ in range(count):
        kind = chance.choices(["Skill", "Attack", "Stop", "Walk", "Flag"], [14, 2, 1, 2, 1])[0]
        if kind == "Skill":
            slot = chance.randrange(8)
            page.keyboard.type(chance.choice(["", "", "t", "T"]) + str(slot + 1))
            kind = bar[slot]
        else:
            page.keyboard.type({"Attack": "a", "Stop": "s", "Walk": "", "Flag": "q"}[kind])
        if kind in ("Walk", "Flag"):
            click_arena(page, point := clear_ground(page, point))
        given[kind] += 1
        page.wait_for_timeout(chance.uniform(50, 250))
    return given


@pytest.mark.parametrize(("seed", "build"), [(0, "elementalist"), (1, "warrior")])
def test_every_random_order_is_in_the_replay_or_explained_on_the_page(serve, play, seed, build):
    served = serve(
        2, own=hero(build, at=(-1000, 0)), foe=hero("warrior"), allies="utility", foes="brawler", respawn_s=3
    )
    page, character = play(served.links["red"]), served.game.recorder.stage.heroes["red_0"]
    bar = [skill.name for skill in character.skills]
    given = give_random_orders(page, random.Random(seed), bar, 150)
    served.game.battles._batch.matches["rules"]["clock_s"] = served.game.recorder.frame.time + 10
    expect(page.locator("#again")).to_be_visible()

    done = Counter(
        name for text in recorded(served.game, "skill") for name in bar if text.startswith(f"red_0 uses {name}")
    )
    done.update("Flag" if "flag" in text else "Walk" for text in recorded(served.game, "order"))
    states = [frame.heroes["red_0"] for frame in served.game.recorder.replay().frames()]
    done.update("Stop" if each.action == Action.STOP else "Attack" for each in states if 0 < each.action < Action.SKILL)
    notices = page.locator("#log [data-kind=notice] div").evaluate_all(
        "(rows) => rows.map((row) => row.lastChild.data)"
    )
    # A walk that a skill ends is in the replay too.
    explained = Counter(
        name for text in notices for name in given if text.startswith(name) and "Walk cancelled" not in text
    )
    print(f"{done.total()} done, {explained.total()} explained")
    assert done + explained == given
    assert not any(each.masked for each in states)
    assert min(done.total(), explained.total()) >= 15


@pytest.mark.parametrize(("way", "raised"), [("mouse", "red_2"), ("keys", "red_2"), ("no target", "red_1")])
def test_the_dead_are_targeted_and_raised(serve, play, way, raised):
    """The farther body lies under a foe."""
    far = ALLY | {"position": (0, 0)}
    scene = stage([RAISER, ALLY, far], [FOE | {"position": (0, 0)}], skills=SKILLS, rules={"respawn_s": 600})
    for name in "red_1", "red_2":
        scene.use("blue_0", f"Fell > {name}")
    served = serve(game=Game(scene.battles, ("red",), dict.fromkeys(TEAMS, "idle"), dict.fromkeys(TEAMS, "idle")))
    page = play(served.links["red"])
    wait_until(page, "live.arena.tokens.red_2")
    if way == "mouse":
        click_arena(page, live(page, "live.arena.tokens.red_2"))
    for _ in range(3 * (way == "keys")):
        page.keyboard.press("Shift+T")
    page.keyboard.press("1")
    expect(page.locator("#log [data-kind=rise]")).to_contain_text(f"red_0 resurrects {raised}")
    expect(page.locator("#skill-1 .wait")).to_have_text("needs morale")
