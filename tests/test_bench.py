import json

import numpy as np
import pytest
from typer.testing import CliRunner

from hb_cli import workloads
from hb_cli.main import app
from hb_env import InputError


def hb_bench(*arguments):
    return CliRunner().invoke(app, ["bench", *arguments], catch_exceptions=False).stdout


def test_every_layer_is_timed():
    report = json.loads(hb_bench("--scenario", "duel", "--matches", "3", "--seconds", "0.001", "--json"))
    assert len(report["agent_steps_per_second"]) == 11
    assert all(rate > 0 for rate in report["agent_steps_per_second"].values())


@pytest.mark.parametrize("option", [("--seconds", "0"), ("--seconds", "nan"), ("--matches", "0")])
def test_bad_options_are_refused(option):
    with pytest.raises(InputError, match=option[0].strip("-")):
        hb_bench(*option)


def test_a_replay_repeats_the_recorded_play_and_counts_only_heroes_that_take_part():
    workload = workloads.batch("duel", matches=16, match_steps=16 * 200)
    recorded, _ = workload.battles.observe()
    workload.rewind()
    assert not np.array_equal(workload.battles.observe()[0], recorded)
    assert workload.rate(1, clock=iter([0.0, 2.0]).__next__) == 16 * 200 * 2 / 2.0
    assert np.array_equal(workload.battles.observe()[0], recorded)
