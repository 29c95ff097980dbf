import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hb_env.content.catalogue import Catalogue
from hb_env.content.game import shipped_game
from hb_env.content.impacts import impact_row
from hb_env.content.skill_files import parse_skills, read_skills
from hb_env.engine.terms import SkillType, Target
from hb_env.errors import InputError
from hb_env.files.reading import SKILLS

HEAL = '<heal amount="1"/>'


def in_buff(content):
    return f'<buff duration="5">{content}</buff>'


def test_names_match_whatever_their_case(skill):
    read = skill(
        '<condition name="deep_wound" duration="5..20" scale="CURSES" on="Foes" within="Nearby"/>',
        'type="Hex" target="other ally" range="SPEAR"',
        'name="  Open   Wound " profession="necromancer" attribute="blood magic" elite="True"',
    )
    assert (read.name, read.profession, read.attribute, read.elite) == (
        "Open Wound",
        "Necromancer",
        "Blood Magic",
        True,
    )
    assert (read.type, read.properties.target, read.properties.range) == (SkillType.HEX, Target.OTHER_ALLY, "spear")
    assert read.description() == "Deep Wound for 5..20 s (foes within nearby range, by Curses)."


def test_words_for_skills_match_whatever_their_case(skill):
    read = skill(
        '<disable skills="NOT mesmer ,Hex OR weapon spell" duration="5" on="foes" within="Area" only="Deep_Wound"/>'
    )
    area = "foes within area range, each that has Deep Wound"
    assert read.description() == f"Disables skills (not Mesmer, hex or weapon_spell) for 5 s ({area})."


def test_what_is_not_modelled_ends_the_description(skill):
    assert skill("", heading='name="A" omits="it needs a pet"').description() == "Not modelled: it needs a pet."


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(write, skill_xml, encoding):
    text = skill_xml('<!-- a note --><damage amount="5"/>', heading='name="Brûlure"').replace("\n", "\r\n")
    (read,) = read_skills(write("skills.xml", text.encode(encoding)))
    assert (read.name, read.description()) == ("Brûlure", "5 armour-ignoring damage.")


@pytest.mark.parametrize(
    ("impact", "cause"),
    [
        ('<damge amount="5"/>', "unknown component 'damge'; nearest: damage"),
        ('<damage amont="5"/>', "unknown key 'amont'; nearest: amount"),
        ("<damage/>", "amount: Field required"),
        ('<damage amount="-5"/>', "must be from 0 to 10000"),
        ('<damage amount="nan"/>', "must be from 0 to 10000"),
        ('<damage amount="5..inf"/>', "must be from 0 to 10000"),
        ('<damage amount="5-50"/>', "is not a number"),
        ('<damage amount="1 000"/>', "'1 000' may be one number or two: write 1000"),
        ('<damage amount="2\u202f500"/>', "write 2500, or for two ranks '2.0 500'"),
        ('<damage amount="800 900 1 100"/>', "write 1100"),
        ('<damage amount="500..1 000"/>', "without thousands separators"),
        ('<damage amount="1,000"/>', "without thousands separators"),
        ('<condition name="Burning" duration="1 000"/>', "write 1000"),
        ('<damage amount="5" scale="Fire"/>', "nearest: Fire Magic"),
        ('<damage amount="5" on="foes"/>', "`within` goes with"),
        ('<damage amount="5" on="foes" within="-1"/>', "a range must be from 0"),
        ('<damage amount="5" children="x"/>', "unknown key 'children'"),
        ('<damage amount="5">7</damage>', "stray text"),
        (f'<damage amount="5">{HEAL}</damage>', "holds no components"),
        ('<buff duration="5"/>', "must hold at least one"),
        ('<speed percent="5"/>', "stands in a <buff>"),
        (in_buff(HEAL), "not in a <buff>"),
        (in_buff(f'<when test="hexed">{HEAL}</when>'), "not in a <buff>"),
        (in_buff(f'<on event="hit">{in_buff(HEAL)}</on>'), "not in an <on> trigger"),
        (in_buff('<speed percent="5" on="caster"/>'), "acts on the buff's bearer"),
        (in_buff('<speed percent="-5..5"/>'), "may not change its sign"),
        (in_buff(f'<for_each count="hex"><on event="hit">{HEAL}</on></for_each>'), "cannot stand in a <for_each>"),
        (in_buff('<for_each count="energy_cost"><armour amount="1"/></for_each>'), "cannot count energy_cost"),
        (in_buff('<on event="end"><heal amount="1" on="other"/></on>'), "involves another hero"),
        (f'<for_each count="hex"><for_each count="hex">{HEAL}</for_each></for_each>', "cannot stand in a <for_each>"),
        ('<heal amount="5..50"/>', "has a value by rank; give the <skill> an `attribute`"),
        ('<heal amount="1" on="other"/>', "only in an <on> trigger"),
        ('<bonus_damage amount="1"/>', "only for the target of an attack skill"),
        (f'<when test="damage_above" value="5">{HEAL}</when>', "only in an <on> trigger for hit, critical"),
        (f'<when test="attribute" value="Fier Magic">{HEAL}</when>', "nearest: Fire Magic"),
        (f'<when test="any">{HEAL}</when>', "needs a count"),
        (f'<when test="any" count="foe">{HEAL}</when>', "`within` goes with"),
        (f'<when test="moving" skills="hex">{HEAL}</when>', "takes no skills"),
        (f'<when test="not_wielding" value="sling">{HEAL}</when>', "unknown weapon 'sling'"),
        (f'<for_each count="second">{HEAL}</for_each>', "only in a <buff>"),
        (f'<on event="hit">{HEAL}</on>', "unless it is for an attack skill's own"),
        (f'<buff><on event="hit">{HEAL}</on></buff>', "needs a `duration`"),
        (in_buff(f'<on event="hit" every="2">{HEAL}</on>'), '`every` goes with event="pulse"'),
        (in_buff(f'<on event="enter">{HEAL}</on>'), "only in a <zone>"),
        (in_buff('<on event="hit"><strike what="twice" on="other"/></on>'), "in a trigger for strike"),
        (in_buff('<on event="hit"><hinder/></on>'), "for skill, spell or targeted"),
        (in_buff('<when test="chance" value="5"><armour amount="1"/></when>'), "tests an event"),
        ('<zone duration="5"><armour amount="1"/></zone>', 'needs on="foes"'),
        (f'<zone on="foes" within="area" duration="5"><on event="hit">{HEAL}</on></zone>', "for enter, pulse or end"),
        ('<heal amount="1" only="moving"/>', "`only` and `most` go with"),
        ('<resurrect energy="5"/>', 'target="dead_ally"'),
        ("<lose_health/>", "needs `amount` or `sacrifice`"),
        ('<remove what="hex" amount="1.5"/>', "a whole number"),
        ('<disable skills="sigent" duration="5"/>', "unknown kind of skill 'sigent'; nearest: signet"),
        ('<disable skills="hex or Monk" duration="5"/>', "part them with a comma"),
        (f'<when test="health_below" value="101">{HEAL}</when>', "must be from 0 to 100"),
    ],
)
def test_a_bad_component_is_refused_with_its_line(skill, impact, cause):
    with pytest.raises(InputError, match=r"skills\.xml, line 5: .*" + re.escape(cause)):
        skill(impact)


@pytest.mark.parametrize(
    ("part", "line", "cause"),
    [
        ({"properties": 'type="spel" target="foe"'}, 3, "nearest: spell"),
        ({"properties": 'type="spell" target="foe" energy="-1"'}, 3, "greater than or equal to 0"),
        ({"properties": 'type="spell" target="foe" cast="inf"'}, 3, "finite"),
        ({"properties": 'type="spell" target="foe" recharge="1e9"'}, 3, "less than or equal to 600"),
        ({"properties": 'type="attack" target="ally"'}, 3, 'needs target="foe"'),
        ({"properties": 'type="attack" target="foe" weapon="sling"'}, 3, "unknown weapon 'sling'"),
        ({"properties": 'type="spell" target="foe" chain="lead"'}, 3, "`chain` is for attacks"),
        ({"properties": 'type="spell" target="ally" needs="hexed"'}, 3, 'go with target="foe"'),
        ({"properties": 'type="spell" target="foe" needs="hexxed"'}, 3, "nearest: hexed"),
        ({"properties": 'type="enchantment" target="self" flash="true" cast="1"'}, 3, "no cast time"),
        ({"properties": 'type="signet" target="self" recharges_on_morale="true" recharge="1"'}, 3, "the place of"),
        ({"properties": 'type="enchantment" target="ally" upkeep="1"'}, 4, "must hold one <buff>"),
        ({"heading": 'name=" "'}, 2, "visible characters"),
        ({"heading": 'name="A" id="0"'}, 2, "greater than or equal to 1"),
        ({"heading": 'name="A" profession="Monk" attribute="Curses"'}, 2, 'goes with profession="Necromancer"'),
        ({"impact": ""}, 4, "holds 0 components"),
    ],
)
def test_a_bad_heading_or_property_is_refused_with_its_line(skill, part, line, cause):
    with pytest.raises(InputError, match=f"line {line}: .*{re.escape(cause)}"):
        skill(**part)


@pytest.mark.parametrize(
    ("amount", "values"),
    [("5 100 200", (5, 100, 200)), ("50 100", (50, 100)), ("0 100", (0, 100)), ("2.0 500", (2, 500)), ("1.5", (1.5,))],
)
def test_a_table_that_cannot_be_one_number_is_a_table(skill, amount, values):
    assert skill(f'<damage amount="{amount}" scale="Curses"/>').impact[0].amount.values == values


def test_limits_hold_exactly(skill, write, skill_xml):
    def nested(depth):
        return '<when test="hexed">' * depth + HEAL + "</when>" * depth

    assert len(skill(HEAL * 19).components) == 19
    assert len(skill(nested(4)).components) == 5
    padded = skill_xml().ljust(2**20)
    assert len(read_skills(write("full.xml", padded))) == 1
    with pytest.raises(InputError, match="holds 20 components; the limit is 1 to 19"):
        skill(HEAL * 20)
    with pytest.raises(InputError, match="limit of 4 containers"):
        skill(nested(5))
    with pytest.raises(InputError, match="not valid XML"):
        skill(nested(5000))
    with pytest.raises(InputError, match="larger than the limit"):
        read_skills(write("over.xml", padded + " "))


def test_entities_are_not_expanded(write, skill_xml):
    outside = write("outside.txt", "from outside")
    for declaration, text in [
        ('<!ENTITY e "Scorch">', skill_xml(heading='name="&e;"')),
        (f'<!ENTITY e SYSTEM "{outside.as_uri()}">', skill_xml("&e;")),
    ]:
        with pytest.raises(InputError, match="DOCTYPE is not allowed"):
            read_skills(write("entities.xml", f"<!DOCTYPE skills [{declaration}]>{text}"))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('version="1"', 'version="2"', "needs a newer hb-env"),
        (' version="1"', "", "version is missing"),
        ("</impact>", "", "line 7: not valid XML"),
        ("skills", "spells", "is not the root"),
        ("<impact>", "<properties/><impact>", "one <properties> and one <impact>"),
    ],
)
def test_a_bad_file_is_refused(write, skill_xml, old, new, cause):
    with pytest.raises(InputError, match=cause):
        read_skills(write("skills.xml", skill_xml().replace(old, new)))


def test_a_catalogue_replaces_by_name_and_refuses_clashes(catalogue, skill):
    changed = catalogue.extended([skill(heading='name="IMMOLATE" id="191"')])
    assert len(changed.skills) == len(catalogue.skills)
    assert changed.find("immolate").description() == "5 armour-ignoring damage."
    assert catalogue.find("make haste!").id == 1591
    with pytest.raises(InputError, match="already taken"):
        Catalogue([skill(), skill(heading='name="scorch"')])
    with pytest.raises(InputError, match="nearest: Immolate"):
        catalogue.find("Imolate")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Immolate", "20..75 fire damage. Burning for 1..3 s."),
        ("Word of Healing", "Heals 5..100. If it is below 50% health: heals 30..115."),
        ("Eviscerate", "An axe hit. +1..31 damage. Deep Wound for 5..20 s."),
        ("Hammer Bash", "A hammer hit. Knocks down. Spends all adrenaline."),
        ("Heal Party", "Heals 30..75 (allies within party range)."),
    ],
)
def test_descriptions(catalogue, name, text):
    assert catalogue.find(name).description() == text


@pytest.mark.parametrize(
    ("impact", "text"),
    [
        (in_buff(f'<on event="end">{HEAL}</on>') + HEAL, "After 5 s, or on ending sooner: heals 1. At once: heals 1."),
        (HEAL + in_buff('<armour amount="9"/>'), "Heals 1. For 5 s: +9 armour."),
        (
            '<when test="moving">' + in_buff('<armour amount="9"/>') + f"{HEAL}</when>{HEAL}",
            "If it is moving: [for 5 s: +9 armour], at once: heals 1. At once: heals 1.",
        ),
    ],
)
def test_a_description_says_what_comes_at_once(skill, impact, text):
    assert skill(impact).description() == text


def test_a_description_at_a_heros_ranks(catalogue):
    text = catalogue.find("Glowing Gaze").description({"Fire Magic": 14, "Energy Storage": 10})
    assert text == "47 fire damage. If it has Burning: gives 10 energy (the caster)."


SAMPLE = re.split(r'(["<> ])', (SKILLS / "elementalist.xml").read_text())
WORDS = st.sampled_from([*SAMPLE, "-1", "nan", "1e999", "", "&x;", "\0", "0..", "é", "x:y", "<?a?>", "<![CDATA[x]]>"])


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(0, len(SAMPLE) - 1), WORDS | st.text(max_size=4)), min_size=1, max_size=2))
def test_any_edit_gives_skills_that_pack_or_an_input_error(edits):
    words = list(SAMPLE)
    for place, word in edits:
        words[place] = word
    try:
        skills = parse_skills("".join(words).encode(), "edited.xml")
    except InputError as error:
        assert str(error).startswith("edited.xml")
        return
    for each in skills:
        sizes, count, *_ = impact_row(each, dict.fromkeys(each.attributes, 12), shipped_game())
        assert count == len(each.components)
        assert all(0 <= size <= 1 for size in sizes)


def test_a_line_is_not_rounded_out_of_its_bounds(skill):
    assert skill('<knock_down duration="0.25..3" scale="Curses"/>').impact[0].duration.at(0) == 0.25


@pytest.mark.parametrize(
    ("impact", "cause"),
    [
        ('<when test="chance" value="50"><resurrect energy="1"/></when>', 'needs on="caster"'),
        (in_buff('<alter what="rank" amount="-2"/>'), "can only add ranks"),
    ],
)
def test_what_could_never_work_is_refused(write, skill_xml, impact, cause):
    with pytest.raises(InputError, match=cause):
        read_skills(write("skills.xml", skill_xml(impact, properties='type="spell" target="dead_ally"')))
