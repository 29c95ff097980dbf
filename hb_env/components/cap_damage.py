"""Damage cap: limit what one packet can take."""

from hb_env.components.base import Lasting
from hb_env.components.scene import ATTACKS_PER_S, SPELLS_PER_S, Scene, Side, as_score, counted_s
from hb_env.components.values import Percent
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Channel
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import least, most
from hb_env.jit.records import Lanes

_HEAVY_HIT = 90.0
_HEAVY_ATTACK_SHARE = 0.15


class CapDamage(Lasting):
    """No damage or life steal takes more than a percentage of the bearer's maximum health."""

    tag = "cap_damage"
    channel = Channel.PROTECTION
    percent: Percent

    def phrase(self) -> str:
        return f"no hit takes more than {self.percent}% of maximum health"

    def size(self, part: dict[str, float]) -> float:
        return super().size({**part, "amount": 1 - part["amount"]})


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    recipient.traits.cap = min(recipient.traits.cap, part.amount)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """What it saves on the heavy hits to expect from those who aim at the recipient."""
    heavy_hits_per_s = side.casters * SPELLS_PER_S + side.attackers * (ATTACKS_PER_S * _HEAVY_ATTACK_SHARE)
    saved = most(least(side.cap, _HEAVY_HIT) - side.max_health * part.amount, 0.0)
    return as_score(saved * heavy_hits_per_s * side.urgency * counted_s(part.life_s))
