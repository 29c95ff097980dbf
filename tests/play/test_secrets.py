"""Under fog, the server sends a player nothing that their side cannot see."""

import json

import pytest
from playing import logged, order, steps
from showcase import SKILLS
from staging import hero, skill, stage

import hb_env
from hb_env.battles.access import copy_of, hide_from
from hb_env.engine.terms import TEAMS
from hb_env.play.game import Game
from hb_env.play.messages import SetFlag
from hb_env.play.table import Table
from hb_env.view.story import team_of

STORM = '<zone duration="30" on="foes" within="2000"><on event="pulse"><damage amount="10"/></on></zone>'
MORE_SKILLS = SKILLS + skill("Storm", STORM, target="self") + skill("Zap", '<damage amount="30"/>', cast=2, range=900)
WALL = {"position": [0, 0], "size": [100, 1200]}
RED = hero("Monk", "Storm", "Zap", "Opener", at=(-400, 0))
SEEN = hero("Monk", "Keen Edge", "Fell", "Raise", at=(-400, 600))


def game_of(red, blue, seed=0, **rules):
    """Two people, on either side of a wall, with a sight of 1000."""
    rules = {"sight": 1000, "ticks_per_step": 2, "kill_points": 0} | rules
    scene = stage(red, blue, skills=MORE_SKILLS, arena={"walls": [WALL]}, rules=rules, seed=seed)
    return Game(scene.battles, TEAMS, dict.fromkeys(TEAMS, "idle"), dict.fromkeys(TEAMS, "idle"), seed)


def sent_to_red(game, orders):
    """Every message, as text: on joining, after each step, and on joining again. `orders` are by step."""
    table = Table(iter([game]), str)
    lines = [table.join("red")]
    for step in range(12):
        for name, action in orders.get(step, {}).items():
            order(game, action, hero=name)
        game.step()
        table._send_frame(lines[0])
    lines.append(table.join("red"))
    return [line.outbox.get_nowait() for line in lines for _ in range(line.outbox.qsize())]


def two_worlds(**rules):
    """In one, the hidden foe stands in red's storm, casts, lays zones and walks. In the other it is far away."""
    busy = hero("Mesmer", "Pit", "Haven", "Bear Shape", at=(400, 0))
    own = {0: "Storm > red_0", 1: "attack blue_0", 2: "Zap > blue_0", 10: "Zap > blue_0", 11: "attack blue_0"}
    orders = {step: {"red_0": action} for step, action in own.items()}
    secrets = {1: "Pit > blue_0", 2: "Haven > blue_0", 3: "Bear Shape > blue_0", 4: (400, 100)}
    first, second = game_of([RED], [busy], **rules), game_of([RED], [hero("warrior", at=(5000, 0))], seed=1, **rules)
    both = {step: orders.get(step, {}) | ({"blue_0": secrets[step]} if step in secrets else {}) for step in range(12)}
    return first, sent_to_red(first, both), sent_to_red(second, orders)


@pytest.mark.parametrize("shared_sight", [True, False])
def test_two_matches_that_differ_only_in_what_is_hidden_send_the_same(shared_sight):
    game, first, second = two_worlds(shared_sight=shared_sight)
    whole = game.recorder.frame
    assert len(whole.zones) == 3 and whole.heroes["blue_0"].form and whole.heroes["red_0"].tally[2] > 0
    assert first == second and len(first) > 15


def test_the_same_two_send_otherwise_without_fog():
    _, first, second = two_worlds(sight=0)
    assert all("Bear Shape" in each for each in (first[0], first[-3], first[-2])) and first != second


def test_a_death_out_of_sight_is_not_told_nor_given_away_by_a_refusal():
    alive, dying = (game_of([RED], [hero("Monk", at=(400, 0), health=health)]) for health in (600, 15))
    orders = {0: {"red_0": "Storm > red_0"}, 9: {"red_0": "Zap > blue_0"}}
    assert sent_to_red(alive, orders) == sent_to_red(dying, orders)
    assert dying.recorder.frame.heroes["red_0"].tally[0] == 1
    assert logged(dying, "notice") == ["Zap: blue_0 is out of your sight"]


def test_a_foe_in_sight_does_not_give_away_those_who_are_not():
    """blue_0 casts on blue_1, who is behind the wall in one match, and too far away in the other."""
    orders = {1: {"blue_0": "Keen Edge > blue_1"}}
    games = [game_of([RED], [SEEN, hero("Monk", at=place)]) for place in ((400, 900), (-400, 1500))]
    games[0].obey("blue", SetFlag(type="flag", hero="blue_1", flag=(400, 900)))
    first, second = (sent_to_red(game, orders) for game in games)
    assert first == second and logged(games[0], "skill") == ["blue_0 uses Keen Edge"]
    assert [each["text"] for each in games[0].logs["blue"].entries] == ["blue_0 uses Keen Edge on blue_1"]


def test_a_foes_build_is_sent_once_it_is_met_and_again_on_joining():
    game = game_of([RED], [hero("warrior", at=(-400, 1400))])
    messages = [json.loads(each) for each in sent_to_red(game, {0: {"red_0": (-400, 900)}}) if isinstance(each, str)]
    assert messages[0]["stage"]["heroes"]["blue_0"]["profession"] == "" and messages[0]["stage"]["seed"] is None
    # 400 units take three steps of 144.
    told = [(each["frame"]["time"], each["met"]["blue_0"]["profession"]) for each in messages if each.get("met")]
    assert told == [(1.5, "Warrior"), (6, "Warrior")]


def test_orders_on_a_foe_that_vanishes_end_with_a_word():
    game = game_of([RED], [hero("Monk", at=(-400, 850))])
    order(game, "attack blue_0")
    steps(game, 1)
    order(game, "Zap > blue_0")
    order(game, (-400, 3000), hero="blue_0")
    steps(game, 3)
    assert logged(game, "notice") == [
        f"{each}: blue_0 is out of your sight" for each in ("Zap cancelled", "Attack ended")
    ]


def test_an_instant_skill_through_a_wall_needs_a_walk_like_any_other():
    game = game_of([hero("Monk", "Keen Edge", at=(-400, 0)), hero("Monk", at=(400, 0))], [SEEN])
    order(game, "Keen Edge > red_1", (-900, 0))
    assert logged(game, "notice") == ["Keen Edge cancelled: you walk"]


def test_in_a_real_match_a_side_is_sent_what_the_engine_leaves_it():
    zoner = {"build": "elementalist", "bar": ["Eruption", "Lava Font", "Ward Against Melee", "Immolate"]}
    party = [zoner, zoner, zoner, {"build": "warrior"}]
    battles = hb_env.Battles({"version": 1, "base": "ruins", "red": party, "blue": party, "rules": {"sight": 600}})
    game = Game(battles, ("red",), dict.fromkeys(TEAMS, "utility"), dict.fromkeys(TEAMS, "utility"))
    foes_seen, zones_hidden = set(), 0
    for _ in range(120):
        game.step()
        twin, frame, news = copy_of(battles), game.frame_for("red"), game.logs["red"].take_news()
        hide_from(twin, 0)
        told = twin.describe()
        assert list(frame.heroes) == list(told["heroes"])
        assert [(each.skill, each.inside) for each in frame.zones] == [(z["skill"], z["inside"]) for z in told["zones"]]
        assert not any(hero.plan or hero.tally or hero.hidden for hero in frame.heroes.values())
        for name in game.recorder.stage.heroes.keys() - frame.heroes.keys():
            assert name not in json.dumps([news, [(hero.target, hero.chains) for hero in frame.heroes.values()]])
        foes_seen.add(sum(team_of(name) == "blue" for name in frame.heroes))
        zones_hidden += len(game.recorder.frame.zones) - len(frame.zones)
    assert len(foes_seen) > 2 and zones_hidden > 0
