"""Each score moves the right way, and the block score gives its exact figures."""

import re
from pathlib import Path

import pytest
from pytest import approx
from staging import hero, skill, stage

from hb_env.components import COMPONENTS
from hb_env.engine.terms import Role


def attacked_by(count, defender="monk"):
    scene = stage([hero(defender)], [hero("warrior")] * 3)
    scene.act(**{f"blue_{number}": "attack red_0" for number in range(count)})
    return scene


@pytest.mark.parametrize(("attackers", "score"), [(0, 0), (1, 0.4167), (2, 0.8333), (3, 1)])
def test_guardians_block_score(attackers, score):
    assert attacked_by(attackers).scores("red_0", "Guardian > red_0") == {"block": approx(score, abs=5e-5)}


@pytest.mark.parametrize(
    ("build", "name", "p", "d"), [("monk", "Disciplined Stance", 0.75, 3), ("elementalist", "Mirage Cloak", 0.61, 4)]
)
def test_the_block_formula_holds_for_other_skills(build, name, p, d):
    assert attacked_by(1, build).scores("red_0", f"{name} > red_0")["block"] == approx(p * d / 1.5 * p / 2)


def test_a_spell_block_counts_the_foes_that_cast_at_the_recipient():
    veil = skill("Veil", '<buff duration="5"><block against="spell" chance="50"/></buff>', target="self")
    scene = stage([hero("monk", "Veil")], [hero("warrior"), hero("warrior"), hero("elementalist")], skills=veil)
    scene.act(blue_0="attack red_0", blue_1="attack red_0", blue_2="Immolate > red_0")
    assert scene.scores("red_0", "Veil > red_0") == {"block": approx(0.4167, abs=5e-5)}


def lasting(inside):
    return f'<buff duration="8">{inside}</buff>'


def rated(impact, target, *, start=None, does="carry on", attackers=0, own=None, **properties):
    """red_0's score for a skill on a foe or an ally, which starts and acts as given. It is by default a Monk.

    `own` is how red_0 starts.
    """
    subject = {"build": "monk", "position": (500, 0)} | (start or {})
    own, other = hero("Monk", "Probe", weapon="sword", **({"health": 300} | (own or {}))), hero("warrior")
    red, blue, name = ([own], [subject], "blue_0") if target == "foe" else ([own, subject], [other] * 3, "red_1")
    scene = stage(red, blue, skills=skill("Probe", impact, target=target, **properties))
    scene.act(**{name: does.format(name)}, **{f"blue_{number}": f"attack {name}" for number in range(attackers)})
    return sum(scene.scores("red_0", f"Probe > {name}").values())


def health(amount):
    return {"start": {"health": amount}}


def suffering(**conditions):
    return {"start": {"conditions": conditions}}


WARRIOR, FULL = {"start": {"build": "warrior"}}, {"start": {"build": "warrior", "adrenaline": 10}}
CASTING, RUNNING = {"does": "Guardian > {}"}, {"does": "walk north"}
ATTACKED = [{}, {"attackers": 1}, {"attackers": 2}]
ENERGIES = [{"start": {"energy": amount}} for amount in (40, 35, 20, 5)]
REVERSING = {"start": {"bar": ["Reversal of Fortune"]}, "does": "Reversal of Fortune > {}"}
SICK, FAR = {"own": {"conditions": {"Blind": 9, "Poison": 9}}}, {"start": {"position": (4000, 0)}}
RISING = [
    # A component, its target, and scenes in order of need. In the first it would change nothing.
    ('<damage amount="10"/>', "foe", [REVERSING, {}, health(300), health(10)]),
    ('<damage type="fire" amount="10"/>', "foe", [REVERSING, WARRIOR, {}]),
    ('<steal amount="10"/>', "foe", [REVERSING, {}, health(300), health(10)]),
    ('<bonus_damage amount="30"/>', "foe", [health(2), {}, health(300), health(30)]),
    ('<heal amount="100"/>', "ally", [{}, health(580), health(400), health(50)]),
    ('<heal amount="50"/>', "ally", [{}, health(20), health(20) | {"attackers": 1}]),
    ('<energy amount="10"/>', "ally", ENERGIES),
    ('<adrenaline amount="3"/>', "ally", [FULL, {"start": {"build": "warrior", "adrenaline": 4}}, WARRIOR]),
    ('<condition name="Burning" duration="5"/>', "foe", [suffering(Burning=9), suffering(Burning=2), {}]),
    ('<condition name="Poison" duration="5"/>', "foe", [suffering(Burning=9, Bleeding=9), suffering(Burning=9), {}]),
    ('<condition name="Dazed" duration="5"/>', "foe", [WARRIOR, suffering(Dazed=2), {}]),
    ('<condition name="Blind" duration="5"/>', "foe", [suffering(Blind=9), {}, WARRIOR]),
    ('<condition name="Crippled" duration="5"/>', "foe", [suffering(Crippled=9), health(300), RUNNING]),
    ('<condition name="Deep Wound" duration="5"/>', "foe", [suffering(Deep_Wound=9), health(480), {}]),
    ('<remove what="condition"/>', "ally", [{}, suffering(Bleeding=9), suffering(Burning=9)]),
    ('<remove what="enchantment"/>', "foe", [{}, {"does": "Shielding Hands > {}"}]),
    ("<interrupt/>", "foe", [{}, {"does": "attack red_0"}, CASTING]),
    ("<knock_down/>", "foe", [{"does": "Balanced Stance > {}"}, {}, CASTING]),
    ('<disable skills="spells" duration="5"/>', "foe", [WARRIOR, {"does": "Shielding Hands > {}"}, {}]),
    ("<teleport/>", "foe", [{"start": {"position": (90, 0)}}, {}, {"start": {"position": (1000, 0)}}]),
    ('<recharge percent="50" on="caster"/>', "foe", [{}, {"recharge": 10}, {"recharge": 30}]),
    (lasting('<block chance="30"/>'), "ally", ATTACKED),
    (lasting('<armour amount="20"/>'), "ally", ATTACKED),
    (lasting('<reduce_damage amount="10"/>'), "ally", ATTACKED),
    (lasting('<cap_damage percent="10"/>'), "ally", ATTACKED),
    (lasting('<reverse_damage amount="10"/>'), "ally", ATTACKED),
    (lasting('<immune to="knock_down"/>'), "ally", ATTACKED),
    (lasting('<regeneration pips="5"/>'), "ally", [{}, health(580), health(300)]),
    (lasting('<regeneration pips="-5"/>'), "foe", [suffering(Burning=9, Poison=9), suffering(Burning=9), {}]),
    (lasting('<speed percent="25"/>'), "ally", [{}, RUNNING]),
    (lasting('<speed percent="-50"/>'), "foe", [suffering(Crippled=9) | RUNNING, RUNNING]),
    (lasting('<attack_speed percent="33"/>'), "ally", [{}, {"does": "attack blue_0"}]),
    (lasting('<discount amount="5"/>'), "ally", [WARRIOR, ENERGIES[0], ENERGIES[3]]),
    (lasting('<on event="spell"><damage amount="20"/></on>'), "foe", [WARRIOR, {}]),
    ('<lose_health amount="50"/>', "foe", [{"needs": "hexed"}, {}, health(300), health(50)]),
    ('<overcast amount="10"/>', "foe", [{"needs": "hexed"}, ENERGIES[1], ENERGIES[0]]),
    ("<spread/>", "foe", [SICK | suffering(Blind=20, Poison=20), SICK | suffering(Blind=20), SICK]),
    ('<on event="strike"><strike what="unblockable"/></on>', "foe", [{}, {"does": "Disciplined Stance > {}"}]),
    ('<on event="blocked"><damage amount="20"/></on>', "foe", [{}, {"does": "Disciplined Stance > {}"}]),
    (
        lasting('<alter what="cast" skills="spell" amount="-50"/>'),
        "ally",
        [WARRIOR, {"start": {"bar": ["Guardian"]}}, {}],
    ),
    (lasting('<alter what="recharge" amount="50"/>'), "foe", [FAR, {"start": {"position": (2000, 0)}}, {}]),
    (lasting('<change what="damage_taken" percent="-25"/>'), "ally", ATTACKED),
    (lasting('<change what="healing_taken" percent="-50"/>'), "foe", [{}, health(400), health(100)]),
    (lasting('<change what="miss_chance" percent="50"/>'), "foe", [FAR, {}, WARRIOR]),
    (lasting('<max_health amount="100"/>'), "ally", [FAR, {}, health(200)]),
    (lasting('<on event="spell"><hinder/></on>'), "foe", [WARRIOR, FAR, {}]),
    ('<when test="moving"><damage amount="20"/></when>', "foe", [{}, RUNNING]),
    (
        '<for_each count="condition"><damage amount="20"/></for_each>',
        "foe",
        [{}, suffering(Blind=9), suffering(Blind=9, Dazed=9)],
    ),
]


@pytest.mark.parametrize(("impact", "target", "scenes"), RISING, ids=[case[0] for case in RISING])
def test_a_score_is_0_where_it_would_do_nothing_and_rises_with_the_need(impact, target, scenes):
    kind = {"type": "attack"} if "bonus_damage" in impact or impact.startswith("<on ") else {}
    scores = [rated(impact, target, **scene, **kind) for scene in scenes]
    assert scores[0] == 0 and scores == sorted(set(scores)) and scores[-1] <= 1


def test_energy_loss_scores_only_the_energy_that_is_there():
    scene = stage([hero("Mesmer", "Power Leak", "Energy Burn")], [hero("monk", energy=each) for each in (0, 0.5, 9)])
    none, some, plenty = (scene.scores("red_0", f"Energy Burn > blue_{number}") for number in range(3))
    assert none == {"energy_loss": 0, "damage": 0}
    assert all(0 < some[tag] < plenty[tag] for tag in none)


def test_resurrection_scores_the_wait_that_it_saves_and_0_once_the_hero_would_be_back_first():
    skills = skill("Slay", '<damage amount="999"/>') + "".join(
        skill(name, f'<resurrect health="{share}" energy="0"/>', target="dead_ally", cast=3)
        for name, share in (("Whole", 100), ("Frail", 25))
    )
    red = [hero("Monk", "Whole", "Frail"), hero("monk")]
    scene = stage(red, [hero("Monk", "Slay")], skills=skills, rules={"respawn_s": 15})
    assert scene.battles.utilities(0, "red_0") == {}
    scene.use("blue_0", "Slay > red_1")
    # 12 s of waiting and 8 s of walking, at 12 health each; and 0.4 + 0.6 × 0.25 of that for a quarter of the health.
    assert scene.scores("red_0", "Whole > red_1") == {"resurrect": approx(240 / 300)}
    assert scene.scores("red_0", "Frail > red_1") == {"resurrect": approx(0.55 * 240 / 300)}
    scene.wait(12)
    assert scene.scores("red_0", "Whole > red_1") == {"resurrect": 0}


WORTHLESS = ['<imbue type="fire"/>', '<on event="damaged"><renew/></on>', '<on event="damaged"><spend/></on>']


@pytest.mark.parametrize("inside", WORTHLESS)
def test_what_only_steers_a_buff_adds_nothing_to_its_score(inside):
    armour = '<armour amount="20"/>'
    assert rated(lasting(armour + inside), "ally", attackers=2) == rated(lasting(armour), "ally", attackers=2) > 0


def test_every_component_has_such_a_case_or_a_test_file_of_its_own():
    staged = "".join(case[0] for case in RISING) + "".join(WORTHLESS) + "<energy_loss <resurrect "
    staged += "".join(f"<{file.stem.removeprefix('test_')} " for file in Path(__file__).parent.glob("test_*.py"))
    assert [
        tag for tag, each in COMPONENTS.items() if each.role == Role.WORTH and not re.search(f"<{tag}[ /]", staged)
    ] == []


def test_damage_past_the_kill_counts_for_nothing():
    assert rated('<damage amount="50"/>', "foe", **health(40)) == rated('<damage amount="500"/>', "foe", **health(40))


def test_a_second_heal_scores_only_the_wound_that_the_first_leaves():
    assert rated('<heal amount="60"/>' * 2, "ally", **health(560)) == rated(
        '<heal amount="60"/>', "ally", **health(560)
    )


def test_two_bonuses_that_kill_only_together_score_the_kill():
    halves, whole = '<bonus_damage amount="30"/>' * 2, '<bonus_damage amount="60"/>'
    assert rated(halves, "foe", type="attack", **health(55)) == approx(rated(whole, "foe", type="attack", **health(55)))


def test_an_interrupt_scores_0_if_the_cast_will_be_over_before_it_lands():
    assert rated("<interrupt/>", "foe", **CASTING, cast=1) == 0 < rated("<interrupt/>", "foe", **CASTING, cast=0.5)


def test_a_buff_that_is_up_scores_0_until_its_last_second_for_each_ally_with_the_skill():
    scene = stage([hero("monk"), hero("monk", "Guardian")], [hero("warrior")])
    scene.use("red_0", "Guardian > red_0", blue_0="attack red_0")
    scene.until(4.75)
    assert scene.scores("red_0", "Guardian > red_0") == scene.scores("red_1", "Guardian > red_0") == {"block": 0}
    scene.until(5)
    assert scene.scores("red_1", "Guardian > red_0")["block"] > 0


def test_glowing_gaze_scores_more_on_a_burning_foe_and_more_again_when_energy_is_short():
    red, blue = (
        [hero("elementalist"), hero("elementalist", energy=8)],
        [hero("monk"), hero("monk", conditions={"Burning": 5})],
    )
    scene = stage(red, blue)
    pairs = [("red_1", "blue_0"), ("red_0", "blue_1"), ("red_1", "blue_1")]
    unburnt, rested, short = (scene.scores(own, f"Glowing Gaze > {foe}") for own, foe in pairs)
    assert 0 == unburnt["energy"] < rested["energy"] < short["energy"]
    assert unburnt["damage"] == rested["damage"] == short["damage"] > 0


def test_area_damage_scores_each_foe_that_it_reaches():
    scene = stage([hero("Elementalist", "Fireball")], [hero("monk", at=(x, 0)) for x in (500, 666, 900)])
    pair, _, alone = (scene.scores("red_0", f"Fireball > blue_{number}")["damage"] for number in range(3))
    assert pair == approx(2 * alone, abs=1e-6) and alone > 0


def test_an_attack_skill_scores_less_on_a_foe_that_blocks():
    scene = stage([hero("warrior")], [hero("monk"), hero("monk")])
    scene.use("blue_0", "Guardian > blue_0")
    guarded, open_ = (scene.scores("red_0", f"Barbed Spear > blue_{number}")["condition"] for number in range(2))
    assert guarded == approx(open_ / 2) and open_ > 0


def test_a_caster_does_not_count_on_attacking_as_its_own_cast_lands():
    scene = stage([hero("monk", health=300), hero("monk", health=300)], [hero("warrior")])
    scene.act(red_0="attack blue_0", red_1="attack blue_0")
    itself, other = (scene.scores("red_0", f"Signet of Rejuvenation > red_{number}")["heal"] for number in range(2))
    assert other == approx(2 * itself)


@pytest.mark.parametrize("container", ["zone", "buff"])
def test_each_pulse_over_an_area_scores_on_each_foe_in_it(container):
    storm = (
        f'<{container} on="foes" within="area" duration="5"><on event="pulse"><damage amount="20"/></on></{container}>'
    )
    blue = [hero("monk", at=(x, 0)) for x in (500, 600, 1100)]
    scene = stage([hero("Monk", "Storm")], blue, skills=skill("Storm", storm))
    # Five pulses of 20, at half weight on the unhurt.
    assert [scene.scores("red_0", f"Storm > blue_{n}")["damage"] for n in (0, 2)] == approx([100 / 300, 50 / 300])


def test_a_pulse_that_spends_its_buff_counts_once():
    once = lasting('<on event="pulse"><damage amount="20"/><spend/></on>')
    assert rated(once, "foe") == rated('<damage amount="20"/>', "foe")


def test_a_buff_that_its_bearers_next_attack_ends_counts_for_less():
    brief = '<buff duration="8" until="attack"><armour amount="20"/></buff>'
    whole = rated(lasting('<armour amount="20"/>'), "ally", attackers=1)
    assert rated(brief, "ally", attackers=1) == approx(whole * 3 / 8, abs=1e-6)  # An attack is expected within 3 s.


@pytest.mark.parametrize(
    ("ward", "impact"),
    [
        ('<immune to="Blind"/>', '<condition name="Blind" duration="5"/>'),
        ('<block against="melee_attack" chance="100"/>', '<bonus_damage amount="20"/>'),
    ],
)
def test_what_a_foes_buff_would_stop_scores_0(ward, impact):
    skills = skill("Ward", lasting(ward), target="self") + skill("Blow", impact, type="attack")
    scene = stage([hero("Monk", "Blow", weapon="sword")], [hero("Monk", "Ward")] * 2, skills=skills)
    scene.use("blue_0", "Ward > blue_0")
    warded, bare = (sum(scene.scores("red_0", f"Blow > blue_{number}").values()) for number in range(2))
    assert warded == 0 < bare
