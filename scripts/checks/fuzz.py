"""Coverage-guided fuzzing of one reader in `readers.py`. Anything but an `InputError` stops it, and the input is kept.

pip install atheris
python scripts/checks/fuzz.py skills --runs 20000
"""

import sys
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import mkdtemp

import atheris
import typer

# Numba cannot compile instrumented code, so the compiler and the modules that use it are left out.
_ROOT = Path(__file__).parents[2]
_COMPILED = [
    ".".join(source.relative_to(_ROOT).with_suffix("").parts).removesuffix(".__init__")
    for source in _ROOT.glob("hb_env/**/*.py")
    if source.parent.name == "jit" or b"hb_env.jit" in source.read_bytes()
]
with atheris.instrument_imports(include=["hb_env"], exclude=_COMPILED, enable_loader_override=False):
    from readers import READERS, edited, feed

    from hb_env.errors import InputError, match_name


def main(name: str, runs: int = 10_000, seconds: int = 60, seed: int = 1) -> None:
    reader, folder = READERS[match_name("reader", name, READERS)], Path(mkdtemp(prefix="hb-fuzz-"))
    (folder / "corpus").mkdir()
    for number, sample in enumerate(reader.samples):
        feed(reader, sample, folder)
        (folder / "corpus" / str(number)).write_bytes(sample)

    def mutate(content: bytes, most: int, roll: int) -> bytes:
        """Changed bytes rarely get past the syntax, so most edits change words."""
        dice = Random(roll)
        if dice.random() < 0.2:
            return bytes(atheris.Mutate(content, most))
        return bytes(edited(content, dice.choice(reader.samples), dice)[:most])

    def read(content: bytes) -> None:
        with suppress(InputError):
            feed(reader, content, folder)

    limits = [f"-runs={runs}", f"-max_total_time={seconds}", "-timeout=60", "-rss_limit_mb=2048", f"-seed={seed}"]
    arguments = [sys.argv[0], str(folder / "corpus"), f"-artifact_prefix={folder}/", *limits]
    atheris.Setup(arguments, read, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    typer.run(main)
