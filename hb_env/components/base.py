"""What every component has in common. A component's file holds its model (a subclass of this), `run` and `score`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Flag, auto
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from hb_env.components.values import Scale, States, member_of
from hb_env.engine.terms import TEAM_SIZE, Channel, Recipient, Role, Term
from hb_env.files.reading import Checked


class Place(Flag):
    """Where in a skill a component may stand."""

    IMPACT = auto()
    BUFF = auto()
    TRIGGER = auto()
    AT_ONCE = IMPACT | TRIGGER


@dataclass(frozen=True)
class Context:
    """What a component may ask as it is packed for one hero."""

    value: Callable[[Scale | int], float]
    """A scaled value at the hero's rank."""
    attribute: Callable[[str], int]
    weapon: Callable[[str], int]
    length: Callable[[str], float]
    skills: Callable[[str | None], dict[str, int]]
    """The fields of a `Part` that choose the skills which these words describe."""
    earlier: Sequence[tuple["Component", dict[str, float]]]
    """The skill's components before this one, each with what it packed."""


_AREAS = [each for each in Recipient if each >= Recipient.FOES]


class Component(Checked):
    tag: ClassVar[str]
    channel: ClassVar[Channel] = Channel.BOOST
    role: ClassVar[Role] = Role.WORTH
    stands_in: ClassVar[Place] = Place.AT_ONCE
    helps: ClassVar[bool] = True
    """Whether its recipient is glad of it."""
    large: ClassVar[float] = 1
    """The plain size that the raw observation shows as 1."""

    on: Annotated[Recipient, member_of(Recipient)] = Recipient.TARGET
    within: str | None = None
    """For an area: a range around its centre, by name or in game units."""
    around: Annotated[Recipient, member_of(Recipient, *_AREAS)] = Recipient.TARGET
    only: States | None = None
    """Heroes in the area need one of these states."""
    most: Annotated[int, Field(ge=1, le=TEAM_SIZE)] = TEAM_SIZE
    """Of the heroes in the area, nearest first."""
    scale: str | None = None
    """The attribute that its values scale with, if not the skill's."""
    children: tuple["Component", ...] = ()

    @model_validator(mode="after")
    def _area_has_a_range(self) -> Self:
        if self.has_area() != (self.within is not None):
            raise ValueError('`within` goes with on="foes" or on="allies", or a count of them, and they need it')
        if (self.only and not self.has_area()) or (
            self.on not in _AREAS and {"around", "most"} & self.model_fields_set
        ):
            raise ValueError('`around`, `only` and `most` go with on="foes" or on="allies"')
        return self

    def has_area(self) -> bool:
        return self.on in _AREAS

    def pack(self, context: Context) -> dict[str, float]:
        """The fields of its `Part` that its `run` and `score` read. By default, a scaled value and a choice."""
        part: dict[str, float] = {}
        for name, value in vars(self).items():
            if isinstance(value, Scale):
                whole = 100 if name in ("percent", "chance") else 1
                part["duration_s" if name == "duration" else "amount"] = context.value(value) / whole
            elif isinstance(value, Term) and name not in Component.model_fields:
                part["option"] = value
        return part

    def amount_before(self, context: Context) -> float:
        """What the skill's earlier components of this kind give the same recipient, whatever the situation."""
        return sum(
            part["amount"]
            for each, part in context.earlier
            if part["level"] == 0 and (each.tag, each.on, each.within) == (self.tag, self.on, self.within)
        )

    def phrase(self) -> str:
        """What it does, for the skill's description."""
        raise NotImplementedError

    def is_helpful(self) -> bool | None:
        """None if it serves the caster whoever receives it."""
        return self.helps

    def is_drawback(self, is_on_foe: bool) -> bool:
        return not self.children and self.is_helpful() == is_on_foe

    def reports_to(self) -> Channel:
        return self.channel

    def size(self, part: dict[str, float]) -> float:
        """How much it does whatever the situation, in the units of `large`."""
        return abs(part.get("amount", 1))


class Choosing(Component):
    """Is about the skills that some words describe, or else about all."""

    skills: str | None = None

    def of_skills(self) -> str:
        return f" ({self.skills.replace('_', ' ')})" if self.skills else ""


class Lasting(Component):
    """Stands in a buff. Its `run` adds its share to the bearer's traits, whenever those are worked out."""

    stands_in = Place.BUFF

    def size(self, part: dict[str, float]) -> float:
        return super().size(part) * min(part["duration_s"], 10) / 10


class Signed(Lasting):
    """Helps if its amount is positive, and harms if it is negative."""

    harm_channel: ClassVar[Channel]

    def signed(self) -> Scale:
        return next(value for value in vars(self).values() if isinstance(value, Scale))

    @model_validator(mode="after")
    def _keeps_its_sign(self) -> Self:
        if min(self.signed().values) < 0 < max(self.signed().values):
            raise ValueError("a value may not change its sign with the rank")
        return self

    def is_helpful(self) -> bool:
        return min(self.signed().values) >= 0

    def reports_to(self) -> Channel:
        return self.channel if self.is_helpful() else self.harm_channel
