"""What became of the skills in a user's own files. A misspelt override would otherwise change nothing, in silence."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import get_close_matches

from hb_env.content.catalogue import SKILL_SETS, Catalogue, is_own, shipped_catalogue, skill_set
from hb_env.errors import fold

_MOST_NAMED = 10


def own_names(catalogue: Catalogue) -> tuple[str, ...]:
    """Of the skills that do not come with the package."""
    return tuple(skill.name for skill in catalogue.skills if is_own(skill))


def fates(own: Sequence[str], carried: Collection[str]) -> dict[str, list[str]]:
    """Which of them replace a shipped skill, and which are not among those that were carried."""
    shipped = {fold(skill.name) for name in SKILL_SETS for skill in skill_set(name)} if own else set()
    return {
        "replacing": [name for name in own if fold(name) in shipped],
        "not_carried": [name for name in own if name not in carried],
    }


def _listed(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")


def _with_hint(name: str) -> str:
    close = get_close_matches(name, [skill.name for skill in shipped_catalogue().skills], n=1, cutoff=0.8)
    return f"{name} (did you mean {close[0]}?)" if close else name


def notes(told: Mapping[str, Sequence[str]]) -> Iterator[str]:
    """What `fates` gave, in sentences."""
    if told["replacing"]:
        yield f"Your skills that replace a shipped one: {_listed(told['replacing'])}."
    if told["not_carried"]:
        names = [name if name in told["replacing"] else _with_hint(name) for name in told["not_carried"]]
        yield f"Your skills that nobody carried: {_listed(names)}."
