"""Who wins a name or an id, and what stays fixed as the set `classic` grows."""

from dataclasses import replace

import pytest

from hb_env.content import packs, scenario_files
from hb_env.content.catalogue import Catalogue, skill_set
from hb_env.content.scenarios import load_scenario
from hb_env.content.templates import Template, build_of, code_of, encode
from hb_env.errors import InputError
from hb_env.rosters.party import library

IMMOLATE = encode(Template(6, 0, (), (191, 0, 0, 0, 0, 0, 0, 0)))


def test_the_sets_that_come_with_the_package_load_together():
    sets = [skill_set(name) for name in ("classic", "training", "unseen")]
    assert sets[0][:66] == skill_set("shipped")
    assert len(Catalogue(skill for each in sets for skill in each).by_id) == sum(map(len, sets))


def test_a_users_skill_takes_an_id_and_the_shipped_one_keeps_its_name(catalogue, skill):
    own = skill(heading='name="Scorch" id="191"')
    for both in (catalogue.extended([own]), Catalogue([own]).extended(catalogue.skills)):
        assert build_of(IMMOLATE, both).bar[0] == "Scorch"
        assert both.find("Immolate") is catalogue.find("Immolate")
        with pytest.raises(InputError, match="none for Immolate"):
            code_of(build_of(IMMOLATE, catalogue), both)


def test_a_users_skill_takes_a_name_and_with_it_the_id(catalogue, skill):
    own = skill(heading='name="IMMOLATE"')
    for both in (catalogue.extended([own]), Catalogue([own]).extended(catalogue.skills)):
        assert both.find("Immolate") is both.by_id[191] is own and len(both.skills) == len(catalogue.skills)
        assert code_of(build_of(IMMOLATE, both), both) == IMMOLATE


def test_a_users_skill_takes_the_id_of_a_pvp_version(catalogue, skill):
    both = catalogue.extended([skill(heading='name="Scorch" id="3232"')])
    assert build_of(encode(Template(3, 0, (), (3232, 287, 0, 0, 0, 0, 0, 0))), both).bar[:2] == ("Scorch", "Heal Party")


def test_two_of_a_users_skills_may_not_share_an_id(catalogue, skill):
    with pytest.raises(InputError, match="id 191 is also that of One"):
        catalogue.extended([skill(heading='name="One" id="191"')]).extended([skill(heading='name="Two" id="191"')])


def test_a_shipped_pack_keeps_its_skills_when_a_users_take_their_ids(scenario, write, skill_xml):
    builds = load_scenario("classic_builds").armoury.builds
    taken = next(skill.id for skill in skill_set("classic") if skill.name in builds[0].bar)
    write("own.xml", skill_xml(heading=f'name="Scorch" id="{taken}"'))
    assert scenario('base = "classic_builds"\nskills = ["own.xml"]').armoury.builds == builds


@pytest.fixture
def use_classic(monkeypatch):
    """Makes `classic` the 66 alone, or those and a twin of each."""

    def use(with_twins):
        shipped = skill_set("shipped")
        twins = [replace(skill, name=f"Twin {skill.name}", id=skill.id + 5000) for skill in shipped]
        catalogue = Catalogue(shipped + twins * with_twins)
        for module in (scenario_files, packs, library):
            monkeypatch.setattr(module, "shipped_catalogue", lambda: catalogue)

    return use


def test_more_classic_skills_change_no_digest_and_no_draw(use_classic, write, skill_xml):
    own = write("own.xml", skill_xml(heading='name="Twin Flail" id="5191"'))
    seen = []
    for with_twins in (False, True):
        use_classic(with_twins)
        drawn = load_scenario({"base": "random_builds", "skills": [own], "random_parties": {"builds": 4, "lineups": 4}})
        seen.append([drawn.digest, drawn.armoury.builds])
    assert seen[0] == seen[1]
