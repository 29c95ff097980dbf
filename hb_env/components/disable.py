"""Disable: lock some of the recipient's skills."""

from hb_env.components.base import Choosing, Context
from hb_env.components.scene import Scene, Side, as_score, lanes_scored
from hb_env.components.slots import Choice, choice_fields, choice_phrase, chosen_slots
from hb_env.components.values import Duration
from hb_env.engine.clock import on_tick
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import NOBODY, TEAM_SIZE, Channel
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import least, only, spread
from hb_env.jit.records import Lanes

_SECOND_WORTH = 2.0
"""In health, for each skill that is locked."""
_OWN_SHARE = 0.1
"""Of that, for the skill that locks itself: it was chosen with this price, as with its recharge."""


class Disable(Choosing):
    """Locks the `skills` that some words describe for a time, or `this` skill.

    For `last`, the last skill that the recipient used or had stopped, the time is added to its recharge. So it is for
    `same`, the recipient's copy of the target's last skill; `same_attribute` locks all of that skill's attribute. With
    `repeats`, a `<for_each>` multiplies the time.
    """

    tag = "disable"
    channel = Channel.CONTROL
    helps = False
    large = 60
    skills: str
    duration: Duration
    repeats: bool = False

    def pack(self, context: Context) -> dict[str, float]:
        fields = {"duration_s": context.value(self.duration), "repeats": self.repeats}
        return fields | choice_fields(self.skills, context)

    def phrase(self) -> str:
        return (
            f"disables {choice_phrase(self.skills)} for {self.duration} s{' more' * (self.skills in ('last', 'same'))}"
        )

    def size(self, part: dict[str, float]) -> float:
        return part["duration_s"]


@kernel
def _added_s(match: Match, part: Part, hero: Hero, slot: int, times: float) -> float:
    duration_s = part.duration_s * (times if part.repeats else 1.0)
    if part.option == Choice.LAST or part.option == Choice.SAME:
        return duration_s
    return max(duration_s - max(hero.ready_at[slot] - match.time, 0.0), 0.0)


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    target, own = match.heroes[use.target], int(recipient.index == use.caster) << use.slot
    for slot in each_bit(chosen_slots(part, recipient, own, target, target.last_slot)):
        added_s = _added_s(match, part, recipient, slot, use.times)
        if added_s > 0.0:
            recipient.ready_at[slot] = on_tick(match, max(recipient.ready_at[slot], match.time) + added_s)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """The seconds that it adds to the recharges of other skills, and a little for those added to its own."""
    if part.option == Choice.LAST and part.is_deferred:
        return as_score(least(scene.times, 1.0) * part.duration_s * _SECOND_WORTH)
    added_s = spread(0.0)
    for lane in each_bit(lanes_scored(match, scene, part)):
        hero = match.heroes[side.team * TEAM_SIZE + lane]
        own = int(hero.index == scene.caster) << scene.slot
        will_be_last = part.option == Choice.LAST and hero.slot != NOBODY
        for slot in each_bit(1 << hero.slot if will_be_last else chosen_slots(part, hero, own, hero, hero.slot)):
            slot_s = _added_s(match, part, hero, slot, scene.times[lane])
            own_s = max(slot_s - hero.bar.recharge_s[slot], 0.0) * _OWN_SHARE
            added_s += only(lane) * (own_s if own >> slot & 1 else slot_s)
    return as_score(added_s * _SECOND_WORTH)
