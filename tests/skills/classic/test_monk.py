"""The real Monk skills. The user has no Divine Favor, unless that is the skill's attribute."""

import pytest
from staging import hero, skill
from trials import LASTS, checks, dummy, trial, unchecked, used, user

FAVOR = 3.2 * 14
AILMENTS = {"Blind": 30, "Weakness": 30, "Crippled": 30}
HEXES = ("Hex 1", "Hex 2", "Hex 3")
EXTRAS = (
    "".join(skill(name, LASTS, type="hex", range=9000) for name in HEXES)
    + skill("Slow Hex", LASTS, type="hex", cast=1)
    + skill("Zap", '<damage amount="100"/>', type="spell", cast=1)
    + skill("Strip", '<remove what="enchantment"/>')
    + skill("Prick", '<damage amount="10"/>')
    + skill("Dazzle", '<condition name="Blind" duration="40"/>')
)


def tending(name, *others, foe=None, caster=None, **ally):
    """The user, an ally with 200 health, and a foe with three hexes. Nothing has happened yet."""
    foe = foe or dummy(*HEXES, "Poke", "Trip", "Zap", "Prick", "Dazzle")
    red = [user(name, *others, **(caster or {})), dummy(**{"at": (0, 50), "health": 200} | ally)]
    return trial(red, [foe], skills=EXTRAS)


def cast(name, *others, hexes=0, **options):
    """The scene of `tending`, as the skill has just worked on the ally."""
    scene = tending(name, *others, **options)
    for each in HEXES[:hexes]:
        scene.use("blue_0", f"{each} > red_1")
    scene.use("red_0", f"{name} > red_1")
    return scene


def loss(scene, action, victim="red_1"):
    before = getattr(scene, victim).health
    scene.use("blue_0", f"{action} > {victim}")
    return before - getattr(scene, victim).health


def hexes_on(described):
    return len(set(described.effects) & set(HEXES))


def share_unhurt(name, victim):
    """Of 400 matches, those in which a swing that lands just after the skill does no harm. Also gives the scene."""
    scene = trial([user(name, health=300), dummy(at=(0, 50), health=200)], [dummy()], matches=400)
    scene.use("red_0", f"{name} > {victim}")
    before = scene.across_matches(victim, "health")
    scene.act(blue_0=f"attack {victim}")
    scene.wait(1.75)
    return (scene.across_matches(victim, "health") >= before).mean(), scene


def test_who_can_be_targeted():
    others_only = ["Draw Conditions", "Infuse Health", "Aura of Stability", "Dwayna's Kiss", "Aegis", "Spotless Mind"]
    others_only += ["Spotless Soul", "Heal Other", "Mend Condition", "Succor", "Convert Hexes", "Gift of Health"]
    for name in (*others_only, "Restore Condition"):
        assert {action for action in tending(name).legal("red_0") if name in action} == {f"{name} > red_1"}


HEALS = {"Orison of Healing": 67, "Heal Other": 170, "Signet of Devotion": 94}


@checks(*HEALS)
def test_plain_heals(name):
    assert cast(name).red_1.health == 200 + HEALS[name]


@checks("Patient Spirit")
def test_patient_spirit(name):
    scene = cast(name)
    scene.wait(1.75)
    assert scene.red_1.health == 200
    scene.wait(0.25)
    assert scene.red_1.health == 200 + 114
    scene = cast(name, foe=dummy("Strip"))
    scene.use("blue_0", "Strip > red_1")
    scene.wait(2)
    assert scene.red_1.health == 200


@checks("Healing Burst")
def test_healing_burst(name):
    allies = [dummy(at=(x, 0), health=200) for x in (1100, 2100, 2200)]
    scene = trial([user(name, "Bane Signet", ranks={"Divine Favor": 9}, health=200), *allies])
    scene.use("red_0", f"{name} > red_1")
    assert scene.red_1.health == 200 + 150 + 32 + 32  # The spell's own bonus, and that of all in earshot.
    assert (scene.red_0.health, scene.red_2.health, scene.red_3.health) == (200, 232, 200)
    assert scene.red_0.recharge == {name: 4, "Bane Signet": 20}


@checks("Gift of Health")
def test_gift_of_health(name):
    scene = cast(name, "Heal Other", "Guardian")
    assert scene.red_1.health == 200 + 141
    assert scene.red_0.recharge == {name: 5, "Heal Other": 5, "Guardian": 0}


@checks("Infuse Health")
def test_infuse_health(name):
    scene = cast(name, caster={"health": 400})
    assert (scene.red_0.health, scene.red_1.health) == pytest.approx((200, 200 + 200 * 1.34))


@checks("Dwayna's Kiss")
def test_dwaynas_kiss(name):
    assert cast(name).red_1.health == 200 + 57
    scene = tending(name)
    scene.use("blue_0", "Hex 1 > red_1", red_1="Bless > red_1")
    scene.use("blue_0", "Hex 2 > red_1")
    scene.use("red_0", f"{name} > red_1")
    assert scene.red_1.health == 200 + 57 + 3 * 33


@checks("Zealous Benediction")
def test_zealous_benediction(name):
    for health, refund in (299, 7), (300, 0):
        scene = cast(name, health=health)
        assert (scene.red_1.health, scene.red_0.energy) == (health + 170, 40 - 10 + refund)


@checks("Healing Breeze")
def test_healing_breeze(name):
    scene = cast(name)
    assert scene.red_1.effects == {name: 15}
    scene.wait(2)
    assert scene.red_1.health == 200 + 2 * 2 * 9


@checks("Vigorous Spirit")
def test_vigorous_spirit(name):
    scene = cast(name)
    assert scene.red_1.effects == {name: 30}
    scene.use("red_1", "Poke > blue_0")
    assert scene.red_1.health == 200
    scene.use("red_1", "Bless > red_0")
    assert scene.red_1.health == 200 + 19
    scene.act(red_1="attack blue_0")
    scene.wait(1.75)
    assert scene.red_1.health == 200 + 2 * 19


@checks("Supportive Spirit")
def test_supportive_spirit(name):
    scene = cast(name)
    assert (scene.red_1.effects, loss(scene, "Prick")) == ({name: 22}, 10)
    scene.use("blue_0", "Trip > red_1")
    assert loss(scene, "Poke") == 100 - 33


@checks("Healer's Boon")
def test_healers_boon(name):
    scene = tending(name, "Orison of Healing", "Signet of Rejuvenation", "Guardian")
    scene.use("red_0", f"{name} > red_0")
    assert scene.red_0.effects == {name: 52}
    for other, cast_s, healed in (
        ("Orison of Healing", 0.5, 20 * 1.5 + FAVOR),
        ("Signet of Rejuvenation", 1, 15),
        ("Guardian", 1, FAVOR),
    ):
        scene.wait(0.75)
        start, health = scene.time, scene.red_1.health
        scene.use("red_0", f"{other} > red_1")
        assert (scene.time - start, scene.red_1.health - health) == pytest.approx((cast_s, healed), abs=1e-3)


CURES = {"Restore Condition": (3, 3 * 66), "Mending Touch": (2, 2 * 57), "Mend Condition": (1, 66)}
"""Of three conditions, how many go, and the heal."""


@checks(*CURES)
def test_cures_that_heal(name):
    gone, healed = CURES[name]
    ally = cast(name, conditions=AILMENTS).red_1
    assert (len(ally.conditions), ally.health) == (3 - gone, 200 + healed)
    assert cast(name, conditions={"Blind": 9}).red_1.health == 200 + healed / gone
    assert cast(name).red_1.health == 200
    assert (cast(name, at=(0, 500)).red_0.position != [0, 0]) == (name == "Mending Touch")


@checks("Dismiss Condition")
def test_dismiss_condition(name):
    ally = cast(name, conditions=AILMENTS).red_1
    assert (len(ally.conditions), ally.health) == (2, 200)
    scene = tending(name)
    scene.use("red_0", f"{name} > red_1", red_1="Bless > red_1")
    assert scene.red_1.health == 200 + 71


@checks("Draw Conditions")
def test_draw_conditions(name):
    scene = cast(name, conditions=AILMENTS, caster={"health": 300})
    assert (scene.red_1.conditions, scene.red_1.health) == ({}, 200)
    assert (scene.red_0.conditions, scene.red_0.health) == (dict.fromkeys(AILMENTS, 29.75), 300 + 3 * 25)


@checks("Martyr")
def test_martyr(name):
    allies = [dummy(conditions={"Blind": 9}), dummy(at=(3000, 0), conditions={"Blind": 5, "Crippled": 7})]
    scene = used(name, allies=allies, conditions={"Weakness": 4})
    assert scene.red_0.conditions == {"Blind": 8, "Crippled": 6, "Weakness": 3}
    assert scene.red_1.conditions == scene.red_2.conditions == {}


@checks("Spotless Mind", "Spotless Soul")
def test_cleansing_over_time(name):
    scene = cast(name, hexes=3, conditions=AILMENTS)
    assert scene.red_1.effects[name] == 14
    every_s, (hexes, conditions) = (5, (1, 0)) if name == "Spotless Mind" else (3, (0, 1))
    for pulses in range(2):
        scene.wait(every_s - 0.25)
        assert (hexes_on(scene.red_1), len(scene.red_1.conditions)) == (3 - pulses * hexes, 3 - pulses * conditions)
        scene.wait(0.25)
    assert (hexes_on(scene.red_1), len(scene.red_1.conditions)) == (3 - 2 * hexes, 3 - 2 * conditions)


@checks("Peace and Harmony")
def test_peace_and_harmony(name):
    scene = cast(name, "Bane Signet", hexes=3, conditions=AILMENTS)
    assert (scene.red_1.effects, scene.red_1.conditions, scene.red_0.recharge["Bane Signet"]) == ({name: 3}, {}, 20)
    scene.use("blue_0", "Hex 1 > red_1")
    scene.use("blue_0", "Dazzle > red_1")
    before = scene.red_1
    scene.wait(1)  # What runs out in a tenth of the time loses 10 s in each.
    assert scene.red_1.effects["Hex 1"] == before.effects["Hex 1"] - 10
    assert scene.red_1.conditions["Blind"] == before.conditions["Blind"] - 10


@checks("Purge Signet")
def test_purge_signet(name):
    scene = cast(name, hexes=2, conditions={"Blind": 9})
    assert (scene.red_1.effects, scene.red_1.conditions, scene.red_0.energy) == ({}, {}, 40 - 3 * 10)


@checks("Remove Hex")
def test_remove_hex(name):
    assert hexes_on(cast(name, hexes=2).red_1) == 1


@checks("Deny Hexes")
def test_deny_hexes(name):
    assert hexes_on(cast(name, hexes=3).red_1) == 2
    scene = tending(name, "Signet of Devotion", "Bane Signet")
    scene.use("red_0", "Bane Signet > blue_0")
    scene.use("red_0", "Signet of Devotion > red_0")
    for each in HEXES:
        scene.use("blue_0", f"{each} > red_1")
    scene.use("red_0", f"{name} > red_1")
    assert hexes_on(scene.red_1) == 1


@checks("Reverse Hex")
def test_reverse_hex(name):
    assert cast(name).red_1.effects == {}
    scene = cast(name, hexes=2, health=600)
    assert (hexes_on(scene.red_1), scene.red_1.effects[name]) == (1, 10)
    assert [loss(scene, "Poke") for _ in range(2)] == [100 - 47, 100]


@checks("Convert Hexes")
def test_convert_hexes(name):
    assert cast(name, hexes=2).red_1.effects == {}
    curses = ("Faintheartedness", "Insidious Parasite", "Hex 1")
    scene = tending(name, foe=hero("Necromancer", *curses, at=(100, 0), attributes={"Curses": 12}))
    for each in curses:
        scene.use("blue_0", f"{each} > red_1")
    scene.use("red_0", f"{name} > red_1")
    assert (scene.red_1.effects, scene.red_1.armour) == ({name: 19}, 60 + 2 * 10)


@checks("Holy Veil")
def test_holy_veil(name):
    scene = cast(name, foe=dummy("Slow Hex", "Hex 1", "Zap", "Slay"))
    for action, cast_s in ("Slow Hex > red_1", 2), ("Slow Hex > red_0", 1), ("Zap > red_1", 1):
        start = scene.time
        scene.use("blue_0", action)
        assert scene.time - start == cast_s
        scene.wait(0.75)
    scene.use("blue_0", "Hex 1 > red_1")
    assert set(scene.red_1.effects) == {name, "Slow Hex", "Hex 1"}
    scene.use("blue_0", "Slay > red_0")
    assert set(scene.red_1.effects) == {"Slow Hex"}


@checks("Shield of Absorption")
def test_shield_of_absorption(name):
    scene = cast(name, health=600)
    assert scene.red_1.effects == {name: 7}
    assert [loss(scene, each) for each in ("Poke", "Poke", "Prick", "Poke")] == [95, 90, 0, 80]


@checks("Aura of Stability")
def test_aura_of_stability(name):
    scene = cast(name)
    assert scene.red_1.effects == {name: 8}
    scene.use("blue_0", "Trip > red_1")
    assert scene.red_1.activity == "idle"


@checks("Aura of Faith")
def test_aura_of_faith(name):
    scene = cast(name)
    assert (scene.red_1.effects, loss(scene, "Poke")) == ({name: 3}, pytest.approx(53))
    scene.use("red_1", "Mend > red_1")
    assert scene.red_1.health == pytest.approx(200 - 53 + 197)


@checks("Life Sheath")
def test_life_sheath(name):
    scene = cast(name, conditions=AILMENTS)
    assert (len(scene.red_1.conditions), scene.red_1.effects) == (1, {name: 8})
    assert [loss(scene, "Poke") for _ in range(2)] == [5 - 95, 100]


@checks("Reversal of Damage")
def test_reversal_of_damage(name):
    for action, blow, turned in ("Poke", 100, 70), ("Prick", 10, 10):
        scene = cast(name, health=600)
        assert scene.red_1.effects == {name: 8}
        assert [loss(scene, action) for _ in range(2)] == [blow - turned, blow]
        assert scene.blue_0.health == 600 - turned


@checks("Shield Guardian")
def test_shield_guardian(name):
    scene = used(name, allies=[dummy(at=(1000, 0)), dummy(at=(1100, 0))])
    assert [scene.red_0.effects, scene.red_1.effects, scene.red_2.effects] == [{name: 4}, {name: 4}, {}]
    share, scene = share_unhurt(name, "red_0")
    assert share == pytest.approx(0.75, abs=0.07)
    assert set(zip(*(scene.across_matches(each, "health") for each in ("red_0", "red_1")), strict=True)) == {
        (300 + 38, 200 + 38),
        (300 - 20, 200),
    }
    assert (scene.across_matches("red_0", "effect_count") == (scene.across_matches("red_0", "health") < 300)).all()


@checks("Shield of Deflection")
def test_shield_of_deflection(name):
    ally = cast(name).red_1
    assert (ally.effects, ally.armour) == ({name: 10}, 60 + 29)
    assert share_unhurt(name, "red_1")[0] == pytest.approx(0.75, abs=0.07)


@checks("Aegis", "Spell Breaker")
def test_guards_against_spells(name):
    scene = cast(name)
    assert scene.red_1.effects == {name: 3 if name == "Aegis" else 16}
    assert (loss(scene, "Zap"), loss(scene, "Prick")) == pytest.approx((0, 10))
    assert share_unhurt(name, "red_1")[0] == (name == "Aegis")


@checks("Life Attunement")
def test_life_attunement(name):
    scene = cast(name)
    scene.use("red_1", "Mend > red_1")
    scene.act(red_1="attack blue_0")
    scene.wait(1.75)
    assert (scene.red_1.health, scene.blue_0.health) == pytest.approx((200 + 148, 600 - 14))
    assert scene.red_0.energy == pytest.approx(40 - 10 - 2.25 / 3, abs=1e-3)


@checks("Succor")
def test_succor(name):
    scene = cast(name, energy=10)
    scene.use("red_1", "Bless > red_1")
    scene.use("red_1", "Poke > blue_0")
    scene.wait(2.5)
    assert (scene.red_1.health, scene.red_1.energy) == pytest.approx((200 + 3 * 2, 10 + 1), abs=1e-3)
    assert scene.red_0.energy == pytest.approx(40 - 5 - 1 - 1, abs=1e-3)  # The cost, the upkeep and the one spell.


@checks("Vengeance")
def test_vengeance(name):
    scene = tending(name, foe=dummy())
    scene.use("blue_0", "Slay > red_1")
    scene.use("red_0", f"{name} > red_1")
    assert (scene.red_1.health, scene.red_1.energy, scene.red_1.effects) == (600, 40, {name: 30})
    scene.use("red_1", "Poke > blue_0")
    scene.wait(29.5)
    assert (scene.blue_0.health, scene.red_1.alive) == (600 - 125, True)
    scene.wait(0.25)
    assert not scene.red_1.alive


@checks("Judge's Insight")
def test_judges_insight(name):
    guard = skill("Guard", '<buff duration="99"><armour amount="40" against="physical"/></buff>', target="self")
    ally = hero("Warrior", "Jab", weapon="sword", attributes={"Swordsmanship": 12})
    scene = trial([user(name), ally], [dummy("Guard")], skills=guard)
    scene.use("red_0", f"{name} > red_1", blue_0="Guard > blue_0")
    assert scene.red_1.effects == {name: 19}
    scene.use("red_1", "Jab > blue_0")
    assert scene.blue_0.health == pytest.approx(600 - 20 * 2 ** (0.2 * 60 / 40))


@checks("Scourge Healing", "Scourge Enchantment")
def test_scourges(name):
    scene = used(name, [dummy(health=200), dummy()])
    assert scene.blue_0.effects == {name: 30}
    scene.use("blue_1", "Mend > blue_0")
    assert scene.blue_1.health == 600 - 76 * (name == "Scourge Healing")
    scene.use("blue_1", "Bless > blue_0")
    assert (scene.blue_0.health, scene.blue_1.health) == (300, 600 - (76 if name == "Scourge Healing" else 71))


@checks("Bane Signet", "Castigation Signet")
def test_signets_against_attackers(name):
    for order, is_attacking in ({}, False), ({"blue_0": "attack red_0"}, True):
        scene = trial([user(name, energy=10)])
        scene.use("red_0", f"{name} > blue_0", **order)
        assert scene.blue_0.health == 600 - 54
        assert (scene.blue_0.activity == "knocked_down") == (is_attacking and name == "Bane Signet")
        assert scene.red_0.energy == 10 + 9 * (is_attacking and name == "Castigation Signet")


@checks("Signet of Rage")
def test_signet_of_rage(name):
    assert used(name).blue_0.health == 600 - 47
    foe = used(name, [hero("Warrior", "Gash", "Sever Artery", "Savage Slash", at=(100, 0))]).blue_0
    assert foe.max_health - foe.health == 47 + 2 * 10


@checks("Signet of Mystic Wrath")
def test_signet_of_mystic_wrath(name):
    charms = ("Bless", "Vigorous Spirit", "Healing Breeze", "Healer's Boon")
    for count, damage in (0, 0), (2, 2 * 33), (4, 100):
        scene = trial([user(name, *charms)])
        for each in charms[:count]:
            scene.use("red_0", f"{each} > red_0")
        scene.use("red_0", f"{name} > blue_0")
        assert scene.blue_0.health == 600 - damage


@checks("Smite Condition", "Smite Hex")
def test_smiting_cures(name):
    prop, damage = ("Dazzle", 57) if name == "Smite Condition" else ("Hex 1", 80)
    for is_afflicted in False, True:
        scene = trial([user(name), dummy(at=(500, 0))], [dummy(prop, at=(800, 0)), dummy(at=(150, 0))], skills=EXTRAS)
        if is_afflicted:
            scene.use("blue_0", f"{prop} > red_1")
        scene.use("red_0", f"{name} > red_1")
        assert (scene.red_1.effects, scene.red_1.conditions) == ({}, {})
        assert (scene.blue_0.health, scene.blue_1.health) == (600 - damage * is_afflicted, 600)


@checks("Ray of Judgment")
def test_ray_of_judgment(name):
    scene = used(name, [dummy(), dummy(at=(260, 0)), dummy(at=(300, 0))])
    scene.wait(1)
    assert (scene.blue_0.health, scene.blue_0.conditions) == (600 - 42, {"Burning": 3})
    scene.wait(8)  # It burns from the first second until 3 s after the fifth.
    assert [scene.blue_0.health, scene.blue_1.health, scene.blue_2.health] == [600 - 5 * 42 - 7 * 14] * 2 + [600]


def test_every_skill_has_a_check():
    assert not unchecked(__name__)


@checks("Holy Veil")
def test_holy_veil_slows_no_hex_of_its_bearer(name):
    scene = trial([user(name), hero("Elementalist", "Grasping Earth")])
    scene.use("red_0", f"{name} > red_1")
    scene.use("red_1", "Grasping Earth > red_1")
    assert scene.time == 1 + 0.75
