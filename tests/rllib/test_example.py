"""The RLlib example. `make test-rllib` runs this in a virtual environment with RLlib."""

import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
from typer.testing import CliRunner

from hb_baselines.learned.network import untrained
from hb_baselines.learned.saved import POLICY_FILE, Saved
from hb_cli.main import app

EXAMPLE = Path(__file__).parents[2] / "examples" / "rllib_ppo.py"


def test_two_runners_train_a_policy_that_hb_eval_accepts(tmp_path):
    options = ["--out", tmp_path, "--iterations", "2", "--steps", "400", "--runners", "2"]
    run = subprocess.run([sys.executable, EXAMPLE, *options], capture_output=True, text=True, timeout=900)
    assert run.returncode == 0, run.stderr
    assert re.findall(r"(\d+) steps: mean return", run.stdout) == ["400", "800"]

    saved = Saved.read(tmp_path / POLICY_FILE)
    start = untrained(saved.description.network, "utility", seed=0)
    assert not any(np.array_equal(layer, start[name]) for name, layer in saved.weights.items())
    result = CliRunner().invoke(app, ["eval", str(tmp_path), "idle", "--scenario", "duel", "--matches", "2", "--json"])
    assert json.loads(result.stdout)["matches"] == 2
