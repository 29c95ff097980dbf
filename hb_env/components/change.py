"""Change: raise or lower one of the bearer's rates or chances."""

from enum import auto
from typing import Annotated

from hb_env.components.base import Signed
from hb_env.components.scene import (
    CRITICAL_GAIN,
    SPELLS_PER_S,
    TYPICAL_SPELL_DAMAGE,
    Scene,
    Side,
    as_score,
    counted_s,
    exposure,
)
from hb_env.components.values import Scale, member_of, scaled
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Channel, Term
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import least
from hb_env.jit.records import Lanes

_HEALED_PER_S = 25.0
"""For a hero at death's door."""
_ADRENALINE_SHARE = 0.5
"""Of a fighter's damage, what its adrenaline skills add."""


class Trait(Term):
    DAMAGE_TAKEN = auto()
    HEALING_TAKEN = auto()
    DAMAGE_DEALT = auto()
    WEAPON_DAMAGE = auto()
    ADRENALINE_GAIN = auto()
    CRITICAL_CHANCE = auto()
    MISS_CHANCE = auto()


class Change(Signed):
    """Changes a rate by a percentage: 100 doubles it, and -50 halves it. A chance gains that many points."""

    tag = "change"
    harm_channel = Channel.CONTROL
    large = 0.75
    what: Annotated[Trait, member_of(Trait)]
    percent: Annotated[Scale, scaled(-100, 1000)]

    def phrase(self) -> str:
        return f"{'+' * super().is_helpful()}{self.percent}% {self.what.label.replace('_', ' ')}"

    def is_helpful(self) -> bool:
        return super().is_helpful() != (self.what in (Trait.DAMAGE_TAKEN, Trait.MISS_CHANCE))

    def reports_to(self) -> Channel:
        if self.what > Trait.HEALING_TAKEN:
            return super().reports_to()
        return Channel.PROTECTION if self.is_helpful() else Channel.DAMAGE


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    traits, share = recipient.traits, part.amount * use.times
    factor = max(1.0 + share, 0.0)
    traits.damage_taken *= factor if part.option == Trait.DAMAGE_TAKEN else 1.0
    traits.healing_taken *= factor if part.option == Trait.HEALING_TAKEN else 1.0
    traits.damage_dealt *= factor if part.option == Trait.DAMAGE_DEALT else 1.0
    traits.weapon_damage *= factor if part.option == Trait.WEAPON_DAMAGE else 1.0
    traits.adrenaline_gain *= factor if part.option == Trait.ADRENALINE_GAIN else 1.0
    traits.critical_chance += share if part.option == Trait.CRITICAL_CHANCE else 0.0
    if part.option == Trait.MISS_CHANCE:
        traits.miss_chance = min(max(traits.miss_chance + (1.0 - traits.miss_chance) * share, 0.0), 1.0)


@kernel
def _stake_per_s(side: Side, trait: int, is_raised: bool) -> Lanes:
    """The health a second that a change of 100% gains or loses."""
    if trait == Trait.DAMAGE_TAKEN:
        return exposure(side, is_raised) * side.urgency
    if trait == Trait.HEALING_TAKEN:
        return least((side.urgency - 0.5) * _HEALED_PER_S + side.incoming, _HEALED_PER_S) * side.urgency
    weapon = side.weapon_dps * (1.0 - 0.75 * side.spell_share) * side.engaged
    if trait == Trait.DAMAGE_DEALT:
        return weapon + side.spell_share * side.engaged * (SPELLS_PER_S * TYPICAL_SPELL_DAMAGE)
    if trait == Trait.ADRENALINE_GAIN:
        return weapon * _ADRENALINE_SHARE
    return weapon * (CRITICAL_GAIN if trait == Trait.CRITICAL_CHANCE else 1.0)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """That share of the damage or healing that the recipient takes or deals within the horizon."""
    stake = _stake_per_s(side, part.option, part.amount > 0.0)
    return as_score(stake * scene.times * (abs(part.amount) * counted_s(part.life_s)))
