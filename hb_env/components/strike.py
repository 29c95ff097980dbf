"""Strike: change how the attack that is being made is worked out."""

from enum import auto
from typing import Annotated, Self

from pydantic import model_validator

from hb_env.components.base import Component, Place
from hb_env.components.scene import CRITICAL_GAIN, TYPICAL_HIT, Scene, Side, as_score
from hb_env.components.values import Scale, member_of, scaled
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Channel, Term
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import spread
from hb_env.jit.records import Lanes

_PENETRATION_GAIN = 1.3
"""What it adds to a hit, as a share of it, at 100%."""
_BLOCKED_LOSS = 2.0
"""A blocked skill loses this many plain hits."""


class Stroke(Term):
    UNBLOCKABLE = auto()
    TWICE = auto()
    CRITICAL = auto()
    PENETRATION = auto()
    MISS = auto()
    WEAPON_DAMAGE = auto()


_PHRASES = {
    Stroke.UNBLOCKABLE: "cannot be blocked",
    Stroke.TWICE: "strikes twice",
    Stroke.CRITICAL: "+{}% to be critical",
    Stroke.PENETRATION: "{}% armour penetration",
    Stroke.MISS: "{}% to miss",
    Stroke.WEAPON_DAMAGE: "weapon damage changes by {}%",
}


class Strike(Component):
    """In a trigger for `strike`, changes that attack. In a buff, give it `on="other"`, the hero who is attacked.

    It is `unblockable`, strikes `twice`, or gains a `percent` of `critical` chance, armour `penetration`, chance to
    `miss` or `weapon_damage`. Only the last may be negative.
    """

    tag = "strike"
    channel = Channel.DAMAGE
    stands_in = Place.TRIGGER
    large = 3
    what: Annotated[Stroke, member_of(Stroke)]
    percent: Annotated[Scale, scaled(-100, 100)] = Scale((100,))

    @model_validator(mode="after")
    def _percent_fits(self) -> Self:
        if self.what <= Stroke.TWICE and "percent" in self.model_fields_set:
            raise ValueError(f"{self.what.label} takes no percent")
        if min(self.percent.values) < 0 and self.what != Stroke.WEAPON_DAMAGE:
            raise ValueError(f"the percent of {self.what.label} cannot be negative")
        return self

    def phrase(self) -> str:
        return _PHRASES[self.what].format(self.percent)

    def is_helpful(self) -> bool:
        return self.what == Stroke.MISS or min(self.percent.values) < 0


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    attempt, share = match.attempt, part.amount * use.times
    attempt.is_unblockable |= part.option == Stroke.UNBLOCKABLE
    attempt.is_twice |= part.option == Stroke.TWICE
    attempt.critical_chance += share * float(part.option == Stroke.CRITICAL)
    attempt.penetration += share * float(part.option == Stroke.PENETRATION)
    attempt.miss_chance += share * float(part.option == Stroke.MISS)
    attempt.weapon_damage += share * float(part.option == Stroke.WEAPON_DAMAGE)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """The share of a weapon's hit that it gains or loses."""
    hit = side.spell_factor * (TYPICAL_HIT if part.is_deferred else scene.sides[scene.team].weapon_hit[scene.lane])
    gain = CRITICAL_GAIN if part.option == Stroke.CRITICAL else 1.0
    gain = _PENETRATION_GAIN if part.option == Stroke.PENETRATION else gain
    share = side.skill_unblocked * (gain * abs(part.amount))
    if part.option == Stroke.UNBLOCKABLE:
        share = (1.0 - spread(side.skill_unblocked)) * _BLOCKED_LOSS
    return as_score(hit * share * scene.times * side.urgency)
