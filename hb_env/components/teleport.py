"""Teleport: move the caster next to the recipient."""

from hb_env.components.base import Component, Context
from hb_env.components.scene import Scene, Side, as_score
from hb_env.engine.geometry import distance
from hb_env.engine.movement import place, place_beside, stop_at_walls
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Channel
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import least, most
from hb_env.jit.records import Lanes

_LANDING_GAP = 100.0
_SECOND_WORTH = 15.0


class Teleport(Component):
    """Moves the caster next to the recipient, friend or foe. With `back`, to where its last jump began."""

    tag = "teleport"
    channel = Channel.MOBILITY
    large = 1.5
    back: bool = False

    def pack(self, context: Context) -> dict[str, float]:
        return {"option": self.back}

    def phrase(self) -> str:
        return "the caster jumps back" if self.back else "the caster jumps next to it"

    def is_helpful(self) -> bool | None:
        return None


@kernel
def _jump(match: Match, caster: Hero, recipient: Hero) -> None:
    gap = distance(caster, recipient)
    caster.has_jumped, caster.jumped_from_x, caster.jumped_from_y = True, caster.x, caster.y
    if gap > _LANDING_GAP:
        share = 1.0 - _LANDING_GAP / gap
        x, y = caster.x + (recipient.x - caster.x) * share, caster.y + (recipient.y - caster.y) * share
        place_beside(match, caster, recipient, x, y)


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    caster = match.heroes[use.caster]
    if not caster.is_alive:
        return
    if part.option:
        if caster.has_jumped:
            place(match, caster, caster.jumped_from_x, caster.jumped_from_y)
    else:
        _jump(match, caster, recipient)
    stop_at_walls(match, caster)  # A trigger may move it between picking a step and taking it.


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """The walk into weapon range that it saves. To an ally, the whole walk away from the caster's attackers.

    That walk is straight, since a skill begins only in a clear line.
    """
    caster = match.heroes[scene.caster]
    gap = least(scene.gaps[scene.caster].to[side.team], caster.bar.reach[scene.slot])
    own = scene.sides[scene.team]
    is_escape = side.team == scene.team and own.attackers[scene.lane] > 0.0
    walk = most(gap - (_LANDING_GAP if is_escape else max(caster.kit.reach, _LANDING_GAP)), 0.0)
    return as_score(walk * (_SECOND_WORTH / match.rules.run_speed * float(not part.option)))
