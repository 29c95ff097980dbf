"""A short run of `scripts/checks/score_truth.py`."""

import numpy as np
import pytest
from score_truth import BENEFITS, run_trials, verdicts
from staging import SHIPPED_COMPONENTS, brawl

from hb_env.components import COMPONENTS, TAGS
from hb_env.engine.terms import Event, Role

ONLY_IN_TRIGGERS = {"hinder", "renew", "spend"}


def drawn(bases, policy):
    """Drawing them also checks that every score lies within -1 to 1."""
    return np.concatenate([each for base in bases for each in run_trials(brawl(96, base), policy, 6, 2500)])


@pytest.fixture(scope="module")
def trials():
    return drawn(("random_builds", "unseen_skills"), "random")


@pytest.fixture(scope="module")
def real_trials():
    return drawn(("classic_builds", "classic_unseen"), "utility")


def test_every_kind_of_component_scores_0_where_it_changes_nothing(trials):
    report = verdicts(trials)
    assert set(report) == {tag for tag, each in SHIPPED_COMPONENTS.items() if each.role == Role.WORTH}
    assert {tag: each.lies for tag, each in report.items() if each.lies} == {}
    assert sum(each.forestalled for each in report.values()) < sum(each.idle for each in report.values()) / 100


def test_real_skills_scores_seldom_lie_and_hide_no_loss(real_trials):
    report = verdicts(real_trials)
    assert set(report) >= {tag for tag, each in COMPONENTS.items() if each.role == Role.WORTH} - ONLY_IN_TRIGGERS
    assert {Event.SKILL, Event.STRIKE, Event.CRITICAL, Event.BLOCKED} <= set(
        real_trials["fate"][real_trials["changes"]]
    )
    assert (real_trials["changes"] & (real_trials["wait_s"] > 0)).sum() > 100
    assert sum(each.lies for each in report.values()) < len(real_trials) / 1000
    assert sum(each.hidden for each in report.values()) == 0 and sum(each.losses for each in report.values()) > 1000


def test_a_higher_score_goes_with_a_larger_benefit(trials, real_trials):
    report = verdicts(trials)
    assert min(report[tag].correlation for tag in BENEFITS["health"] if tag in report) > 0.6
    assert min(report[tag].correlation for tag in BENEFITS["energy"]) > 0.3
    assert min(verdicts(real_trials)[tag].correlation for tags in BENEFITS.values() for tag in tags) > 0.3


def test_a_heal_that_scored_on_the_unhurt_would_be_caught(trials):
    forged = trials.copy()
    forged["score"][forged["component"] == TAGS.index("heal")] = np.linspace(0.1, 1, verdicts(trials)["heal"].trials)
    heal = verdicts(forged)["heal"]
    assert heal.lies > 500 and heal.correlation < 0.2


@pytest.mark.parametrize(("factor", "fault"), [(0, "hidden"), (-1, "lies")])
def test_a_sacrifice_that_scored_0_or_as_a_gain_would_be_caught(real_trials, factor, fault):
    forged = real_trials.copy()
    forged["score"][forged["is_drawback"]] *= factor
    assert getattr(verdicts(forged)["lose_health"], fault) > 100
