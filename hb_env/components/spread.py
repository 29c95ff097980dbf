"""Spread: copy conditions between the caster and the recipient."""

from typing import Annotated

from hb_env.components.base import Component, Context
from hb_env.components.remove import condition_worth
from hb_env.components.scene import Scene, Side, as_score
from hb_env.components.values import Scale, one_of, whole
from hb_env.engine.conditions import add_condition, newest_conditions
from hb_env.engine.credit import origin_of
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import CONDITIONS, Channel, Event, Status
from hb_env.engine.vitals import enter_combat
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import least, spread
from hb_env.jit.records import Lanes

_BORNE_SHARE = 0.4
"""Of a condition's harm, to a caster that chooses to take it over."""


class Spread(Component):
    """Copies the caster's newest conditions `to` the recipient, or the recipient's to the caster, with their time left.

    A `<remove>` after it makes that a transfer. In a trigger for `condition_gained`, it copies only that condition.
    """

    tag = "spread"
    channel = Channel.CONTROL
    helps = False
    large = 6
    to: Annotated[str, one_of("recipient", "caster")] = "recipient"
    amount: Annotated[int | Scale, whole(0, CONDITIONS)] = CONDITIONS

    def pack(self, context: Context) -> dict[str, float]:
        return {"amount": context.value(self.amount), "option": self.to == "caster"}

    def phrase(self) -> str:
        some = "all" if self.amount == CONDITIONS else str(self.amount)
        return (
            f"the caster gets {some} of its conditions"
            if self.to == "caster"
            else f"gets {some} of the caster's conditions"
        )

    def is_drawback(self, is_on_foe: bool) -> bool:
        return self.to == "caster" or not is_on_foe


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    caster = match.heroes[use.caster]
    giver, taker = (recipient, caster) if part.option else (caster, recipient)
    among = 1 << int(use.cause.amount) if use.cause.event == Event.CONDITION_GAINED else Status.ANY_CONDITION
    for condition in each_bit(newest_conditions(giver, among, int(part.amount) * taker.is_alive)):
        origin = giver.condition_origin[condition] if part.option else origin_of(use.caster, use.slot)
        enter_combat(match, caster, taker)
        add_condition(match, taker, origin, condition, giver.condition_until[condition] - match.time)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """What it would be worth to be rid of those conditions that it adds. A caster that takes them over minds less."""
    own, fresh = scene.sides[scene.team], spread(float(part.is_deferred))
    for condition in range(CONDITIONS):
        lead_s = own.condition_until[condition][scene.lane] - side.condition_until[condition]
        fresh += (-lead_s if part.option else lead_s) > 0.0
    worth = condition_worth(side) * _BORNE_SHARE if part.option else scene.times * condition_worth(own)[scene.lane]
    return as_score(least(fresh, part.amount) * worth)
