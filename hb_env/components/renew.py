"""Renew: make a buff last longer, from one of its own triggers."""

from hb_env.components.base import Component, Place
from hb_env.components.scene import Scene, Side
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import spread
from hb_env.jit.records import Lanes


class Renew(Component):
    """Starts the time of the buff around it again."""

    tag = "renew"
    stands_in = Place.TRIGGER
    large = 100

    def phrase(self) -> str:
        return "renews the buff"

    def is_helpful(self) -> bool | None:
        return None


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    use.renews = True


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """0: it works beyond the horizon."""
    return spread(0.0)
