"""Pairs of skills in a build of which the first makes the second worth more, found by trying each on the engine."""

from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hb_env.battles import Battles
from hb_env.battles.access import copy_of, records, run
from hb_env.components.scene import ENERGY_WORTH
from hb_env.content.builds import Build
from hb_env.content.catalogue import Catalogue
from hb_env.content.enablers import Ties, lead_up, ties_of
from hb_env.content.game import shipped_game
from hb_env.content.scenarios import load_scenario
from hb_env.engine.state import Match
from hb_env.engine.tables import Impact
from hb_env.engine.terms import FULL_SCORE, HEROES, NOBODY, SLOTS, TEAM_SIZE, Action, Activity, Chain, SkillType, Target
from hb_env.jit.compile import entry
from hb_env.jit.records import Row
from hb_env.observation.features import ENERGY_SHOWN
from hb_env.observation.layout import feature_names

_LEAST_GAIN = 2.0
"""In health."""
_LONGEST_STEPS = 100
_HEALTH_SHARE = 0.8
_ENERGY_SHARE = 0.5
_GAP = 100.0
_MATCHES = 2 * SLOTS
"""For each slot a trial, and then for each a control that does all the same but use that slot."""


@entry
def _level(first: int, end: int, matches: Row[Match], impacts: Row[Impact], energy_share: float) -> None:
    """Makes the matches alike in all but conditions, buffs and knock-downs."""
    for number in range(first, end):
        for hero in matches[number].heroes:
            hero.x, hero.y, hero.fought_at = float(hero.team) * _GAP, 0.0, matches[number].time
            hero.health = hero.kit.health * _HEALTH_SHARE * float(hero.is_alive)
            hero.energy, hero.adrenaline = hero.kit.energy * energy_share, hero.bar.adrenaline
            hero.ready_at, hero.orders.foe = hero.ready_at * 0.0, NOBODY
            hero.activity = Activity.IDLE if hero.activity == Activity.SWING else hero.activity


def _used(battles: Battles, slots: list[int]) -> Battles:
    """In each match the hero has used that slot, or none for `NOBODY`, and is just free again."""
    run(battles, _level, 1.0)
    hero, actions = records(battles)["heroes"][:, 0], np.zeros((len(slots), HEROES), np.int64)
    number = (hero["kit"]["slots"]["target"][0] == Target.OTHER_ALLY)[slots]
    is_busy = np.not_equal(slots, NOBODY)
    actions[is_busy, 0] = (Action.SKILL + np.multiply(slots, TEAM_SIZE) + number)[is_busy]
    after = copy_of(battles)
    for _ in range(_LONGEST_STEPS):
        battles.step(actions)
        actions[:] = Action.CARRY_ON
        after.restore(battles.snapshot(is_busy), is_busy)
        is_busy &= (hero["activity"] > Activity.SWING) | (hero["orders"]["slot"] != NOBODY)
        if not is_busy.any():
            break
    return after


def _lead_ups(bar: list[Ties | None]) -> list[list[int]]:
    """For each slot, those to use before it so that its skill does anything, such as the earlier links of a chain."""
    lead_ups = []
    for ties in bar:
        others = [each for each in bar if each and each is not ties]
        needs = [need for need in ties.needs if need in ties.vital and need.states] if ties else []
        lead_ups.append([bar.index(each) for need in needs for each in lead_up(need, others) or ()])
    return lead_ups


def _worths(battles: Battles) -> NDArray[np.float32]:
    """(matches, slots): each skill's utility on its best target less its cost, in health."""
    run(battles, _level, 1.0)
    seen = dict(zip(feature_names(), battles.observe(team=0)[0][:, 0].T, strict=True))
    costs = np.transpose([seen[f"slot_{slot}/energy"] for slot in range(SLOTS)]) * ENERGY_SHOWN
    run(battles, _level, _ENERGY_SHARE)
    worths = np.zeros((_MATCHES, SLOTS), np.float32)
    for number in range(_MATCHES):
        names, scores = battles.action_names(number, 0)[Action.SKILL :], battles.utilities(number, 0)
        worths[number] = np.reshape([sum(scores.get(name, {}).values()) for name in names], (SLOTS, -1)).max(axis=1)
    return np.asarray(worths * FULL_SCORE - costs * ENERGY_WORTH * _ENERGY_SHARE, np.float32)


def _hits_won(battles: Battles) -> NDArray[np.float64]:
    """(first, then): the weapon's mean hit, which no utility counts, where the second attack follows the first."""
    kit = records(battles)["heroes"][0, 0]["kit"]
    slots = kit["slots"]
    links, followed = (slots[key] * slots["is_equipped"] for key in ("chain", "follows"))
    is_next = (links[:, None] == followed) & (followed != Chain.NONE) & (slots["type"] == SkillType.ATTACK)
    return np.asarray(is_next * (kit["least_damage"] + kit["top_damage"]) / 2, np.float64)


def find_synergies(build: str | Build, catalogue: Catalogue | None = None) -> list[dict[str, Any]]:
    """Each pair's `first` and `then`, with the `gain` in health, best first. `catalogue` may hold further skills."""
    duel = load_scenario("shipped:duel")
    duel.armoury.catalogue = catalogue or duel.armoury.catalogue
    battles = Battles(duel, _MATCHES, red=[build, build], blue=["elementalist"])
    bar = [skill["name"] for skill in battles.describe(0)["heroes"]["red_0"]["skills"]]
    ties = [ties_of(duel.armoury.catalogue.find(name), shipped_game()) if name else None for name in bar]
    at_first = _worths(copy_of(battles))[0]
    for slots in zip_longest(*_lead_ups(ties + [None] * (SLOTS - len(bar))), fillvalue=NOBODY):
        battles = _used(battles, [*slots, *slots])
    worths = _worths(_used(battles, [*range(SLOTS), *[NOBODY] * SLOTS]))
    # What a skill only wins back as the lead-up wears off is no gain.
    gains = worths[:SLOTS] - np.maximum(worths[SLOTS:], at_first) + _hits_won(battles)
    pairs = [(first, then) for first, then in np.argwhere(gains >= _LEAST_GAIN) if first != then]
    pairs.sort(key=lambda pair: -gains[pair])
    return [
        {"first": bar[first], "then": bar[then], "gain": round(float(gains[first, then]), 1)} for first, then in pairs
    ]
