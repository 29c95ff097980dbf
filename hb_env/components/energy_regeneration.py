"""Energy regeneration: energy pips, for better or worse."""

from typing import Annotated

from hb_env.components.base import Signed
from hb_env.components.scene import (
    ENERGY_WORTH,
    SPELLS_PER_S,
    TYPICAL_SPELL_COST,
    Scene,
    Side,
    as_score,
    counted_s,
    energy_after_cost,
    energy_need,
)
from hb_env.components.values import Scale, scaled
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import NEVER, TEAM_SIZE, Channel
from hb_env.jit.abreast import abreast
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import least, most
from hb_env.jit.records import Lanes

_UPKEEP_WORTH = ENERGY_WORTH / 4
"""Of a point of energy, as to a hero that has plenty."""
_LAST_PIPS = 0.5


class EnergyRegeneration(Signed):
    """Adds energy pips, or takes them away if negative. A bearer whose pips sum to less than 0 loses energy."""

    tag = "energy_regeneration"
    channel = Channel.RESOURCES
    harm_channel = Channel.CONTROL
    large = 6
    pips: Annotated[Scale, scaled(-100, 100)]

    def phrase(self) -> str:
        return f"{'+' * self.is_helpful()}{self.pips} energy pips"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    recipient.traits.energy_pips += part.amount * use.times


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """The energy gained or denied within the horizon, worth more the less the recipient has.

    Energy that would overflow counts for nothing, but a caster near a fight makes room by spending. A loss counts for
    more the more the recipient casts. Upkeep goes on for good, and so counts for more the fewer pips it leaves.
    """
    duration_s = counted_s(part.life_s)
    per_pip = duration_s / match.rules.energy_pip_s
    heroes = abreast(match.heroes, side.team * TEAM_SIZE)
    if part.is_drawback and part.duration_s >= NEVER:
        scarcity = heroes.kit.energy_pips / most(heroes.traits.energy_pips + part.amount, _LAST_PIPS)
        return as_score(most(scarcity, 1.0) * (abs(part.amount) * per_pip * _UPKEEP_WORTH))
    ceiling = side.max_energy + side.engaged * side.spell_share * (SPELLS_PER_S * TYPICAL_SPELL_COST * duration_s)
    before = energy_after_cost(scene, side) + heroes.traits.energy_pips * per_pip
    after = before + scene.times * (part.amount * per_pip)
    worth = (least(most(after, 0.0), ceiling) - least(most(before, 0.0), ceiling)) * energy_need(side)
    return as_score(-worth * (0.5 + 0.5 * side.spell_share) if part.amount < 0.0 else worth)
