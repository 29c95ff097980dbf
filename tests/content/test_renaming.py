"""A skill is known by what it does: neither its name nor its place in the catalogue counts."""

import re
from pathlib import Path

import numpy as np
import pytest
from lxml import etree
from staging import write_scenario

import hb_baselines
import hb_env
from hb_env.content.builds import shipped_builds
from hb_env.content.catalogue import skill_set
from hb_env.files.reading import CONFIGS, SKILLS

ID_SHIFT = 100_000
"""The catalogue keeps the shipped skills, whose ids are taken."""
CLOSE = {"arena": {"width": 3000, "height": 2000, "spawn": [-900, 0], "centre_pips": 2}, "rules": {"ticks_per_step": 2}}


@pytest.fixture(scope="module")
def renamed():
    """The XML of every skill that comes with the package, renamed and shuffled, and the new name for each old one."""
    skills = [skill for path in sorted(SKILLS.rglob("*.xml")) for skill in etree.parse(path).iter("skill")]
    shuffled, names = [skills[each] for each in np.random.default_rng(0).permutation(len(skills))], {}
    for number, skill in enumerate(shuffled):
        names[skill.get("name")] = f"Skill {number}"
        skill.attrib.update({"name": f"Skill {number}", "id": str(int(skill.get("id")) + ID_SHIFT)})
    return "".join(etree.tostring(skill, encoding="unicode") for skill in shuffled), names


def drawn(folder, skills="", names=None):
    draw = {
        "skills": ["staged.xml"] if skills else ["classic", "training", "unseen"],
        "builds": 48,
        "lineups": 64,
        "mirrored": False,
    }
    path = write_scenario(folder, None, None, exact=False, skills=skills, random_parties=draw, **CLOSE)
    return hb_env.Battles(path, 8)


def shipped(folder, skills="", names=None):
    heroes = [
        {"build": name, "bar": [names[each] if names else each for each in build.bar]}
        for name, build in shipped_builds().items()
    ]
    parties = [heroes[start::3] for start in range(3)]
    path = write_scenario(folder, None, None, exact=False, skills=skills, **CLOSE)
    return hb_env.Battles(path, 3, red=parties, blue=parties[1:] + parties[:1])


@pytest.mark.parametrize("policy", ["utility", "planner"])
@pytest.mark.parametrize("make", [shipped, drawn])
def test_renaming_every_skill_and_shuffling_the_catalogue_changes_nothing(tmp_path, renamed, make, policy):
    plain, twin, player = make(tmp_path), make(tmp_path, *renamed), hb_env.make_policy(policy)
    for _ in range(120):
        seen = []
        for battles in (plain, twin):
            actions = np.hstack([player.act(battles, 0), player.act(battles, 1)])
            result = battles.step(actions)
            seen.append([actions, *result, *battles.observe(), *battles.observe(kind="raw"), battles.state()])
        assert all(map(np.array_equal, *seen))
    bars = [[each["name"] for each in both.describe(0)["heroes"]["red_0"]["skills"]] for both in (plain, twin)]
    assert [renamed[1][name] for name in bars[0]] == bars[1]
    uses = plain.tallies()["skill_uses"]
    assert np.array_equal(uses, twin.tallies()["skill_uses"]) and (uses > 0).mean() > 0.4


def test_no_skill_is_named_in_the_engine_or_the_ais():
    game, ais = Path(hb_env.__file__).parent, Path(hb_baselines.__file__).parent
    folders = [*(game / name for name in ("engine", "stepping", "components", "observation", "envs")), ais / "scripted"]
    paths = [ais / "simple.py", ais / "synergies.py", *(CONFIGS / "policies").glob("*.toml")]
    paths += [path for folder in folders for path in folder.glob("*.py")]
    assert len(paths) > 60

    def words(text):
        return f" {' '.join(re.findall('[a-z]+', text.lower()))} "

    texts = {path: words(path.read_text(encoding="utf-8")) for path in paths}
    # Some later skills are named by one everyday word, such as Return.
    names = [words(each.name) for each in skill_set("classic") if " " in each.name or each in skill_set("shipped")]
    assert [(file, name) for file, text in texts.items() for name in names if name in text] == []
