import numpy as np
import pytest

from hb_env.errors import InputError
from hb_env.rosters.army.armies import ArmyQuery, army_from_json
from hb_env.rosters.army.edits import random_army
from hb_env.rosters.army.lines import Title
from hb_env.rosters.army.lists import ListFile, format_army, read_wishes

SPEARS = ["30 Spearmen, musician, standard"]


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("30 SPEARMEN, Musician, STANDARD", SPEARS),
        ("  - 30x spearman; musician; standard bearer [170]", SPEARS),
        ("• 30 × Empire Spearmen with a musician and banner – 170pts", SPEARS),
        ("3) Spearmen x30 (musician, standard) = 170", SPEARS),
        ("30\tSpearmen\tmusician\tstandard\t170", SPEARS),
        ("**30 Spearmen** w/ musician & standard  # the anvil", SPEARS),
        ("30 Spearmen (170 pts):\n    - musician (10)\n    - standard (10)", SPEARS),
        ("Core: 30 Spearmen, spears, hand weapons, musician, standard.", SPEARS),
        ("10 x handgunners (90 pts)", ["10 Handgunners"]),
        ("2x Great Cannon", ["Great Cannon"] * 2),
        ("2 great cannons (240)", ["Great Cannon"] * 2),
        ("Great Cannon (2)", ["Great Cannon"] * 2),
        ("Great Cannon (120)", ["Great Cannon"]),
        ("Captain (45)", ["Captain of the Empire"]),
        ("two cannons", ["Great Cannon"] * 2),
        ("→ a Helblaster", ["Helblaster Volley Gun"]),
        ("(1) 2 units of 10 Archers", ["10 Archers"] * 2),
        ("b) Spearmen, 30 models, inc. musician/standard", SPEARS),
        ("Lvl 2 Wizard, general", ["Battle Wizard, extra level, general"]),
        ("Battle Wizard level 2", ["Battle Wizard, extra level"]),
        ("Core (min 25%)\nWar Machines:\nMortar\nRemaining: 5 pts", ["Mortar"]),
        ("Spearmen: 30, musician, standard ... 170", SPEARS),
        ("10 Handgunners 90", ["10 Handgunners"]),
        ("2 x 10 Archers", ["10 Archers"] * 2),
        ("5 Pistoliers, Full Command", ["5 Pistoliers, champion, musician"]),
        (
            "Captain on a warhorse, BSB, full plate armor",
            ["Captain of the Empire, warhorse, battle standard, full plate"],
        ),
        ("Captain BSB, shield", ["Captain of the Empire, battle standard, shield"]),
        ("10 Inner Circle Knights, GW, sergeant", ["10 Inner Circle Knights, great weapon, champion"]),
        ("Battle Wizard (level 2)", ["Battle Wizard, extra level"]),
        ("## Lords & Heroes\n\n== CORE UNITS (1,250 pts) ==\n-----\nRare:\nMortar\nTotal: 100/1000", ["Mortar"]),
    ],
)
def test_lines_as_players_type_them(army, typed, clean):
    assert [str(entry) for entry in army(typed).entries] == clean


def test_an_x_counts_units_where_one_model_can_stand_alone(army):
    assert [entry.models for entry in army("2x Great Eagle / 2 Great Eagles", "high elf").entries] == [1, 1, 2]


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("dwarves vs. HIGH ELVES - 2,500pts", Title("Dwarfs", "High Elves", 2500)),
        ("1500 point Empire army", Title("Empire", None, 1500)),
        ("The Empire", Title("Empire")),
        ("Race: Empire\n\nPoints: 1500", Title("Empire", None, 1500)),
        ("2,000 pts\nDwarfs v Empire", Title("Dwarfs", "Empire", 2000)),
        ("Empire\nCore\n1200 pts", Title("Empire")),
    ],
)
def test_titles(library, write, typed, title):
    assert ListFile(library, write(f"\ufeff{typed}\r\n")).title == title


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("10 Handguners", "nearest: Handgunners"),
        ("   10 Handguners", "nearest: Handgunners"),
        ("10 Spearmen, sheilds", "nearest: shield"),
        ("Spearmen (50)", "say how many models"),
        ("0 Spearmen", "a count must be from 1"),
        ("2.5 Mortars", "unknown Empire unit"),
        ("99999999999999999999 Spearmen", "a count must be from 1"),
        ("900x Mortar", "limit of 50"),
        ("Mortar, 10 Archers", "a second unit"),
        ("#2 Mortars", "nearest: Mortar"),
        ("2 Heroes", "unknown Empire unit"),
        ("30", "a number that no unit follows"),
        ("20 + 10 Spearmen", "a number that no unit follows"),
        ("Battle Wizard, level 4", "cannot be a wizard of level 4"),
        ("x" * 600, "longer than the limit"),
    ],
)
def test_a_line_that_cannot_be_read_is_named(army, typed, cause):
    with pytest.raises(InputError, match=rf"list\.txt, line 3\b.*{cause}"):
        army(f"Captain\n\n{typed}")


def test_a_word_that_is_both_heading_and_unit_is_not_guessed(army):
    with pytest.raises(InputError, match="line 1: write 'Dwarf Lord' for the unit"):
        army("Lord (145 pts)", "Dwarfs")
    assert [str(entry) for entry in army("Lords / Lord: / Lord, shield", "Dwarfs").entries] == ["Dwarf Lord, shield"]


def test_every_bad_line_is_named_at_once(army):
    with pytest.raises(InputError, match=r"(?s)line 1 .*Mortar.*line 3 .*Archers"):
        army("Morter / Captain / 10 Archrs")


def test_owned_miniatures_add_up(library, write):
    path = write("My collection\n20 archers\n- 2x 5 Archers\nPrince on griffon\n2 steeds\nStar Dragon\n3x great eagles")
    expected = {"Archers": 30, "Prince": 1, "griffon": 1, "steed": 2, "Star Dragon": 1, "Great Eagle": 3}
    assert ListFile(library, path).miniatures("High Elves") == expected


def test_a_collection_has_counts_where_a_list_has_prices(library, write):
    path = write("Infantry:\nSpearmen: 60\nArchers (100)\nWar machines:\nCannon - 2\nMortar (100)")
    assert ListFile(library, path).miniatures("Empire") == {
        "Spearmen": 60,
        "Archers": 100,
        "Great Cannon": 2,
        "Mortar": 1,
    }


def test_an_empty_collection_is_refused(library, write):
    with pytest.raises(InputError, match="names no unit"):
        ListFile(library, write("# nothing yet")).miniatures("Empire")


def test_a_wish_may_leave_the_size_open(library):
    wishes = read_wishes(library.book("Dwarfs"), ["2x hammerers", "20 warriors, shields", "Cannon"])
    assert [(wish.unit.name, wish.models, wish.options) for wish in wishes] == [
        ("Hammerers", None, ()),
        ("Hammerers", None, ()),
        ("Dwarf Warriors", 20, ("shield",)),
        ("Cannon", 1, ()),
    ]


def test_text_and_json_read_back(library, domain, write):
    rng = np.random.default_rng(0)
    for race in [*library.books] * 8:
        army = random_army(domain, ArmyQuery(race, race, 4000), rng)
        assert ListFile(library, write(format_army(army, "Empire"))).army() == army
        assert army_from_json(library, army.to_json()) == army
