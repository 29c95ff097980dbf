"""The real Mesmer skills. The user has 40 energy, and a prop that works at once has worked 0.25 s ago."""

from pytest import approx
from staging import skill
from trials import ADJACENT, AREA, NEARBY, checks, dummy, foes, losses, pace, ring, trial, unchecked, used, user

MORE = "".join(
    [
        skill("Hum", '<heal amount="1"/>', type="chant", target="self", cast=6, recharge=10),
        skill("Sap", '<energy_loss amount="100"/>'),
        skill("Cleanse", '<remove what="hex"/>', target="ally"),
        skill("Cut", '<condition name="Crippled" duration="2"/>'),
        skill("Swipe", '<damage amount="1"/>', type="attack", adrenaline=4),
        skill("Stamp", '<damage amount="1"/>', type="signet"),
    ]
)


def scene_of(name, *others, blue=None, allies=(), **start):
    return trial([user(name, *others, **start), *allies], blue, skills=MORE)


def cast(scene, name, aim="blue_0"):
    scene.use("red_0", f"{name} > {aim}")
    return scene


def caught(name, doing, *others, **start):
    """The skill has just hit a foe that was using the prop `doing`, or that was idle."""
    scene = scene_of(name, *others, blue=[dummy("Ponder", "Gesture", "Hum")], **start)
    if doing:
        scene.act(blue_0=f"{doing} > blue_0")
    return cast(scene, name)


def all_pondering(scene):
    scene.act(**{foe: f"Ponder > {foe}" for foe in ("blue_0", "blue_1", "blue_2")})


# Interrupts


@checks("Complicate")
def test_complicate(name):
    scene = scene_of(name, blue=ring(AREA, "Gesture", "Ponder"))
    scene.act(blue_0="Gesture > blue_0")
    cast(scene, name)
    assert scene.blue_0.skill is None
    assert [each["Gesture"] for each in foes(scene, "recharge")] == [10 + 12, 12, 0]
    assert [each["Ponder"] for each in foes(scene, "recharge")] == [0, 0, 0]
    assert not any(caught(name, None).blue_0.recharge.values())


@checks("Power Drain")
def test_power_drain(name):
    for doing, goes_on, energy in [("Ponder", None, 29), ("Hum", None, 29), ("Gesture", "Gesture", 0)]:
        scene = caught(name, doing, energy=5)
        assert (scene.blue_0.skill, scene.red_0.energy) == (goes_on, energy)


@checks("Power Lock")
def test_power_lock(name):
    for doing, goes_on, locked_s in [("Ponder", None, 10 + 12), ("Hum", None, 10 + 12), ("Gesture", "Gesture", 0)]:
        foe = caught(name, doing).blue_0
        assert (foe.skill, foe.recharge[doing]) == (goes_on, locked_s)


@checks("Power Block")
def test_power_block(name):
    scene = scene_of(name, blue=[user("Empathy", "Backfire", "Conjure Phantasm", at=(100, 0))])
    scene.act(blue_0="Empathy > red_0")
    foe = cast(scene, name).blue_0
    assert (foe.skill, foe.recharge) == (None, {"Empathy": 11, "Backfire": 11, "Conjure Phantasm": 0})
    assert caught(name, "Hum").blue_0.recharge == {"Ponder": 0, "Gesture": 0, "Hum": 11}
    assert caught(name, "Gesture").blue_0.skill == "Gesture"


@checks("Leech Signet")
def test_leech_signet(name):
    for doing, energy in [("Ponder", 14), ("Gesture", 0)]:
        scene = caught(name, doing, energy=0)
        assert (scene.blue_0.skill, scene.red_0.energy) == (None, energy)


@checks("Signet of Disruption")
def test_signet_of_disruption(name):
    for doing, goes_on, damage in [("Ponder", None, 48), ("Gesture", "Gesture", 0)]:
        foe = caught(name, doing).blue_0
        assert (foe.skill, foe.health) == (goes_on, 600 - damage)
    for order, damage in [("Ponder > blue_0", 48), ("Gesture > blue_0", 48), ("stop", 0)]:
        scene = scene_of(name, "Curse", blue=[dummy("Ponder", "Gesture")])
        scene.act(red_0="Curse > blue_0", blue_0=order)
        foe = cast(scene, name).blue_0
        assert (foe.skill, foe.health) == (None, 600 - damage)


@checks("Signet of Distraction")
def test_signet_of_distraction(name):
    foe = caught(name, "Ponder", "Gesture", "Stamp", "Poke").blue_0
    assert (foe.skill, foe.recharge["Ponder"]) == (None, 10 + 3 * 5)
    assert caught(name, "Gesture").blue_0.skill == "Gesture"


@checks("Psychic Distraction")
def test_psychic_distraction(name):
    for doing, locked_s in [("Gesture", 10 + 12), (None, 0)]:
        scene = caught(name, doing, "Poke")
        assert (scene.blue_0.skill, scene.blue_0.recharge["Gesture"]) == (None, locked_s)
        assert scene.red_0.recharge == {name: 2, "Poke": 8}


@checks("Tease")
def test_tease(name):
    scene = scene_of(name, blue=ring(AREA, energy=13), energy=5)
    all_pondering(scene)
    cast(scene, name)
    assert (foes(scene, "skill"), foes(scene, "energy")) == ([None, None, "Ponder"], [0, 0, 3])
    assert scene.red_0.energy == 3 + 3
    for doing, stolen in [("Gesture", 5), (None, 0)]:
        scene = caught(name, doing, energy=5)
        assert (scene.blue_0.energy, scene.red_0.energy) == (40 - stolen, stolen)


@checks("Web of Disruption")
def test_web_of_disruption(name):
    scene = caught(name, "Gesture")
    assert (scene.blue_0.skill, scene.blue_0.effects) == (None, {name: 10})
    scene.wait(9.5)
    scene.act(blue_0="Ponder > blue_0")
    assert scene.blue_0.skill == "Ponder"
    scene.wait(0.25)
    assert (scene.blue_0.skill, scene.blue_0.recharge["Ponder"]) == (None, 10)


@checks("Panic")
def test_panic(name):
    scene = cast(scene_of(name, blue=ring(NEARBY)), name)
    assert foes(scene, "effects") == [{name: 9}, {name: 9}, {}]
    all_pondering(scene)
    scene.use("blue_2", "Poke > red_0")
    assert foes(scene, "skill") == ["Ponder"] * 3
    scene.use("blue_1", "Poke > red_0")
    assert foes(scene, "skill") == [None, "Ponder", "Ponder"]


@checks("Keystone Signet")
def test_keystone_signet(name):
    scene = scene_of(name, "Leech Signet", "Stamp", "Power Spike", "Poke", blue=ring(ADJACENT))
    cast(cast(cast(scene, "Leech Signet"), "Power Spike"), name, "red_0")
    recharge = scene.red_0.recharge
    assert (recharge[name], recharge["Leech Signet"], scene.red_0.effects) == (15, 0, {name: 20})
    assert recharge["Power Spike"] > 9
    all_pondering(scene)
    assert losses(cast(scene, "Poke")) == [100, 0, 0]
    assert foes(cast(scene, "Stamp"), "skill") == ["Ponder", None, "Ponder"]
    for _ in range(6):
        cast(scene, "Stamp")
    assert losses(scene) == [100 + 7, 6 * 57, 0]


# Skills that fail, slow down or are locked


@checks("Shame", "Guilt")
def test_shame_and_guilt(name):
    on_ally, on_foe = "Bless > blue_0", "Curse > red_0"
    spared, foiled = (on_foe, on_ally) if name == "Shame" else (on_ally, on_foe)
    for energy, stolen in [(40, 13), (4, 4)]:
        scene = used(name, [dummy(energy=energy)], energy={"Shame": 10, "Guilt": 5}[name])
        assert scene.blue_0.effects == {name: 6}
        scene.use("blue_0", "Poke > red_0")
        scene.use("blue_0", spared)
        scene.use("blue_0", foiled)
        assert [*scene.red_0.effects, *scene.blue_0.effects] == [spared.split()[0]]
        assert (scene.red_0.energy, scene.blue_0.energy) == (stolen, energy - stolen)


@checks("Mistrust")
def test_mistrust(name):
    scene = used(name, ring(NEARBY))
    assert scene.blue_0.effects == {name: 6}
    scene.use("blue_0", "Mend > blue_0")
    scene.use("blue_0", "Curse > red_0")
    assert (losses(scene), scene.red_0.effects, scene.blue_0.effects) == ([71, 71, 0], {}, {})


@checks("Hex Breaker")
def test_hex_breaker(name):
    scene = used(name)
    assert scene.red_0.effects == {name: 75 - 0.25}
    scene.use("blue_0", "Poke > red_0")
    scene.use("blue_0", "Curse > red_0")
    assert (scene.red_0.health, scene.red_0.effects, scene.blue_0.health) == (500, {}, 600 - 44)


@checks("Frustration")
def test_frustration(name):
    scene = cast(scene_of(name, "Jolt", blue=[dummy("Ponder", "Gesture")]), name)
    assert scene.blue_0.effects == {name: 19}
    for doing, cast_s in [("Ponder", 9), ("Gesture", 6)]:
        scene.act(blue_0=f"{doing} > blue_0")
        assert scene.blue_0.busy_for == cast_s - 0.25
        cast(scene, "Jolt")
    assert cast(scene, "Jolt").blue_0.health == 600 - 2 * 47


@checks("Migraine")
def test_migraine(name):
    scene = cast(scene_of(name, blue=[dummy("Gesture")]), name)
    assert scene.blue_0.effects == {name: 11}
    scene.act(blue_0="Gesture > blue_0")
    scene.wait(0.75)
    assert (scene.blue_0.busy_for, scene.blue_0.health) == (2 * 6 - 1, 600 - 2 * 8)


@checks("Signet of Humility")
def test_signet_of_humility(name):
    scene = cast(scene_of(name, "Empathy", "Poke", blue=[user("Energy Surge", "Empathy", at=(100, 0))]), name)
    assert scene.blue_0.recharge == {"Energy Surge": 15, "Empathy": 0}
    assert scene.red_0.recharge == {name: 20, "Empathy": 0, "Poke": 10}


@checks("Blackout")
def test_blackout(name):
    scene = cast(scene_of(name, "Poke", blue=[dummy(at=(400, 0))]), name)
    assert set(scene.blue_0.recharge.values()) == {6}
    assert scene.red_0.recharge == {name: 12, "Poke": 5}
    assert scene.red_0.position[0] >= 400 - 144


@checks("Soothing Images")
def test_soothing_images(name):
    scene = cast(scene_of(name, blue=ring(ADJACENT, "Swipe")), name)
    assert foes(scene, "effects") == [{name: 19}, {name: 19}, {}]
    scene.act(blue_0="attack red_0", blue_1="attack red_0", blue_2="attack red_0")
    scene.wait(1.5)
    assert ([each["Swipe"] for each in foes(scene, "adrenaline")], scene.red_0.health) == ([0, 0, 1], 600 - 3 * 20)


# Damage and degeneration


@checks("Wastrel's Demise")
def test_wastrels_demise(name):
    scene = used(name, ring(ADJACENT))
    for total in (9, 27, 54, 90, 135, 135):
        scene.wait(1)
        assert losses(scene) == [total, total, 0]
    cast(scene, name).wait(1)
    scene.use("blue_0", "Poke > red_0")
    assert (scene.blue_0.effects, losses(scene)) == ({}, [144, 144, 0])


@checks("Wastrel's Worry")
def test_wastrels_worry(name):
    scene = used(name, ring(ADJACENT))
    scene.wait(2.75)
    assert losses(scene) == [0, 0, 0]
    scene.wait(0.25)
    assert losses(scene) == [95, 95, 0]
    cast(scene, name).use("blue_0", "Poke > red_0")
    assert (scene.blue_0.effects, losses(scene)) == ({}, [95, 95, 0])


@checks("Conjure Nightmare", "Crippling Anguish")
def test_degeneration(name):
    duration, pips, speed = {"Conjure Nightmare": (15, 8, 1), "Crippling Anguish": (19, 5, 0.5)}[name]
    scene = used(name)
    assert scene.blue_0.effects == {name: duration}
    scene.wait(1)
    assert (scene.blue_0.health, pace(scene, "blue_0")) == (600 - 2 * pips, speed)


@checks("Phantom Pain", "Shrinking Armor")
def test_a_condition_at_the_end(name):
    condition = {"Phantom Pain": "Deep Wound", "Shrinking Armor": "Cracked Armor"}[name]
    scene = used(name)
    scene.wait(9.75)
    assert (scene.blue_0.health, scene.blue_0.conditions) == (600 - 2 * 4 * 9.75, {})
    scene.wait(0.25)
    assert scene.blue_0.conditions == {condition: 19}
    scene = cast(scene_of(name, blue=[dummy("Cleanse")]), name)
    scene.use("blue_0", "Cleanse > blue_0")
    assert scene.blue_0.conditions == {condition: 19 - 0.25}


@checks("Overload")
def test_overload(name):
    for order, damage in [("Ponder > blue_0", 71), ("stop", 0)]:
        scene = scene_of(name, blue=ring(ADJACENT))
        scene.act(blue_0=order)
        assert foes(cast(scene, name), "effects") == [{name: 5}, {}, {}]
        scene.wait(1)
        assert losses(scene) == [damage + 2 * 3, damage, 0]


@checks("Fragility")
def test_fragility(name):
    scene = cast(scene_of(name, "Cut"), name)
    assert scene.blue_0.effects == {name: 19}
    assert cast(cast(scene, "Cut"), "Cut").blue_0.health == 600 - 19
    scene.wait(2)
    assert (scene.blue_0.conditions, scene.blue_0.health) == ({}, 600 - 2 * 19)


@checks("Ineptitude")
def test_ineptitude(name):
    scene = used(name, ring(ADJACENT))
    assert foes(scene, "effects") == [{name: 4}, {name: 4}, {}]
    scene.act(blue_1="attack red_0")
    scene.wait(1.5)
    assert (losses(scene), scene.blue_1.conditions, scene.blue_1.effects) == ([0, 128, 0], {"Blind": 10}, {})


@checks("Accumulated Pain")
def test_accumulated_pain(name):
    scene = cast(cast(scene_of(name, "Curse"), "Curse"), name)
    assert (scene.blue_0.health, scene.blue_0.conditions) == (600 - 33, {})
    scene = cast(cast(cast(scene_of(name, "Curse", "Empathy"), "Curse"), "Empathy"), name)
    assert scene.blue_0.conditions == {"Deep Wound": 19}


@checks("Unnatural Signet")
def test_unnatural_signet(name):
    for orders, splash in [({}, 0), ({"red_0": "Curse > blue_0"}, 57), ({"blue_0": "Bless > blue_0"}, 57)]:
        scene = scene_of(name, "Curse", "Gesture", "Empathy", blue=ring(ADJACENT))
        scene.act(**orders)
        assert losses(cast(scene, name)) == [57, splash, 0]
        assert scene.red_0.recharge == {name: 20, "Curse": 10, "Gesture": 0, "Empathy": 0}


@checks("Chaos Storm")
def test_chaos_storm(name):
    scene = used(name, ring(ADJACENT))
    scene.wait(1)
    scene.act(blue_0="go to spawn")
    scene.wait(11)
    assert losses(scene) == [24, 10 * 24, 0]
    assert foes(scene, "energy") == [38, 20, 40]


# Removal


@checks("Shatter Delusions", "Drain Delusions")
def test_delusions(name):
    damage, drained = {"Shatter Delusions": (71, 0), "Drain Delusions": (0, 5)}[name]
    scene = cast(cast(scene_of(name, "Curse", blue=ring(ADJACENT)), "Curse"), name)
    assert (list(scene.blue_0.effects), losses(scene), scene.blue_0.energy) == (["Curse"], [0, 0, 0], 40)
    scene = scene_of(name, "Empathy", "Curse", blue=ring(ADJACENT), energy=15)
    cast(cast(cast(scene, "Empathy"), "Curse"), name)
    assert (list(scene.blue_0.effects), losses(scene)) == (["Curse"], [damage, damage, 0])
    assert (scene.blue_0.energy, scene.red_0.energy) == (40 - drained, 4 * drained)


@checks("Shatter Hex")
def test_shatter_hex(name):
    for order, damage in [("Curse > red_1", 114), ("stop", 0)]:
        scene = scene_of(name, blue=ring(NEARBY), allies=[dummy()], at=(-500, 0))
        scene.act(blue_0=order)
        cast(scene, name, "red_1")
        assert (scene.red_1.effects, losses(scene)) == ({}, [damage, damage, 0])


@checks("Inspired Enchantment")
def test_inspired_enchantment(name):
    scene = used(name, energy=20)
    assert (scene.red_0.energy, scene.red_0.recharge[name]) == (10, 0)
    scene.use("blue_0", "Bless > blue_0")
    cast(scene, name)
    assert (scene.blue_0.effects, scene.red_0.energy, scene.red_0.recharge[name]) == ({}, 14, 20)


@checks("Air of Disenchantment")
def test_air_of_disenchantment(name):
    scene = scene_of(name, blue=ring(NEARBY))
    blessings = {foe: f"Bless > {foe}" for foe in ("blue_0", "blue_1", "blue_2")}
    scene.act(**blessings)
    assert [list(each) for each in foes(cast(scene, name), "effects")] == [[name], [name], ["Bless"]]
    assert scene.blue_1.effects == {name: 19}
    scene.act(**blessings)
    scene.wait(1.75)
    assert [each["Bless"] for each in foes(scene, "effects")] == approx([100 - 2 * 3.9, 100 - 2 * 3.9, 98], abs=0.01)


# Energy


@checks("Mind Wrack")
def test_mind_wrack(name):
    bar = ("Power Spike", "Fragility", "Mend", "Sap")
    scene = cast(scene_of(name, *bar, "Jolt", allies=[user("Power Spike")]), name)
    assert scene.blue_0.effects == {name: 38}
    scene.use("red_1", "Power Spike > blue_0")
    assert cast(cast(scene, "Fragility"), "Jolt").blue_0.energy == 40
    assert (cast(scene, "Power Spike").blue_0.energy, scene.blue_0.health) == (39, 600)
    cast(scene, "Sap").wait(1)
    assert (list(scene.blue_0.effects), scene.blue_0.health) == (["Fragility"], 600 - 94)
    scene = cast(scene_of(name, blue=[dummy("Cleanse")]), name)
    scene.use("blue_0", "Cleanse > blue_0")
    assert (scene.blue_0.effects, scene.blue_0.health) == ({}, 600)


@checks("Ether Phantom")
def test_ether_phantom(name):
    scene = cast(scene_of(name, blue=[dummy("Cleanse")]), name)
    scene.wait(11)
    assert scene.blue_0.energy == approx(40 - 10 / 3, abs=0.01)
    cast(scene, name).use("blue_0", "Cleanse > blue_0")
    assert scene.blue_0.energy == approx(40 - 10 / 3 - 5, abs=0.01)


@checks("Ether Lord")
def test_ether_lord(name):
    scene = used(name)
    assert (scene.red_0.energy, scene.blue_0.energy) == (0, 40)
    scene.wait(11)
    assert (scene.red_0.energy, scene.blue_0.energy) == approx((10, 30), abs=0.01)


@checks("Ether Feast")
def test_ether_feast(name):
    for energy, lost in [(40, 3), (2, 2)]:
        scene = used(name, [dummy(energy=energy)], health=100)
        assert (scene.blue_0.energy, scene.red_0.health) == (energy - lost, 100 + 62 * lost)


@checks("Energy Tap")
def test_energy_tap(name):
    for energy, lost in [(40, 7), (2, 2)]:
        scene = used(name, [dummy(energy=energy)], energy=5)
        assert (scene.blue_0.energy, scene.red_0.energy) == (energy - lost, 2 * lost)


@checks("Ether Signet")
def test_ether_signet(name):
    assert [used(name, energy=energy).red_0.energy for energy in (9, 10)] == [9 + 19, 10]


@checks("Signet of Recall")
def test_signet_of_recall(name):
    scene = used(name, energy=20)
    scene.wait(9)
    assert scene.red_0.energy == approx(20 - 4 * 9 / 3, abs=0.01)
    scene.wait(1)
    assert scene.red_0.energy == approx(20 - 4 * 10 / 3 + 20, abs=0.01)


@checks("Kitah's Burden", "Ethereal Burden")
def test_burdens(name):
    scene = used(name, energy=15)
    assert (scene.blue_0.effects, pace(scene, "blue_0"), scene.red_0.energy) == ({name: 10}, 0.5, 0)
    scene.wait(9.5)
    assert scene.red_0.energy == 17
    scene = used(name, allies=[dummy()], energy=15)
    scene.use("red_1", "Slay > blue_0")
    assert scene.red_0.energy == 17


@checks("Channeling")
def test_channeling(name):
    blue = [dummy(at=(x, 0)) for x in (100, AREA - 5, AREA + 5)]
    scene = cast(scene_of(name, "Mend", "Poke", blue=blue, energy=5), name, "red_0")
    assert scene.red_0.effects == {name: 53}
    assert cast(scene, "Poke").red_0.energy == 0
    assert cast(cast(scene, "Mend", "red_0"), "Mend", "red_0").red_0.energy == 2 + 2


@checks("Auspicious Incantation")
def test_auspicious_incantation(name):
    scene = cast(scene_of(name, "Poke", "Empathy", energy=15), name, "red_0")
    assert scene.red_0.effects == {name: 20}
    caster = cast(cast(scene, "Poke"), "Empathy").red_0
    assert (caster.energy, caster.effects) == (approx(10 * 1.94), {})
    assert (caster.recharge["Empathy"], caster.recharge["Poke"]) == (10 + 5, 0)


@checks("Lyssa's Aura")
def test_lyssas_aura(name):
    scene = cast(scene_of(name, "Mend", "Poke", "Curse", energy=5), name, "red_0")
    scene.wait(3)
    assert scene.red_0.energy == approx(5, abs=0.01)
    assert cast(cast(scene, "Mend", "red_0"), "Poke").red_0.effects == {name: 6.5}
    assert cast(scene, "Curse").red_0.effects == {name: 10 - 0.25}


# Stances


@checks("Distortion")
def test_distortion(name):
    for energy, paid, lasts in [(2, 2, True), (1, 0, False)]:
        scene = trial([user(name, energy=5 + energy)], matches=400)
        scene.act(red_0=f"{name} > red_0", blue_0="attack red_0")
        assert scene.red_0.effects == {name: 5 - 0.25}
        scene.wait(1.5)
        blocked = scene.across_matches("red_0", "health") == 600
        assert blocked.mean() == approx(0.75, abs=0.07)
        assert (scene.across_matches("red_0", "energy") == energy - paid * blocked).all()
        assert (scene.across_matches("red_0", "effect_count") == lasts | ~blocked).all()


@checks("Mantra of Concentration")
def test_mantra_of_concentration(name):
    scene = cast(scene_of(name, "Ponder"), name, "red_0")
    assert scene.red_0.effects == {name: 36 - 0.25}
    scene.use("blue_0", "Jolt > red_0")
    scene.act(red_0="Ponder > red_0")
    for goes_on in ("Ponder", None):
        scene.use("blue_0", "Jolt > red_0")
        assert (scene.red_0.skill, scene.red_0.effects) == (goes_on, {})


@checks("Mantra of Persistence")
def test_mantra_of_persistence(name):
    scene = cast(scene_of(name, "Ethereal Burden", "Ether Phantom"), name, "red_0")
    assert scene.red_0.effects == {name: 24 - 0.25}
    assert cast(scene, "Ethereal Burden").blue_0.effects["Ethereal Burden"] == approx(10 * 1.38, abs=0.25)
    assert cast(scene, "Ether Phantom").blue_0.effects["Ether Phantom"] == 10


@checks("Mantra of Recovery")
def test_mantra_of_recovery(name):
    scene = cast(scene_of(name, "Power Leak", "Leech Signet"), name, "red_0")
    assert scene.red_0.effects == {name: 19 - 0.25}
    assert cast(scene, "Power Leak").red_0.recharge["Power Leak"] == approx(20 * 0.67, abs=0.25)
    assert cast(scene, "Leech Signet").red_0.recharge["Leech Signet"] == 30


@checks("Mantra of Flame")
def test_mantra_of_flame(name):
    scene = cast(scene_of(name, blue=[user("Immolate", "Poke", at=(100, 0))], energy=10), name, "red_0")
    assert scene.red_0.effects == {name: 86 - 0.25}
    scene.use("blue_0", "Poke > red_0")
    scene.use("blue_0", "Immolate > red_0")
    assert (scene.red_0.health, scene.red_0.energy) == (approx(500 - 71 * 0.52), 2)


def test_every_skill_has_a_check():
    assert not unchecked(__name__)


@checks("Hex Breaker")
def test_hex_breaker_lets_its_own_sides_hexes_be(name):
    scene = cast(scene_of(name, "Grasping Earth", secondary="Elementalist"), name, "red_0")
    cast(scene, "Grasping Earth", "red_0")
    assert (scene.red_0.health, list(scene.red_0.effects), list(scene.blue_0.effects)) == (
        600,
        [name],
        ["Grasping Earth"],
    )
