"""Hinder: make the skill that fired a trigger fail, or take longer."""

from typing import Annotated

from hb_env.components.base import Component, Context, Place
from hb_env.components.interrupt import SKILL_WORTH
from hb_env.components.scene import Scene, Side, as_score
from hb_env.components.values import Scale, scaled
from hb_env.engine.clock import time_in
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Activity, Channel
from hb_env.jit.compile import kernel
from hb_env.jit.records import Lanes

_SECOND_WORTH = 20.0


class Hinder(Component):
    """Makes the recipient's skill fail as it completes: it is paid for, does nothing, and need not recharge.

    That is in a trigger for `skill`, `spell` or `targeted`. With a `delay`, in one for `skill_start`, `spell_start` or
    `aimed_at`, the skill only takes that many per cent longer.
    """

    tag = "hinder"
    channel = Channel.CONTROL
    stands_in = Place.TRIGGER
    helps = False
    large = 2
    delay: Annotated[Scale, scaled(0, 1000)] | None = None

    def pack(self, context: Context) -> dict[str, float]:
        return {"option": self.delay is None, "limit": context.value(self.delay or 0) / 100}

    def phrase(self) -> str:
        return f"the skill takes {self.delay}% longer" if self.delay else "the skill fails"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    if part.option:
        match.attempt.fails = True
    elif recipient.activity == Activity.CAST and recipient.slot == use.cause.slot:
        recipient.busy_until = time_in(match, (recipient.busy_until - match.time) * (1.0 + part.limit))


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """A skill that is lost, or the time."""
    return as_score(scene.times * (SKILL_WORTH if part.option else part.limit * _SECOND_WORTH))
