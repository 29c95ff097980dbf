import pytest

from hb_env.rosters.army.books import Library
from hb_env.rosters.army.domain import ArmyDomain
from hb_env.rosters.army.lists import ListFile

# A race with prices of 1 point a model, so that a list can be put exactly at any cap.
GOBLINS = """
version = 1
race = "Goblins"

[units]
Boss = { category = "hero", type = "infantry", points = 10, profile = [4, 4, 3, 4, 4, 2, 3, 3, 7] }
Chief = { category = "hero", type = "infantry", points = 240, profile = [4,5,3,4,4,2,4,4,8], options = { shield = 1 } }
King = { category = "lord", type = "infantry", points = 250, profile = [4,5,3,4,4,3,4,4,8], options = { shield = 1 } }
Mob = { category = "core", type = "infantry", points = 1, min_size = 10, profile = [4, 2, 3, 3, 3, 1, 2, 1, 6] }
Riders = { category = "special", type = "cavalry", points = 1, min_size = 10, profile = [9, 2, 3, 3, 3, 1, 2, 1, 6] }
Fanatics = { category = "rare", type = "infantry", points = 1, min_size = 10, profile = [4, 2, 3, 5, 3, 1, 2, 1, 6] }
"""


@pytest.fixture(scope="session")
def library():
    return Library()


@pytest.fixture(scope="session")
def domain(library):
    return ArmyDomain(library)


@pytest.fixture
def goblin_book(tmp_path):
    path = tmp_path / "goblins.toml"
    path.write_text(GOBLINS)
    return path


@pytest.fixture
def write(tmp_path):
    def write(text, name="list.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def army(library, write):
    """Makes an army from lines that are separated by slashes."""

    def army(lines, race="Empire", points=1000, library=library):
        return ListFile(library, write(lines.replace(" / ", "\n"))).army(race, points)

    return army


@pytest.fixture
def empire_1500():
    """65 + 4 x 90 + (48 x 7 + 30) + 2 x 170 + 250 + (84 + 30) = 1495 points."""
    return """Empire, 1500 points

Heroes
Battle Wizard, general

Core
3x 10 Handgunners
10 Crossbowmen
48 Halberdiers, shields, full command
2x 30 Spearmen, musician, standard
10 Inner Circle Knights, great weapons
12 Swordsmen, champion, musician, standard
"""
