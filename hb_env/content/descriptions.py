"""A skill in words, made from its components' own phrases."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from hb_env.components.base import Component
from hb_env.components.values import Scale
from hb_env.engine.terms import Recipient, SkillType

if TYPE_CHECKING:
    from hb_env.content.skills import Skill

_RECIPIENTS = {
    Recipient.CASTER: "the caster",
    Recipient.OTHER: "the other hero",
    Recipient.FOES: "foes",
    Recipient.ALLIES: "allies",
}


def _clause(component: Component) -> str:
    notes = []
    if component.on != Recipient.TARGET:
        within = f" within {component.within.replace('_', ' ')} range" if component.within else ""
        notes.append(_RECIPIENTS[component.on] + within)
    if component.scale:
        notes.append(f"by {component.scale}")
    text = component.phrase() + (f" ({', '.join(notes)})" if notes else "")
    return f"{text}: {_clauses(component.children)}" if component.children else text


def _clauses(components: Sequence[Component]) -> str:
    """Brackets show where a container ends, if something follows it."""
    last = len(components) - 1
    return ", ".join(
        f"[{_clause(each)}]" if each.children and position < last else _clause(each)
        for position, each in enumerate(components)
    )


def _at_ranks(component: Component, ranks: Mapping[str, int], attribute: str | None) -> Component:
    rank = ranks.get(component.scale or attribute or "", 0)
    constants = {key: Scale((value.at(rank),)) for key, value in component if isinstance(value, Scale)}
    children = tuple(_at_ranks(child, ranks, attribute) for child in component.children)
    return component.model_copy(update={**constants, "scale": None, "children": children})


def describe(skill: "Skill", ranks: Mapping[str, int] | None) -> str:
    properties = skill.properties
    sentences = [_clause(each if ranks is None else _at_ranks(each, ranks, skill.attribute)) for each in skill.impact]
    if skill.type == SkillType.ATTACK:
        sentences.insert(0, f"a {properties.weapon or 'weapon'} hit")
    elif properties.weapon:
        sentences.insert(0, f"needs a {properties.weapon}{' weapon' * (properties.weapon == 'melee')}")
    if properties.spends_all:
        sentences.append("spends all adrenaline")
    return " ".join(f"{each[0].upper()}{each[1:]}." for each in sentences).replace("A axe", "An axe")
