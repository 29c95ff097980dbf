"""Overcast, upkeep, sacrifice, flash enchantments, and skills that wait for morale."""

import pytest
from pytest import approx
from staging import hero, skill, stage
from trials import dummy, losses, trial

_NOTHING = '<adrenaline amount="0"/>'
_BLOCK = '<buff duration="9"><block against="{}" chance="100"/></buff>'
VEIL = skill("Veil", '<buff><armour amount="10"/></buff>', type="enchantment", target="ally", upkeep=2)


def test_overcast_lowers_maximum_energy_which_comes_back_by_1_in_3_s():
    scene = stage(
        [hero("Monk", "Strain")], [hero("Monk")], skills=skill("Strain", _NOTHING, target="self", overcast=10, cast=1)
    )
    scene.use("red_0", "Strain > red_0")
    assert scene.red_0.energy == approx(30)
    scene.wait(9)
    assert scene.red_0.energy == approx(33)
    scene.wait(60)
    assert scene.red_0.energy == 40


def test_a_sacrifice_is_a_share_of_maximum_health_that_protection_does_not_lessen_and_can_kill():
    offer = skill("Offer", _NOTHING, target="self", sacrifice=25)
    scene = trial([hero("Monk", "Offer", "Protective Spirit", health=300)], skills=offer)
    scene.use("red_0", "Protective Spirit > red_0")
    scene.use("red_0", "Offer > red_0")
    assert scene.red_0.health == 150
    scene.use("red_0", "Offer > red_0")
    assert not scene.red_0.alive and scene.battles.describe(0)["points"] == {"red": 0, "blue": 1}


def maintaining(energy, **options):
    scene = stage(
        [hero("Monk", "Veil", energy=energy), hero("Monk"), hero("Monk")],
        [hero("Mesmer", "Shatter Enchantment", "Slay")],
        **options,
    )
    for ally in ("red_1", "red_2"):
        scene.use("red_0", f"Veil > {ally}")
    return scene


def test_upkeep_takes_pips_for_each_enchantment_until_that_is_removed():
    scene = maintaining(10, skills=VEIL + skill("Slay", '<damage amount="9000"/>'))
    energy = scene.red_0.energy
    scene.wait(30)
    assert (scene.red_0.energy, scene.red_1.armour, scene.red_2.armour) == (approx(energy), 70, 70)
    scene.use("blue_0", "Shatter Enchantment > red_1")
    scene.wait(3)
    assert (scene.red_0.energy, scene.red_1.armour) == (approx(energy + 2), 60)
    scene.use("blue_0", "Slay > red_0")
    assert scene.red_2.armour == 60


def test_casting_a_maintained_enchantment_again_ends_the_old_one():
    scene = trial([hero("Monk", "Holy Veil")])
    scene.use("red_0", "Holy Veil > red_0")
    scene.use("blue_0", "Curse > red_0")
    scene.wait(12)
    scene.use("red_0", "Holy Veil > red_0")
    assert list(scene.red_0.effects) == ["Holy Veil"]


def test_maintained_enchantments_end_when_the_energy_is_gone():
    options = {"skills": VEIL + skill("Slay", _NOTHING), "professions": {"Monk": {"energy_pips": 1}}}
    scene = maintaining(5, **options)
    scene.until(5)  # A third of a point a second for one tick, and then a whole one.
    assert scene.red_1.armour == 70
    scene.until(5.5)
    assert (scene.red_1.armour, scene.red_2.armour) == (60, 60)


def test_a_flash_enchantment_is_instant_and_disables_only_the_other_ones_for_1_s():
    lasting, options = '<buff duration="9"><armour amount="1"/></buff>', {"type": "enchantment", "target": "self"}
    skills = "".join(skill(name, lasting, flash=name != "C", **options) for name in "ABC")
    scene = trial([hero("Dervish", *"ABC")], skills=skills)
    scene.act(red_0="A > red_0")
    assert (list(scene.red_0.effects), scene.red_0.recharge) == (["A"], {"A": 0, "B": 0.75, "C": 0})


def raising(*foes_bar):
    scene = trial(
        [hero("Monk", "Guardian", "Resurrection Signet"), dummy(), dummy()],
        [hero("Mesmer", "Slay", *foes_bar)],
        rules={"respawn_s": 9},
    )
    scene.use("red_0", "Guardian > red_0", blue_0="Slay > red_1")
    scene.wait(0.75)
    scene.act(red_0="Resurrection Signet > red_1")
    return scene


def test_a_skill_that_waits_for_morale_is_not_used_up_by_an_interrupt_but_can_be_disabled():
    scene = raising("Jolt", "Complicate")
    scene.use("blue_0", "Jolt > red_0")
    assert "Resurrection Signet > red_1" in scene.legal("red_0")
    scene.act(red_0="Resurrection Signet > red_1")
    scene.use("blue_0", "Complicate > red_0")
    assert scene.red_0.recharge["Resurrection Signet"] == 5 > 3 > scene.red_0.recharge["Guardian"]


def test_a_respawn_does_not_recharge_it_and_the_point_for_a_death_stands():
    scene = raising()
    scene.wait(3)
    assert scene.red_1.alive and scene.battles.describe(0)["points"] == {"red": 0, "blue": 1}
    scene.use("blue_0", "Slay > red_0")
    scene.wait(5)
    scene.use("blue_0", "Slay > red_2")
    scene.wait(5)
    assert scene.red_0.alive and not scene.red_2.alive
    assert "Resurrection Signet > red_2" not in scene.legal("red_0")


def test_a_resurrection_is_cancelled_when_its_target_respawns_and_no_absent_hero_is_a_target():
    scene = trial([hero("Monk", "Resurrection Signet"), dummy()], rules={"respawn_s": 2})
    scene.use("blue_0", "Slay > red_1")
    assert [each for each in scene.legal("red_0") if ">" in each] == ["Resurrection Signet > red_1"]
    scene.act(red_0="Resurrection Signet > red_1")
    scene.wait(4)
    assert (scene.red_0.skills[0]["uses"], scene.red_0.recharge) == (0, {"Resurrection Signet": 0})


@pytest.mark.parametrize(
    ("type_", "guard", "lost"),
    [
        ("attack", _NOTHING, [21, 21, 21]),
        ("attack", _BLOCK.format("attack"), [0, 21, 21]),
        ("spell", _BLOCK.format("spell"), [0, 0, 0]),
    ],
)
def test_costs_are_paid_once_however_many_foes_the_skill_reaches(type_, guard, lost):
    skills = skill("Reap", '<damage amount="1"/>', type=type_, sacrifice=10) + skill("Guard", guard, target="self")
    reaper = hero("Dervish", "Reap", weapon="scythe", attributes={"Scythe Mastery": 12})
    scene = trial([reaper], [dummy("Guard", at=(100, y)) for y in (0, 50, -50)], skills=skills)
    scene.use("blue_0", "Guard > blue_0")
    scene.use("red_0", "Reap > blue_0")
    assert (scene.red_0.health, losses(scene)) == (540, lost)


def test_death_fires_a_maintained_buffs_trigger_for_death_and_not_that_for_its_end():
    hurt = '<on event="{}"><damage amount="{}" on="foes" within="area"/></on>'
    impact = f"<buff>{hurt.format('death', 50)}{hurt.format('end', 7)}</buff>"
    scene = trial([dummy("Will")], skills=skill("Will", impact, type="enchantment", target="self", upkeep=1))
    scene.use("red_0", "Will > red_0")
    scene.use("blue_0", "Slay > red_0")
    assert losses(scene) == [50]


def test_of_two_instant_resurrections_at_once_only_one_is_used_up():
    rise = skill("Rise", '<resurrect health="50" energy="0"/>', target="dead_ally", recharge=60)
    scene = trial([dummy("Rise"), dummy("Rise"), dummy()], skills=rise)
    scene.use("blue_0", "Slay > red_2")
    scene.act(red_0="Rise > red_2", red_1="Rise > red_2")
    assert scene.red_2.health == 300
    assert sorted([scene.red_0.recharge["Rise"], scene.red_1.recharge["Rise"]]) == [0, 59.75]
