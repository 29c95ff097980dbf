import json
import pickle
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors.numpy import save_file

import hb_env
from hb_baselines.evaluation import evaluate
from hb_baselines.learned import inputs, load, network
from hb_baselines.learned.compiled import program
from hb_baselines.learned.policies import NetworkPolicy
from hb_env.errors import InputError

FEATURES = hb_env.feature_names()


def write(path, saved, weights=None, **changes):
    header = {"version": 1, **saved.description.model_dump(mode="json"), **changes}
    save_file(saved.weights | (weights or {}), path, {"hb-env policy": json.dumps(header)})
    return path


def test_a_policy_comes_back_as_it_was_saved(drawn, tmp_path):
    drawn().write(tmp_path / "policy.safetensors")
    policy = load(tmp_path)
    assert (policy.saved.description, policy.path) == (drawn().description, tmp_path / "policy.safetensors")
    np.testing.assert_equal(policy.saved.weights, drawn().weights)
    assert load(write(tmp_path / "same", drawn())).version == policy.version
    assert load(write(tmp_path / "other", drawn(), {"core.1": drawn().weights["core.1"] * 2})).version != policy.version


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 2}, "version '2' cannot be read; this hb-env reads a policy up to version 1"),
        ({"features": [*FEATURES, "self/luck"]}, "1 features that this hb-env lacks, such as 'self/luck'"),
        ({"features": FEATURES[1:]}, "lack 'match/clock', which its network needs"),
        ({"actions": 7}, "made for 7 actions"),
        ({"temperature": 0}, "temperature"),
        ({"network": {"width": 32, "thing_width": 8}}, "layer 'context' has shape"),
        ({"weights": {"extra": np.zeros(1, np.float32)}}, "layer 'extra'"),
        ({"weights": {"core.1": np.full((16, 17), np.nan, np.float32)}}, "not finite"),
        ({"weights": {"core.1": np.zeros((16, 17))}}, "float32"),
    ],
)
def test_a_policy_that_does_not_fit_is_refused_with_the_reason(drawn, tmp_path, changes, cause):
    with pytest.raises(InputError, match=f"mine.safetensors: .*{cause}"):
        load(write(tmp_path / "mine.safetensors", drawn(), **changes))


def test_other_files_are_refused(tmp_path):
    (tmp_path / "model.zip").write_bytes(pickle.dumps(print))
    save_file({"a": np.zeros(1, np.float32)}, tmp_path / "foreign.safetensors")
    causes = {"model.zip": "from_sb3", "foreign.safetensors": "not a policy that", "gone.x": "cannot be read"}
    for name, cause in (causes | {"": "policy.safetensors: cannot be read"}).items():
        with pytest.raises(InputError, match=cause):
            hb_env.make_policy(tmp_path / name)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(place=st.integers(0, 400) | st.integers(0, 25_000), cut=st.integers(0, 9), patch=st.binary(max_size=9))
def test_a_damaged_file_loads_or_is_refused(drawn, tmp_path_factory, place, cut, patch):
    content = write(path := tmp_path_factory.getbasetemp() / "damaged.safetensors", drawn()).read_bytes()
    path.write_bytes(content[:place] + patch + content[place + (cut or len(patch)) :])
    with suppress(InputError):
        assert load(path).act(hb_env.Battles("duel"), 0).shape == (1, 4)


def test_a_policy_picks_its_features_by_name_after_others_are_added(drawn, monkeypatch):
    features, masks = (each[0] for each in hb_env.Battles().observe())
    saved = drawn()
    before = NetworkPolicy(saved).logits(features, masks)
    monkeypatch.setattr(inputs, "feature_names", lambda observation: ["self/luck", *FEATURES[::-1], "foe_3/luck"])
    monkeypatch.setattr(network, "inputs_of", inputs.inputs_of.__wrapped__)
    monkeypatch.setattr(program, "OBSERVATION_SIZES", {"utility": len(FEATURES) + 2})
    monkeypatch.setattr(program, "_recorded", program.Program)
    later = np.pad(features[:, ::-1], [(0, 0), (1, 1)], constant_values=0.5)
    np.testing.assert_array_equal(NetworkPolicy(saved).logits(later, masks), before)


def test_a_result_says_which_rules_a_policy_was_trained_under(drawn, tmp_path):
    policies = evaluate(write(tmp_path / "old", drawn(), rules_version=1), "idle", "duel", 2).to_json()["policies"]
    assert [each["trained_rules"] for each in policies] == [1, None]
