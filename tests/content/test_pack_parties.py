"""Parties drawn from a pack."""

from collections import Counter

import numpy as np
import pytest

from hb_baselines.evaluation import evaluate
from hb_env.content.builds import Build, shipped_builds
from hb_env.content.catalogue import shipped_catalogue
from hb_env.content.generation.pack_parties import is_healer
from hb_env.content.scenarios import load_scenario
from hb_env.content.templates import Template, code_of, encode
from hb_env.errors import InputError

HEALERS = {"monk", "protector"}
LACKING = f"[lacking;{encode(Template(1, 0, (), (1404, 9001, 0, 0, 0, 0, 0, 0)))}]\n"


def lines(*names):
    return "".join(f"[{name};{code_of(shipped_builds()[name], shipped_catalogue())}]\n" for name in names)


def sides(scenario):
    """Each lineup's two parties, as sorted names."""
    builds, rows = scenario.armoury.builds, scenario.lineups["kits"].reshape(-1, 2, 4).tolist()
    return [[sorted(builds[row - 1].name for row in party if row) for party in lineup] for lineup in rows]


@pytest.fixture
def drawn(scenario, write):
    def drawn(text, keys="mirrored = false", pack="pack.txt"):
        write(pack.removeprefix("partial:"), text)
        return scenario(f'[random_parties]\npack = "{pack}"\nlineups = 200\n{keys}')

    return drawn


def test_a_healer_is_known_by_what_its_skills_do(catalogue, skill):
    assert {name for name, build in shipped_builds().items() if is_healer(build, catalogue)} == HEALERS
    late = '<buff duration="2"><on event="end"><heal amount="50"/></on></buff>'
    for impact, target, heals in (
        (late, "ally", True),
        (late, "self", False),
        ('<heal amount="50" on="other_allies" within="earshot"/>', "self", True),
        ('<resurrect health="50" energy="25"/>', "dead_ally", False),
    ):
        own = [skill(impact, f'type="enchantment" target="{target}"', f'name="{name}"') for name in "ABC"]
        assert is_healer(Build(primary="Warrior", bar=tuple("ABC")), catalogue.extended(own)) == heals


def test_a_party_has_one_healer_and_four_different_builds(drawn):
    lineups = sides(drawn(lines(*shipped_builds(), "monk", "warrior")))
    parties = [party for lineup in lineups for party in lineup]
    assert {(len(set(party)), len(HEALERS.intersection(party))) for party in parties} == {(4, 1)}
    assert {name for party in parties for name in party} == set(shipped_builds())
    assert all(red != blue for red, blue in lineups)


def test_both_sides_have_the_same_roles(drawn):
    roles = {"melee": ("axeman", "hammerer", "swordsman"), "nuker": ("elementalist", "nuker"), "healer": tuple(HEALERS)}
    role_of = {name: role for role, names in roles.items() for name in names}
    lineups = [[sorted(map(role_of.get, party)) for party in each] for each in sides(drawn(lines(*role_of)))]
    assert all(red == blue for red, blue in lineups) and {red.count("melee") for red, _ in lineups} == {1, 2, 3}


@pytest.mark.parametrize(
    ("names", "size", "healers", "most_alike"),
    [
        (("warrior", "axeman", "hexer", "monk"), 4, {1}, 2),
        (("warrior", "axeman", "hexer", "nuker"), 4, {0}, 2),
        (("warrior", "axeman", "monk", "protector"), 4, {2}, 2),
        (("warrior", "monk"), 4, {1, 2}, 4),
        (("monk", "protector"), 4, {4}, 3),
        (("warrior", "axeman", "monk"), 1, {0}, 1),
    ],
)
def test_the_sides_differ_even_in_a_small_pack(drawn, names, size, healers, most_alike):
    lineups = sides(drawn(lines(*names), f"mirrored = false\nsize = {size}"))
    parties = [party for lineup in lineups for party in lineup]
    assert all(red != blue for red, blue in lineups) and {len(party) for party in parties} == {size}
    assert {sum(name in HEALERS for name in party) for party in parties} == healers
    assert max(max(Counter(party).values()) for party in parties) <= most_alike


def test_only_playable_builds_are_drawn(drawn):
    assert sides(drawn(lines("axeman") + LACKING, "size = 2"))[0] == [["axeman"] * 2] * 2
    assert sides(drawn(lines("axeman") + LACKING, "size = 2", "partial:pack.txt"))[0] == [["axeman", "lacking"]] * 2
    with pytest.warns(UserWarning, match=r"pack\.txt, line 2: .* is cut off"):
        drawn(lines("axeman") + "OQkiExlMBkZG", "")


@pytest.mark.parametrize(
    ("text", "keys", "cause"),
    [
        (LACKING, "", "no build of the pack pack.txt can be played"),
        (lines("monk", "monk"), "mirrored = false", "need two playable builds"),
        (lines("monk"), 'skills = ["shipped"]', "does not go with `skills`"),
        ("nothing", "", r"random_parties\.pack: .*holds no skill template code"),
    ],
)
def test_packs_that_give_no_parties(drawn, text, keys, cause):
    with pytest.raises(InputError, match=cause):
        drawn(text, keys)


def test_the_digest_and_the_lineups_follow_the_builds_and_not_their_file(drawn):
    first = drawn(lines("monk", "axeman", "hexer"))
    moved = drawn("# mine\n" + lines("hexer", "monk", "axeman").replace("hexer", "curses"), pack="other/name.csv")
    assert first.digest == moved.digest != drawn(lines("monk", "axeman", "nuker")).digest
    assert np.array_equal(first.lineups, moved.lineups)


def test_a_pack_is_inherited_until_skills_take_its_place(drawn, scenario, write, skill_xml, tmp_path):
    write("sub/pack.txt", lines("axeman") + LACKING)
    write("sub/base.toml", 'version = 1\n[random_parties]\npack = "pack.txt"\nlineups = 9')
    write("own.xml", skill_xml(heading='name="Scorch" id="9001"'))
    heir = 'base = "sub/base.toml"\nskills = ["own.xml"]\n[random_parties]\nsize = 2\n'
    assert sides(scenario(heir))[0][0] == ["axeman", "lacking"]
    assert sides(scenario(heir + 'skills = ["shipped"]\nbuilds = 1'))[0][0] == ["caster 0", "fighter 0"]


@pytest.mark.parametrize("name", ["classic_builds", "classic_unseen"])
def test_the_classic_scenarios_give_different_parties_with_one_healer_each(name):
    scenario = load_scenario(name)
    healers = {build.name for build in scenario.armoury.builds if is_healer(build, scenario.armoury.catalogue)}
    assert all(red != blue for red, blue in sides(scenario))
    assert {len(healers.intersection(party)) for lineup in sides(scenario) for party in lineup} == {1}


class Witness:
    """Does nothing, and notes which parties it has played, as which team."""

    def __init__(self, seen):
        self.seen = seen

    def act(self, battles, team):
        for match in range(battles.num_matches):
            heroes = battles.describe(match)["heroes"]
            bars = [tuple(skill["name"] for skill in hero["skills"]) for hero in heroes.values()]
            self.seen[match, team] = bars[4 * team : 4 * team + 4]
        return np.zeros((battles.num_matches, 4), np.int64)


def test_in_an_evaluation_each_policy_plays_each_party_of_a_seed():
    first, second = {}, {}
    evaluate(Witness(first), Witness(second), {"base": "classic_builds", "rules": {"clock_s": 1}}, matches=12)
    assert first == second and len(first) == 12
    assert all(first[match, 0] != first[match, 1] for match in range(6))
