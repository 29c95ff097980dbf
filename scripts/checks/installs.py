"""Installs the last commit from a wheel and from a git URL, with no extras, and uses it as a newcomer would.

Each install gets a clean virtual environment outside the checkout. It is used with its folder read-only, then
writable. Permissions do not stop root, so under root the first user is `nobody`, who must be able to run the Python.

python scripts/checks/installs.py [--python /usr/bin/python3]
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typer

ROOT = Path(__file__).parents[2]
NOBODY = 65534
BLOCK = re.compile(r'^```(\w*)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)

COMMANDS = [
    ["eval", "planner", "utility", "--matches", "2"],
    ["army", "suggest", "--race", "Dwarfs", "--against", "High Elves", "--points", "2000"],
    ["skills"],
    ["tournament", "ppo", "utility", "--scenario", "unseen_skills", "--matches", "2", "--out", "results"],
    ["match", "utility", "random", "--scenario", "duel", "--record", "match.replay"],
    ["watch", "match.replay", "--out", "match.html"],
]
ONE_STEP = "import hb_env; hb_env.Battles('duel').step([[0] * 8])"
CONTENTS = """
from importlib.metadata import distribution
from importlib.util import find_spec

assert not any(map(find_spec, ["torch", "pygame", "ray"]))
files = [str(file) for file in distribution("hb-env").files]
assert {"hb_env/py.typed", "hb_baselines/py.typed"} <= set(files)
assert all(file.startswith(("hb_", "..")) for file in files)
"""


def run(*command: str | Path, status: int = 0, **options: Any) -> str:
    done = subprocess.run(command, capture_output=True, text=True, **options)
    if done.returncode != status:
        sys.exit(f"{' '.join(map(str, command))} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return str(done.stdout if status == 0 else done.stderr)


def use(venv: Path, work: Path, home: Path, **user: Any) -> None:
    options = {"cwd": work, "env": {"HOME": str(home), "PATH": str(venv / "bin")}, **user}
    run("python", "-c", CONTENTS, **options)
    for command in COMMANDS:
        run("hb", *command, **options)
    assert json.loads((work / "results" / "results.json").read_text())["pairings"][0]["matches"] == 2
    for command, extra in [(["train", "demo", "--out", "run"], "[train]"), (["play"], "[play]")]:
        assert extra in run("hb", *command, status=2, **options)

    examples = []
    for language, title, text in BLOCK.findall((ROOT / "README.md").read_text("utf-8")):
        if title:
            (work / title).write_text(text, "utf-8")
        elif language == "python":
            examples.append(re.sub(r".*TeamVecEnv.*", "", text))  # that alone needs an extra
    run("python", "-c", "\n".join(examples), **options)
    print(f"  {len(COMMANDS)} commands and {len(examples)} examples of the README work", flush=True)


def check(source: str, python: Path, folder: Path) -> None:
    venv, home = folder / "venv", folder / "home"
    run(python, "-m", "venv", venv)
    run(venv / "bin" / "pip", "install", source, cwd=folder)
    user: dict[str, Any] = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
    home.mkdir()
    home.chmod(0o777)
    print(f"{source}, read-only", flush=True)
    run("chmod", "-R", "a-w", venv)
    try:
        run("touch", venv / "written", status=1, **user)
        use(venv, home, home, **user)
        run(venv / "bin" / "python", "-c", ONE_STEP, cwd=home, env={"HOME": str(venv / "no-home")}, **user)
        print("  so does a step with nowhere to keep the compiled code")
    finally:
        run("chmod", "-R", "u+w", venv)
    print(f"{source}, writable", flush=True)
    (folder / "work").mkdir()
    use(venv, folder / "work", home)


def main(python: Path = Path(sys.executable)) -> None:
    os.environ.pop("PYTHONPATH", None)
    with TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        run("git", "clone", ROOT, folder / "clone")
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, folder / "clone")
        (wheel,) = folder.glob("*.whl")
        print(f"{wheel.name}: {wheel.stat().st_size / 2**20:.1f} MiB")
        for number, source in enumerate([str(wheel), f"git+{(folder / 'clone').as_uri()}"]):
            (folder / str(number)).mkdir()
            check(source, python, folder / str(number))


if __name__ == "__main__":
    typer.run(main)
