from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hb_baselines.training import load_settings
from hb_baselines.training.settings import SHIPPED, Settings, Stage
from hb_env.errors import InputError

STAGE = '[[stage]]\nsamples = 100\nopponents = "random"\n'


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "mine.toml").write_text(text)
        return load_settings(tmp_path / "mine.toml")

    return load


@pytest.mark.parametrize("name", sorted(file.stem for file in SHIPPED.glob("*.toml")))
def test_shipped_settings_load_by_name_in_any_case(name):
    assert load_settings(name.upper(), seed=7) == load_settings(SHIPPED / f"{name}.toml").model_copy(update={"seed": 7})


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(InputError, match="nearest: demo"):
        load_settings("dmeo")


def test_stages_follow_one_another(load):
    loaded = load(STAGE + STAGE.replace("100", "4e2") + "entropy = 0.5")
    first, second = loaded.stage
    assert (loaded.samples, second.entropy) == (500, (0.5, 0.5))
    assert [loaded.stage_at(n) for n in (0, 50, 100, 400)] == [(first, 0), (first, 0.5), (second, 0), (second, 0.75)]


def test_paths_are_relative_to_the_file_and_names_stay(load, tmp_path):
    for name in ("arena.toml", "old.safetensors", "random"):
        (tmp_path / name).touch()
    loaded = load(f'scenario = "arena.toml"\nstart = "first"\n{STAGE}teacher = "old.safetensors"')
    assert (loaded.scenario, loaded.start) == (str(tmp_path / "arena.toml"), str(tmp_path / "first"))
    assert (loaded.stage[0].teacher, loaded.stage[0].opponents) == (str(tmp_path / "old.safetensors"), ["random"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "stage: Field required"),
        ("version = 2\n" + STAGE, "reads a training file up to version 1"),
        ('senario = "duel"\n' + STAGE, "nearest: scenario"),
        (STAGE + "learning_rate = nan", r"stage\[0\].learning_rate"),
        (STAGE.replace("100", "-1"), r"stage\[0\].samples"),
        (STAGE + "[ppo]\nmatches = 10000\nsteps = 10000", "at most 524,288"),
    ],
)
def test_a_fault_is_named(load, text, cause):
    with pytest.raises(InputError, match=f"mine.toml: .*{cause}"):
        load(text)


VALUES = st.sampled_from(["-1", "0", "1e99", "inf", "true", '""', '"\\u0000/a"', '"a/b"', "[]", "[1, 2, 3]", "{a = 1}"])


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.sampled_from([*Settings.model_fields, *Stage.model_fields]), VALUES | st.text(max_size=8))
def test_any_value_loads_or_is_refused(tmp_path_factory, key, value):
    path, line = tmp_path_factory.getbasetemp() / "any.toml", f"{key} = {value}\n"
    stage = "".join(kept for kept in STAGE.splitlines(True) if not kept.startswith(key))
    path.write_text(stage + line if key in Stage.model_fields else line + stage, encoding="utf-8")
    with suppress(InputError):
        assert load_settings(path).samples > 0


def test_an_exploiter_that_nobody_would_meet_is_refused(tmp_path):
    (tmp_path / "mine.toml").write_text('stage = [{samples = 1, opponents = "self", exploiter = true}]')
    with pytest.raises(InputError, match=r"mine.toml: stage\[0\].exploiter: .* no later stage has the opponent 'self'"):
        load_settings(tmp_path / "mine.toml")
