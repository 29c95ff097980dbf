"""The compiled masks and scores against the plain-Python ones, on states from play."""

import numpy as np
import pytest
from pytest import approx
from reference import Reference
from staging import SHIPPED_COMPONENTS

from hb_env import feature_names
from hb_env.components import TAGS
from hb_env.engine.terms import CHANNELS, HERO_NAMES, Action, Channel, Role


@pytest.fixture(scope="module")
def states(fights):
    return [
        (battles, number, Reference(record, battles._batch.armoury.impacts))
        for battles in fights.values()
        for number, record in enumerate(battles._batch.matches)
    ]


def test_masks_equal_the_reference(states):
    for battles, number, reference in states:
        assert battles.masks()[number].tolist() == [reference.mask(hero) for hero in reference.heroes]


def net(scores):
    harm = -sum(min(score, 0) for score in scores)
    return -1 if harm >= 1 else min(sum(max(score, 0) for score in scores), 1) - harm


def by_tag(rated):
    tags = {TAGS[part.component] for part, _ in rated}
    return {tag: net([score for part, score in rated if TAGS[part.component] == tag]) for tag in tags}


def test_each_components_score_equals_the_reference(states):
    scored = set()
    for battles, number, reference in states:
        for hero in (each for each in reference.heroes if each.is_alive):
            names = battles.action_names(number, hero.index)[Action.SKILL :]
            expected = [by_tag(rated) for slot in range(8) for rated in reference.scores(hero, slot)]
            for name, scores in battles.utilities(number, hero.index).items():
                assert scores == approx(expected[names.index(name)], abs=1e-4), (number, HERO_NAMES[hero.index], name)
                scored |= {tag for tag, score in scores.items() if score}
    assert scored == {tag for tag, each in SHIPPED_COMPONENTS.items() if each.role == Role.WORTH}


def summed(rated):
    """A skill's utility on one target, and its channels, which each lose the share that drawbacks cancel."""
    gains = np.zeros(CHANNELS)
    for part, score in rated:
        gains[part.channel] += max(score, 0)
    utility = net([score for _, score in rated])
    return utility, gains * (utility / min(gains.sum(), 1) if utility > 0 else 0)


def test_the_observation_holds_each_usable_skills_scores_by_target_and_by_channel_on_its_best_target(states):
    names = feature_names("utility")
    targets = [[names.index(f"utility/slot_{slot}/target_{each}") for each in range(4)] for slot in range(8)]
    channels = [[names.index(f"utility/slot_{slot}/{each.label}") for each in Channel] for slot in range(8)]
    for battles, number, reference in states[::3]:
        observations, masks = battles.observe(matches=[number])
        for hero, seen, mask in zip(reference.heroes, observations[0], masks[0], strict=True):
            for slot, is_usable in enumerate(mask[Action.SKILL :].reshape(8, 4).any(axis=1)):
                rated = reference.scores(hero, slot) if is_usable else [[]] * 4
                totals, table = (np.array(each) for each in zip(*map(summed, rated), strict=True))
                assert seen[targets[slot]] == approx(totals, abs=1e-4)
                best = np.minimum(table[totals >= totals.max() - 1e-4], 1)
                assert np.abs(best - seen[channels[slot]]).max(axis=1).min() < 1e-4
