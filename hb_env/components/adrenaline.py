"""Adrenaline: fill the recipient's pools."""

from hb_env.components.base import Component
from hb_env.components.scene import Scene, Side, as_score, lanes_scored
from hb_env.components.values import Amount
from hb_env.engine.adrenaline import gain_adrenaline
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import SLOTS, TEAM_SIZE, Channel, SkillType
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import least, most, only, spread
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
    gained = spread(0.0)
    for lane in each_bit(lanes_scored(match, scene, part)):
        hero, strikes = match.heroes[side.team * TEAM_SIZE + lane], 0.0
        room = most(hero.bar.adrenaline - hero.adrenaline - taken[lane], 0.0)
        fitting = least(scene.times[lane] * part.amount * hero.traits.adrenaline_gain, room)
        for slot in range(SLOTS):
            strikes += fitting[slot]
        gained += only(lane) * strikes
    return as_score(gained * _STRIKE_WORTH * side.engaged)
