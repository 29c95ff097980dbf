"""Attack speed: shorten or lengthen the bearer's weapon interval."""

from typing import Annotated

from hb_env.components.base import Signed
from hb_env.components.scene import HORIZON_S, Scene, Side, as_score, counted_s
from hb_env.components.values import Scale, scaled
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Channel, Status
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import has_bits, most, spread
from hb_env.jit.records import Lanes

_SHORTEST_INTERVAL = 0.1


class AttackSpeed(Signed):
    """Changes the weapon interval: 33 multiplies it by 0.67, and -50 by 1.5."""

    tag = "attack_speed"
    channel = Channel.BOOST
    harm_channel = Channel.CONTROL
    large = 0.66
    percent: Annotated[Scale, scaled(-200, 90)]

    def phrase(self) -> str:
        return f"{'+' * self.is_helpful()}{self.percent}% attack speed"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    recipient.traits.interval = max(recipient.traits.interval * (1.0 - part.amount * use.times), _SHORTEST_INTERVAL)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """The weapon damage gained by a hero that is attacking, or denied to one near a fight.

    A buff that outlasts the horizon twice over also counts for a fighter that has yet to attack.
    """
    change = abs(1.0 / (1.0 - part.amount) - 1.0) * counted_s(part.life_s)
    fights = spread(side.engaged)
    if part.amount > 0.0:
        will_attack = fights * (1.0 - side.spell_share) * float(part.life_s > 2.0 * HORIZON_S)
        fights = most(has_bits(side.status.of, Status.ATTACKING), will_attack)
    return as_score(side.weapon_dps * fights * change)
