from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hb_env.content.catalogue import skill_set
from hb_env.content.enablers import unmet
from hb_env.content.generation.pack_parties import is_healer
from hb_env.content.professions import PROFESSIONS
from hb_env.engine.terms import Chain, SkillType, Target
from hb_env.rosters.party.bars import Bar
from hb_env.rosters.party.files import violations
from hb_env.rosters.party.parties import skill_names
from hb_env.rosters.party.queries import make_query

REAL = {skill.name: skill for skill in skill_set("classic")}


def carrier(party, name):
    return next(build for build in party if name in build.bar)


def skills_of(build):
    return [REAL[name] for name in build.bar if name]


@pytest.mark.parametrize(
    ("profession", "weapon"),
    [("Ranger", "bow"), ("Assassin", "daggers"), ("Dervish", "scythe"), ("Ritualist", "staff")],
)
def test_a_wanted_profession_plays_its_own_skills(adapt, domain, profession, weapon):
    party = adapt(want=[profession]).roster
    (hero,) = [build for build in party if build.primary == profession]
    assert hero.weapon == weapon
    assert sum(skill.profession == profession for skill in skills_of(hero)) >= 4
    assert any(is_healer(build, domain.library.catalogue) for build in party)
    assert all(build in domain.library.stock for build in party if build is not hero)


def test_excluding_a_skill_takes_no_other_away(domain, case):
    def party(*excluded):
        asked = make_query(domain.library, {"opponent": "monk", "want": ["Ranger"]}, excluded)
        return domain.repair(asked, domain.overwrite(asked, case()).roster).roster

    before = next(build for build in party() if build.primary == "Ranger").bar
    after = next(build for build in party(before[-1]) if build.primary == "Ranger").bar
    assert set(before) - set(after) == {before[-1]}


def test_a_chain_is_built_back_to_its_lead_attack(domain, party, query):
    hero = carrier(domain.repair(query(want=["Moebius Strike"]), party("monk,monk,monk,monk")).roster, "Moebius Strike")
    assert {skill.properties.chain for skill in skills_of(hero)} >= {Chain.LEAD, Chain.OFF_HAND, Chain.DUAL}
    assert hero.weapon == "daggers"
    assert hero.attributes["Dagger Mastery"] >= 10


@pytest.mark.parametrize(
    ("name", "enables"),
    [
        ("Lightning Strike", lambda skill: skill.properties.overcast),
        ("Soothing Memories", lambda skill: skill.type == SkillType.ITEM),
        ("Wounding Strike", lambda skill: (skill.type, skill.profession) == (SkillType.ENCHANTMENT, "Dervish")),
        ("Fetid Ground", lambda skill: any(each.tag == "knock_down" for each in skill.components)),
        ("Signet of Toxic Shock", lambda skill: "Poison" in skill.description()),
        ("Vocal Was Sogolon", lambda skill: skill.type in (SkillType.SHOUT, SkillType.CHANT)),
        ("Conjure Frost", lambda skill: skill.type == SkillType.ATTACK),
    ],
)
def test_a_wanted_skill_comes_with_its_enabler(adapt, name, enables):
    hero = carrier(adapt(want=[name]).roster, name)
    assert any(enables(skill) for skill in skills_of(hero) if skill.name != name)


def test_a_need_that_cannot_be_met_is_told(adapt):
    changes = "\n".join(adapt(want=["Fox Fangs", "Spirit Siphon"], owned=["Fox Fangs", "Spirit Siphon"]).changes)
    assert "Fox Fangs needs a lead attack, and nothing that fits gives it" in changes
    assert "Spirit Siphon is wanted, but does nothing in this game" in changes


def test_neither_a_resurrection_nor_a_skill_that_does_nothing_stands_in_for_a_heal(adapt, domain):
    owned = ["Resurrection Signet", "Spirit Transfer", "Death Blossom", "Guardian"]
    assert set(skill_names(adapt(owned=owned).roster)) == {"Guardian"}
    assert not domain.library.in_style("Resurrection Signet", "defence")


def test_owned_skills_bring_in_a_build_that_uses_them(adapt):
    owned = [name for name, skill in REAL.items() if skill.profession in ("Ranger", "Ritualist")]
    party = adapt(owned=owned).roster
    assert {build.primary for build in party} == {"Ranger", "Ritualist"}
    assert len(skill_names(party)) >= 28


def test_the_only_lead_attack_gives_way_only_to_another(domain, party, query):
    (hero,) = party([{"primary": "Assassin", "bar": ["Jagged Strike", "Fox Fangs"]}])
    offered = list(Bar(domain.workshop(query()), hero).alternatives(0))
    assert {REAL[name].properties.chain for name in offered} == {Chain.LEAD}


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    professions=st.lists(st.sampled_from(list(PROFESSIONS)), max_size=2),
    wanted=st.lists(st.sampled_from(list(REAL)), max_size=3),
    seed=st.integers(0, 1000),
    owned=st.integers(10, 400),
)
def test_any_real_wishes_give_a_legal_party_that_works(adapt, domain, professions, wanted, seed, owned):
    options = {"want": professions + wanted, "owned": [*wanted, *Random(seed).sample(list(REAL), owned)]}
    party = adapt(**options).roster
    assert violations(domain.library, party) == []
    assert set(wanted) <= set(skill_names(party)) <= set(options["owned"])
    for build in party:
        bar = [domain.library.traits[name].ties for name in build.bar if name]
        useless = [ties for ties, need in unmet(bar) if need in ties.vital] + [each for each in bar if each.is_idle]
        assert {each.skill.name for each in useless} <= set(wanted)
        assert all(build.weapon in each.weapons for each in bar)
        assert (
            sum(each.skill.properties.target == Target.DEAD_ALLY for each in bar if each.skill.name not in wanted) < 2
        )
