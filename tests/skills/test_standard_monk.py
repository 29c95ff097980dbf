"""The standard Monk: Healing Prayers 14, Protection Prayers 10, Tactics 8."""

import pytest
from pytest import approx
from staging import hero, stage


def with_an_ally(foe=None, matches=1, tables=None, **ally):
    red = [hero("monk"), hero("elementalist", **ally)]
    return stage(red, [foe or hero("warrior", adrenaline=10)], matches=matches, **tables or {})


@pytest.mark.parametrize(("health", "healed"), [(299, 94 + 109), (300, 94), (550, 50)])
def test_word_of_healing_heals_94_and_109_more_below_half_health(health, healed):
    scene = with_an_ally(health=health)
    scene.use("red_0", "Word of Healing > red_1")
    assert (scene.time, scene.red_1.health) == (0.75, health + healed)


def test_an_ally_includes_the_caster():
    scene = stage([hero("monk", health=400)], [hero("warrior")])
    scene.use("red_0", "Word of Healing > red_0")
    assert scene.red_0.health == 494


@pytest.mark.parametrize(
    ("doing", "healed"),
    [
        ("carry on", 71),
        ("walk north", 71),
        ("Glyph of Lesser Energy > red_1", 71),
        ("Immolate > blue_0", 142),
        ("attack blue_0", 142),
    ],
)
def test_signet_of_rejuvenation_heals_71_and_71_more_while_the_ally_casts_a_spell_or_attacks(doing, healed):
    scene = with_an_ally(health=300)
    scene.act(red_0="Signet of Rejuvenation > red_1")
    scene.act(red_1=doing)
    scene.until(1)
    assert (scene.red_1.health, scene.red_0.energy) == (300 + healed, 40)


def test_shielding_hands_takes_13_off_each_damage_and_heals_35_after_8_s():
    scene = with_an_ally(hero("elementalist"))
    scene.use("red_0", "Shielding Hands > red_1", blue_0="Immolate > red_1")
    assert scene.red_1.effects == {"Shielding Hands": 8}
    scene.until(8)
    assert scene.red_1.health == 600 - (71 - 13) - 42, "Burning is not reduced"
    scene.until(8.25)
    assert (scene.red_1.health, scene.red_1.effects) == (500 + 35, {})


def test_shielding_hands_takes_13_off_life_steal_and_heals_when_stripped():
    bar = ("Vampiric Gaze", "Drain Enchantment")
    scene = with_an_ally(hero("Necromancer", *bar, secondary="Mesmer", health=300), health=300)
    scene.use("blue_0", "Vampiric Gaze > red_1", red_0="Shielding Hands > red_1")
    assert (scene.red_1.health, scene.blue_0.health) == (300 - (18 - 13), 305)
    scene.use("blue_0", "Drain Enchantment > red_1")
    assert (scene.red_1.health, scene.red_1.effects) == (295 + 35, {})


def test_shielding_hands_comes_after_armour():
    scene = stage([hero("monk"), hero("warrior")], [hero("elementalist")])
    scene.use("blue_0", "Mind Blast > red_1", red_0="Shielding Hands > red_1")
    assert scene.red_1.health == approx(630 - (57 * 2 ** (-36 / 40) - 13))


def test_guardian_blocks_half_of_all_attacks_for_5_s():
    scene = with_an_ally(matches=4000)
    scene.use("red_0", "Guardian > red_1", blue_0="attack red_1")
    assert scene.red_1.effects == {"Guardian": 5}
    scene.until(1.5)
    assert (scene.across_matches("red_1", "health") == 600).mean() == approx(0.5, abs=0.025)


def test_cure_hex_removes_the_newest_hex_and_heals_114():
    scene = with_an_ally(hero("Mesmer", "Imagined Burden", "Empathy", attributes={"Illusion Magic": 12}), health=300)
    scene.use("blue_0", "Imagined Burden > red_1")
    scene.use("blue_0", "Empathy > red_1")
    scene.use("red_0", "Cure Hex > red_1")
    assert (scene.red_1.health, list(scene.red_1.effects)) == (414, ["Imagined Burden"])


def test_cure_hex_heals_nothing_without_a_hex():
    scene = with_an_ally(health=300, conditions={"Blind": 9})
    scene.use("red_0", "Cure Hex > red_1")
    assert (scene.red_1.health, scene.red_1.conditions) == (300, {"Blind": 8})


@pytest.mark.parametrize(("count", "left"), [(0, 0), (1, 0), (2, 1), (3, 2)])
def test_mend_ailment_removes_a_condition_and_heals_66_for_each_one_left(count, left):
    scene = with_an_ally(health=300, conditions=dict.fromkeys(("Blind", "Weakness", "Crippled")[:count], 9))
    scene.use("red_0", "Mend Ailment > red_1")
    assert (scene.red_1.health, len(scene.red_1.conditions)) == (300 + 66 * left, left)


def test_balanced_stance_prevents_knock_down_for_14_s():
    scene = with_an_ally(hero("Warrior", "Hammer Bash", adrenaline=10))
    scene.use("blue_0", "Hammer Bash > red_0", red_0="Balanced Stance > red_0")
    assert (scene.red_0.activity, scene.red_0.effects) == ("idle", {"Balanced Stance": 14 - 1.75})


@pytest.mark.parametrize(("order", "damage"), [("carry on", 20 * 1.414), ("Balanced Stance > red_0", 20)])
def test_balanced_stance_takes_a_critical_hit_as_a_plain_one(order, damage):
    scene = with_an_ally(tables={"heroes": {"critical_chance": 1}})
    scene.act(red_0=order, blue_0="attack red_0")
    scene.until(1.5)
    assert scene.red_0.health == approx(600 - damage)


def test_disciplined_stance_gives_10_armour_and_blocks_75_percent_for_3_s():
    scene = with_an_ally(matches=4000)
    scene.act(red_0="Disciplined Stance > red_0", blue_0="attack red_0")
    assert (scene.red_0.effects, scene.red_0.armour) == ({"Disciplined Stance": 2.75}, 70)
    scene.until(1.5)
    health = scene.across_matches("red_0", "health")
    assert (health == 600).mean() == approx(0.75, abs=0.025)
    assert health.min() == approx(600 - 20 * 2 ** (-10 / 40))


@pytest.mark.parametrize(("name", "remains"), [("Lion's Comfort", False), ("Guardian", True)])
def test_disciplined_stance_ends_on_using_an_adrenaline_skill(name, remains):
    scene = stage([hero("monk", "Disciplined Stance", name, adrenaline=4)], [hero("warrior")])
    scene.use("red_0", "Disciplined Stance > red_0")
    scene.act(red_0=f"{name} > red_0")
    assert ("Disciplined Stance" in scene.red_0.effects) == remains
