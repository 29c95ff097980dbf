"""For each: multiplies the amounts of what it holds by a count."""

from typing import Annotated

from hb_env.components.base import Component, Context, Place
from hb_env.components.buff import Buff
from hb_env.components.counts import Count, Counting, expected_count, take_count
from hb_env.components.energy_loss import EnergyLoss
from hb_env.components.overcast import Overcast
from hb_env.components.remove import Remove
from hb_env.components.scene import Scene, Side
from hb_env.components.values import Amount, Scale, member_of, scaled, whole
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import NEVER, EffectKind, Role
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import least
from hb_env.jit.records import Lanes


class ForEach(Counting):
    """Multiplies the amounts inside, and a condition's duration, by a [`count`](#counts) taken when its turn comes.

    The count stops at `limit`, `percent` of it is used, and that stops at `up_to`. At 0, nothing inside runs. A buff
    inside keeps the count for as long as it lasts.
    """

    tag = "for_each"
    role = Role.COUNT
    stands_in = Place.AT_ONCE | Place.BUFF
    count: Annotated[Count, member_of(Count)]
    limit: Annotated[int | Scale, whole(1, 100)] | None = None
    percent: Annotated[Scale, scaled(0, 10_000)] = Scale((100,))
    up_to: Amount | None = None

    def pack(self, context: Context) -> dict[str, float]:
        return self.count_fields(context) | {
            "limit": NEVER if self.limit is None else context.value(self.limit),
            "cap": NEVER if self.up_to is None else context.value(self.up_to),
            "amount": context.value(self.percent) / 100,
            "earlier": sum(self._change_by(component, part) for component, part in context.earlier),
        }

    def _change_by(self, component: Component, part: dict[str, float]) -> float:
        if isinstance(component, {Count.ENERGY_LOST: EnergyLoss, Count.OVERCAST: Overcast}.get(self.count, ())):
            return part["amount"]
        if isinstance(component, Remove) and component.what.name == self.count.name:
            return -part["amount"]
        is_counted_buff = isinstance(component, Buff) and EffectKind(int(part["option"])).name == self.count.name
        return 1 if is_counted_buff and not self.skills else 0

    def phrase(self) -> str:
        limit, cap = f" up to {self.limit}" if self.limit else "", f", up to {self.up_to} in all" if self.up_to else ""
        share = "" if self.percent.values == (100,) else f", at {self.percent}%"
        return f"for each {self.counted()}{limit}{share}{cap}"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    times = min(min(take_count(match, use, part, recipient), part.limit) * part.amount, part.cap)
    if times > 0.0:
        use.times, use.repeats_until, use.next_part = times, part.end, part.index + 1


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """The count to expect when its turn comes."""
    return least(least(expected_count(match, scene, part, side), part.limit) * part.amount, part.cap)
