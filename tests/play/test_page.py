import math
import re
from itertools import pairwise

import pytest
from browsing import PATIENCE_MS, click_arena
from playwright.sync_api import expect


def live(page, expression):
    return page.evaluate(f"import('play').then(({{live}}) => {expression})")


def click_place(page, x, y):
    click_arena(page, live(page, f"live.arena.camera.toScreen([{x}, {y}])"))


def wait_until(page, condition):
    """`condition` is JavaScript on the `frame` that the page shows."""
    check = f"() => {{ const {{frame}} = live; if ({condition}) done(); else setTimeout(check, 30); }}"
    body = f"setTimeout(fail, {PATIENCE_MS}); const check = {check}; check();"
    live(page, f"new Promise((done, fail) => {{ {body} }})")


def test_a_player_walks_to_a_shrine_and_captures_it(serve, open_page):
    served = serve()
    page = open_page(served.links["red"])
    click_place(page, 0, 0)
    expect(page.locator("#log")).to_contain_text("red captures shrine 0")
    assert math.dist(served.game.recorder.frame.heroes["red_0"].position, (0, 0)) < 20
    page.reload()
    expect(page.locator("#log li")).to_have_count(1)


def test_a_skill_lands_on_the_chosen_target(serve, open_page):
    """Immolate deals 71, and its 3 s of Burning 14 a second: 600 - 71 - 42 = 487."""
    page = open_page(serve().links["red"])
    for target in "blue_0", "blue_1":
        page.keyboard.press("Tab")
        expect(page.locator(f"#{target}")).to_have_attribute("aria-pressed", "true")
    click_arena(page, live(page, "live.arena.tokens.blue_0"))
    page.keyboard.press("2")
    expect(page.locator("#blue_0 .figures")).to_contain_text("487")


def test_the_skill_bar_shows_costs_casts_recharges_and_hints(serve, open_page):
    page = open_page(serve(speed=1, ticks_per_step=1).links["red"])
    attunement = page.locator("#skill-6")
    attunement.hover()
    expect(attunement.locator(".tip")).to_contain_text("enchantment · 10 energy · 1 s cast · 30 s recharge")
    expect(attunement.locator(".hint")).to_be_hidden()
    page.keyboard.press("h")
    expect(attunement.locator(".hint")).to_have_text(re.compile(r"^[01]\.\d\d$"))
    expect(page.locator(".utilities")).to_have_count(2)
    page.evaluate("""() => { const bar = document.getElementById('cast-bar'); window.cast = new Set();
        new MutationObserver(() => cast.add(bar.textContent)).observe(bar, {subtree: true, childList: true}); }""")
    attunement.click()
    expect(attunement.locator(".wait")).to_have_text(re.compile(r"^\d+\.\d s$"))
    assert "Fire Attunement" in page.evaluate("[...cast]")
    page.keyboard.press("6")
    expect(page.locator("#notice")).to_contain_text("not possible now")


def test_a_flag_moves_its_hero(serve, open_page):
    served = serve(allies="utility")
    page = open_page(served.links["red"])
    page.keyboard.press("q")
    click_place(page, 1500, -1500)
    wait_until(page, "Math.hypot(frame.heroes.red_1.position[0] - 1500, frame.heroes.red_1.position[1] + 1500) < 400")
    assert served.game.recorder.frame.heroes["red_0"].position == (-1000, 0)
    for order in "follow", "free":
        page.click(f"#{order}-red_1")
        expect(page.locator(f"#{order}-red_1")).to_have_attribute("aria-pressed", "true")
        assert served.game.recorder.frame.heroes["red_1"].flag == order


def test_a_player_alone_can_pause_and_set_the_speed(serve, open_page):
    served = serve()
    page = open_page(served.links["red"])
    page.keyboard.press("Space")
    expect(page.locator("#banner")).to_have_text("Paused")
    time = served.game.recorder.frame.time
    page.select_option("#pace", "4")
    wait_until(page, "live.speed === 4")
    page.wait_for_timeout(300)
    assert served.game.recorder.frame.time == time
    page.click("#pause")
    wait_until(page, f"frame.time > {time}")


def test_movement_is_drawn_between_the_steps(serve, open_page):
    """At 288 a second, a step of 0.5 s is 144 long; the picture must pass through places in between, in order."""
    page = open_page(serve(speed=1).links["red"])
    live(
        page,
        """{ const draw = live.arena.draw.bind(live.arena); window.drawn = [];
        live.arena.draw = (moment, marks) => { drawn.push(moment.positions.red_0[0]); draw(moment, marks); };
        live.send({type: 'move', hero: 'red_0', position: [1000, 0]}); }""",
    )
    wait_until(
        page, "new Set(drawn.filter((x) => (x + 1000) % 144)).size >= 8 && frame.heroes.red_0.position[0] > -700"
    )
    drawn = page.evaluate("drawn")
    assert drawn == sorted(drawn)
    assert drawn[-1] < live(page, "live.frame.heroes.red_0.position[0]") + 1


def test_a_walk_keeps_its_pace_though_frames_are_late_and_orders_are_answered(serve, open_page):
    """On a simulated clock, with a picture every 16 ms: 288 a second is 4.6 a picture."""
    page = open_page(serve().links["red"])
    page.keyboard.press("Space")
    expect(page.locator("#banner")).to_have_text("Paused")
    page.evaluate("window.realFrame = requestAnimationFrame.bind(window); null")
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.evaluate("new Promise(realFrame)")
    live(page, "{ live.speed = 1; window.drawn = []; }")
    live(page, "{ live.arena.draw = ({positions}) => drawn.push(positions.red_0[0]); }")
    for gap_ms in [500] * 4 + [530, 470] * 2:
        walk = "frame.time += 0.5; frame.heroes.red_0.position[0] += 144"
        live(page, f"{{ const frame = structuredClone(live.frame); {walk}; live.receive(frame); }}")
        page.clock.run_for(200)
        live(page, "live.receive(live.frame)")
        page.clock.run_for(gap_ms - 200)
    strides = [after - before for before, after in pairwise(page.evaluate("drawn")[-120:])]
    assert strides == pytest.approx([4.6] * 119, rel=0.1)


def test_two_browsers_play_one_match_and_one_drops_and_rejoins(serve, open_page):
    served = serve(people=("red", "blue"), morale_s=4, points_to_win=3)
    red = open_page(served.links["red"])
    expect(red.locator("#banner")).to_have_text("Waiting for blue to join")
    expect(red.locator("#pause")).to_be_hidden()
    assert served.game.recorder.frame.time == 0
    blue = open_page(served.links["blue"])
    wait_until(red, "frame.time > 1")

    blue.close()
    expect(red.locator("#banner")).to_have_text("Waiting for blue to join")
    time = served.game.recorder.frame.time
    red.wait_for_timeout(300)
    assert served.game.recorder.frame.time == time

    blue = open_page(served.links["blue"])
    click_place(blue, 0, 0)
    for page in red, blue:
        expect(page.locator("#banner")).to_have_text("Blue wins, 3 to 0")
        expect(page.locator("#scoreboard .side b")).to_have_text(["0", "3"])
    served.thread.join(30)
    assert not served.thread.is_alive()


def test_a_page_reconnects_by_itself(serve, open_page):
    page = open_page(serve().links["red"])
    page.evaluate("""() => { const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function () { WebSocket.prototype.send = send; this.close(); }; }""")
    page.keyboard.press("s")
    expect(page.locator("#banner")).to_contain_text("Connection lost")
    expect(page.locator("#banner")).to_be_empty()
    click_place(page, 0, 0)
    wait_until(page, "frame.heroes.red_0.position[0] > -900")
