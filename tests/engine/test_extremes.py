"""Whatever the readers accept, the engine can play: skills and figures at the ends of their ranges."""

import random
from typing import get_args

import numpy as np
import pytest
from invariants import buffs_of, check_state, check_views
from staging import SHIPPED_COMPONENTS, hero, skill, write_scenario

from hb_env import Battles, make_policy
from hb_env.components.for_each import Count
from hb_env.components.when import TESTS
from hb_env.content.skill_files import parse_skills
from hb_env.engine.tables import Rules
from hb_env.engine.terms import Condition, Event, Recipient, SkillType, Target
from hb_env.errors import InputError

AMOUNT, SECONDS, PERCENT = (0, 0.001, 30, 10_000), (0, 0.001, 3, 600), (0, 50, 100)
EVENTS = [each.label for each in Event]
LEAVES = {
    **{tag: {"amount": AMOUNT} for tag in ("damage", "bonus_damage", "steal", "heal", "energy", "energy_loss")},
    **{tag: {"amount": AMOUNT} for tag in ("adrenaline", "reduce_damage", "reverse_damage", "discount")},
    **{tag: {} for tag in ("interrupt", "knock_down", "teleport")},
    "condition": {"name": [each.label for each in Condition], "duration": SECONDS},
    "remove": {"what": ("condition", "hex", "enchantment")},
    "disable": {"skills": ("last", "signets", "spells"), "duration": SECONDS},
    "recharge": {"percent": PERCENT},
    "block": {"against": ("attack", "attack_skill", "spell"), "chance": PERCENT},
    "armour": {"amount": (-200, 0, 200)},
    "cap_damage": {"percent": PERCENT},
    "immune": {"to": ("knock_down", "critical")},
    "regeneration": {"pips": (-100, 0, 100)},
    "speed": {"percent": (-100, 0, 200)},
    "attack_speed": {"percent": (-200, 0, 90)},
}
CONTAINERS = {
    "buff": {"duration": SECONDS, "until": (*EVENTS, *[None] * 10), "uses": (None, 1, 100)},
    "on": {"event": EVENTS},
    "when": {"test": list(TESTS), "value": (None, 0, 100, "Burning", "Strength")},
    "for_each": {"count": [each.label for each in Count], "percent": (0, 100, 1000), "limit": (1, 100)},
}
PROPERTIES = {
    "type": [each.label for each in SkillType],
    "target": [each.label for each in Target],
    "energy": (0, 0, 0, 5),
    "adrenaline": (0, 0, 0, 0.001, 100),
    "cast": (0, 0.001, 1),
    "recharge": (0, 0, 2, 600),
    "range": (0, 1248, 50_000),
}


def is_accepted(xml):
    try:
        return bool(parse_skills(f'<skills version="1">{xml}</skills>'.encode(), "drawn"))
    except InputError:
        return False


def draw_skill(name, chance):
    """Grows a skill one component at a time, keeping what the reader accepts. `|` marks where another may go."""
    properties, impact = {key: chance.choice(values) for key, values in PROPERTIES.items()}, "|"
    if properties["type"] == "attack":
        properties["target"] = "foe"

    def xml(marked):
        return skill(name, marked.replace("|", ""), **properties)

    def element(tags, inside=""):
        tag, on = chance.choice(list(tags)), chance.choice([*Recipient, *[Recipient.TARGET] * 6])
        drawn = {key: chance.choice(values) for key, values in tags[tag].items()}
        drawn |= {"on": on.label, "within": chance.choice((0, 50_000)) if on >= Recipient.FOES else None}
        listed = " ".join(f'{key}="{value}"' for key, value in drawn.items() if value is not None)
        return f"<{tag} {listed}>{inside and inside + '|'}</{tag}>"

    tries = 0
    while (tries := tries + 1) < 40 or impact == "|":
        added = element(LEAVES)
        for _ in range(chance.choice((0, 1, 1, 2))):
            added = element(CONTAINERS, added)
        place = chance.choice([index for index, mark in enumerate(impact) if mark == "|"])
        if is_accepted(xml(longer := impact[:place] + added + impact[place:])):
            impact = longer
    return xml(impact)


def draw_figures(chance):
    """Some of the rules' figures at an end of their range, in a small arena and a match that goes on."""
    limits = {name: get_args(kind)[-1] for name, kind in Rules.__annotations__.items() if kind is not bool}
    rules = {name: chance.choice((limits[name].ge, limits[name].le)) for name in chance.sample(list(limits), 8)}
    side = chance.choice((100, 1000))
    return {
        "rules": {"respawn_s": 1, "points_to_win": 10_000} | rules,
        "heroes": {"health": chance.choice((1, 600, 10_000))},
        "professions": {"Monk": {"energy": chance.choice((1, 10_000)), "armour": chance.choice((0, 60, 10_000))}},
        "weapons": {"sword": {"damage": chance.choice(([0, 0], [0, 10_000])), "interval_s": 0.1}},
        "arena": {"width": side, "height": side, "spawn": [-50, 0], "centre_pips": chance.choice((0, 100))},
    }


@pytest.fixture(scope="module")
def skills():
    chance = random.Random(0)
    return {f"Odd {number}": draw_skill(f"Odd {number}", chance) for number in range(100)}


def test_the_drawn_skills_hold_every_component_of_the_shipped_ones(skills):
    assert [tag for tag in SHIPPED_COMPONENTS if not any(f"<{tag} " in xml for xml in skills.values())] == []


@pytest.mark.parametrize("seed", range(12))
def test_extreme_skills_and_figures_keep_every_figure_in_range(tmp_path, skills, seed):
    chance = random.Random(seed)
    bars = [chance.sample(list(skills), 8) for _ in range(8)]
    heroes = [hero("Monk", *bar, weapon=chance.choice(("sword", "staff"))) for bar in bars]
    path = write_scenario(tmp_path, heroes[:4], heroes[4:], skills="".join(skills.values()), **draw_figures(chance))
    battles, red, blue = Battles(path, 8, seed, reward="shaped"), make_policy("random"), make_policy("utility")
    uses = 0
    for _ in range(60):
        result = battles.step(np.hstack([red.act(battles, 0), blue.act(battles, 1)]))
        assert np.isfinite(result.rewards).all()
        check_state(battles, buffs_of(battles))
        check_views(battles)
        uses += battles.tallies()["skill_uses"].sum()
        battles.reset(result.done)
    assert uses > 0
