"""Resurrect: bring a dead ally back."""

from hb_env.components.base import Component, Context, Place
from hb_env.components.scene import Scene, Side, as_score
from hb_env.components.values import Percent
from hb_env.engine.bar import boost_of
from hb_env.engine.deaths import rise
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import TEAM_SIZE, Channel
from hb_env.jit.abreast import abreast
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import least
from hb_env.jit.records import Lanes

_SECOND_WORTH = 12.0
"""Of having a whole hero in the field."""
_WALK_S = 8.0
"""From the spawn point back to the fight."""
_FRAIL_SHARE = 0.4


class Resurrect(Component):
    """Raises the target where it fell, with a percentage of its `health` and its `energy`.

    Without `health`, it has as much as the caster. The point for its death stands.
    """

    tag = "resurrect"
    channel = Channel.HEALING
    stands_in = Place.IMPACT
    health: Percent | None = None
    energy: Percent

    def pack(self, context: Context) -> dict[str, float]:
        shares = {"limit": context.value(self.health or 0) / 100, "cap": context.value(self.energy) / 100}
        return {"is_for_dead": True, "option": self.health is None, **shares}

    def phrase(self) -> str:
        health = f"{self.health}%" if self.health else "the caster's"
        return f"resurrects with {health} health and {self.energy}% energy"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    caster = match.heroes[use.caster]
    health = caster.health if part.option else recipient.kit.health * part.limit * use.times
    health *= 1.0 + boost_of(caster, caster.boosts.healing, use.slot)
    rise(match, recipient, max(health, 1.0), recipient.kit.energy * part.cap * use.times)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """The wait and the walk that it saves, if it lands before the hero returns anyway; less for less health."""
    wait_s = abreast(match.heroes, side.team * TEAM_SIZE).returns_at - (match.time + scene.delay_s)
    share = side.health[scene.lane] / side.max_health if part.option else scene.times * part.limit
    sturdy = _FRAIL_SHARE + (1.0 - _FRAIL_SHARE) * least(share, 1.0)
    return as_score((wait_s + _WALK_S) * sturdy * _SECOND_WORTH)
