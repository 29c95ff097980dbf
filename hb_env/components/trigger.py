"""Trigger: holds components that run when something happens to a buff's bearer, or to the skill that holds it."""

from enum import auto
from typing import Annotated, NamedTuple, Self

import numpy as np
from pydantic import Field, model_validator

from hb_env.components.base import Choosing, Component, Context, Place
from hb_env.components.scene import ATTACKS_PER_S, LONGEST_S, SPELLS_PER_S, Scene, Side, counted_s, hits_per_s
from hb_env.components.slots import matching_shares
from hb_env.components.spend import Spend
from hb_env.components.values import member_of
from hb_env.engine.marks import is_choosy
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import NEVER, Event, Role, Status, Term
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import has_bits, least, most, spread
from hb_env.jit.records import Lanes

_READINESS = 0.5
"""How much of its usual pace is expected of a hero far from any fight."""
_SKILLS_PER_ATTACK = 0.3
_MAY_BLOCK = 0.05
"""Of the attacks on a foe that has no block yet."""
_CHOSEN_SHARE = 0.5
"""Of others' skills, where a trigger is for some only."""


class Basis(Term):
    """What an event's rate follows."""

    SKILLS = auto()
    SPELLS = auto()
    ATTACKS = auto()
    ATTACKERS = auto()
    HITS_TAKEN = auto()
    FIGHTING = auto()
    ONCE = auto()


class Happening(NamedTuple):
    phrase: str
    basis: Basis
    rate: float
    """A factor on the basis: in events a second for `FIGHTING`, and a chance for `ONCE`."""


EVENTS = {
    Event.SKILL_START: Happening("starts a skill", Basis.SKILLS, 1),
    Event.SPELL_START: Happening("starts a spell", Basis.SPELLS, 1),
    Event.ADRENALINE_SKILL: Happening("starts an adrenaline skill", Basis.ATTACKS, _SKILLS_PER_ATTACK),
    Event.SPELL: Happening("completes a spell", Basis.SPELLS, 1),
    Event.SKILL: Happening("completes a skill", Basis.SKILLS, 1),
    Event.STRIKE: Happening("is about to strike", Basis.ATTACKS, 1),
    Event.ATTACK: Happening("attacks", Basis.ATTACKS, 1),
    Event.HIT: Happening("lands a hit", Basis.ATTACKS, 1),
    Event.CRITICAL: Happening("lands a critical hit", Basis.ATTACKS, 0.25),
    Event.MISS: Happening("fails to hit", Basis.ATTACKS, 0.15),
    Event.BLOCKED: Happening("is blocked", Basis.ATTACKS, 0.1),
    Event.SACRIFICE: Happening("sacrifices health", Basis.SKILLS, 0.25),
    Event.BLOCK: Happening("blocks an attack", Basis.ATTACKERS, _SKILLS_PER_ATTACK),
    Event.BLOCK_SKILL: Happening("blocks an attack skill", Basis.ATTACKERS, _SKILLS_PER_ATTACK),
    Event.ATTACKED: Happening("is attacked", Basis.ATTACKERS, 1),
    Event.STRUCK: Happening("is hit by an attack", Basis.ATTACKERS, 1),
    Event.AIMED_AT: Happening("is the target of a skill that starts", Basis.FIGHTING, 0.3),
    Event.TARGETED: Happening("is the target of a skill that completes", Basis.FIGHTING, 0.3),
    Event.THREATENED: Happening("would take damage, before protection", Basis.HITS_TAKEN, 1),
    Event.DAMAGED: Happening("takes damage", Basis.HITS_TAKEN, 1),
    Event.HEALED: Happening("is healed", Basis.FIGHTING, 0.1),
    Event.EFFECT_GAINED: Happening("gains a buff", Basis.FIGHTING, 0.2),
    Event.EFFECT_LOST: Happening("loses a buff", Basis.FIGHTING, 0.2),
    Event.CONDITION_GAINED: Happening("gains a condition", Basis.FIGHTING, 0.15),
    Event.CONDITION_LOST: Happening("loses a condition", Basis.FIGHTING, 0.15),
    Event.INTERRUPTED: Happening("is interrupted", Basis.FIGHTING, 0.05),
    Event.RESIST_INTERRUPT: Happening("withstands an interrupt", Basis.FIGHTING, 0.05),
    Event.RESIST_KNOCK_DOWN: Happening("withstands a knock-down", Basis.FIGHTING, 0.05),
    Event.DEATH: Happening("dies", Basis.ONCE, 0.2),
    Event.SPENT: Happening("has spent it", Basis.ONCE, 0),
    Event.END: Happening("loses the buff, other than by death or renewal", Basis.ONCE, 1),
    Event.REMOVED: Happening("loses the buff before its time", Basis.ONCE, 0.25),
    Event.EXPIRE: Happening("has borne the buff for all its time", Basis.ONCE, 0.75),
    Event.PULSE: Happening("has borne the buff for another `every` seconds", Basis.ONCE, 1),
    Event.ENTER: Happening("enters the zone", Basis.ONCE, 1),
}
ENDINGS = (Event.END, Event.REMOVED, Event.EXPIRE)
OWN_EVENTS = {
    Event.SKILL: "whether or not it hits",
    Event.STRIKE: "as it strikes",
    Event.CRITICAL: "on a critical hit",
    Event.MISS: "if it fails to hit",
    Event.BLOCKED: "if it is blocked",
}
"""Those that an attack skill may wait for outside any buff."""
_TIMES = {Event.END: "on ending", Event.REMOVED: "on ending early", Event.EXPIRE: "on running out"}
_BASES = np.array([EVENTS[event].basis if event else 0 for event in Event], np.int64)
_RATES = np.array([EVENTS[event].rate if event else 0 for event in Event], np.float32)


class Trigger(Choosing):
    """Runs what it holds at each [`event`](#events), or only where that involves one of some `skills`.

    The damage and the like that it causes spend buffs' uses, but fire no further trigger unless its event is `expire`,
    `pulse` or `enter`. A sacrifice, heal, interrupt or change of conditions does, but only once over. Directly in an
    attack skill's impact, it waits for that attack's own `skill`, `strike`, `critical`, `miss` or `blocked`.
    """

    tag = "on"
    role = Role.COUNT
    stands_in = Place.IMPACT | Place.BUFF
    event: Annotated[Event, member_of(Event, Event.NOTHING, Event.SPENT)]
    every: Annotated[float, Field(ge=0.25, le=600)] = 1

    @model_validator(mode="after")
    def _fits_the_event(self) -> Self:
        if "every" in self.model_fields_set and self.event != Event.PULSE:
            raise ValueError('`every` goes with event="pulse"')
        check_has_skill(self.event, self.skills)
        return self

    def pack(self, context: Context) -> dict[str, float]:
        return {"event": self.event, "limit": self.every, "option": _spends(self), **context.skills(self.skills)}

    def phrase(self) -> str:
        if self.event == Event.PULSE:
            return f"every {self.every:g} s"
        return _TIMES.get(self.event) or f"when it {EVENTS[self.event].phrase}{self.of_skills()}"


def _spends(component: Component) -> bool:
    return isinstance(component, Spend) or any(map(_spends, component.children))


def usual_wait_s(event: Event) -> float:
    """For an event of the bearer's own doing. The others depend too much on the situation."""
    _, basis, rate = EVENTS[event]
    if basis > Basis.ATTACKS:
        return NEVER
    return 1 / (_READINESS * rate * (ATTACKS_PER_S if basis == Basis.ATTACKS else SPELLS_PER_S))


def check_has_skill(event: Event | None, skills: str | None) -> None:
    if skills and (event is None or event > Event.EFFECT_LOST or event == Event.DAMAGED):
        raise ValueError("`skills` needs an event that involves a skill")


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    recipient.traits.listens |= 1 << part.event


@kernel
def _events_per_s(side: Side, basis: int) -> Lanes:
    pace = most(side.engaged, _READINESS)
    if basis <= Basis.SPELLS:
        return pace * SPELLS_PER_S if basis == Basis.SKILLS else pace * side.spell_share * SPELLS_PER_S
    if basis == Basis.ATTACKS:
        return pace * (1.0 - 0.75 * side.spell_share) * ATTACKS_PER_S
    if basis == Basis.ATTACKERS:
        return side.attackers * ATTACKS_PER_S
    return hits_per_s(side) if basis == Basis.HITS_TAKEN else pace


@kernel
def _own_chance(match: Match, scene: Scene, side: Side, event: int) -> Lanes:
    if event == Event.CRITICAL:
        is_soft = 1.0 - has_bits(side.status.of, Status.HARDENED)
        return scene.lands * is_soft * match.heroes[scene.caster].traits.critical_chance
    if event == Event.MISS or event == Event.BLOCKED:
        return 1.0 - (scene.lands if event == Event.MISS else spread(scene.unblocked))
    return spread(1.0)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """How often it can be expected to fire. A recast throws away what a buff would do on ending, which then counts
    against the skill, and the more the sooner the buff would have ended.
    """
    if part.level == 0:
        return _own_chance(match, scene, side, part.event)
    basis, rate = int(_BASES[part.event]), float(_RATES[part.event])
    if basis == Basis.ONCE:
        pulses = min(counted_s(part.life_s) / part.limit, float(max(part.uses, 1)) if part.option else NEVER)
        return spread(pulses if part.event == Event.PULSE else rate)
    firings = _events_per_s(side, basis) * (rate * min(part.duration_s, LONGEST_S))
    if part.is_on_foes and (part.event == Event.BLOCK or part.event == Event.BLOCK_SKILL):
        firings *= most(1.0 - side.skill_unblocked, _MAY_BLOCK) / _SKILLS_PER_ATTACK
    if is_choosy(part):
        is_own = part.event < Event.BLOCK
        firings *= matching_shares(match, scene, part, side.team, False) if is_own else spread(_CHOSEN_SHARE)
    return least(firings, float(part.uses) if part.uses else NEVER)
