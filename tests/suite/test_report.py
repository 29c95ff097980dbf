"""`hb suite report`, on results that are written here."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from browsing import SIZES, browser, open_page, text_faults  # noqa: F401
from typer.testing import CliRunner

from hb_baselines.suite import load_task
from hb_baselines.suite.results import Result, Run, Score, store
from hb_cli.main import app
from hb_env import InputError

ODD = "=a_b, <i>50%</i> & {c}"


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def scored(share):
    record = {"matches": 400, "wins": round(400 * share), "draws": 0, "losses": round(400 * (1 - share))}
    return Score(score=share, interval=(0, 1), points=12, opponent_points=10, **record)


def method(folder, name=None, newer=0, sees="utility", **scores):
    """On the training side, every run scores 0.9."""
    for title, shares in scores.items():
        task = load_task(title)
        train = scored(0.9) if task.unseen else None
        runs = [
            Run(policy=f"p{number}", policy_version=None, sees=sees, test=scored(share), train=train)
            for number, share in enumerate(shares)
        ]
        facts = task.model_dump(include={"track", "observation", "samples"}) | {"versions": {"rules": 2}}
        store(
            Path(folder),
            [Result(method=name or folder, task=title, task_version=task.version + newer, runs=runs, **facts)],
        )
    return folder


def report(*words):
    done = CliRunner().invoke(app, ["suite", "report", *words, "--out", "report", "--json"], catch_exceptions=False)
    return json.loads(done.stdout)


@pytest.fixture
def three():
    return report(
        method("a", ODD, skirmish=[0, 0.1, 0.2], fog=[0.5, 0.9, 1], unseen_skills=[0.5, 0.6, 0.7]),
        method("b", skirmish=[0.1], fog=[0.6], unseen_skills=[0.9], sees="whole match"),
        method("c", fog=[0.25] * 5, sees="raw"),
    )


def test_each_tracks_statistics(three):
    teamwork, generalisation = (track["methods"] for track in three["tracks"].values())
    assert list(teamwork) == [ODD, "b"]
    assert teamwork[ODD]["iqm"]["value"] == pytest.approx((0.1 + 0.2 + 0.5 + 0.9) / 4)
    assert teamwork["b"]["iqm"] == {"value": pytest.approx(0.35), "interval": None}
    chance, opposite = teamwork[ODD]["improvement"]["b"], teamwork["b"]["improvement"][ODD]
    assert chance["value"] == pytest.approx((1.5 / 3 + 2 / 3) / 2) == 1 - opposite["value"]
    assert opposite["interval"] == pytest.approx([1 - end for end in reversed(chance["interval"])])
    # Each end is drawn three times in 1 of 27 resamples, which is more than 2.5%.
    assert generalisation[ODD]["gap"] == {"value": pytest.approx(0.3), "interval": pytest.approx([0.2, 0.4])}
    assert teamwork[ODD]["gap"] is None


def test_it_warns_of_what_departs_from_the_protocol(three):
    starts = [
        f"{ODD}: 3 runs are too few",
        "b: 1 run is too few",
        "b: had the whole match",
        "c: saw the observation 'raw'",
    ]
    starts += ["The figures for teamwork are without hero_battle", "c: no figures for teamwork as a whole"]
    assert [warning[: len(start)] for warning, start in zip(three["warnings"], starts, strict=False)] == starts
    assert not any("c: 5 runs" in warning for warning in three["warnings"])
    assert list(report("a", "c", "--task", "fog")["tracks"]["teamwork"]["methods"]) == [ODD, "c"]


def test_the_files_for_other_programs(three):
    rows = list(csv.DictReader(Path("report/scores.csv").read_text().splitlines()))
    assert len(rows) == (3 + 1) * 4 + 5 and rows[0]["method"] == f"'{ODD}"
    assert [row["score"] for row in rows if row["task"] == "unseen_skills"][:2] == ["0.5", "0.9"]
    table = Path("report/table.tex").read_text()
    assert r"task & =a\_b, \textless{}i\textgreater{}50\%\textless{}/i\textgreater{} \& \{c\} & b & c \\" in table
    assert rf"\texttt{{skirmish}} v{load_task('skirmish').version} & $0.10$ & $0.10$ & -- \\" in table
    fog = json.loads(Path("report/marl-eval.json").read_text())["teamwork"]["fog"]
    assert {name: list(runs) for name, runs in fog.items()} == {
        name: ["run_0", "run_1", "run_2"] for name in (ODD.replace(",", ";"), "b")
    }
    metrics = {"score": [0.6], "win_rate": [0.6], "return": [2 + 0.6 - 0.4]}
    assert fog["b"]["run_2"]["absolute_metrics"] == {key: pytest.approx(value) for key, value in metrics.items()}
    assert "b has its one run 3 times" in Path("report/report.html").read_text()


def test_the_page_is_legible_and_drawn_to_scale(three, open_page):  # noqa: F811
    page = open_page(Path("report/report.html").absolute().as_uri(), shows="h1")
    assert page.locator("figure li").all_inner_texts() == [ODD, "b"] * 2
    axis, mark = (page.locator(each).first.bounding_box() for each in (".scale .middle", ".scale b"))
    assert (mark["x"] + mark["width"] / 2 - axis["x"]) / axis["width"] == pytest.approx(0.425, abs=0.005)
    # b scores 0.9 on its one task. The plot runs from (56, 230) to (406, 10).
    assert page.locator("polyline").last.get_attribute("points") == "56.0,10.0 371.0,10.0 371.0,230.0 406.0,230.0 "
    assert text_faults(page) == []
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        ({"newer": 1}, r"has version \d+ of the task fog, and .* version \d+"),
        ({"name": "a"}, "also has 'a' on fog"),
        ({"name": "A"}, "too like 'a'"),
    ],
)
def test_results_that_do_not_go_together_are_refused(other, cause):
    with pytest.raises(InputError, match=cause):
        report(method("a", fog=[0.5]), method("b", fog=[0.5], **other))
    assert not Path("report").exists()


def test_only_an_earlier_reports_file_is_replaced():
    assert report(method("a", fog=[0.5])) == report("a")
    for name in ("scores.csv", "marl-eval.json", "summary.json", "table.tex", "report.html"):
        Path("report", name).write_text('{"mine": 1}')
        with pytest.raises(InputError, match=f"{name}: .* would be lost"):
            report("a")
        Path("report", name).unlink()


def test_a_folder_without_results_or_with_a_damaged_one():
    with pytest.raises(InputError, match="nowhere: holds no results"):
        report("nowhere")
    file = Path(method("a", fog=[0.5]), "tasks/fog.json")
    file.write_text(file.read_text().replace('"score": 0.5', '"score": 5'))
    with pytest.raises(InputError, match=r"fog.json: runs\[0\].test.score"):
        report("a")


def test_a_stored_result_of_version_1_opens():
    Path("old/tasks").mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "formats/suite_result_v1.json", "old/tasks/unseen_skills.json")
    assert report("old")["tasks"]["unseen_skills"]["methods"]["sample"]["scores"] == [0.5, 0]
