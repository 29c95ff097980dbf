"""Files that version 1 wrote. They are never made again."""

import shutil
from pathlib import Path

from hb_baselines.evaluation import evaluate
from hb_baselines.evaluation.curves import read_curve
from hb_baselines.learned import load
from hb_baselines.training import load_settings, train

FORMATS = Path(__file__).parents[1] / "formats"


def test_a_policy_of_version_1_plays():
    policy = load(FORMATS / "policy_v1.safetensors")
    assert (policy.saved.description.samples, policy.saved.description.recipe["scenario"]) == (128, "duel")
    assert evaluate(policy, "idle", "duel", 2).matches == 2


def test_a_run_of_version_1_goes_on(tmp_path):
    shutil.copy(FORMATS / "checkpoint_v1.safetensors", tmp_path / "checkpoint.safetensors")
    stages = load_settings(FORMATS / "training_v1.toml").stage
    train(load_settings(FORMATS / "training_v1.toml", stage=[*stages, stages[-1]]), tmp_path, resume=True)
    curve = read_curve(tmp_path / "curve.csv")
    assert [point.samples for point in curve] == [64, 128, 192]
    assert curve[:2] == read_curve(FORMATS / "curve_v1.csv")
