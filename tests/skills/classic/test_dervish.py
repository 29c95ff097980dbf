"""The real Dervish skills."""

import pytest
from staging import skill
from trials import ADJACENT, LASTS, NEARBY, checks, crowd, dummy, foes, pace, reached, trial, unchecked, user

EXTRA = "".join(
    [
        *(
            skill(name, LASTS, type="enchantment", target="self", recharge=100).replace(
                ">", ' profession="Dervish">', 1
            )
            for name in ("Vow", "Oath")
        ),
        skill("Shed", '<remove what="enchantment"/>', target="self"),
        skill("Vex", LASTS, type="hex"),
        skill("Irk", LASTS, type="hex"),
        skill("Rage", '<adrenaline amount="0"/>', target="self", adrenaline=10),
        skill("Plate", '<buff duration="100"><armour amount="40" against="physical"/></buff>', target="self"),
    ]
)
TICK = 0.25
"""A flash enchantment or a stance has worked this long ago when its use returns."""
"""How many of a `crowd` each range reaches."""


def dervish(name, *first, bar=(), blue=None, allies=(), matches=1, **start):
    """A scene whose user has a scythe that hits for 20, and has put the skills in `first` on itself."""
    start = {"weapon": "scythe", "ranks": {"Scythe Mastery": 12}} | start
    red = user(name, *dict.fromkeys([*first, *bar, "Shed"]), **start)
    scene = trial([red, *allies], blue, skills=EXTRA, matches=matches)
    for each in first:
        scene.use("red_0", f"{each} > red_0")
    return scene


def cast(name, *first, on="red_0", **options):
    scene = dervish(name, *first, **options)
    scene.use("red_0", f"{name} > {on}")
    return scene


def shed(scene):
    """The user's newest enchantment ends, a tick ago."""
    scene.use("red_0", "Shed > red_0")


def swing(scene, *, fleeing=False, action="attack blue_0"):
    """One attack on `blue_0`, who may run from it once it has begun."""
    scene.wait(scene.red_0.busy_for if scene.red_0.activity == "aftercast" else 0)
    scene.act(red_0=action)
    scene.wait(scene.red_0.busy_for - TICK)
    scene.act(**({"blue_0": "walk north"} if fleeing else {}))
    scene.act(red_0="stop", **({"blue_0": "stop"} if fleeing else {}))


def is_imbued(scene):
    """Whether the user's hit passes armour that counts against physical weapons. `blue_0` must carry Plate."""
    scene.use("blue_0", "Plate > blue_0")
    swing(scene)
    return {20: True, 10: False}[scene.red_0.weapon_damage]


@checks("Wearying Strike")
def test_wearying_strike(name):
    scene = cast(name, "Vow", "Oath", "Bless", on="blue_0", blue=crowd())
    assert (list(scene.red_0.effects), scene.red_0.conditions) == (["Vow", "Bless"], {})
    assert foes(scene, "conditions") == reached(ADJACENT, {"Deep Wound": 10}, {})
    scene = cast(name, "Bless", on="blue_0")
    assert (scene.red_0.conditions, scene.blue_0.conditions, scene.blue_0.health) == ({"Weakness": 10}, {}, 580)


@checks("Wounding Strike")
def test_wounding_strike(name):
    scene = cast(name, "Vow", "Oath", on="blue_0", blue=crowd())
    assert list(scene.red_0.effects) == ["Vow"]
    assert foes(scene, "conditions") == reached(ADJACENT, {"Bleeding": 19, "Deep Wound": 19}, {})
    assert cast(name, "Bless", on="blue_0").blue_0.conditions == {"Bleeding": 19}


@checks("Twin Moon Sweep")
def test_twin_moon_sweep(name):
    scene = cast(name, on="blue_0", health=300)
    assert (scene.red_0.health, scene.blue_0.health) == (300 + 19, 580)
    for first, gain, damage in [((), 19, 0), (("Vow", "Oath"), 19 + 29, 2 * 15)]:
        scene = dervish(name, *first, blue=[dummy("Parry")], health=300)
        scene.use("blue_0", "Parry > blue_0")
        scene.use("red_0", f"{name} > blue_0")
        assert (scene.red_0.health, scene.blue_0.health) == (300 + gain, 600 - damage)
        assert tuple(scene.red_0.effects) == first[:1]


@checks("Radiant Scythe")
def test_radiant_scythe(name):
    scene = cast(name, on="blue_0", energy=12)
    assert (scene.blue_0.health, scene.red_0.energy) == (600 - 20 - 12, 12 + 7)
    low = {"Scythe Mastery": 4}  # Rank 6: at most 15, and the weapon strikes at 30.
    assert cast(name, on="blue_0", ranks=low).blue_0.health == pytest.approx(600 - 20 * 2**-0.75 - 15)


@checks("Aura Slicer")
def test_aura_slicer(name):
    assert cast(name, on="blue_0").blue_0.conditions == {"Bleeding": 14}
    assert cast(name, "Bless", on="blue_0").blue_0.conditions == {"Bleeding": 14, "Cracked Armor": 9}


@checks("Mystic Sweep")
def test_mystic_sweep(name):
    assert cast(name, on="blue_0").blue_0.health == 600 - 20 - 11
    assert cast(name, "Bless", on="blue_0").blue_0.health == 600 - 20 - 2 * 11


@checks("Crippling Sweep")
@pytest.mark.parametrize("fleeing", [False, True])
def test_crippling_sweep(name, fleeing):
    scene = dervish(name)
    swing(scene, fleeing=fleeing, action=f"{name} > blue_0")
    assert (scene.blue_0.health, scene.blue_0.conditions) == (600 - 20 - 14 * fleeing, {"Crippled": 11 - TICK})


@checks("Eremite's Zeal")
@pytest.mark.parametrize(("near", "gain"), [(0, 0), (2, 6), (3, 8)])
def test_eremites_zeal(name, near, gain):
    scene = cast(name, blue=[dummy(at=(1000 if number < near else 1020, 0)) for number in range(4)], energy=5)
    left = 5 - 5 * (1 - 14 * 0.04)
    assert (scene.red_0.energy, scene.red_0.effects) == (pytest.approx(left + gain), {name: 10})
    shed(scene)
    assert scene.red_0.energy == pytest.approx(left + 2 * gain)


@checks("Harrier's Grasp")
def test_harriers_grasp(name):
    scene = cast(name, conditions={"Crippled": 9, "Dazed": 9, "Cracked Armor": 9})
    assert len(scene.red_0.conditions) == 1 and "Crippled" not in scene.red_0.conditions
    assert scene.red_0.effects == {name: 19 - TICK}
    swing(scene)
    assert scene.blue_0.conditions == {}
    for _ in range(3):
        assert name in scene.red_0.effects
        swing(scene, fleeing=True)
        assert scene.blue_0.conditions == {"Crippled": 9 - TICK}
        scene.act(blue_0="walk south")
        scene.act(blue_0="stop")
    assert scene.red_0.effects == {}


@checks("Rending Aura")
def test_rending_aura(name):
    for action, is_down, kept in [("Jab >", True, False), ("Jab >", False, True), ("attack", True, True)]:
        scene = cast(name, bar=["Jab", "Trip"])
        scene.use("blue_0", "Bless > blue_0")
        if is_down:
            scene.use("red_0", "Trip > blue_0")
        swing(scene, action=f"{action} blue_0")
        assert ("Bless" in scene.blue_0.effects) == kept


@checks("Rending Aura", "Heart of Holy Flame", "Aura of Thorns")
def test_auras_that_open_and_close(name):
    loss, opening, closing = {
        "Rending Aura": (38, {}, {"Cracked Armor": 9 - TICK}),
        "Heart of Holy Flame": (28, {}, {"Burning": 5 - TICK}),
        "Aura of Thorns": (3 * 2 * TICK, {"Bleeding": 14 - TICK}, {"Bleeding": 14 - 2 * TICK, "Crippled": 8 - TICK}),
    }[name]
    scene = cast(name, blue=crowd(centre=0))
    assert (scene.red_0.effects, foes(scene, "health")) == ({name: 30 - TICK}, reached(NEARBY, 600 - loss, 600))
    assert foes(scene, "conditions") == reached(NEARBY, opening, {})
    shed(scene)
    assert foes(scene, "conditions") == reached(NEARBY, closing, {})
    assert is_imbued(cast(name, blue=[dummy("Plate")])) == (name == "Heart of Holy Flame")


@checks("Grenth's Fingers")
def test_grenths_fingers(name):
    ailing = {"Blind": 9, "Crippled": 9, "Dazed": 9}
    scene = cast(name, blue=crowd(centre=0), conditions=ailing)
    assert (scene.red_0.effects, foes(scene, "health")) == ({name: 30 - TICK}, reached(NEARBY, 600 - 38, 600))
    shed(scene)
    (kept,) = scene.red_0.conditions
    assert foes(scene, "conditions") == reached(NEARBY, {each: 8.5 for each in ailing if each != kept}, {})
    scene = cast(name, blue=[dummy(at=(260, 0))], conditions=ailing)
    shed(scene)
    assert len(scene.red_0.conditions) == 3
    assert is_imbued(cast(name, blue=[dummy("Plate")]))


@checks("Heart of Fury", "Pious Fury")
def test_furies(name):
    for first, duration in {"Heart of Fury": [((), 9)], "Pious Fury": [((), 5), (("Vow",), 10)]}[name]:
        scene = cast(name, *first)
        assert scene.red_0.effects == {name: duration - TICK}
        scene.act(red_0="attack blue_0")
        assert scene.red_0.busy_for == pytest.approx(1.5 * 0.75 - TICK)


@checks("Pious Haste")
@pytest.mark.parametrize(("first", "speed"), [((), 1.25), (("Vow",), 1.5)])
def test_pious_haste(name, first, speed):
    scene = cast(name, *first)
    assert (scene.red_0.effects, pace(scene)) == ({name: 7 - TICK}, speed)


@checks("Whirling Charge")
def test_whirling_charge(name):
    scene = cast(name)
    assert (scene.red_0.effects, pace(scene)) == ({name: 6 - TICK}, 1.33)
    scene = cast(name, blue=crowd())
    swing(scene)
    assert (scene.red_0.effects, foes(scene, "health")) == ({}, [580, 580 - 57, 600 - 57, 600])


@checks("Harrier's Haste")
@pytest.mark.parametrize("fleeing", [False, True])
def test_harriers_haste(name, fleeing):
    scene = cast(name)
    assert scene.red_0.effects == {name: 8 - TICK}
    swing(scene, fleeing=fleeing)
    assert (scene.blue_0.health, pace(scene)) == (600 - 20 - 11 * fleeing, 1.25)


@checks("Fleeting Stability")
def test_fleeting_stability(name):
    scene = cast(name)
    assert (scene.red_0.effects, pace(scene)) == ({name: 6 - TICK}, 1.25)
    scene.use("blue_0", "Trip > red_0")
    assert (scene.red_0.effects, pace(scene)) == ({}, 1)


@checks("Avatar of Balthazar", "Avatar of Lyssa", "Avatar of Grenth", "Avatar of Dwayna")
def test_what_avatars_share(name):
    scene = cast(name, blue=[dummy("Plate")])
    assert (scene.red_0.effects, scene.red_0.recharge[name]) == ({name: 85}, 45)
    assert is_imbued(scene)


def after_losses(name, **start):
    """An avatar has lost an enchantment of no profession, and then a Dervish one, among a crowd."""
    scene = cast(name, "Vow", "Bless", blue=crowd(centre=0), **start)
    before = scene.red_0
    shed(scene)
    assert (scene.red_0.health, scene.red_0.energy, scene.blue_0.conditions) == (before.health, before.energy, {})
    shed(scene)
    return scene


@checks("Avatar of Balthazar")
def test_avatar_of_balthazar(name):
    assert foes(after_losses(name), "conditions") == reached(NEARBY, {"Burning": 3 - TICK}, {})
    scene = cast(name, bar=["Rage"], blue=[user("Sever Artery", at=(100, 0))], adrenaline=0)
    swing(scene)
    assert scene.red_0.adrenaline["Rage"] == 1.25
    scene.act(blue_0="attack red_0")
    scene.wait(1.25)
    assert scene.red_0.health == pytest.approx(600 - 20 * 2 ** ((60 - 70 - 20) / 40))


@checks("Avatar of Lyssa")
def test_avatar_of_lyssa(name):
    scene = after_losses(name)
    assert (foes(scene, "energy"), scene.red_0.energy) == (reached(NEARBY, 39, 40), 25 - 5 + 3)
    scene = cast(name, bar=["Vow"])
    scene.use("red_0", "Vow > red_0")
    assert scene.red_0.recharge["Vow"] == 50 - TICK


@checks("Avatar of Grenth")
def test_avatar_of_grenth(name):
    scene = after_losses(name)
    assert foes(scene, "conditions")[:2] == [{"Disease": 3 - TICK}] * 2  # It soon spreads further.
    scene.wait(1)
    assert scene.red_0.conditions == {}
    for weapon, gain in [("scythe", 11), ("staff", 0)]:
        scene = cast(name, weapon=weapon, health=300)
        swing(scene)
        assert scene.red_0.health == 300 + gain


@checks("Avatar of Dwayna")
def test_avatar_of_dwayna(name):
    assert after_losses(name, health=300).red_0.health == 300 + 47
    scene = cast(name, bar=["Jab", "Mystic Sweep"], blue=[dummy("Vex", "Irk")])
    scene.use("blue_0", "Vex > red_0")
    scene.use("blue_0", "Irk > red_0")
    scene.use("red_0", "Jab > blue_0")
    scene.use("red_0", "Mystic Sweep > blue_0")
    assert list(scene.red_0.effects) == [name, "Vex"]


@checks("Lyssa's Haste")
def test_lyssas_haste(name):
    scene = dervish(name, bar=["Vow"], blue=crowd("Ponder", "Gesture", centre=0))
    for skill_name, action in [("Ponder", name), ("Gesture", "Shed")]:
        scene.act(**{f"blue_{number}": f"{skill_name} > blue_{number}" for number in range(2)})
        if action == name:
            scene.act(blue_2="Ponder > blue_2")
        scene.use("red_0", f"{action} > red_0")
        assert foes(scene, "skill") == [None, None, "Ponder", None]
    scene = cast(name, bar=["Vow"])
    assert scene.red_0.effects == {name: 14 - TICK}
    scene.use("red_0", "Vow > red_0")
    assert scene.red_0.recharge["Vow"] == 67 - TICK
    for rank, share in [(4, 0.5), (5, 1)]:
        scene = cast(name, ranks={"Wind Prayers": rank - 2}, matches=200)
        assert scene.across_matches("red_0", "effect_count").mean() == pytest.approx(share, abs=0.1 * (share < 1))


@checks("Balthazar's Rage")
def test_balthazars_rage(name):
    scene = cast(name, blue=crowd(centre=0))
    assert scene.red_0.effects == {name: 20 - TICK}
    assert foes(scene, "conditions") == reached(NEARBY, {"Burning": 3 - TICK}, {})
    for distance, strikes in [(1000, 2), (1020, 0)]:
        scene = cast(name, bar=["Rage"], blue=[dummy(at=(distance, 0))], adrenaline=0)
        shed(scene)
        assert scene.red_0.adrenaline["Rage"] == strikes


@checks("Watchful Intervention")
def test_watchful_intervention(name):
    scene = cast(name, on="red_1", allies=[dummy(health=250)])
    assert scene.red_1.effects == {name: 60}
    scene.use("blue_0", "Poke > red_1")
    assert scene.red_1.health == 150
    scene.use("blue_0", "Poke > red_1")
    assert (scene.red_1.health, scene.red_1.effects) == (50 + 190, {})


@checks("Imbue Health")
def test_imbue_health(name):
    scene = cast(name, on="red_1", allies=[dummy(health=100)], health=400)
    assert (scene.red_1.health, scene.red_0.health) == (pytest.approx(100 + 0.47 * 400), 400)
    scene = cast(name, "Vital Boon", on="red_1", allies=[dummy(health=100)])
    assert (scene.red_0.health, scene.red_1.health) == (640, 100 + 300)


@checks("Signet of Pious Light")
@pytest.mark.parametrize(("first", "recharge"), [(("Bless",), 20), (("Bless", "Vow"), 5)])
def test_signet_of_pious_light(name, first, recharge):
    scene = cast(name, *first, on="red_1", allies=[dummy(health=100)])
    assert (scene.red_1.health, list(scene.red_0.effects)) == (100 + 142, ["Bless"])
    assert scene.red_0.recharge[name] == recharge


@checks("Pious Restoration")
@pytest.mark.parametrize(("first", "left"), [((), ["Curse", "Vex", "Irk"]), (("Vow",), ["Curse"])])
def test_pious_restoration(name, first, left):
    scene = dervish(name, *first, blue=[dummy("Curse", "Vex", "Irk")], health=300)
    for each in ("Curse", "Vex", "Irk"):
        scene.use("blue_0", f"{each} > red_0")
    scene.use("red_0", f"{name} > red_0")
    assert (scene.red_0.health, list(scene.red_0.effects)) == (300 + 145, left)


@checks("Vital Boon")
def test_vital_boon(name):
    scene = cast(name, health=300)
    assert (scene.red_0.health, scene.red_0.max_health, scene.red_0.effects) == (396, 696, {name: 20})
    shed(scene)
    assert (scene.red_0.health, scene.red_0.max_health) == (300 + 192, 600)


@checks("Zealous Renewal")
def test_zealous_renewal(name):
    scene = cast(name, blue=crowd(centre=0), energy=10)
    assert (scene.red_0.effects, foes(scene, "health")) == ({name: 24 - TICK}, reached(NEARBY, 600 - 28, 600))
    left = 10 - 5 * (1 - 14 * 0.04)
    swing(scene)  # It sweeps three foes.
    drained = scene.time / 3
    shed(scene)
    assert scene.red_0.energy == pytest.approx(left - drained + 3 + 5)
    scene = cast(name, energy=20)
    scene.until(24)
    assert (scene.red_0.effects, scene.red_0.energy) == ({}, pytest.approx(left + 10 - 24 / 3, abs=1e-3))


@checks("Zealous Vow")
def test_zealous_vow(name):
    scene = cast(name, energy=15)
    assert scene.red_0.effects == {name: 20}
    swing(scene)
    assert scene.red_0.energy == pytest.approx(15 - 5 - (scene.time - 0.25) + 6)


@checks("Ebon Dust Aura")
def test_ebon_dust_aura(name):
    scene = cast(name, blue=crowd(centre=0), conditions={"Blind": 9, "Dazed": 9})
    assert scene.red_0.effects == {name: 30 - TICK}
    assert foes(scene, "conditions") == reached(NEARBY, {"Blind": 7 - TICK}, {})
    shed(scene)
    assert list(scene.red_0.conditions) == ["Dazed"]
    for weapon, bonus in [("scythe", 14), ("staff", 0)]:
        scene = cast(name, weapon=weapon)
        swing(scene)
        assert scene.blue_0.health == 600 - 20 - bonus
    scene = cast(name, blue=[dummy("Plate")])
    scene.use("blue_0", "Plate > blue_0")
    swing(scene)
    assert scene.blue_0.health == 600 - 20 - 14


@checks("Attacker's Insight")
@pytest.mark.parametrize(("order", "share"), [("attack blue_0", 0.5), ("stop", 0)])
def test_attackers_insight(name, order, share):
    scene = cast(name, blue=crowd(centre=0), matches=200)
    assert scene.red_0.effects == {name: 10 - TICK}
    scene.act(red_0=order, blue_3="attack red_0")
    scene.wait(1.5)
    assert (scene.across_matches("red_0", "health") == 600).mean() == pytest.approx(share, abs=share / 5)
    shed(scene)
    assert foes(scene, "conditions") == reached(ADJACENT, {"Weakness": 14 - TICK}, {})


@checks("Grenth's Aura")
def test_grenths_aura(name):
    scene = cast(name, blue=crowd(centre=0), health=300)
    assert (scene.red_0.effects, scene.red_0.health) == ({name: 20 - TICK}, 300 + 2 * 24)
    assert foes(scene, "health") == reached(ADJACENT, 600 - 24, 600)
    for weapon, damage, stolen in [("scythe", 0, 24), ("staff", 20, 0)]:  # A hit of 20 has less than 24 to lose.
        scene = cast(name, weapon=weapon, health=300)
        swing(scene)
        assert (scene.blue_0.health, scene.red_0.health) == (576 - damage - stolen, 324 + stolen)
    scene = cast(name, bar=["Mystic Sweep"])
    scene.use("red_0", "Mystic Sweep > blue_0")
    assert scene.blue_0.health == 576 - (20 + 2 * 3 - 24) - 24


def test_every_skill_has_a_check():
    assert not unchecked(__name__)


@checks("Rending Aura", "Heart of Holy Flame", "Aura of Thorns", "Grenth's Fingers", "Attacker's Insight")
def test_death_ends_an_enchantment(name):
    reach, condition = {
        "Rending Aura": (NEARBY, "Cracked Armor"),
        "Heart of Holy Flame": (NEARBY, "Burning"),
        "Aura of Thorns": (NEARBY, "Crippled"),
        "Grenth's Fingers": (NEARBY, "Dazed"),
        "Attacker's Insight": (ADJACENT, "Weakness"),
    }[name]
    scene = cast(name, blue=crowd(centre=0), conditions={"Dazed": 9})
    scene.use("blue_0", "Slay > red_0")
    assert [condition in each for each in foes(scene, "conditions")] == reached(reach, True, False)


@checks("Lyssa's Haste")
def test_lyssas_haste_interrupts_at_death(name):
    scene = cast(name, blue=crowd(centre=0))
    scene.use("blue_0", "Slay > red_0", blue_1="Ponder > blue_1", blue_2="Ponder > blue_2")
    assert foes(scene, "skill") == [None, None, "Ponder", None]
