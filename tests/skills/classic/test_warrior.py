"""The real Warrior skills."""

from pytest import approx
from staging import hero, skill
from trials import checks, dummy, pace, swing, trial, unchecked, used, user

from hb_env.content.catalogue import shipped_catalogue

MASTERY = {"sword": "Swordsmanship", "axe": "Axe Mastery", "hammer": "Hammer Mastery"}
STRONG_HIT = 20 * 2 ** (60 * 0.14 / 40)
"""An attack skill's weapon damage at 14 Strength."""
RAGE = skill("Rage", '<adrenaline amount="0"/>', target="self", adrenaline=20)
"""Its pool shows the adrenaline that is gained."""
DOWN = "knocked_down"


def warrior(name, *others, weapon=None, ranks=None, **start):
    """With 600 health, 80 armour, and the mastery of the skill's weapon or else of a sword."""
    needed = shipped_catalogue().find(name).properties.weapon
    weapon = weapon or (needed if needed in MASTERY else "sword")
    return user(name, *others, weapon=weapon, shield=False, ranks={MASTERY[weapon]: 12} | (ranks or {}), **start)


def struck(name, foe=None, after=None, during=None, **start):
    """The scene as the skill has worked on a foe, which first used the skill `after`, and has the order `during`."""
    scene = trial([warrior(name, "Rage", **start)], [foe or dummy()], skills=RAGE)
    if after:
        scene.use("blue_0", f"{after} > blue_0")
    scene.use("red_0", f"{name} > blue_0", **({"blue_0": during} if during else {}))
    return scene


def under(name, *others, blue=None, allies=(), matches=1, **start):
    """The scene a tick after an instant skill has worked on its user."""
    scene = trial([warrior(name, "Rage", *others, **start), *allies], blue, skills=RAGE, matches=matches)
    scene.use("red_0", f"{name} > red_0")
    return scene


def lasts(scene, name, who="red_0"):
    """The whole time of a buff that an instant skill gave a tick ago."""
    return getattr(scene, who).effects[name] + 0.25


def interval(scene):
    """That of a plain attack, as a share of the sword's."""
    scene.act(red_0="attack blue_0")
    seconds = scene.red_0.busy_for + 0.25
    scene.act(red_0="stop")
    return approx(seconds / 1.33, abs=0.01)


def unhurt(scene, who):
    return approx((scene.across_matches(who, "health") == 600).mean(), abs=0.08)


def guard(*bar, **start):
    return dummy("Parry", "Pose", "Bless", *bar, **start)


@checks("Power Attack", "Dismember", "Crippling Slash", "Penetrating Chop")
def test_plain_attack_skills(name):
    damage, conditions = {
        "Power Attack": (STRONG_HIT + 38, {}),
        "Dismember": (20, {"Deep Wound": 19}),
        "Crippling Slash": (20, {"Crippled": 14, "Bleeding": 24}),
        "Penetrating Chop": (20 * 2 ** (60 * 0.2 / 40) + 19, {}),
    }[name]
    foe = struck(name, dummy(health=400)).blue_0
    assert (foe.health, foe.conditions) == (approx(400 - damage, abs=0.01), conditions)
    foe = struck(name, guard(), "Parry").blue_0
    assert (foe.health, foe.conditions) == (600, {})


@checks("Agonizing Chop")
def test_agonizing_chop(name):
    for conditions, activity in (({}, "cast"), ({"Deep Wound": 9}, "idle")):
        foe = struck(name, dummy(health=400, conditions=conditions), during="Ponder > blue_0").blue_0
        assert (foe.health, foe.activity) == (400 - 20 - 19, activity)


@checks("Protector's Strike")
def test_protectors_strike(name):
    for order, bonus in (("stop", 0), ("walk east", 38)):
        assert struck(name, during=order).blue_0.health == approx(600 - STRONG_HIT - bonus, abs=0.01)


@checks("Body Blow")
def test_body_blow(name):
    for conditions, wound in (({}, None), ({"Cracked Armor": 9}, 14)):
        foe = struck(name, dummy(health=400, conditions=conditions)).blue_0
        assert (foe.health, foe.conditions.get("Deep Wound")) == (approx(400 - STRONG_HIT - 38, abs=0.01), wound)


@checks("Earth Shaker")
def test_earth_shaker(name):
    scene = used(name, [dummy(), dummy(at=(260, 0)), dummy(at=(100, 170))])
    foes = [(foe.health, foe.activity) for foe in (scene.blue_0, scene.blue_1, scene.blue_2)]
    assert foes == [(580, DOWN), (600, DOWN), (600, "idle")]
    for rank, chance in ((4, 0.5), (5, 1)):
        scene = trial([user(name, ranks={"Hammer Mastery": rank - 2})], matches=400)
        scene.use("red_0", f"{name} > blue_0")
        assert (scene.across_matches("blue_0", "busy_until") > scene.time).mean() == approx(chance, abs=0.08)


@checks("Enraged Smash")
def test_enraged_smash(name):
    for order, bonus, activity in (("stop", 0, "idle"), ("walk east", 38, DOWN)):
        scene = struck(name, during=order, adrenaline=0)
        assert (scene.blue_0.health, scene.blue_0.activity) == (580 - bonus, activity)
        assert scene.red_0.adrenaline["Rage"] == 1 + 4


@checks("Auspicious Blow")
def test_auspicious_blow(name):
    for after, conditions, hits in ((None, {}, True), ("Parry", {}, False), ("Parry", {"Weakness": 9}, True)):
        scene = struck(name, guard(conditions=conditions), after, energy=0)
        assert (scene.blue_0.health, scene.red_0.energy) == ((600 - 20 - 19, 8) if hits else (600, 0))


@checks("Backbreaker")
def test_backbreaker(name):
    for strength, seconds in ((7, 2), (8, 4)):
        foe = struck(name, ranks={"Strength": strength - 1}).blue_0
        assert (foe.activity, foe.busy_for) == (DOWN, seconds)
        assert foe.health == approx(600 - 20 * 2 ** (60 * strength / 100 / 40) - 19, abs=0.01)


@checks("Whirling Axe", "Wild Blow", "Sun and Moon Slash")
def test_attacks_that_pass_any_block(name):
    damage, keeps_stance, pool = {
        "Whirling Axe": (20 + 19, False, 10 - 1 + 1),
        "Wild Blow": (20 * 1.414, False, 0 + 1),
        "Sun and Moon Slash": (2 * 20, True, 10 - 1 + 2),
    }[name]
    scene = trial([warrior(name, "Rage", adrenaline=10)], [guard()], skills=RAGE)
    scene.use("blue_0", "Parry > blue_0")
    scene.use("blue_0", "Pose > blue_0")
    scene.use("red_0", f"{name} > blue_0")
    assert (scene.blue_0.health, "Pose" in scene.blue_0.effects) == (approx(600 - damage, abs=0.01), keeps_stance)
    assert scene.red_0.adrenaline["Rage"] == pool


@checks("Distracting Blow")
def test_distracting_blow(name):
    scene = trial([warrior(name)], [dummy(), dummy(at=(260, 0)), dummy(at=(100, 170))])
    scene.use("red_0", f"{name} > blue_0", **{f"blue_{n}": f"Ponder > blue_{n}" for n in range(3)})
    foes = [(foe.health, foe.activity) for foe in (scene.blue_0, scene.blue_1, scene.blue_2)]
    assert foes == [(600, "idle"), (600, "idle"), (600, "cast")]


@checks("Magehunter's Smash")
def test_magehunters_smash(name):
    for buffs, falls in (((), True), (("Parry",), False), (("Parry", "Bless"), True)):
        scene = trial([warrior(name)], [guard()])
        for buff in buffs:
            scene.use("blue_0", f"{buff} > blue_0")
        scene.use("red_0", f"{name} > blue_0")
        assert (scene.blue_0.health, scene.blue_0.activity) == ((580, DOWN) if falls else (600, "idle"))


@checks("Griffon's Sweep")
def test_griffons_sweep(name):
    for after, damage, activity in ((None, STRONG_HIT + 19, "idle"), ("Parry", 32, DOWN)):
        foe = struck(name, guard(), after).blue_0
        assert (foe.health, foe.activity) == (approx(600 - damage, abs=0.01), activity)


@checks("Grapple")
def test_grapple(name):
    scene = trial([warrior(name, "Pose")], [guard()])
    scene.use("red_0", "Pose > red_0", blue_0="Pose > blue_0")
    scene.use("red_0", f"{name} > blue_0")
    assert (scene.red_0.activity, scene.red_0.effects) == (DOWN, {})
    assert (scene.blue_0.activity, list(scene.blue_0.effects)) == (DOWN, ["Pose"])


@checks("Shove")
def test_shove(name):
    for order, health, effects in (("stop", 600, ["Pose"]), ("walk east", 600 - 71, [])):
        foe = struck(name, guard(), "Pose", order).blue_0
        assert (foe.health, list(foe.effects), foe.activity) == (health, effects, DOWN)


@checks("Headbutt")
def test_headbutt(name):
    scene = struck(name, hero("Paragon", at=(100, 0), health=500))
    assert (scene.blue_0.health, scene.blue_0.conditions, scene.red_0.conditions) == (500 - 96, {}, {"Dazed": 19})


@checks("Grapple", "Shove", "Headbutt", '"Coward!"')
def test_ranges(name):
    assert trial([user(name)]).red_0.skills[0]["range"] == (1248 if name == '"Coward!"' else 144)


@checks('"Coward!"')
def test_coward(name):
    for order, activity in (("stop", "idle"), ("walk east", DOWN)):
        scene = trial([warrior(name)])
        scene.act(blue_0=order)
        scene.use("red_0", f"{name} > blue_0")
        assert scene.blue_0.activity == activity


@checks("Frenzy", "Primal Rage", "Sprint", "Battle Rage", "Berserker Stance", "Bull's Charge")
def test_stances_of_haste(name):
    seconds, running, attacking, damage, ends_on = {
        "Frenzy": (8, 1, 0.67, 200, ()),
        "Primal Rage": (14, 1.25, 0.67, 200, ()),
        "Sprint": (14, 1.25, 1, 100, ()),
        "Battle Rage": (19, 1.33, 1, 100, ("Mend",)),
        "Berserker Stance": (11, 1, 0.67, 100, ("Mend", "Rage")),
        "Bull's Charge": (11, 1.33, 1, 100, ("Mend", "Rage")),
    }[name]
    scene = under(name)
    assert (lasts(scene, name), interval(scene), pace(scene)) == (seconds, attacking, running)
    scene.use("blue_0", "Poke > red_0")
    assert scene.red_0.health == 600 - damage
    for other in ("Mend", "Rage"):
        scene = under(name, "Mend")
        swing(scene)
        swing(scene)  # For the adrenaline that the stance may have cost.
        scene.use("red_0", f"{other} > red_0")
        assert (name not in scene.red_0.effects) == (other in ends_on)


@checks("Battle Rage", "Berserker Stance")
def test_stances_that_add_adrenaline(name):
    for_a_hit, for_a_wound = {"Battle Rage": (2, 1), "Berserker Stance": (1.5, 1.5)}[name]
    scene = under(name, adrenaline=4)
    before = scene.red_0.adrenaline["Rage"]
    swing(scene)
    assert scene.red_0.adrenaline["Rage"] == before + for_a_hit
    scene.use("blue_0", "Poke > red_0")
    assert scene.red_0.adrenaline["Rage"] == approx(before + for_a_hit + for_a_wound * 4 * 100 / 600, abs=0.01)


@checks("Bull's Charge")
def test_bulls_charge_fells_a_moving_foe_in_melee(name):
    for weapon, order, falls in (("sword", "walk east", True), ("sword", "stop", False), ("spear", "walk east", False)):
        scene = trial([user(name, weapon=weapon)])
        scene.use("red_0", f"{name} > red_0")
        swing(scene, blue_0=order)
        assert scene.blue_0.health < 600 and (scene.blue_0.activity == DOWN) == falls


@checks("Bonetti's Defense")
def test_bonettis_defense(name):
    for weapon, gain in (("sword", 5), ("spear", 0)):
        scene = under(name, "Mend", blue=[dummy(weapon=weapon)], matches=400, energy=0)
        assert lasts(scene, name) == 11
        swing(scene, "blue_0", "red_0")
        assert unhurt(scene, "red_0") == 0.75
        blocked = scene.across_matches("red_0", "health") == 600
        assert (scene.across_matches("red_0", "energy") == gain * blocked).all()
    scene.use("red_0", "Mend > red_0")
    assert not scene.red_0.effects


@checks("Soldier's Stance")
def test_soldiers_stance(name):
    lasting = '<buff duration="2"><armour amount="0"/></buff>'
    for kind, share in (("shout", 0.67), ("chant", 0.67), ("enchantment", 1)):
        scene = trial([warrior(name, "Call")], skills=skill("Call", lasting, type=kind, target="self"))
        scene.use("red_0", f"{name} > red_0")
        assert (lasts(scene, name), interval(scene)) == (10, 1)
        scene.use("red_0", "Call > red_0")
        assert interval(scene) == share
        scene.wait(2)
        assert interval(scene) == 1


@checks("Hundred Blades")
def test_hundred_blades(name):
    blue = [guard(), hero("Paragon", at=(-160, 0), health=500, shield=False), dummy(at=(170, 0))]
    for weapon, damage in (("sword", 24), ("axe", 0)):
        scene = under(name, blue=blue, weapon=weapon)
        assert lasts(scene, name) == 15
        swing(scene, blue_0="Parry > blue_0")
        healths = [foe.health for foe in (scene.blue_0, scene.blue_1, scene.blue_2)]
        assert healths == approx([600 - damage, 500 - damage * 2 ** (-20 / 40), 600], abs=0.01)


@checks("Protector's Defense")
def test_protectors_defense(name):
    allies = [dummy(at=(0, 160)), dummy(at=(0, -170))]
    for order, seconds, share in (("stop", 11 - 0.25, 0.75), ("stop", 11 + 0.25, 0), ("walk north", 2.5, 0)):
        scene = under(name, blue=[dummy(), dummy()], allies=allies, matches=400)
        scene.act(red_0=order)
        scene.act(red_0="stop")
        scene.until(seconds - 1.75)
        swing(scene, "blue_0", "red_1", blue_1="attack red_2")
        assert (unhurt(scene, "red_1"), unhurt(scene, "red_2")) == (share, 0)


@checks('"To the Limit!"')
def test_to_the_limit(name):
    blue = [dummy(), dummy(), dummy(at=(1000, 0)), dummy(at=(1020, 0))]
    scene = under(name, blue=blue, adrenaline=0)
    assert (scene.red_0.adrenaline["Rage"], scene.red_0.max_health, lasts(scene, name)) == (3, 600 + 57, 19)
    assert under(name, blue=blue, adrenaline=0, ranks={"Tactics": 1}).red_0.adrenaline["Rage"] == 2  # At rank 3.


@checks('"Watch Yourself!"')
def test_watch_yourself(name):
    scene = under(name, allies=[dummy(at=(1000, 0)), dummy(at=(1020, 0))])
    assert [each.armour for each in (scene.red_0, scene.red_1, scene.red_2, scene.blue_0)] == [104, 84, 60, 60]
    assert lasts(scene, name) == 10
    for armour in (84, 84, 60):
        swing(scene, "blue_0", "red_1")
        assert (scene.red_1.armour, scene.red_0.armour) == (armour, 104)
    assert scene.red_1.health == approx(600 - 3 * 20 * 2 ** (-24 / 40), abs=0.01)


@checks('"Charge!"')
def test_charge(name):
    conditions = {"Crippled": 20, "Blind": 20}
    scene = under(name, allies=[dummy(at=(x, 0), conditions=conditions) for x in (1000, 1020)])
    assert (set(scene.red_1.conditions), set(scene.red_2.conditions)) == ({"Blind"}, {"Crippled", "Blind"})
    assert lasts(scene, name, "red_1") == 12
    assert [pace(scene, who) for who in ("red_0", "red_1", "red_2")] == [1.33, 1.33, 0.5]


@checks('"I Will Avenge You!"')
def test_i_will_avenge_you(name):
    assert not under(name).red_0.effects
    for dead in (1, 2, 3):
        scene = trial([warrior(name, health=300), dummy(), dummy(), dummy()])
        for number in range(dead):
            scene.use("blue_0", f"Slay > red_{number + 1}")
        scene.use("red_0", f"{name} > red_0")
        assert lasts(scene, name) == 10 * dead
        scene.wait(0.75)
        assert (scene.red_0.health, interval(scene)) == (300 + 7 * 2, 0.75)


@checks('"On Your Knees!"')
def test_on_your_knees(name):
    for fallen, is_ready in (("blue_0", True), ("blue_1", False)):
        red = [warrior(name, "Rage", "Sprint", "Jab", "Trip")]
        scene = trial(red, [dummy(), dummy(at=(170, 0))], skills=RAGE)
        for action in ("Sprint > red_0", "Jab > blue_0", f"Trip > {fallen}", f"{name} > red_0"):
            scene.use("red_0", action)
        me = scene.red_0
        assert (me.recharge["Sprint"] == 0, me.recharge["Jab"] > 0, me.adrenaline["Rage"]) == (is_ready, True, 0)


def test_every_skill_has_a_check():
    assert not unchecked(__name__)
