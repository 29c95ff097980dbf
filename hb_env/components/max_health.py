"""Maximum health: raise it for a while."""

from hb_env.components.base import Lasting
from hb_env.components.scene import Scene, Side, as_score
from hb_env.components.values import Amount
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Channel
from hb_env.jit.compile import kernel
from hb_env.jit.records import Lanes

_LENT_SHARE = 0.5


class MaxHealth(Lasting):
    """Adds to maximum health, and as much to health. Both go when it ends, but for the last point."""

    tag = "max_health"
    channel = Channel.PROTECTION
    large = 200
    amount: Amount

    def phrase(self) -> str:
        return f"+{self.amount} maximum health"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    recipient.traits.max_health += part.amount * use.times
    recipient.traits.extra_health += part.amount * use.times


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """Half of the health, since it is only lent, to a hero near a fight."""
    return as_score(scene.times * (part.amount * _LENT_SHARE) * side.urgency * side.engaged)
