"""What the ranks of a primary attribute give by themselves."""

import pytest
from pytest import approx
from staging import hero, skill, stage
from trials import dummy, trial


def ranked(profession, attribute, rank, *bar, **more):
    """Equipment adds 2 ranks."""
    return hero(profession, *bar, attributes={attribute: rank - 2}, **more)


def figures(entry, field):
    return {each["name"]: each[field] for each in trial([entry]).red_0.skills if each["name"]}


def test_fast_casting_speeds_mesmer_spells_and_other_spells_of_2_s_or_more():
    bar = ("Conjure Phantasm", "Immolate", "Rodgort's Invocation", "Ether Signet")
    times = figures(ranked("Mesmer", "Fast Casting", 10, *bar, secondary="Elementalist"), "cast_s")
    assert times == approx(dict(zip(bar, (0.63, 1, 2 * 0.63, 1), strict=True)), abs=1e-3)


def test_expertise_lowers_the_cost_of_attacks_and_of_ranger_skills():
    bar = ("Apply Poison", "Bull's Strike", "Balanced Stance")
    costs = figures(ranked("Ranger", "Expertise", 10, *bar, secondary="Warrior"), "energy_cost")
    assert costs == dict(zip(bar, (15 * 0.6, 5 * 0.6, 5), strict=True))


def test_mysticism_lowers_the_cost_of_dervish_enchantments_alone():
    bar = ("Mirage Cloak", "Guardian", "Imbue Health")
    costs = figures(ranked("Dervish", "Mysticism", 5, *bar, secondary="Monk"), "energy_cost")
    assert costs == dict(zip(bar, (8, 5, 10), strict=True))


def test_spawning_power_lengthens_weapon_spells():
    scene = trial([ranked("Ritualist", "Spawning Power", 10, "Nightmare Weapon")])
    scene.use("red_0", "Nightmare Weapon > red_0")
    assert scene.red_0.effects == {"Nightmare Weapon": approx(12 * 1.4)}


@pytest.mark.parametrize(("rank", "allies", "gained"), [(13, 0, 2), (13, 1, 4), (13, 3, 6), (4, 3, 2)])
def test_leadership_gives_2_energy_for_each_ally_in_a_shout_up_to_half_the_rank(rank, allies, gained):
    paragon = ranked("Paragon", "Leadership", rank, '"Go for the Eyes!"', energy=0, adrenaline=9)
    scene = trial([paragon, *(dummy(at=(0, 1012 + (number >= allies))) for number in range(3))])
    scene.use("red_0", '"Go for the Eyes!" > red_0')
    assert scene.red_0.energy == gained


@pytest.mark.parametrize(("rank", "energy"), [(3, 1), (7, 1), (8, 2), (13, 3)])
def test_critical_strikes_add_1_percent_for_each_rank_and_energy_for_a_critical_hit(rank, energy):
    assassin = ranked("Assassin", "Critical Strikes", rank, weapon="sword", energy=0)
    scene = stage([assassin], [hero("Monk")], matches=4000, professions={"Assassin": {"energy_pips": 0}})
    scene.act(red_0="attack blue_0")
    scene.until(1.5)
    gained = scene.across_matches("red_0", "energy")
    assert set(gained) == {0, energy} and (gained > 0).mean() == approx(rank / 100, abs=0.015)


def test_soul_reaping_gives_the_rank_in_energy_for_three_deaths_nearby_in_15_s():
    reaper = ranked("Necromancer", "Soul Reaping", 5, "Slay", energy=0)
    foes = [dummy(at=(2509, 0)), dummy(at=(2508, 0)), dummy(), dummy()]
    scene, energies = trial([reaper, dummy(), dummy()], foes, rules={"respawn_s": 600}), []
    for victim in ("blue_0", "blue_1", "blue_2"):
        scene.use("red_0", f"Slay > {victim}")
        energies.append(scene.red_0.energy)
    for victim in ("red_1", "red_2"):
        scene.use("blue_3", f"Slay > {victim}")
        energies.append(scene.red_0.energy)
    scene.wait(15)
    scene.use("red_0", "Slay > blue_3")
    assert [*energies, scene.red_0.energy] == [0, 5, 10, 15, 15, 20]


def test_leadership_counts_the_others_for_a_shout_that_leaves_out_its_user():
    call = skill("Call", '<heal amount="1" on="other_allies" within="earshot"/>', type="shout", target="self")
    scene = trial([ranked("Paragon", "Leadership", 14, "Call", energy=0), dummy(), dummy()], skills=call)
    scene.use("red_0", "Call > red_0")
    assert scene.red_0.energy == 4
