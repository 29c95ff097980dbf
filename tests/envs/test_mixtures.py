"""Several opponents in one batch."""

import gc
import shutil
import sys
import weakref
from collections import Counter
from types import SimpleNamespace

import gymnasium as gym
import numpy as np
import pytest
from envs.stages import FIRST_SKILL, LAST_BLOW, Always
from gymnasium.utils.env_checker import data_equivalence

from hb_baselines.learned import from_function
from hb_baselines.learned.policies import SHIPPED
from hb_env import InputError, make_batch
from hb_env.battles.access import records


def rest(batch):
    return batch.step(np.zeros((batch.num_matches, len(batch.heroes)), int))


def drawn(opponent, seed, matches=50, episodes=4):
    batch = make_batch("duel", matches, opponent=opponent, max_cycles=1)
    batch.reset(seed)
    return np.array([rest(batch).last.opponents for _ in range(episodes)])


@pytest.mark.parametrize(
    ("mixture", "share"),
    [({"idle": 1, "utility": 0, "random": 3}, 0.25), (["idle", "random"], 0.5), (("idle", "random", "idle"), 2 / 3)],
)
def test_the_weights_are_the_odds(mixture, share):
    counts = Counter(drawn(mixture, 0, 500).ravel().tolist())
    assert counts.keys() == {"idle", "random"}
    assert counts["idle"] / 2000 == pytest.approx(share, abs=0.035)  # Three standard errors.


def test_each_episode_has_its_own_draw_which_the_seed_fixes():
    names = drawn(["idle", "random"], 0)
    assert np.array_equal(drawn(["idle", "random"], 0, matches=9), names[:, :9])
    assert not np.array_equal(drawn(["idle", "random"], 1), names)
    assert not np.array_equal(names[0], names[1])


class Pacer:
    """Remembers each row's steps, and walks its heroes by them. Its flags and walks go to every match."""

    name = "pacer"

    def __init__(self):
        self.steps = 0

    def act(self, battles, team, heroes=None):
        self.steps = np.where(records(battles)["tick"] == 0, 0, self.steps + 1)
        battles.move_to((0, 900), heroes=[5])
        battles.set_flags((0, -900), heroes=[6])
        return np.outer(2 + self.steps // 3 % 8, [1, 0, 0, 1])


@pytest.mark.parametrize("scenario", ["hero_battle", "fog"])
def test_each_match_goes_as_it_would_against_its_opponent_alone(scenario):
    def episodes(opponent):
        batch = make_batch(scenario, 12, opponent=opponent, max_cycles=25)
        batch.reset(3)
        return [step.last for step in [batch.step(np.full((12, 4), 10)) for _ in range(50)] if len(step.last.matches)]

    names = ["utility", "ppo", "idle,random,utility,utility"]
    alone = {name: episodes(name) for name in names} | {"pacer": episodes(Pacer())}
    mixed = episodes([*names, Pacer()])
    assert {name for last in mixed for name in last.opponents} == alone.keys()
    for episode, last in enumerate(mixed):
        for match, name in enumerate(last.opponents):
            assert np.array_equal(last.state[match], alone[name][episode].state[match]), (episode, match, name)


def test_a_policy_is_asked_only_about_its_own_matches():
    rows, batch = [], make_batch("duel", 8, opponent="idle")
    batch.set_opponent(from_function(lambda features, masks: rows.append(len(masks)) or masks[:, 0] * 0), [2, 5])
    batch.reset()
    step = rest(batch)
    assert rows == [2] and not step.terminated.any()


def test_a_new_opponent_waits_for_the_next_episode_of_the_chosen_matches():
    batch = make_batch(LAST_BLOW, 3, opponent="idle", max_cycles=5)
    batch.reset(0)
    batch.set_opponent(Always(FIRST_SKILL), matches=[1])
    returns = [sum(rest(batch).rewards[:, 0] for _ in range(steps)).tolist() for steps in (5, 3)]
    assert returns == [[0, 0, 0], [0, -2, 0]]


def test_a_policy_that_is_given_twice_acts_once_a_step():
    policy, batch = Always(0), make_batch("duel", 4, opponent="idle")
    batch.set_opponent(policy, [0])
    batch.set_opponent({policy: 1, "random": 0}, np.array([False, True, False, False]))
    batch.reset()
    rest(batch)
    assert len(policy.calls) == 1


def test_a_file_that_is_named_again_is_read_again_and_shared_if_unchanged(tmp_path):
    def policies():
        batch.reset()
        return [batch._host.opponents.seat_at(match).policy for match in range(3)]

    batch, bot = make_batch("duel", 3, opponent="idle"), tmp_path / "bot.toml"
    saved = shutil.copytree(SHIPPED, tmp_path / "run")
    for match in range(3):
        batch.set_opponent(saved, [match])
    assert len(set(policies())) == 1
    for match, base in enumerate(["utility", "utility", "planner"]):
        bot.write_text(f'base = "{base}"')
        batch.set_opponent(bot, [match])
    first, second, third = policies()
    assert first is second and type(third).__name__ == "Planner"


def test_a_class_that_is_named_for_each_match_is_one_policy(monkeypatch):
    asked = []

    class Bot:
        def act(self, battles, team, heroes=None):
            asked.append(self)
            return np.zeros((battles.num_matches, 4), int)

    monkeypatch.setitem(sys.modules, "league", SimpleNamespace(Bot=Bot))
    batch = make_batch("duel", 4, opponent="idle")
    for match in range(4):
        batch.set_opponent("league:Bot", [match])
    batch.reset()
    rest(batch)
    assert len(asked) == 1


@pytest.mark.parametrize("name", ["league:latest", "league:latest,idle"])
def test_a_name_that_stands_for_another_object_now_brings_that_one(monkeypatch, name):
    old, new = Always(0), Always(0)
    old.version = new.version = 1
    monkeypatch.setitem(sys.modules, "league", league := SimpleNamespace(latest=old))
    batch = make_batch("skirmish", 2, opponent=name)
    league.latest = new
    batch.set_opponent(name)
    batch.reset()
    rest(batch)
    assert (len(old.calls), len(new.calls)) == (0, 1)


def test_a_league_keeps_no_policy_that_has_left_it():
    batch, gone = make_batch("duel", 2, opponent="idle"), []
    for _ in range(6):
        batch.set_opponent(policy := Always(0))
        gone.append(weakref.ref(policy))
        batch.reset()
    gc.collect()
    assert [each() for each in gone[:4]] == [None] * 4


@pytest.mark.parametrize(
    ("mixture", "message"),
    [
        ([], "needs a policy"),
        ({"idle": 0}, "needs a policy"),
        ({"idle": -1, "random": 2}, "weight of 'idle'"),
        ({"idle": float("nan")}, "weight of 'idle'"),
        ({"idle": float("inf")}, "weight of 'idle'"),
        ({"idle": 10**400}, "weight of 'idle'"),
        ({"idle": "1"}, "weight of 'idle'"),
        (["random", "planer"], "planner"),
        (["random", None], "not a policy"),
        ([["random"]], "not a policy"),
        (None, "rows differ"),
    ],
)
def test_a_bad_mixture_is_refused_and_the_old_one_stays(mixture, message):
    batch = make_batch("duel", 2, opponent="idle", max_cycles=1)
    with pytest.raises(InputError, match=message):
        batch.set_opponent(mixture)
    batch.reset()
    assert rest(batch).last.opponents == ["idle", "idle"]


def test_gymnasiums_copies_draw_as_its_batch_does():
    options = {"opponent": ["random", "utility"], "allies": {"idle": 1, "utility": 1}, "max_cycles": 4}
    native, loop = (gym.make_vec("hb_env/HeroBattle-v0", 5, mode, **options) for mode in (None, "sync"))
    assert data_equivalence(native.reset(seed=1), loop.reset(seed=1), exact=True)
    for _ in range(12):
        assert data_equivalence(native.step(np.zeros((5, 4), int)), loop.step(np.zeros((5, 4), int)), exact=True)
