from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hb_env.content.builds import Build, broken_rules
from hb_env.content.catalogue import skill_set
from hb_env.content.professions import ATTRIBUTES, PROFESSIONS
from hb_env.errors import InputError
from hb_env.rosters.cbr.cases import Case, Outcome
from hb_env.rosters.party.domain import PartyDomain, shipped_cases
from hb_env.rosters.party.files import violations
from hb_env.rosters.party.library import settings as reasoning
from hb_env.rosters.party.opponents import OpponentPool
from hb_env.rosters.party.parties import skill_names, stored_form
from hb_env.rosters.party.ranks import spend_points
from hb_env.rosters.party.retrieval import read_case

SKILLS = [skill.name for skill in skill_set("shipped")]


def all_but(*names):
    return [name for name in SKILLS if name not in names]


def test_a_case_is_left_alone_for_its_own_query(adapt, party):
    adapted = adapt()
    assert (adapted.roster, adapted.changes) == (party("warrior,warrior,elementalist,monk"), ())


def test_shipped_builds_cases_and_opponents_need_no_repair(domain, query):
    for parties in ([(build,) for build in domain.library.stock], [read_case(case)[0] for case in shipped_cases()]):
        assert [change for each in parties for change in domain.repair(query(), each).changes] == []
    assert all(case.simulated and case.outcome is not Outcome.DEFEAT for case in shipped_cases())
    training, held_out = (OpponentPool(domain, held_out=each).parties for each in (False, True))
    assert not any(each in training for each in held_out)
    assert not any(read_case(case)[1].opponent in held_out for case in shipped_cases())


def test_a_users_own_skill_stands_in_for_a_similar_one_that_is_not_owned(adapt, own_scenario):
    adapted = adapt(domain=PartyDomain(own_scenario), owned=[*all_but("Immolate"), "soothe", "scorch"])
    assert adapted.roster[2].bar[:3] == ("Mind Blast", "Scorch", "Glowing Gaze")
    assert adapted.changes == (
        "party[2] (elementalist): Scorch stands in for Immolate (skills owned: it is not owned)",
    )


def test_a_stand_in_takes_the_slot_of_the_skill_that_it_resembles_most(adapt, own_scenario):
    adapted = adapt(domain=PartyDomain(own_scenario), owned=["Scorch", "Mirage Cloak"])
    assert adapted.roster[2].bar[:3] == ("", "Scorch", "")
    assert any("nothing stands in for Mind Blast, Glowing Gaze, Aura" in change for change in adapted.changes)


def test_a_case_from_a_scenario_with_other_skills_still_adapts(adapt, domain, query, own_scenario):
    own = PartyDomain(own_scenario)
    theirs = adapt(domain=own, want=["Scorch"]).roster
    adapted = adapt(Case("1", query(domain=own).to_json(), stored_form(theirs)))
    assert violations(domain.library, adapted.roster) == []
    assert any("for Scorch (it is not in the catalogue)" in change for change in adapted.changes)


def test_stand_ins_bring_their_weapon_and_attribute(adapt):
    warrior = adapt(owned=["Sever Artery", "Gash", "Flail"]).roster[0]
    assert (sorted(filter(None, warrior.bar)), warrior.weapon) == (["Flail", "Gash", "Sever Artery"], "sword")
    assert warrior.attributes == {"Strength": 12, "Swordsmanship": 12}


def test_skills_that_this_opponent_gives_no_use_are_replaced(adapt, case):
    source = case(opponent="hexer,hexer,warrior,monk")
    adapted = adapt(source)
    assert "Cure Hex" not in adapted.roster[3].bar
    assert "Mend Ailment" in adapted.roster[3].bar
    assert "replaces Cure Hex (the opponent has no hexes)" in adapted.changes[0]
    assert adapt(source, opponent="warrior,warrior,any necromancer,monk").changes == ()


def test_an_arena_with_more_shrines_brings_a_running_skill(adapt, case, domain):
    casters = "drainer,interrupter,hexer,monk"
    adapted = adapt(case(casters, arena="courtyard"), arena="crossroads")
    assert sum(domain.library.in_style(name, "mobility") for name in skill_names(adapted.roster)) == 1
    assert "Word of Healing" in skill_names(adapted.roster)
    assert adapt(case(casters, arena="crossroads"), arena="courtyard").changes == ()


@pytest.mark.parametrize("style", reasoning().styles)
def test_a_style_gets_its_share(adapt, domain, style):
    def count(party):
        return sum(domain.library.in_style(name, style) for name in skill_names(party))

    assert count(adapt().roster) < reasoning().styles[style].slots <= count(adapt(style=style).roster)


def test_a_wanted_profession_replaces_the_most_similar_hero(adapt):
    assert [build.primary for build in adapt(want=["mesmer"]).roster] == ["Warrior", "Warrior", "Mesmer", "Monk"]
    assert [build.primary for build in adapt(want="ranger, Ranger, ritualist").roster].count("Ranger") == 2


def test_a_wanted_skill_takes_the_place_of_the_most_similar(adapt):
    assert adapt(want=["Rodgort's Invocation"]).changes == (
        "party[2] (elementalist): Rodgort's Invocation replaces Immolate (wanted)",
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"want": ["monk"] * 4 + ["ranger"]}, "party size: .* none is left to be Ranger"),
        ({"want": ["Flail"], "owned": ["Rush"]}, "skills owned: no hero may carry Flail"),
        ({"want": SKILLS[:33]}, "bar size: 33 skills"),
        (
            {"want": ["Eviscerate", "Mind Blast", "Word of Healing", "Energy Surge", "Stunning Strike"]},
            r"no hero can take Stunning Strike .*party\[\d\] \(.*\): elite skills: .* Eviscerate, and the most is 1",
        ),
        (
            {"want": ["monk"] * 4 + ["Dash", "Flail", "Immolate", "Empathy", "Enfeeble"]},
            r"no hero can take Enfeeble .*party\[3\] \(.*\): skill profession: the hero is Monk/\w+, not Necromancer",
        ),
    ],
)
def test_an_impossible_query_names_the_rule_and_the_hero(adapt, options, message):
    with pytest.raises(InputError, match=message):
        adapt(**options)


def test_points_go_where_the_skills_are(domain):
    def ranks(primary, *bar, secondary=None, weapon="staff"):
        return spend_points(Build(primary=primary, secondary=secondary, weapon=weapon, bar=bar), domain.library)

    # Ranks 11, 10 and 10 cost 77 + 61 + 61 = 199. Fast Casting is closed to a secondary Mesmer, and with no attack
    # skill Strength gives nothing.
    spread = ranks("Warrior", "Empathy", "Conjure Phantasm", "Drain Enchantment", secondary="Mesmer")
    assert sorted(spread.values()) == [10, 10, 11]
    assert ranks("Mesmer", "Empathy") == {"Domination Magic": 12, "Fast Casting": 12}
    assert ranks("Mesmer", "Glowing Gaze", "Glyph of Lesser Energy", secondary="Elementalist") == {"Fire Magic": 12}
    assert ranks("Ranger", "Savage Shot", weapon="bow") == {"Marksmanship": 12, "Expertise": 12}
    assert ranks("Assassin", "Jagged Strike", weapon="daggers") == {"Dagger Mastery": 12, "Critical Strikes": 12}
    assert ranks("Dervish", "Mirage Cloak") == {"Earth Prayers": 12, "Mysticism": 12}
    assert ranks("Ritualist", "Spirit Light") == {"Restoration Magic": 12}
    assert ranks("Ritualist", "Resilient Weapon") == {"Restoration Magic": 12, "Spawning Power": 12}
    assert ranks("Paragon", '"Make Haste!"') == {"Command": 12, "Leadership": 12}


any_build = st.builds(
    Build,
    primary=st.sampled_from(list(PROFESSIONS)),
    secondary=st.sampled_from([None, *PROFESSIONS]),
    attributes=st.dictionaries(st.sampled_from(list(ATTRIBUTES)), st.integers(0, 15), max_size=5),
    boosted=st.sampled_from([None, *ATTRIBUTES]),
    weapon=st.sampled_from([None, "staff", "hammer", "sword"]),
    shield=st.sampled_from([None, True, False]),
    bar=st.lists(st.sampled_from([*SKILLS, "", "Lost Art"]), max_size=10).map(tuple),
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    draft=st.tuples(*[any_build] * 4),
    professions=st.lists(st.sampled_from(list(PROFESSIONS)), max_size=4),
    wanted=st.lists(st.sampled_from(SKILLS), max_size=4),
    lacking=st.lists(st.sampled_from(SKILLS), max_size=40),
)
def test_any_draft_is_repaired_for_good(domain, query, draft, professions, wanted, lacking):
    owned = {*all_but(*lacking), *wanted}
    asked = query(want=professions + wanted, owned=owned)
    party = domain.repair(asked, draft).roster
    assert [
        rule for build in party for rule in broken_rules(build, domain.library.catalogue, domain.library.game)
    ] == []
    assert set(wanted) <= set(skill_names(party)) <= owned
    assert Counter(professions) <= Counter(build.primary for build in party)
    assert domain.repair(asked, party).roster == party
