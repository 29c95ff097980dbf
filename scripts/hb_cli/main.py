"""The `hb` command: lists the subcommands, and turns bad input into one message and a non-zero exit."""

import sys

import typer

from hb_cli import army, match, skills, watch
from hb_env.errors import InputError, MissingExtra

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(match.match)
app.command()(watch.watch)
app.command()(skills.skills)
app.add_typer(army.app, name="army")


@app.callback()
def hb() -> None:
    """Play, train, evaluate and watch HeroBattle, and build rosters."""


def main() -> None:
    try:
        app()
    except (InputError, MissingExtra) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
