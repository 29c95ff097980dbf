import numpy as np
import pytest

from hb_baselines.suite.statistics import estimate, improvement, interquartile_mean, mean, profile

SCORES = np.array([[0.0, 0.5], [0.1, 0.9], [0.2, 1.0]])


def test_the_interquartile_mean_drops_a_quarter_at_each_end_rounded_down():
    assert interquartile_mean(SCORES) == pytest.approx((0.1 + 0.2 + 0.5 + 0.9) / 4)
    assert interquartile_mean(np.array([[0.0, 0.1, 0.8]])) == pytest.approx(0.3)
    assert interquartile_mean(np.arange(8.0).reshape(2, 4) ** 2) == (4 + 9 + 16 + 25) / 4


def test_a_profile_counts_the_scores_strictly_above_a_threshold():
    assert (profile(SCORES)[[0, 9, 10, 50, 99, 100]] * 6).tolist() == pytest.approx([5, 5, 4, 2, 1, 0])


def test_improvement_counts_a_tie_as_half_and_weighs_tasks_alike():
    other = np.array([[0.1, 0.0], [0.3, 0.6]])  # On the first task 1.5 of 6 pairs are won, and on the second 5.
    assert improvement(SCORES, other) == pytest.approx((1.5 / 6 + 5 / 6) / 2)
    assert improvement(SCORES, SCORES) == 0.5


def test_the_bootstrap_resamples_each_tasks_runs_on_their_own():
    assert estimate(mean, np.array([[0.0, 1.0]] * 3)).interval.tolist() == [0.5, 0.5]
    # Eight draws of 0 or 1 have at most 0 ones in 0.4% of cases, and at most 1 in 3.5%. Whole runs would give 0 and 1.
    found = estimate(mean, np.array([[0.0] * 4, [1.0] * 4]), resamples=10_000)
    assert (found.value, found.interval.tolist()) == (0.5, [1 / 8, 7 / 8])


def test_single_runs_have_no_interval():
    assert estimate(interquartile_mean, SCORES[:1]).interval is None
    assert estimate(improvement, SCORES[:1], SCORES[1:2]).interval is None
    assert estimate(improvement, SCORES, SCORES[:1]).interval.tolist() == pytest.approx([0.625, 1], abs=0.05)
