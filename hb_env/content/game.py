"""The game's figures: `configs/game.toml`, and a scenario's changes to them."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Self, get_args

from pydantic import AfterValidator, Field, create_model, field_validator, model_validator

from hb_env.content.figures import GAME_FILE, shipped_tables
from hb_env.content.marks import tidy_description
from hb_env.content.professions import AttributeName, ProfessionName
from hb_env.engine.tables import Rules
from hb_env.errors import InputError, match_name
from hb_env.files.reading import Checked, validate

LONGEST = 50_000
"""Of any length, in game units."""

Length = Annotated[float, Field(ge=0, le=LONGEST)]
Figure = Annotated[float, Field(ge=0, le=10_000)]
Share = Annotated[float, Field(ge=0, le=1)]
Damage = Annotated[int, Field(ge=0, le=10_000)]

if TYPE_CHECKING:
    RuleFigures = Checked
else:
    RuleFigures = create_model(
        "RuleFigures",
        __base__=Checked,
        __module__=__name__,
        **{
            name: kind if kind is bool else Annotated[get_args(kind)[0], get_args(kind)[-1]]
            for name, kind in Rules.__annotations__.items()
        },
    )


def range_or_length(text: str) -> str:
    try:
        length = float(text)
    except ValueError:
        return match_name("range", text, shipped_tables()["ranges"])
    if not 0 <= length <= LONGEST:
        raise InputError(f"a range must be from 0 to {LONGEST}, not {text[:40]!r}")
    return f"{length:g}"


Range = Annotated[str, Field(coerce_numbers_to_str=True), AfterValidator(range_or_length)]
"""A range's name, or a number of game units."""


class HeroFigures(Checked):
    health: Annotated[float, Field(ge=1, le=10_000)]
    shield_armour: Figure
    shield_health: Figure
    attribute_points: Annotated[int, Field(ge=0, le=10_000)]
    rank_costs: Annotated[tuple[Annotated[int, Field(ge=0, le=10_000)], ...], Field(min_length=12, max_length=12)]
    boosted_ranks: Annotated[int, Field(ge=0, le=3)]
    other_ranks: Annotated[int, Field(ge=0, le=3)]
    most_elites: Annotated[int, Field(ge=0, le=8)]
    strike_per_rank: Figure
    high_rank: Annotated[int, Field(ge=0, le=15)]
    strike_per_high_rank: Figure
    critical_chance: Share
    critical_chance_per_rank: Share


class Profession(Checked):
    energy: Annotated[float, Field(ge=1, le=10_000)]
    energy_pips: Annotated[float, Field(ge=0, le=100)]
    armour: Figure


class Perks(Checked):
    """What each rank of an attribute gives by itself."""

    penetration: Share = 0
    energy: Annotated[float, Field(ge=0, le=100)] = 0
    healing: Annotated[float, Field(ge=0, le=100)] = 0
    critical_chance: Share = 0
    critical_energy_ranks: Annotated[tuple[int, ...], Field(max_length=16)] = ()
    reaping: Annotated[float, Field(ge=0, le=100)] = 0
    # These are for the skills that one of the descriptions fits:
    skills: Annotated[tuple[Annotated[str, AfterValidator(tidy_description)], ...], Field(max_length=16)] = ()
    ranks_to_halve_cast: Annotated[float, Field(ge=1, le=10_000)] | None = None
    discount: Share = 0
    duration: Share = 0
    energy_per_ally: Annotated[float, Field(ge=0, le=100)] = 0
    most_energy: Annotated[float, Field(ge=0, le=100)] = 0


class Weapon(Checked):
    damage: tuple[Damage, Damage]
    interval_s: Annotated[float, Field(ge=0.1, le=600)]
    range: Range
    hands: Annotated[int, Field(ge=1, le=2)]
    attribute: AttributeName | None = None
    energy: Figure = 0
    double_chance_per_rank: Share = 0
    sweep: Annotated[int, Field(ge=0, le=3)] = 0

    @model_validator(mode="after")
    def _damage_rises(self) -> Self:
        if self.damage[0] > self.damage[1]:
            raise ValueError("damage is [least, most]")
        return self

    @property
    def is_melee(self) -> bool:
        return self.range == "melee"


class Game(Checked):
    rules: RuleFigures
    heroes: HeroFigures
    ranges: dict[str, Length]
    professions: dict[ProfessionName, Profession]
    attributes: dict[AttributeName, Perks]
    weapons: dict[str, Weapon]

    @field_validator("rules", mode="before")
    @classmethod
    def _sight_is_no_switch(cls, rules: Any) -> Any:
        """`true` would count as a range of 1."""
        if isinstance(rules, dict) and rules.get("sight") is True:
            raise ValueError("sight is a number of game units, such as 1500, and not true")
        return rules

    def length(self, range_: str) -> float:
        return self.ranges[range_] if range_ in self.ranges else float(range_)

    def changed(self, changes: Mapping[str, Any], where: object) -> "Game":
        """These figures with some replaced. `changes` is laid out like `game.toml`."""
        if not changes:
            return self
        return validate(Game, _merged(self.model_dump(), changes, f"{where}: "), where)


def _merged(table: dict[str, Any], changes: Mapping[str, Any], place: str) -> dict[str, Any]:
    merged = dict(table)
    for key, value in changes.items():
        try:
            name = match_name("key", key, table)
        except InputError as error:
            raise InputError(f"{place.rstrip('.: ')}: {error}") from None
        is_table = isinstance(table[name], dict) and isinstance(value, dict)
        merged[name] = _merged(table[name], value, f"{place}{name}.") if is_table else value
    return merged


@cache
def shipped_game() -> Game:
    return validate(Game, shipped_tables(), GAME_FILE)
