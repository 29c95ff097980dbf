"""What the subcommands print with. Reports go to standard output, progress to standard error."""

import json
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON alone on standard output.")]

# Markup is off, so that names from users' files stay text.
console = Console(markup=False, highlight=False, emoji=False)


def print_json(report: object) -> None:
    print(json.dumps(report, indent=2, allow_nan=False))


def progress_bar() -> Progress:
    return Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True))
