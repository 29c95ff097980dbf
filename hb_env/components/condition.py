"""Condition: inflict one of the conditions."""

from typing import Annotated

from hb_env.components.base import Component
from hb_env.components.regeneration import drain_score
from hb_env.components.scene import HORIZON_S, Scene, Side, as_score
from hb_env.components.speed import slowing_worth
from hb_env.components.values import Duration, member_of
from hb_env.engine.conditions import add_condition
from hb_env.engine.credit import origin_of
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Channel, Condition
from hb_env.engine.traits import condition_pips
from hb_env.engine.vitals import armour_factor, enter_combat
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import has_bits, least, most
from hb_env.jit.records import Lanes

_DAZE_WORTH = 22.0
"""In health per second, on a hero with nothing but spells."""
_DEEP_WOUND_WORTH = 4.0
_COMING_DAMAGE = 15.0
"""In health per second: what follows on a hero whose armour is cracked."""


class Inflict(Component):
    """Inflicts a condition. One that is already there keeps the longer time."""

    tag = "condition"
    helps = False
    large = 15
    name: Annotated[Condition, member_of(Condition)]
    duration: Duration

    def phrase(self) -> str:
        return f"{self.name.label} for {self.duration} s"

    def reports_to(self) -> Channel:
        hinders = self.name in (Condition.CRIPPLED, Condition.DAZED, Condition.BLIND, Condition.WEAKNESS)
        return Channel.CONTROL if hinders else Channel.DAMAGE

    def size(self, part: dict[str, float]) -> float:
        return part["duration_s"]


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    enter_combat(match, match.heroes[use.caster], recipient)
    add_condition(match, recipient, origin_of(use.caster, use.slot), part.option, part.duration_s * use.times)


@kernel
def _hindrance(match: Match, part: Part, side: Side) -> Lanes:
    """What a second of a condition that drains no health is worth."""
    rules, condition = match.rules, part.option
    if condition == Condition.CRIPPLED:
        return slowing_worth(match, side, rules.crippled_speed, part.is_drawback)
    if condition == Condition.DAZED:
        return _DAZE_WORTH * side.spell_share
    if condition == Condition.BLIND:
        return side.weapon_dps * rules.blind_miss
    if condition == Condition.WEAKNESS:
        return side.weapon_dps * (1.0 - rules.weakness_damage)
    if condition == Condition.CRACKED_ARMOR:
        cracked = least(side.spell_factor * armour_factor(rules.cracked_armour, 0.0), most(side.spell_factor, 1.0))
        return (cracked - side.spell_factor) * side.urgency * (side.incoming / side.spell_factor + _COMING_DAMAGE)
    return side.urgency * (_DEEP_WOUND_WORTH if condition == Condition.DEEP_WOUND else 0.0)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """The seconds that it adds within the horizon, times what each costs this recipient."""
    left_s = most(side.condition_until[part.option] - match.time, 0.0)
    added_s = most(least(scene.times * part.duration_s, HORIZON_S) - left_s, 0.0)
    added_s *= 1.0 - has_bits(side.immunities.of, 1 << part.option)
    pips = condition_pips(match.rules, part.option)
    if pips > 0.0:
        return drain_score(match, scene, part, side, pips, added_s)
    worth = _hindrance(match, part, side) * added_s
    if part.option == Condition.DEEP_WOUND:
        cut = least(side.max_health * match.rules.deep_wound_share, match.rules.deep_wound_most)
        worth += most(side.health + cut - side.max_health, 0.0) * side.urgency * (left_s <= 0.0) * (added_s > 0.0)
    return as_score(worth)
