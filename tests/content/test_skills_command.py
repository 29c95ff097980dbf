import json
import re
import runpy
from pathlib import Path

import pytest
from lxml import etree
from typer.testing import CliRunner

from hb_cli.main import app
from hb_env.errors import InputError
from hb_env.files.reading import SKILLS

ROOT = Path(__file__).parents[2]


def hb(*arguments):
    result = CliRunner().invoke(app, ["skills", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout) if "--json" in arguments else result.stdout


def names(*arguments):
    return {skill["name"] for skill in hb(*arguments, "--json")}


def test_listing_and_filtering():
    assert "66 of 66 skills" in hb()
    assert len(names("unseen")) == 144
    assert hb("classic", "--json")[:66] == hb("shipped", "--json") == hb("--json")
    assert names("--type", "HEX", "--profession", "necromancer") == {
        "Faintheartedness",
        "Life Siphon",
        "Insidious Parasite",
    }
    assert names("--component", "interrupt", "--component", "energy_loss") == {"Power Leak"}
    assert names("--name", "glyph") == {"Glyph of Lesser Energy"}
    assert names("--attribute", "tactics") == {"Balanced Stance", "Disciplined Stance"}


def test_checking_a_file(write, skill_xml):
    text = hb(write("good.xml", skill_xml(heading='name="[red]Hot"')))
    assert "[red]Hot" in text
    assert "good.xml is valid" in text
    with pytest.raises(InputError, match=r"bad\.xml, line 5: <heal>: amount"):
        hb(write("bad.xml", skill_xml('<heal amount="lots"/>')))
    taker = write("taker.xml", skill_xml(heading='name="Scorch" id="191"'))
    assert "no template code" in hb(taker, "--build", "elementalist")  # its Immolate has lost the id


def test_builds_and_their_codes():
    builds = {build["name"]: build for build in hb("--builds", "--json")}
    assert hb("--build", builds["hexer"]["template"], "--json")["bar"] == builds["hexer"]["bar"]
    assert "Strength 14, Spear Mastery 12" in hb("--build", "warrior")


def test_synergies():
    pairs = [(pair["first"], pair["then"]) for pair in hb("--synergies", "warrior", "--json")]
    assert ("Barbed Spear", "Maiming Spear") in pairs


def test_generating(tmp_path):
    path = tmp_path / "new.xml"
    assert [skill["id"] for skill in hb("--generate", 3, "--first-id", 7, "--out", path, "--json")] == [7, 8, 9]
    assert hb("--generate", 3, "--first-id", 7) == path.read_text()


@pytest.mark.parametrize(
    "arguments",
    [
        ("--builds", "--generate", 1),
        ("--builds", "--coverage", "classic_builds"),
        ("--coverage", "classic_builds", "--type", "hex"),
        ("--out", "x.xml"),
        ("--generate", 1, "--json"),
        ("--type", "hax"),
        ("--seed", 3),
        ("--builds", "--profession", "Monk"),
        ("Immolate",),
    ],
)
def test_options_that_make_no_sense_are_refused(arguments):
    with pytest.raises(InputError):
        hb(*arguments)


def test_all_that_the_reference_and_the_schema_say_is_current():
    """If not, run `make docs`. A new component may wait for that."""
    script = runpy.run_path(str(ROOT / "scripts" / "make" / "reference.py"))
    for file, current in (
        (ROOT / "docs/components.md", script["reference"]()),
        (SKILLS / "skills.xsd", script["schema"]()),
    ):
        parts = re.split(r"\n## |<xs:element |</xs:choice>", file.read_text(encoding="utf-8"))
        assert [part for part in parts if part.strip() not in current] == []


def test_the_schema_accepts_shipped_files_and_not_a_misspelt_one(skill_xml):
    schema = etree.XMLSchema(etree.parse(SKILLS / "skills.xsd"))
    for path in SKILLS.rglob("*.xml"):
        schema.assertValid(etree.parse(path))
    assert schema.validate(etree.fromstring(skill_xml()))
    assert not schema.validate(etree.fromstring(skill_xml('<damage amount="5" type="fier"/>')))
