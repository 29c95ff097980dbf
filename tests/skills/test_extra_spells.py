"""The further spells, stances and shouts, each at rank 14 of its attribute, on heroes with 60 armour."""

import pytest
from pytest import approx
from staging import hero, skill, stage

from hb_env.content.catalogue import shipped_catalogue


def user_of(name, **start):
    found = shipped_catalogue().find(name)
    return hero(found.profession, name, attributes={found.attribute: 12} if found.attribute else {}, **start)


def used(name, *foes, doing="carry on", **start):
    """The scene as the skill has just worked on blue_0, by default a standard Monk."""
    scene = stage([user_of(name, **start)], list(foes) or [hero("monk")])
    scene.use("red_0", f"{name} > blue_0", blue_0=doing)
    return scene


def stride(scene, name):
    """How far a hero walks in one tick, as a share of the usual 72."""
    scene.wait(getattr(scene, name).busy_for)
    north = getattr(scene, name).position[1]
    scene.act(**{name: "walk north"})
    return (getattr(scene, name).position[1] - north) / 72


def crowd(radius, first=None):
    """A target, a foe just within `radius` of it, and one just outside."""
    return first or hero("monk", at=(500, 0)), hero("monk", at=(500, radius)), hero("monk", at=(500, -radius - 1))


def healths(scene):
    return [scene.blue_0.health, scene.blue_1.health, scene.blue_2.health]


@pytest.mark.parametrize(
    ("name", "duration_s", "pips"), [("Faintheartedness", 15, 3), ("Life Siphon", 23, 3), ("Conjure Phantasm", 15, 5)]
)
def test_a_hex_degenerates_its_victim(name, duration_s, pips):
    scene = used(name)
    assert scene.blue_0.effects == {name: duration_s}
    scene.wait(duration_s + 1)
    assert (scene.blue_0.health, scene.blue_0.effects) == (600 - 2 * pips * duration_s, {})


def test_faintheartedness_makes_attacks_50_percent_slower():
    scene = used("Faintheartedness")
    scene.act(blue_0="attack red_0")
    assert scene.blue_0.busy_for == 1.75 * 1.5 - 0.25


def test_life_siphon_regenerates_the_caster_3_pips():
    scene = used("Life Siphon", health=100)
    scene.wait(24)
    assert scene.red_0.health == 100 + 6 * 23


def test_empathy_deals_43_for_each_attack_landed_or_not():
    scene = stage([user_of("Empathy")], [hero("warrior", conditions={"Blind": 30})], rules={"blind_miss": 1})
    scene.use("red_0", "Empathy > blue_0")
    assert scene.blue_0.effects == {"Empathy": 14}
    scene.use("blue_0", "Maiming Spear > red_0")
    scene.wait(1.5)
    assert scene.blue_0.health == 630 - 2 * 43


def test_backfire_deals_133_for_each_spell():
    scene = used("Backfire")
    assert scene.blue_0.effects == {"Backfire": 10}
    scene.use("blue_0", "Signet of Rejuvenation > blue_0")
    assert scene.blue_0.health == 600
    scene.use("blue_0", "Guardian > blue_0")
    scene.use("blue_0", "Mend Ailment > blue_0")
    assert scene.blue_0.health == 600 - 2 * 133


def test_diversion_adds_53_s_to_the_recharge_of_the_next_skill():
    scene = used("Diversion")
    assert scene.blue_0.effects == {"Diversion": 6}
    scene.use("blue_0", "Signet of Rejuvenation > blue_0")
    assert (scene.blue_0.recharge["Signet of Rejuvenation"], scene.blue_0.effects) == (8 + 53, {})
    scene.use("blue_0", "Guardian > blue_0")
    assert scene.blue_0.recharge["Guardian"] == 4


@pytest.mark.parametrize(("conditions", "stolen", "hit"), [({}, 43, 20), ({"Blind": 30}, 0, 0)])
def test_insidious_parasite_steals_43_for_each_landed_hit(conditions, stolen, hit):
    blue = [hero("warrior", conditions=conditions)]
    scene = stage([user_of("Insidious Parasite", health=300)], blue, rules={"blind_miss": 1})
    scene.use("red_0", "Insidious Parasite > blue_0", blue_0="attack red_0")
    assert scene.blue_0.effects == {"Insidious Parasite": 14}
    scene.until(1.5)
    assert (scene.blue_0.health, scene.red_0.health) == (630 - stolen, 300 - hit + stolen)


@pytest.mark.parametrize(("name", "damage", "burnt"), [("Power Spike", 114, 0), ("Power Leak", 0, 16)])
def test_power_spike_and_power_leak_interrupt_a_spell(name, damage, burnt):
    foe = used(name, doing="Guardian > blue_0").blue_0
    assert (foe.activity, foe.recharge["Guardian"], foe.health) == ("idle", 4, 600 - damage)
    assert foe.energy == approx(40 - 5 + 1 / 3 - burnt)


@pytest.mark.parametrize("name", ["Power Spike", "Power Leak"])
@pytest.mark.parametrize(
    ("doing", "activity"), [("Signet of Rejuvenation > blue_0", "cast"), ("attack red_0", "swing")]
)
def test_power_spike_and_power_leak_do_nothing_to_a_foe_that_casts_no_spell(name, doing, activity):
    foe = used(name, doing=doing).blue_0
    assert (foe.activity, foe.health, foe.energy) == (activity, 600, 40)


@pytest.mark.parametrize(
    ("doing", "damage", "activities"),
    [("Signet of Rejuvenation > blue_0", 71, ["idle", "idle", "cast"]), ("attack red_0", 0, ["swing", "cast", "cast"])],
)
def test_cry_of_frustration_interrupts_and_deals_71_in_the_area_of_a_foe_using_a_skill(doing, damage, activities):
    scene = stage([user_of("Cry of Frustration")], crowd(322))
    others = {"blue_1": "Guardian > blue_1", "blue_2": "Guardian > blue_2"}
    scene.use("red_0", "Cry of Frustration > blue_0", blue_0=doing, **others)
    assert healths(scene) == [600 - damage, 600 - damage, 600]
    assert [scene.blue_0.activity, scene.blue_1.activity, scene.blue_2.activity] == activities


@pytest.mark.parametrize(("doing", "damage"), [("Mirage Cloak > blue_0", 94), ("carry on", 0)])
def test_shatter_enchantment_deals_94_if_it_strips_one(doing, damage):
    foe = used("Shatter Enchantment", hero("elementalist", at=(500, 0)), doing=doing).blue_0
    assert (foe.health, foe.effects) == (600 - damage, {})


@pytest.mark.parametrize(
    ("doing", "left", "energy", "healed"),
    [("Guardian > blue_0", [], 16, 115), ("Balanced Stance > blue_0", ["Balanced Stance"], 0, 0)],
)
def test_drain_enchantment_gives_16_energy_and_115_health_if_it_strips_one(doing, left, energy, healed):
    scene = used("Drain Enchantment", doing=doing, health=300, energy=10)
    assert (list(scene.blue_0.effects), scene.red_0.health) == (left, 300 + healed)
    assert scene.red_0.energy == approx(10 - 5 + 8 / 3 + energy)


def test_vampiric_gaze_steals_57_whatever_the_armour():
    scene = used("Vampiric Gaze", hero("warrior"), health=300)
    assert (scene.blue_0.health, scene.red_0.health) == (630 - 57, 357)


@pytest.mark.parametrize(("name", "spreads"), [("Energy Burn", False), ("Energy Surge", True)])
@pytest.mark.parametrize(("energy", "lost"), [(20, 9), (1, 1 + 8 / 3)])
def test_energy_burn_and_energy_surge_burn_9_and_deal_9_per_point_lost(name, spreads, energy, lost):
    scene = used(name, *crowd(252, hero("monk", at=(500, 0), energy=energy)))
    assert (scene.blue_0.energy, scene.blue_1.energy) == (approx(energy + 8 / 3 - lost), 40)
    assert healths(scene) == approx([600 - 9 * lost, 600 - 9 * lost * spreads, 600])


@pytest.mark.parametrize(
    ("name", "radius", "damage", "conditions"),
    [("Fireball", 166, 105, {}), ("Rodgort's Invocation", 252, 113, {"Burning": 3})],
)
def test_fireball_and_rodgorts_invocation_strike_foes_around_the_target(name, radius, damage, conditions):
    scene = used(name, *crowd(radius), at=(500, 10))
    assert [*healths(scene), scene.red_0.health] == [600 - damage, 600 - damage, 600, 600]
    assert [scene.blue_0.conditions, scene.blue_1.conditions, scene.blue_2.conditions] == [conditions, conditions, {}]


@pytest.mark.parametrize(("name", "conditions"), [("Blinding Flash", {"Blind": 8}), ("Enfeeble", {"Weakness": 29})])
def test_blinding_flash_and_enfeeble_inflict_their_condition(name, conditions):
    assert used(name).blue_0.conditions == conditions


@pytest.mark.parametrize(("name", "duration_s", "speed"), [("Rush", 19, 1.25), ("Dash", 3, 1.5)])
def test_rush_and_dash_speed_their_user_up(name, duration_s, speed):
    scene = stage([user_of(name, adrenaline=4)], [hero("monk")])
    scene.use("red_0", f"{name} > red_0")
    assert (scene.red_0.effects, stride(scene, "red_0")) == ({name: duration_s - 0.25}, speed)


def test_make_haste_speeds_another_ally_33_percent_until_it_lands_a_hit():
    name = '"Make Haste!"'
    scene = stage([user_of(name), hero("warrior")], [hero("monk")])
    assert f"{name} > red_0" not in scene.legal("red_0")
    scene.use("red_0", f"{name} > red_1")
    assert (scene.red_1.effects, stride(scene, "red_1")) == ({name: 18.75}, approx(1.33))
    scene.use("red_1", "Maiming Spear > blue_0")
    assert scene.red_1.effects == {}


@pytest.mark.parametrize(
    ("name", "duration_s", "speed"),
    [("Imagined Burden", 19, 0.5), ("Siphon Speed", 14, 0.67), ("Shadow Prison", 7, 0.34)],
)
def test_a_snare_slows_its_victim(name, duration_s, speed):
    scene = used(name)
    assert (scene.blue_0.effects, stride(scene, "blue_0")) == ({name: duration_s}, approx(speed))


@pytest.mark.parametrize(("doing", "recharge_s"), [("carry on", 30), ("walk east", 15)])
def test_siphon_speed_hastens_the_caster_and_recharges_twice_as_fast_on_a_moving_foe(doing, recharge_s):
    scene = used("Siphon Speed", doing=doing)
    assert (scene.red_0.recharge, scene.red_0.effects) == ({"Siphon Speed": recharge_s}, {"Siphon Speed": 14})
    assert stride(scene, "red_0") == approx(1.33)


def test_siphon_speed_has_half_the_range():
    assert used("Siphon Speed", at=(-624 - 72, 0)).red_0.position == [-624, 0]


def test_shadow_prison_brings_the_caster_into_melee_range():
    x, y = used("Shadow Prison", at=(-1200, 0)).red_0.position
    assert -144 <= x < 0 and y == 0


def protected_by(name, *blows, health=600):
    """Red's health after each blow of armour-ignoring damage."""
    names = {amount: f"Blow {amount}" for amount in blows}
    skills = "".join(skill(each, f'<damage amount="{amount}"/>') for amount, each in names.items())
    scene = stage([user_of(name, health=health)], [hero("Mesmer", *names.values())], skills=skills)
    scene.use("red_0", f"{name} > red_0")
    duration_s, after = scene.red_0.effects[name], []
    for amount in blows:
        scene.use("blue_0", f"{names[amount]} > red_0")
        after.append(scene.red_0.health)
    return duration_s, after


def test_protective_spirit_caps_each_hit_at_a_tenth_of_maximum_health():
    assert protected_by("Protective Spirit", 200, 59, 61) == (22, [540, 481, 421])


@pytest.mark.parametrize(("blow", "after"), [(50, [350, 300]), (100, [300 - 24 + 76, 252])])
def test_reversal_of_fortune_turns_up_to_76_of_the_next_damage_into_healing(blow, after):
    assert protected_by("Reversal of Fortune", blow, blow, health=300) == (8, after)


def test_spirit_bond_heals_86_for_each_hit_above_50_among_the_next_10():
    after = [250, 285, *range(284, 277, -1), 278 + 35, 313 - 51]
    assert protected_by("Spirit Bond", 50, 51, *[1] * 7, 51, 51, health=300) == (8, after)


def test_heal_party_heals_72_within_5000():
    allies = [hero("monk", at=(5000, 0), health=300), hero("monk", at=(5001, 0), health=300)]
    scene = stage([user_of("Heal Party", health=300), *allies], [hero("monk", health=300)])
    scene.use("red_0", "Heal Party > red_0")
    assert [scene.red_0.health, scene.red_1.health, scene.red_2.health, scene.blue_0.health] == [372, 372, 300, 300]
