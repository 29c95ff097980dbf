"""Regeneration: health pips, for better or worse."""

from typing import Annotated

from hb_env.components.base import Signed
from hb_env.components.scene import Scene, Side, as_score, counted_s, toll_score
from hb_env.components.values import Scale, scaled
from hb_env.engine.credit import add_pips, origin_of
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Channel
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import least
from hb_env.jit.records import Lanes, Wide


class Regeneration(Signed):
    """Adds health pips. Negative ones are degeneration, which keeps the bearer in combat."""

    tag = "regeneration"
    channel = Channel.HEALING
    harm_channel = Channel.DAMAGE
    large = 10
    pips: Annotated[Scale, scaled(-100, 100)]

    def phrase(self) -> str:
        return f"{'+' * self.is_helpful()}{self.pips} health pips"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    add_pips(recipient, origin_of(use.caster, use.slot), part.amount * use.times)


@kernel
def drain_score(match: Match, scene: Scene, part: Part, side: Side, pips: Wide, duration_s: Wide) -> Lanes:
    loss = least(pips, side.pips + match.rules.most_pips) * duration_s * match.rules.health_per_pip
    if part.is_drawback:
        return toll_score(match, scene, part, side, loss)
    return as_score(least(loss, side.health) * side.urgency)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """The health gained or drained within the horizon and the cap on pips."""
    duration_s = counted_s(part.life_s)
    if part.amount < 0.0:
        return drain_score(match, scene, part, side, scene.times * -part.amount, duration_s)
    gained = least(scene.times * part.amount, match.rules.most_pips - side.pips) * (
        match.rules.health_per_pip * duration_s
    )
    return as_score(least(gained, side.max_health - side.health + side.incoming * duration_s) * side.urgency)
