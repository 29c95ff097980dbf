"""The real Necromancer skills."""

import pytest
from staging import skill
from trials import ADJACENT, AREA, LASTS, NEARBY, checks, crowd, dummy, foes, reached, trial, unchecked, used, user

BOONS = ("Boon A", "Boon B", "Boon C", "Boon D")
EXTRA = "".join(
    [
        *(skill(boon, LASTS, type="enchantment", target="self") for boon in BOONS),
        skill("Prayer", LASTS, type="enchantment", target="self").replace(">", ' profession="Monk">', 1),
        skill("Smite", LASTS, type="hex").replace(">", ' profession="Monk" attribute="Smiting Prayers">', 1),
        skill("Cleanse", '<remove what="hex"/>', target="self"),
    ]
)
"""How many of a `crowd` each range reaches."""


def on_enchanted(name, boons, blue=None, **start):
    """The scene as the skill has just worked on `blue_0`, who had put these enchantments on."""
    scene = trial([user(name, **start)], blue or [dummy(*BOONS, "Prayer")], skills=EXTRA)
    for boon in boons:
        scene.use("blue_0", f"{boon} > blue_0")
    scene.use("red_0", f"{name} > blue_0")
    return scene


@checks("Deathly Swarm")
def test_deathly_swarm(name):
    assert foes(used(name, crowd()), "health") == reached(NEARBY, 600 - 86, 600)
    scene = used(name, [dummy(), dummy(at=(420, 0)), dummy(at=(430, 0))])
    assert (scene.blue_1.health, scene.blue_2.health) == (600 - 86, 600)


@checks("Strip Enchantment")
def test_strip_enchantment(name):
    scene = on_enchanted(name, BOONS[:3], health=300)
    assert (list(scene.blue_0.effects), scene.blue_0.health, scene.red_0.health) == (["Boon A"], 600 - 61, 361)
    assert on_enchanted(name, ()).blue_0.health == 600
    scene = on_enchanted(name, BOONS[:1], ranks={"Blood Magic": 1})  # Too low a rank to remove any.
    assert (list(scene.blue_0.effects), scene.blue_0.health) == (["Boon A"], 600)


@checks("Rend Enchantments")
def test_rend_enchantments(name):
    scene = on_enchanted(name, ("Prayer", *BOONS))
    assert (scene.blue_0.effects, scene.red_0.health) == ({}, 600 - 27)
    assert on_enchanted(name, BOONS).red_0.health == 600


@checks("Pain of Disenchantment")
def test_pain_of_disenchantment(name):
    scene = on_enchanted(name, BOONS, crowd(*BOONS))
    assert (list(scene.blue_0.effects), foes(scene, "health")) == (["Boon A"], reached(ADJACENT, 600 - 94, 600))
    assert used(name).blue_0.health == 600


@checks("Rip Enchantment")
def test_rip_enchantment(name):
    scene = on_enchanted(name, BOONS[:2])
    assert (list(scene.blue_0.effects), scene.blue_0.conditions) == (["Boon A"], {"Bleeding": 24})
    assert used(name).blue_0.conditions == {}


@checks("Corrupt Enchantment")
def test_corrupt_enchantment(name):
    scene = on_enchanted(name, BOONS[:2])
    assert (set(scene.blue_0.effects), scene.blue_0.effects[name]) == ({"Boon A", name}, 10)
    scene.wait(1)
    assert scene.blue_0.health == 600 - 2 * 8
    assert used(name).blue_0.effects == {}


@checks("Chilblains")
def test_chilblains(name):
    scene = trial([user(name)], crowd(*BOONS), skills=EXTRA)
    for boon in BOONS[:3]:
        scene.use("blue_0", f"{boon} > blue_0", blue_3=f"{boon} > blue_3")
    scene.use("red_0", f"{name} > blue_0")
    assert (scene.red_0.conditions, foes(scene, "health")) == ({"Poison": 10}, reached(AREA, 600 - 42, 600))
    assert list(scene.blue_0.effects) == list(scene.blue_3.effects) == ["Boon A"]


@checks("Fetid Ground")
def test_fetid_ground(name):
    scene = used(name)
    assert (scene.blue_0.health, scene.blue_0.conditions) == (600 - 62, {})
    scene = trial([user(name, "Trip")])
    scene.use("red_0", "Trip > blue_0")
    scene.use("red_0", f"{name} > blue_0")
    assert scene.blue_0.conditions == {"Poison": 19}


@checks("Toxic Chill")
@pytest.mark.parametrize("setup", [None, ("red_0", "Curse > blue_0"), ("blue_0", "Bless > blue_0")])
def test_toxic_chill(name, setup):
    scene = trial([user(name, "Curse")])
    if setup:
        scene.use(*setup)
    scene.use("red_0", f"{name} > blue_0")
    assert (scene.blue_0.health, scene.blue_0.conditions) == (600 - 71, {"Poison": 24} if setup else {})


@checks("Oppressive Gaze")
def test_oppressive_gaze(name):
    scene = used(name, [dummy(), *crowd(conditions={"Blind": 9})[1:]])
    assert foes(scene, "health") == reached(ADJACENT, 600 - 29, 600)
    assert foes(scene, "conditions") == [{}, {"Blind": 8, "Poison": 11, "Weakness": 11}, {"Blind": 8}, {"Blind": 8}]


@checks("Foul Feast")
@pytest.mark.parametrize(("second", "recharge"), [("Crippled", 4), ("Disease", 2)])
def test_foul_feast(name, second, recharge):
    scene = used(name, allies=[dummy(at=(0, 500), conditions={"Blind": 10, second: 20})], health=300, energy=20)
    assert (scene.red_1.conditions, scene.red_0.conditions) == ({}, {"Blind": 9.75, second: 19.75})
    assert (scene.red_0.health, scene.red_0.energy) == (300 + 2 * 42, 20 - 5 + 2 * 2)
    assert scene.red_0.recharge[name] == recharge


@checks("Signet of Suffering")
def test_signet_of_suffering(name):
    scene = trial([user(name, "Poke", "Masochism", "Dark Pact")], crowd())
    scene.use("red_0", f"{name} > red_0")
    assert scene.red_0.conditions == {"Bleeding": 6 - 0.25}
    scene.use("red_0", "Poke > blue_0")
    scene.use("red_0", "Masochism > red_0")
    scene.use("red_0", "Dark Pact > blue_1")
    assert foes(scene, "conditions") == [{}, {"Bleeding": 15}, {}, {}]
    scene.wait(2)
    scene.use("red_0", "Dark Pact > blue_2")
    assert scene.blue_2.conditions == {}


@checks("Dark Pact")
def test_dark_pact(name):
    scene = used(name)
    assert (scene.blue_0.health, scene.red_0.health) == (600 - 45, 600 - 60)


@checks("Angorodon's Gaze")
@pytest.mark.parametrize(("conditions", "gain"), [({}, 0), ({"Blind": 9}, 11)])
def test_angorodons_gaze(name, conditions, gain):
    scene = used(name, health=300, energy=20, conditions=conditions)
    assert (scene.blue_0.health, scene.red_0.health, scene.red_0.energy) == (600 - 47, 347, 20 - 5 + gain)


@checks("Vampiric Touch")
def test_vampiric_touch(name):
    scene = used(name, [dummy(at=(400, 0))], health=300)
    assert (scene.blue_0.health, scene.red_0.health) == (600 - 71, 371)
    assert scene.red_0.position[0] >= 400 - 144


@checks("Rising Bile")
def test_rising_bile(name):
    scene = used(name, crowd())
    scene.wait(19.75)
    assert foes(scene, "health") == [600] * 4
    scene.wait(0.25)
    assert foes(scene, "health") == reached(AREA, 600 - 20 * 6, 600)
    for ending in (("blue_0", "Cleanse > blue_0"), ("red_0", "Slay > blue_0")):
        scene = trial([user(name, "Slay")], crowd("Cleanse"), skills=EXTRA)
        scene.use("red_0", f"{name} > blue_0")
        scene.wait(2)
        scene.use(*ending)
        assert scene.blue_3.health == pytest.approx(600 - 2 * 6, abs=0.25 * 6)  # A death waits for the tick's end.


@checks("Parasitic Bond")
def test_parasitic_bond(name):
    scene = used(name, health=300)
    scene.wait(19.75)
    assert scene.red_0.health == 300
    scene.wait(0.25)
    assert (scene.blue_0.health, scene.red_0.health) == (600 - 20 * 2, 300 + 114)
    for ending in (("blue_0", "Cleanse > blue_0"), ("red_0", "Slay > blue_0")):
        scene = trial([user(name, "Slay", health=300)], [dummy("Cleanse")], skills=EXTRA)
        scene.use("red_0", f"{name} > blue_0")
        scene.use(*ending)
        assert scene.red_0.health == 300 + 114


@checks("Blood Renewal")
def test_blood_renewal(name):
    scene = used(name, health=300)
    assert scene.red_0.health == 300 - 90
    scene.wait(7)
    assert (scene.red_0.health, scene.red_0.effects) == (210 + 7 * 2 * 6 + 180, {})


@checks("Plague Sending", "Plague Touch")
def test_plagues(name):
    reach, cost, cast = {"Plague Sending": (ADJACENT, 60, 1), "Plague Touch": (0, 0, 0.75)}[name]
    scene = used(name, crowd(), conditions={"Blind": 20, "Crippled": 30, "Weakness": 40, "Cracked Armor": 50})
    kept, sent = scene.red_0.conditions, scene.blue_0.conditions
    assert (len(kept), sorted((kept | sent).values())) == (1, [time - cast for time in (20, 30, 40, 50)])
    assert (foes(scene, "conditions"), len(sent), scene.red_0.health) == (reached(reach, sent, {}), 3, 600 - cost)


@checks("Weaken Armor", "Rotting Flesh", "Barbed Signet")
def test_conditions_on_foes(name):
    reach, conditions, cost = {
        "Weaken Armor": (ADJACENT, {"Cracked Armor": 19}, 0),
        "Rotting Flesh": (ADJACENT, {"Disease": 24}, 0),  # The neighbour catches it from the target.
        "Barbed Signet": (ADJACENT, {"Bleeding": 14}, 48),
    }[name]
    scene = used(name, crowd())
    assert (foes(scene, "conditions"), scene.red_0.health) == (reached(reach, conditions, {}), 600 - cost)


@checks("Signet of Lost Souls")
@pytest.mark.parametrize(("health", "after"), [(299, (100 + 94, 10 + 9)), (300, (100, 10))])
def test_signet_of_lost_souls(name, health, after):
    scene = used(name, [dummy(health=health)], health=100, energy=10)
    assert (scene.red_0.health, scene.red_0.energy) == after


@checks("Shadow of Fear")
def test_shadow_of_fear(name):
    scene = used(name, crowd())
    assert foes(scene, "effects") == reached(ADJACENT, {name: 28}, {})
    scene.act(blue_1="attack red_0")
    assert scene.blue_1.busy_for == pytest.approx(1.75 * 1.5 - 0.25)


@checks("Contagion")
def test_contagion(name):
    scene = trial([user(name, "Poisoned Heart")], crowd(centre=0))
    scene.use("red_0", f"{name} > red_0")
    assert scene.red_0.effects == {name: 60}
    scene.use("red_0", "Poisoned Heart > red_0")
    assert foes(scene, "conditions") == reached(AREA, {"Poison": 5}, {})
    assert scene.red_0.health == 600 - 30


@checks("Dark Aura")
def test_dark_aura(name):
    scene = used(name, crowd(centre=0), [user("Dark Pact")], at=(-900, 0))
    assert scene.red_1.effects == {name: 30}
    scene.use("red_1", "Dark Pact > blue_3")
    assert foes(scene, "health") == [600 - 47, 600 - 47, 600, 600 - 45]
    assert (scene.red_0.health, scene.red_1.health) == (600 - 19, 600 - 60)


@checks("Masochism")
def test_masochism(name):
    scene = trial([user(name, "Dark Pact", energy=20)])
    scene.use("red_0", f"{name} > red_0")
    assert scene.red_0.effects == {name: 30}
    scene.use("blue_0", "Poke > red_0")
    scene.use("red_0", "Dark Pact > blue_0")
    assert scene.red_0.energy == 20 - 5 - 1 + 3


@checks("Life Transfer")
@pytest.mark.parametrize(("second", "hexed", "pips"), [(260, True, 10), (350, False, 8)])
def test_life_transfer(name, second, hexed, pips):
    scene = used(name, [dummy(), dummy(at=(second, 0))], health=300)
    assert scene.blue_0.effects == scene.red_0.effects == {name: 12}
    scene.wait(1)
    assert (scene.blue_0.health, scene.blue_1.health, scene.red_0.health) == (584, 600 - 16 * hexed, 300 + 2 * pips)


@checks("Defile Defenses")
def test_defile_defenses(name):
    scene = used(name, [dummy("Parry")])
    assert scene.blue_0.effects == {name: 19}
    scene.act(red_0="attack blue_0")
    scene.until(1 + 0.75 + 1.75)
    assert scene.blue_0.health == 600 - 20
    scene.use("blue_0", "Parry > blue_0")
    scene.wait(2 * 1.75)
    assert (scene.blue_0.health, list(scene.blue_0.effects)) == (600 - 20 - 114, ["Parry"])


@checks("Putrid Bile")
def test_putrid_bile(name):
    scene = trial([user(name, "Slay")], crowd())
    scene.use("red_0", f"{name} > blue_0")
    scene.wait(1)
    assert (scene.blue_0.effects, foes(scene, "health")) == ({name: 19 - 1}, reached(0, 600 - 2 * 3, 600))
    scene.use("red_0", "Slay > blue_0")
    assert foes(scene, "health") == [0, 600 - 81, 600 - 81, 600]


@checks("Lingering Curse", "Suffering", "Defile Flesh")
def test_wasting_hexes(name):
    reach, duration, pips, healed, cost = {
        "Lingering Curse": (NEARBY, 28, 3, 80, 0),
        "Suffering": (NEARBY, 28, 3, 100, 0),
        "Defile Flesh": (0, 33, 0, 200 / 3, 60),
    }[name]
    scene = used(name, crowd(health=300))
    assert (foes(scene, "effects"), scene.red_0.health) == (reached(reach, {name: duration}, {}), 600 - cost)
    scene.use("blue_3", "Mend > blue_0")
    assert scene.blue_0.health == pytest.approx(300 + healed - pips / 2, abs=0.01)


@checks("Soul Bind")
def test_soul_bind(name):
    scene = trial([user(name), dummy("Smite", "Curse")], crowd(health=300), skills=EXTRA)
    scene.use("red_0", f"{name} > blue_0")
    assert scene.blue_0.effects == {name: 30}
    scene.use("red_1", "Curse > blue_0")
    scene.use("blue_1", "Mend > blue_0")
    assert foes(scene, "health") == [400, 300 - 76, 300, 300]
    scene.use("red_1", "Smite > blue_0")
    assert name not in scene.blue_0.effects
    scene.wait(5)
    scene.use("red_0", f"{name} > blue_0")
    assert name not in scene.blue_0.effects


@checks("Soul Barbs")
def test_soul_barbs(name):
    scene = trial([user(name, "Curse", "Jolt")], [dummy("Bless", "Grasping Earth", secondary="Elementalist")])
    scene.use("red_0", f"{name} > blue_0")
    assert scene.blue_0.effects == {name: 30}
    scene.use("red_0", "Jolt > blue_0")
    assert scene.blue_0.health == 600
    scene.use("red_0", "Curse > blue_0")
    scene.use("blue_0", "Bless > blue_0")
    scene.use("blue_0", "Grasping Earth > blue_0")  # A hex on those around its caster.
    assert scene.blue_0.health == 600 - 2 * 29


@checks("Signet of Agony")
def test_signet_of_agony(name):
    scene = used(name, crowd(centre=0))
    assert (scene.red_0.health, scene.red_0.conditions) == (600 - 60, {"Bleeding": 25})
    assert foes(scene, "health") == reached(NEARBY, 600 - 66, 600)


@checks("Poisoned Heart")
def test_poisoned_heart(name):
    scene = used(name, crowd(centre=0))
    assert scene.red_0.conditions == {"Poison": 14}
    assert foes(scene, "conditions") == reached(ADJACENT, {"Poison": 14}, {})


@checks("Blood is Power")
def test_blood_is_power(name):
    scene = used(name, allies=[dummy(energy=0)])
    assert (scene.red_0.health, scene.red_1.effects) == (pytest.approx(600 - 198), {name: 10})
    assert f"{name} > red_0" not in scene.legal("red_0")
    scene.wait(1)
    assert scene.red_1.energy == pytest.approx(6 / 3)


@checks("Spiteful Spirit")
def test_spiteful_spirit(name):
    scene = used(name, crowd("Jolt", "Jab"))
    assert scene.blue_0.effects == {name: 19}
    scene.use("blue_0", "Jolt > red_0")
    assert foes(scene, "health") == reached(ADJACENT, 600 - 33, 600)
    scene.use("blue_0", "Jab > red_0")
    assert scene.blue_0.health == 600 - 2 * 33
    scene.wait(1.75)
    assert foes(scene, "health") == reached(ADJACENT, 600 - 3 * 33, 600)


@checks("Price of Failure")
def test_price_of_failure(name):
    scene = trial([user(name)], matches=400)
    scene.use("red_0", f"{name} > blue_0")
    assert scene.blue_0.effects == {name: 30}
    scene.act(blue_0="attack red_0")
    scene.wait(1.5)
    missed = scene.across_matches("red_0", "health") == 600
    assert missed.mean() == pytest.approx(0.25, abs=0.07)
    assert (scene.across_matches("blue_0", "health") == 600 - 43 * missed).all()


def test_every_skill_has_a_check():
    assert not unchecked(__name__)
