import hashlib
import re
from dataclasses import replace

import numpy as np
import pytest

import hb_env
from hb_env.content.builds import broken_rules
from hb_env.content.catalogue import skill_set
from hb_env.content.generation.chance import Chance
from hb_env.content.generation.new_skills import generate_skills
from hb_env.content.generation.pricing import worth_for_price
from hb_env.content.generation.random_parties import draw_builds
from hb_env.content.kits import is_equipped
from hb_env.content.scenarios import load_scenario
from hb_env.content.skill_files import parse_skills
from hb_env.engine.terms import SkillType, Target
from hb_env.errors import InputError
from hb_env.files.reading import SKILLS

RANDOM = ("random_builds", "unseen_skills")


@pytest.fixture(scope="module")
def thousand():
    return generate_skills(1000, seed=5)


def carried(name):
    armoury = load_scenario(name).armoury
    return {skill for build in armoury.builds for skill in build.skills(armoury.catalogue)}


def test_a_seed_fixes_the_skills():
    assert generate_skills(20, seed=1) == generate_skills(20, seed=1) != generate_skills(20, seed=2)


def test_generated_skills_differ_and_cost_about_what_shipped_ones_do(thousand, game):
    skills = parse_skills(thousand, "generated")
    assert len({skill.description() for skill in skills}) == len(skills) == 1000
    assert {skill.type for skill in skills} == {skill.type for skill in skill_set("shipped")}
    low, high = np.percentile([worth_for_price(skill, game) for skill in skill_set("shipped")], [20, 80])
    assert all(low < worth_for_price(skill, game) < high for skill in skills)


def test_a_thousand_more_skills_leave_the_spaces_alone(thousand, write):
    write("more.xml", thousand)
    path = write("more.toml", 'version = 1\n[random_parties]\nskills = ["more.xml"]\nbuilds = 8\nlineups = 8')
    assert len(load_scenario(path).armoury.catalogue.skills) == len(skill_set("classic")) + 1000
    plain, more = (hb_env.Battles(each).observe() for each in ("hero_battle", path))
    assert [each.shape for each in more] == [each.shape for each in plain]
    assert np.abs(more[0]).max() <= 1


@pytest.mark.parametrize("arguments", [(0, 0), (1501, 0), (1, -1), (1, 0, 0), (2, 0, 2**23 - 1)])
def test_the_generator_checks_its_arguments(arguments):
    with pytest.raises(InputError, match="must be"):
        generate_skills(*arguments)


def test_unseen_skills_are_disjoint_and_some_combine_components_anew():
    training, unseen = [*skill_set("shipped"), *skill_set("training")], skill_set("unseen")
    assert set(skill_set("shipped")) < carried("random_builds") <= set(training)
    assert carried("unseen_skills") <= set(unseen)
    for key in (lambda skill: skill.name, lambda skill: skill.id, lambda skill: skill.description()):
        assert not set(map(key, training)) & set(map(key, unseen))
    known = [{each.tag for each in skill.components} for skill in training]
    novel = [
        skill
        for skill in carried("unseen_skills")
        if not any({each.tag for each in skill.components} <= tags for tags in known)
    ]
    assert len(novel) >= 40


@pytest.mark.parametrize("name", RANDOM)
def test_random_parties_are_legal_coherent_and_mirrored(name):
    scenario = load_scenario(name)
    armoury, lineups = scenario.armoury, scenario.lineups["kits"]
    hurts, heals = [False], [False]
    for build in armoury.builds:
        skills = build.skills(armoury.catalogue)
        assert broken_rules(build, armoury.catalogue, armoury.game) == []
        assert len(skills) == 8
        assert all(is_equipped(skill, build, armoury.game) for skill in skills)
        assert all(skill.attribute is None or build.attributes[skill.attribute] >= 8 for skill in skills)
        assert build.weapon != "staff" or not any(skill.properties.adrenaline for skill in skills)
        sure = [(skill, {each.tag for each in skill.impact}) for skill in skills]
        hurts.append(
            sum(skill.type == SkillType.ATTACK or bool(tags & {"damage", "steal"}) for skill, tags in sure) >= 3
        )
        heals.append(sum(skill.properties.target == Target.ALLY and "heal" in tags for skill, tags in sure) >= 3)
    assert (lineups[:, :4] == lineups[:, 4:]).all()
    assert np.array(hurts)[lineups[:, :4]].sum(axis=1).min() >= 3
    assert np.array(heals)[lineups[:, :4]].any(axis=1).all()
    assert len(np.unique(lineups, axis=0)) > 4000
    assert set((scenario.arenas["sites"]["pips"] > 0).sum(axis=1)) == {1, 3, 5}


@pytest.mark.parametrize(
    ("name", "digest"), [("random_builds", "ba09afa38e3dafcb"), ("unseen_skills", "c23c13dfd570a5e6")]
)
def test_the_benchmark_stays_as_published(name, digest):
    """A change here makes earlier results on the scenario incomparable."""
    scenario = load_scenario(name)
    builds = [(build.primary, build.attributes, build.weapon, build.bar) for build in scenario.armoury.builds]
    generated = (SKILLS / "generated" / f"{'training' if name == 'random_builds' else 'unseen'}.xml").read_text()
    content = repr((builds, scenario.lineups["kits"].tolist(), re.sub(r"\s+", " ", generated)))
    assert hashlib.sha256(content.encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize("has_ids", [True, False])
def test_names_and_order_do_not_change_the_draw(game, has_ids):
    skills = [replace(skill, id=skill.id if has_ids else None) for skill in skill_set("unseen")]
    renamed = [replace(skill, name=skill.name[::-1]) for skill in Chance(0).shuffled(skills)]
    first, second = (
        [build.bar for job in draw_builds(each, game, Chance(1), 10, 4).values() for build in job]
        for each in (skills, renamed)
    )
    assert first == [tuple(name[::-1] for name in bar) for bar in second]


def test_a_file_can_unmirror_shrink_or_fix_one_side(scenario):
    small = 'base = "unseen_skills"\n[random_parties]\nbuilds = 8\nlineups = 50\n'
    lineups = scenario(small + "mirrored = false\nsize = 2").lineups["kits"]
    assert ((lineups > 0) == [1, 1, 0, 0] * 2).all()
    assert (lineups[:, :4] != lineups[:, 4:]).any(axis=1).mean() > 0.8
    fixed = scenario(small + '[[red]]\nbuild = "monk"')
    assert {fixed.armoury.builds[row - 1].name for row in fixed.lineups["kits"][:, 0]} == {"monk"}
    assert not fixed.lineups["kits"][:, 1:4].any()
    assert all(skill.id > 20_000 for skill in fixed.armoury.builds[0].skills(fixed.armoury.catalogue))
