"""The batch: faults that comparable environments shipped, each ruled out."""

import numpy as np
import pytest
from envs.stages import FIRST_SKILL, LAST_BLOW, SCENARIOS, UNEVEN, legal_actions

import hb_env
from hb_env import Battles
from hb_env.engine.terms import ACTIONS, Action


def state_of(battles):
    return battles._batch.matches.tobytes()


def play(battles, steps, policy="utility"):
    """Scripted play, with resets. Yields each step's result."""
    policy = hb_env.make_policy(policy)
    for _ in range(steps):
        result = battles.step(np.hstack([policy.act(battles, 0), policy.act(battles, 1)]))
        yield result
        battles.reset(result.done)


def history(battles, steps, match, policy):
    return [
        (result.rewards[match].tobytes(), battles.observe()[0][match].tobytes())
        for result in play(battles, steps, policy)
    ]


@pytest.mark.parametrize("policy", ["random", "utility"])
def test_a_match_is_the_same_in_any_batch_and_on_any_number_of_threads(policy):
    alone = Battles("skirmish", 1, seed=[42])
    expected = history(alone, 320, 0, policy)
    assert alone.describe(0)["time"] < 160  # the history crosses a reset
    assert history(Battles("skirmish", 5, seed=[1, 2, 3, 42, 4], threads=3), 320, 3, policy) == expected


def test_reseeding_forgets_what_was_played():
    used = Battles("random_builds", 3, seed=9)
    list(play(used, 50))
    used.set_flags("follow")
    used.reset(seed=1)
    assert history(used, 50, 2, "utility") == history(Battles("random_builds", 3, seed=1), 50, 2, "utility")


def test_neighbouring_seeds_share_no_match():
    starts = [Battles("skirmish", 64, seed=seed).state() for seed in (0, 1)]
    assert len(np.unique(np.vstack(starts), axis=0)) == 128


@pytest.mark.parametrize(
    ("scenario", "steps"), [("random_builds", 1250), ("unseen_skills", 500), ("hero_battle", 200), (UNEVEN, 200)]
)
def test_long_play_stays_in_bounds_and_zero_sum(scenario, steps):
    """Over two million hero-steps in all, a fifth of them at random."""
    battles, rng = Battles(scenario, 128, reward="shaped"), np.random.default_rng(0)
    policy = hb_env.make_policy("utility")
    for step in range(steps):
        features, masks = battles.observe(kind="raw" if step % 4 == 0 else "utility")
        for values in (features, battles.state()):
            assert -1 <= values.min() <= values.max() <= 1  # NaN fails too
        assert masks[battles.present][:, 0].all()
        if step % 5:
            result = battles.step(np.hstack([policy.act(battles, 0), policy.act(battles, 1)]))
        else:
            result = battles.step(legal_actions(masks, rng))
        assert np.array_equal(result.rewards[:, 0], -result.rewards[:, 4])
        battles.reset(result.done)


@pytest.mark.parametrize("kind", ["utility", "raw"])
@pytest.mark.parametrize("scenario", [*SCENARIOS, UNEVEN])
def test_every_scenario_has_the_declared_sizes(scenario, kind):
    battles, names = Battles(scenario, 2), hb_env.feature_names(kind)
    features, masks = battles.observe(kind=kind)
    assert (features.shape, features.dtype) == ((2, 8, len(set(names))), np.float32)
    assert (masks.shape, masks.dtype) == ((2, 8, len(battles.action_names(0, "red_0"))), np.int8)


def test_one_teams_rows_and_refilled_arrays_equal_the_whole():
    battles = Battles("random_builds", 3)
    list(play(battles, 60))
    features, masks = battles.observe()
    own = np.full_like(features, np.nan), np.full_like(masks, 7)
    battles.observe(out=own)
    for got, rows in ((own, slice(8)), (battles.observe(team=0), slice(4)), (battles.observe(team=1), slice(4, 8))):
        assert np.array_equal(got[0], features[:, rows])
        assert np.array_equal(got[1], masks[:, rows])
    assert np.array_equal(battles.masks(), masks)


def test_shaping_adds_nothing_to_a_matchs_return():
    """So wounding a foe that heals, again and again, earns nothing."""
    returns = {}
    for reward in ("shaped", "points", "win"):
        battles, policy = Battles("skirmish", 16, reward=reward), hb_env.make_policy("utility")
        steps = []
        while not battles.done.all():
            steps.append(battles.step(np.hstack([policy.act(battles, 0), policy.act(battles, 1)])).rewards[:, 0])
        returns[reward] = np.array(steps)
    lead = battles.points[:, 0] - battles.points[:, 1]
    assert np.array_equal(returns["win"].sum(0), np.sign(lead))
    assert np.array_equal(returns["points"].sum(0), lead + np.sign(lead))
    assert returns["shaped"].sum(0) == pytest.approx(lead + np.sign(lead), abs=1e-3)
    assert np.count_nonzero(returns["shaped"]) > 5 * np.count_nonzero(returns["points"])


def test_blue_sees_a_mirrored_match_as_red_does(tmp_path):
    sides = [
        [("elementalist", -700, 300, 400), ("monk", -900, -100, 250)],
        [("elementalist", 200, 100, 500), ("warrior", 1500, 900, 600), ("monk", 400, -50, 310)],
    ]

    def stage(turn):
        tables = [
            f'[[{team}]]\nbuild = "{build}"\nposition = [{turn * x}, {turn * y}]\nhealth = {health}\n'
            for team, heroes in zip(("red", "blue")[::turn], sides, strict=True)
            for build, x, y, health in heroes
        ]
        (tmp_path / f"{turn}.toml").write_text('version = 1\nbase = "hero_battle"\n' + "".join(tables))
        return Battles(tmp_path / f"{turn}.toml")

    battles, mirror = stage(1), stage(-1)
    # Spells and walking roll no dice, so the two matches stay mirrored.
    actions = np.array([[FIRST_SKILL + 4, Action.SHRINE + 1, 0, 0, Action.WALK + 1, Action.SHRINE + 4, FIRST_SKILL, 0]])
    for step in range(30):
        for kind in ("utility", "raw"):
            (features, masks), (turned, turned_masks) = battles.observe(kind=kind), mirror.observe(kind=kind)
            assert np.roll(turned, 4, axis=1) == pytest.approx(features, abs=1e-6)
            assert np.array_equal(np.roll(turned_masks, 4, axis=1), masks)
        battles.step(actions * (step < 8))
        mirror.step(np.roll(actions, 4, axis=1) * (step < 8))
    assert battles.tallies()["damage"].any()


def test_a_masked_action_equals_carrying_on():
    battles, rng = Battles("random_builds", 32), np.random.default_rng(0)
    for _ in range(10):
        list(play(battles, 25))
        saved, masked = battles.snapshot(), legal_actions(1 - battles.masks(), rng)
        assert np.mean(masked > 0) > 0.9  # a few heroes have every action open
        battles.step(masked)
        after = state_of(battles)
        battles.restore(saved)
        battles.step(np.zeros_like(masked))
        assert state_of(battles) == after


@pytest.mark.parametrize("hero", range(8))
def test_each_legal_action_has_an_effect(hero):
    battles = Battles("hero_battle", ACTIONS, seed=[0] * ACTIONS)
    battles.move_to((123.0, 456.0))  # gives "stop" something to stop
    legal = np.flatnonzero(battles.masks()[0, hero])
    actions = np.zeros((ACTIONS, 8), int)
    actions[:, hero] = range(ACTIONS)
    battles.step(actions)
    matches = battles._batch.matches
    assert len(legal) > Action.SKILL
    assert len({matches[action].tobytes() for action in legal}) == len(legal)


def test_a_finished_match_stands_still_until_it_is_reset():
    battles = Battles(LAST_BLOW, 2)
    actions = np.zeros((2, 8), int)
    actions[0, 4] = FIRST_SKILL
    results = [battles.step(actions) for _ in range(4)]
    assert [result.done.tolist() for result in results] == [[False, False]] + [[True, False]] * 3
    assert [result.rewards[0, 4] for result in results] == [0, 2, 0, 0]
    assert results[-1].outcome.tolist() == [-1, 0]
    assert [battles.describe(match)["time"] for match in (0, 1)] == [1, 2]
    battles.reset(results[-1].done)
    assert [battles.describe(match)["time"] for match in (0, 1)] == [0, 2]


def test_outputs_are_not_views_of_the_batch():
    battles = Battles(LAST_BLOW)
    kept = [battles.points, battles.done, battles.present, battles.state(), *battles.observe()]
    kept += battles.tallies().values()
    copies = [each.copy() for each in kept]
    for _ in range(2):
        battles.step(np.full((1, 8), FIRST_SKILL))
        battles.observe()
    assert battles.done.all()
    assert all(map(np.array_equal, kept, copies))


def test_a_snapshot_can_be_restored_again_and_again():
    battles = Battles("random_builds", 2)
    list(play(battles, 40))
    saved = battles.snapshot()
    futures = []
    for _ in range(3):
        futures.append(history(battles, 40, 1, "utility"))
        battles.reset(red=["monk"])
        battles.restore(saved)
    assert futures[0] == futures[1] == futures[2]


def last_is(value):
    actions = np.full((4, 8), Action.WALK, np.asarray(value).dtype)
    actions[-1, -1] = value
    return actions


BAD_CALLS = {
    "action too high": lambda battles: battles.step(last_is(ACTIONS)),
    "action negative": lambda battles: battles.step(last_is(-1)),
    "action past int32": lambda battles: battles.step(last_is(2**32 + 2)),
    "action past int64": lambda battles: battles.step(last_is(np.uint64(2**63 + 2))),
    "action a fraction": lambda battles: battles.step(last_is(1.5)),
    "action NaN": lambda battles: battles.step(last_is(np.nan)),
    "actions of one team": lambda battles: battles.step(last_is(2)[:, :4]),
    "actions turned": lambda battles: battles.step(last_is(2).T),
    "actions None": lambda battles: battles.step(None),
    "reset mask short": lambda battles: battles.reset(np.ones(3, bool)),
    "seeds short": lambda battles: battles.reset(seed=[1, 2]),
    "seed a fraction": lambda battles: battles.reset(seed=1.5),
    "second party unknown": lambda battles: battles.reset(seed=3, red=["monk"], blue=["wizard"]),
    "last match's party unknown": lambda battles: battles.reset(red=[["monk"]] * 3 + [["wizard"]]),
    "flag unknown": lambda battles: battles.set_flags("guard"),
    "flag NaN": lambda battles: battles.set_flags((np.nan, 0)),
    "flag for no hero": lambda battles: battles.set_flags("follow", heroes=["red_1", "green_0"]),
    "flag for no match": lambda battles: battles.set_flags("follow", matches=[0, 4]),
    "move to infinity": lambda battles: battles.move_to((np.inf, 0)),
    "move hero 8": lambda battles: battles.move_to((0, 0), heroes=[0, 8]),
    "team 2": lambda battles: battles.observe(team=2),
    "kind unknown": lambda battles: battles.observe(kind="pixels"),
    "out too small": lambda battles: battles.observe(out=battles.observe(team=0)),
    "out float64": lambda battles: battles.observe(out=(battles.observe()[0].astype(float), battles.masks())),
    "out strided": lambda battles: battles.observe(out=tuple(each[:, :4] for each in battles.observe()), team=0),
    "another batch's snapshot": lambda battles: battles.restore(Battles("skirmish", 3).snapshot()),
    "no snapshot": lambda battles: battles.restore(None),
    "describe no match": lambda battles: battles.describe(4),
    "utilities of no hero": lambda battles: battles.utilities(0, "red_9"),
}


@pytest.mark.parametrize("call", BAD_CALLS.values(), ids=BAD_CALLS)
def test_bad_input_leaves_the_batch_as_it_was(call):
    battles, untouched = (Battles("skirmish", 4, threads=2) for _ in range(2))
    with pytest.raises(ValueError, match=r"\w+ \w+"):
        call(battles)
    assert state_of(battles) == state_of(untouched)
    battles.reset()
    untouched.reset()
    assert state_of(battles) == state_of(untouched)


@pytest.mark.parametrize(
    "options",
    [
        {"num_matches": 0},
        {"num_matches": 2.5},
        {"num_matches": 10**12},
        {"threads": 0},
        {"seed": [1, 2]},
        {"seed": "a"},
    ],
    ids=str,
)
def test_a_bad_size_or_seed_is_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Battles("duel", **options)
