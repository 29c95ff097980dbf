"""The real Assassin skills. Critical Strikes gives no critical hits here, so only a skill does."""

import pytest
from staging import skill
from trials import checks, dummy, trial, unchecked, user

CRITICAL = 20 * 1.414
LINKS = ("Lead", "Off-hand", "Dual")
_ONLY_LINKS = '<on event="strike"><strike what="weapon_damage" percent="-100"/><strike what="unblockable"/></on>'
EXTRAS = (
    "".join(
        skill(name, _ONLY_LINKS, type="attack", weapon="daggers", chain=chain, cast=0.25, recharge=30)
        for name, chain in zip(LINKS, ("lead", "off_hand", "dual"), strict=True)
    )
    + skill("Lucky", '<on event="strike"><strike what="critical"/></on>', type="attack", cast=0.25)
    + skill("Feint", _ONLY_LINKS, type="attack", weapon="daggers", cast=0.25, recharge=30)
    + skill("Dodge", _ONLY_LINKS, type="attack", weapon="daggers", cast=0.25, recharge=30)
    + skill("Strip", '<remove what="enchantment"/>', range=9000)
)
FOE_BAR = ("Poke", "Bless", "Ponder", "Pose", "Gesture", "Parry", "Strip")


def armed(name, *others, blue=None, allies=(), matches=1, **start):
    """The user has daggers that hit for 20, and the three attacks of a chain that do nothing else."""
    start = {"weapon": "daggers", "ranks": {"Dagger Mastery": 12}} | start
    red = [user(name, *LINKS, *others, **start), *allies]
    unlucky = {"Critical Strikes": {"critical_chance": 0}}
    return trial(red, blue or [dummy(*FOE_BAR)], skills=EXTRAS, attributes=unlucky, matches=matches)


def chain(scene, links):
    for each in LINKS[:links]:
        scene.use("red_0", f"{each} > blue_0")


def struck(name, *first, foe=None, **options):
    """The scene after the chain that a skill needs, the user's actions in `first`, and the skill."""
    scene = armed(name, *(action.split(" > ")[0] for action in first), **options)
    chain(scene, ATTACKS[name][0] if name in ATTACKS else 0)
    for action in first:
        scene.use("red_0", action)
    scene.use("red_0", f"{name} > blue_0", **({"blue_0": foe} if foe else {}))
    return scene


def buffed(name, *others, **options):
    scene = armed(name, *others, **options)
    scene.use("red_0", f"{name} > red_0")
    return scene


def is_down(described):
    return described.activity == "knocked_down"


def a_walk(name):
    return next(action for action in sorted(armed(name).legal("blue_0")) if action.startswith("walk"))


ATTACKS = {
    "Jagged Strike": (0, "lead", 20, {"Bleeding": 19}),
    "Leaping Mantis Sting": (0, "lead", 20 + 14, {}),
    "Golden Fox Strike": (0, "lead", 20 + 29, {}),
    "Black Lotus Strike": (0, "lead", 20 + 30, {}),
    "Black Mantis Thrust": (0, "lead", 20 + 19, {}),
    "Golden Fang Strike": (1, "off_hand", 20, {}),
    "Fox Fangs": (1, "off_hand", 20 + 24, {}),
    "Wild Strike": (1, "off_hand", 20 + 33, {}),
    "Moebius Strike": (3, "off_hand", 20 + 33, {}),
    "Exhausting Assault": (1, "dual", 2 * 20, {}),
    "Death Blossom": (2, "dual", 2 * (20 + 43), {}),
    "Horns of the Ox": (2, "dual", 2 * (20 + 10), {}),
    "Trampling Ox": (2, "dual", 2 * (20 + 19), {}),
    "Critical Strike": (2, "dual", 2 * (CRITICAL + 29), {}),
    "Twisting Fangs": (2, "dual", 2 * (20 + 19), {"Bleeding": 19, "Deep Wound": 19}),
    "Blades of Steel": (2, "dual", 2 * (20 + 2 * 15), {}),
    "Vampiric Assault": (2, "dual", 2 * (20 + 38), {}),
    "Impale": (3, "dual", 95, {"Deep Wound": 19}),
}
"""The links of a chain that each follows, the link that it leaves, and its damage and conditions on an idle foe."""


@checks(*ATTACKS)
def test_chain_attacks(name):
    links, leaves, damage, conditions = ATTACKS[name]
    scene = struck(name, blue=[dummy(health=400)])
    assert 400 - scene.blue_0.health == pytest.approx(damage, abs=1e-3)
    assert (scene.blue_0.conditions, scene.red_0.chains["blue_0"]) == (conditions, leaves)
    if links:
        scene = armed(name)
        chain(scene, links - 1)
        scene.use("red_0", f"{name} > blue_0")
        assert scene.blue_0.health == 600


OPENERS = {
    "Falling Lotus Strike": ("Trip", 34, {}, 11 - 5),
    "Falling Spider": ("Trip", 34, {"Poison": 19}, -5),
    "Black Spider Strike": ("Curse", 19, {"Poison": 19}, -10),
}
"""Off-hand attacks that need no lead: what sets each up, its bonus, its conditions and the change in energy."""


@checks(*OPENERS)
def test_openers(name):
    prop, bonus, conditions, energy = OPENERS[name]
    scene = struck(name, f"{prop} > blue_0", energy=10)
    assert (scene.blue_0.health, scene.blue_0.conditions) == (600 - 20 - bonus, conditions)
    assert (scene.red_0.energy, scene.red_0.chains["blue_0"]) == (10 + energy, "off_hand")
    assert struck(name).blue_0.health == 600


@checks("Death Blossom")
def test_death_blossom(name):
    scene = struck(name, blue=[dummy(), dummy(at=(260, 0)), dummy(at=(280, 0))])
    assert (scene.blue_1.health, scene.blue_2.health) == (600 - 2 * 43, 600)


@checks("Golden Fang Strike")
def test_golden_fang_strike(name):
    assert struck(name, "Bless > red_0").blue_0.conditions == {"Deep Wound": 19}


@checks("Horns of the Ox")
def test_horns_of_the_ox(name):
    assert is_down(struck(name, blue=[dummy(), dummy(at=(280, 0))]).blue_0)
    assert not is_down(struck(name, blue=[dummy(), dummy(at=(260, 0))]).blue_0)


@checks("Trampling Ox")
def test_trampling_ox(name):
    assert is_down(struck(name, blue=[dummy(conditions={"Crippled": 9})]).blue_0)
    assert not is_down(struck(name, blue=[dummy(conditions={"Blind": 9})]).blue_0)


@checks("Critical Strike")
def test_critical_strike(name):
    assert struck(name, energy=10).red_0.energy == 10 - 5 + 2 * (3 + 3)  # The skill's energy, and the attribute's.


@checks("Vampiric Assault")
def test_vampiric_assault(name):
    assert struck(name, health=300).red_0.health == 300 + 2 * 38


@checks("Fox Fangs", "Wild Strike", "Golden Fox Strike")
def test_attacks_past_blocks(name):
    blocked = struck(name, foe="Parry > blue_0").blue_0.health == 600
    assert blocked == (name == "Golden Fox Strike")
    assert struck(name, "Bless > red_0", foe="Parry > blue_0").blue_0.health == 600 - ATTACKS[name][2]
    assert ("Pose" in struck(name, foe="Pose > blue_0").blue_0.effects) == (name != "Wild Strike")


@checks("Moebius Strike")
def test_moebius_strike(name):
    for health, is_recharged in (299, True), (400, False):
        recharge = struck(name, "Dash > red_0", blue=[dummy(health=health)]).red_0.recharge
        assert [recharge[each] == 0 for each in LINKS] == [is_recharged] * 3
        assert recharge[name] == 2 and recharge["Dash"] > 0


@checks("Blades of Steel")
def test_blades_of_steel(name):
    scene = armed(name, "Dash", "Feint")
    scene.use("red_0", "Dash > red_0")
    for each in "Feint", *LINKS[:2], name:
        scene.use("red_0", f"{each} > blue_0")
    assert scene.blue_0.health == 600 - 2 * (20 + 3 * 15)
    scene = armed(name, "Feint", "Dodge", "Golden Fox Strike")
    for each in "Feint", "Dodge", "Golden Fox Strike", *LINKS[:2], name:
        scene.use("red_0", f"{each} > blue_0")
    assert scene.blue_0.health == 600 - 49 - 2 * (20 + 60)


@checks("Exhausting Assault")
def test_exhausting_assault(name):
    for action, overcast in ("Ponder", 10), ("Gesture", 0):
        foe = struck(name, foe=f"{action} > blue_0").blue_0
        assert (foe.skill, foe.recharge[action], foe.overcast) == (None, 10, pytest.approx(overcast))


@checks("Black Lotus Strike")
def test_black_lotus_strike(name):
    assert struck(name, energy=10).red_0.energy == 0
    assert struck(name, "Curse > blue_0", energy=10).red_0.energy == 12


@checks("Black Mantis Thrust")
def test_black_mantis_thrust(name):
    assert struck(name, "Curse > blue_0").blue_0.conditions == {"Crippled": 14}


@checks("Leaping Mantis Sting", "Crippling Dagger")
def test_crippling_runners(name):
    assert struck(name, foe=a_walk(name)).blue_0.conditions == {"Crippled": 14}
    assert struck(name).blue_0.conditions == {}


@checks("Crippling Dagger", "Disrupting Dagger")
def test_thrown_daggers(name):
    damage = 57 if name == "Crippling Dagger" else 33
    scene = struck(name, blue=[dummy(at=(700, 0))])
    assert (scene.blue_0.health, scene.red_0.position[0] > 0) == (600 - damage, True)
    foe = struck(name, blue=[dummy("Ponder")], foe="Ponder > blue_0").blue_0
    assert (foe.skill is None) == (name == "Disrupting Dagger")


@checks("Signet of Toxic Shock")
def test_signet_of_toxic_shock(name):
    assert struck(name, blue=[dummy(conditions={"Blind": 9})]).blue_0.health == 600
    assert struck(name, blue=[dummy(conditions={"Poison": 9})]).blue_0.health == 600 - 94 - 8


@checks("Shameful Fear")
def test_shameful_fear(name):
    scene = struck(name)
    assert scene.blue_0.effects == {name: 10}
    scene.wait(2)
    assert scene.blue_0.health == 600
    for _ in range(8):
        scene.act(blue_0=a_walk(name))
    x, y = scene.blue_0.position
    assert (scene.blue_0.health, abs(complex(x - 100, y))) == pytest.approx((600 - 2 * 19, 2 * 288 * 1.1), abs=0.1)


@checks("Wastrel's Collapse")
def test_wastrels_collapse(name):
    scene = armed(name, "Jab", "Dash", blue=[dummy(at=(1000, 0))])
    scene.use("red_0", f"{name} > blue_0")
    assert (scene.red_0.position, is_down(scene.blue_0)) == ([900, 0], True)
    assert [scene.red_0.recharge[each] for each in ("Jab", "Lead", "Dash")] == [10, 0, 0]
    assert not is_down(struck(name, foe="Gesture > blue_0").blue_0)


@checks("Death's Charge")
def test_deaths_charge(name):
    for health, healed in (301, 191), (300, 0):
        caster = struck(name, blue=[dummy(at=(1000, 0), health=health)], health=300).red_0
        assert (caster.position, caster.health) == ([900, 0], 300 + healed)


@checks("Return")
def test_return(name):
    scene = armed(name, blue=[dummy(), dummy(at=(200, 0)), dummy(at=(-950, 0))], allies=[dummy(at=(-1000, 0))])
    assert f"{name} > red_0" not in scene.legal("red_0")
    scene.use("red_0", f"{name} > red_1")
    assert scene.red_0.position == [-900, 0]
    assert [scene.blue_0.conditions, scene.blue_1.conditions, scene.blue_2.conditions] == [{"Crippled": 8}, {}, {}]


@checks("Augury of Death")
def test_augury_of_death(name):
    scene = struck(name, blue=[dummy(at=(600, 0), health=400)], allies=[dummy()])
    assert scene.blue_0.effects == {name: 33}
    scene.use("red_1", "Poke > blue_0")
    assert (scene.blue_0.conditions, scene.red_0.position) == ({}, [0, 0])
    scene.use("red_1", "Poke > blue_0")
    assert (scene.blue_0.conditions, scene.blue_0.effects) == ({"Deep Wound": 19 - 0.25}, {})
    assert scene.red_0.position == [500, 0]
    assert struck(name, blue=[dummy(at=(700, 0))]).red_0.position[0] > 0


@checks("Aura of Displacement")
def test_aura_of_displacement(name):
    scene = struck(name, blue=[dummy("Strip", at=(1000, 0))])
    scene.wait(3)
    assert (scene.red_0.position, scene.red_0.energy) == ([900, 0], pytest.approx(25 - 10 - 1, abs=1e-3))
    scene.use("blue_0", "Strip > red_0")
    assert scene.red_0.position == [0, 0]


@checks("Dark Escape")
def test_dark_escape(name):
    scene = buffed(name, "Jab")
    assert scene.red_0.effects == {name: 14 - 0.25}
    scene.use("blue_0", "Poke > red_0", red_0=a_walk(name))
    assert (scene.red_0.health, abs(complex(*scene.red_0.position))) == pytest.approx((550, 288 * 1.25 / 4), abs=0.1)
    scene.use("red_0", "Jab > blue_0", blue_0="Parry > blue_0")
    assert name in scene.red_0.effects
    chain(scene, 1)
    assert scene.red_0.effects == {}


@checks("Shadow Refuge")
def test_shadow_refuge(name):
    for order, healed in ({}, 0), ({"red_0": "attack blue_0"}, 96):
        scene = buffed(name, health=200)
        scene.act(**order)
        scene.wait(6)
        assert (scene.red_0.health, scene.red_0.effects) == (200 + 6 * 2 * 10 + healed, {})


ODDS = {
    "Critical Eye": (33 - 0.25, 0.14, 0.14),
    "Way of the Master": (60, 0, 0.31),
    "Way of the Assassin": (20 - 0.25, 0.33, 0),
}
"""The time left once it has worked, and the chance of a critical hit with daggers and with a sword."""


@checks(*ODDS)
def test_critical_chances(name):
    left_s, *chances = ODDS[name]
    for weapon, chance in zip(("daggers", "sword"), chances, strict=True):
        scene = buffed(name, "Jab", weapon=weapon, matches=1000, energy=10)
        assert scene.red_0.effects == {name: left_s}
        scene.use("red_0", "Jab > blue_0")
        health = scene.across_matches("blue_0", "health")
        is_critical = health < health.max()
        assert is_critical.mean() == pytest.approx(chance, rel=0.2)
        gain = 3 + (name == "Critical Eye")
        assert (scene.across_matches("red_0", "energy") == 10 - 5 + gain * is_critical).all()


@checks("Way of the Assassin")
def test_way_of_the_assassin(name):
    for weapon, interval_s in ("daggers", 1.33 * 0.81), ("sword", 1.33):
        scene = buffed(name, weapon=weapon)
        scene.act(red_0="attack blue_0")
        hits = 0
        while scene.time < 0.25 + 11:
            before = scene.blue_0.health
            scene.act()
            hits += scene.blue_0.health < before
        assert hits == int(11 / interval_s)


@checks("Critical Defenses")
def test_critical_defenses(name):
    scene = buffed(name, "Lucky", matches=400)
    assert scene.red_0.effects == {name: 10}
    scene.act(blue_0="attack red_0")
    scene.wait(1.75)
    assert (scene.across_matches("red_0", "health") == 600).mean() == pytest.approx(0.75, abs=0.07)
    chain(scene, 1)
    assert scene.red_0.effects[name] < 8
    scene.use("red_0", "Lucky > blue_0")
    assert scene.red_0.effects == {name: 10}


@checks("Dark Apostasy")
def test_dark_apostasy(name):
    scene = buffed(name, "Lucky", energy=10)
    assert scene.red_0.effects == {name: 16}
    scene.use("red_0", "Lucky > blue_0")
    assert scene.red_0.energy == 3  # Each critical hit gives 3.
    scene.use("red_0", "Lead > blue_0", blue_0="Bless > blue_0")
    assert "Bless" in scene.blue_0.effects
    for energy, goes_on in (3 + 3 - 4, True), (2 + 3 - 4, True), (1 + 3 - 4, True), (3, False):
        scene.use("red_0", "Lucky > blue_0", blue_0="Bless > blue_0")
        assert (scene.blue_0.effects, scene.red_0.energy, name in scene.red_0.effects) == ({}, energy, goes_on)


@checks("Deadly Haste")
def test_deadly_haste(name):
    scene = buffed(name, "Siphon Speed", "Shadow Refuge")
    assert scene.red_0.effects == {name: 33}
    for other, target, share in ("Siphon Speed", "blue_0", 0.53), ("Shadow Refuge", "red_0", 1):
        scene.wait(0.75)
        start = scene.time
        scene.use("red_0", f"{other} > {target}")
        recharge_s = 30 if share < 1 else 8
        assert (scene.time - start, scene.red_0.recharge[other]) == pytest.approx((share, recharge_s * share), abs=0.24)


def test_every_skill_has_a_check():
    assert not unchecked(__name__)
