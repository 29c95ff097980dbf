"""The builds of `classic_builds` and `classic_unseen`, and the split of the real skills between them."""

import pytest

from hb_env.content.builds import shipped_builds
from hb_env.content.catalogue import skill_set
from hb_env.content.generation.pack_parties import is_healer
from hb_env.content.packs import read_pack, shipped_packs
from hb_env.content.professions import PROFESSIONS
from hb_env.content.scenarios import load_scenario
from hb_env.engine.terms import SLOTS
from hb_env.errors import fold
from hb_env.files.reading import CONFIGS


@pytest.fixture(scope="module")
def held_out():
    return {skill.name for skill in skill_set("classic") if skill.id % 3 == 0} - {
        skill.name for skill in skill_set("shipped")
    }


def builds_of(scenario):
    return load_scenario(scenario).armoury.builds


def carried(builds):
    return {name for build in builds for name in build.bar}


def test_half_of_each_unseen_bar_is_held_out(held_out):
    assert min(len(held_out.intersection(build.bar)) for build in builds_of("classic_unseen")) >= SLOTS / 2


def test_no_other_scenario_or_build_carries_a_held_out_skill(held_out, catalogue):
    others = {path.stem for path in (CONFIGS / "scenarios").glob("*.toml")} - {"classic_unseen"}
    assert {"classic_builds", "random_builds", "hero_battle"} < others
    for scenario in others:
        assert not held_out & carried(builds_of(scenario)), scenario
    assert not held_out & {skill.name for build in shipped_builds().values() for skill in build.skills(catalogue)}


def test_the_packs_carry_nearly_every_real_skill_that_does_something():
    working = {skill.name for skill in skill_set("classic") if skill.impact}
    assert len(working & carried(builds_of("classic_builds") + builds_of("classic_unseen"))) >= 0.95 * len(working)


def test_each_name_means_one_thing():
    names = [entry.name for pack in shipped_packs() for entry in read_pack(pack).entries]
    assert len({*map(fold, names)} - {*map(fold, [*PROFESSIONS, *shipped_builds()])}) == len(names)


@pytest.mark.parametrize("pack", ["classic_builds", "classic_unseen"])
class TestEachPack:
    def test_every_line_plays(self, pack):
        lines = (CONFIGS / "packs" / f"{pack}.txt").read_text().splitlines()
        assert len(builds_of(pack)) == sum(bool(line) and not line.startswith("#") for line in lines)

    def test_it_has_every_profession_and_about_a_quarter_of_healers(self, pack, catalogue):
        builds = builds_of(pack)
        assert {build.primary for build in builds} == set(PROFESSIONS)
        assert 0.2 <= sum(is_healer(build, catalogue) for build in builds) / len(builds) <= 0.3

    def test_each_build_is_full_and_has_the_weapon_for_its_skills(self, pack, catalogue, game):
        for build in builds_of(pack):
            skills, weapon = build.skills(catalogue), game.weapons[build.weapon]
            assert len(skills) == SLOTS, build.name
            assert sum(game.heroes.rank_costs[rank - 1] for rank in build.attributes.values()) >= 190, build.name
            held = {None, build.weapon, weapon.is_melee and "melee", build.shield and "shield"}
            assert {skill.properties.weapon for skill in skills} <= held, build.name
