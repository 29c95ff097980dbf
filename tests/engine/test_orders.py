"""Orders: walking, closing in, waiting their turn, and being cancelled."""

import pytest
from pytest import approx
from staging import hero, skill, stage

SMITE = skill("Smite", '<damage amount="1000"/>')
TRIP = skill("Trip", "<knock_down/>")
JAB = skill("Jab", "<interrupt/>")
SKILLS = SMITE + TRIP + JAB


def caster_and_foes(*bar, **start):
    blue = [hero("monk", at=(500, 0)), hero("Mesmer", "Smite", "Trip", "Jab", at=(0, 500))]
    return stage([hero("elementalist", *bar, **start), hero("Mesmer", "Smite")], blue, skills=SKILLS)


def warrior_and_foes():
    return stage([hero("warrior", adrenaline=10)], [hero("monk", at=(500, 0)), hero("monk", at=(0, 500))])


@pytest.mark.parametrize(
    ("direction", "heading"),
    [("east", (1, 0)), ("north", (0, 1)), ("south-west", (-(0.5**0.5), -(0.5**0.5))), ("west", (-1, 0))],
)
def test_a_walk_lasts_and_covers_288_units_a_second(direction, heading):
    scene = stage([hero("monk")], [hero("monk")])
    scene.act(red_0=f"walk {direction}", blue_0=f"walk {direction}")
    scene.until(2)
    assert scene.red_0.position == scene.blue_0.position == approx([576 * each for each in heading])
    scene.act(red_0="stop")
    assert (scene.red_0.position, scene.red_0.activity) == (approx([576 * each for each in heading]), "idle")


def test_the_arena_is_bounded():
    scene = stage([hero("monk", at=(5950, -3990))], [hero("monk")])
    scene.act(red_0="walk south-east")
    scene.wait(1)
    assert scene.red_0.position == [6000, -4000]


def test_a_walk_to_a_place_ends_there():
    arena = {"spawn": [-500, 0], "centre_pips": 2, "pairs": [{"position": [-300, 400]}]}
    scene = stage([hero("monk"), hero("monk")], [hero("monk"), hero("monk"), hero("monk")], arena=arena)
    scene.battles.move_to([10, 20], "blue_2")
    scene.act(red_0="go to spawn", red_1="go to shrine 1", blue_0="go to spawn", blue_1="go to shrine 1")
    scene.until(1.5)
    assert scene.red_0.position == approx([-432, 0])
    scene.until(3)
    places = [scene.red_0, scene.red_1, scene.blue_0, scene.blue_1, scene.blue_2]
    assert [each.position for each in places] == [[-500, 0], [-300, 400], [500, 0], [-300, 400], [10, 20]]


@pytest.mark.parametrize(
    ("weapon", "reach"), [("sword", 144), ("axe", 144), ("hammer", 144), ("spear", 1004), ("staff", 1248)]
)
def test_a_hero_walks_into_weapon_range_by_itself(weapon, reach):
    scene = stage([hero("Warrior", weapon=weapon, at=(-reach - 73, 0))], [hero("monk")])
    scene.act(red_0="attack blue_0")
    scene.wait(0.5)
    assert (scene.red_0.position, scene.red_0.activity) == (approx([-reach + 71, 0]), "swing")


def test_a_spell_is_paid_for_only_once_in_range_and_lands_on_a_foe_that_has_left_it():
    scene = stage([hero("elementalist", at=(-1248 - 72, 0))], [hero("monk")])
    scene.act(red_0="Immolate > blue_0")
    assert (scene.red_0.position, scene.red_0.energy) == ([-1248, 0], 70)
    scene.act(blue_0="walk east")
    assert scene.red_0.energy == approx(60 + 1 / 3)
    scene.until(1.25)
    assert scene.blue_0.health == 600 - 71


def test_repeating_an_attack_order_is_carrying_on():
    scene = warrior_and_foes()
    while scene.time < 3:
        scene.act(red_0="attack blue_0")
    assert scene.blue_0.health == 560


def test_attacking_another_foe_starts_a_new_swing():
    scene = warrior_and_foes()
    scene.act(red_0="attack blue_0")
    scene.until(1)
    scene.act(red_0="attack blue_1")
    scene.until(2.25)
    assert (scene.blue_0.health, scene.blue_1.health) == (600, 600)
    scene.until(2.5)
    assert (scene.blue_0.health, scene.blue_1.health) == (600, 580)


def test_an_attack_skill_waits_for_the_swing_and_the_hero_then_keeps_attacking_its_foe():
    scene = warrior_and_foes()
    scene.act(red_0="attack blue_0")
    scene.use("red_0", "Maiming Spear > blue_1")
    assert (scene.time, scene.blue_0.health) == (3, 580)
    health = scene.blue_1.health
    scene.until(4.5)
    assert (scene.blue_0.health, scene.blue_1.health) == (580, approx(health - 20))


def test_another_skill_cancels_the_swing_and_the_hero_then_returns_to_its_attack():
    scene = warrior_and_foes()
    scene.act(red_0="attack blue_0")
    scene.use("red_0", "Lion's Comfort > red_0")
    assert scene.time == 1.25
    scene.until(1.25 + 0.75 + 1.25)
    assert scene.blue_0.health == 600
    scene.wait(0.25)
    assert scene.blue_0.health == 580


def test_a_skill_waits_for_an_attack_skill():
    scene = warrior_and_foes()
    scene.act(red_0="Maiming Spear > blue_0")
    scene.act(red_0="Lion's Comfort > red_0")
    scene.until(1.75)
    assert (scene.red_0.skill, scene.red_0.recharge["Maiming Spear"]) == ("Lion's Comfort", 4.75)


def test_a_cast_is_paid_at_its_start_recharges_from_its_end_and_has_aftercast():
    scene = caster_and_foes()
    scene.act(red_0="Immolate > blue_0")
    assert (scene.red_0.energy, scene.red_0.recharge["Immolate"]) == (approx(60 + 1 / 3), 0)
    scene.until(1)
    assert (scene.red_0.activity, scene.red_0.busy_for, scene.red_0.recharge["Immolate"]) == ("aftercast", 0.75, 5)
    scene.act(red_0="walk north")
    scene.until(2)
    assert scene.red_0.position == [0, 72]
    scene.until(5.75)
    assert "Immolate > blue_0" not in scene.legal("red_0")
    scene.until(6)
    assert "Immolate > blue_0" in scene.legal("red_0")


@pytest.mark.parametrize("ordered_at", [0.5, 1.25])
@pytest.mark.parametrize(
    ("newer", "done_at", "damage"), [("Glowing Gaze > blue_1", 2.75, 47), ("attack blue_1", 3.5, 20)]
)
def test_an_order_waits_for_cast_and_aftercast_and_a_newer_one_replaces_it(ordered_at, newer, done_at, damage):
    scene = caster_and_foes()
    scene.act(red_0="Mind Blast > blue_0")
    scene.act(red_0="Immolate > blue_0")
    scene.until(ordered_at)
    scene.act(red_0=newer)
    scene.until(done_at - 0.25)
    assert scene.blue_1.health == 600
    scene.until(done_at)
    assert scene.blue_1.health == 600 - damage
    scene.until(6)
    assert scene.blue_0.health == 600 - 57


def test_a_waiting_skill_that_can_no_longer_be_paid_for_is_dropped():
    scene = caster_and_foes(energy=13)
    scene.act(red_0="Glowing Gaze > blue_0")
    scene.until(1.5)
    scene.act(red_0="Immolate > blue_0")
    scene.battles._batch.matches["heroes"]["energy"][0, 0] = 0
    scene.until(15)
    assert scene.blue_0.health == 600 - 47


def test_an_instant_skill_works_at_once_and_interrupts_nothing():
    scene = caster_and_foes()
    scene.act(red_0="Immolate > blue_0")
    scene.act(red_0="Glowing Gaze > blue_0")
    scene.act(red_0="Mirage Cloak > red_0")
    assert (scene.red_0.skill, scene.red_0.effects) == ("Immolate", {"Mirage Cloak": 3.75})
    scene.until(2.75)
    assert scene.red_0.recharge["Glowing Gaze"] == 8


@pytest.mark.parametrize(
    ("order", "position", "health"), [("walk north", [0, 3 * 72 + 3 * 90], 600), ("attack blue_0", [0, 0], 580)]
)
def test_a_stance_leaves_a_walk_and_a_swing_alone(order, position, health):
    scene = warrior_and_foes()
    scene.act(red_0=order)
    scene.until(0.75)
    scene.act(red_0="Enraging Charge > red_0")
    scene.until(1.5)
    assert (scene.red_0.position, scene.blue_0.health) == (position, health)


@pytest.mark.parametrize("orders", [{"red_0": "stop"}, {"red_0": "walk north"}, {"red_1": "Smite > blue_0"}])
def test_a_move_a_stop_or_the_targets_death_cancels_a_cast_whose_cost_is_lost(orders):
    scene = caster_and_foes()
    scene.act(red_0="Immolate > blue_0")
    scene.act(**orders)
    assert scene.red_0.skill is None
    scene.until(1.5)
    assert (scene.red_0.energy, scene.red_0.recharge["Immolate"], scene.red_0.damage) == (approx(62), 0, 0)


@pytest.mark.parametrize("first", ["attack blue_0", "Blazing Spear > blue_0"])
def test_a_stop_cancels_an_attack(first):
    scene = warrior_and_foes()
    scene.act(red_0=first)
    scene.until(1.25)
    scene.act(red_0="stop")
    scene.until(5)
    assert scene.blue_0.health == 600


@pytest.mark.parametrize("blow", ["Jab", "Trip"])
def test_an_interrupted_skill_loses_its_cost_and_recharges(blow):
    scene = caster_and_foes()
    scene.act(red_0="Immolate > blue_0")
    scene.act(blue_1=f"{blow} > red_0")
    scene.until(1.5)
    assert (scene.red_0.energy, scene.red_0.recharge["Immolate"], scene.blue_0.health) == (approx(62), 3.75, 600)


def test_a_knock_down_lasts_2_s_and_is_not_prolonged():
    scene = caster_and_foes()
    scene.act(red_0="walk north", blue_1="Trip > red_0")
    scene.until(1)
    scene.act(blue_1="Trip > red_0")
    scene.until(1.75)
    assert scene.red_0.activity == "knocked_down"
    scene.until(2.25)
    assert scene.red_0.position == [0, 72]


def test_a_knocked_down_hero_can_only_carry_on_or_use_a_stance():
    scene = stage([hero("monk")], [hero("Mesmer", "Trip")], skills=TRIP)
    scene.act(blue_0="Trip > red_0")
    assert scene.legal("red_0") == {"carry on", "Balanced Stance > red_0", "Disciplined Stance > red_0"}
    scene.act(red_0="Disciplined Stance > red_0")
    assert (scene.red_0.activity, list(scene.red_0.effects)) == ("knocked_down", ["Disciplined Stance"])


def test_the_mask_allows_a_skill_that_is_affordable_and_not_in_use_on_living_targets_in_range_or_not():
    red = [hero("elementalist", "Immolate", "Mind Blast", "Smite", "Glowing Gaze", energy=14.5)]
    scene = stage(red, [hero("monk"), hero("monk", at=(5000, 0)), hero("monk")], skills=SMITE)
    scene.act(red_0="Smite > blue_2")
    scene.act(red_0="Glowing Gaze > blue_0")
    aimed = {action for action in scene.legal("red_0") if "blue" in action or "red" in action}
    skills = ("attack", "Mind Blast >", "Smite >", "Immolate >")
    assert aimed == {f"{name} {foe}" for name in skills for foe in ("blue_0", "blue_1")}
    assert scene.legal("blue_2") == scene.legal("red_1") == {"carry on"}


@pytest.mark.parametrize(("energy", "is_legal"), [(9.9, False), (10, True)])
def test_a_skill_needs_its_whole_cost(energy, is_legal):
    assert ("Immolate > blue_0" in caster_and_foes(energy=energy).legal("red_0")) == is_legal
