"""Armour: raise or lower the bearer's armour."""

from typing import Annotated

from hb_env.components.base import Context, Signed
from hb_env.components.scene import Scene, Side, as_score, counted_s, exposure
from hb_env.components.values import Scale, one_of, scaled
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import TEAM_SIZE, Channel, Status
from hb_env.engine.vitals import armour_factor
from hb_env.jit.abreast import abreast
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import has_bits
from hb_env.jit.records import Lanes


class Armour(Signed):
    """Adds armour, or takes it away if negative. With `against="physical"`, only against physical weapons."""

    tag = "armour"
    channel = Channel.PROTECTION
    harm_channel = Channel.DAMAGE
    large = 40
    amount: Annotated[Scale, scaled(-200, 200)]
    against: Annotated[str, one_of("physical")] | None = None

    def pack(self, context: Context) -> dict[str, float]:
        return {"amount": context.value(self.amount), "option": self.against is not None}

    def phrase(self) -> str:
        return f"{'+' * self.is_helpful()}{self.amount} armour{' against physical weapons' * bool(self.against)}"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    recipient.traits.armour += 0.0 if part.option else part.amount * use.times
    recipient.traits.physical_armour += part.amount * use.times if part.option else 0.0


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """The change in the damage that is coming in, unless Cracked Armor swallows it."""
    rules, base = match.rules, abreast(match.heroes, side.team * TEAM_SIZE).kit.armour
    is_slight = base + part.amount <= rules.cracked_least + rules.cracked_armour
    is_lost = has_bits(side.status.of, Status.CRACKED_ARMOR * (part.amount > 0.0 and not part.option)) * is_slight
    change = abs(1.0 - armour_factor(0.0, part.amount))
    stake = exposure(side, part.amount < 0.0) * side.urgency * (1.0 - is_lost)
    return as_score(scene.times * stake * (change * counted_s(part.life_s)))
