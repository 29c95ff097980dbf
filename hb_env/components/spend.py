"""Spend: end a buff, or use it up, from one of its own triggers."""

from hb_env.components.base import Component, Place
from hb_env.components.scene import Scene, Side
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import spread
from hb_env.jit.records import Lanes


class Spend(Component):
    """Spends one of the `uses` of the buff around it, or ends one that has none.

    A buff with `until="spent"` loses its uses in no other way.
    """

    tag = "spend"
    stands_in = Place.TRIGGER
    large = 100

    def phrase(self) -> str:
        return "spends the buff"

    def is_helpful(self) -> bool | None:
        return None


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    use.spends = True


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """0: the buff's `uses` already limit what its triggers score."""
    return spread(0.0)
