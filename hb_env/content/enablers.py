"""What a skill needs of the other skills on its bar, and what it gives them. Its name plays no part."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from hb_env.components.alter import Alter
from hb_env.components.attack_speed import AttackSpeed
from hb_env.components.base import Component
from hb_env.components.buff import Buff
from hb_env.components.condition import Inflict
from hb_env.components.counts import Count, Counting
from hb_env.components.knock_down import KnockDown
from hb_env.components.overcast import Overcast
from hb_env.components.values import alternatives
from hb_env.components.when import When
from hb_env.content.game import Game
from hb_env.content.marks import describes
from hb_env.content.skills import Skill
from hb_env.engine.terms import Chain, Condition, Event, Recipient, SkillType, Target


class _Side(Enum):
    FOE = auto()
    SELF = auto()
    ALLY = auto()


# The states that skills bring about, and what each is called.
_OF_FOES = {each.label: each.label for each in Condition} | {
    "has_condition": "a condition",
    "hexed": "a hex",
    "knocked_down": "a knock-down",
}
_OF_SELF = {
    "enchanted": "an enchantment",
    "in_stance": "a stance",
    "has_weapon_spell": "a weapon spell",
    "holding_item": "an item",
    "overcast": "overcast",
}
_COMMON = {_OF_FOES["has_condition"], _OF_FOES["hexed"], _OF_FOES["knocked_down"], _OF_SELF["enchanted"]}
_LINKS = {Chain.LEAD: "a lead attack", Chain.OFF_HAND: "an off-hand attack", Chain.DUAL: "a dual attack"}
_STATE_OF_TYPE = {
    SkillType.HEX: "hexed",
    SkillType.ENCHANTMENT: "enchanted",
    SkillType.STANCE: "in_stance",
    SkillType.WEAPON_SPELL: "has_weapon_spell",
    SkillType.ITEM: "holding_item",
}
_STATE_OF_COUNT = {
    Count.CONDITION: "has_condition",
    Count.HEX: "hexed",
    Count.ENCHANTMENT: "enchanted",
    Count.OVERCAST: "overcast",
}
_STATES = {_Side.FOE: _OF_FOES, _Side.SELF: _OF_SELF, _Side.ALLY: {"has_weapon_spell": _OF_SELF["has_weapon_spell"]}}
_OWN_ATTACKS = (Event.STRIKE, Event.ATTACK, Event.HIT, Event.CRITICAL, Event.MISS, Event.BLOCKED)
_OWN_SKILLS = (Event.SKILL_START, Event.SPELL_START, Event.SKILL, Event.SPELL, Event.EFFECT_LOST, *_OWN_ATTACKS)


class Need(NamedTuple):
    """Another skill that gives one of `states`, if there are any, and that the words `skills` describe."""

    states: frozenset[str] = frozenset()
    skills: str | None = None

    def __str__(self) -> str:
        return (" or ".join(sorted(self.states)) or "a skill") + (f" ({self.skills})" if self.skills else "")

    @property
    def is_common(self) -> bool:
        """Whether most fights meet it now and then without any help from the bar."""
        return self == _ATTACKS or (not self.skills and not self.states.isdisjoint(_COMMON))


_ATTACKS = Need(skills="attack")


class _Clause(NamedTuple):
    """One thing that a skill does for its side."""

    needs: tuple[Need, ...]
    gives: frozenset[str]
    weapons: frozenset[str]


@dataclass(frozen=True, eq=False)
class Ties:
    """How a skill depends on its bar."""

    skill: Skill
    clauses: tuple[_Clause, ...]
    needs: tuple[Need, ...]
    """Without each of them, some of it does nothing."""
    vital: frozenset[Need]
    """Without each of these, all of it does nothing."""
    weapons: frozenset[str]
    """Those with which it works. One that asks for a shield works with any that leaves a hand free."""

    @property
    def is_idle(self) -> bool:
        """Whether it does nothing for its side on any bar."""
        return not self.clauses

    @property
    def is_for_attackers(self) -> bool:
        """Whether it is an attack, helps attacks, or is paid for by them."""
        return self.skill.type == SkillType.ATTACK or _ATTACKS in self.needs or bool(self.skill.properties.adrenaline)

    @property
    def resurrects(self) -> bool:
        return self.skill.properties.target == Target.DEAD_ALLY

    def ways_to_meet(self, need: Need) -> list[tuple[Need, ...]]:
        """For each of its clauses that meets `need`, what that needs in turn."""
        if need.skills and not describes(need.skills, self.skill.marks, self.skill.attribute):
            return []
        return [each.needs for each in self.clauses if not need.states or not need.states.isdisjoint(each.gives)]

    def clashes(self, other: "Ties") -> bool:
        """A held item makes attacks miss, and one resurrection is enough."""
        types = {self.skill.type, other.skill.type}
        return types == {SkillType.ITEM, SkillType.ATTACK} or (self.resurrects and other.resurrects)


def lead_up(need: Need, bar: Sequence[Ties]) -> list[Ties] | None:
    """Skills of `bar` that meet the need when they are used in this order; None if there are none."""
    for giver in bar:
        for way in giver.ways_to_meet(need):
            earlier = [lead_up(each, [other for other in bar if other is not giver]) for each in way]
            if None not in earlier:
                return [*(each for steps in earlier for each in steps or ()), giver]
    return None


def unmet(bar: Sequence[Ties]) -> list[tuple[Ties, Need]]:
    """Each need of a skill that the others do not meet."""
    return [
        (ties, need)
        for ties in bar
        for need in ties.needs
        if lead_up(need, [other for other in bar if other is not ties]) is None
    ]


def _side(on: Recipient, of_target: _Side) -> _Side:
    if on == Recipient.TARGET:
        return of_target
    if on == Recipient.OTHER:
        return _Side.ALLY if of_target == _Side.FOE else _Side.FOE
    if on in (Recipient.FOES, Recipient.OTHER_FOES):
        return _Side.FOE
    return _Side.SELF if on in (Recipient.CASTER, Recipient.BOTH) else _Side.ALLY


def _of_states(states: str | None, side: _Side, skills: str | None = None) -> list[Need]:
    """None if one of the alternatives, such as `moving`, comes about by itself."""
    names = [_STATES[side].get(each, "") for each in alternatives(states or "")]
    return [Need(frozenset(names), skills)] if all(names) else []


def _needs(component: Component, side: _Side) -> list[Need]:
    is_own = side == _Side.SELF
    if isinstance(component, When) and component.test != component.name_of_test:
        return []
    if isinstance(component, Counting) and component.count is not None:
        if component.count in _STATE_OF_COUNT:
            return _of_states(_STATE_OF_COUNT[component.count], side, component.skills)
        if component.count in (Count.FOE, Count.OTHER_FOE):
            return _of_states(component.only, _Side.FOE)
        return [Need(skills=component.skills)] if is_own and component.skills else []
    if isinstance(component, When):
        if component.test == "attribute":
            return [Need(skills=component.value)] if is_own else []
        return _of_states(component.value if component.test == "is" else component.value or component.test, side)
    event, skills = getattr(component, "event", None), getattr(component, "skills", None)
    if is_own and skills and (isinstance(component, Alter) or event in _OWN_SKILLS):
        return [Need(skills=skills)]
    if is_own and (isinstance(component, AttackSpeed) or event in _OWN_ATTACKS):
        return [_ATTACKS]
    return _of_states(component.only, side) if side == _Side.FOE else []


def _gives(component: Component, side: _Side) -> set[str]:
    if isinstance(component, Inflict) and side == _Side.FOE:
        return {component.name.label, _OF_FOES["has_condition"]}
    if isinstance(component, KnockDown) and side == _Side.FOE:
        return {_OF_FOES["knocked_down"]}
    return {_OF_SELF["overcast"]} if isinstance(component, Overcast) and side == _Side.SELF else set()


class _Reader:
    def __init__(self, skill: Skill, game: Game) -> None:
        self._skill, self._weapons = skill, game.weapons

    def _passing(self, test: When, side: _Side, is_own_attack: bool) -> set[str]:
        """The caster's weapons with which a test can hold."""
        holds = {
            "wielding": side == _Side.SELF and {str(test.value).lower()},
            "melee": is_own_attack and {name for name, each in self._weapons.items() if each.is_melee},
            "physical": is_own_attack and {name for name, each in self._weapons.items() if each.attribute},
        }.get(test.name_of_test)
        if not holds:
            return set(self._weapons)
        return holds if test.test == test.name_of_test else self._weapons.keys() - holds

    def clauses(self, components: Sequence[Component], of_target: _Side, outer: _Clause) -> Iterator[_Clause]:
        for each in components:
            side = _side(each.on, of_target)
            needs, gives, weapons = (*outer.needs, *_needs(each, side)), outer.gives | _gives(each, side), outer.weapons
            if isinstance(each, When):
                weapons &= self._passing(each, side, _ATTACKS in needs)
            if isinstance(each, Buff) and self._skill.properties.target != Target.OTHER_ALLY:
                state = _STATE_OF_TYPE.get(self._skill.type, "")
                gives |= {name for key, name in (_OF_FOES if side == _Side.FOE else _OF_SELF).items() if key == state}
            clause = _Clause(needs, gives, weapons)
            if each.children:
                yield from self.clauses(each.children, side if isinstance(each, Buff) else of_target, clause)
            elif each.on == Recipient.OTHER or not each.is_drawback(side == _Side.FOE) or gives - outer.gives:
                yield clause

    def whole(self) -> _Clause:
        """What holds for all of the skill."""
        properties = self._skill.properties
        needs = _of_states(properties.needs, _Side.FOE)
        needs += [Need(frozenset([_LINKS[properties.followed]]))] if properties.followed else []
        gives = {_LINKS.get(properties.chain or Chain.NONE), _OF_SELF["overcast"] if properties.overcast else None}
        weapons = (
            name
            for name, each in self._weapons.items()
            if properties.weapon in (None, name, each.is_melee and "melee", each.hands == 1 and "shield")
        )
        return _Clause(tuple(needs), frozenset(filter(None, gives)), frozenset(weapons))


def ties_of(skill: Skill, game: Game) -> Ties:
    reader = _Reader(skill, game)
    whole, side = reader.whole(), {Target.FOE: _Side.FOE, Target.SELF: _Side.SELF}.get(skill.properties.target)
    clauses = [*[whole] * (skill.type == SkillType.ATTACK), *reader.clauses(skill.impact, side or _Side.ALLY, whole)]
    alone = Ties(skill, tuple(clauses), (), frozenset(), whole.weapons)
    lasting = {_OF_FOES["hexed"], *_OF_SELF.values()}

    def is_left_to_others(need: Need) -> bool:
        """A skill that counts buffs of its own kind counts its own."""
        if need == _ATTACKS:
            return skill.type != SkillType.ATTACK
        return lasting.isdisjoint(need.states) or not any(way in ((), (need,)) for way in alone.ways_to_meet(need))

    clauses = [each._replace(needs=tuple(filter(is_left_to_others, each.needs))) for each in clauses]
    needs = tuple(dict.fromkeys(need for each in clauses for need in each.needs))
    vital = frozenset(need for need in needs if need != _ATTACKS and all(need in each.needs for each in clauses))
    # A clause that names one weapon says which the skill is for.
    named = [each.weapons for each in clauses if len(each.weapons) == 1]
    weapons = frozenset().union(*(named or (each.weapons for each in clauses))) or whole.weapons
    return Ties(skill, tuple(clauses), needs, vital, weapons)
