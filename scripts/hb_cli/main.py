"""The `hb` command: lists the subcommands, and turns bad input into one message and a non-zero exit."""

import os
import sys

import typer

from hb_cli import army, bench, evaluate, match, party, play, skills, tournament, train, watch
from hb_env.errors import InputError, MissingExtra

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(match.match)
app.command()(train.train)
app.command("eval")(evaluate.evaluate)
app.command()(tournament.tournament)
app.command()(watch.watch)
app.command()(play.play)
app.command()(bench.bench)
app.command()(skills.skills)
app.add_typer(army.app, name="army")
app.add_typer(party.app, name="party")


@app.callback()
def hb() -> None:
    """Play, train, evaluate and watch HeroBattle, and build rosters."""


def main() -> None:
    sys.path.append(os.getcwd())  # so that `module:attribute` finds a policy in the current folder
    try:
        app()
    except (InputError, MissingExtra) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
