"""Trials of real skills, with figures that can be worked by hand.

    @checks("Immolate")
    def test_immolate(name):
        scene = used(name)
        assert (scene.blue_0.health, scene.blue_0.conditions) == (600 - 71, {"Burning": 3})

The user is `red_0`, of the skill's profession and at rank 14 of its attribute, where `a..b` is `a + (b - a) * 14 / 15`,
rounded. Every weapon hits 60 armour for 20, and a `dummy` has 60 armour, 600 health and 40 energy. Nobody regains
energy or health with time.
"""

import math
import sys

import pytest
from staging import TICK_S, hero, skill, stage

from hb_env.content.catalogue import shipped_catalogue
from hb_env.content.professions import PROFESSIONS
from hb_env.content.skill_files import read_skills
from hb_env.files.reading import SKILLS

ADJACENT, NEARBY, AREA = 166, 252, 322
_CROWD = (160, 250, 320)
LASTS = '<buff duration="100"><armour amount="0"/></buff>'
_NOTHING = '<adrenaline amount="0" on="caster"/>'
PROPS = {
    "Poke": skill("Poke", '<damage amount="100"/>', range=9000),
    "Slay": skill("Slay", '<damage amount="9000"/>', range=9000),
    "Trip": skill("Trip", "<knock_down/>", range=9000),
    "Jolt": skill("Jolt", "<interrupt/>", range=9000),
    "Curse": skill("Curse", LASTS, type="hex", range=9000),
    "Bless": skill("Bless", LASTS, type="enchantment", target="ally", range=9000),
    "Mend": skill("Mend", '<heal amount="100"/>', type="spell", target="ally", range=9000),
    "Ponder": skill("Ponder", _NOTHING, type="spell", target="self", energy=10, cast=6, recharge=10),
    # A dummy carries these only if asked to.
    "Pose": skill("Pose", LASTS, type="stance", target="self"),
    "Jab": skill("Jab", _NOTHING, type="attack", recharge=10),
    "Gesture": skill("Gesture", _NOTHING, type="signet", target="self", cast=6, recharge=10),
    "Parry": skill("Parry", '<buff duration="100"><block chance="100"/></buff>', target="self"),
}
"""Skills that set a scene up. All but Ponder, Gesture and Jab work at once, at any range, and cost nothing."""
PLAIN = {
    "heroes": {"strike_per_high_rank": 0},
    "professions": {name: {"energy_pips": 0} for name in PROFESSIONS},
    "weapons": {"daggers": {"double_chance_per_rank": 0}},
}


def user(name, *others, ranks=None, **start):
    """A hero with this skill and some others. It starts with full adrenaline, and by default at (0, 0)."""
    found = shipped_catalogue().find(name)
    attributes = ({found.attribute: 12} if found.attribute else {}) | (ranks or {})
    start = {"adrenaline": 100, "boosted": found.attribute} | start
    return hero(found.profession or "Monk", name, *others, attributes=attributes, **start)


def dummy(*bar, at=(100, 0), **start):
    """A Monk with a staff and no ranks. By default it carries the first eight props."""
    return hero("Monk", *(bar or list(PROPS)[:8]), at=at, **start)


def ring(reach, *bar, x=100, **start):
    """Three foes: at a centre, just within reach of it, and just beyond."""
    return [dummy(*bar, at=(x, y), **start) for y in (0, reach - 3, -reach - 3)]


def crowd(*bar, centre=100, **start):
    """`blue_0`, and a foe at the edge of each range around this point: `blue_0`'s by default, and the user's is 0."""
    return [dummy(*bar, at=(x, 0), **start) for x in (100, *(centre + gap for gap in _CROWD))]


def reached(reach, inside, outside):
    """What to expect of each foe in a `crowd`."""
    return [inside if gap <= reach else outside for gap in (0, *_CROWD)]


def trial(red, blue=None, *, skills="", **options):
    """Takes the options of `staging.stage`. By default the foe is one dummy, in melee range."""
    tables = {key: PLAIN.get(key, {}) | options.get(key, {}) for key in PLAIN}
    return stage(red, blue or [dummy()], skills="".join(PROPS.values()) + skills, **(options | tables))


def used(name, blue=None, allies=(), *, on=None, **start):
    """The scene as the skill has just worked: on `blue_0`, or on `red_1` if there is one, or else on its user."""
    scene = trial([user(name, **start), *allies], blue)
    aims = [on] if on else ["blue_0", "red_1", "red_0"]
    scene.use("red_0", next(action for aim in aims if (action := f"{name} > {aim}") in scene.legal("red_0")))
    return scene


def foes(scene, field):
    """One field of each blue hero, such as `"conditions"`."""
    return [getattr(getattr(scene, f"blue_{n}"), field) for n in range(4) if scene.battles.present[0, 4 + n]]


def losses(scene):
    return [600 - health for health in foes(scene, "health")]


def pace(scene, who="red_0"):
    """A hero's speed as a share of the usual. Once free, it walks east for a tick, and stops for one."""
    scene.wait(getattr(scene, who).busy_for)
    start = getattr(scene, who).position
    scene.act(**{who: "walk east"})
    scene.act(**{who: "stop"})
    return round(math.dist(start, getattr(scene, who).position) / (288 * TICK_S), 3)


def swing(scene, who="red_0", at="blue_0", **orders):
    """One plain attack, and a tick to stop. Returns the health that its target lost."""
    before = getattr(scene, at).health
    scene.act(**{who: f"attack {at}"}, **orders)
    scene.wait(getattr(scene, who).busy_for)
    scene.act(**{who: "stop"})
    return pytest.approx(before - getattr(scene, at).health, abs=0.01)


def checks(*names):
    """Marks a test as the check of these skills. It is run for each, with its `name`."""

    def mark(test):
        test.skills = names
        return pytest.mark.parametrize("name", names)(test)

    return mark


def unchecked(module):
    """The skills of a profession's file for which the test module of the same name has no check."""
    checked = {
        name for test in vars(sys.modules[module]).values() for name in getattr(test, "__dict__", {}).get("skills", ())
    }
    path = SKILLS / "classic" / f"{module.rpartition('test_')[2]}.xml"
    return {each.name for each in read_skills(path)} - checked
