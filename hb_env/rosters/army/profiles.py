"""A unit's profile once its equipment and mount are counted in."""

from dataclasses import dataclass
from functools import lru_cache

from hb_env.rosters.army.books import Unit
from hb_env.rosters.army.schema import CHARACTERISTICS, Effect, Missile, UnitType

MOST_RATING = 10
_AMOUNTS = [name for name in Effect.model_fields if name not in ("missile", "mount")]


@dataclass(frozen=True)
class Fighter:
    type: UnitType
    profile: dict[str, int]  # by characteristic
    mount: dict[str, int] | None  # the same, with the attacks of all its beasts
    missile: Missile | None
    armour_save: int
    ward_save: int
    gains: dict[str, int]  # every effect, summed, by its key in the books
    keeps_away: bool  # fights from a distance


@lru_cache(maxsize=4096)
def equipped(unit: Unit, options: tuple[str, ...]) -> Fighter:
    """A bought piece replaces a carried one of its kind. A rider takes its mount's pace, and its bulk if greater."""
    spec = unit.spec
    pieces = {piece.kind or name: piece for name, piece in unit.carries.items()}
    pieces |= {unit.options[name].kind: unit.options[name].equipment for name in options if name in unit.options}
    effects = [spec.estimate, *pieces.values()]
    gains = {name: sum(getattr(effect, name) for effect in effects) for name in _AMOUNTS}
    gains["wizard_level"] += spec.wizard_level
    missile = next((effect.missile for effect in reversed(effects) if effect.missile), spec.missile)
    mount = next((effect.mount for effect in effects if effect.mount), spec.mount)
    own, beast, kind = dict(zip(CHARACTERISTICS, spec.profile, strict=True)), None, spec.type
    if mount:
        beast = dict(zip(CHARACTERISTICS, mount.profile, strict=True))
        beast["A"] *= mount.count
        own |= {"M": beast["M"], "T": max(own["T"], beast["T"]), "W": max(own["W"], beast["W"])}
        kind = mount.type or kind
    profile = {name: min(MOST_RATING, rating + gains[name]) for name, rating in own.items()}
    shoots = missile is not None and kind != "chariot" and (spec.weapon == "ranged" or unit.is_character)
    frail_wizard = spec.wizard_level > 0 and profile["A"] < 2 and kind != "monster"
    keeps_away = kind == "war_machine" or frail_wizard or (shoots and not (unit.is_character and profile["A"] > 2))
    armour_save, ward_save = spec.armour_save - gains["armour"], spec.ward_save - gains["ward"]
    return Fighter(kind, profile, beast, missile, armour_save, ward_save, gains, keeps_away)
