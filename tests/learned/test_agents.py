"""`from_agent`."""

import pickle

import numpy as np
import pytest

from hb_baselines.evaluation import evaluate
from hb_baselines.learned import from_agent
from hb_env import Battles, InputError, make_batch
from hb_env.engine.terms import Action


class Counter:
    """Remembers the steps of each episode, and stops in the third."""

    def __init__(self):
        self.calls = []

    def act(self, observations, masks, first):
        self.calls.append((observations, masks, first))
        self.steps = np.zeros(len(first), int) if first.all() else np.where(first, 0, self.steps + 1)
        return np.tile(np.where(self.steps == 2, Action.STOP, Action.CARRY_ON)[:, None], 4)


class Constant:
    def __init__(self, answer):
        self.answer = answer

    def act(self, observations, masks, first):
        masks[:] = 1
        return self.answer


def advance(battles):
    battles.step(np.zeros((battles.num_matches, 8), int))


def test_it_gets_its_own_heroes_observations_and_nothing_else():
    battles, agent = Battles("fog", 3), Counter()
    from_agent(agent, "full").act(battles, 1, heroes=[0, 2])
    ((observations, masks, first),), expected = agent.calls, battles.observe(team=1, observation="full")
    assert np.array_equal(observations[:, ::2], expected[0][:, ::2]) and not observations[:, 1::2].any()
    assert np.array_equal(masks[:, ::2], expected[1][:, ::2]) and (masks[:, 1::2] == [1] + [0] * 51).all()
    assert first.tolist() == [True] * 3
    assert all(each.base is None for each in agent.calls[0])  # No view leads to the other team, or the match.


def test_first_marks_a_match_that_begins_is_taken_over_or_is_rewound():
    battles, agent = Battles("duel", 3), Counter()
    policy = from_agent(agent)
    advance(battles)
    earlier = battles.snapshot([2])
    for change in (None, None, lambda: battles.reset([1]), lambda: battles.restore(earlier, [2]), None):
        change and change()
        policy.act(battles, 0)
        advance(battles)
    assert [first.nonzero()[0].tolist() for *_, first in agent.calls] == [[0, 1, 2], [], [1], [2], []]


def test_in_a_mixture_it_sees_only_the_matches_that_it_plays():
    agent = Counter()
    batch = make_batch("duel", 16, opponent=[from_agent(agent), "idle"], max_cycles=1)
    batch.reset(seed=0)
    for step in range(3):
        is_own = np.array(batch.step(np.zeros((16, 1), int)).last.opponents) == "Counter"
        observations, _, first = agent.calls[-1]
        assert 0 < is_own.sum() < 16
        assert observations.any(axis=(1, 2)).tolist() == is_own.tolist()
        assert first.tolist() == (is_own | (step == 0)).tolist()


def test_two_teams_do_not_share_a_memory_and_a_pickle_keeps_it():
    battles, policy, stops = Battles("duel", 1), from_agent(Counter()), []
    for _ in range(4):
        stops.append([policy.act(battles, team)[0, 0] == Action.STOP for team in (0, 1)])
        advance(battles)
        battles, policy = pickle.loads(pickle.dumps((battles, policy)))
    assert stops == [[False] * 2, [False] * 2, [True] * 2, [False] * 2]


def test_the_agent_itself_plays_one_batch_after_another():
    agent = Counter()
    evaluate(from_agent(agent), "utility", "duel", matches=4)
    assert [first.tolist() for *_, first in agent.calls if first.any()] == [[True, True]] * 2


def test_a_masked_action_becomes_0_and_a_wrong_one_is_refused():
    battles = Battles("duel", 1)
    answer = [[Action.ATTACK + 3, Action.STOP, 0, 0]]  # There is no fourth foe, and no second hero.
    assert from_agent(Constant(answer)).act(battles, 0).tolist() == [[0] * 4]
    for answer, cause in [
        ([[0]], "each of its 1 by 4 rows"),
        ([[0.0] * 4], "not float64"),
        ([[52] * 4], "returned 52"),
    ]:
        with pytest.raises(InputError, match=cause):
            from_agent(Constant(answer)).act(battles, 0)
    with pytest.raises(InputError, match="needs an object with act"):
        from_agent(Counter)
