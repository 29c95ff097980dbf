import pytest

from hb_env.content.armoury import Armoury
from hb_env.content.catalogue import shipped_catalogue
from hb_env.content.game import shipped_game
from hb_env.content.scenarios import load_scenario
from hb_env.content.skill_files import read_skills


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def skill_xml():
    """The text of a file with one skill. `<skill>` is on line 2, its properties on 3 and its components on 5."""

    def skill_xml(impact='<damage amount="5"/>', properties='type="spell" target="foe"', heading='name="Scorch"'):
        return (
            f'<skills version="1">\n<skill {heading}>\n<properties {properties}/>\n'
            f"<impact>\n{impact}\n</impact>\n</skill>\n</skills>\n"
        )

    return skill_xml


@pytest.fixture
def skill(write, skill_xml):
    return lambda *parts, **named: read_skills(write("skills.xml", skill_xml(*parts, **named)))[0]


@pytest.fixture
def scenario(write):
    return lambda text: load_scenario(write("scenario.toml", f"version = 1\n{text}"))


@pytest.fixture
def catalogue():
    return shipped_catalogue()


@pytest.fixture
def game():
    return shipped_game()


@pytest.fixture
def armoury(catalogue, game):
    return Armoury(catalogue, game)
