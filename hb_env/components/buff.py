"""Buff: holds components that last, and triggers."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from pydantic import model_validator

from hb_env.components.base import Choosing, Component, Context, Place
from hb_env.components.counts import Count, Counting
from hb_env.components.scene import HORIZON_S, Scene, Side
from hb_env.components.trigger import ENDINGS, EVENTS, Trigger, check_has_skill, usual_wait_s
from hb_env.components.values import Duration, Scale, member_of, whole
from hb_env.engine.effects import add_effect, buff_bit, is_let_go
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import NEVER, TEAM_SIZE, TEAM_SLOTS, EffectKind, Event, Role
from hb_env.engine.traits import STATUS_OF_KIND
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import has_bits, only, where
from hb_env.jit.records import Lanes

_LEFT_BY_A_SWAP = 0.5
_MOST_REGRET = 8.0
_SOON_S = 2 * HORIZON_S
_FAR_OFF = 0.5
"""What is left of an ending that is twice as far off as `_SOON_S`, or more."""


def _lasting(components: Sequence[Component]) -> Iterator[Component]:
    for component in components:
        if not isinstance(component, Trigger):
            yield component
            yield from _lasting(component.children)


class Buff(Choosing):
    """Puts what it holds on the recipient for a time, or `until` an event has happened to it `uses` times.

    With `skills`, only events that involve one of those count. The skill's type makes it an enchantment, hex, stance,
    glyph, preparation, form, weapon spell or item. The buff of a skill with `upkeep` has no `duration`.
    """

    tag = "buff"
    role = Role.GATE
    stands_in = Place.IMPACT
    duration: Duration | None = None
    until: Annotated[Event, member_of(Event, Event.NOTHING, Event.PULSE, *ENDINGS)] | None = None
    uses: Annotated[int | Scale, whole(0, 100)] = 1

    @model_validator(mode="after")
    def _uses_are_spent(self) -> Self:
        if self.until is None and "uses" in self.model_fields_set:
            raise ValueError("`uses` needs `until`, the event that spends one")
        if self.uses == 0:
            raise ValueError("`uses` must be from 1 to 100")
        check_has_skill(self.until, self.skills)
        return self

    def pack(self, context: Context) -> dict[str, float]:
        uses = context.value(self.uses)
        counts = [each for each in _lasting(self.children) if isinstance(each, Counting)]
        return {
            "duration_s": (NEVER if self.duration is None else context.value(self.duration)) * bool(uses),
            "is_payoff": any(isinstance(each, Trigger) and each.event in ENDINGS for each in self.children),
            "is_watched": any(each.role == Role.GATE or (each.count or 0) > Count.EFFECT for each in counts),
            **({"event": self.until, "uses": uses} if self.until else {}),
            **context.skills(self.skills),
        }

    def use_s(self) -> float:
        """How long one of its uses can be expected to last."""
        return usual_wait_s(self.until) if self.until and not self.skills else NEVER

    def phrase(self) -> str:
        often = f" {self.uses} times" if str(self.uses) != "1" else ""
        until = f" or until it {EVENTS[self.until].phrase}{self.of_skills()}{often}" if self.until else ""
        until = f" or until it is spent{often}" if self.until == Event.SPENT else until
        return (f"for {self.duration} s" if self.duration else "while it is maintained") + until


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    if part.duration_s > 0.0:
        add_effect(match, recipient, use, part)


@kernel
def is_up(match: Match, scene: Scene, side: Side) -> Lanes:
    """Where the skill's buff is, and is not about to run out."""
    return has_bits(side.buffs[scene.team].of, 1 << match.heroes[scene.caster].kit.slots[scene.slot].twin)


@kernel
def ending_weight(match: Match, scene: Scene, buff: Part, side: Side) -> Lanes:
    """Of what the skill's buff does on ending: less if that is far off, and negative where a recast throws it away.

    To wait costs only the share of the skill's cycle that the buff has left, so the loss weighs more as that shrinks.
    A recast lets go of an item or a maintained buff, which so ends at once.
    """
    caster, fresh = match.heroes[scene.caster], min(max(_SOON_S / max(buff.duration_s, 1.0), _FAR_OFF), 1.0)
    weights = where(is_up(match, scene, side), 1.0 if is_let_go(buff) else -1.0, fresh)
    if is_let_go(buff):
        return weights
    bit = 1 << scene.team * TEAM_SLOTS + caster.kit.slots[scene.slot].twin
    cycle_s, landing = caster.bar.recharge_s[scene.slot] + scene.delay_s, match.time + scene.delay_s
    for lane in range(TEAM_SIZE):
        hero = match.heroes[side.team * TEAM_SIZE + lane]
        for position in range(hero.effect_count if hero.traits.buffs & bit else 0):
            left_s = hero.effects[position].until - landing + match.rules.tick_s / 2.0
            if left_s > 0.0 and buff_bit(match, hero.effects[position]) == bit:
                weights -= only(lane) * (weights + min(max(cycle_s / left_s, 1.0), _MOST_REGRET))
    return weights


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """Nothing inside counts while this skill's buff is up, until its last second. It counts half where it would end
    another of a kind that is borne one at a time.
    """
    ends = has_bits(side.status.of, int(STATUS_OF_KIND[part.option]) if part.option >= EffectKind.STANCE else 0)
    return (1.0 - is_up(match, scene, side)) * (1.0 - (1.0 - _LEFT_BY_A_SWAP) * ends) * float(part.duration_s > 0.0)
