"""A short run of `scripts/checks/soak.py`, and proof that it notices what it looks for."""

import numpy as np
import pytest
from invariants import Broken, buffs_of, check_state, check_sums
from ledger import Ledger, moment_of
from soak import soak
from staging import brawl, hero, skill, stage

from hb_env.engine.terms import EffectKind

ARMOUR = '<armour amount="5"/>'
LASTS = f'<buff duration="20">{ARMOUR}</buff>'
SKILLS = {
    "Pose": skill("Pose", LASTS, type="stance", target="self"),
    "Bless": skill("Bless", LASTS, type="enchantment", target="self"),
    "Keep": skill("Keep", f"<buff>{ARMOUR}</buff>", type="enchantment", target="ally", upkeep=1),
    "Ward": skill("Ward", f'<zone on="allies" within="area" duration="20">{ARMOUR}</zone>', target="self"),
    "Slay": skill("Slay", '<damage amount="999"/>', overcast=10),
}


@pytest.mark.parametrize("base", ["random_builds", "unseen_skills", "classic_builds", "classic_unseen"])
def test_every_invariant_holds_in_mixed_play(base):
    seen = soak(brawl(32, base), 300)
    assert seen["skills used"] > 2000 and seen["deaths"] > 30


@pytest.fixture
def scene():
    """red_0 is poisoned and overcast, bears a stance and an enchantment, and stands in a ward.

    It maintains a buff on red_1, and blue_1 is dead.
    """
    red = [hero("Monk", *SKILLS, conditions={"Poison": 10}), hero("monk")]
    scene = stage(red, [hero("monk")] * 2, skills="".join(SKILLS.values()))
    for action in ("Pose > red_0", "Bless > red_0", "Keep > red_1", "Ward > red_0", "Slay > blue_1"):
        scene.use("red_0", action)
    scene.act()
    return scene


def forge(scene, changes):
    """Sets fields of the match, which are named by their paths."""
    for path, value in changes.items():
        *steps, last = (int(each) if each.isdigit() else each for each in path.split("."))
        record = scene.battles._batch.matches[0]
        for step in steps:
            record = record[step]
        record[last] = value


def check(scene, before):
    after = moment_of(scene.battles)
    check_state(scene.battles, buffs_of(scene.battles))
    Ledger(scene.battles).check(before, after)
    check_sums(scene.battles, 0.1)


@pytest.mark.parametrize(
    ("changes", "claim"),
    [
        ({"heroes.0.health": 601}, "at most its maximum"),
        ({"heroes.0.health": 0}, "the living have health"),
        ({"heroes.0.health": 300}, "account for all health"),
        ({"heroes.0.tally.weapon_damage": 9}, "account for all damage"),
        ({"heroes.0.energy": -1}, "energy is in range"),
        ({"heroes.0.energy": 39}, "energy is in range"),
        ({"heroes.0.overcast_until": 500}, "overcast is in range"),
        ({"heroes.0.x": np.nan}, "inside the arena"),
        ({"heroes.0.effects.1.until": 1}, "no buff outlasts"),
        ({"heroes.0.effects.1.origin": 0}, "a buff twice"),
        ({"heroes.0.effects.1.kind": EffectKind.STANCE}, "one stance"),
        ({"heroes.0.traits.enchantments": 2}, "up to date"),
        ({"heroes.0.effect_count": 1, "heroes.0.traits.enchantments": 0}, "a buff goes"),
        ({"heroes.1.effect_count": 0, "heroes.1.traits.enchantments": 0}, "a buff goes"),
        ({"heroes.0.condition_until": 0}, "a condition goes"),
        ({"heroes.0.traits.energy_pips": 4}, "upkeep takes its pips"),
        ({"zone_count": 0}, "a zone goes"),
        ({"zones.0.effect.until": 1}, "no zone outlasts"),
        ({"heroes.1.x": 2000}, "those who stand in it"),
        ({"heroes.5.is_alive": True, "heroes.5.health": 600}, "back early"),
        ({"heroes.5.x": 50}, "where they fell"),
        ({"heroes.5.returns_at": 1}, "return on time"),
        ({"teams.0.kill_points": 0}, "each death stands"),
    ],
)
def test_a_forged_step_is_noticed(scene, changes, claim):
    before = moment_of(scene.battles)
    scene.act()
    check(scene, before)
    forge(scene, changes)
    with pytest.raises(Broken, match=claim):
        check(scene, before)


def test_upkeep_without_energy_is_noticed(scene):
    forge(scene, {"heroes.0.energy": 0})
    with pytest.raises(Broken, match="upkeep ends"):
        check(scene, moment_of(scene.battles))


def test_a_buff_that_never_arrives_is_noticed():
    scene = stage([hero("Monk", "Bless")], [hero("monk")], skills=SKILLS["Bless"])
    before = moment_of(scene.battles)
    scene.use("red_0", "Bless > red_0")
    check(scene, before)
    forge(scene, {"heroes.0.effect_count": 0, "heroes.0.traits.enchantments": 0})
    with pytest.raises(Broken, match="arrives"):
        check(scene, before)


def test_upkeep_ends_when_a_buff_that_expires_burns_the_last_energy():
    sap = skill("Sap", '<buff duration="1"><on event="end"><energy_loss amount="99"/></on></buff>')
    scene = stage([hero("Monk", "Keep")], [hero("Monk", "Sap")], skills=SKILLS["Keep"] + sap)
    scene.act(red_0="Keep > red_0", blue_0="Sap > red_0")
    scene.until(1)
    assert scene.red_0.energy == 0
    scene.act()
    assert scene.red_0.effects == {}
