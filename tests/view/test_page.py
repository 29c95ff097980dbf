import re
from pathlib import Path

import pytest
from browsing import click_arena
from playwright.sync_api import expect

from hb_env.engine.terms import TEAM_SIZE, Action
from hb_env.view import load_replay
from hb_env.view.page import replay_page

DEAD = re.compile(r"\bdead\b")
PLANNERS = Path(__file__).parents[1] / "formats" / "replay_v1.replay"


@pytest.fixture
def watch(open_page, tmp_path, short_match):
    def watch(replay=short_match, link=""):
        (tmp_path / "page.html").write_text(replay_page(replay), "utf-8")
        return open_page((tmp_path / "page.html").as_uri() + link)

    return watch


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
    assert page.evaluate("import('watch').then(({arena}) => arena.living)") == ["red_0", "red_1", "blue_1"]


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
    expect(page.locator(".plans tr")).to_have_count(1 + len(plan.runners_up))
    expect(page.locator(".blackboard th")).to_have_text(list(plan.blackboard))
