"""The real Ritualist skills."""

import math

from pytest import approx
from staging import hero, skill
from trials import LASTS, checks, dummy, swing, trial, unchecked, used, user

OWN_PROPS = (
    skill("Urn", LASTS, type="item", target="self")
    + skill("Edge", LASTS, type="weapon_spell", target="self")
    + skill("Strip", '<remove what="hex"/>', target="self")
    + skill("Dazzle", '<condition name="Blind" duration="9"/><condition name="Weakness" duration="9"/>')
    + skill("Leech", '<steal amount="10"/>')
)
"""Taking the Urn drops any other item."""
THROUGH_80 = 2 ** (-20 / 40)
PIERCED_60 = 2 ** (60 * 0.1 / 40)
"""What 10% of penetration makes of damage against 60 armour."""


def armoured(at=(100, 0)):
    """With 600 health and 80 armour."""
    return hero("Paragon", at=at, shield=False)


def cast(name, on, *, first=None, bar=(), allies=(), blue=None, matches=1, **start):
    """The scene as the skill has worked `on` a hero. Its user may `first` use a prop on itself."""
    red = [user(name, *filter(None, [first]), *bar, **start), *allies]
    scene = trial(red, blue, skills=OWN_PROPS, matches=matches)
    if first:
        scene.use("red_0", f"{first} > red_0")
    scene.use("red_0", f"{name} > {on}")
    return scene


def armed(name, blue=None, matches=1, **start):
    """The scene as the dummy `red_1` has got a weapon spell."""
    return cast(name, "red_1", allies=[dummy(at=(0, 100), **start)], blue=blue, matches=matches)


@checks("Essence Strike", "Spirit Burn", "Gaze from Beyond", "Spirit Boon Strike")
def test_lightning_without_spirits(name):
    damage = {"Essence Strike": 57, "Spirit Burn": 47, "Gaze from Beyond": 62, "Spirit Boon Strike": 62}[name]
    scene = used(name, [armoured()], energy=5)
    assert scene.blue_0.health == approx(600 - damage * THROUGH_80, abs=0.01)
    assert (scene.blue_0.conditions, scene.red_0.energy) == ({}, 0)


@checks("Channeled Strike", "Wielder's Strike", "Caretaker's Charge")
def test_lightning_that_gains_from_what_the_caster_bears(name):
    prop, damage, more, health, energy = {
        "Channeled Strike": ("Urn", 89, 33, 0, 0),
        "Wielder's Strike": ("Edge", 47, 38, 0, 0),
        "Caretaker's Charge": ("Urn", 71, 0, 47, 5),
    }[name]
    for first in ("Urn", "Edge"):
        scene, met = cast(name, "blue_0", first=first, blue=[armoured()], health=300, energy=10), first == prop
        assert scene.blue_0.health == approx(600 - (damage + more * met) * THROUGH_80, abs=0.01)
        left = 10 - scene.red_0.skills[0]["energy_cost"]
        assert (scene.red_0.health, scene.red_0.energy) == (300 + health * met, left + energy * met)


@checks("Spirit Siphon", "Signet of Creation", "Soul Twisting", "Spiritleech Aura", "Spirit Transfer")
def test_skills_that_only_work_on_spirits_do_nothing(name):
    me = cast(name, "red_0", health=300, energy=10).red_0
    assert (me.health, me.energy, me.effects) == (300, 10 - me.skills[0]["energy_cost"], {})


@checks("Mend Body and Soul", "Spirit Light")
def test_heals_without_spirits(name):
    healed, sacrificed = {"Mend Body and Soul": (109, 0), "Spirit Light": (172, 102)}[name]
    scene = used(name, allies=[dummy(health=300, conditions={"Blind": 9})])
    assert (scene.red_1.health, list(scene.red_1.conditions)) == (300 + healed, ["Blind"])
    assert scene.red_0.health == 600 - sacrificed


@checks("Wielder's Boon")
def test_wielders_boon(name):
    for first, healed in (("Urn", 57), ("Edge", 57 + 71)):
        assert cast(name, "red_0", first=first, health=300).red_0.health == 300 + healed
    assert cast(name, "red_1", first="Edge", allies=[dummy(health=300)]).red_1.health == 300 + 57


@checks("Soothing Memories")
def test_soothing_memories(name):
    for first, energy in (("Edge", 0), ("Urn", 3)):
        scene = cast(name, "red_1", first=first, allies=[dummy(health=300)], energy=5)
        assert (scene.red_1.health, scene.red_0.energy) == (300 + 94, energy)


@checks("Offering of Spirit")
def test_offering_of_spirit(name):
    me = used(name, energy=5).red_0
    assert (me.health, me.energy) == (600 - 102, 16)


@checks("Spirit Channeling")
def test_spirit_channeling(name):
    scene = used(name, energy=5)
    assert (scene.red_0.energy, scene.red_0.effects) == (0, {name: 12})
    scene.wait(3)
    assert scene.red_0.energy == approx(6)


@checks("Death Pact Signet", "Flesh of My Flesh")
def test_resurrections(name):
    health, energy, is_bound = {"Death Pact Signet": (400, 0.94, True), "Flesh of My Flesh": (200, 0.19, False)}[name]
    scene = trial([user(name, health=400), dummy(at=(0, 500))])
    scene.use("blue_0", "Slay > red_1")
    scene.use("red_0", f"{name} > red_1")
    assert (scene.red_0.health, scene.red_1.health, scene.red_1.energy) == (health, health, approx(40 * energy))
    assert scene.red_1.effects == ({name: 120} if is_bound else {})
    scene.use("blue_0", "Slay > red_1")
    assert scene.red_0.alive != is_bound


@checks("Renewing Surge")
def test_renewing_surge(name):
    scene = used(name, [armoured()], energy=5)
    scene.wait(7.75)
    assert (scene.blue_0.health, scene.red_0.energy) == (600 - 7 * 11, 0)
    scene.wait(0.25)
    assert (scene.blue_0.health, scene.red_0.energy, scene.blue_0.effects) == (600 - 8 * 11, 8, {})
    scene = cast(name, "blue_0", blue=[dummy("Strip")], energy=5)
    scene.use("blue_0", "Strip > blue_0")
    assert (scene.red_0.energy, scene.blue_0.effects) == (8, {})
    scene = used(name, allies=[dummy()], energy=5)
    scene.use("red_1", "Slay > blue_0")
    assert scene.red_0.energy == 8


@checks("Binding Chains")
def test_binding_chains(name):
    scene = used(name, [dummy(), dummy(at=(350, 0)), dummy(at=(100, 260))])
    assert [foe.effects for foe in (scene.blue_0, scene.blue_1, scene.blue_2)] == [{name: 3}, {name: 3}, {}]
    scene.act(blue_1="walk east")
    scene.wait(2.75)
    assert (scene.blue_0.health, scene.blue_1.health) == (600, 600 - 3 * 28)
    assert math.dist(scene.blue_1.position, (350, 0)) == approx(3 * 288 * 0.1, abs=0.1)


@checks("Ancestors' Rage")
def test_ancestors_rage(name):
    scene = cast(name, "red_1", allies=[dummy(at=(500, 0))], blue=[armoured((660, 0)), dummy(at=(330, 0))])
    for pulses in (1, 2, 3, 3):
        scene.wait(1)
        assert scene.blue_0.health == approx(600 - pulses * 38 * THROUGH_80, abs=0.01)
    assert (scene.blue_1.health, scene.red_1.health) == (600, 600)


@checks("Spirit Rift")
def test_spirit_rift(name):
    scene = used(name, [dummy(), armoured((260, 0)), dummy(at=(100, 170))])
    scene.act(blue_0="walk east")
    scene.wait(2.5)
    assert scene.blue_1.health == 600
    scene.wait(0.25)
    assert scene.blue_1.health == approx(600 - 118 * THROUGH_80, abs=0.01)
    assert (scene.blue_1.conditions, scene.blue_0.health, scene.blue_2.health) == ({"Cracked Armor": 19}, 600, 600)


@checks("Ritual Lord")
def test_ritual_lord(name):
    scene = cast(name, "red_0", bar=["Essence Strike", "Spirit Burn"], ranks={"Channeling Magic": 10})
    assert (scene.red_0.health, scene.red_0.effects) == (600 - 12, {name: 33 - 0.25})
    scene.use("red_0", "Essence Strike > blue_0")
    assert (scene.blue_0.health, scene.red_0.effects) == (600 - 60, {})  # At rank 11 + 4.
    scene.use("red_0", "Spirit Burn > blue_0")
    assert scene.blue_0.health == 600 - 60 - 38


@checks("Sight Beyond Sight")
def test_sight_beyond_sight(name):
    scene = cast(name, "red_0", blue=[dummy("Dazzle")])
    assert scene.red_0.effects == {name: 19}
    scene.use("blue_0", "Dazzle > red_0")
    assert list(scene.red_0.conditions) == ["Weakness"]


@checks("Spirit's Strength")
def test_spirits_strength(name):
    for first, damage in ((None, 20), ("Edge", 20 + 33)):
        scene = cast(name, "red_0", first=first)
        assert scene.red_0.effects[name] == 57
        scene.wait(0.75)
        assert swing(scene, "red_0") == damage


@checks("Protective Was Kaolai")
def test_protective_was_kaolai(name):
    scene = cast(name, "red_0", bar=["Urn"], allies=[dummy(at=(-3000, 0), health=300)], health=300)
    assert (scene.red_0.effects, scene.red_0.armour, scene.red_1.armour) == ({name: 57}, 70, 60)
    assert (scene.red_0.health, scene.red_1.health) == (300, 300)
    scene.use("red_0", "Urn > red_0")
    assert (scene.red_0.health, scene.red_1.health, scene.red_0.armour) == (380, 380, 60)


@checks("Destructive Was Glaive")
def test_destructive_was_glaive(name):
    blue = [dummy(at=(330, 0)), dummy(at=(320, 0))]
    scene = cast(name, "red_0", bar=["Urn", "Essence Strike", "Immolate"], blue=blue, secondary="Elementalist")
    assert scene.red_0.effects == {name: 58}
    scene.use("red_0", "Essence Strike > blue_0")
    assert (scene.blue_0.health, scene.blue_1.health) == (approx(600 - 57 * PIERCED_60, abs=0.01), 600)
    scene.use("red_0", "Immolate > blue_1")
    assert scene.blue_1.health == 600 - 20
    scene = cast(name, "red_0", bar=["Urn"], blue=blue)
    scene.use("red_0", "Urn > red_0")
    # The drop still has the penetration, as the skill's `omits` says.
    assert (scene.blue_0.health, scene.blue_1.health) == (600, approx(600 - 80 * PIERCED_60, abs=0.01))


@checks("Blind Was Mingson")
def test_blind_was_mingson(name):
    scene = cast(name, "red_0", bar=["Urn"], blue=[dummy(at=(250, 0)), dummy(at=(260, 0))])
    assert (scene.red_0.effects, scene.blue_0.conditions) == ({name: 57}, {})
    scene.use("red_0", "Urn > red_0")
    assert (scene.blue_0.conditions, scene.blue_1.conditions) == ({"Blind": 8 - 0.25}, {})


@checks("Vocal Was Sogolon")
def test_vocal_was_sogolon(name):
    for kind, seconds in (("shout", 148), ("chant", 148), ("enchantment", 100)):
        scene = trial([user(name, "Call")], skills=skill("Call", LASTS, type=kind, target="self"))
        scene.use("red_0", f"{name} > red_0")
        scene.use("red_0", "Call > red_0")
        assert scene.red_0.effects == {name: 60 - 0.25, "Call": seconds - 0.25}


@checks("Weapon of Warding")
def test_weapon_of_warding(name):
    scene = armed(name, matches=400, health=300)
    assert scene.red_1.effects == {name: 8}
    swing(scene, "blue_0", "red_1")
    assert (scene.across_matches("red_1", "health") == 300 + 4 * 2 * 2).mean() == approx(0.5, abs=0.08)
    assert name in scene.red_1.effects
    swing(scene, "red_1")
    assert not scene.red_1.effects


@checks("Resilient Weapon")
def test_resilient_weapon(name):
    for harm, armour, pips in (("Jolt", 60, 0), ("Curse", 84, 6), ("Dazzle", 84, 6)):
        scene = armed(name, [dummy(harm)], health=300)
        assert scene.red_1.effects == {name: 11}
        scene.use("blue_0", f"{harm} > red_1")
        scene.wait(0.75)
        assert (scene.red_1.armour, scene.red_1.health) == (armour, 300 + 2 * pips)


@checks("Nightmare Weapon")
def test_nightmare_weapon(name):
    scene = armed(name, health=300)
    assert scene.red_1.effects == {name: 12}
    assert [swing(scene, "red_1") for _ in range(4)] == [47, 47, 47, 20]
    assert (scene.red_1.health, scene.red_0.health) == (300 + 3 * 47, 600)


@checks("Sundering Weapon")
def test_sundering_weapon(name):
    scene = armed(name)
    assert scene.red_1.effects == {name: 10}
    for _ in range(3):
        assert (swing(scene, "red_1"), scene.blue_0.conditions) == (20 * PIERCED_60, {"Cracked Armor": 19 - 0.25})
    assert (swing(scene, "red_1"), scene.blue_0.conditions) == (20, {"Cracked Armor": 19 - 2.25})


@checks("Nightmare Weapon", "Sundering Weapon")
def test_blocked_attacks_use_a_weapon_up(name):
    scene = armed(name, [dummy("Parry")])
    scene.use("blue_0", "Parry > blue_0")
    for is_left in (True, True, False):
        assert (swing(scene, "red_1"), scene.blue_0.conditions, name in scene.red_1.effects) == (0, {}, is_left)


@checks("Brutal Weapon")
def test_brutal_weapon(name):
    scene = armed(name)
    assert (scene.red_1.effects, swing(scene, "red_1")) == ({name: 38}, 20 + 14)
    scene = armed(name)
    scene.use("red_1", "Bless > red_1")
    assert swing(scene, "red_1") == 20


@checks("Weapon of Shadow")
def test_weapon_of_shadow(name):
    scene = armed(name, [dummy(), dummy()])
    assert scene.red_1.effects == {name: 7}
    scene.act(blue_1="attack red_1", red_1="attack blue_0")
    scene.wait(1.5)
    assert (scene.blue_0.conditions, scene.blue_1.conditions) == ({"Blind": 5}, {"Blind": 5})
    scene = armed(name, [dummy(), dummy()], weapon="sword")
    scene.act(red_1="attack blue_0", blue_1="stop")
    scene.wait(3.5)
    scene.act(blue_1="attack red_1")
    assert scene.blue_0.conditions == {"Blind": 5}  # The third hit, at 4 s.
    scene.wait(1.5)
    assert (scene.blue_0.conditions, scene.blue_1.conditions) == ({"Blind": 5 - 1.5}, {"Blind": 5})


@checks("Xinrae's Weapon", "Vengeful Weapon", "Weapon of Remedy")
def test_weapons_that_strike_back(name):
    taken, stolen, conditions = {
        "Xinrae's Weapon": (30, 76, 2),
        "Vengeful Weapon": (100, 57, 2),
        "Weapon of Remedy": (100, 71, 1),
    }[name]
    scene = armed(name, health=400, conditions={"Blind": 9, "Weakness": 9})
    assert scene.red_1.effects == {name: 8}
    for further in (0, 100):
        scene.use("blue_0", "Poke > red_1")
        assert (scene.red_1.health, scene.blue_0.health) == (400 - taken + stolen - further, 600 - stolen)
        assert len(scene.red_1.conditions) == conditions


@checks("Vengeful Weapon", "Weapon of Remedy")
def test_life_steal_sets_a_weapon_off(name):
    scene = armed(name, [dummy("Leech")], health=400)
    scene.use("blue_0", "Leech > red_1")
    assert scene.red_1.health == 400 - 10 + {"Vengeful Weapon": 57, "Weapon of Remedy": 71}[name]


def test_every_skill_has_a_check():
    assert not unchecked(__name__)


@checks("Protective Was Kaolai", "Destructive Was Glaive", "Blind Was Mingson")
def test_the_dying_drop_their_item(name):
    healing, loss, conditions = {
        "Protective Was Kaolai": (80, 0, {}),
        "Destructive Was Glaive": (0, 80 * PIERCED_60, {}),
        "Blind Was Mingson": (0, 0, {"Blind": 8}),
    }[name]
    scene = cast(name, "red_0", allies=[dummy(health=300)], blue=[dummy("Poke")], health=50)
    scene.use("blue_0", "Poke > red_0")
    assert (scene.red_0.health, scene.red_1.health) == (0, 300 + healing)
    assert (scene.blue_0.health, scene.blue_0.conditions) == (approx(600 - loss, abs=0.01), conditions)
