import gc
import os
import subprocess
import sys
from typing import Annotated

import numpy as np
import pytest
from numba.core.errors import TypingError

from hb_env.engine.dice import Dice, below
from hb_env.jit.abreast import abreast
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import entry, kernel, switch
from hb_env.jit.internals import KernelError
from hb_env.jit.lanes import best_lane, bits_of, has_bits, highest, join, least, put_first, total, where
from hb_env.jit.lowering import value_type
from hb_env.jit.memory import blank
from hb_env.jit.records import (
    Lanes,
    Lanes8,
    Row,
    aligned_record,
    aligned_zeros,
    check_holds,
    dtype_of,
    f32,
    i8,
    i32,
    i64,
    record,
)
from hb_env.observation.masks import narrow_bits, widen_bits


@record
class Inner:
    flag: bool
    count: i8


@record
class Outer:
    values: Lanes
    words: Annotated[Row[i32], 4]
    inners: Annotated[Row[Inner], 2]
    sums: Annotated[Row[f32], 4]


@kernel
def double(number: float) -> float:
    return number * 2.0


@kernel
def add_then_take_away(number: float) -> float:
    return (number + 16777216.0) - 16777216.0


pick = switch([double, add_then_take_away])


@entry
def exercise(outers: Row[Outer]) -> int:
    for outer in outers:
        outer.values[3] = 9.0
        outer.values = least(outer.values * 2.0, 10.0) + has_bits(outer.words, 2) * (outer.values > 1.0)
        inner = blank(Inner)
        inner.flag, inner.count = True, best_lane(outer.values)
        outer.inners[1] = inner
        outer.sums[0] = total(outer.values)
        outer.sums[1] = highest(outer.values)
        outer.sums[2] = pick(0, 1.0)
        outer.sums[3] = pick(1, 1.0)
    return len(outers)


@record
class Runner:
    inner: Inner
    pace: f32


@entry
def race(runners: Row[Runner], results: Row[Lanes8]) -> int:
    four = abreast(runners, 1)
    four.pace = where(four.inner.flag, four.pace * four.inner.count, -1.0)
    results[0] = join(put_first(four.pace, 2), four.inner.count) + 0.5
    digits = 0
    for lane in each_bit(bits_of(four.pace > 0.0)):
        digits = digits * 10 + lane + 1
    return digits


@entry
def roll_all(rolls: Row[i64]) -> None:
    dice = blank(Dice)
    for index in range(len(rolls)):
        rolls[index] = below(dice, 6)


def test_records_lanes_and_switches_compute_in_float32():
    outers = np.zeros(2, dtype_of(Outer))
    outers["values"] = [1, 2, 3, 4]
    outers["words"] = [2, 3, 1, 0]
    assert exercise(outers) == 2
    assert outers["values"].tolist() == [[2, 5, 6, 10]] * 2
    assert outers["inners"][0].tolist() == [(False, 0), (True, 3)]
    # 2**24 + 1 is no float32, so the 1 is lost.
    assert outers["sums"][1].tolist() == [23, 10, 2, 0]


@pytest.mark.parametrize("array", [np.zeros(8, np.int32), np.zeros(8, np.int64)[::2]])
def test_an_array_of_another_type_or_layout_never_reaches_a_kernel(array):
    with pytest.raises(TypingError):
        roll_all(array)


def test_records_abreast_read_and_write_as_lanes():
    rows = [((True, 9), 9), ((True, 2), 1), ((False, -3), 2), ((True, 4), 3), ((True, 5), 4)]
    runners, results = np.array(rows, dtype_of(Runner)), np.zeros(8, np.float32)
    assert race(runners, results) == 134
    assert runners["pace"].tolist() == [9, 2, -1, 12, 20]
    assert (results - 0.5).tolist() == [12, 2, -1, 20, 2, -3, 4, 5]


def test_bits_widen_to_groups_of_four_and_narrow_again():
    assert widen_bits(0b1000_0101) == 0xF000_0F0F
    assert narrow_bits(0x8004_0210) == 0b1001_0110
    assert all(narrow_bits(widen_bits(bits)) == bits for bits in range(256))


def test_a_die_is_fair():
    rolls = np.zeros(60_000, np.int64)
    roll_all(rolls)
    # Each count has a standard deviation of sqrt(60000 * 1/6 * 5/6) = 91.
    assert np.abs(np.bincount(rolls, minlength=6) - 10_000).max() < 4 * 91


@entry
def mix_and_print(rows: Row[Lanes], count: int) -> None:
    rows[0] = -rows[1] * 2 + count * 0.5
    print("50% of", count, rows[0])


def test_lanes_take_whole_numbers_and_kernels_can_print(capfd):
    mix_and_print(np.arange(8, dtype=np.float32), 3)
    assert capfd.readouterr().out == "50% of 3 -6.5 -8.5 -10.5 -12.5 \n"


@kernel
def remainder(values: Lanes) -> Lanes:
    return values % 2.0


@entry
def use_remainder(rows: Row[Lanes]) -> None:
    rows[0] = remainder(rows[0])


def test_what_the_dialect_lacks_is_one_line_with_its_place():
    with pytest.raises(
        KernelError, match=r"^\S*test_jit\.py \(\d+\), in remainder: .*mod\(Lanes4, float32\).*kernels\.md$"
    ):
        use_remainder(np.zeros(4, np.float32))


@entry
def use_list(number: int) -> int:
    return [number, 2][0]


@entry
def turn_and_wrap(numbers: Row[f32], turns: int) -> None:
    first, second = numbers[0], numbers[1]
    for _ in range(turns):
        first, second = second, first
    numbers[0], numbers[1] = first % 4.0, second


def test_a_kernel_that_failed_halfway_spoils_no_other(monkeypatch, tmp_path):
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))
    with pytest.raises(KernelError, match=r"test_jit\.py \(\d+\), in use_list"):
        use_list(1)
    assert gc.isenabled()
    numbers = np.array([1, -1.5], np.float32)
    turn_and_wrap(numbers, 3)
    assert numbers.tolist() == [2.5, 1]


@entry
def choose_and_cut(results: Row[f32], count: int, share: float) -> None:
    results[0], results[1] = min(count, share), max(1, count, 2)
    results[2], results[3] = int(share), int(count > 0)


def test_min_max_and_int_are_pythons():
    results = np.zeros(4, np.float32)
    choose_and_cut(results, 3, -2.75)
    assert results.tolist() == [-2.75, 3, -2, 1]


def test_a_bad_index_two_calls_down_is_raised_on_request(tmp_path):
    (tmp_path / "deep.py").write_text("""
import numpy as np
from hb_env.jit.compile import entry, kernel
from hb_env.jit.records import Row, i64

@kernel
def item(row: Row[i64], index: int) -> int:
    return row[index]

@entry
def third(row: Row[i64]) -> int:
    return item(row, 2)

print(third(np.arange(3)))
third(np.arange(2))
""")
    variables = os.environ | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    ended = subprocess.run([sys.executable, tmp_path / "deep.py"], env=variables, capture_output=True, text=True)
    assert ended.stdout == "2\n"
    assert ended.stderr.splitlines()[-1].startswith("IndexError: index out of bounds")


def test_without_the_compiler_it_says_what_to_do():
    code, variables = "import hb_env; hb_env.Battles()", os.environ | {"NUMBA_DISABLE_JIT": "1"}
    ended = subprocess.run([sys.executable, "-c", code], env=variables, capture_output=True, text=True)
    assert "unset NUMBA_DISABLE_JIT" in ended.stderr.splitlines()[-1]


def test_a_field_that_the_game_has_outgrown_is_refused():
    check_holds(Inner, "count", 127)
    with pytest.raises(OverflowError, match=r"Inner\.count cannot hold 128"):
        check_holds(Inner, "count", 128)


def test_an_aligned_record_begins_a_cache_line_wherever_it_is_held():
    @aligned_record
    class Inner:
        count: i32

    @record
    class Outer:
        flag: i8
        inner: Inner
        last: i8

    assert [dtype_of(Outer).fields[name][1] for name in ("flag", "inner", "last")] == [0, 64, 128]
    assert dtype_of(Outer).itemsize == 192
    for count in (1, 3, 1000):
        zeros = aligned_zeros(count, Outer)
        assert (len(zeros), zeros.ctypes.data % 64) == (count, 0)


def test_rows_of_two_modules_records_of_one_name_are_told_apart():
    def twin(module, kind):
        return record(type("Twin", (), {"__module__": module, "__annotations__": {"value": kind}}))

    short, long = twin("first", i32), twin("second", i64)
    rows = [value_type(Row[each]) for each in (short, long)]
    assert [each.item for each in rows] == [short, long]
