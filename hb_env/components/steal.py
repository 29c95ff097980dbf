"""Life steal: move health from the recipient to the caster."""

from typing import Annotated

from hb_env.components.base import Component, Context
from hb_env.components.scene import Scene, Side, as_score, harm_worth, health_lost, toll_score
from hb_env.components.values import Amount, one_of
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Channel
from hb_env.engine.vitals import restore_health, take_health
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import least
from hb_env.jit.records import Lanes


class Steal(Component):
    """Moves health `to` the caster or a buff's bearer. Armour and spawn points do not change it; protection does."""

    tag = "steal"
    channel = Channel.DAMAGE
    helps = False
    large = 100
    amount: Amount
    to: Annotated[str, one_of("caster", "bearer")] = "caster"

    def pack(self, context: Context) -> dict[str, float]:
        return {"amount": context.value(self.amount), "option": self.to == "bearer"}

    def phrase(self) -> str:
        return f"steals {self.amount} health{' for the bearer' * (self.to == 'bearer')}"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    caster = match.heroes[use.caster]
    stolen = take_health(match, caster, use.slot, recipient, part.amount * use.times)
    gainer = match.heroes[use.target if part.option else use.caster]
    if gainer.is_alive:
        restore_health(caster, use.slot, gainer, stolen)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """The harm done, and as much of it as the caster can use."""
    own, lane = scene.sides[scene.team], scene.lane
    stolen = health_lost(side, scene.times * part.amount)
    if part.is_drawback:
        return toll_score(match, scene, part, side, stolen)
    gained = least(least(stolen, side.health), own.max_health[lane] - own.health[lane])
    return as_score(harm_worth(side, stolen) + gained * own.urgency[lane])
