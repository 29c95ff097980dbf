"""The standard Elementalist: Fire Magic 14, Energy Storage 10, Earth Prayers 8. It regains 4/3 energy a second."""

import pytest
from pytest import approx
from staging import hero, skill, stage


def against_a_monk(*bar, foe=None, matches=1, **start):
    return stage([hero("elementalist", *bar, at=(-500, 0), **start)], [hero("monk", **foe or {})], matches=matches)


def cast(scene, name, target="red_0"):
    """Waits out any aftercast first. Returns the change in the caster's energy, less what it regained meanwhile."""
    scene.wait(scene.red_0.busy_for)
    energy, time = scene.red_0.energy, scene.time
    scene.use("red_0", f"{name} > {target}")
    return scene.red_0.energy - energy - (scene.time - time) * 4 / 3


@pytest.mark.parametrize(("foe_energy", "refund"), [(14, 8), (16, 0)])
def test_mind_blast_deals_57_and_gives_8_energy_if_the_caster_has_more_after_paying(foe_energy, refund):
    scene = against_a_monk(energy=20, foe={"energy": foe_energy})
    assert cast(scene, "Mind Blast", "blue_0") == approx(-5 + refund, abs=1e-3)
    assert scene.blue_0.health == 600 - 57


def test_immolate_deals_71_and_burning_for_3_s():
    scene = against_a_monk()
    scene.use("red_0", "Immolate > blue_0")
    assert (scene.blue_0.health, scene.blue_0.conditions) == (600 - 71, {"Burning": 3})
    scene.wait(4)
    assert (scene.blue_0.health, scene.blue_0.conditions) == (600 - 71 - 3 * 14, {})


@pytest.mark.parametrize(("before", "drained", "refund"), [({}, 0, 0), ({"Poison": 5}, 8, 0), ({"Burning": 5}, 14, 10)])
def test_glowing_gaze_deals_47_and_gives_10_energy_on_a_burning_foe(before, drained, refund):
    scene = against_a_monk(energy=20, foe={"conditions": before})
    assert cast(scene, "Glowing Gaze", "blue_0") == approx(-5 + refund, abs=1e-3)
    assert scene.blue_0.health == 600 - 47 - drained


def test_aura_of_restoration_gives_1_energy_and_heals_4_times_the_cost_of_each_spell():
    scene = against_a_monk(energy=40, health=300)
    assert cast(scene, "Aura of Restoration") == approx(-5, abs=1e-3)
    assert (scene.red_0.health, scene.red_0.effects) == (300, {"Aura of Restoration": 60})
    assert cast(scene, "Immolate", "blue_0") == approx(-10 + 1, abs=1e-3)
    assert scene.red_0.health == 340
    assert cast(scene, "Glyph of Lesser Energy") == approx(-5, abs=1e-3), "a glyph is no spell"
    assert scene.red_0.health == 340
    assert cast(scene, "Fire Attunement") == approx(0 + 1, abs=1e-3)
    assert scene.red_0.health == 380, "the base cost counts"


def test_glyph_of_lesser_energy_takes_15_off_the_next_2_spells():
    scene = against_a_monk("Glyph of Lesser Energy", "Rodgort's Invocation", "Immolate", "Fireball", energy=40)
    assert cast(scene, "Glyph of Lesser Energy") == approx(-5, abs=1e-3)
    assert scene.red_0.effects == {"Glyph of Lesser Energy": 15}
    changes = [cast(scene, name, "blue_0") for name in ("Rodgort's Invocation", "Immolate", "Fireball")]
    assert changes == approx([-10, 0, -10], abs=1e-3)


def test_glyph_of_lesser_energy_makes_a_spell_affordable_until_it_expires():
    scene = stage([hero("elementalist", energy=5)], [hero("monk")], professions={"Elementalist": {"energy_pips": 0}})
    scene.use("red_0", "Glyph of Lesser Energy > red_0")
    scene.wait(14.75)
    assert "Immolate > blue_0" in scene.legal("red_0")
    scene.wait(0.25)
    assert "Immolate > blue_0" not in scene.legal("red_0")


def test_fire_attunement_gives_1_energy_and_30_percent_of_a_fire_skills_base_cost():
    scene = against_a_monk(energy=40)
    assert cast(scene, "Fire Attunement") == approx(-10, abs=1e-3)
    assert scene.red_0.effects == {"Fire Attunement": 52}
    assert cast(scene, "Glowing Gaze", "blue_0") == approx(-5 + 1 + 1.5, abs=1e-3)
    assert cast(scene, "Mystic Regeneration") == approx(-10, abs=1e-3), "it is not of Fire Magic"
    cast(scene, "Glyph of Lesser Energy")
    assert cast(scene, "Immolate", "blue_0") == approx(0 + 1 + 3, abs=1e-3)


def test_mystic_regeneration_gives_3_pips_per_enchantment_itself_included():
    scene = against_a_monk(health=100)
    cast(scene, "Mystic Regeneration")
    assert scene.red_0.effects == {"Mystic Regeneration": 13}
    scene.wait(1)
    assert scene.red_0.health == 100 + 6
    cast(scene, "Aura of Restoration")
    health = scene.red_0.health
    scene.wait(1)
    assert scene.red_0.health == health + 12


def test_mystic_regeneration_counts_8_enchantments_at_most():
    ward = skill("Ward", '<buff duration="30"><armour amount="1"/></buff>' * 9, type="enchantment", target="self")
    red = [hero("elementalist", "Mystic Regeneration", "Ward", health=100)]
    scene = stage(red, [hero("monk")], skills=ward, rules={"most_pips": 100})
    cast(scene, "Ward")
    cast(scene, "Mystic Regeneration")
    scene.wait(1)
    assert scene.red_0.health == 100 + 8 * 6


def test_mirage_cloak_deals_26_earth_damage_to_nearby_foes_at_once():
    blue = [hero("monk", at=(252, 0)), hero("monk", at=(253, 0)), hero("warrior", at=(0, 50))]
    scene = stage([hero("elementalist"), hero("monk")], blue)
    scene.act(red_0="Mirage Cloak > red_0")
    assert (scene.red_0.effects, scene.red_0.activity) == ({"Mirage Cloak": 3.75}, "idle")
    assert (scene.red_1.health, scene.blue_0.health, scene.blue_1.health) == (600, 600 - 26, 600)
    assert scene.blue_2.health == approx(630 - 26 * 2 ** (-36 / 40))


def test_mirage_cloak_blocks_61_percent_of_attacks():
    scene = against_a_monk(matches=4000)
    scene.act(red_0="Mirage Cloak > red_0", blue_0="attack red_0")
    scene.until(1.75)
    assert (scene.across_matches("red_0", "health") == 600).mean() == approx(0.61, abs=0.025)
