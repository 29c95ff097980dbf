"""Death, shrines, points, the clock and the three rewards."""

import numpy as np
import pytest
from pytest import approx
from staging import hero, skill, stage

SMITE = skill("Smite", '<damage amount="1000"/>')
CENTRE = {"centre_pips": 2}
FAR = (3000, 3000)


def shrine(scene, number=0):
    described = scene.battles.describe(0)["shrines"][number]
    return described["meter"], described["owner"]


def points(scene):
    return scene.battles.points[0].tolist()


def test_a_kill_gives_a_point_and_the_dead_return_at_their_spawn_30_s_later_as_new():
    victim = hero("warrior", adrenaline=10, health=300, conditions={"Blind": 99})
    scene = stage([hero("Mesmer", "Smite")], [victim], skills=SMITE, rules={"respawn_s": 30})
    scene.act(blue_0="Enraging Charge > blue_0")
    scene.battles._batch.matches["heroes"]["ready_at"][0, 4] += 100
    scene.act(red_0="Smite > blue_0", blue_0="attack red_0")
    assert (points(scene), scene.red_0.kills, scene.blue_0.deaths, scene.red_0.damage) == ([1, 0], 1, 1, 300)
    scene.until(30.25)
    assert (scene.blue_0.alive, scene.legal("blue_0")) == (False, {"carry on"})
    scene.until(30.5)
    back = scene.blue_0
    assert (back.alive, back.health, back.energy, back.position, back.target) == (True, 630, 20, [5000, 0], None)
    assert (back.conditions, back.effects, *{*back.recharge.values(), *back.adrenaline.values()}) == ({}, {}, 0)


def test_a_death_by_degeneration_scores():
    scene = stage([hero("monk", health=14, conditions={"Burning": 5})], [hero("monk")])
    scene.until(0.75)
    assert points(scene) == [0, 0]
    scene.until(1)
    assert points(scene) == [0, 1]


def test_a_kill_is_credited_to_the_hero_that_took_the_last_health():
    red = [hero("warrior"), hero("warrior", conditions={"Blind": 9})]
    scene = stage(red, [hero("monk", health=1)], matches=32, rules={"blind_miss": 1})
    scene.act(red_0="attack blue_0", red_1="attack blue_0")
    scene.until(1.5)
    assert np.all(scene.battles.tallies()["kills"][:, :2] == [1, 0])


@pytest.mark.parametrize("order", ["attack {}", "Immolate > {}", "Mirage Cloak > {me}"])
def test_mirrored_lethal_hits_kill_both_and_both_teams_score(order):
    scene = stage(*([hero("elementalist", health=10, at=(x, 0))] for x in (-50, 50)), matches=32)
    scene.act(red_0=order.format("blue_0", me="red_0"), blue_0=order.format("red_0", me="blue_0"))
    scene.until(1.75)
    assert np.all(scene.battles.points == 1)


def test_actions_of_one_tick_resolve_in_a_drawn_order_that_favours_no_colour_or_number():
    clash = skill("Clash", '<knock_down on="foes" within="area"/><knock_down on="allies" within="area"/>', cast=1)
    team = [hero("Mesmer", "Clash")] * 4
    scene = stage(team, team, skills=clash, matches=4000)
    colours = (("red", "blue"), ("blue", "red"))
    scene.act(**{f"{own}_{number}": f"Clash > {foes}_0" for own, foes in colours for number in range(4)})
    scene.until(1)
    first = scene.battles.tallies()["skill_uses"][:, :, 0]
    assert np.all(first.sum(axis=1) == 1)
    assert first.mean(axis=0) == approx(1 / 8, abs=0.017)


def test_a_heal_on_the_tick_of_a_lethal_hit_saves_the_hero_whichever_comes_first():
    scene = stage([hero("monk", health=50)], [hero("elementalist")], matches=32)
    scene.act(red_0="Signet of Rejuvenation > red_0", blue_0="Mind Blast > red_0")
    scene.until(1)
    assert np.all(scene.across_matches("red_0", "health") == 50 + 71 - 57)


def test_start_positions_are_jittered_alike_for_both_teams():
    scene = stage([hero("monk", at=None)], [hero("monk", at=None)], matches=2000, rules={"start_jitter": 150})
    for name, x in (("red_0", -5000), ("blue_0", 5000)):
        offsets = np.array([scene.across_matches(name, "x") - x, scene.across_matches(name, "y")])
        assert 145 < np.abs(offsets).max() <= 150 and offsets.mean(axis=1) == approx(0, abs=6)


@pytest.mark.parametrize(("red", "blue", "held_at"), [(1, 0, 11), (2, 1, 11), (2, 0, 10), (3, 0, 9.25), (4, 0, 8.5)])
def test_a_lead_of_one_captures_in_11_s_and_each_further_hero_adds_10_percent(red, blue, held_at):
    scene = stage([hero("monk", at=(322, 0))] * red, [hero("monk")] * blue + [hero("monk", at=(0, 323))], arena=CENTRE)
    scene.until(held_at - 0.25)
    assert shrine(scene)[1] is None
    scene.until(held_at)
    assert (shrine(scene), scene.red_0.captures, scene.blue_0.captures) == ((1, "red"), 1, 0)


def held_by_red_as_blue_enters():
    """At 11 s red holds the shrine and steps off it, as blue steps on."""
    scene = stage([hero("Mesmer", "Smite", at=(-300, 0))], [hero("monk", at=(380, 0))], arena=CENTRE, skills=SMITE)
    scene.until(11)
    scene.battles.move_to([[-380, 0], [300, 0]], ["red_0", "blue_0"])
    return scene


def test_the_owner_loses_a_shrine_at_neutral_and_the_foe_holds_it_after_22_s():
    scene = held_by_red_as_blue_enters()
    for seconds, owner in [(10.75, "red"), (11, None), (21.75, None), (22, "blue")]:
        scene.until(11 + seconds)
        assert shrine(scene) == (approx(1 - seconds / 11, abs=1e-6), owner)


def test_a_tie_freezes_the_meter():
    scene = held_by_red_as_blue_enters()
    scene.wait(5.5)
    scene.act(red_0="go to shrine 0")
    scene.wait(20)
    assert shrine(scene) == (0.5, "red")


@pytest.mark.parametrize(("contested_s", "settled"), [(5.5, (1, "red")), (16.5, (0, None))])
def test_an_empty_shrine_returns_to_its_owner_or_to_neutral_and_the_dead_do_not_count(contested_s, settled):
    scene = held_by_red_as_blue_enters()
    scene.wait(contested_s)
    scene.act(red_0="Smite > blue_0")
    scene.wait(5)
    assert shrine(scene) != settled
    scene.wait(0.25)
    assert shrine(scene) == settled


@pytest.mark.parametrize(("places", "pips"), [([(0, 0)], 2), ([(900, 0)], 1), ([(0, 0), (900, 0), (-900, 0)], 4)])
def test_each_pip_fills_the_morale_bar_in_the_morale_time_and_the_remainder_is_kept(places, pips):
    arena = CENTRE | {"pairs": [{"position": [900, 0]}]}
    scene = stage(
        [hero("monk", at=FAR)], [hero("monk", at=each) for each in places], arena=arena, rules={"morale_s": 9.1}
    )
    scene.until(11 + 10)
    assert points(scene) == [0, pips]
    assert scene.battles.describe(0)["morale"] == {"red": 0, "blue": approx(pips * 0.9 / 9.1, abs=1e-5)}


def duel_at(red, blue, reward="points", **rules):
    teams = [hero("Mesmer", "Smite")], [hero("Mesmer", "Smite")]
    scene = stage(*teams, skills=SMITE, reward=reward, rules=rules)
    scene.battles._batch.matches["teams"]["points"] = red, blue
    return scene


@pytest.mark.parametrize(("reward", "earned"), [("points", 1 + 1), ("shaped", 1 + 1), ("win", 1)])
@pytest.mark.parametrize(("order", "sign"), [({"red_0": "Smite > blue_0"}, 1), ({"blue_0": "Smite > red_0"}, -1)])
def test_the_first_team_with_20_points_wins(reward, earned, order, sign):
    result = duel_at(19, 19, reward).act(**order)
    assert (result.done[0], result.outcome[0]) == (True, sign)
    assert result.rewards[0].tolist() == [sign * earned] * 4 + [-sign * earned] * 4


@pytest.mark.parametrize("reward", ["points", "shaped", "win"])
def test_both_scoring_on_one_tick_at_19_all_is_a_draw(reward):
    scene = duel_at(19, 19, reward)
    result = scene.act(red_0="Smite > blue_0", blue_0="Smite > red_0")
    assert (points(scene), result.done[0], result.outcome[0], *set(result.rewards[0])) == ([20, 20], True, 0, 0)


def test_if_both_pass_20_on_one_tick_more_points_win():
    result = duel_at(18, 19, kill_points=2).act(red_0="Smite > blue_0", blue_0="Smite > red_0")
    assert (result.done[0], result.outcome[0]) == (True, -1)


@pytest.mark.parametrize(("red", "blue", "outcome"), [(3, 2, 1), (2, 3, -1), (2, 2, 0)])
def test_at_the_clock_more_points_win(red, blue, outcome):
    scene = duel_at(red, blue, ticks_per_step=7)
    assert scene.until(1000) == outcome
    assert (scene.time, scene.battles.describe(0)["outcome"]) == (600, outcome)


def test_a_finished_match_stands_still_and_pays_nothing():
    scene = duel_at(19, 0, "shaped")
    scene.act(red_0="Smite > blue_0")
    before = scene.battles._batch.matches.tobytes()
    result = scene.battles.step(np.full((1, 8), 2))
    assert (scene.battles._batch.matches.tobytes(), result.done[0], result.rewards.any()) == (before, True, False)
    assert scene.legal("red_0") == {"carry on"}


@pytest.mark.parametrize(("reward", "earned"), [("points", 1), ("shaped", 1), ("win", 0)])
def test_a_kill_that_does_not_end_the_match(reward, earned):
    assert duel_at(0, 0, reward).act(red_0="Smite > blue_0").rewards[0, 0] == earned


@pytest.mark.parametrize(("reward", "is_paid"), [("points", False), ("win", False), ("shaped", True)])
def test_only_the_shaped_reward_pays_for_wounds_and_for_moving_a_meter(reward, is_paid):
    wounding = stage([hero("monk")], [hero("monk", conditions={"Burning": 5})], reward=reward)
    capturing = stage([hero("monk")], [hero("monk", at=FAR)], arena=CENTRE, reward=reward)
    assert [np.sign(scene.until(5)) for scene in (wounding, capturing)] == [is_paid, is_paid]


def test_hurting_a_foe_that_heals_again_and_again_earns_nothing_and_winning_pays():
    skills = skill("Pain", '<damage amount="500"/>') + skill("Mend", '<heal amount="500"/>', target="self")
    scene = stage(
        [hero("monk", "Pain")], [hero("monk", "Mend")], skills=skills, reward="shaped", rules={"points_to_win": 1}
    )
    hurt, heal = {"red_0": "Pain > blue_0"}, {"blue_0": "Mend > blue_0"}
    farmed = [scene.act(**order).rewards[0, 0] for order in [hurt, heal] * 20]
    assert max(farmed) > 0 and sum(farmed) == approx(0, abs=1e-5)
    assert sum(scene.act(**hurt).rewards[0, 0] for _ in range(2)) == approx(1 + 1)
