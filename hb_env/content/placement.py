"""Where in a skill each component may stand."""

from collections.abc import Sequence

from hb_env.components.base import Component, Place
from hb_env.components.bonus_damage import BonusDamage
from hb_env.components.buff import Buff
from hb_env.components.for_each import Count, ForEach
from hb_env.components.trigger import Trigger
from hb_env.components.when import When
from hb_env.engine.terms import MAX_PARTS, Event, Recipient, Role, SkillType

MAX_COMPONENTS = MAX_PARTS - 1
"""In one skill. The last part is kept for the heal that a primary attribute adds."""
MAX_NESTING = 4
"""Containers around one component."""

PLACE_NAMES = {Place.IMPACT: "outside any <buff>", Place.BUFF: "in a <buff>", Place.TRIGGER: "in an <on> trigger"}


def is_container(component: Component | type[Component]) -> bool:
    return component.role != Role.WORTH


def _place(around: Sequence[Component]) -> Place:
    if any(isinstance(each, Trigger) for each in around):
        return Place.TRIGGER
    return Place.BUFF if any(isinstance(each, Buff) for each in around) else Place.IMPACT


def _nesting_fault(component: Component, around: Sequence[Component]) -> str | None:
    place = _place(around)
    if place not in component.stands_in:
        return f"stands {' or '.join(PLACE_NAMES[each] for each in component.stands_in)}, not {PLACE_NAMES[place]}"
    if is_container(component) and len(around) >= MAX_NESTING:
        return f"is nested deeper than the limit of {MAX_NESTING} containers"
    if isinstance(component, Buff | Trigger | ForEach) and any(isinstance(each, ForEach) for each in around):
        return "cannot stand in a <for_each>"
    if isinstance(component, ForEach) and place == Place.BUFF and component.count >= Count.ENERGY_LOST:
        return f"cannot count {component.count.label} directly in a <buff>; put it in an <on> trigger"
    return None


def _recipient_fault(component: Component, around: Sequence[Component], type_: SkillType) -> str | None:
    event = next((each.event for each in around if isinstance(each, Trigger)), None)
    if _place(around) == Place.BUFF and component.on != Recipient.TARGET:
        return "acts on the buff's bearer; give `on` to the <buff>"
    if component.on == Recipient.OTHER and event in (None, Event.END):
        return 'may have on="other" only in an <on> trigger whose event involves another hero'
    if isinstance(component, BonusDamage) and (type_ != SkillType.ATTACK or component.on != Recipient.TARGET):
        return "is only for the target of an attack skill; use <damage>"
    if isinstance(component, When) and component.test == "damage_above" and event not in (Event.HIT, Event.DAMAGED):
        return "can test damage_above only in an <on> trigger for hit or damaged"
    return None


def placement_fault(component: Component, around: Sequence[Component], type_: SkillType) -> str | None:
    """Why `component` cannot stand inside the containers `around`, outermost first, in a skill of this type."""
    return _nesting_fault(component, around) or _recipient_fault(component, around, type_)
