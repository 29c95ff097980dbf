"""Staged scenes for tests: heroes with start states, orders by action name, and results in seconds and game units.

    scene = stage([hero("elementalist", at=(-500, 0))], [hero("monk", health=250)])
    scene.use("red_0", "Immolate > blue_0")
    assert scene.blue_0.health == 250 - 71

Every figure that is the project's own choice is pinned here, so that tuning a shipped scenario changes no test.
"""

import json
import tempfile
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from hb_env.battles import Battles
from hb_env.content.catalogue import skill_set
from hb_env.content.game import shipped_game
from hb_env.engine.terms import ACTIONS, HERO_NAMES, HEROES, Action

SHIPPED_COMPONENTS = {part.tag: type(part) for skill in skill_set("shipped") for part in skill.components}
"""Whole matches meet only these. Any other is staged in a test of its own."""
TICK_S = 0.25
PINNED = {
    "arena": {"width": 12000, "height": 8000, "spawn": [-5000, 0], "spawn_radius": 0, "centre_pips": 0, "pairs": []},
    "rules": {
        "tick_s": TICK_S,
        "ticks_per_step": 1,
        "start_jitter": 0,
        "shrine_radius": 322,
        "morale_s": 90,
        "clock_s": 600,
    },
    "heroes": {"boosted_ranks": 2, "other_ranks": 1},
}
EXACT = {
    "rules": {"most_rest_pips": 0},
    "heroes": {"critical_chance": 0, "critical_chance_per_rank": 0},
    "weapons": {name: {"damage": [20, 20]} for name in shipped_game().weapons},
}
"""Figures that can be worked by hand: every weapon rolls 20, no hit is critical, and resting heals nothing."""


def hero(build, *bar, at=(0, 0), **more):
    """A scenario's entry for a shipped build (`"monk"`) or a bare profession (`"Monk"`), with other skills if given."""
    return {"build" if build.islower() else "primary": build, **({"bar": bar} if bar else {}), "position": at, **more}


def _toml(value):
    if isinstance(value, dict):
        pairs = (f"{json.dumps(key)} = {_toml(each)}" for key, each in value.items() if each is not None)
        return "{" + ", ".join(pairs) + "}"
    return "[" + ", ".join(map(_toml, value)) + "]" if isinstance(value, list | tuple) else json.dumps(value)


def _merged(first, second):
    both = {key: _merged(first[key], second[key]) for key in first if isinstance(second.get(key), dict)}
    return first | second | both


def write_scenario(folder, red, blue, *, exact=True, skills="", **tables):
    """A scenario file. `tables` change those of `PINNED`; `skills` is the XML of further `<skill>` elements."""
    entries = _merged(_merged(PINNED, EXACT if exact else {}), tables) | {"red": red, "blue": blue}
    if skills:
        Path(folder, "staged.xml").write_text(f'<skills version="1">{skills}</skills>', encoding="utf-8")
        entries["skills"] = ["staged.xml"]
    path = Path(folder, "staged.toml")
    lines = (f"{key} = {_toml(each)}\n" for key, each in entries.items() if each is not None)
    path.write_text("version = 1\n" + "".join(lines), encoding="utf-8")
    return path


def skill(name, impact, **properties):
    """The XML of a skill that any build may carry. By default it is free, works at once and is aimed at a foe."""
    listed = " ".join(f'{key}="{value}"' for key, value in ({"type": "skill", "target": "foe"} | properties).items())
    return f'<skill name="{name}"><properties {listed}/><impact>{impact}</impact></skill>'


def stage(red, blue, *, matches=1, seed=0, reward="points", **scenario):
    """Takes the options of `write_scenario`. By default a step is one tick, and the arena has no shrine or shelter."""
    with tempfile.TemporaryDirectory() as folder:
        return Scene(Battles(write_scenario(folder, red, blue, **scenario), matches, seed, reward=reward))


class Scene:
    """All matches get the same orders. `scene.red_0` is that hero of match 0, as `Battles.describe` gives it."""

    def __init__(self, battles):
        self.battles = battles

    def __getattr__(self, name):
        if name not in HERO_NAMES:
            raise AttributeError(name)
        described = self.battles.describe(0)["heroes"][name]
        skills = [each for each in described["skills"] if each["name"]]
        return SimpleNamespace(
            **described,
            recharge={each["name"]: each["recharge_left"] for each in skills},
            adrenaline={each["name"]: each["adrenaline"] for each in skills},
        )

    @property
    def time(self):
        return float(self.battles._batch.matches["time"][0])

    def across_matches(self, name, field):
        """One field of the engine's record of a hero, such as `"health"`, for every match."""
        return self.battles._batch.matches["heroes"][field][:, HERO_NAMES.index(name)].copy()

    def legal(self, name):
        """The names of the actions that the hero's mask allows."""
        mask = self.battles.masks()[0, HERO_NAMES.index(name)]
        return {action for action, allowed in zip(self.battles.action_names(0, name), mask, strict=True) if allowed}

    def scores(self, name, action):
        return self.battles.utilities(0, name)[action]

    def act(self, **orders):
        """Plays one step with legal orders, such as `red_0="attack blue_0"`. The other heroes carry on."""
        actions = np.zeros((self.battles.num_matches, HEROES), np.int64)
        for name, action in orders.items():
            assert action in self.legal(name), f"{name} may not {action!r} at {self.time} s"
            actions[:, HERO_NAMES.index(name)] = self.battles.action_names(0, name).index(action)
        return self.battles.step(actions)

    def until(self, time):
        """Carries on to this time of the match, or to its end. Returns red's rewards on the way, summed."""
        assert time >= self.time, f"it is {self.time} s already"
        earned = 0.0
        while self.time < time and not self.battles.done[0]:
            earned += float(self.act().rewards[0, 0])
        return earned

    def wait(self, seconds):
        return self.until(self.time + seconds)

    def use(self, name, action, **orders):
        """Orders a skill, and carries on until it has worked. An instant one has then worked a tick ago."""
        index, deadline = HERO_NAMES.index(name), self.time + 60
        uses = self.battles.tallies()["skill_uses"][0, index].sum()
        self.act(**{name: action}, **orders)
        while self.battles.tallies()["skill_uses"][0, index].sum() == uses:
            assert self.time < deadline and not self.battles.done[0], f"{name} never completed {action!r}"
            self.act()


def lively_actions(battles, chance):
    """Random legal actions that make for fights: mostly carrying on and skills, seldom a walk."""
    weights = np.full(ACTIONS, 0.02)
    weights[Action.CARRY_ON], weights[Action.ATTACK : Action.SKILL], weights[Action.SKILL :] = 20, 0.5, 1
    masks = battles.masks()
    return np.argmax(masks * weights / chance.exponential(size=masks.shape), axis=2)


def brawl(matches, base="random_builds", seed=0, **more):
    """A batch in a small arena with five shrines, where lively play soon brings wounds, effects and deaths."""
    pairs = [{"position": [-500, -400]}, {"position": [-100, 600]}]
    arena = {"width": 2400, "height": 1600, "spawn": [-900, 100], "spawn_radius": 300, "pairs": pairs}
    rules = {"start_jitter": 150, "ticks_per_step": 2, "respawn_s": 10, "morale_s": 90}
    with tempfile.TemporaryDirectory() as folder:
        tables = {"base": base, "arena": arena | {"centre_pips": 2}, "rules": rules}
        return Battles(write_scenario(folder, None, None, exact=False, **tables, **more), matches, seed)


def play_lively(battles, steps, seed=0):
    chance = np.random.default_rng(seed)
    for _ in range(steps):
        battles.step(lively_actions(battles, chance))
    return battles
