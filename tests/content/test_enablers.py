import pytest

from hb_baselines.synergies import find_synergies
from hb_env.content.builds import broken_rules
from hb_env.content.catalogue import shipped_catalogue, skill_set
from hb_env.content.enablers import ties_of, unmet
from hb_env.content.game import shipped_game
from hb_env.content.generation.chance import Chance
from hb_env.content.generation.random_parties import draw_builds
from hb_env.engine.terms import Chain, SkillType


def ties(*names):
    return [ties_of(shipped_catalogue().find(name), shipped_game()) for name in names]


def lacks(*names):
    return {each.skill.name: str(need) for each, need in unmet(ties(*names))}


@pytest.mark.parametrize(
    ("name", "need", "is_vital", "enabler", "other"),
    [
        ("Fox Fangs", "a lead attack", True, "Jagged Strike", "Dash"),
        ("Falling Spider", "a knock-down", True, "Gale", "Fireball"),
        ("Gash", "Bleeding", False, "Sever Artery", "Signet of Rejuvenation"),
        ("Signet of Toxic Shock", "Poison", True, "Toxic Chill", "Chilblains"),  # That poisons its caster.
        ("Lightning Strike", "overcast", False, "Mind Burn", "Fireball"),
        ("Channeled Strike", "an item", False, "Destructive Was Glaive", "Spirit Burn"),
        ("Pious Haste", "an enchantment (Dervish)", False, "Mirage Cloak", "Guardian"),
        ("Shatter Delusions", "a hex (Mesmer)", True, "Empathy", "Faintheartedness"),
        ("Fire Attunement", "a skill (Fire Magic)", True, "Fireball", "Blinding Flash"),
    ],
)
def test_a_need_is_read_from_the_skill_and_met_by_its_enabler_alone(name, need, is_vital, enabler, other):
    assert lacks(name, other)[name] == need
    assert name not in lacks(name, enabler)
    assert bool(ties(name)[0].vital) == is_vital


def test_skills_that_only_enable_each_other_do_not_work():
    assert lacks("Horns of the Ox", "Falling Spider").keys() == {"Horns of the Ox", "Falling Spider"}
    assert lacks("Horns of the Ox", "Falling Spider", "Gale") == {}


def test_what_comes_about_by_itself_is_no_need():
    assert lacks("Melandru's Shot") == lacks("Mystic Regeneration") == lacks("Cure Hex") == {}


def test_a_test_of_the_weapon_counts_as_a_need_of_it():
    rapid_fire, apply_poison = ties("Rapid Fire", "Apply Poison")
    assert rapid_fire.weapons == {"bow"}
    assert apply_poison.weapons == shipped_game().weapons.keys() - {"staff"}


def test_only_the_skills_without_an_impact_are_idle():
    real = skill_set("classic")
    idle = [skill for skill in real if ties_of(skill, shipped_game()).is_idle]
    assert idle == [skill for skill in real if not skill.impact and skill.type != SkillType.ATTACK]


def test_builds_drawn_from_the_real_skills_work():
    drawn = draw_builds(skill_set("classic"), shipped_game(), Chance(0), 40, 4)
    builds = [build for each in drawn.values() for build in each]
    assert {"bow", "daggers", "scythe"} <= {build.weapon for build in builds}
    for build in builds:
        bar = ties(*build.bar)
        assert broken_rules(build, shipped_catalogue(), shipped_game()) == []
        assert [need for each, need in unmet(bar) if need in each.vital] == []
        assert all(build.weapon in each.weapons and not each.is_idle for each in bar)
        assert not {SkillType.ITEM, SkillType.ATTACK} <= {each.skill.type for each in bar}
        if build.weapon == "daggers":
            assert {Chain.OFF_HAND, Chain.DUAL} <= {each.skill.properties.chain for each in bar}


def test_synergies_show_each_link_of_a_chain():
    bar = ["Death Blossom", "", "Fox Fangs", "Resurrection Signet", "Jagged Strike", "Impale", "Golden Fang Strike"]
    pairs = find_synergies({"primary": "Assassin", "attributes": {"Dagger Mastery": 12}, "bar": bar})
    assert {(pair["first"], pair["then"]) for pair in pairs} == {
        ("Jagged Strike", "Fox Fangs"),
        ("Jagged Strike", "Golden Fang Strike"),
        ("Fox Fangs", "Death Blossom"),
        ("Golden Fang Strike", "Death Blossom"),
        ("Death Blossom", "Impale"),
    }
