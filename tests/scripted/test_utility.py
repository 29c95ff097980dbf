"""What the utility AI, and the planner that builds on it, do in plain situations."""

from math import dist

import numpy as np
import pytest
from scripted.driving import SHRINES, choices, drive, play
from staging import hero, stage

from hb_env import Battles, make_policy
from hb_env.content.catalogue import skill_set
from hb_env.files.reading import CONFIGS

FAR_FOE = [hero("monk", at=(5900, -3900))]
CENTRE = {"centre_pips": 2}


@pytest.fixture(params=["utility", "planner"])
def policy(request):
    return make_policy(request.param)


def test_a_flagged_hero_walks_to_its_flag_and_stays_although_shrines_are_free(policy):
    scene = stage([hero("monk"), hero("warrior")], FAR_FOE, arena=SHRINES)
    scene.battles.set_flags([2000, 3000], heroes=["red_1"])
    drive(policy, scene, 20)
    for _ in range(10):
        drive(policy, scene, 2)
        assert dist(scene.red_1.position, (2000, 3000)) <= 200


def test_a_flagged_hero_fights_from_its_flag(policy):
    scene = stage([hero("monk", at=(-5000, 0)), hero("elementalist")], [hero("monk", at=(900, 0))])
    scene.battles.set_flags([0, 0], heroes=["red_1"])
    drive(policy, scene, 10)
    assert scene.blue_0.health < 450 and dist(scene.red_1.position, (0, 0)) <= 200


def test_a_follower_keeps_up_with_the_player(policy):
    scene = stage([hero("monk"), hero("warrior")], FAR_FOE, arena=SHRINES)
    scene.battles.set_flags("follow", heroes=["red_1"])
    scene.battles.move_to([1000, 3000], heroes=["red_0"])
    drive(policy, scene, 16, heroes=["red_1"])
    assert scene.red_0.position == [1000, 3000] and dist(scene.red_1.position, (1000, 3000)) <= 200


def test_free_heroes_share_the_shrines_out(policy):
    scene = stage([hero("warrior", at=(-1500, 1000))] * 2, FAR_FOE, arena=SHRINES)
    drive(policy, scene, 18)  # 6.3 s to walk to either shrine, and 11 s to take it: too little for both in turn
    assert [shrine["owner"] for shrine in scene.battles.describe(0)["shrines"]].count("red") == 2


def test_it_steps_into_a_free_ring_before_it_fights(policy):
    scene = stage([hero("warrior", at=(-400, 0))], [hero("monk", at=(500, 0))], arena=CENTRE)
    assert choices(policy, scene)[0] == "go to shrine 0"
    drive(policy, scene, 4)
    assert dist(scene.red_0.position, (0, 0)) <= 322 and scene.blue_0.health < 600


def test_it_does_not_leave_a_contested_ring_for_a_tempting_foe():
    """The wounded monk is 1,500 from the middle, so no spear reaches it from inside the ring."""
    blue = [hero("warrior"), hero("monk", at=(1500, 0), health=150)]
    scene = stage([hero("warrior", "Blazing Spear")], blue, arena=CENTRE)
    drive(make_policy("utility"), scene, 8)
    assert dist(scene.red_0.position, (0, 0)) <= 322 and scene.blue_1.health == 150


@pytest.mark.parametrize("hunter", [0, 1])
def test_of_two_like_foes_it_attacks_the_one_that_is_after_its_healer(hunter):
    red = [hero("warrior", "Blazing Spear"), hero("monk")]
    scene = stage(red, [hero("warrior", at=(800, 0))] * 2, arena=CENTRE)
    scene.act(**{f"blue_{hunter}": "attack red_1", f"blue_{1 - hunter}": "attack red_0"})
    assert choices(make_policy("utility"), scene)[0] == f"attack blue_{hunter}"


def test_the_healer_of_a_whole_team_is_spared_for_a_free_shrine():
    """All start halfway between the centre, which two foes hold, and the free shrine."""
    arena = {"centre_pips": 2, "pairs": [{"position": [-1300, -850]}]}
    red = [hero(build, at=(-650, -425)) for build in ("warrior", "monk", "warrior", "warrior")]
    scene = stage(red, [hero("warrior")] * 2, arena=arena)
    drive(make_policy("utility"), scene, 6)
    assert [dist(getattr(scene, f"red_{lane}").position, (-1300, -850)) <= 322 for lane in range(4)] == [0, 1, 0, 0]


def test_a_wounded_hero_under_fire_runs_from_three_foes():
    scene = stage([hero("elementalist", "Immolate", health=200)], [hero("warrior", at=(900, 0))] * 3, arena=CENTRE)
    scene.act(**{f"blue_{lane}": "attack red_0" for lane in range(3)})
    assert choices(make_policy("utility"), scene)[0] == "walk west"


def test_the_wounded_ally_is_healed_and_a_whole_one_is_not(policy):
    red = [hero("monk", "Word of Healing"), hero("warrior"), hero("warrior", health=200)]
    assert choices(policy, stage(red, FAR_FOE, arena=CENTRE))[0] == "Word of Healing > red_2"
    assert "Word of Healing" not in choices(policy, stage(red[:2], FAR_FOE, arena=CENTRE))[0]


def test_the_foe_that_a_spell_would_kill_is_chosen(policy):
    blue = [hero("monk", at=(800, 0)), hero("monk", at=(800, 0), health=60)]
    assert choices(policy, stage([hero("elementalist", "Immolate")], blue, arena=CENTRE))[0] == "Immolate > blue_1"


def test_a_hero_with_no_skill_to_use_attacks(policy):
    scene = stage([hero("warrior", "Blazing Spear")], [hero("monk", at=(800, 0))], arena=CENTRE)
    assert choices(policy, scene)[0] == "attack blue_0"


def test_without_shrines_it_goes_to_fight(policy):
    scene = stage([hero("elementalist")], [hero("monk", at=(3000, 0))])
    drive(policy, scene, 20)
    assert scene.blue_0.health < 600


def test_every_shipped_skill_is_used_in_a_build_that_carries_it():
    builds, chance = sorted(path.stem for path in (CONFIGS / "builds").glob("*.toml")), np.random.default_rng(0)
    red, blue = chance.choice(builds, (2, 200, 4)).tolist()
    utility = make_policy("utility")
    battles = play(Battles("hero_battle", 200, red=red, blue=blue), utility, utility, 600)
    bars = [[each["skills"] for each in battles.describe(match)["heroes"].values()] for match in range(200)]
    used = {bars[match][index][slot]["name"] for match, index, slot in np.argwhere(battles.tallies()["skill_uses"])}
    assert used == {skill.name for skill in skill_set("shipped")} and len(used) == 66


def test_nearly_every_real_skill_is_used_in_the_builds_that_carry_it():
    utility, carried, used = make_policy("utility"), set(), set()
    for scenario in ("classic_builds", "classic_unseen"):
        battles = play(Battles(scenario, 200), utility, utility, 600)
        bars = [[each["skills"] for each in battles.describe(match)["heroes"].values()] for match in range(200)]
        carried |= {skill["name"] for match in bars for bar in match for skill in bar if skill["name"]}
        used |= {
            bars[match][index][slot]["name"] for match, index, slot in np.argwhere(battles.tallies()["skill_uses"])
        }
    assert len(carried) > 400 and len(used) >= 0.95 * len(carried)


def test_the_sparring_partners_keep_to_their_parts():
    def red_tallies(name):
        battles = play(Battles("hero_battle", 4), make_policy(name), make_policy("utility"), 300)
        return {tally: counts[:, :4].sum() for tally, counts in battles.tallies().items()}

    capper, brawler, camper = map(red_tallies, ["capper", "brawler", "camper"])
    assert capper["captures"] > 0 and capper["kills"] == 0 and capper["damage"] < brawler["damage"] / 20
    assert camper["captures"] == 0
    battles = play(Battles("hero_battle", 4), make_policy("camper"), make_policy("utility"), 300)
    heroes = [hero for match in range(4) for hero in list(battles.describe(match)["heroes"].values())[:4]]
    assert all(dist(hero["position"], (-2900, 0)) <= 800 for hero in heroes)  # the shelter round its spawn point
