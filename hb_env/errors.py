"""The errors for bad input and for a missing extra, and the look-up by name."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class InputError(ValueError):
    """A file, option or argument that cannot be used. The message names the file, the place and the cause."""


class MissingExtra(ImportError):
    """An optional dependency is not installed."""


def fold(name: str) -> str:
    """The form in which names are compared: letter case, spacing, underscores and the style of quotes do not count."""
    return " ".join(name.casefold().replace("_", " ").replace("’", "'").replace('"', "").split())


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not among `known`, with the nearest ones."""
    by_fold = {fold(each): each for each in known}
    close = get_close_matches(fold(name[:100]), by_fold, n=3)
    if not close and len(by_fold) <= 16:
        return InputError(f"unknown {kind} {name[:100]!r}; choose from: {', '.join(by_fold.values())}")
    close = close or get_close_matches(fold(name[:100]), by_fold, n=3, cutoff=0)
    return InputError(f"unknown {kind} {name[:100]!r}; nearest: {', '.join(by_fold[each] for each in close)}")


def match_name(kind: str, name: str, known: Iterable[str]) -> str:
    """The one of `known` that `name` spells, whatever its letter case."""
    names = list(known)
    wanted = fold(name)
    for each in names:
        if fold(each) == wanted:
            return each
    raise unknown(kind, name, names)


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around an import of an optional dependency: its absence becomes an error that names the extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f"{error.name} is not installed; it comes with hb-env's [{extra}] extra: pip install '.[{extra}]'"
        ) from None
