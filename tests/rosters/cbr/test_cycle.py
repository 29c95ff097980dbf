"""The cycle and the environment base, on a domain whose rosters are numbers no larger than the query."""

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
from hb_env.rosters.cbr.env import RosterEnv, RosterVectorEnv
from hb_env.rosters.cbr.similarity import interval

CASES = [Case(f"shipped-{n}", {"limit": n}, {"n": n - 3}, Outcome.VICTORY, True) for n in (4, 6, 9, 20)]


class Numbers:
    name = "toy"

    def index(self, cases):
        return lambda query: Ranking(interval([case.query["limit"] for case in cases], query, 10))

    def overwrite(self, query, case):
        return Adapted(case.roster["n"], ("copied",))

    def repair(self, query, roster):
        return Adapted(query, ("cut",)) if roster > query else Adapted(roster)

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

    def judge(self, trials):
        self.batches.append(len(trials))
        return np.array([(trial.roster - trial.opponent) / 10 + trial.seed % 7 / 1000 for trial in trials])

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


def test_retrieval_sees_a_case_only_once_it_has_left_the_vault(tmp_path):
    base = CaseBase("toy", tmp_path / "cases.db")
    case = base.save({"limit": 6}, {"n": 5})
    with pytest.raises(InputError, match="no toy case"):
        Reasoner(Numbers(), [], base).suggest(6)
    base.record(case.id, Outcome.DRAW)
    assert Reasoner(Numbers(), CASES, base).suggest(6).roster == 5  # the newer of two equally similar cases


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
    env = NumberEnv(db=tmp_path / "cases.db", retain=retain)
    env.reset(options={"limit": 7})
    env.step([2, 2])
    assert [case.verdict for case in CaseBase("toy", tmp_path / "cases.db").retained()] == [
        "simulated victory"
    ] * retain
    assert env.reset(options={"limit": 7})[1]["roster"] == {"n": 7 if retain else 3}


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
