"""A short, seeded version of the fuzzing run."""

from contextlib import suppress
from random import Random

import pytest
from readers import READERS, edited, feed

from hb_env.errors import InputError


@pytest.mark.parametrize("name", READERS)
def test_a_reader_takes_its_samples_and_meets_edits_with_its_own_error_alone(name, tmp_path):
    reader, dice = READERS[name], Random(0)
    for sample in reader.samples:
        feed(reader, sample, tmp_path)
    for _ in range(40):
        with suppress(InputError):
            feed(reader, edited(*dice.choices(reader.samples, k=2), dice), tmp_path)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("scenario", "version = 1\n" + "a.'b'. \"c\" ." * 6 + "d = 1", "line 2: a dotted key has more than"),
        ("skills", "<skills {}/>".format(" ".join(f'k{number}=""' for number in range(65))), "limit of 64 keys"),
    ],
    ids=["dotted key", "many keys"],
)
def test_what_would_be_slow_to_parse_is_refused_first(name, content, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        feed(READERS[name], content.encode(), tmp_path)
