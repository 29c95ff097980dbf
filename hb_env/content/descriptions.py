"""A skill in words, made from its components' own phrases."""

from collections.abc import Mapping, Sequence
from typing import TypeGuard

from hb_env.components.base import Component
from hb_env.components.buff import Buff
from hb_env.components.for_each import ForEach
from hb_env.components.trigger import OWN_EVENTS, Trigger
from hb_env.components.values import Scale, state_phrase
from hb_env.components.when import When
from hb_env.engine.terms import TEAM_SIZE, Event, Recipient

_RECIPIENTS = {
    Recipient.CASTER: "the caster",
    Recipient.OTHER: "the other hero",
    Recipient.BOTH: "the caster too",
    Recipient.FOES: "foes",
    Recipient.ALLIES: "allies",
    Recipient.OTHER_FOES: "other foes",
    Recipient.OTHER_ALLIES: "other allies",
}
_CENTRES = {
    Recipient.CASTER: " of the caster",
    Recipient.OTHER: " of the other hero",
    Recipient.BOTH: " of it or the caster",
}


def _recipients(component: Component) -> str:
    if component.on < Recipient.FOES:
        return _RECIPIENTS[component.on]
    most = f"up to {component.most} " * (component.most < TEAM_SIZE)
    where = f"within {str(component.within).replace('_', ' ')} range{_CENTRES.get(component.around, '')}"
    state = f", each that {state_phrase(component.only)}" if component.only else ""
    return f"{most}{_RECIPIENTS[component.on]} {where}{state}"


def _as_rate(component: Component) -> Component:
    """A count at 500%, around an amount of 1, reads better as 5 for each."""
    if not isinstance(component, ForEach) or [str(dict(each).get("amount")) for each in component.children] != ["1"]:
        return component
    rate = Scale(tuple(value / 100 for value in component.percent.values))
    child = component.children[0].model_copy(update={"amount": rate})
    return component.model_copy(update={"percent": Scale((100,)), "children": (child,)})


def _clause(component: Component, is_outermost: bool = False) -> str:
    notes = []
    if component.on != Recipient.TARGET:
        notes.append(_recipients(component))
    if component.scale:
        notes.append(f"by {component.scale}")
    component = _as_rate(component)
    phrase, inside = component.phrase(), component.children
    if is_outermost and isinstance(component, Trigger):
        phrase = OWN_EVENTS[component.event]
    if _is_delay(component):
        phrase, inside = f"after {component.duration} s, or on ending sooner", inside[0].children
    text = phrase + (f" ({', '.join(notes)})" if notes else "")
    return f"{text}: {_joined(inside)}" if inside else text


def _is_delay(component: Component) -> TypeGuard[Buff]:
    """A buff that does nothing until it ends."""
    events = [isinstance(each, Trigger) and each.event for each in component.children]
    return type(component) is Buff and bool(component.duration) and not component.until and events == [Event.END]


def _lasts(component: Component) -> bool:
    return isinstance(component, Buff) or any(map(_lasts, component.children))


def _clauses(components: Sequence[Component], is_outermost: bool = False) -> list[str]:
    """What follows a buff is marked, or it would be read as a part of that."""
    return [
        "at once: " * (any(map(_lasts, components[:position])) and not _lasts(each)) + _clause(each, is_outermost)
        for position, each in enumerate(components)
    ]


def _joined(components: Sequence[Component]) -> str:
    """Brackets show where a container ends, if something follows it."""
    *firsts, last = _clauses(components)
    closed = [f"[{text}]" if each.children else text for each, text in zip(components, firsts, strict=False)]
    return ", ".join([*closed, last])


def _at_ranks(component: Component, ranks: Mapping[str, int], attribute: str | None) -> Component:
    rank = ranks.get(component.scale or attribute or "", 0)
    constants: dict[str, object] = {
        key: Scale((value.at(rank),)) for key, value in component if isinstance(value, Scale)
    }
    children = tuple(_at_ranks(child, ranks, attribute) for child in component.children)
    if isinstance(component, When) and component.meaning.top:
        constants["value"] = f"{component.threshold().at(rank):g}"
    return component.model_copy(update={**constants, "scale": None, "children": children})


def sentences(impact: Sequence[Component], attribute: str | None, ranks: Mapping[str, int] | None) -> list[str]:
    return _clauses(
        [each if ranks is None else _at_ranks(each, ranks, attribute) for each in impact], is_outermost=True
    )
