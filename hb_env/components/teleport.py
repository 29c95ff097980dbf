"""Teleport: move the caster next to the recipient."""

from hb_env.components.base import Component, Place
from hb_env.components.scene import Scene, Side, as_score
from hb_env.engine.geometry import distance
from hb_env.engine.movement import place_beside
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Channel
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import least, most
from hb_env.jit.records import Lanes

_LANDING_GAP = 100.0
_SECOND_WORTH = 15.0


class Teleport(Component):
    """Moves the caster next to the recipient, friend or foe."""

    tag = "teleport"
    channel = Channel.MOBILITY
    stands_in = Place.IMPACT
    large = 1.5

    def phrase(self) -> str:
        return "the caster jumps next to it"

    def is_helpful(self) -> bool | None:
        return None


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    caster = match.heroes[use.caster]
    gap = distance(caster, recipient)
    if gap > _LANDING_GAP:
        share = 1.0 - _LANDING_GAP / gap
        x, y = caster.x + (recipient.x - caster.x) * share, caster.y + (recipient.y - caster.y) * share
        place_beside(match, caster, recipient, x, y)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """The walk into weapon range that it saves. That is straight, since the skill begins only in a clear line."""
    caster = match.heroes[scene.caster]
    gap = least(scene.gaps[scene.caster].to[side.team], caster.kit.slots[scene.slot].reach)
    return as_score(most(gap - max(caster.kit.reach, _LANDING_GAP), 0.0) * (_SECOND_WORTH / match.rules.run_speed))
