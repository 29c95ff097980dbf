import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hb_env.content.builds import Build, broken_rules, legal, shipped_builds
from hb_env.content.catalogue import Catalogue, shipped_catalogue, skill_set
from hb_env.content.game import shipped_game
from hb_env.content.kits import is_equipped
from hb_env.content.parties import resolve_build, resolve_party, write_party
from hb_env.content.templates import ALPHABET, Template, build_of, code_of, decode, encode
from hb_env.errors import InputError

STANDARD_WARRIOR = "OQkiExlMBkZGqgJkxXZY9XtWAA"
seeded = settings(max_examples=200, derandomize=True, deadline=None, database=None)


def monk(**changes):
    return Build(**dict(shipped_builds()["monk"]) | changes)


@pytest.mark.parametrize(
    ("name", "ranks"),
    [
        ("warrior", {"Strength": 14, "Spear Mastery": 12}),
        ("elementalist", {"Fire Magic": 14, "Energy Storage": 10, "Earth Prayers": 8}),
        ("monk", {"Healing Prayers": 14, "Protection Prayers": 10, "Tactics": 8}),
    ],
)
def test_the_standard_builds_have_their_ranks(game, name, ranks):
    assert shipped_builds()[name].ranks(game) == ranks


def test_equipment_boosts_the_chosen_attribute_and_none_without_points(game):
    build = monk(
        attributes={"Healing Prayers": 12, "Protection Prayers": 9, "Divine Favor": 0}, boosted="protection prayers"
    )
    assert build.ranks(game) == {"Healing Prayers": 13, "Protection Prayers": 11, "Divine Favor": 0}


def test_shipped_builds_are_legal_and_can_use_every_skill(catalogue, game):
    builds = [legal(build, catalogue, game) for build in shipped_builds().values()]
    usable = {skill for build in builds for skill in build.skills(catalogue) if is_equipped(skill, build, game)}
    assert len({frozenset(build.bar) for build in builds}) == len(builds) >= 8
    assert usable == set(skill_set("shipped"))


@pytest.mark.parametrize(
    ("changes", "rule"),
    [
        ({"bar": (*shipped_builds()["monk"].bar, "Heal Party")}, "bar size"),
        ({"bar": ("Guardian", "GUARDIAN")}, "different skills"),
        ({"bar": ("Word of Healing", "Eviscerate")}, "elite skills"),
        ({"bar": ("Immolate",)}, "skill profession"),
        ({"attributes": {"Healing Prayers": 13}}, "attribute rank"),
        ({"attributes": {"Curses": 1}}, "attribute profession"),
        ({"attributes": {"Strength": 1}}, "primary attribute"),
        # 97 + 97 + 6 + 1
        (
            {"attributes": {"Healing Prayers": 12, "Tactics": 12, "Divine Favor": 3, "Axe Mastery": 1}},
            "attribute points",
        ),
        ({"boosted": "Tactics"}, "boosted attribute"),
        ({"secondary": "Monk", "bar": (), "attributes": {}}, "two professions"),
        ({"weapon": "hammer", "shield": True}, "free hand"),
    ],
)
def test_each_broken_rule_is_named(catalogue, game, changes, rule):
    assert [each.split(":")[0] for each in broken_rules(monk(**changes), catalogue, game)] == [rule]


def test_exactly_200_points_are_legal_and_all_faults_are_told(catalogue, game):
    full = monk(attributes={"Healing Prayers": 12, "Tactics": 12, "Divine Favor": 3})
    assert broken_rules(full, catalogue, game) == []
    with pytest.raises(InputError, match=r"elite skills.*skill profession: Mind Blast.*free hand"):
        legal(monk(bar=("Word of Healing", "Mind Blast"), shield=True), catalogue, game)


@pytest.mark.parametrize(
    ("bar", "attributes", "weapon", "shield"),
    [
        ((), {}, "staff", False),
        (("Hammer Bash",), {}, "hammer", False),
        (("Barbed Spear", "Gash", "Sever Artery"), {}, "sword", True),
        (("Bull's Strike",), {"Axe Mastery": 9}, "axe", True),
    ],
)
def test_default_equipment(catalogue, game, bar, attributes, weapon, shield):
    build = legal(Build(primary="Warrior", secondary="Paragon", bar=bar, attributes=attributes), catalogue, game)
    assert (build.weapon, build.shield) == (weapon, shield)


@pytest.mark.parametrize(
    ("code", "fields"),
    [
        (
            "OwFj0xfzITOMMMHMie4O0kxZ6PA",
            Template(7, 1, ((29, 12), (31, 3), (35, 12)), (782, 780, 775, 1954, 952, 2356, 1649, 1018)),
        ),
        (
            "AyMxlxZOnEjq5xMbyr+mftAA",
            Template(2, 3, ((23, 12), (24, 9), (25, 9)), (393, 426, 399, 435, 1401, 446, 1727, 2)),
        ),
        ("OQARUhAAAAAAAAAAABA", Template(1, 0, ((21, 0),), (0, 0, 0, 0, 0, 0, 0, 1))),
        (STANDARD_WARRIOR, Template(1, 9, ((17, 12), (37, 12)), (1600, 2150, 1546, 1602, 1404, 1414, 1407, 363))),
    ],
)
def test_known_codes(code, fields):
    assert decode(code) == decode(code + "AA") == decode(encode(fields)) == fields


@pytest.mark.parametrize("code", [STANDARD_WARRIOR, "OwFj0xfzITOMMMHMie4O0kxZ6PA"])
def test_a_code_is_written_as_the_game_writes_it(code):
    assert encode(decode(code)) == code


def test_a_code_needs_all_its_fields_but_not_its_padding():
    # The warrior's fields take 26 + 2 x 10 + 4 + 8 x 12 = 146 bits, which is 25 characters.
    assert decode(STANDARD_WARRIOR[:25]) == decode(STANDARD_WARRIOR)
    for length in range(1, 25):
        with pytest.raises(InputError, match="is cut off"):
            decode(STANDARD_WARRIOR[:length])
    # These take 156 bits, so 26 characters leave out only the closing bit.
    assert decode("OwFj0xfzITOMMMHMie4O0kxZ6P").skills[-1] == 1018


def test_a_code_gives_the_standard_warrior(catalogue, game):
    from_code = resolve_build(f" {STANDARD_WARRIOR}\n", catalogue, game)
    assert from_code.model_copy(update={"name": "warrior"}) == resolve_build("Warrior", catalogue, game)


@pytest.mark.parametrize("name", shipped_builds())
def test_a_build_survives_its_code(catalogue, game, name):
    build = resolve_build(name, catalogue, game)
    again = resolve_build(code_of(build, catalogue), catalogue, game)
    assert again.model_copy(update={"name": name}) == build
    assert again.ranks(game) == build.ranks(game)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (
            "AyMxlxZOnEjq5xMbyr+mftAA",
            "unknown skill ids: 393 in slot 1, 426 in slot 2, 399 in slot 3, 1401 in slot 5, ",
        ),
        (encode(Template(11, 0, ((26, 1),), (0,) * 8)), "unknown profession ids 11; unknown attribute ids 26"),
        (encode(Template(1, 0, ((17, 1), (17, 2)), (0,) * 8)), "an attribute twice"),
        ("OQkiExlMBkZGqgJkxXZY", "is cut off"),
        (STANDARD_WARRIOR + "OQki", "too long: 'OQki' follows its end"),
        ("OQki ExlM", "not a template code"),
        ("PkpjowM5KO", "not a skill template"),
        ("eQkiExlMBk", "has version 1"),
    ],
)
def test_bad_codes(code, cause):
    with pytest.raises(InputError, match=cause):
        build_of(code, Catalogue(skill_set("shipped")))


def test_a_skill_without_an_id_has_no_code(catalogue, skill):
    with pytest.raises(InputError, match="none for Scorch"):
        code_of(monk(bar=("Scorch",)), catalogue.extended([skill()]))


@seeded
@given(
    st.builds(
        Template,
        st.integers(0, 1023),
        st.integers(0, 1023),
        st.lists(st.tuples(st.integers(0, 500), st.integers(0, 15)), max_size=15).map(tuple),
        st.tuples(*[st.integers(0, 2**23 - 1)] * 8),
    )
)
def test_any_fields_survive_a_round_trip(template):
    assert decode(encode(template)) == template


@seeded
@given(st.integers(0, len(STANDARD_WARRIOR)), st.text(ALPHABET, max_size=4) | st.text(max_size=2))
def test_any_edited_code_gives_a_legal_build_or_an_input_error(place, text):
    code = STANDARD_WARRIOR[:place] + text + STANDARD_WARRIOR[place + len(text) :]
    try:
        build = resolve_build(code, shipped_catalogue(), shipped_game())
    except InputError:
        return
    assert broken_rules(build, shipped_catalogue(), shipped_game()) == []


def test_a_party_survives_its_file(catalogue, game, tmp_path):
    odd = monk(name='A "naïve" \\ name 🔥', bar=("Guardian", "", "Cure Hex"))
    party = resolve_party(["runner", odd, STANDARD_WARRIOR, {"build": "monk", "bar": []}], catalogue, game)
    write_party(party, tmp_path / "party.toml")
    assert resolve_party(tmp_path / "party.toml", catalogue, game) == party
    assert resolve_party(str(tmp_path / "party.toml"), catalogue, game) == party
    assert [build.name for build in resolve_party("Monk, warrior", catalogue, game)] == ["monk", "warrior"]


@pytest.mark.parametrize(
    ("party", "cause"),
    [
        ([], "1 to 4 builds"),
        (["monk"] * 5, "1 to 4 builds"),
        (7, "1 to 4 builds"),
        (["monk", "warior"], r"party\[1\]: unknown build 'warior'; nearest: warrior"),
        ([None], "not NoneType"),
        ([{"bar": []}], "needs `build`, `template` or `primary`"),
        ([{"primary": "Monk", "attributes": {"Tactics": 1, "tactics": 2}}], "given twice"),
        ("missing.toml", "missing.toml: cannot be read"),
    ],
)
def test_bad_parties(catalogue, game, party, cause):
    with pytest.raises(InputError, match=cause):
        resolve_party(party, catalogue, game)
