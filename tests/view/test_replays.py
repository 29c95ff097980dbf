import gzip
import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hb_env.errors import InputError
from hb_env.view import load_replay, replays
from hb_env.view.page import replay_page

KEPT = Path(__file__).parents[1] / "formats" / "replay_v1.replay"
quick = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


def kept_lines():
    return [json.loads(line) for line in gzip.decompress(KEPT.read_bytes()).splitlines()[:4]]


def packed(lines):
    return gzip.compress("\n".join(map(json.dumps, lines)).encode(), 1)


def changed(line, *keys, to):
    lines = holder = kept_lines()
    *path, last = line, *keys
    for key in path:
        holder = holder[key]
    holder[last] = to
    return packed(lines)


@pytest.fixture
def load(tmp_path):
    def load(content):
        (tmp_path / "match.replay").write_bytes(content)
        return load_replay(tmp_path / "match.replay")

    return load


def test_a_replay_reads_back_as_it_was_written(short_match, tmp_path):
    short_match.save(tmp_path / "new" / "match.replay")
    assert load_replay(tmp_path / "new" / "match.replay") == short_match


def test_version_1_opens_without_the_engine():
    code = (
        "import sys; from hb_env.view import load_replay; from hb_env.view.page import replay_page\n"
        f"replay = load_replay({str(KEPT)!r}); replay_page(replay); first, *_, last = replay.frames()\n"
        "print(replay.stage.heroes['red_0'].skills[0].name, last.time, first.heroes['red_0'].plan is not None)\n"
        "assert not {'numba', 'pygame'} & set(sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "Barbed Spear 10.0 True\n"


def test_a_replay_from_other_rules_opens(load):
    assert load(changed(0, "rules_version", to=99)).rules_version == 99


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b"", "not a replay"),
        (lambda: b"<html>", "not a replay"),
        (lambda: packed([{"version": 1}]), "not a replay"),
        (lambda: KEPT.read_bytes()[:-20], "cut off"),
        (lambda: KEPT.read_bytes()[:-8] + bytes(8), "damaged"),
        (lambda: changed(0, "version", to=3), "version '3' cannot be read; this hb-env reads a replay up to version 2"),
        (lambda: packed(kept_lines()[:1]), "no frames"),
        (lambda: gzip.compress(b"[" * 5000), "line 1: not the JSON of a replay"),
        (lambda: changed(2, "time", to=0), "line 3: its time, 0.0 s, is not after"),
        (lambda: changed(1, "heroes", "red_0", "health", to=float("nan")), "line 2: heroes.red_0.health"),
        (lambda: changed(1, "heroes", "red_0", "action", to=52), "line 2: heroes.red_0.action"),
        (lambda: changed(1, "heroes", "red_0", "target", to="blue_3"), "blue_3, who is not in the match"),
        (lambda: changed(1, "shrines", to=[]), "line 2: its heroes or shrines"),
        (lambda: changed(0, "stage", "scenario", to="x" * 2**20), "line 1: longer than the limit"),
    ],
)
def test_a_bad_replay_gets_an_error_that_names_the_file_and_the_cause(load, content, message):
    with pytest.raises(InputError, match=rf"match\.replay.*{message}"):
        load(content())


def test_an_oversized_replay_is_refused_packed_or_unpacked(load, tmp_path):
    with (tmp_path / "large.replay").open("wb") as file:
        file.truncate(replays.MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="larger than the limit"):
        load_replay(tmp_path / "large.replay")
    with pytest.raises(InputError, match="unpacks to more than the limit"):
        load(gzip.compress(bytes(2**20)) * 1000)


def test_a_write_that_fails_leaves_the_old_file(short_match, tmp_path, monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    (tmp_path / "match.replay").write_text("old")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(InputError, match="No space left"):
        short_match.save(tmp_path / "match.replay")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def places(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value[:3]) if isinstance(value, list) else ()
    for key, child in children:
        yield (*path, key)
        yield from places(child, (*path, key))


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=3,
)


@settings(quick, max_examples=150)
@given(st.deferred(lambda: st.sampled_from(list(places(kept_lines())))), VALUES)
def test_any_changed_value_gives_a_page_or_an_input_error(load, place, value):
    with suppress(InputError):
        assert replay_page(load(changed(*place, to=value))).startswith("<!doctype html>")


@settings(quick, max_examples=60)
@given(st.integers(10, 2000), st.integers(1, 255))
def test_any_changed_byte_is_noticed(load, position, bits):
    content = bytearray(KEPT.read_bytes())
    content[position] ^= bits
    with pytest.raises(InputError):
        load(content)


def test_a_replay_of_version_2_names_its_match():
    replay = load_replay(KEPT.with_name("replay_v2.replay"))
    assert (replay.stage.episode, len(replay.lines)) == (1, 7) and replay.stage.seed >= 2**63
    assert load_replay(KEPT).stage.episode is None


def test_a_resurrection_is_told_from_a_return(rich_match, tmp_path):
    rich_match.save(tmp_path / "match.replay")
    frames = list(load_replay(tmp_path / "match.replay").frames())
    told = [(frame.time, each.text) for frame in frames for each in frame.events if each.kind in ("rise", "return")]
    assert told == [(4, "red_0 resurrects red_1"), (11.5, "red_1 returns")]
    own = frames[-1].heroes["red_0"]
    assert (own.recharge_left, own.effects["Bond"], own.form) == ({0: None}, None, "Bear Shape")
