"""The README and the manual stay true: their Python runs, their `hb` commands work, and their links lead somewhere.

A page runs in a folder of its own, which holds its fenced blocks that are marked title="file.ext".
"""

import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from hb_cli.main import app

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
FENCE = re.compile(r'^```(?P<language>\w*)(?: title="(?P<title>[^"]+)")?\n(?P<text>.*?)^```$', re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^(?:\w*\$ +)?(?:\.venv/bin/)?(hb .*)", re.MULTILINE)


def blocks(page, *languages):
    return [block for block in FENCE.finditer(page.read_text("utf-8")) if block["language"] in languages]


def commands(page):
    texts = [block["text"].replace("\\\n", " ") for block in blocks(page, "sh", "bash", "console")]
    return [shlex.split(line, comments=True)[1:] for text in texts for line in COMMAND.findall(text)]


def is_quick(words):
    """Not so if it trains, solves, serves, films, opens a browser, starts a cluster, or needs a training run."""
    if words[0] in ("train", "bench", "play") or (words[0] == "watch" and "--out" not in words):
        return False
    return not any(word in ("train", "serve", "meta", "--ray", "--video") or word.startswith("runs/") for word in words)


def pages(having):
    return pytest.mark.parametrize("page", [page for page in PAGES if having(page)], ids=lambda page: page.name)


@pytest.fixture
def own_folder(page, tmp_path, monkeypatch):
    for block in FENCE.finditer(page.read_text("utf-8")):
        if block["title"]:
            (tmp_path / block["title"]).write_text(block["text"], "utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))  # keeps the pages out of the user's own case base


@pages(lambda page: blocks(page, "python"))
def test_a_pages_python_runs(page, own_folder):
    namespace = {"__name__": "__main__"}
    for block in blocks(page, "python"):
        lines_before = block.string.count("\n", 0, block.start("text"))
        exec(compile("\n" * lines_before + block["text"], page, "exec"), namespace)


@pages(commands)
def test_a_pages_commands_work(page, own_folder):
    """A slow command only has its options parsed."""
    for words in commands(page):
        words, output = (words[:-2], words[-1]) if ">" in words else (words, None)
        if not is_quick(words):
            words = [*words, "--help"]
        elif words[0] in ("eval", "tournament") or words[:2] == ["suite", "run"]:
            words = [*words, "--matches", "2"]
        result = CliRunner().invoke(app, words, catch_exceptions=False)
        assert result.exit_code == 0, f"hb {shlex.join(words)}\n{result.output}"
        if output:
            Path(output).write_text(result.stdout, "utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pages(lambda page: True)
def test_a_pages_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text("utf-8")))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
