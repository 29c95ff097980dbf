"""The kinds of value that a component's XML attributes take."""

import math
import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, PlainValidator

from hb_env.engine.terms import Condition, Status, Term
from hb_env.errors import match_name

TOP_RANK = 15
T = TypeVar("T", bound=Term)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2} \d{3}(?:\.\d+)?")


@dataclass(frozen=True)
class Scale:
    """A constant (`8`), a line from rank 0 to rank 15 (`5..50`), or a table by rank (`5 5 6 6 7`)."""

    values: tuple[float, ...]
    is_line: bool = False
    bounds: tuple[float, float] = field(default=(-math.inf, math.inf), repr=False, compare=False)
    """Where a line stops, if rounding or a rank past 15 would take it further."""

    def at(self, rank: int) -> float:
        if not self.is_line:
            return self.values[min(rank, len(self.values) - 1)]
        low, high = self.values
        return min(max(math.floor(low + (high - low) * rank / TOP_RANK + 0.5), self.bounds[0]), self.bounds[1])

    def __str__(self) -> str:
        ends = dict.fromkeys((self.values[0], self.values[-1]))
        return "..".join(f"{value:g}" for value in ends)


def _check_spaces(words: list[str], low: float, high: float) -> None:
    """Refuses a space that may group the digits of one number, as in `1 500`, rather than part two ranks."""
    values = [float(word) for word in words]
    is_steady = len(values) > 2 and sorted(values) in (values, values[::-1])
    for first, second in pairwise(words):
        if not _THOUSANDS.fullmatch(f"{first} {second}"):
            continue
        if second.startswith("0") or (low <= float(first + second) <= high and not is_steady):
            raise ValueError(
                f"'{first} {second}' may be one number or two: write {first}{second}, "
                f"or for two ranks '{first}.0 {float(second):g}'"
            )


def scaled(low: float, high: float) -> PlainValidator:
    def read(text: object) -> Scale:
        is_line = ".." in str(text)
        words = str(text).split("..") if is_line else str(text).split()
        try:
            values = tuple(float(word) for word in words)
        except ValueError:
            values = ()
        if not 0 < len(values) <= TOP_RANK + 1 or (is_line and len(values) != 2) or "..." in str(text):
            raise ValueError(
                f"{str(text)[:40]!r} is not a number (0.5), a range (5..50) "
                f"or up to {TOP_RANK + 1} numbers by rank (5 6 7), all without thousands separators"
            )
        if not is_line:
            _check_spaces(words, low, high)
        if not all(low <= value <= high for value in values):
            raise ValueError(f"must be from {low:g} to {high:g}, not {str(text)[:40]!r}")
        return Scale(values, is_line, (low, high))

    return PlainValidator(read)


def whole(low: int, high: int) -> PlainValidator:
    """A whole number, or whole numbers by rank."""

    def read(text: object) -> int | Scale:
        scale: Scale = scaled(low, high).func(text)  # type: ignore[call-arg]
        if any(value % 1 for value in scale.values):
            raise ValueError(f"must be a whole number, not {str(text)[:40]!r}")
        return scale if len(scale.values) > 1 else int(scale.values[0])

    return PlainValidator(read)


def one_of(*choices: str) -> BeforeValidator:
    return BeforeValidator(lambda text: match_name("value", str(text), choices))


def member_of(terms: type[T], *excluded: T) -> PlainValidator:
    by_label = {term.label: term for term in terms if term not in excluded}

    def read(text: Any) -> T:
        return by_label[match_name("value", str(text), by_label)]

    return PlainValidator(read)


STATES = {
    **{condition.label: (1 << condition, f"has {condition.label}") for condition in Condition},
    "has_condition": (Status.ANY_CONDITION, "has a condition"),
    "hexed": (Status.HEXED, "is hexed"),
    "enchanted": (Status.ENCHANTED, "is enchanted"),
    "casting_spell": (Status.CASTING_SPELL, "is casting a spell"),
    "using_skill": (Status.USING_SKILL, "is using a skill"),
    "using_attack_skill": (Status.USING_ATTACK_SKILL, "is using an attack skill"),
    "attacking": (Status.ATTACKING, "is attacking"),
    "moving": (Status.MOVING, "is moving"),
    "knocked_down": (Status.KNOCKED_DOWN, "is knocked down"),
    "in_stance": (Status.STANCE, "is in a stance"),
    "has_weapon_spell": (Status.WEAPON_SPELL, "has a weapon spell"),
    "holding_item": (Status.ITEM, "holds an item"),
}
"""What can be true of a hero, with its status bits and its phrase."""


def alternatives(text: str) -> list[str]:
    return re.split(r"\s+or\s+", text.strip(), flags=re.IGNORECASE)


def tidy_states(text: str) -> str:
    return " or ".join(dict.fromkeys(match_name("state", word, STATES) for word in alternatives(text)))


def state_bits(states: str | None) -> int:
    bits = 0
    for word in alternatives(tidy_states(states)) if states else ():
        bits |= STATES[word][0]
    return bits


def state_phrase(states: str) -> str:
    return " or ".join(STATES[word][1] for word in alternatives(tidy_states(states)))


States = Annotated[str, AfterValidator(tidy_states)]
"""One or more of `STATES`, with "or" between them."""
Amount = Annotated[Scale, scaled(0, 10_000)]
Duration = Annotated[Scale, scaled(0, 600)]
Percent = Annotated[Scale, scaled(0, 100)]
