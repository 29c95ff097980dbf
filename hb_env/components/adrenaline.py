"""Adrenaline: fill the recipient's pools."""

from hb_env.components.base import Component
from hb_env.components.scene import Scene, Side, as_score
from hb_env.components.values import Amount
from hb_env.engine.adrenaline import gain_adrenaline
from hb_env.engine.geometry import heroes_of
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import SLOTS, TEAM_SIZE, Channel, SkillType
from hb_env.jit.abreast import abreast
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import lanes, least, most, spread
from hb_env.jit.records import Lanes

_STRIKE_WORTH = 4.0
"""In health, for each pool that takes it."""


class Adrenaline(Component):
    """Adds strikes to each adrenaline pool."""

    tag = "adrenaline"
    channel = Channel.RESOURCES
    large = 6
    amount: Amount

    def phrase(self) -> str:
        return f"gives {self.amount} strikes of adrenaline"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    gain_adrenaline(recipient, part.amount * use.times)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """Strikes that fit into the pools, while there is a foe to spend them on.

    An attack skill's own hit comes first, unless its cost in adrenaline makes room for that.
    """
    caster = match.heroes[scene.caster]
    is_attack = caster.kit.slots[scene.slot].type == SkillType.ATTACK
    is_hit_first = is_attack and caster.bar.adrenaline[scene.slot] == 0.0 and side.team == scene.team
    taken = scene.is_caster * (match.rules.strikes_per_hit if is_hit_first else 0.0)
    a, b, c, d = heroes_of(match, side.team)
    given = scene.times * part.amount * abreast(match.heroes, side.team * TEAM_SIZE).traits.adrenaline_gain
    gained = spread(0.0)
    for slot in range(SLOTS):
        room = lanes(_room(a, slot), _room(b, slot), _room(c, slot), _room(d, slot))
        gained += least(given, most(room - taken, 0.0))
    return as_score(gained * _STRIKE_WORTH * side.engaged)


@kernel
def _room(hero: Hero, slot: int) -> float:
    return hero.bar.adrenaline[slot] - hero.adrenaline[slot]
