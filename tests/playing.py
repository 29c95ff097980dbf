"""Giving red_0's orders in `hb play`: to a game, or on its page."""

from browsing import PATIENCE_MS, click_arena
from playwright.sync_api import expect

from hb_env.play.messages import Act, Move
from hb_env.view.story import team_of


def order(game, *orders, hero="red_0"):
    """Each is an action's name, or a place to walk to."""
    for each in orders:
        if isinstance(each, str):
            action = game.recorder.stage.heroes[hero].actions.index(each)
            game.obey(team_of(hero), Act(type="act", hero=hero, action=action))
        else:
            game.obey(team_of(hero), Move(type="move", hero=hero, position=each))


def steps(game, count):
    for _ in range(count):
        game.step()
    return game.recorder.frame.heroes


def logged(game, kind):
    return [entry["text"] for entry in game.logs["red"].entries if entry["kind"] == kind]


def recorded(game, kind):
    return [event.text for frame in game.recorder.replay().frames() for event in frame.events if event.kind == kind]


def live(page, expression):
    return page.evaluate(f"import('play').then(({{live}}) => {expression})")


def click_place(page, x, y, **options):
    click_arena(page, live(page, f"live.arena.camera.toScreen([{x}, {y}])"), **options)


def wait_until(page, condition):
    """`condition` is JavaScript on the `frame` that the page shows."""
    check = f"() => {{ const {{frame}} = live; if ({condition}) done(); else setTimeout(check, 30); }}"
    body = f"setTimeout(fail, {PATIENCE_MS}); const check = {check}; check();"
    live(page, f"new Promise((done, fail) => {{ {body} }})")


def pause(page):
    page.keyboard.press("Space")
    expect(page.locator("#banner")).to_have_text("Paused")
