"""The real Paragon skills. A shout, like a prop that works at once, has worked 0.25 s ago."""

from pytest import approx
from staging import hero
from trials import checks, dummy, pace, swing, trial, unchecked, used, user

EARSHOT = 1012


def rallied(name, *bar, blue=None, matches=1, **start):
    """The skill has just worked. red_1 is a spearman just within earshot, and red_2 is just beyond it."""
    near = hero("Paragon", *bar, at=(EARSHOT - 5, 0), attributes={"Spear Mastery": 12}, shield=False, **start)
    red = [user(name), near | {"weapon": "spear"}, dummy(at=(-EARSHOT - 5, 0))]
    scene = trial(red, blue, matches=matches)
    scene.use("red_0", f"{name} > red_0")
    assert (name in scene.red_0.effects, name in scene.red_2.effects) == (True, False)
    return scene


def thrown(name, order, *others, **start):
    """The attack has just been made on a foe that was given this order."""
    scene = trial([user(name, *others, **start)], [dummy("Parry", "Pose")])
    scene.use("red_0", f"{name} > blue_0", blue_0=order)
    return scene


def at_a_runner(name):
    scene = trial([user(name)])
    scene.use("red_0", f"{name} > blue_0", blue_0="go to spawn")
    return scene.blue_0


# Spear attacks


@checks("Vicious Attack")
def test_vicious_attack(name):
    foe = used(name).blue_0
    assert (foe.health, foe.conditions) == (600 - 20 - 19, {})
    scene = trial([user(name)], heroes={"critical_chance": 1})
    scene.use("red_0", f"{name} > blue_0")
    assert scene.blue_0.conditions == {"Deep Wound": 14}


@checks("Spear of Lightning")
def test_spear_of_lightning(name):
    assert used(name).blue_0.health == approx(600 - (20 + 19) * 2 ** (15 / 40), abs=0.01)


@checks("Disrupting Throw")
def test_disrupting_throw(name):
    for conditions, goes_on in [({"Crippled": 9}, None), ({}, "Ponder")]:
        scene = trial([user(name)], [dummy(conditions=conditions)])
        scene.use("red_0", f"{name} > blue_0", blue_0="Ponder > blue_0")
        assert (scene.blue_0.skill, scene.blue_0.health) == (goes_on, 600 - 20)


@checks("Wild Throw")
def test_wild_throw(name):
    assert thrown(name, "Parry > blue_0").blue_0.health == 600 - 20 - 19
    scene = thrown(name, "Pose > blue_0", "Jab", "Vicious Attack", "Poke")
    assert scene.blue_0.effects == {}
    assert scene.red_0.recharge == {name: 0, "Jab": 3, "Vicious Attack": 0, "Poke": 0}


@checks("Cruel Spear")
def test_cruel_spear(name):
    assert used(name).blue_0.conditions == {"Deep Wound": 19}
    foe = at_a_runner(name)
    assert (foe.health, foe.conditions) == (600 - 20 - 29, {})


@checks("Harrier's Toss")
def test_harriers_toss(name):
    assert (used(name).blue_0.health, at_a_runner(name).health) == (600 - 20 - 19, 600 - 20 - 19 - 28)


@checks("Chest Thumper")
def test_chest_thumper(name):
    for condition, wound_s in [("Cracked Armor", 19), ("Crippled", None)]:
        assert used(name, [dummy(conditions={condition: 9})]).blue_0.conditions.get("Deep Wound") == wound_s


@checks("Spear of Redemption")
def test_spear_of_redemption(name):
    for order, damage, left in [("stop", 20 + 19, 2), ("Parry > blue_0", 0, 1)]:
        scene = thrown(name, order, conditions={"Crippled": 9, "Dazed": 9})
        assert (scene.blue_0.health, len(scene.red_0.conditions)) == (600 - damage, left)


# Shouts


@checks('"Fall Back!"', '"Incoming!"')
def test_running_shouts(name):
    scene = rallied(name, health=100)
    assert scene.red_1.effects == {name: 10 - 0.25}
    scene.wait(1.5)
    assert scene.red_1.health == 100
    assert (pace(scene, "red_1"), scene.red_1.health) == (1.33, 100 + 14)
    swing(scene, "red_1")
    assert (scene.blue_0.health, name in scene.red_1.effects) == (600 - 20, name == '"Incoming!"')


@checks("Godspeed")
def test_godspeed(name):
    scene = rallied(name, "Bless")
    assert (scene.red_1.effects, pace(scene, "red_1")) == ({name: 19 - 0.25}, 1)
    scene.use("red_1", "Bless > red_1")
    assert pace(scene, "red_1") == 1.25


@checks('"Go for the Eyes!"')
def test_go_for_the_eyes(name):
    scene = rallied(name, matches=400)
    assert scene.red_1.effects == {name: 10 - 0.25}
    swing(scene, "red_1")
    assert (scene.across_matches("blue_0", "health") < 600 - 20).mean() == approx(0.72, abs=0.07)
    assert scene.red_1.effects == {}


@checks('"Stand Your Ground!"')
def test_stand_your_ground(name):
    scene = rallied(name, blue=[dummy("Parry")])
    assert (scene.red_1.effects, scene.red_1.armour) == ({name: 19 - 0.25}, 80 + 24)
    scene.act(red_1="walk west", blue_0="Parry > blue_0")
    assert scene.red_1.armour == 80
    scene.act(red_1="stop")
    assert scene.red_1.armour == 80 + 24
    swing(scene, "red_1")
    assert (scene.red_1.effects, scene.red_1.armour) == ({}, 80)


@checks('"It\'s Just a Flesh Wound."')
def test_just_a_flesh_wound(name):
    scene = used(name, allies=[dummy(conditions={"Crippled": 9, "Blind": 9, "Poison": 9})])
    assert (scene.red_1.conditions, scene.red_1.effects, pace(scene, "red_1")) == ({}, {name: 9 - 0.25}, 1.25)
    assert f"{name} > red_0" not in trial([user(name)]).legal("red_0")
    assert used(name, allies=[dummy()]).red_1.effects == {}


@checks('"Brace Yourself!"')
def test_brace_yourself(name):
    scene = used(name, [dummy(at=(300, 0)), dummy(at=(340, 0))], [dummy()])
    assert scene.red_1.effects == {name: 14 - 0.25}
    for activity in ("idle", "knocked_down"):
        scene.use("blue_0", "Trip > red_1")
        assert (scene.red_1.activity, scene.blue_0.health, scene.blue_1.health) == (activity, 600 - 71, 600)


@checks('"We Shall Return!"')
def test_we_shall_return(name):
    scene = trial([user(name), user("Signet of Return"), dummy()])
    scene.use("red_0", f"{name} > red_0", blue_0="Slay > red_2")
    assert scene.red_1.effects == {name: 10 - 0.25}
    scene.use("red_1", "Signet of Return > red_2")
    assert scene.red_2.health == approx(600 * 2 * 0.14 * 1.71, abs=0.01)


# Chants and echoes


@checks("Song of Concentration")
def test_song_of_concentration(name):
    scene = rallied(name, "Ponder", "Gesture")
    assert scene.red_1.effects == {name: 10}
    scene.act(red_1="Ponder > red_1")
    for _ in range(2):
        scene.use("blue_0", "Jolt > red_1")
        assert scene.red_1.skill == "Ponder"
    scene.wait(6)
    scene.act(red_1="Gesture > red_1")
    scene.use("blue_0", "Jolt > red_1")
    assert (scene.red_1.skill, scene.red_1.recharge["Gesture"]) == (None, 10 - 0.25)


@checks("Song of Restoration")
def test_song_of_restoration(name):
    scene = rallied(name, "Poke", health=100)
    assert (scene.red_1.effects, scene.red_1.health) == ({name: 10}, 100)
    for _ in range(2):
        scene.use("red_1", "Poke > blue_0")
        assert scene.red_1.health == 100 + 106


@checks("Anthem of Flame")
def test_anthem_of_flame(name):
    for order, conditions in [("stop", {"Burning": 3}), ("Parry > blue_0", {})]:
        scene = rallied(name, "Jab", blue=[dummy("Parry")])
        assert scene.red_1.effects == {name: 10}
        scene.act(blue_0=order)
        swing(scene, "red_1")
        assert (scene.blue_0.conditions, list(scene.red_1.effects)) == ({}, [name])
        scene.use("red_1", "Jab > blue_0")
        assert (scene.blue_0.conditions, scene.red_1.effects) == (conditions, {})


@checks("Anthem of Envy")
def test_anthem_of_envy(name):
    for health, bonus in [(321, 19), (319, 0)]:
        scene = rallied(name, "Jab", blue=[dummy(health=health)])
        assert scene.red_1.effects == {name: 10}
        swing(scene, "red_1")
        scene.use("red_1", "Jab > blue_0")
        assert (scene.blue_0.health, scene.red_1.effects) == (health - 2 * 20 - bonus, {})


@checks("Defensive Anthem")
def test_defensive_anthem(name):
    scene = rallied(name, "Jab", matches=400)
    assert scene.red_1.effects == {name: 10}
    scene.act(blue_0="attack red_1")
    swing(scene, "red_1")
    assert (scene.across_matches("red_1", "health") == 600).mean() == approx(0.5, abs=0.07)
    assert name in scene.red_1.effects
    scene.use("red_1", "Jab > blue_0")
    assert scene.red_1.effects == {}


@checks("Aggressive Refrain")
def test_aggressive_refrain(name):
    scene = trial([user(name, weapon="spear", shield=False)])
    scene.use("red_0", f"{name} > red_0")
    assert (scene.red_0.effects, scene.red_0.armour) == ({name: 24}, 80 - 20)
    scene.wait(0.75)
    scene.act(red_0="attack blue_0")
    assert scene.red_0.busy_for == approx(1.5 * 0.75 - 0.25, abs=0.01)


@checks("Mending Refrain")
def test_mending_refrain(name):
    scene = used(name, allies=[dummy()], health=100)
    scene.wait(1)
    assert (scene.red_0.effects, scene.red_0.health) == ({name: 15 - 1}, 100 + 2 * 3)


@checks("Aggressive Refrain", "Mending Refrain")
def test_a_refrain_starts_again_when_a_shout_or_chant_ends(name):
    duration, cast_s = {"Aggressive Refrain": (24, 2), "Mending Refrain": (15, 1)}[name]
    for other, renews in [('"Go for the Eyes!"', True), ("Anthem of Flame", True), ("Distortion", False)]:
        scene = trial([user(name, other, secondary="Mesmer")])
        scene.use("red_0", f"{name} > red_0")
        scene.use("red_0", f"{other} > red_0")
        scene.wait(scene.red_0.effects[other])
        assert scene.red_0.effects == {name: duration if renews else duration + cast_s - scene.time}


# Others


@checks("Inspirational Speech")
def test_inspirational_speech(name):
    scene = trial([user(name, "Wild Throw"), user("Wild Throw", adrenaline=1)])
    scene.use("red_0", f"{name} > red_1")
    assert (scene.red_0.adrenaline["Wild Throw"], scene.red_1.adrenaline["Wild Throw"]) == (0, 1 + 4)


@checks("Signet of Return")
def test_signet_of_return(name):
    scene = trial([user(name), dummy(at=(900, 0)), dummy(at=(-EARSHOT + 5, 0)), dummy(at=(0, EARSHOT + 5))])
    scene.use("blue_0", "Slay > red_1")
    scene.use("red_0", f"{name} > red_1")
    assert (scene.red_1.health, scene.red_1.energy) == approx((600 * 2 * 0.14, 40 * 2 * 0.04))


def test_every_skill_has_a_check():
    assert not unchecked(__name__)


@checks('"Brace Yourself!"', '"It\'s Just a Flesh Wound."')
def test_a_shout_with_a_target_carries_as_far_as_a_spell(name):
    assert trial([user(name)]).red_0.skills[0]["range"] == 1248
