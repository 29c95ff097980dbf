"""The `hb` command: lists the subcommands, and turns bad input into one message and a non-zero exit."""

import errno
import os
import sys
from contextlib import suppress
from io import TextIOWrapper
from typing import NoReturn

import typer

from hb_cli import army, bench, evaluate, match, party, play, skills, suite, tournament, train, watch
from hb_env.errors import InputError, MissingExtra

_STDOUT = 1
_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EPIPE, *[errno.EINVAL] * (sys.platform == "win32"))
"""A full disk, or a closed pipe, which Windows reports as an invalid argument."""

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(match.match)
app.command()(train.train)
app.command()(train.exploit)
app.command("eval")(evaluate.evaluate)
app.command()(tournament.tournament)
app.command()(watch.watch)
app.command()(play.play)
app.command()(bench.bench)
app.command()(skills.skills)
app.add_typer(suite.app, name="suite")
app.add_typer(army.app, name="army")
app.add_typer(party.app, name="party")


@app.callback()
def hb() -> None:
    """Play, train, evaluate and watch HeroBattle, and build rosters."""


def _fail(message: object) -> NoReturn:
    """Output that could not be written is dropped, or Python would try it again as it exits."""
    with suppress(OSError):
        sys.stdout.flush()
    os.dup2(os.open(os.devnull, os.O_WRONLY), _STDOUT)
    with suppress(OSError):
        print(f"error: {message}", file=sys.stderr)
    sys.exit(2)


def _run() -> None:
    """Typer always ends by SystemExit, and it and rich make a silent one of a closed pipe."""
    try:
        app()
    except SystemExit as ending:
        if isinstance(ending.__context__, BrokenPipeError):
            raise ending.__context__ from None
        sys.stdout.flush()
        raise


def main() -> None:
    sys.path.append(os.getcwd())  # so that `module:attribute` finds a policy in the current folder
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115 - None, if the shell has closed it
    for stream, errors in ((sys.stdout, "surrogateescape"), (sys.stderr, "backslashreplace")):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=errors)
    try:
        _run()
    except (InputError, MissingExtra) as error:
        _fail(error)
    except OSError as error:
        if error.errno not in _CANNOT_WRITE:
            raise
        _fail(f"{error.filename or 'the output'}: cannot be written: {error.strerror}")
