"""A rough worth for any skill, and a price for its costs, both in health."""

import math
from collections import defaultdict

from hb_env.components.base import Component
from hb_env.components.counts import Count
from hb_env.components.for_each import ForEach
from hb_env.components.trigger import Trigger
from hb_env.components.when import When
from hb_env.content.game import Game
from hb_env.content.impacts import pack_parts
from hb_env.content.skills import Skill
from hb_env.engine.terms import Event, Recipient

USUAL_RANK = 12
_LARGE_WORTH = 150.0
"""Of an effect that the raw observation shows as 1."""
_TEST_HOLDS = 0.5
_EVENTS_PER_S = 0.35
_LONGEST_S = 16.0
_HEROES_IN_AREA = 1.5
_USUAL_COUNTS = {
    Count.CONDITION: 1.2,
    Count.HEX: 0.6,
    Count.ENCHANTMENT: 1.5,
    Count.ENERGY_LOST: 8,
    Count.ENERGY_COST: 8,
}
_ELITE_FACTOR = 1.4


def _times(component: Component, part: dict[str, float]) -> float:
    """How often a container's content can be expected to count."""
    if isinstance(component, ForEach):
        return _USUAL_COUNTS.get(component.count, 1) * part["amount"]
    if isinstance(component, Trigger) and component.event != Event.END:
        return min(min(part["duration_s"], _LONGEST_S) * _EVENTS_PER_S, part["uses"] or math.inf)
    return _TEST_HOLDS if isinstance(component, When) else 1.0


def worth(skill: Skill, game: Game) -> float:
    """Of one use at the usual rank. It comes from the components' plain sizes, so a new component needs no entry."""
    total, times = 0.0, defaultdict[int, float](lambda: 1.0)
    for component, part in pack_parts(skill, dict.fromkeys(skill.attributes, USUAL_RANK), game):
        level = int(part["level"])
        here = times[level] * (_HEROES_IN_AREA if component.on >= Recipient.FOES else 1)
        if component.children:
            times[level + 1] = here * _times(component, part)
        else:
            total += here * min(component.size(part) / component.large, 1) * (-0.5 if part["is_drawback"] else 1)
    return total * _LARGE_WORTH


def price(energy: float, adrenaline: float, cast: float, recharge: float, elite: bool) -> float:
    """The worth that these costs buy."""
    return (6 * energy + 12 * adrenaline + 20 * cast + 3 * recharge) * (_ELITE_FACTOR if elite else 1)


def worth_for_price(skill: Skill, game: Game) -> float:
    """Near 1 for a fairly priced skill. It needs a skill that costs something."""
    costs = skill.properties
    return worth(skill, game) / price(costs.energy, costs.adrenaline, costs.cast, costs.recharge, skill.elite)
