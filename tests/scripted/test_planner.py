"""Look-ahead, the blackboard and explanations, on staged scenes."""

import numpy as np
import pytest
from scripted.driving import choices, drive, play, tactician
from staging import hero, skill, stage

from hb_baselines.evaluation import evaluate
from hb_baselines.synergies import find_synergies
from hb_env import Battles, make_policy
from hb_env.content.catalogue import shipped_catalogue
from hb_env.content.skill_files import read_skills

CENTRE = {"centre_pips": 2}
FOE = [hero("monk", at=(800, 0))]
NEW_SKILLS = skill("Smear", '<condition name="Poison" duration="4"/>', type="spell", cast=1, recharge=20) + skill(
    "Reap",
    '<damage amount="60"/><when test="has_condition" value="Poison"><damage amount="200"/></when>',
    type="spell",
    cast=1,
    recharge=20,
)


def first_skills(policy, red, blue=FOE, seconds=6, **scenario):
    return drive(policy, stage(red, blue, arena=CENTRE, **scenario), seconds)[0][:2]


def test_immolate_goes_before_glowing_gaze_when_energy_is_short():
    """Alone, neither is worth its energy; the gaze pays for both."""
    red = [hero("elementalist", "Glowing Gaze", "Immolate", energy=35)]
    assert first_skills(tactician(), red) == ["Immolate", "Glowing Gaze"]
    assert first_skills(make_policy("utility"), red)[:1] != ["Immolate"]


def test_barbed_spear_is_planned_with_maiming_spear_after_it():
    scene = stage([hero("warrior", "Maiming Spear", "Barbed Spear", adrenaline=2)], [hero("axeman", at=(500, 0))])
    scene.battles.set_flags([0, 0], heroes=["red_0"])
    plan = tactician().explain(scene.battles, 0, "red_0")["chosen"]
    assert plan["actions"] == ["Barbed Spear > blue_0", "Maiming Spear > blue_0"]
    drive(tactician(), scene, 3.5)
    assert set(scene.blue_0.conditions) == {"Bleeding", "Crippled"}


def test_the_glyph_goes_before_the_dear_spell():
    red = [hero("elementalist", "Immolate", "Glyph of Lesser Energy", energy=20)]
    assert first_skills(tactician(), red) == ["Glyph of Lesser Energy", "Immolate"]


def test_two_skills_that_exist_only_here_are_combined():
    red = [hero("elementalist", "Reap", "Smear")]
    assert first_skills(tactician(), red, skills=NEW_SKILLS) == ["Smear", "Reap"]
    assert first_skills(make_policy("utility"), red, skills=NEW_SKILLS)[0] == "Reap"


@pytest.mark.parametrize("shares_plans, target", [(True, "blue_0"), (False, "blue_1")])
def test_one_heros_set_up_serves_anothers_follow_up(shares_plans, target):
    """Red 0 has begun to poison the whole foe. Without knowing that, the wounded one is the better target."""
    blue = [hero("monk", at=(800, 0)), hero("monk", at=(800, 0), health=450)]
    scene = stage([hero("elementalist", "Smear"), hero("elementalist", "Reap")], blue, skills=NEW_SKILLS, arena=CENTRE)
    scene.act(red_0="Smear > blue_0")
    assert choices(tactician(shares_plans=shares_plans), scene, heroes=["red_1"])[1] == f"Reap > {target}"


@pytest.mark.parametrize("shares_plans, action", [(True, "attack"), (False, "Reap")])
def test_a_follow_up_waits_for_a_set_up_that_is_only_planned(shares_plans, action):
    """Both choose in one step, so only the blackboard tells of the poison. Cast at once, Reap could land before it."""
    red = [hero("elementalist", "Smear"), hero("elementalist", "Reap")]
    scene = stage(red, FOE * 2, skills=NEW_SKILLS, arena=CENTRE)
    first, second = choices(tactician(shares_plans=shares_plans), scene)[:2]
    assert first == "Smear > blue_0" and second.split()[0] == action


@pytest.mark.parametrize("shares_plans, heals", [(True, 1), (False, 2)])
def test_two_healers_spend_one_heal_on_one_wound(shares_plans, heals):
    red = [hero("monk", "Word of Healing")] * 2 + [hero("warrior", health=530)]
    scene = stage(red, FOE, arena=CENTRE)
    assert choices(tactician(shares_plans=shares_plans), scene).count("Word of Healing > red_2") == heals


def test_a_dazed_healer_begins_no_spell_that_a_hit_would_stop():
    """Dazed, the heal takes 1.5 s, and the spear that is on its way lands within 1.25 s. No hit stops a signet."""
    monk = hero("monk", "Word of Healing", "Signet of Rejuvenation", conditions={"Dazed": 20})
    scene = stage([monk, hero("warrior", health=200)], [hero("warrior", at=(800, 0))], arena=CENTRE)
    scene.battles.set_flags([0, 0], heroes=["red_0"])
    scene.act(blue_0="attack red_0")
    assert choices(make_policy("utility"), scene)[0] == "Word of Healing > red_1"
    assert choices(tactician(), scene)[0] == "Signet of Rejuvenation > red_1"


def test_a_cast_that_outlasts_the_look_ahead_is_not_taken_for_lost():
    slow = skill("Slow Doom", '<damage amount="250"/>', type="spell", cast=6, recharge=20)
    scene = stage([hero("elementalist", "Slow Doom")], FOE, skills=slow, arena=CENTRE)
    assert choices(tactician(), scene)[0] == "Slow Doom > blue_0"


@pytest.mark.parametrize("cast, answer", [("Doom", "Hush"), ("Nip", "Zap")])
def test_a_cast_is_interrupted_if_it_is_dangerous(cast, answer):
    """The interrupt's own score is the same for both, and lower than that of the damage."""
    skills = skill("Hush", "<interrupt/>", type="spell", cast=0.25, recharge=20)
    for name, amount, cast_s in [("Zap", 250, 0.25), ("Doom", 550, 3), ("Nip", 5, 3)]:
        skills += skill(name, f'<damage amount="{amount}"/>', type="spell", cast=cast_s, recharge=20)
    red, blue = [hero("elementalist", "Hush", "Zap")], [hero("elementalist", "Doom", "Nip", at=(800, 0))]
    scene = stage(red, blue, skills=skills, arena=CENTRE)
    scene.act(blue_0=f"{cast} > red_0")
    assert choices(tactician(set_up_cost=1000), scene)[0] == f"{answer} > blue_0"
    assert choices(make_policy("utility"), scene)[0] == "Zap > blue_0"


@pytest.mark.parametrize("order, is_raised", [("Doom > red_0", True), ("attack red_0", False)])
def test_a_guard_is_kept_for_the_blow_that_it_stops(order, is_raised):
    guard = '<buff duration="2"><block against="attack_skill" chance="100"/></buff>'
    skills = skill("Guard", guard, type="stance", target="self", energy=10, recharge=20)
    skills += skill("Doom", '<bonus_damage amount="200"/>', type="attack")
    red, blue = [hero("warrior", "Guard", energy=10)], [hero("warrior", "Doom", at=(800, 0))]
    scene = stage(red, blue, skills=skills, arena=CENTRE)
    scene.act(red_0="attack blue_0", blue_0=order)
    assert choices(tactician(), scene)[0].startswith("Guard") == is_raised


def test_damage_lands_on_one_wounded_foe_together():
    blue = [hero("monk", at=(800, 0), health=200)] * 3
    scene = stage([hero("elementalist", "Mind Blast")] * 3, blue, arena=CENTRE)
    scene.act(red_0="Mind Blast > blue_2")
    assert choices(tactician(), scene, heroes=["red_1", "red_2"])[1:3] == ["Mind Blast > blue_2"] * 2


def test_the_real_dice_and_the_foes_plans_are_never_read():
    planner = make_policy("planner")
    battles = play(Battles("hero_battle", 8), planner, planner, 60)
    for _ in range(20):
        before = battles.snapshot()
        matches = battles._batch.matches
        matches["dice"]["state"] += 12345
        matches["plans"]["actions"][:, 4:], matches["plans"]["post"][:, 4:] = 1, 15
        matches["heroes"]["orders"]["slot"][:, 4:] = -1
        battles.set_flags([100, 100], heroes=[5, 6])
        blinded = planner.act(battles, 0)
        battles.restore(before)
        assert np.array_equal(planner.act(battles, 0), blinded)
        play(battles, planner, planner, 1)


def test_an_explanation_gives_the_plans_their_components_and_the_blackboard():
    red = [hero("elementalist", "Reap", "Smear"), hero("warrior")]
    scene, planner = stage(red, FOE, skills=NEW_SKILLS, arena=CENTRE), tactician()
    before = scene.battles._batch.matches.tobytes()
    reasons = planner.explain(scene.battles, 0, "red_0")
    assert scene.battles._batch.matches.tobytes() == before
    assert reasons["chosen"]["actions"] == ["Smear > blue_0", "Reap > blue_0"]
    assert reasons["chosen"]["components"] == scene.scores("red_0", "Smear > blue_0")
    runner_up = reasons["runners_up"][0]
    assert runner_up["actions"][0] == "Reap > blue_0" and runner_up["value"] < reasons["chosen"]["value"]
    assert runner_up["components"]["damage"] == pytest.approx(60 * 0.5 / 300)  # a whole hero's health counts half
    steps = reasons["blackboard"]["red_0"]["steps"]
    assert steps == [{"action": "Smear > blue_0", "at": 0}, {"action": "Reap > blue_0", "at": 1.75}]
    assert reasons["blackboard"]["red_1"]["post"] == "go to shrine 0"


def test_a_synergy_of_skills_from_a_users_file_is_found(tmp_path):
    (path := tmp_path / "new.xml").write_text(f'<skills version="1">{NEW_SKILLS}</skills>')
    catalogue = shipped_catalogue().extended(read_skills(path))
    pairs = find_synergies({"primary": "Necromancer", "bar": ["Reap", "Smear"]}, catalogue)
    assert pairs == [{"first": "Smear", "then": "Reap", "gain": pytest.approx(200 * 0.7)}]  # at 80% of its health


def test_the_standard_elementalists_synergies_are_found():
    pairs = {(pair["first"], pair["then"]) for pair in find_synergies("elementalist")}
    assert {("Immolate", "Glowing Gaze"), ("Glyph of Lesser Energy", "Immolate")} <= pairs
    assert ("Glowing Gaze", "Immolate") not in pairs


def test_the_planner_beats_the_utility_ai_with_one_hero_too():
    assert evaluate("planner", "utility", "duel", matches=800).interval[0] > 0.5
