import json
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from hb_cli.army import app

SUGGEST = ("suggest", "--race", "dwarfs", "--against", "high elves", "--points", "1800")


@pytest.fixture
def hb(tmp_path):
    def hb(*arguments, status=0):
        result = CliRunner().invoke(app, [*map(str, arguments), "--db", str(tmp_path / "cases.db")])
        assert result.exit_code == status, (result.output, result.exception)
        return json.loads(result.stdout) if "--json" in arguments else result.stdout or str(result.exception)

    return hb


def test_suggest_edit_check_save_and_result(hb, write):
    text = hb(*SUGGEST, "--want", "20 Miners")
    assert "similarity" in text
    assert "simulated" in text
    path = write(text.replace("20 Miners", "19 miners"))
    assert "Legal" in hb("check", path)
    assert "case 1" in hb("save", path)
    assert "Dwarfs against High Elves, 1800 points" in hb("vault")
    assert all(case["id"] != "1" for case in hb(*SUGGEST, "--json")["cases"])
    assert "real victory; moved to the case base" in hb("result", 1, "Victory")
    assert hb("vault", "--json") == []
    again = hb(*SUGGEST, "--json")
    assert [again["cases"][0][key] for key in ("id", "similarity", "adapted", "simulated")] == ["1", 1, True, False]


def test_check_reports_each_violation_with_its_amounts(hb, write, empire_1500):
    path = write(empire_1500)
    report = hb("check", path, "--race", "Empire", "--points", 1500, "--json")
    assert list(report) == ["race", "points", "total", "units", "legal", "violations"]
    assert (report["legal"], report["total"], report["violations"]) == (True, 1495, [])
    wizard = {"name": "Battle Wizard", "category": "hero", "models": 1, "options": ["general"], "cost": 65}
    assert report["units"][0] == wizard
    (violation,) = hb("check", path, "--points", 1400, "--json", status=1)["violations"]
    assert (violation["rule"], violation["held"], violation["needed"]) == ("total", 1495, 1400)


def test_save_refuses_an_illegal_list_and_a_change_of_race_or_points(hb, write, empire_1500):
    assert "Illegal" in hb("save", write(empire_1500 + "Mortar"), "--against", "Dwarfs", status=1)
    path = write(empire_1500)
    assert "title says 1500 points" in hb("save", path, "--against", "Dwarfs", "--points", 2000, status=1)
    assert "title says Empire" in hb("save", path, "--against", "Dwarfs", "--race", "Dwarfs", status=1)
    assert "give --against" in hb("save", path, status=1)
    assert hb("vault", "--json") == []


def test_simulate_retains_a_winner_as_simulated_and_deletes_a_loser(hb, write):
    strong = write(hb("suggest", "--race", "Empire", "--against", "Empire", "--points", 1000), "strong.txt")
    weak = write("Empire vs Empire, 1000 points\nMaster Engineer\n3x 15 Free Company Militia", "weak.txt")
    hb("save", strong)
    hb("save", weak)
    assert hb("simulate", 2, "--dry-run", "--json")["estimate"] == "defeat"
    assert len(hb("vault", "--json")) == 2
    assert hb("simulate", 1, "--enemy", weak, "--battles", 30, "--json")["wins"] > 25
    assert "simulated defeat; deleted" in hb("simulate", 2)
    assert hb("vault", "--json") == []
    assert "simulated victory" in hb("vault", "--retained")


def test_suggesting_loads_no_compiler(tmp_path):
    code = "import sys; from hb_cli.army import app; app(standalone_mode=False); assert 'numba' not in sys.modules"
    subprocess.run([sys.executable, "-c", code, *SUGGEST, "--db", tmp_path / "x.db"], check=True, capture_output=True)


def test_the_sb3_example_trains_and_reports():
    pytest.importorskip("stable_baselines3")
    example = Path(__file__).parents[3] / "examples" / "army_sb3.py"
    command = [sys.executable, example, "--steps", "8", "--episodes", "4", "--points", "1000"]
    lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
    seed, agent, difference = (float(line[15:].split()[0]) for line in lines)
    assert difference == pytest.approx(agent - seed, abs=0.02)
