"""Where in a skill each component may stand."""

from collections.abc import Iterator, Sequence

from hb_env.components.base import Component, Place
from hb_env.components.bonus_damage import BonusDamage
from hb_env.components.buff import Buff
from hb_env.components.counts import Count, Counting
from hb_env.components.for_each import ForEach
from hb_env.components.hinder import Hinder
from hb_env.components.renew import Renew
from hb_env.components.resurrect import Resurrect
from hb_env.components.spend import Spend
from hb_env.components.strike import Strike
from hb_env.components.trigger import OWN_EVENTS, Trigger
from hb_env.components.when import Test, When
from hb_env.components.zone import Zone
from hb_env.content.implied import MAX_IMPLIED
from hb_env.content.skills import Properties
from hb_env.engine.terms import MAX_PARTS, Event, Recipient, Role, SkillType, Target

MAX_COMPONENTS = MAX_PARTS - MAX_IMPLIED
"""In one skill's file."""
MAX_NESTING = 4
"""Containers around one component."""

PLACE_NAMES = {Place.IMPACT: "outside any <buff>", Place.BUFF: "in a <buff>", Place.TRIGGER: "in an <on> trigger"}
_ZONE_EVENTS = (Event.ENTER, Event.PULSE, Event.END)
_WITH_DAMAGE = (Event.HIT, Event.CRITICAL, Event.STRUCK, Event.THREATENED, Event.DAMAGED)
_STARTS = (Event.SKILL_START, Event.SPELL_START, Event.AIMED_AT)
_COMPLETIONS = (Event.SKILL, Event.SPELL, Event.TARGETED)


def is_container(component: Component | type[Component]) -> bool:
    return component.role != Role.WORTH


def _labels(events: Sequence[Event]) -> str:
    return f"{', '.join(each.label for each in events[:-1])} or {events[-1].label}"


class _Position:
    """A component's surroundings."""

    def __init__(self, around: Sequence[Component], properties: Properties) -> None:
        self.around, self.properties = around, properties
        self.buff = next((each for each in around if isinstance(each, Buff)), None)
        self.event = next((each.event for each in around if isinstance(each, Trigger)), None)
        self.place = Place.TRIGGER if self.event else Place.BUFF if self.buff else Place.IMPACT
        self.buff_event = self.event if self.buff else None
        self.is_attack = properties.type == SkillType.ATTACK


def _nesting_faults(component: Component, at: _Position) -> Iterator[str]:
    if at.place not in component.stands_in:
        yield f"stands {' or '.join(PLACE_NAMES[each] for each in component.stands_in)}, not {PLACE_NAMES[at.place]}"
    if is_container(component) and len(at.around) >= MAX_NESTING:
        yield f"is nested deeper than the limit of {MAX_NESTING} containers"
    for count in (each for each in at.around if isinstance(each, ForEach)):
        if isinstance(component, ForEach):
            yield "cannot stand in a <for_each>"
        if isinstance(component, Buff) and ("percent" in count.model_fields_set or count.count == Count.ENERGY_LOST):
            yield "cannot stand in a <for_each> whose count may not be whole"
    if isinstance(component, Buff) and (component.duration is None) != bool(at.properties.upkeep):
        yield "needs a `duration`, unless the skill has `upkeep`, and then takes none"
    if isinstance(component, Buff) and component.until == Event.ENTER and not isinstance(component, Zone):
        yield 'cannot have until="enter", which is for a <zone>'
    if isinstance(component, Spend | Renew) and not at.buff:
        yield "stands in a trigger of a <buff>"


def _trigger_faults(trigger: Trigger, at: _Position) -> Iterator[str]:
    if at.around and at.around[-1] is not at.buff:
        yield f"cannot stand in a <{at.around[-1].tag}>"
    if trigger.on != Recipient.TARGET:
        yield "acts on the buff's bearer; give `on` to the <buff>"
    if not at.buff and (not at.is_attack or trigger.event not in OWN_EVENTS or trigger.skills):
        yield f"stands in a <buff>, unless it is for an attack skill's own {_labels(list(OWN_EVENTS))}"
    if isinstance(at.buff, Zone) and trigger.event not in _ZONE_EVENTS:
        yield f"in a <zone> is for {_labels(_ZONE_EVENTS)}"
    if trigger.event == Event.ENTER and not isinstance(at.buff, Zone):
        yield "can be for enter only in a <zone>"


def _counting_faults(component: Counting, at: _Position) -> Iterator[str]:
    count, test = component.count or Count.CONDITION, component.meaning.kind if isinstance(component, When) else None
    if at.place == Place.BUFF and count >= Count.ENERGY_LOST:
        yield f"cannot count {count.label} directly in a <buff>; put it in an <on> trigger"
    if at.place == Place.BUFF and test is not None and test >= Test.CHANCE:
        yield "tests an event, and so cannot stand directly in a <buff>; put it in an <on> trigger"
    if count in (Count.SECOND, Count.USE) and not at.buff:
        yield f"can count {count.label} only in a <buff>"
    if count == Count.ENERGY_LOST and test is not None:
        yield 'is judged before any energy is lost; use <for_each count="energy_lost" limit="1">'
    if (test == Test.DAMAGE_ABOVE or count == Count.DAMAGE) and at.buff_event not in _WITH_DAMAGE:
        what = "test damage_above" if test == Test.DAMAGE_ABOVE else "count damage"
        yield f"can {what} only in an <on> trigger for {_labels(_WITH_DAMAGE)}"


def _recipient_faults(component: Component, at: _Position) -> Iterator[str]:
    on, target = component.on, at.properties.target
    if (
        at.place == Place.BUFF
        and on != Recipient.TARGET
        and not (isinstance(component, When) and on == Recipient.CASTER)
    ):
        yield "acts on the buff's bearer; give `on` to the <buff>"
    if Recipient.OTHER in (on, component.around) and not (at.buff_event and at.buff_event <= Event.EFFECT_LOST):
        yield 'may have on="other" only in an <on> trigger whose event involves another hero'
    if on == Recipient.BOTH and (target == Target.FOE or at.buff):
        yield 'may have on="both" only outside any <buff>, in a skill for an ally'
    is_struck = on == (Recipient.OTHER if at.buff else Recipient.TARGET)
    if isinstance(component, Strike) and not (is_struck and at.event == Event.STRIKE):
        yield 'stands in a trigger for strike, and in a <buff> needs on="other"'
    is_in_strike = at.event == Event.STRIKE or (at.is_attack and at.place == Place.IMPACT)
    if isinstance(component, BonusDamage) and not (is_struck and is_in_strike):
        yield 'is only for the target of an attack skill, or on="other" in a buff\'s trigger for strike; use <damage>'
    if isinstance(component, Hinder) and at.buff_event not in (events := _STARTS if component.delay else _COMPLETIONS):
        yield f"stands in a buff's trigger for {_labels(events)}"
    if isinstance(component, Resurrect) and (target != Target.DEAD_ALLY or on != Recipient.TARGET):
        yield 'is for the target of a skill with target="dead_ally"'
    if isinstance(component, Resurrect) and any(each.on != Recipient.CASTER for each in at.around):
        yield 'has a container around it that needs on="caster", since the dead are not tested or counted on'


def placement_fault(component: Component, around: Sequence[Component], properties: Properties) -> str | None:
    """Why `component` cannot stand inside the containers `around`, outermost first, in a skill of this kind."""
    at = _Position(around, properties)
    faults = [
        *_nesting_faults(component, at),
        *(_trigger_faults(component, at) if isinstance(component, Trigger) else ()),
        *(_counting_faults(component, at) if isinstance(component, Counting) else ()),
        *_recipient_faults(component, at),
    ]
    return faults[0] if faults else None
