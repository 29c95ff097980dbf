import math
import re
import tomllib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hb_env.content.arenas import shipped_arenas
from hb_env.content.parties import resolve_party
from hb_env.content.scenarios import load_scenario
from hb_env.engine.terms import Condition
from hb_env.errors import InputError

FORMATS = Path(__file__).parents[1] / "formats"


def names(scenario, lineup=0):
    return [scenario.armoury.builds[row - 1].name if row else None for row in scenario.lineups["kits"][lineup]]


@pytest.mark.parametrize(
    ("name", "party", "shrines", "apart", "radius", "rules"),
    [
        ("hero_battle", ["warrior", "warrior", "elementalist", "monk"], 5, 5800, 800, (107, 20, 600)),
        ("Skirmish", ["warrior", "elementalist", None, None], 1, 3600, 400, (60, 3, 150)),
        ("duel", ["warrior", None, None, None], 1, 3000, 0, (40, 1, 150)),
    ],
)
def test_shipped_scenarios(name, party, shrines, apart, radius, rules):
    scenario = load_scenario(name)
    (arena,) = scenario.arenas
    assert names(scenario) == party * 2
    assert arena["sites"]["pips"].tolist() == [2, 1, 1, 1, 1][:shrines] + [0] * (5 - shrines)
    assert (-2 * arena["spawn_x"], arena["spawn_radius"]) == (apart, radius)
    assert scenario.setup["rules"][["morale_s", "points_to_win", "clock_s"]].item() == rules


def test_arenas_have_one_three_and_five_shrines():
    assert {1 + 2 * len(arena.pairs) for arena in shipped_arenas().values()} == {1, 3, 5}


def test_a_loaded_scenario_is_the_callers_own():
    first = load_scenario("duel")
    first.setup["rules"]["clock_s"] = 1
    first.armoury.enlist(["monk"])
    second = load_scenario("duel")
    assert (second.setup["rules"]["clock_s"], len(second.armoury.builds)) == (150, 1)


def test_a_version_1_scenario_with_its_skills_opens():
    scenario = load_scenario(FORMATS / "scenario_v1.toml")
    red, blue = scenario.setup["starts"][0][[0, 4]]
    assert names(scenario) == ["elementalist", None, None, None, "custom", None, None, None]
    assert scenario.armoury.builds[0].bar == ("Immolate", "Scorch")
    assert red[["is_placed", "x", "y", "health", "energy", "adrenaline"]].item() == (True, -300, 0, 250, 20, 10)
    assert red["condition_s"][Condition.BLEEDING] == red["condition_s"].sum() == 10
    assert not blue["is_placed"] and blue["health"] > 10_000
    assert scenario.setup["rules"][["points_to_win", "clock_s"]].item() == (1, 60)
    assert (scenario.arenas["spawn_x"], scenario.arenas["spawn_radius"]) == (-1500, 200)


def test_a_version_1_party_opens_as_a_party_and_as_a_scenario(catalogue, game):
    party = resolve_party(FORMATS / "party_v1.toml", catalogue, game)
    assert [(build.name, build.weapon) for build in party] == [("monk", "staff"), ("bruiser", "hammer")]
    scenario = load_scenario(FORMATS / "party_v1.toml")
    assert names(scenario) == ["monk", "bruiser", None, None] * 2
    assert scenario.setup == load_scenario("hero_battle").setup


def test_any_figure_can_be_changed(scenario):
    changed = scenario(
        """heroes.health = 100
        ranges.spear = 500
        professions.warrior.armour = 1
        attributes.strength.energy = 1
        weapons.Spear.damage = [20, 20]"""
    )
    kit = changed.armoury.kits[1]
    assert kit[["health", "reach", "armour", "energy", "least_damage", "top_damage"]].item() == (
        130,
        500,
        17,
        34,
        20,
        20,
    )


def test_bases_chain_and_paths_are_relative_to_their_file(scenario, write, skill_xml):
    write("sub/more.xml", skill_xml())
    write("sub/base.toml", 'version = 1\nbase = "skirmish"\nskills = ["more.xml"]\nrules.clock_s = 10')
    loaded = scenario('base = "sub/base.toml"\nrules.respawn_s = 1\n[[blue]]\nbuild = "monk"\nbar = ["scorch"]')
    assert loaded.setup["rules"][["clock_s", "respawn_s", "points_to_win"]].item() == (10, 1, 3)
    assert names(loaded) == ["warrior", "elementalist", None, None, "monk", None, None, None]


def test_the_shrine_of_a_pair_that_is_nearer_to_red_comes_first(scenario):
    (arena,) = scenario("arena.pairs = [{ position = [700, 50], pips = 3 }]").arenas
    assert arena["sites"].tolist() == [(0, 0, 2), (-700, -50, 3), (700, 50, 3), (0, 0, 0), (0, 0, 0)]


HERO = '[[red]]\nbuild = "monk"\n'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('base = "dual"', "base: unknown scenario 'dual'; nearest: duel"),
        ('base = "scenario.toml"', "form a loop"),
        ('skills = ["missing.xml"]', "missing.xml: cannot be read"),
        ("rule.clock_s = 1", "nearest: rules"),
        ("rules = 3", "rules: Input should be a valid dictionary"),
        ("rules.clock = 1", "rules: unknown key 'clock'; nearest: clock_s"),
        ("rules.tick_s = 0", "rules.tick_s: Input should be greater than or equal to 0.03125"),
        ("rules.clock_s = nan", "finite"),
        ("rules.points_to_win = 1.5", "valid integer"),
        ("weapons.axe.damage = [9, 1]", "damage is [least, most]"),
        ('arena = "rink"', "nearest: ring"),
        ("arena = []", "1 to 512 arenas"),
        ("arena.spawn = [-9000, 0]", "outside the arena"),
        ("arena.spawn = [100, 0]", "lies in the west"),
        ("red = []", "at least 1"),
        (HERO * 5, "at most 4"),
        (HERO + "health = 0", "red[0].health: Input should be greater than 0"),
        (HERO + "energy = 1e9", "less than or equal to 10000"),
        (HERO + "helth = 1", "red[0].helth: unknown key"),
        (HERO + "position = [0, 9000]", "red[0].position: [0.0, 9000.0] is outside the arena"),
        (HERO + "conditions = { Bleding = 1 }", "nearest: Bleeding"),
        (HERO + "conditions = { Bleeding = -1 }", "greater than or equal to 0"),
        (HERO + 'bar = ["Immolate"]', "red[0]: the build 'monk' breaks the rules: skill profession"),
        (HERO + 'template = "OQARUhAAAAAAAAAAAB"', "not both"),
        (HERO + '[[party]]\nbuild = "monk"', "`party` is for both sides"),
        ("random_parties.size = 5", "less than or equal to 4"),
        ("random_parties.skills = []", "a fighter needs an attribute with 3 attack skills"),
    ],
)
def test_bad_scenarios_name_the_file_the_place_and_the_cause(scenario, text, cause):
    with pytest.raises(InputError, match=r"scenario\.toml: .*" + re.escape(cause)):
        scenario(text)


@pytest.mark.parametrize(("text", "cause"), [("version = 2", "needs a newer hb-env"), ("", "version is missing")])
def test_the_version_is_checked(write, catalogue, game, text, cause):
    with pytest.raises(InputError, match=cause):
        load_scenario(write("new.toml", text))
    with pytest.raises(InputError, match=cause):
        resolve_party(write("new.toml", text), catalogue, game)


VALUES = st.sampled_from(
    [
        *("-1", "0", "3", "0.5", "1e300", "nan", "9" * 30, "true", "1979-05-27", '""', '"monk"', '"a\\u0000.xml"'),
        *('"/"', "[]", "[1, 2]", '[""]', '["."]', "[[1]]", "[{}]", "{}", "{ x = 1 }", f'"{"x" * 300}.toml"'),
    ]
)


@pytest.mark.parametrize("sample", ["scenario_v1.toml", "party_v1.toml"])
@settings(max_examples=120, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_any_edit_gives_finite_tables_or_an_input_error(write, sample, data):
    lines = (FORMATS / sample).read_text().splitlines()
    place = data.draw(st.sampled_from([number for number, line in enumerate(lines) if " = " in line]))
    lines[place] = f"{lines[place].split(' = ')[0]} = {data.draw(VALUES)}"
    assert tomllib.loads("\n".join(lines))
    write("skills_v1.xml", (FORMATS / "skills_v1.xml").read_text())
    try:
        scenario = load_scenario(write("edited.toml", "\n".join(lines)))
    except InputError:
        return
    assert all(map(math.isfinite, scenario.setup["rules"].item()))
    assert np.isfinite(scenario.setup["starts"]["health"]).all()
    assert (scenario.armoury.kits["health"][1:] > 0).all()


def test_a_hero_may_be_a_bare_name_or_code(scenario):
    code = "OQkiExlMBkZGqgJkxXZY9XtWAA"
    short = scenario(f'red = ["Monk", "{code}"]\nblue = [{{ build = "{code}" }}]')
    long = scenario(f'red = [{{ build = "monk" }}, {{ template = "{code}" }}]\nblue = [{{ template = "{code}" }}]')
    assert short.armoury.builds == long.armoury.builds and len(short.armoury.builds) == 2
    assert short.lineups["kits"].tolist() == [[1, 2, 0, 0, 2, 0, 0, 0]]


@pytest.mark.parametrize(("table", "size"), [("", 4), ('skills = ["shipped"]\nsize = 3', 3)])
def test_random_parties_can_be_drawn_with_the_defaults_and_from_the_shipped_skills(scenario, table, size):
    assert ((scenario(f"[random_parties]\n{table}").lineups["kits"] > 0).sum(axis=1) == 2 * size).all()


def test_a_scenarios_digest_follows_what_its_files_say_and_not_where_they_lie(tmp_path):
    def digest(folder, amount=50, rules="", skills="mine.xml"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / skills).write_text(
            '<skills version="1"><skill name="Zap"><properties type="spell" target="foe" recharge="2"/>'
            f'<impact><damage amount="{amount}"/></impact></skill></skills>'
        )
        path = tmp_path / folder / f"{folder}.toml"
        path.write_text(f'version = 1  # {folder}\nbase = "duel"\nskills = ["{skills}"]\n{rules}')
        return load_scenario(path).digest

    assert digest("first") == digest("moved", skills="renamed.xml")
    others = [digest("stronger", amount=51), digest("slower", rules="[rules]\ntick_s = 0.2")]
    assert len({digest("again"), *others, load_scenario("duel").digest}) == 4
