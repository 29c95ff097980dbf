"""Zone: a buff that stands on the ground."""

from typing import Self

from pydantic import model_validator

from hb_env.components.base import Context
from hb_env.components.buff import Buff, is_up
from hb_env.components.scene import Scene, Side
from hb_env.components.values import Duration
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import TEAM_SIZE, Event, Recipient
from hb_env.engine.zones import add_zone
from hb_env.jit.compile import kernel
from hb_env.jit.records import Lanes


class Zone(Buff):
    """A ward, trap or storm: it stays where its centre stood, and is a buff on the `foes` or `allies` `within` it.

    Its triggers are for `enter`, `pulse` and `end`, and run on each hero inside. A trap has `until="enter"`; one that
    `lingers` pulses only once it is sprung, for that long. A zone cannot be removed, and outlasts its caster. Where
    zones of one skill overlap, their triggers add up and the rest does not.
    """

    tag = "zone"
    duration: Duration
    lingers: Duration | None = None

    @model_validator(mode="after")
    def _is_a_plain_circle(self) -> Self:
        if self.on not in (Recipient.FOES, Recipient.ALLIES) or self.around > Recipient.CASTER:
            raise ValueError('needs on="foes" or on="allies", around the target or the caster')
        if self.only or self.most < TEAM_SIZE or self.uses != 1 or self.until not in (None, Event.ENTER):
            raise ValueError('takes no `only`, `most` or `uses`, and no `until` but "enter"')
        if self.lingers and not self.until:
            raise ValueError('`lingers` is for a trap, with until="enter"')
        return self

    def pack(self, context: Context) -> dict[str, float]:
        return super().pack(context) | {"recipient": self.around, "limit": context.value(self.lingers or 0)}

    def phrase(self) -> str:
        sprung = " or until one enters" * bool(self.until) + (
            f", and then for {self.lingers} s" if self.lingers else ""
        )
        return f"a zone for {self.duration} s{sprung}"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    if part.duration_s > 0.0:
        add_zone(match, recipient, use, part)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """What is inside counts on the heroes who stand there now, unless they are in such a zone already."""
    return (1.0 - is_up(match, scene, side)) * float(part.duration_s > 0.0)
