"""A skill: its properties, and its impact as a tree of components."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from hb_env.components.base import Component
from hb_env.components.values import States, member_of, state_phrase
from hb_env.content.descriptions import sentences
from hb_env.content.game import Range, shipped_game
from hb_env.content.marks import mark_bits
from hb_env.content.professions import ATTRIBUTES, AttributeName, ProfessionName
from hb_env.engine.terms import SPELL_TYPES, Chain, SkillType, Target, Term
from hb_env.errors import fold, match_name
from hb_env.files.reading import Checked

_SLOW_S = 2
LARGEST_ID = 2**23 - 1
"""The most that a template code can hold."""


def _tidy(name: str) -> str:
    name = " ".join(name.split())
    if not fold(name) or not name.isprintable():
        raise ValueError("a name needs visible characters, and no others")
    return name


def _equipment(name: str) -> str:
    return match_name("weapon", name, [*shipped_game().weapons, "melee", "shield"])


Name = Annotated[str, Field(max_length=60), AfterValidator(_tidy)]
_LINKS = {Chain.LEAD: "lead", Chain.OFF_HAND: "off-hand", Chain.DUAL: "dual (two-strike)"}
_Seconds = Annotated[float, Field(ge=0, le=600)]


class Heading(Checked):
    """The attributes of `<skill>`."""

    name: Name
    id: Annotated[int, Field(ge=1, le=LARGEST_ID)] | None = None
    profession: ProfessionName | None = None
    attribute: Annotated[
        AttributeName | None, BeforeValidator(lambda name: None if fold(str(name)) == "no attribute" else name)
    ] = None
    elite: bool = False
    omits: Annotated[str, Field(max_length=400), AfterValidator(_tidy)] | None = None

    @model_validator(mode="after")
    def _attribute_is_the_professions(self) -> Self:
        if self.attribute and (owner := ATTRIBUTES[self.attribute].profession) != self.profession:
            raise ValueError(f'{self.attribute} goes with profession="{owner}"')
        return self


class Properties(Checked):
    """The attributes of `<properties>`."""

    type: Annotated[SkillType, member_of(SkillType)]
    target: Annotated[Target, member_of(Target)]
    energy: Annotated[float, Field(ge=0, le=100)] = 0
    adrenaline: Annotated[float, Field(ge=0, le=100)] = 0
    cast: _Seconds = 0
    recharge: _Seconds = 0
    range: Range | None = None
    weapon: Annotated[str, AfterValidator(_equipment)] | None = None
    spends_all: bool = False
    sacrifice: Annotated[float, Field(ge=0, le=100)] = 0
    overcast: Annotated[float, Field(ge=0, le=100)] = 0
    upkeep: Annotated[int, Field(ge=0, le=10)] = 0
    flash: bool = False
    recharges_on_morale: bool = False
    chain: Annotated[Chain, member_of(Chain, Chain.NONE)] | None = None
    follows: Annotated[Chain, member_of(Chain, Chain.NONE)] | None = None
    needs: States | None = None

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        faults = {
            'an attack needs target="foe"': self.type == SkillType.ATTACK and self.target != Target.FOE,
            "`chain` is for attacks": self.chain and self.type != SkillType.ATTACK,
            '`follows` and `needs` go with target="foe"': (self.follows or self.needs) and self.target != Target.FOE,
            "`flash` is for an enchantment with no cast time": self.flash
            and (self.type != SkillType.ENCHANTMENT or self.cast),
            "`recharges_on_morale` takes the place of `recharge`": self.recharges_on_morale and self.recharge,
        }
        for fault, is_found in faults.items():
            if is_found:
                raise ValueError(fault)
        return self

    @property
    def followed(self) -> Chain:
        """Unless it says otherwise, a chain attack follows the one before it in the chain."""
        return self.follows or Chain(0 if self.needs or not self.chain else self.chain - 1)

    def notes(self) -> list[str]:
        """What its description has to say beyond its components."""
        notes = {
            "spends all adrenaline": self.spends_all,
            f"sacrifices {self.sacrifice:g}% of maximum health": self.sacrifice,
            f"causes {self.overcast:g} overcast": self.overcast,
            f"takes {self.upkeep} energy pip{'s' * (self.upkeep > 1)} to maintain": self.upkeep,
            "disables other flash enchantments briefly": self.flash,
            "recharges when the team's morale bar fills": self.recharges_on_morale,
            f"counts as the {_LINKS.get(self.chain or Chain.NONE)} attack of a chain": self.chain,
            f"fails unless it follows the caster's {_LINKS.get(self.followed)} attack on that foe": self.followed,
            f"fails unless the target {self.needs and state_phrase(self.needs)}": self.needs,
        }
        return [note for note, holds in notes.items() if holds]


def walk(components: Sequence[Component]) -> Iterator[Component]:
    """Each component, followed by all that it holds."""
    for component in components:
        yield component
        yield from walk(component.children)


def _stated(model: Checked) -> dict[str, object]:
    """The attributes that a file gave, in a form that does not depend on how the engine numbers things."""
    stated = {key: getattr(model, key) for key in model.model_fields_set - {"children"}}
    return {key: value.label if isinstance(value, Term) else value for key, value in stated.items()}


@dataclass(frozen=True, eq=False)
class Skill:
    name: str
    id: int | None
    """Its number in template codes."""
    profession: str | None
    """None if every profession may carry it."""
    attribute: str | None
    elite: bool
    properties: Properties
    impact: tuple[Component, ...]
    source: str
    """The file and line that define it."""
    omits: str | None = None
    """What the real skill does and this one does not."""

    @property
    def type(self) -> SkillType:
        return self.properties.type

    @property
    def is_spell(self) -> bool:
        return self.type in SPELL_TYPES

    @cached_property
    def marks(self) -> int:
        properties = self.properties
        flags = {
            "elite": self.elite,
            "adrenaline": properties.adrenaline,
            "flash": properties.flash,
            "half_range": properties.range == "half",
            "slow": properties.cast >= _SLOW_S,
        }
        words = {"type": self.type.label, "profession": self.profession, "weapon": properties.weapon}
        words |= {"target": f"targets_{properties.target.label}"}
        return mark_bits((words | {flag: flag if holds else None for flag, holds in flags.items()}).items())

    @cached_property
    def components(self) -> tuple[Component, ...]:
        return tuple(walk(self.impact))

    @cached_property
    def attributes(self) -> tuple[str, ...]:
        """Those that its values may scale with."""
        names = {self.attribute, *(component.scale for component in self.components)}
        return tuple(sorted(name for name in names if name))

    def definition(self) -> list[object]:
        """What its file says of it, as plain data."""
        parts = [(part.tag, len(part.children), _stated(part)) for part in self.components]
        return [self.name, self.id, self.profession, self.attribute, self.elite, _stated(self.properties), parts]

    def description(self, ranks: Mapping[str, int] | None = None) -> str:
        """What it does, in words made from its components: at a hero's `ranks`, or else from rank 0 to 15."""
        told, weapon = sentences(self.impact, self.attribute, ranks), self.properties.weapon
        if self.type == SkillType.ATTACK:
            told.insert(0, f"a {weapon or 'weapon'} hit")
        elif weapon:
            told.insert(0, f"needs a {weapon}{' weapon' * (weapon == 'melee')}")
        told += self.properties.notes()
        if self.omits:
            told.append(f"not modelled: {self.omits.rstrip('.')}")
        text = " ".join(f"{each[0].upper()}{each[1:]}." for each in told)
        return text.replace("A axe", "An axe").replace("A daggers", "A dagger").replace("a daggers", "daggers")
