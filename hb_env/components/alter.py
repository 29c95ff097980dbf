"""Alter: change some of the bearer's skills."""

from enum import auto
from typing import Annotated, Self

import numpy as np
from pydantic import model_validator

from hb_env.components.base import Choosing, Context, Signed
from hb_env.components.scene import LONGEST_S, SPELLS_PER_S, Scene, Side, as_score
from hb_env.components.slots import matching_shares
from hb_env.components.values import Scale, member_of, scaled
from hb_env.engine.marks import matching_slots
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import NEVER, SLOTS, Channel, Term
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import lanes_of, least, most
from hb_env.jit.memory import clear
from hb_env.jit.records import Lanes, Row, f32

MOST_RANKS = 6
"""That buffs add to one skill."""


class Figure(Term):
    # Less is better:
    CAST = auto()
    RECHARGE = auto()
    COST = auto()
    # More is better:
    DURATION = auto()
    HEALING = auto()
    PENETRATION = auto()
    RANK = auto()


_WORTHS = {Figure.CAST: 30, Figure.HEALING: 100, Figure.PENETRATION: 80, Figure.RANK: 8}
_WORTH_OF_A_USE = np.array([_WORTHS.get(figure, 50) for figure in Figure], np.float32)
"""In health, for a change of 100% or of one rank."""
_NAMES = {Figure.CAST: "cast time", Figure.PENETRATION: "armour penetration of damage", Figure.DURATION: "buff time"}


class Alter(Signed, Choosing):
    """Changes the bearer's `skills` by an `amount` in per cent: -50 halves a `cast` time, and 100 doubles it.

    `duration` is that of their buffs, and `penetration` that of their `<damage>`. For `rank` the amount is in ranks, up
    to 6 in all, and only a buff from the hero's own bar gives them.
    """

    tag = "alter"
    harm_channel = Channel.CONTROL
    what: Annotated[Figure, member_of(Figure)]
    amount: Annotated[Scale, scaled(-100, 1000)]

    @model_validator(mode="after")
    def _takes_no_ranks(self) -> Self:
        if self.what == Figure.RANK and min(self.amount.values) < 0:
            raise ValueError("can only add ranks")
        return self

    def pack(self, context: Context) -> dict[str, float]:
        amount = context.value(self.amount) / (1 if self.what == Figure.RANK else 100)
        return {"option": self.what, "amount": amount, **context.skills(self.skills)}

    def phrase(self) -> str:
        unit, name = "%" * (self.what != Figure.RANK), _NAMES.get(self.what, self.what.label)
        return f"{'+' * super().is_helpful()}{self.amount}{unit} {name} for skills{self.of_skills()}"

    def is_helpful(self) -> bool:
        return super().is_helpful() != (self.what <= Figure.COST)

    def size(self, part: dict[str, float]) -> float:
        return super().size(part) / (MOST_RANKS if self.what == Figure.RANK else 1)


@kernel
def _boosts_of(hero: Hero, figure: int) -> Row[f32]:
    boosts = hero.boosts
    if not hero.traits.has_boosts:
        hero.traits.has_boosts = True
        clear(boosts)
    if figure <= Figure.HEALING:
        return boosts.duration if figure == Figure.DURATION else boosts.healing
    return boosts.penetration if figure == Figure.PENETRATION else boosts.rank


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    bar, change = recipient.bar, lanes_of(matching_slots(part, recipient)) * (part.amount * use.times)
    bar.activation_s *= most(1.0 + change * float(part.option == Figure.CAST), 0.0)
    bar.recharge_s *= most(1.0 + change * float(part.option == Figure.RECHARGE), 0.0)
    bar.cost *= most(1.0 + change * float(part.option == Figure.COST), 0.0)
    for slot in range(SLOTS * (part.option > Figure.COST)):
        _boosts_of(recipient, part.option)[slot] += change[slot]


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """A little for each use of those skills that can be expected, near a fight."""
    shares = matching_shares(match, scene, part, side.team, part.option == Figure.CAST)
    uses = shares * (SPELLS_PER_S * min(part.duration_s, LONGEST_S))
    uses = least(uses, float(part.uses) if part.uses else NEVER)
    return as_score(uses * scene.times * side.engaged * (abs(part.amount) * float(_WORTH_OF_A_USE[part.option])))
