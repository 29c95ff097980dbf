"""The cycle and the environment base, on a domain whose rosters are numbers no larger than the query."""

from dataclasses import replace

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode, SyncVectorEnv

from hb_baselines.rosters import BASELINES, Estimate, compare
from hb_env.errors import InputError
from hb_env.rosters.cbr.casebase import CaseBase
from hb_env.rosters.cbr.cases import Case, Outcome
from hb_env.rosters.cbr.cycle import Adapted, Ranking, Reasoner
from hb_env.rosters.cbr.env import RosterEnv, RosterVectorEnv, Scores
from hb_env.rosters.cbr.similarity import interval

CASES = [Case(f"shipped-{n}", {"limit": n}, {"n": n - 3}, Outcome.VICTORY, True) for n in (4, 6, 9, 20)]


class Limits(list):
    def add(self, cases):
        self.extend(case.query["limit"] for case in cases)

    def __call__(self, query):
        return Ranking(interval(self, query, 10))


class Numbers:
    name = "toy"
    index = Limits

    def scenario_of(self, query):
        return "plain"

    def adopt(self, case):
        return case if case.scenario in (None, "plain") else None

    def overwrite(self, query, case):
        return Adapted(case.roster["n"], ("copied",))

    def repair(self, query, roster):
        return Adapted(query, ("cut",)) if roster > query else Adapted(roster)

    def repeats(self, query, roster, source, defeat):
        return defeat.roster["n"] == roster

    def encode(self, query, roster):
        return {"limit": query}, {"n": roster}


class NumberEnv(RosterEnv):
    def __init__(self, **options):
        super().__init__(Numbers(), CASES, **options)
        self.observation_space = gym.spaces.Box(0, 30, (2,), np.float32)
        self.action_space = gym.spaces.MultiDiscrete([3, 3])
        self.batches = []

    def draw(self, options):
        return options.get("limit", int(self.np_random.integers(4, 12))), 2

    def observe(self, episode, roster):
        return np.array([episode.query, roster], np.float32)

    def edit(self, episode, action):
        return episode.suggestion.roster + int(action.sum())

    def useful_edits(self, episode):
        return [{1, 2}] * 2

    def play(self, trials):
        self.batches.append(len(trials))
        results = np.array([(trial.roster - trial.opponent) / 10 + trial.seed % 7 / 1000 for trial in trials])
        return Scores(results, results / 2)

    def random_roster(self, query, rng):
        return int(rng.integers(2))

    def describe(self, roster):
        return str(roster)


def test_the_three_nearest_are_retrieved_and_the_nearest_is_adapted():
    suggestion = Reasoner(Numbers(), CASES).suggest(7)
    assert [case.id for case, _ in suggestion.retrieved] == ["shipped-6", "shipped-9", "shipped-4"]
    assert [similarity for _, similarity in suggestion.retrieved] == pytest.approx([0.9, 0.8, 0.7])
    assert (suggestion.roster, suggestion.changes) == (3, ("copied",))
    assert Reasoner(Numbers(), CASES).suggest(2, pick=3).changes == ("copied", "cut")


def test_retrieval_sees_a_case_only_while_it_is_a_victory_or_a_draw():
    case = Case("1", {"limit": 6}, {"n": 5})
    with pytest.raises(InputError, match="no toy case"):
        Reasoner(Numbers(), [case, replace(case, outcome=Outcome.DEFEAT)]).suggest(6)
    reasoner = Reasoner(Numbers(), CASES)
    for outcome in ("unknown", "draw", "victory", "victory", "defeat", "victory"):
        reasoner.learn(replace(case, outcome=Outcome(outcome)))
        # The newer of two equally similar cases comes first.
        expected = ["1", "shipped-6"] if outcome in ("draw", "victory") else ["shipped-6", "shipped-4"]
        assert [each.id for each, _ in reasoner.retrieve(6, 2)] == expected
    assert len(reasoner.cases) == len(CASES) + 1


def test_the_environment_passes_the_checker_and_lasts_one_step():
    env = NumberEnv()
    check_env(env, skip_render_check=True)
    env.reset(options={"limit": 6})
    for action in ([3, 0], [-1, 0], [0.5, 0], [0], [np.nan, 0]):
        with pytest.raises(ValueError, match="whole numbers"):
            env.step(action)
    _, _, terminated, truncated, info = env.step([2, 2])
    assert (terminated, truncated, info["roster"], info["repairs"]) == (True, False, {"n": 6}, ["cut"])
    with pytest.raises(gym.error.ResetNeeded):
        env.step([0, 0])


@pytest.mark.parametrize("retain", [False, True])
def test_an_environment_writes_only_when_asked(tmp_path, retain):
    base = CaseBase("toy", tmp_path / "cases.db", create=True)
    env = NumberEnv(db=base.path, retain=retain)
    env.reset(options={"limit": 7})
    env.step([2, 2])
    assert [(case.verdict, case.scenario) for case in base.cases()] == [("simulated victory", "plain")] * retain
    assert env.reset(options={"limit": 7})[1]["roster"] == {"n": 7 if retain else 3}


def test_environments_store_a_case_once_and_index_it_once(tmp_path):
    envs = [NumberEnv(db=tmp_path / "cases.db", retain=True) for _ in range(2)]
    for env in envs * 5:
        env.reset(options={"limit": 20})
        env.step([0, 0])
    assert [case.roster for case in CaseBase("toy", tmp_path / "cases.db").cases()] == [{"n": 17}]
    assert [env.reasoner._index for env in envs] == [[4, 6, 9, 20, 20]] * 2


def test_an_environment_refuses_to_read_a_case_base_that_is_not_there(tmp_path):
    with pytest.raises(InputError, match="no such case base"):
        NumberEnv(db=tmp_path / "caess.db")


@pytest.mark.parametrize("name", ["hb_env/Army-v0", "hb_env/Party-v0"])
def test_gymnasium_may_set_a_step_limit_and_make_an_environment_again(name):
    options = {"battles": 2} if "Army" in name else {"matches": 1, "scenario": "duel"}
    env = gym.make(name, max_episode_steps=50, **options)
    envs = gym.make_vec(name, 2, max_episode_steps=50, **options)
    np.testing.assert_equal(gym.make(env.spec).reset(seed=1), env.reset(seed=1))
    np.testing.assert_equal(gym.make_vec(envs.spec).reset(seed=1)[0], envs.reset(seed=1)[0])
    _, _, terminated, truncated, _ = envs.step(np.zeros(envs.action_space.shape, int))
    assert (terminated.tolist(), truncated.tolist()) == ([True, True], [False, False])


@pytest.mark.parametrize("mode", [AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP])
def test_the_vector_form_equals_a_loop_but_judges_in_one_batch(mode):
    batched, looped = RosterVectorEnv(NumberEnv, 3, mode), SyncVectorEnv([NumberEnv] * 3, autoreset_mode=mode)
    np.testing.assert_equal(batched.reset(seed=5), looped.reset(seed=5))
    for actions in np.random.default_rng(0).integers(3, size=(4, 3, 2)):
        np.testing.assert_equal(batched.step(actions)[:4], looped.step(actions)[:4])
    assert set(batched.envs[0].batches) == {3}


def test_baselines_rank_as_the_toy_rules_say():
    means = {name: rewards.mean() for name, rewards in compare(NumberEnv(), BASELINES, range(20)).items()}
    assert means["random roster"] < means["CBR seed"] < means["random action"] < means["search"]
    assert Estimate.of([0, 2, 0, 2]) == pytest.approx((1, 1 - 1.96 / 3**0.5, 1 + 1.96 / 3**0.5))
