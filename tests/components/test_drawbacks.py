"""What a skill costs its own side, and what a recast throws away: in the scores, and in the AIs' play."""

import pytest
from pytest import approx
from scripted.driving import drive
from staging import hero, skill, stage

from hb_env import feature_names, make_policy

TEMPTING = '<damage amount="500"/>'
DELAYED = '<on event="end"><damage type="fire" amount="100"/></on>'
DEADLY = {
    "alone": ('<damage amount="200" on="caster"/>', {}),
    "with a kill on offer": (TEMPTING + '<damage amount="200" on="caster"/>', {}),
    "in two parts": (TEMPTING + '<damage amount="100" on="caster"/>' * 2, {}),
    "in three kinds": (
        TEMPTING + '<damage amount="55" on="caster"/><lose_health amount="55" on="caster"/>',
        {"sacrifice": 9},
    ),
    "behind a test": (TEMPTING + '<when test="not_hexed"><damage amount="100" on="caster"/></when>' * 2, {}),
    "by chance": (TEMPTING + '<when test="chance" value="25"><damage amount="200" on="caster"/></when>', {}),
    "in an area": (TEMPTING + '<damage amount="200" on="allies" within="nearby" around="caster"/>', {}),
    "by degeneration": (TEMPTING + '<buff duration="8" on="caster"><regeneration pips="-10"/></buff>', {}),
    "later": (TEMPTING + '<buff duration="2" on="caster"><on event="end"><damage amount="200"/></on></buff>', {}),
}
"""To a caster with 150 health."""


@pytest.fixture(params=["utility", "planner"])
def policy(request):
    return make_policy(request.param)


def duel(impact, *, health=600, foe_health=600, gap=500, **properties):
    red, blue = [hero("Monk", "Probe", health=health)], [hero("monk", at=(gap, 0), health=foe_health)]
    return stage(red, blue, skills=skill("Probe", impact, **properties))


def utility(scene):
    return scene.battles.observe()[0][0, 0, feature_names().index("utility/slot_0/target_0")]


def test_a_drawback_counts_against_the_gain():
    scene = duel('<damage amount="200"/><damage amount="50" on="caster"/>', sacrifice=10)
    # A point of an unhurt hero's health weighs a half, and 300 of them score 1.
    assert scene.scores("red_0", "Probe > blue_0") == approx({"damage": 75 / 300, "lose_health": -30 / 300})
    assert utility(scene) == approx(45 / 300)


@pytest.mark.parametrize(
    "impact",
    [
        '<heal amount="50"/>',
        '<energy_loss amount="5" on="caster"/>',
        '<overcast amount="5" on="caster"/>',
        '<knock_down on="caster"/>',
        '<condition name="Bleeding" duration="5" on="caster"/>',
        '<disable skills="this" duration="30" on="caster"/>',
        '<buff duration="5" on="caster"><speed percent="-33"/></buff>',
        '<buff duration="5" on="caster"><armour amount="-20"/></buff>',
        '<buff duration="5" on="caster"><change what="damage_taken" percent="100"/></buff>',
    ],
)
def test_what_harms_the_caster_or_helps_a_foe_scores_below_0(impact):
    assert -1 < utility(duel(impact, foe_health=300)) < 0


def test_a_sacrifice_counts_in_full_where_the_spell_would_be_blocked():
    skills = skill("Veil", '<buff duration="9"><block against="spell" chance="100"/></buff>', target="self")
    skills += skill("Probe", TEMPTING, type="spell", sacrifice=10)
    scene = stage([hero("Monk", "Probe")], [hero("Monk", "Veil")], skills=skills)
    scene.use("blue_0", "Veil > blue_0")
    assert scene.scores("red_0", "Probe > blue_0") == approx({"damage": 0, "lose_health": -30 / 300})


def test_each_further_upkeep_counts_for_more():
    keep = skill("Keep", '<buff><armour amount="5"/></buff>', type="enchantment", target="ally", upkeep=1)
    scene, costs = stage([hero("Monk", "Keep")] * 4, [hero("monk")], skills=keep), []
    for number in range(3):
        costs.append(scene.scores("red_0", f"Keep > red_{number}")["energy_regeneration"])
        scene.use("red_0", f"Keep > red_{number}")
    assert costs[0] < 0 and costs == approx([costs[0] * 3 / left for left in (3, 2, 1)], abs=1e-6)  # Of 4 pips.


@pytest.mark.parametrize(("impact", "costs"), DEADLY.values(), ids=DEADLY)
def test_no_ai_uses_a_skill_that_may_kill_it(policy, impact, costs):
    scene = duel(impact, health=150, foe_health=400, **costs)
    assert utility(scene) == -1
    assert drive(policy, scene, 6)[0] == [] and scene.red_0.health == 150


@pytest.mark.parametrize(("impact", "costs"), list(DEADLY.values())[1:], ids=list(DEADLY)[1:])
def test_an_ai_that_can_bear_the_drawback_takes_the_kill(policy, impact, costs):
    scene = duel(impact, foe_health=400, **costs)
    assert drive(policy, scene, 3)[0] == ["Probe"] and scene.blue_0.health == 0 < scene.red_0.health


def test_the_planner_does_not_stake_its_life_on_a_heal_that_has_yet_to_land():
    skills = skill("Probe", DEADLY["in two parts"][0]) + skill("Mend", '<heal amount="400"/>', target="ally", cast=0.5)
    red = [hero("Monk", "Probe", health=150), hero("Monk", "Mend")]
    scene = stage(red, [hero("monk", at=(500, 0), health=400)], skills=skills)
    assert drive(make_policy("planner"), scene, 4)[0] == ["Probe"] and scene.red_0.deaths == 0


def test_a_recast_counts_the_ending_that_it_throws_away_the_more_the_sooner_that_is_due():
    scene = duel(f'<buff duration="12">{DELAYED}</buff>', type="hex", recharge=4)
    assert utility(scene) == approx(50 / 300)
    scene.use("red_0", "Probe > blue_0")
    scene.until(4)
    assert utility(scene) == approx(-50 / 300)
    scene.until(11)  # A second is left, and half a tick, of a cycle of 4 s.
    assert utility(scene) == approx(-50 / 300 * 4 / 1.125)


@pytest.mark.parametrize("cast", [0, 1])
@pytest.mark.parametrize(
    ("at_once", "lasting"),
    [("", ""), ('<damage amount="40"/>', ""), ('<damage amount="250"/>', ""), ("", '<regeneration pips="-10"/>')],
)
def test_a_delayed_hex_is_left_to_go_off(policy, at_once, lasting, cast):
    impact = f'{at_once}<buff duration="12">{lasting}{DELAYED}</buff>'
    tables = {"heroes": {"health": 2000}, "weapons": {"staff": {"damage": [0, 0]}}}
    skills = skill("Doom", impact, type="hex", recharge=10, cast=cast)
    scene = stage([hero("Monk", "Doom")], [hero("Monk", at=(500, 0))], skills=skills, **tables)
    assert drive(policy, scene, 11.75 + cast)[0] == ["Doom"]
    before = scene.blue_0.health
    assert drive(policy, scene, 5)[0] == ["Doom"]
    assert before - scene.blue_0.health >= 100 + (250 if "250" in at_once else 40 if at_once else 0)
