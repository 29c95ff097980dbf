"""The scripted policies at the edges of their use: odd teams and bars, resets, copies and bad arguments."""

import pickle

import numpy as np
import pytest
from scripted.driving import SHRINES, choices, drive, play, tactician
from staging import hero, stage

from hb_env import Battles, make_policy
from hb_env.errors import InputError

CENTRE = {"centre_pips": 2}


@pytest.mark.parametrize("name", ["utility", "brawler", "planner"])
def test_uneven_teams_with_short_bars_fight_by_legal_actions(name):
    red = [hero("elementalist", "Immolate")]
    blue = [hero("monk", "Word of Healing", at=(600, 0)), hero("Warrior", at=(600, 0), health=100)]
    battles, policy = stage(red, blue, arena=CENTRE).battles, make_policy(name)
    for _ in range(200):
        actions = np.hstack([policy.act(battles, 0), policy.act(battles, 1)])
        assert np.take_along_axis(battles.masks(), actions[..., None], axis=2).all()
        battles.step(actions)
    assert battles.tallies()["damage"][0, [0, 4]].all()


def test_a_reset_wipes_the_blackboard_of_that_match_alone():
    planner = make_policy("planner")
    battles = play(Battles("skirmish", 2), planner, planner, 30)
    plans = battles._batch.matches["plans"]
    before = plans.copy()
    assert before[0]["actions"].any() and before[0]["post_until"].any()
    battles.reset(matches=[0])
    assert not any(plans[0][field].any() for field in plans.dtype.names)
    assert np.array_equal(plans[1], before[1])


@pytest.mark.parametrize("name", ["random", "capper", "planner-easy"])
def test_an_unpickled_policy_plays_the_same(name):
    policy, foe = make_policy(name, seed=5), make_policy("utility")
    copy = pickle.loads(pickle.dumps(policy))
    first, second = (play(Battles("skirmish", 2), each, foe, 60).state() for each in (policy, copy))
    assert np.array_equal(first, second)


@pytest.mark.parametrize("name", ["idle", "random", "utility", "planner"])
@pytest.mark.parametrize(
    "team, heroes, cause", [(2, None, "team"), (-1, None, "team"), (0, [4], "0 to 3"), (0, ["blue_0"], "red hero")]
)
def test_act_refuses_a_bad_team_or_hero(name, team, heroes, cause):
    with pytest.raises(InputError, match=cause):
        make_policy(name).act(Battles("duel"), team, heroes)


@pytest.mark.parametrize("match, who, cause", [(1, 0, "match"), (-1, 0, "match"), (0, 8, "hero"), (0, "red_4", "hero")])
def test_explain_refuses_a_bad_match_or_hero(match, who, cause):
    with pytest.raises(InputError, match=cause):
        make_policy("planner").explain(Battles("duel"), match, who)


def test_an_explanation_names_the_action_that_is_then_taken():
    planner, utility = make_policy("planner"), make_policy("utility")
    battles, explained = play(Battles("hero_battle", 2), planner, utility, 30), 0
    for _ in range(30):
        told = [planner.explain(battles, 1, lane) for lane in range(4)]
        actions = planner.act(battles, 0)
        for lane, (reasons, action) in enumerate(zip(told, actions[1], strict=True)):
            assert (reasons is None) == (action == 0)
            if reasons:
                assert reasons["chosen"]["actions"][0] == battles.action_names(1, lane)[action]
                explained += bool(reasons["runners_up"])
        battles.step(np.hstack([actions, utility.act(battles, 1)]))
    assert explained


@pytest.mark.parametrize("is_ordered", [True, False])
def test_a_learners_heal_counts_as_its_plan(is_ordered):
    red = [hero("monk", "Word of Healing")] * 2 + [hero("warrior", health=530)]
    scene = stage(red, [hero("monk", at=(800, 0))], arena=CENTRE)
    scene.act(**({"red_0": "Word of Healing > red_2"} if is_ordered else {}))
    assert (choices(tactician(), scene, heroes=["red_1"])[1] == "Word of Healing > red_2") != is_ordered


@pytest.mark.parametrize("name", ["utility", "planner"])
@pytest.mark.parametrize("taken, other", [((0, 0), (-3000, 2000)), ((-3000, 2000), (0, 0))])
def test_an_ally_leaves_a_learner_the_shrine_that_it_is_bound_for(name, taken, other):
    scene = stage([hero("warrior", at=(-1500, 1000))] * 2, [hero("monk", at=(5900, -3900))], arena=SHRINES)
    scene.battles.move_to(taken, heroes=["red_0"])
    drive(make_policy(name), scene, 8, heroes=["red_1"])
    assert np.hypot(*np.subtract(scene.red_1.position, other)) <= 322
