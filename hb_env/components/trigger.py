"""Trigger: holds components that run when something happens to a buff's bearer."""

from typing import Annotated

from hb_env.components.base import Component, Context, Place
from hb_env.components.scene import ATTACKS_PER_S, HORIZON_S, SPELLS_PER_S, Scene, Side, hits_per_s
from hb_env.components.values import member_of
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import NEVER, Event, Role
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import least, most, spread
from hb_env.jit.records import Lanes

_READINESS = 0.5
"""How much of its usual pace is expected of a hero far from any fight."""
_LONGEST_S = 5 * HORIZON_S
_SKILLS_PER_ATTACK = 0.3

EVENT_PHRASES = {
    Event.SPELL_START: "starts a spell",
    Event.ADRENALINE_SKILL: "starts an adrenaline skill",
    Event.SPELL: "completes a spell",
    Event.SKILL: "completes a skill",
    Event.ATTACK: "attacks",
    Event.HIT: "lands a hit",
    Event.BLOCK: "blocks an attack",
    Event.BLOCK_SKILL: "blocks an attack skill",
    Event.DAMAGED: "takes damage",
    Event.END: "loses the buff, other than by death or renewal",
}


class Trigger(Component):
    """Runs what it holds at each `event`. What that causes spends buffs' uses, but fires no further trigger."""

    tag = "on"
    role = Role.COUNT
    stands_in = Place.BUFF
    event: Annotated[Event, member_of(Event, Event.NOTHING)]

    def pack(self, context: Context) -> dict[str, float]:
        return {"event": self.event}

    def phrase(self) -> str:
        return "on ending" if self.event == Event.END else f"when it {EVENT_PHRASES[self.event]}"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    recipient.traits.listens |= 1 << part.event


@kernel
def _events_per_s(side: Side, event: int) -> Lanes:
    pace = most(side.engaged, _READINESS)
    if event == Event.SPELL or event == Event.SPELL_START:
        return pace * side.spell_share * SPELLS_PER_S
    if event == Event.SKILL:
        return pace * SPELLS_PER_S
    if event == Event.DAMAGED:
        return hits_per_s(side)
    if event == Event.BLOCK or event == Event.BLOCK_SKILL:
        return side.attackers * (ATTACKS_PER_S * _SKILLS_PER_ATTACK)
    attacks = pace * (1.0 - 0.75 * side.spell_share) * ATTACKS_PER_S
    return attacks * _SKILLS_PER_ATTACK if event == Event.ADRENALINE_SKILL else attacks


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """How often it can be expected to fire."""
    if part.event == Event.END:
        return spread(1.0)
    firings = _events_per_s(side, part.event) * min(part.duration_s, _LONGEST_S)
    return least(firings, float(part.uses) if part.uses else NEVER)
