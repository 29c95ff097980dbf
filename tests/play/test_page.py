import math
import re
from itertools import pairwise

import pytest
from browsing import click_arena, is_above_the_fold, missed_by_tab, tab_to, text_faults
from playing import click_place, live, pause, wait_until
from playwright.sync_api import expect
from staging import hero, skill

import hb_env
from hb_env.engine.terms import TEAMS
from hb_env.errors import InputError
from hb_env.play.game import Game
from hb_env.view import load_replay


def test_a_player_walks_to_a_shrine_and_captures_it(serve, play):
    served = serve()
    page = play(served.links["red"])
    click_place(page, 0, 0)
    expect(page.locator("#log")).to_contain_text("red captures shrine 0")
    assert math.dist(served.game.recorder.frame.heroes["red_0"].position, (0, 0)) < 20


def test_a_skill_lands_on_the_chosen_target(serve, play):
    """Immolate deals 71, and its 3 s of Burning 14 a second: 600 - 71 - 42 = 487."""
    page = play(serve().links["red"])
    for target in "blue_0", "blue_1":
        page.keyboard.press("t")
        expect(page.locator(f"#{target}")).to_have_attribute("aria-pressed", "true")
    click_arena(page, live(page, "live.arena.tokens.blue_0"))
    page.keyboard.press("2")
    expect(page.locator("#blue_0 .figures")).to_contain_text("487")


def test_the_skill_bar_shows_costs_casts_recharges_and_hints(serve, play):
    page = play(serve(speed=1, ticks_per_step=1).links["red"])
    attunement = page.locator("#skill-6")
    attunement.hover()
    expect(page.locator("#tip")).to_contain_text("enchantment · 10 energy · 1 s cast · 30 s recharge")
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
    expect(page.locator("#notice")).to_have_text(re.compile(r"^Fire Attunement: recharging, \d+ s$"))


def test_a_flag_moves_its_hero(serve, play):
    served = serve(allies="utility")
    page = play(served.links["red"])
    page.keyboard.press("q")
    click_place(page, 1500, -1500)
    wait_until(page, "Math.hypot(frame.heroes.red_1.position[0] - 1500, frame.heroes.red_1.position[1] + 1500) < 400")
    assert served.game.recorder.frame.heroes["red_0"].position == (-1000, 0)
    for order in "follow", "free":
        page.click(f"#{order}-red_1")
        expect(page.locator(f"#{order}-red_1")).to_have_attribute("aria-pressed", "true")
        assert served.game.recorder.frame.heroes["red_1"].flag == order


def test_a_player_alone_can_pause_and_set_the_speed(serve, play):
    served = serve()
    page = play(served.links["red"])
    pause(page)
    time = served.game.recorder.frame.time
    page.select_option("#pace", "4")
    wait_until(page, "live.speed === 4")
    page.wait_for_timeout(300)
    assert served.game.recorder.frame.time == time
    page.click("#pause")
    wait_until(page, f"frame.time > {time}")


def test_movement_is_drawn_between_the_steps(serve, play):
    """At 288 a second, a step of 0.5 s is 144 long; the picture must pass through places in between, in order."""
    page = play(serve(speed=1).links["red"])
    live(
        page,
        """{ const draw = live.arena.draw.bind(live.arena); window.drawn = [];
        live.arena.draw = (moment, marks) => { drawn.push(moment.positions.red_0[0]); draw(moment, marks); };
        live.helm.send({type: 'move', hero: 'red_0', position: [1000, 0]}); }""",
    )
    wait_until(
        page, "new Set(drawn.filter((x) => (x + 1000) % 144)).size >= 8 && frame.heroes.red_0.position[0] > -700"
    )
    drawn = page.evaluate("drawn")
    assert drawn == sorted(drawn)
    assert drawn[-1] < live(page, "live.frame.heroes.red_0.position[0]") + 1


def test_a_walk_keeps_its_pace_though_frames_are_late_and_orders_are_answered(serve, play):
    """On a simulated clock, with a picture every 16 ms: 288 a second is 4.6 a picture."""
    page = play(serve().links["red"])
    pause(page)
    page.evaluate("window.realFrame = requestAnimationFrame.bind(window); null")
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.evaluate("new Promise(realFrame)")
    live(page, "{ live.speed = 1; window.drawn = []; }")
    # On that clock the line seems silent, and the frame that comes with rejoining would be older than these.
    live(page, "{ window.feed = live.receive.bind(live); live.receive = () => {}; }")
    live(page, "{ live.arena.draw = ({positions}) => drawn.push(positions.red_0[0]); }")
    for gap_ms in [500] * 4 + [530, 470] * 2:
        walk = "frame.time += 0.5; frame.heroes.red_0.position[0] += 144"
        live(page, f"{{ const frame = structuredClone(live.frame); {walk}; feed(frame); }}")
        page.clock.run_for(200)
        live(page, "feed(live.frame)")
        page.clock.run_for(gap_ms - 200)
    strides = [after - before for before, after in pairwise(page.evaluate("drawn")[-120:])]
    assert strides == pytest.approx([4.6] * 119, rel=0.1)


def test_two_browsers_play_one_match_and_one_drops_and_rejoins(serve, play, open_page):
    served = serve(people=("red", "blue"), morale_s=4, points_to_win=3)
    red = play(served.links["red"])
    expect(red.locator("#banner")).to_have_text("Waiting for blue to join")
    expect(red.locator("#pause")).to_be_hidden()
    assert served.game.recorder.frame.time == 0
    blue = play(served.links["blue"])
    wait_until(red, "frame.time > 1")

    blue.close()
    expect(red.locator("#banner")).to_have_text("Paused: waiting for blue to reconnect")
    time = served.game.recorder.frame.time
    red.wait_for_timeout(300)
    assert served.game.recorder.frame.time == time

    blue = open_page(served.links["blue"])
    click_place(blue, 0, 0)
    for page in red, blue:
        expect(page.locator("#banner")).to_have_text("Blue wins, 3 to 0")
        expect(page.locator("#scoreboard .side b")).to_have_text(["0", "3"])
    red.click("#again")
    expect(red.locator("#banner")).to_have_text("Blue wins, 3 to 0. Waiting for blue to play again")


def test_the_match_waits_on_a_card_that_a_newcomer_can_read(serve, open_page):
    served = serve(points_to_win=7)
    page = open_page(served.links["red"], "#card[open]")
    for words in "You are red_0, the Elementalist", "in its ring for 11 seconds", "with 7 points", "double-click a foe":
        expect(page.locator("#card")).to_contain_text(words)
    assert text_faults(page) == []
    assert served.game.recorder.frame.time == 0
    page.keyboard.press("Enter")
    wait_until(page, "frame.time > 0")
    page.keyboard.press("?")
    expect(page.locator("#banner")).to_have_text("Paused")
    page.keyboard.press("Escape")
    expect(page.locator("#banner")).to_be_empty()


def test_a_finished_match_can_be_watched_reloaded_and_played_again(serve, play, open_page):
    served = serve(clock_s=2)
    page = play(served.links["red"])
    expect(page.locator("#saved")).to_have_text("Saved as match-0.replay")
    page.reload()
    expect(page.locator("#banner")).to_have_text("A draw, 0 to 0")
    expect(page.locator("#watch")).to_be_visible()
    expect(page.locator("#download")).to_be_hidden()
    assert text_faults(page) == []
    viewer = open_page(page.evaluate("document.getElementById('watch').href"))
    expect(viewer.locator("#scrub")).to_have_attribute("max", "4")
    page.click("#again")
    expect(page.locator("#title")).to_contain_text("seed 1")
    page.click("#start")
    expect(page.locator("#saved")).to_have_text("Saved as match-1.replay")
    served.stop()
    expect(page.locator("#banner")).to_have_text("A draw, 0 to 0. The server has stopped")
    expect(page.locator("#again")).to_be_hidden()


def test_a_long_seed_is_shown_exactly(serve, make_game, play):
    page = play(serve(game=make_game(seed=2**62 + 1)).links["red"])
    expect(page.locator("#title")).to_contain_text(f"seed {2**62 + 1},")


def test_a_match_that_cannot_be_saved_is_offered_by_the_page(serve, play, tmp_path):
    def keep(game):
        raise InputError("<b>.replay: cannot be written: No space left on device")

    served = serve(keep=keep, clock_s=2)
    page = play(served.links["red"])
    expect(page.locator("#saved")).to_have_text("Not saved: <b>.replay: cannot be written: No space left on device")
    assert text_faults(page) == []
    got = page.request.get(page.get_by_role("link", name="Download it").evaluate("(link) => link.href"))
    (tmp_path / "got.replay").write_bytes(got.body())
    assert load_replay(tmp_path / "got.replay").lines == served.game.recorder.replay().lines


def test_a_reload_keeps_the_target_the_zoom_and_the_log(serve, play):
    page = play(serve().links["red"])
    page.check("#every-skill")
    page.keyboard.press("6")
    expect(page.locator("#log")).to_contain_text("red_0 uses Fire Attunement")
    pause(page)
    page.keyboard.type("6tt++")
    expect(page.locator("#log li")).to_have_count(2)
    assert page.locator("#log li").first.bounding_box()["height"] < 24
    rows = page.locator("#log li").all_text_contents()
    page.reload()
    expect(page.locator("#blue_1")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#log li")).to_have_text(rows)
    expect(page.locator("#card")).to_be_hidden()
    assert live(page, "live.arena.camera.zoom") == 1.5 * 1.5


def test_the_whole_page_works_by_keyboard(serve, play, open_page):
    served = serve()
    play(served.links["red"]).close()
    assert missed_by_tab(open_page(served.links["red"])) == []
    page = open_page(served.links["red"])
    for control in "#blue_1", "#follow-red_1":
        tab_to(page, control)
        page.keyboard.press("Space")
        expect(page.locator(control)).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#banner")).to_be_empty()
    for key in "q", "ArrowUp", "Enter", "ArrowRight", "Enter":
        page.keyboard.press(key)
    wait_until(page, "frame.heroes.red_0.position[0] > -1000 && frame.heroes.red_1.flag[1] > 0")
    heroes = served.game.recorder.frame.heroes
    assert (heroes["red_0"].position[1], heroes["red_1"].flag[0]) == (0, -1000)


def test_no_text_overlaps_or_is_cut_at_any_width(serve, play):
    name = "A Skill With Quite As Long A Name As A File May Give To One"
    bar = name, "Mystic Regeneration", "Glyph of Lesser Energy", "Aura of Restoration"
    ills = dict.fromkeys(["Bleeding", "Crippled", "Dazed", "Blind", "Weakness"], 600)
    own = hero("elementalist", *bar, at=(-1000, 0), conditions=ills)
    skills = skill(name, '<damage amount="1"/>', cast=60)
    page = play(serve(1, own=own, skills=skills, label="a-training-run-with-a-long-name/policy").links["red"])
    page.keyboard.type("ht1")
    expect(page.locator("#cast-bar")).to_contain_text(name)
    pause(page)
    page.keyboard.type("234a15")
    expect(page.locator("#log li")).to_have_count(2)
    tab_to(page, "#skill-4")
    assert text_faults(page) == []


def test_a_whole_team_and_its_flags_fit_half_a_laptop_screen(serve, play):
    game = Game(hb_env.Battles(), ("red",), dict.fromkeys(TEAMS, "idle"), dict.fromkeys(TEAMS, "planner"), seed=0)
    page = play(serve(1, game).links["red"], size=(683, 700))
    assert is_above_the_fold(page, "#clock, #arena, .skill, .card, #flags button, #help")
    assert text_faults(page) == []


def test_under_fog_a_foe_is_a_stranger_until_met_and_can_vanish_again(serve, play):
    """blue_0 stands 1082 from the player."""
    page = play(serve(sight=900, shared_sight=False).links["red"])
    expect(page.locator("#blue_0")).to_have_text("?blue_0out of sight")
    page.keyboard.type("th2")
    expect(page.locator("#log")).to_contain_text("Immolate: blue_0 is out of your sight")
    click_place(page, -600, 300)
    expect(page.locator("#blue_0")).to_contain_text("Moblue_0")
    page.keyboard.press("t")
    expect(page.locator("#blue_0")).to_have_attribute("aria-pressed", "true")
    click_place(page, -1500, 0)
    expect(page.locator("#blue_0")).to_have_text("Moblue_0out of sight")
    expect(page.locator("#inspector")).to_contain_text("Out of sight")
    wait_until(page, "!('blue_0' in live.arena.tokens)")
