"""The components that a skill's costs, and its caster's primary attribute, add to those in its file."""

from collections.abc import Iterator

from hb_env.components.base import Component
from hb_env.components.counts import Count
from hb_env.components.disable import Disable
from hb_env.components.energy import Energy
from hb_env.components.energy_regeneration import EnergyRegeneration
from hb_env.components.for_each import ForEach
from hb_env.components.lose_health import LoseHealth
from hb_env.components.overcast import Overcast
from hb_env.components.values import Scale
from hb_env.content.game import Game
from hb_env.content.perks import Gifts
from hb_env.content.skills import Skill
from hb_env.engine.terms import Recipient, Target

MAX_IMPLIED = 5
"""In one skill: three costs, and either a flash enchantment's lock and a heal, or a shout's energy."""


def _constant(value: float) -> Scale:
    return Scale((value,))


def costs(skill: Skill, game: Game) -> Iterator[Component]:
    """They come first, and are scored as the drawbacks that they are."""
    properties, caster = skill.properties, Recipient.CASTER
    if properties.sacrifice:
        yield LoseHealth.model_construct(sacrifice=_constant(properties.sacrifice), on=caster)
    if properties.overcast:
        yield Overcast.model_construct(amount=_constant(properties.overcast), on=caster)
    if properties.flash:
        lock = _constant(dict(game.rules)["flash_s"])
        yield Disable.model_construct(skills="other, flash", duration=lock, on=caster)


def upkeep(skill: Skill) -> Component:
    """It stands in the maintained buff, and is only scored: the rules take the pips."""
    return EnergyRegeneration.model_construct(pips=_constant(-skill.properties.upkeep), on=Recipient.CASTER)


def energy_for_allies(skill: Skill, gifts: Gifts) -> Iterator[Component]:
    """For each ally in the skill's first area, or for its one target."""
    if not gifts.most_energy or skill.properties.target == Target.FOE:
        return
    areas = [each for each in skill.components if each.on in (Recipient.ALLIES, Recipient.OTHER_ALLIES)]
    one = Energy.model_construct(amount=_constant(1), on=Recipient.CASTER)
    yield ForEach.model_construct(
        count=Count.OTHER_ALLY if areas and all(each.on != Recipient.ALLIES for each in areas) else Count.ALLY,
        within=areas[0].within if areas else "0",
        limit=None if areas else 1,
        percent=_constant(100 * gifts.energy_per_ally),
        up_to=_constant(gifts.most_energy),
        children=(one,),
    )
