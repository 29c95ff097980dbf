"""`make_batch`, against `Battles` stepped by hand."""

import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest
from envs.stages import FIRST_SKILL, LAST_BLOW, SHORT_CLOCK, UNEVEN, Always, legal_actions

from hb_env import Battles, InputError, make_batch, make_policy

ARRAYS = ("observations", "masks", "state", "rewards", "terminated", "truncated")


def rest(batch):
    return batch.step(np.zeros((batch.num_matches, len(batch.heroes)), int))


def same(one, other):
    return all(np.array_equal(getattr(one, name), getattr(other, name)) for name in ARRAYS)


@pytest.mark.parametrize(
    ("scenario", "options", "heroes"),
    [
        ("hero_battle", {}, list(range(8))),
        ("hero_battle", {"opponent": "utility", "threads": 2}, [0, 1, 2, 3]),
        ("hero_battle", {"opponent": "random", "allies": "utility"}, [0]),
        ("skirmish", {"allies": "random", "observation": "raw"}, [0, 4, 5]),
        ("skirmish", {"opponent": "random", "observation": "raw"}, [0, 1]),
        ("fog", {"opponent": "random", "allies": "random", "observation": "full"}, [0]),
        (UNEVEN, {}, [0, 1, 2, 4]),
        (UNEVEN, {"opponent": "utility"}, [0, 1, 2]),
    ],
)
def test_it_plays_as_battles_does(scenario, options, heroes):
    batch, battles = make_batch(scenario, 3, reward="shaped", **options), Battles(scenario, 3, seed=7, reward="shaped")
    assert batch.heroes == [f"{'red' if hero < 4 else 'blue'}_{hero % 4}" for hero in heroes]
    step, rng = batch.reset(seed=7), np.random.default_rng(0)
    for _ in range(60):
        features, masks = battles.observe(observation=options.get("observation"))
        assert np.array_equal(step.observations, features[:, heroes]) and np.array_equal(step.masks, masks[:, heroes])
        assert np.array_equal(step.state, battles.state())
        actions = legal_actions(masks, rng)
        if "allies" in options:
            actions[:, 1:4] = make_policy(options["allies"]).act(battles, 0, [1, 2, 3])[:, 1:]
        if "opponent" in options:
            actions[:, 4:] = make_policy(options["opponent"]).act(battles, 1)
        step = batch.step(actions[:, heroes])
        assert np.array_equal(step.rewards, battles.step(actions).rewards[:, heroes])


def test_a_match_that_ends_starts_anew_and_leaves_its_last_step():
    batch, battles = make_batch(LAST_BLOW, 2), Battles(LAST_BLOW, 2, seed=0)
    first, actions = batch.reset(seed=0), np.zeros((2, 8), int)
    assert first.last.observations.shape == (0, 2, 458) and first.last.results["result"].shape == (0, 2)
    actions[1, 4] = FIRST_SKILL
    while not battles.done.any():
        battles.step(actions)
        step = batch.step(actions[:, [0, 4]])
    rest(batch)
    assert (step.terminated.tolist(), step.truncated.tolist()) == ([False, True], [False, False])
    assert step.rewards.tolist() == [[0, 0], [-2, 2]]
    assert step.last.matches.tolist() == [1]
    results = {name: step.last.results[name].tolist() for name in ("result", "kills", "deaths")}
    assert results == {"result": [[-1, 1]], "kills": [[0, 1]], "deaths": [[1, 0]]}
    features, masks = battles.observe(matches=[1])
    assert np.array_equal(step.last.observations, features[:, [0, 4]])
    assert np.array_equal(step.last.masks, masks[:, [0, 4]])
    assert np.array_equal(step.last.state, battles.state()[1:])
    assert np.array_equal(step.observations[1], first.observations[1]) and np.array_equal(step.state[1], first.state[1])


@pytest.mark.parametrize(("max_cycles", "length", "is_cut"), [(None, 6, False), (4, 4, True), (6, 6, False)])
def test_exactly_one_flag_marks_each_boundary(max_cycles, length, is_cut):
    batch = make_batch(SHORT_CLOCK, 1, opponent="idle", max_cycles=max_cycles)
    batch.reset()
    flags = [(step.terminated[0], step.truncated[0]) for step in (rest(batch) for _ in range(2 * length))]
    assert flags == ([(False, False)] * (length - 1) + [(not is_cut, is_cut)]) * 2


def test_seeds_0_and_1_share_no_match_and_no_seed_gives_new_ones():
    batch = make_batch("duel", 64, seed=1)
    starts = [batch.reset(seed).state for seed in (None, None, 0, 1)]
    assert np.array_equal(starts[0], starts[3])
    assert len(np.unique(np.concatenate(starts[:3]), axis=0)) == 3 * 64
    assert not same(make_batch("duel", 1).reset(), make_batch("duel", 1).reset())


def test_reset_takes_the_environments_options():
    batch = make_batch("skirmish", 2, opponent="idle", render_mode="ansi")
    batch.reset(options={"start": {"points": np.array([[1, 0], [0, 2]])}})
    assert batch.battles.points.tolist() == [[1, 0], [0, 2]]
    assert batch.render(0) != batch.render(1)


def test_steps_that_are_kept_stay_as_they_were_even_if_read_late():
    batch, twin = make_batch("duel", 2), make_batch("duel", 2)
    kept = [batch.reset(0), *(batch.step(np.full((2, 2), 10)) for _ in range(5)), batch.reset(1)]
    assert same(kept[0], twin.reset(0))
    assert all(same(step, twin.step(np.full((2, 2), 10))) for step in kept[1:6])


def test_what_a_reader_does_to_one_steps_results_reaches_no_other():
    batch = make_batch("duel", 1, opponent="idle")
    first = batch.reset(0).last
    del first.results["result"]
    first.opponents.append("mine")
    last = rest(batch).last
    assert "result" in last.results and last.opponents == []


class Herder:
    def act(self, battles, team, heroes=None):
        battles.move_to((0, 900), heroes=[5])
        return np.zeros((battles.num_matches, 4), int)


MEDDLING = {
    "nothing": lambda batch: None,
    "a flag": lambda batch: batch.battles.set_flags((0, 900), heroes=[0]),
    "a walk": lambda batch: batch.battles.move_to((0, 900), heroes=[0]),
    "a step": lambda batch: batch.battles.step(np.full((2, 8), 3)),
    "a reset": lambda batch: batch.reset(),
    "a seed": lambda batch: batch.reset(5),
    "a party": lambda batch: batch.reset(options={"blue": ["monk"]}),
    "a start": lambda batch: batch.reset(options={"start": {"health": np.full(8, 50)}}),
    "a restore": lambda batch: batch.battles.restore(batch.battles.snapshot([1]), [0]),
    "a policy's walks": lambda batch: batch.set_opponent(Herder()),
}


@pytest.mark.parametrize("meddling", MEDDLING)
def test_a_state_is_that_of_its_own_step_however_late_it_is_first_read(meddling):
    batch, kept = make_batch("ruins", 2, opponent=["utility", "planner-easy"], max_cycles=70), []
    batch.reset(0)
    for number in range(300 if meddling == "nothing" else 90):
        if number == 40:
            MEDDLING[meddling](batch)
        step = batch.step(np.tile([0, 10, 16, 20], (2, 1)))
        if number % 3:
            kept.append((step, batch.battles.state()))
    assert all(np.array_equal(step.state, state) for step, state in reversed(kept))
    assert np.array_equal(rest(batch).state, batch.battles.state())


def test_no_state_is_worked_out_until_one_is_read(monkeypatch):
    batch, calls, state = make_batch("duel", 2, opponent="utility"), [], Battles.state
    batch.reset(0)
    monkeypatch.setattr(Battles, "state", lambda *given: calls.append(1) or state(*given))
    for _ in range(6):
        step = rest(batch)
    assert not calls
    assert step.state.shape == (2, 1552) and len(calls) == 1


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_a_copy_goes_on_alike(clone):
    batch = make_batch("skirmish", 4, opponent=["random", "utility", Always(10)], max_cycles=7)
    batch.reset(0)
    step = rest(batch)
    twin, twin_step = clone(batch), clone(step)
    assert all(same(rest(batch), rest(twin)) for _ in range(20))
    assert same(step, twin_step)


def test_a_pickled_step_leaves_the_batch_behind():
    step = make_batch("duel", 1).reset()
    assert b"Battles" not in pickle.dumps(step)


@pytest.mark.parametrize("actions", [[[2, 52]], [[2, -1]], [[2]], [2, 2], [[2.0, 0.5]], None])
def test_bad_actions_reach_neither_match_nor_opponent(actions):
    batch = make_batch("skirmish", 1, opponent=(opponent := Always(0)))
    batch.reset()
    before = batch.battles._batch.matches.tobytes()
    with pytest.raises(InputError, match="action"):
        batch.step(actions)
    assert batch.battles._batch.matches.tobytes() == before and not opponent.calls


def test_a_step_needs_a_reset():
    with pytest.raises(InputError, match=r"reset\(\)"):
        rest(make_batch("duel", 1))


def test_it_imports_no_learning_library():
    program = (
        "import sys, hb_env; batch = hb_env.make_batch('duel', 1, opponent=['utility', 'ppo']); batch.reset(); "
        "batch.step([[0]]); assert not {'torch', 'stable_baselines3'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_some_matches_can_be_reset_once_all_have_begun():
    batch = make_batch(SHORT_CLOCK, 3, opponent="idle")
    with pytest.raises(InputError, match="first reset must be of all"):
        batch.reset(matches=[1])
    batch.reset(seed=0)
    batch.step(np.zeros((3, 2), int))
    batch.reset(matches=[1])
    ends = [batch.step(np.zeros((3, 2), int)).last.matches.tolist() for _ in range(batch.max_steps)]
    assert ends == [[], [], [], [], [0, 2], [1]]
