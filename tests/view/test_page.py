import re
from dataclasses import replace
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
from browsing import FIREFOX, click_arena, is_above_the_fold, missed_by_tab, tab_to, text_faults
from playwright.sync_api import expect

import hb_env
from hb_env.engine.terms import HERO_NAMES, TEAM_SIZE, Action
from hb_env.view import Recorder, load_replay, record_replays
from hb_env.view.page import replay_page

DEAD = re.compile(r"\bdead\b")
PLANNERS = Path(__file__).parents[1] / "formats" / "replay_v1.replay"


@pytest.fixture
def watch(open_page, tmp_path, short_match):
    def watch(replay=short_match, link="", **options):
        (tmp_path / "page.html").write_text(replay_page(replay), "utf-8")
        return open_page((tmp_path / "page.html").as_uri() + link, **options)

    return watch


@pytest.fixture(scope="module")
def planned_match():
    """The first minute of the standard match, with a long name on the scoreboard."""
    battles, planner = hb_env.Battles(), hb_env.make_policy("planner")
    players = dict.fromkeys(HERO_NAMES, "planner") | {"red_0": "a-training-run-with-a-long-name/policy"}
    recorder = Recorder(battles, policies=dict.fromkeys(HERO_NAMES, planner), players=players, seed=0)
    for _ in range(120):
        actions = np.hstack([planner.act(battles, team) for team in (0, 1)])
        battles.step(actions)
        recorder.add_step(actions)
    return recorder.replay()


def test_scrubbing_to_a_kill_shows_the_points_and_the_dead_hero(watch):
    page = watch()
    page.locator("#scrub").fill("1")
    expect(page.locator("#red-points")).to_have_text("0")
    expect(page.locator("#blue_0")).not_to_have_class(DEAD)
    page.locator("#scrub").fill("2")
    expect(page.locator("#red-points")).to_have_text("1")
    expect(page.locator("#blue-points")).to_have_text("0")
    expect(page.locator("#blue_0")).to_have_class(DEAD)
    expect(page.locator("#blue_0")).to_contain_text("dead, back in 5 s")
    expect(page.locator("#log li:not(.later)")).to_have_text(["0:01red_0 kills blue_0"])
    expect(page.locator("tr.total").first).to_contain_text("5.0 s")
    click_arena(page, page.evaluate("import('watch').then(({arena}) => arena.tokens.blue_0)"))
    expect(page.locator("#inspector")).to_contain_text("Dead; returns in 5 s")


def test_the_inspector_names_zones_forms_and_what_has_no_end(watch, rich_match):
    """Overcast of 10 from 2 s on has worn off by 0.8 at 4.5 s."""
    page = watch(rich_match, "#t=4.5&hero=red_0")
    chips = ["form: Bear Shape 17 s", "Bond (maintained)", "in Haven"]
    expect(page.locator("#inspector .states .chip")).to_have_text(chips)
    expect(page.locator(".zones tr")).to_have_text(["Haven 16 sby red_0, on red: red_0", "Pit 28 sby blue_0, on red"])
    for words in "/ 30 · overcast 10", "needs morale1 Raise", "recharges on morale":
        expect(page.locator("#inspector")).to_contain_text(words)
    expect(page.locator("#log [data-kind=rise]")).to_have_text("0:04red_0 resurrects red_1")
    assert text_faults(page) == []
    page.keyboard.press("2")
    expect(page.locator(".total .drawback")).to_have_text("-1.00")


def test_names_with_markup_show_as_text(watch, markup):
    page = watch()
    expect(page.locator("#action")).to_contain_text(f"{markup} > blue_0")
    page.check("#every-skill")
    page.click("#forward")
    for place in "#red_0", "#red-player", "#log", ".utilities >> nth=0", ".descriptions":
        expect(page.locator(place)).to_contain_text(markup)
    assert page.locator("img").count() == 0
    assert page.evaluate("performance.getEntriesByType('resource').filter(({name}) => !name.startsWith('data:'))") == []


def test_keys_and_mouse_move_through_the_match(watch):
    page = watch()
    scrub = page.locator("#scrub")
    for key, step in (
        ("ArrowRight", 1),
        ("n", 2),
        ("n", 22),
        ("Shift+ArrowLeft", 2),
        ("End", 32),
        ("p", 22),
        ("Home", 0),
    ):
        page.keyboard.press(key)
        expect(scrub).to_have_value(str(step))
    page.get_by_text("blue_0 returns").click()
    expect(scrub).to_have_value("12")
    page.click("#plot")
    expect(scrub).to_have_value("16")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#speed")).to_have_value("4")
    page.select_option("#speed", "16")
    page.keyboard.press("Space")
    expect(page.locator("#banner")).to_have_text("Red wins, 2 to 0")
    expect(page.locator("#play")).to_have_text("Play")


def test_a_hero_is_chosen_by_link_key_card_or_token(watch):
    page = watch(link="#t=3&hero=blue_1")
    heading = page.locator("#inspector h2")
    expect(heading).to_contain_text("blue_1")
    expect(page.locator("#inspector .states")).to_have_text("Bleeding 1 s")
    page.keyboard.press("2")
    expect(heading).to_contain_text("red_1")
    page.click("#blue_0")
    expect(heading).to_contain_text("blue_0")
    page.click("#zoom-in")
    click_arena(page, page.evaluate("import('watch').then(({arena}) => arena.tokens.red_0)"))
    expect(heading).to_contain_text("red_0")


def test_the_inspector_shows_each_component_beside_the_action_taken(watch, short_match):
    page = watch()
    actions, utilities = short_match.stage.heroes["red_0"].actions, next(short_match.frames()).heroes["red_0"].utilities
    scores = [utilities[actions.index(f"Immolate > {foe}")] for foe in ("blue_0", "blue_1")]
    rows = page.locator(".utilities tbody").nth(1).locator("tr")
    shown = [[float(cell) for cell in row.locator("td").all_inner_texts()] for row in rows.all()]
    expected = [[sum(each.values()) for each in scores], *([each[tag] for each in scores] for tag in scores[0])]
    expect(rows.locator("th")).to_have_text(["2 Immolate", "damage", "condition"])
    assert shown == [pytest.approx(row, abs=0.0051) for row in expected]
    assert page.locator(".utilities tbody").first.locator("td").first.get_attribute("class") == "taken"
    ids = page.evaluate("import('story').then((story) => [story.FIRST_ATTACK, story.FIRST_SKILL])")
    assert ids == [Action.ATTACK, Action.ATTACK + TEAM_SIZE]


def test_a_planner_shows_its_plan_and_the_blackboard(watch):
    replay = load_replay(PLANNERS)
    plan = next(replay.frames()).heroes["red_0"].plan
    page = watch(replay)
    expect(page.locator(".plans .chosen")).to_contain_text(", then ".join(plan.chosen.actions))
    expect(page.locator(".plans tbody tr")).to_have_count(1 + len(plan.runners_up))
    expect(page.locator(".blackboard th")).to_have_text(list(plan.blackboard))
    expect(page.locator(".plans thead")).to_contain_text(re.compile("worth a second.*utility, once"))
    expect(page.locator("#inspector")).to_contain_text("As things stand, from -1 to 1, where 1 is worth 300 health")


def test_a_skills_row_goes_to_the_step_in_which_it_was_chosen(watch, markup):
    """red_0 chose its 1 s cast in step 0; blue_1 chose Guardian then too, and lost it a step later."""
    page = watch(link="#t=9")
    page.check("#every-skill")
    page.get_by_text(f"red_0 uses {markup} on blue_0").click()
    expect(page.locator("#scrub")).to_have_value("0")
    expect(page.locator("tr:has(.taken) th")).to_contain_text(markup)
    page.keyboard.press("End")
    page.click("#blue_1")
    page.get_by_text("blue_1 loses Guardian").click()
    expect(page.locator("#action")).to_have_text("ACTION Guardian > blue_1")


def test_every_skills_row_is_one_line_and_shows_its_own_plan_above_the_fold(watch, planned_match):
    page = watch(planned_match, size=(1366, 768))
    page.check("#every-skill")
    rows = page.evaluate("""() => [...document.querySelectorAll('.card')].flatMap((card) => {
        card.click();
        return [...document.querySelectorAll('#log [data-kind=skill] button')].map((row) => {
            row.click();
            const parts = ['.plans .chosen', '.taken', '#inspector'].map((each) => document.querySelector(each));
            const [plan, cell, pane] = parts;
            const [above, below, view] = parts.map((each) => each.getBoundingClientRect());
            return {
                text: row.lastChild.data, height: row.offsetHeight, hero: pane.querySelector('h2').childNodes[1].data,
                plan: plan.cells[1].firstChild.data, cell: cell.parentNode.cells[0].innerText,
                isSeen: above.top >= view.top && below.bottom <= view.bottom};
        }); })""")
    assert len(rows) > 100
    for row in rows:
        user, skill, target = re.fullmatch(r"(\w+) uses (.+?)(?: on (\w+_\d))?", row["text"]).groups("")
        assert row["hero"] == user and row["plan"].startswith(f"{skill} > {target}") and skill in row["cell"], row
        assert row["height"] < 24 and row["isSeen"], row


def test_the_address_follows_the_playhead_and_moves_it(watch):
    page = watch(link="#t=0:03.5&hero=Blue_1")
    expect(page.locator("#scrub")).to_have_value("7")
    expect(page.locator("#inspector h2")).to_contain_text("blue_1")
    page.keyboard.type("n2")
    page.wait_for_function("() => location.hash === '#t=11&hero=red_1'")
    page.evaluate("navigator.clipboard.writeText = async (text) => { window.copied = text; }; null")
    page.click("#copy")
    expect(page.locator("#notice")).to_have_text("Copied the link to red_1 at 0:11")
    assert page.evaluate("copied === location.href")
    page.evaluate("location.hash = 't=2&hero=blue 0'")
    expect(page.locator("#scrub")).to_have_value("4")
    expect(page.locator("#inspector h2")).to_contain_text("blue_0")


def test_a_bad_address_is_explained(watch):
    page = watch(link="#t=soon&hero=blue_1")
    expect(page.locator("#notice")).to_have_text("In the address, “t=soon” is not a time such as 83.5 or 1:23")
    expect(page.locator("#inspector h2")).to_contain_text("blue_1")
    for part, words in (
        ("t=1:23", "is after the replay's end, 0:16"),
        ("t=-1", "is not a time"),
        ("hero=blue_3", "is none of red_0, red_1, blue_0, blue_1"),
        ("time=3", "is none of t, hero, view"),
    ):
        page.evaluate(f"location.hash = '{part}'")
        expect(page.locator("#notice")).to_contain_text(f"“{part}” {words}")
    expect(page.locator("#scrub")).to_have_value("0")


def test_an_address_before_a_replay_that_begins_midway_is_explained(watch, short_match):
    page = watch(replace(short_match, lines=short_match.lines[10:]), link="#t=2")
    expect(page.locator("#notice")).to_have_text("In the address, “t=2” is before the replay's start, 0:05")


@pytest.mark.parametrize("seed", [0, 2**53 + 1, 2**64 - 1])
def test_the_seed_is_shown_exactly(watch, short_match, seed):
    page = watch(replace(short_match, stage=short_match.stage.model_copy(update={"seed": seed})))
    expect(page.locator("#title")).to_contain_text(f"seed {seed},")
    assert text_faults(page) == []


def test_an_episode_that_was_cut_off_says_so(watch, short_scenario, tmp_path):
    env = gym.make("hb_env/HeroBattle-v0", scenario=short_scenario, opponent="idle", allies="idle", max_cycles=4)
    env = record_replays(env, tmp_path)
    env.reset(seed=0)
    for _ in range(4):
        env.step([0, 0, 0, 0])
    page = watch(load_replay(*tmp_path.glob("*.replay")))
    expect(page.locator("#title")).to_contain_text("cut off at 0:02")
    expect(page.locator("#banner")).to_be_empty()
    page.keyboard.press("End")
    expect(page.locator("#banner")).to_contain_text("Cut off at 0:02, with no result: the episode reached max_cycles")


@pytest.mark.parametrize(
    ("lost", "words"),
    [("<script.*?</script>", "open it in a web browser"), ('(?<=gzip">).{40}', "The file may be damaged")],
)
def test_a_page_that_cannot_run_says_what_to_do(browser, short_match, tmp_path, lost, words):
    (tmp_path / "page.html").write_text(re.sub(lost, "", replay_page(short_match), flags=re.DOTALL), "utf-8")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((tmp_path / "page.html").as_uri())
        expect(page.locator("#boot")).to_contain_text(words)
        expect(page.locator("#app")).to_be_hidden()


def test_the_whole_page_works_by_keyboard(watch):
    assert missed_by_tab(watch()) == []
    page = watch()
    tab_to(page, "#forward")
    page.keyboard.press("Space")
    expect(page.locator("#scrub")).to_have_value("1")
    tab_to(page, "#every-skill")
    page.keyboard.press("Space")
    expect(page.locator("#every-skill")).to_be_checked()
    expect(page.locator("#play")).to_have_text("Play")
    for key in "Tab", "End", "Enter":
        page.keyboard.press(key)
    expect(page.locator("#banner")).to_have_text("Red wins, 2 to 0")


def test_space_plays_after_a_button_was_clicked(watch):
    page = watch()
    page.click("#back")
    page.keyboard.press("Space")
    expect(page.locator("#scrub")).not_to_have_value("0")


def test_no_text_overlaps_or_is_cut_at_any_width(watch, planned_match):
    page = watch(planned_match)
    page.check("#every-skill")
    for time, hero in (0, "red_0"), (25, "red_3"), (40, "blue_2"), (60, "blue_0"):
        page.evaluate(f"location.hash = 't={time}&hero={hero}'")
        expect(page.locator("#scrub")).to_have_value(str(2 * time))
        assert text_faults(page) == []
    assert is_above_the_fold(page, "#clock, #scrub, #keys, #action, #events")
    page.click("#keys")
    assert text_faults(page) == []


def test_the_check_of_texts_finds_overlaps_and_cuts(watch):
    page = watch()
    page.add_style_tag(
        content="#red-points { translate: 40px } #red-player { width: 20px; overflow: hidden; white-space: nowrap }"
    )
    faults = "\n".join(text_faults(page))
    assert "390 px: '0' overlaps '0:00 / 10:00'" in faults and "1366 px: 'red: </script>" in faults


@pytest.mark.skipif(bool(FIREFOX), reason="only Chromium can be made to swipe")
@pytest.mark.parametrize("place", ["#arena", "#plot"])
def test_a_swipe_scrolls_and_leaves_the_playhead(watch, place):
    page = watch(size=(390, 844), has_touch=True)
    box, session = page.locator(place).bounding_box(), page.context.new_cdp_session(page)

    def swipe(across, down):
        x, y = box["x"] + 100, box["y"] + 50 - page.evaluate("scrollY")
        for step, kind in enumerate(["touchStart", *["touchMove"] * 5, "touchEnd"]):
            points = [] if kind == "touchEnd" else [{"x": x + across * step / 5, "y": y + down * step / 5}]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    swipe(75, 0)
    step = {"#arena": "0", "#plot": "15"}[place]  # 175 px, less a margin of 8, is 15 of 32 steps on 350 px.
    expect(page.locator("#scrub")).to_have_value(step)
    swipe(5, -100)
    page.wait_for_function("() => scrollY > 40")
    expect(page.locator("#scrub")).to_have_value(step)


def test_the_inspector_tallies_each_skill_unless_the_replay_is_too_old(watch, markup):
    page = watch(link="#t=16&hero=red_0")
    # The blow of 200 met 150 health.
    expect(page.locator(".tallies tbody tr").first.locator("th, td")).to_have_text(
        [f"1 {markup}", "1", "0", "150", "0"]
    )
    expect(page.locator(".tallies tbody tr").nth(1).locator("td")).to_have_text(["0"] * 4)
    expect(watch(load_replay(PLANNERS)).locator(".tallies")).to_have_count(0)
