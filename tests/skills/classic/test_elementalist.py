"""The Elementalist's real skills."""

from functools import partial

import pytest
from staging import hero, skill
from trials import ADJACENT, AREA, LASTS, NEARBY, checks, dummy, foes, losses, pace, ring, trial, unchecked, used, user

about = partial(pytest.approx, abs=0.02)
AIR = 2 ** (60 * 0.25 / 40)
"""What 25% penetration makes of damage against 60 armour."""
STORAGE = {"Energy Storage": 8}
"""Equipment makes that rank 9."""
TIRE = skill("Tire", '<overcast amount="10"/>', target="self")
CHILL = skill("Chill", LASTS, type="hex").replace(
    "<skill ", '<skill profession="Elementalist" attribute="Water Magic" '
)


def fallen(scene):
    return [activity == "knocked_down" for activity in foes(scene, "activity")]


def cast(name, blue=None, *, overcast, on="blue_0"):
    scene = trial([user(name, "Tire")], blue, skills=TIRE)
    if overcast:
        scene.use("red_0", "Tire > red_0")
    scene.use("red_0", f"{name} > {on}")
    return scene


PLAIN_SPELLS = {
    # damage, conditions, the reach around the target, and the seconds of a 66% snare
    "Obsidian Flame": (87, {}, None, 0),
    "Lightning Orb": (94 * AIR, {}, None, 0),
    "Ebon Hawk": (80, {"Weakness": 14}, None, 0),
    "Lightning Touch": (57 * AIR, {"Blind": 4, "Cracked Armor": 9}, ADJACENT, 0),
    "Shard Storm": (80, {}, None, 6),
    "Ice Prison": (0, {}, None, 19),
    "Ice Spikes": (76, {}, ADJACENT, 6),
    "Deep Freeze": (80, {}, AREA, 10),
}


@checks(*PLAIN_SPELLS)
def test_plain_spells(name):
    damage, inflicted, reach, snare_s = PLAIN_SPELLS[name]
    scene = used(name, ring(reach or 50))
    struck = [True, bool(reach), False]
    assert losses(scene) == about([damage * each for each in struck])
    assert foes(scene, "conditions") == [inflicted if each else {} for each in struck]
    assert [each.get(name, 0) for each in foes(scene, "effects")] == [snare_s * each for each in struck]
    assert pace(scene, "blue_0") == about(0.34 if snare_s else 1)


@checks("Obsidian Flame")
def test_obsidian_flame_ignores_armour(name):
    assert losses(used(name, [hero("Paragon", shield=False)])) == [87]


@checks("Shock", "Lightning Touch", "Star Burst")
def test_touches_need_a_walk(name):
    assert 500 - 144 <= used(name, [dummy(at=(500, 0))]).red_0.position[0] < 500


OVERCASTS = {
    **dict.fromkeys(("Invoke Lightning", "Chain Lightning", "Mind Burn", "Obsidian Flame", "Incendiary Bonds"), 5),
    **dict.fromkeys(("Shock", "Meteor", "Gale", "Mind Shock"), 10),
}


@checks(*OVERCASTS)
def test_overcast(name):
    assert used(name).red_0.max_energy == about(40 - OVERCASTS[name], abs=0.1)


ATTUNED = {
    "Air Attunement": "Lightning Orb",
    "Earth Attunement": "Stoning",
    "Water Attunement": "Ice Spikes",
}


@checks(*ATTUNED)
def test_attunements(name):
    scene = trial([user(name, ATTUNED[name], "Immolate")])
    scene.use("red_0", f"{name} > red_0")
    assert (scene.red_0.effects, scene.red_0.energy) == ({name: 58}, 40 - 10)
    scene.use("red_0", f"{ATTUNED[name]} > blue_0")
    assert scene.red_0.energy == about(30 - 15 + 1 + 0.3 * 15, abs=0.5)
    before = scene.red_0.energy
    scene.use("red_0", "Immolate > blue_0")
    assert scene.red_0.energy == before - 10


@checks("Elemental Attunement")
def test_elemental_attunement(name):
    spells = {"Lightning Orb": (15, 22 * AIR), "Stoning": (15, 53), "Ice Spikes": (15, 28), "Fireball": (10, 21)}
    for spell, (cost, at_rank_2) in spells.items():
        scene = trial([user(name, spell, "Ponder")])
        scene.use("red_0", f"{name} > red_0")
        assert scene.red_0.effects == {name: 58}
        before = scene.red_0.energy
        scene.use("red_0", f"{spell} > blue_0")
        assert losses(scene) == about([at_rank_2])
        scene.use("red_0", "Ponder > red_0")
        assert scene.red_0.energy == about(before - cost / 2 - 10, abs=0.5)


@checks("Lightning Strike", "Smoldering Embers")
def test_hexes_that_need_overcast(name):
    first, later = {"Lightning Strike": (47 * AIR, 47 * AIR), "Smoldering Embers": (66, 3 * 24)}[name]
    for overcast in (False, True):
        scene = cast(name, overcast=overcast)
        assert (losses(scene), scene.blue_0.effects) == (about([first]), {name: 3} if overcast else {})
        scene.wait(4)
        assert losses(scene) == about([first + later * overcast])


@checks("Shell Shock")
def test_shell_shock(name):
    for overcast in (False, True):
        scene, cracked = cast(name, ring(ADJACENT), overcast=overcast), {"Cracked Armor": 19}
        assert losses(scene) == about([29 * AIR, 29 * AIR * overcast, 0])
        assert foes(scene, "conditions") == [cracked, cracked if overcast else {}, {}]


@checks("Lava Font")
def test_lava_font(name):
    for overcast, reach in ((False, ADJACENT), (True, NEARBY)):
        scene = cast(name, ring(reach, x=0), overcast=overcast, on="red_0")
        scene.act(red_0="walk west")
        scene.wait(6)
        assert losses(scene) == [5 * 47, 5 * 47, 0]


@checks("Teinai's Wind")
def test_teinais_wind(name):
    burning = {"conditions": {"Burning": 9}}
    blue = [dummy(), dummy(at=(100, 160), **burning), dummy(at=(100, -170), **burning)]
    scene = trial([user(name)], blue)
    scene.use("red_0", f"{name} > blue_0", **{f"blue_{n}": f"Ponder > blue_{n}" for n in range(3)})
    burnt = 14 * 0.75
    assert losses(scene) == about([38, 38 + 77 + burnt, burnt])
    assert foes(scene, "skill") == ["Ponder", None, "Ponder"]


@checks("Invoke Lightning", "Chain Lightning")
def test_forked_lightning(name):
    damage = {"Invoke Lightning": 85, "Chain Lightning": 80}[name] * AIR
    assert losses(used(name, ring(NEARBY))) == about([damage, damage, 0])
    heaped = losses(used(name, [dummy()] * 4, on="blue_3"))
    assert (heaped[3], sum(heaped)) == about((damage, 3 * damage))


@checks("Ward Against Foes", "Grasping Earth")
def test_earth_snares(name):
    is_ward = name == "Ward Against Foes"
    scene = used(name, ring(AREA if is_ward else NEARBY, x=0))
    assert (pace(scene, "blue_0"), pace(scene, "blue_2"), pace(scene, "red_0")) == about((0.5, 1, 1))
    assert pace(scene, "blue_1") == about(0.5)
    scene.until((1 if is_ward else 0.75) + 19 - 0.25)
    assert [pace(scene, "blue_0") for _ in range(2)] == about([0.5, 1])


@checks("Ward of Stability")
def test_ward_of_stability(name):
    scene = used(name, allies=ring(AREA, x=0)[1:])
    for ally in ("red_1", "red_2"):
        scene.use("blue_0", f"Trip > {ally}")
    assert (scene.red_1.activity, scene.red_2.activity) == ("idle", "knocked_down")
    for time, activity in ((1 + 24 - 0.25, "idle"), (1 + 24, "knocked_down")):
        scene.until(time)
        scene.use("blue_0", "Trip > red_1")
        assert scene.red_1.activity == activity


@checks("Ward Against Melee")
def test_ward_against_melee(name):
    for weapon, start, share in (("sword", 1, 0.5), ("staff", 1, 1), ("sword", 1 + 19, 1)):
        scene = trial([user(name)], [dummy("Jab", weapon=weapon)], matches=200)
        scene.use("red_0", f"{name} > red_0")
        scene.until(start)
        scene.use("blue_0", "Jab > red_0")
        assert (scene.across_matches("red_0", "health") < 600).mean() == about(share, abs=0.12 * (share < 1))


@checks("Windborne Speed")
def test_windborne_speed(name):
    scene = used(name, allies=[dummy()])
    assert (scene.red_1.effects, pace(scene, "red_1")) == ({name: 12}, about(1.33))


@checks("Storm Djinn's Haste")
def test_storm_djinns_haste(name):
    scene = used(name)
    assert scene.red_0.effects == {name: 24}
    assert pace(scene, "red_0") == about(1.25)
    scene.wait(2)
    before = scene.red_0.energy
    scene.wait(2)
    scene.act(red_0="walk west")
    scene.wait(2.75)
    assert scene.red_0.energy == before - 3


@checks("Flame Djinn's Haste")
def test_flame_djinns_haste(name):
    scene = used(name, ring(ADJACENT, x=0))
    assert (losses(scene), scene.red_0.effects, scene.red_0.recharge[name]) == ([113, 113, 0], {name: 14}, 10)
    assert pace(scene, "red_0") == about(1.25)
    assert used(name, [dummy(at=(170, 0))]).red_0.recharge[name] == 20


@checks("Shock", "Meteor", "Gale")
def test_knock_downs(name):
    damage, spreads = {"Shock": (57 * AIR, False), "Meteor": (105, True), "Gale": (0, False)}[name]
    scene = used(name, ring(ADJACENT))
    assert losses(scene) == about([damage, damage * spreads, 0])
    assert (fallen(scene), scene.blue_0.busy_for) == ([True, spreads, False], 2)


@checks("Gale")
def test_gale_fails_at_low_ranks(name):
    for rank, share in ((4, 0.5), (5, 1)):
        scene = trial([user(name, ranks={"Air Magic": rank - 2})], matches=200)
        scene.use("red_0", f"{name} > blue_0")
        is_down = scene.across_matches("blue_0", "busy_until") > scene.time
        assert is_down.mean() == about(share, abs=0.12 * (share < 1))


@checks("Lightning Surge")
def test_lightning_surge(name):
    scene = used(name)
    scene.wait(2.75)
    assert (losses(scene), fallen(scene)) == ([0], [False])
    scene.wait(0.25)
    assert (losses(scene), fallen(scene), foes(scene, "conditions")) == (
        about([94 * AIR]),
        [True],
        [{"Cracked Armor": 19}],
    )


@checks("Incendiary Bonds")
def test_incendiary_bonds(name):
    scene = used(name, ring(NEARBY))
    assert (scene.time, scene.red_0.activity) == (1, "aftercast")
    scene.wait(2.75)
    assert losses(scene) == [0, 0, 0]
    scene.wait(0.25)
    assert (losses(scene), foes(scene, "conditions")) == ([76, 76, 0], [{"Burning": 3}, {"Burning": 3}, {}])
    scene = used(name, ring(NEARBY), [dummy()])
    scene.use("red_1", "Slay > blue_0")
    assert (losses(scene)[1:], foes(scene, "conditions")[1:]) == ([76, 0], [{"Burning": 3}, {}])


@checks("Mind Burn")
def test_mind_burn(name):
    scene = used(name, ring(ADJACENT, energy=34))
    assert (losses(scene), foes(scene, "conditions")) == ([2 * 57, 2 * 57, 0], [{"Burning": 9}, {"Burning": 9}, {}])
    scene = used(name, ring(ADJACENT))
    assert (losses(scene), foes(scene, "conditions")) == ([57, 57, 0], [{}, {}, {}])


@checks("Mind Shock")
def test_mind_shock(name):
    for energy, has_more in ((34, True), (40, False)):
        scene = used(name, [dummy(energy=energy)])
        assert (losses(scene), fallen(scene)) == (about([47 * AIR * (1 + has_more)]), [has_more])


@checks("Stoning")
def test_stoning(name):
    for is_weak in (False, True):
        scene = used(name, [dummy(conditions={"Weakness" if is_weak else "Blind": 9})])
        assert (losses(scene), fallen(scene)) == ([101], [is_weak])


@checks("Shock Arrow")
def test_shock_arrow(name):
    for condition, gain in (("Blind", 0), ("Cracked Armor", 5 + 9 // 2)):
        scene = used(name, [dummy(conditions={condition: 9})], ranks=STORAGE, energy=10)
        assert (losses(scene), scene.red_0.energy) == (about([47 * AIR]), 10 - 5 + gain)


@checks("Lightning Bolt")
def test_lightning_bolt(name):
    for order, bolts in (("stop", 1), ("walk east", 2)):
        scene = trial([user(name)])
        scene.use("red_0", f"{name} > blue_0", blue_0=order)
        assert losses(scene) == about([47 * AIR * bolts])


def after_hex(name, hex_name, **start):
    """The skill on a ring of foes, whose centre bears an ally's hex."""
    scene = trial([user(name, **start), hero("Elementalist", hex_name)], ring(NEARBY))
    scene.use("red_1", f"{hex_name} > blue_0")
    scene.use("red_0", f"{name} > blue_0")
    return scene


@checks("Freezing Gust")
def test_freezing_gust(name):
    scene = after_hex(name, "Blurred Vision")
    assert (losses(scene), name in scene.blue_0.effects) == ([76, 0, 0], False)
    scene = after_hex(name, "Curse")
    assert (losses(scene), scene.blue_0.effects[name], pace(scene, "blue_0")) == ([0, 0, 0], 5, about(0.34))


@checks("Glowing Ice")
def test_glowing_ice(name):
    for hex_name, gain in (("Curse", 0), ("Ice Prison", 5 + 9 // 2)):
        scene = after_hex(name, hex_name, ranks=STORAGE, energy=10)
        assert (losses(scene), scene.red_0.energy) == ([47, 0, 0], 10 - 5 + gain)


@checks("Teinai's Crystals")
def test_teinais_crystals(name):
    scene, cracked = after_hex(name, "Ice Prison"), {"Cracked Armor": 14}
    assert (losses(scene), foes(scene, "conditions")) == ([2 * 39, 39, 0], [cracked, cracked, {}])
    scene = after_hex(name, "Curse")
    assert (losses(scene), foes(scene, "conditions")) == ([39, 0, 0], [{}, {}, {}])


@checks("Winter's Embrace")
def test_winters_embrace(name):
    scene = used(name)
    assert scene.blue_0.effects == {name: 6}
    scene.wait(2)
    assert losses(scene) == [0]
    scene.act(blue_0="walk east")
    scene.wait(2.75)
    assert (losses(scene), scene.blue_0.position[0]) == ([3 * 14], about(100 + 3 * 288 * 0.34))


@checks("Blurred Vision")
def test_blurred_vision(name):
    scene = trial([user(name)], ring(ADJACENT), matches=200)
    scene.use("red_0", f"{name} > blue_0")
    assert foes(scene, "effects") == [{name: 10}, {name: 10}, {}]
    scene.act(blue_1="attack red_0")
    scene.wait(2)
    assert (scene.across_matches("red_0", "health") < 600).mean() == about(0.5, abs=0.12)


@checks("Glimmering Mark")
def test_glimmering_mark(name):
    blue = [dummy(), dummy("Jab", at=(100, 160)), dummy("Jab", at=(100, -170))]
    scene = trial([user(name, "Curse"), dummy()], blue)
    scene.use("red_0", f"{name} > blue_0")
    assert scene.blue_0.effects == {name: 10}
    scene.act(blue_0="attack red_0", blue_1="Jab > red_0", blue_2="Jab > red_0", red_1="Curse > blue_0")
    scene.wait(0.75)
    assert (losses(scene), foes(scene, "conditions")) == ([24, 24, 0], [{}, {"Blind": 3}, {}])
    scene.use("red_0", "Curse > blue_1")
    scene.wait(0.75)
    scene.use("red_0", "Curse > blue_0")
    scene.wait(2)
    assert losses(scene) == [2 * 24, 2 * 24, 0]


@checks("Eruption", "Unsteady Ground")
def test_storms(name):
    scene = used(name, [*ring(NEARBY), dummy(at=(330, 0))])
    scene.act(blue_1="attack red_0", blue_2="attack red_0", blue_3="walk east")
    scene.wait(0.75)
    blind = {"Blind": 10} if name == "Eruption" else {}
    assert (foes(scene, "conditions"), fallen(scene)) == ([blind, blind, {}, {}], [False, not blind, False, False])
    scene.wait(6)
    assert losses(scene) == [5 * 38, 5 * 38, 0, 0]


@checks("Aftershock")
def test_aftershock(name):
    scene = trial([user(name, "Trip")], ring(NEARBY, x=0))
    for foe in ("blue_1", "blue_2"):
        scene.use("red_0", f"Trip > {foe}")
    scene.use("red_0", f"{name} > red_0")
    assert losses(scene) == [95, 95 + 64, 0]


@checks("Shockwave")
def test_shockwave(name):
    scene = used(name, [dummy(at=(x, 0)) for x in (ADJACENT - 3, NEARBY - 3, AREA - 3, AREA + 3)])
    assert losses(scene) == [3 * 57, 2 * 57, 57, 0]
    assert foes(scene, "conditions") == [
        dict.fromkeys(("Weakness", "Cracked Armor", "Blind")[:n], 9) for n in (3, 2, 1, 0)
    ]


@checks("Star Burst")
def test_star_burst(name):
    scene = used(name, ring(AREA))
    assert (losses(scene), foes(scene, "conditions")) == ([105, 105, 0], [{"Burning": 4}, {"Burning": 4}, {}])
    assert scene.red_0.energy == 40 - 5 + 2 * 2


def pair(name, reach=NEARBY, also=(), **options):
    """The user and an ally far apart. `blue_0` is within reach of the one, and `blue_1` of the other."""
    blue = [dummy(at=at) for at in ((0, reach - 3), (800, reach - 3), (800, -reach - 3))]
    return trial([user(name, *also), dummy(at=(800, 0))], blue, **options)


@checks("Gust")
def test_gust(name):
    for order in ("attack red_1", "walk south"):
        scene = pair(name)
        scene.use("red_0", f"{name} > red_1", blue_1=order, blue_2="attack red_1")
        assert (losses(scene), fallen(scene)) == ([66, 66, 0], [False, True, False])
    assert scene.red_0.effects == scene.red_1.effects == {name: 11}
    assert (pace(scene, "red_0"), pace(scene, "red_1")) == about((1.33, 1.33))


@checks("Mirror of Ice")
def test_mirror_of_ice(name):
    for hexed, recharge_s in (([2], 15), ([0], 7.5), ([1], 7.5), ([0, 1], 7.5)):
        scene = pair(name, skills=CHILL, also=["Chill"])
        for number in hexed:
            scene.use("red_0", f"Chill > blue_{number}")
        scene.use("red_0", f"{name} > red_1")
        assert (losses(scene), scene.red_0.recharge[name]) == ([66, 66, 0], recharge_s)
    assert [each.get(name) for each in foes(scene, "effects")] == [6, 6, None]
    assert pace(scene, "blue_0") == about(0.34)


@checks("Stone Sheath")
def test_stone_sheath(name):
    scene = pair(name)
    scene.use("red_0", f"{name} > red_1")
    assert (losses(scene), foes(scene, "conditions")) == ([66, 66, 0], [{"Weakness": 19}, {"Weakness": 19}, {}])
    assert [(each.effects, each.armour) for each in (scene.red_0, scene.red_1)] == [({name: 19}, 60 + 28)] * 2
    swordsman = hero("Warrior", weapon="sword", attributes={"Swordsmanship": 12}, at=(300, 0))
    scene = trial([user(name)], [swordsman], heroes={"critical_chance": 1})
    scene.use("red_0", f"{name} > red_0")
    scene.act(blue_0="attack red_0")
    scene.wait(2.25)
    assert scene.red_0.health == about(600 - 20 * 2 ** (-28 / 40))


@checks("Double Dragon")
def test_double_dragon(name):
    scene = pair(name, ADJACENT, also=["Curse", "Bless"])
    scene.use("red_0", f"{name} > red_1")
    assert scene.red_0.effects == scene.red_1.effects == {name: 8}
    scene.wait(1)
    assert losses(scene) == [28, 28, 0]
    scene.use("red_0", "Bless > red_1")
    assert not scene.red_1.conditions
    scene.use("red_0", "Curse > blue_2", red_1="Curse > blue_0")
    assert foes(scene, "conditions") == [{"Burning": 3 - 0.25}, {}, {"Burning": 3 - 0.25}]


@checks("Conjure Frost", "Conjure Lightning")
def test_conjures(name):
    scene = used(name)
    assert scene.red_0.effects == {name: 60}
    scene.act(red_0="attack blue_0")
    scene.wait(3)
    assert losses(scene) == [20 + 19]


@checks("Iron Mist")
def test_iron_mist(name):
    others = ("Lightning Orb", "Windborne Speed", "Shock", "Ice Prison")
    scene = trial([user(name, *others, ranks=STORAGE)])
    scene.use("red_0", f"{name} > red_0")
    assert (scene.red_0.effects, scene.red_0.armour) == ({name: 15}, 60 + 15)
    times = [(each["cast_s"], each["recharge_s"]) for each in scene.red_0.skills[1:5]]
    assert times == [(2 * 0.75, 5 * 0.75), (0.75, 5), (0.75, 10), (2, 30)]
    scene.use("red_0", "Windborne Speed > red_0")
    scene.use("red_0", "Ice Prison > blue_0")
    assert scene.red_0.max_energy == 40 + 3 * 9
    scene.use("red_0", "Lightning Orb > blue_0")
    assert scene.red_0.max_energy == about(40 + 3 * 9 - 3)


@checks("Glyph of Elemental Power")
def test_glyph_of_elemental_power(name):
    scene = trial([user(name, "Mend", "Fireball", "Ice Spikes", "Stoning", "Lightning Bolt", ranks=STORAGE)])
    scene.use("red_0", f"{name} > red_0")
    assert scene.red_0.effects == {name: 25}
    for _ in range(6):
        scene.use("red_0", "Mend > red_0")
    for spell in ("Fireball", "Ice Spikes", "Stoning", "Lightning Bolt"):
        scene.use("red_0", f"{spell} > blue_0")
    assert (losses(scene), scene.red_0.effects) == (about([21 + 28 + 53 + 11 * AIR]), {})


@checks("Glyph of Renewal")
def test_glyph_of_renewal(name):
    scene = trial([user(name, "Shock", "Fireball", ranks=STORAGE)])
    scene.use("red_0", f"{name} > red_0")
    assert scene.red_0.effects == {name: 15}
    for other, recharge_s in (("Shock", 10), ("Fireball", 0), ("Fireball", 7)):
        scene.use("red_0", f"{other} > blue_0")
        assert scene.red_0.recharge[other] == recharge_s


@checks("Glyph of Restoration")
def test_glyph_of_restoration(name):
    scene = trial([user(name, "Fireball", "Lightning Bolt", "Immolate", health=100)])
    scene.use("red_0", f"{name} > red_0")
    assert scene.red_0.effects == {name: 15}
    for spell, healed in (("Fireball", 100 + 3.83 * 10), ("Lightning Bolt", 100 + 3.83 * 5), ("Immolate", 0)):
        before = scene.red_0.health
        scene.use("red_0", f"{spell} > blue_0")
        assert scene.red_0.health - before == about(healed, abs=0.5)


@checks("Second Wind")
def test_second_wind(name):
    scene = trial([user(name, "Tire", "Bless", "Fire Attunement", energy=15, health=100)], skills=TIRE)
    for other in ("Fire Attunement", "Bless"):
        scene.use("red_0", f"{other} > red_0")
    scene.wait(1)
    scene.use("red_0", "Tire > red_0")
    scene.use("red_0", f"{name} > red_0")
    overcast = 10 - 1.25 / 3 + 5
    assert (scene.red_0.energy, scene.red_0.health) == about((overcast, 100 + 5 * overcast), abs=0.5)
    assert not scene.red_0.effects


def test_every_skill_has_a_check():
    assert not unchecked(__name__)
