"""The Ranger's real skills."""

from functools import partial

import pytest
from staging import hero
from trials import checks, dummy, trial, unchecked, used, user

about = partial(pytest.approx, abs=0.02)
AIM = {"Marksmanship": 11}
"""Equipment makes that rank 12, at which an arrow deals 20."""


def archer(name, *others, ranks=None, **start):
    """One whose skill is of Marksmanship keeps rank 14."""
    is_marksman = "Marksmanship" in user(name)["attributes"]
    boosted = {} if user(name)["boosted"] else {"boosted": "Marksmanship"}
    ranks = ({} if is_marksman else AIM) | (ranks or {})
    return user(name, *others, ranks=ranks, **({"weapon": "bow"} | boosted | start))


def shot(name, foe=None, allies=(), *, first=None, **orders):
    """The scene as the arrow lands. The foe has used the skill `first` on itself."""
    scene = trial([archer(name), *allies], [foe or dummy("Ponder", "Gesture", "Parry", "Jab")])
    if first:
        scene.use("blue_0", f"{first} > blue_0")
    scene.use("red_0", f"{name} > blue_0", **orders)
    return scene


def ready(name, *others, blue=None, matches=1, **start):
    """The scene as the user has used the skill on itself, and is free again."""
    scene = trial([archer(name, *others, **start)], blue, matches=matches)
    scene.use("red_0", f"{name} > red_0")
    scene.wait(scene.red_0.busy_for)
    return scene


def swing_s(scene):
    scene.act(red_0="attack blue_0")
    return scene.red_0.busy_for + 0.25


def share_blocked(scene):
    scene.use("blue_0", "Jab > red_0")
    return (scene.across_matches("red_0", "health") == 600).mean()


PLAIN_SHOTS = {
    "Pin Down": (0, {"Crippled": 14}),
    "Burning Arrow": (29, {"Burning": 7}),
    "Poison Arrow": (0, {"Poison": 19}),
    "Hunter's Shot": (0, {"Bleeding": 24}),
    "Melandru's Shot": (0, {"Bleeding": 24}),
    "Point Blank Shot": (38, {}),
    "Zojun's Shot": (38, {}),
    "Crossfire": (19, {}),
}


@checks(*PLAIN_SHOTS)
def test_plain_shots(name):
    bonus, conditions = PLAIN_SHOTS[name]
    foe = shot(name).blue_0
    assert (foe.health, foe.conditions) == (600 - 20 - bonus, conditions)
    foe = shot(name, first="Parry").blue_0
    assert (foe.health, foe.conditions) == (600, {})


@checks("Point Blank Shot", "Zojun's Shot")
def test_short_shots(name):
    assert shot(name, dummy(at=(630, 0))).red_0.position[0] == 0
    assert shot(name, dummy(at=(640, 0))).red_0.position[0] > 0


@checks("Melandru's Shot")
def test_melandrus_shot(name):
    for scene in (shot(name, blue_0="walk east"), shot(name, allies=[dummy()], red_1="Trip > blue_0")):
        assert (scene.blue_0.health, scene.blue_0.conditions) == (600 - 20 - 24, {"Bleeding": 24, "Crippled": 14})


@checks("Crossfire")
def test_crossfire(name):
    for gap, damage in ((250, 20 + 19), (255, 0)):
        assert shot(name, allies=[dummy(at=(100, gap))], first="Parry").blue_0.health == 600 - damage


@checks("Debilitating Shot")
def test_debilitating_shot(name):
    foe = shot(name).blue_0
    assert (foe.health, foe.energy) == (600 - 20, 40 - 9)


INTERRUPTS = {
    # Against a spell, then against a signet: the damage, and the seconds added to the recharge.
    "Distracting Shot": ((15, 20), (15, 20)),
    "Savage Shot": ((20 + 27, 0), (20, 0)),
    "Magebane Shot": ((20, 10), (20, 0)),
}


@checks(*INTERRUPTS)
def test_interrupts(name):
    for stopped, (damage, added_s) in zip(("Ponder", "Gesture"), INTERRUPTS[name], strict=True):
        foe = shot(name, blue_0=f"{stopped} > blue_0").blue_0
        assert (foe.skill, foe.health, foe.recharge[stopped]) == (None, 600 - damage, 10 + added_s)
    foe = shot(name, dummy("Pose"), first="Pose", blue_0="attack red_0").blue_0
    assert (foe.activity, foe.recharge["Pose"]) == ("idle", 0)
    foe = shot(name, first="Parry", blue_0="Ponder > blue_0").blue_0
    assert foe.skill == (None if name == "Magebane Shot" else "Ponder")


@checks("Concussion Shot")
def test_concussion_shot(name):
    foe = shot(name, blue_0="Ponder > blue_0").blue_0
    assert (foe.skill, foe.health, foe.conditions) == (None, 600 - 15, {"Dazed": 19})
    foe = shot(name, blue_0="Gesture > blue_0").blue_0
    assert (foe.skill, foe.health, foe.conditions) == ("Gesture", 600 - 15, {})


@checks("Oath Shot")
def test_oath_shot(name):
    scene = trial([archer(name, "Whirling Defense")])
    scene.use("red_0", "Whirling Defense > red_0")
    scene.use("red_0", f"{name} > blue_0")
    assert (scene.blue_0.health, scene.red_0.recharge) == (600 - 20, {name: 25, "Whirling Defense": 0})
    for rank, share, disabled_s in ((7, 0.5, 7), (8, 0, 0)):
        scene = trial([archer(name, "Pose", ranks={"Expertise": rank - 2})], matches=200)
        scene.use("red_0", f"{name} > blue_0")
        missed = scene.across_matches("blue_0", "health") == 600
        left_s = (scene.across_matches("red_0", "ready_at")[:, 1] - scene.time).clip(0)
        assert missed.mean() == about(share, abs=0.12 * bool(share))
        assert (left_s == disabled_s * missed).all()


@checks("Natural Stride")
def test_natural_stride(name):
    scene = ready(name, blue=[dummy("Jab")], matches=200)
    assert scene.red_0.effects == {name: 8 - 0.25}
    scene.act(red_0="walk west")
    assert scene.red_0.position[0] == about(-288 * 0.25 * 1.33)
    assert share_blocked(scene) == about(0.5, abs=0.12)
    for who, other, ends in (("blue_0", "Curse", True), ("red_0", "Bless", True), ("red_0", "Parry", False)):
        scene = ready(name, "Bless", "Parry")
        scene.use(who, f"{other} > red_0")
        assert (name in scene.red_0.effects) != ends


@checks("Lightning Reflexes")
def test_lightning_reflexes(name):
    scene = ready(name, blue=[dummy("Jab")], matches=200)
    assert scene.red_0.effects == {name: 11 - 0.25}
    assert swing_s(scene) == about(2.4 * 0.67)
    assert share_blocked(scene) == about(0.75, abs=0.1)


@checks("Whirling Defense")
def test_whirling_defense(name):
    for weapon, damage in (("staff", 11), ("sword", 0)):
        blue = [dummy("Jab", weapon=weapon, shield=False), dummy(at=(0, 163)), dummy(at=(0, 169))]
        scene = ready(name, blue=blue, matches=200)
        assert scene.red_0.effects == {name: 19 - 0.25}
        assert share_blocked(scene) == about(0.75, abs=0.1)
        blocked = scene.across_matches("red_0", "health") == 600
        for foe, dealt in (("blue_0", damage), ("blue_1", damage), ("blue_2", 0)):
            assert (scene.across_matches(foe, "health") == 600 - dealt * blocked).all()


@checks("Bestial Fury")
def test_bestial_fury(name):
    scene = ready(name, "Jab", "Ponder")
    assert scene.red_0.effects == {name: 11 - 0.25}
    assert scene.red_0.recharge == {name: 10 - 0.25, "Jab": 0, "Ponder": 5 - 0.25}
    assert swing_s(scene) == about(2.4 * 0.75)


@checks("Rapid Fire")
def test_rapid_fire(name):
    assert used(name).red_0.effects == {name: 24}
    assert (swing_s(ready(name)), swing_s(ready(name, weapon="spear"))) == about((2.4 * 0.67, 1.5))


def jabbed(name, *, weapon="bow", is_blocked=False):
    scene = ready(name, "Jab", blue=[dummy("Parry")], weapon=weapon)
    if is_blocked:
        scene.use("blue_0", "Parry > blue_0")
    scene.use("red_0", "Jab > blue_0")
    return 600 - scene.blue_0.health, scene.blue_0.conditions


@checks("Barbed Arrows")
def test_barbed_arrows(name):
    assert used(name).red_0.effects == {name: 24}
    assert jabbed(name) == (20, {"Bleeding": 14})
    assert (jabbed(name, weapon="staff"), jabbed(name, is_blocked=True)) == ((20, {}), (0, {}))


@checks("Glass Arrows")
def test_glass_arrows(name):
    assert used(name).red_0.effects == {name: 33}
    assert (jabbed(name), jabbed(name, is_blocked=True)) == ((20 + 12, {}), (0, {"Bleeding": 19}))
    assert (jabbed(name, weapon="staff"), jabbed(name, weapon="staff", is_blocked=True)) == ((20, {}), (0, {}))


@checks("Antidote Signet")
def test_antidote_signet(name):
    conditions = dict.fromkeys(("Poison", "Disease", "Blind", "Crippled", "Weakness"), 20)
    left = used(name, [dummy(at=(900, 0))], conditions=conditions).red_0.conditions
    assert set(left) in ({"Crippled"}, {"Weakness"})


@checks("Troll Unguent")
def test_troll_unguent(name):
    scene = used(name, health=100)
    scene.wait(14)
    assert scene.red_0.health == 100 + 13 * 10 * 2


TRAPS = {
    # The damage of all pulses, and conditions until the time that the last pulse would leave them.
    "Barbed Trap": (22, {"Crippled": 24, "Bleeding": 24}),
}
LINGERING = {"Flame Trap": (3, 19, {"Burning": 3}), "Dust Trap": (5, 24, {"Blind": 8})}


@checks(*LINGERING)
def test_a_lingering_trap_pulses_each_second_once_it_is_sprung(name):
    seconds, damage, conditions = LINGERING[name]
    scene = trial([user(name)], [dummy(at=(300, 0)), dummy(at=(-300, 0))], rules={"burning_pips": 0})
    scene.use("red_0", f"{name} > red_0")
    scene.wait(2)
    scene.act(blue_0="walk west")
    scene.act(blue_0="stop")
    assert scene.blue_0.health == 600
    scene.wait(seconds - 0.25)
    assert (scene.blue_0.health, scene.blue_0.conditions) == (600 - seconds * damage, conditions)
    scene.act(blue_1="walk east")
    scene.act(blue_1="stop")
    scene.wait(2)
    assert (scene.blue_0.health, scene.blue_1.health) == (600 - seconds * damage, 600)


@checks(*TRAPS)
def test_traps(name):
    damage, conditions = TRAPS[name]
    scene = used(name, [dummy(at=(300, 0)), dummy(at=(-300, 0)), dummy(at=(0, 300))])
    scene.wait(2)
    assert scene.blue_0.health == 600
    scene.act(blue_0="walk west", blue_1="walk east")
    assert [(foe.health, foe.conditions) for foe in (scene.blue_0, scene.blue_1)] == [(600 - damage, conditions)] * 2
    scene.act(blue_0="stop", blue_1="stop")
    scene.wait(5)
    scene.act(blue_2="walk south")
    scene.wait(1)
    assert scene.blue_2.health == 600


@checks(*TRAPS, *LINGERING)
def test_a_trap_waits_90_s(name):
    for wait_s, is_sprung in ((88, True), (90, False)):
        scene = trial([user(name)], [dummy(at=(300, 0))], rules={"ticks_per_step": 8})
        scene.use("red_0", f"{name} > red_0")
        scene.wait(wait_s)
        scene.act(blue_0="walk west")
        assert (scene.blue_0.health < 600) == is_sprung


@checks(*TRAPS)
def test_a_hit_stops_the_laying_of_a_trap(name):
    scene = trial([user(name)], [hero("Monk", at=(900, 0))])
    scene.act(red_0=f"{name} > red_0", blue_0="attack red_0")
    scene.until(1.75)
    assert scene.red_0.skill is None


def test_every_skill_has_a_check():
    assert not unchecked(__name__)
