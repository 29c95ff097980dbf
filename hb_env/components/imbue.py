"""Imbue: change the type of the bearer's weapon damage."""

from typing import Annotated

from hb_env.components.base import Lasting
from hb_env.components.scene import Scene, Side
from hb_env.components.values import one_of
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Status
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import spread
from hb_env.jit.records import Lanes


class Imbue(Lasting):
    """The bearer's attacks are no longer physical, for tests and for armour against physical weapons."""

    tag = "imbue"
    large = 100
    type: Annotated[str, one_of("fire", "cold", "earth", "lightning", "holy", "dark", "chaos")]

    def phrase(self) -> str:
        return f"attacks deal {self.type} damage"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    recipient.traits.status &= ~Status.PHYSICAL


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """0: it may as well cost as gain."""
    return spread(0.0)
