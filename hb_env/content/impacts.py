"""Flattening a skill's components, at one hero's ranks, into the parts that kernels read."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from hb_env.components import TAGS
from hb_env.components.base import Component, Context
from hb_env.components.buff import Buff
from hb_env.components.heal import Heal
from hb_env.components.trigger import ENDINGS, Trigger
from hb_env.components.values import Scale, state_bits
from hb_env.components.zone import Zone
from hb_env.content import implied
from hb_env.content.game import Game
from hb_env.content.marks import choosing_fields
from hb_env.content.perks import gifts_to
from hb_env.content.professions import ATTRIBUTES
from hb_env.content.skills import Skill
from hb_env.engine.tables import Part
from hb_env.engine.terms import CHANNELS, MAX_PARTS, NOBODY, EffectKind, Event, Recipient, SkillType, Target

Packed = list[tuple[Component, dict[str, float]]]
"""A skill's components in order, each with the fields of its `Part`."""

_BLANK_PART = dict.fromkeys(Part.__annotations__, 0)
_BLANK_ROW = tuple(_BLANK_PART.values())
_NUMBERS = {tag: number for number, tag in enumerate(TAGS)}
_AIM = ("scored_on", "is_on_foes", "around", "radius", "only", "most", "skips_centre")
_FIGHTING = {
    *range(Event.STRIKE, Event.SACRIFICE),
    *range(Event.BLOCK, Event.AIMED_AT),
    Event.THREATENED,
    Event.DAMAGED,
}
"""The events whose other hero is the bearer's foe. That of any other is taken to be the caster's foe."""


@dataclass(frozen=True)
class _Setting:
    """What the containers around a component hand down to it."""

    target: Mapping[str, float]
    """The fields of `_AIM` that say who `on="target"` is, as seen from the skill's own target."""
    level: int = 0
    other_is_foe: bool = True
    inherited: Mapping[str, float] = field(default_factory=dict)


def _kind(type_: SkillType, buff: Buff, is_on_foe: bool) -> EffectKind:
    fits = type_.name in EffectKind.__members__ and (type_ == SkillType.HEX) == is_on_foe
    return EffectKind[type_.name] if fits and not isinstance(buff, Zone) else EffectKind.OTHER


class _Packer:
    def __init__(self, skill: Skill, ranks: Mapping[str, int], game: Game) -> None:
        self._skill, self._ranks, self._game = skill, ranks, game
        self.gifts = gifts_to(skill, ranks, game)
        self.packed: Packed = []

    def _aim(self, component: Component, setting: _Setting) -> Mapping[str, float]:
        on = component.on
        if on == Recipient.TARGET:
            return setting.target
        if on < Recipient.FOES:
            return {"scored_on": on, "is_on_foes": on == Recipient.OTHER and setting.other_is_foe}
        is_at_caster = component.around == Recipient.TARGET and setting.target["scored_on"] == Recipient.CASTER
        return {
            "scored_on": on,
            "is_on_foes": on in (Recipient.FOES, Recipient.OTHER_FOES),
            "around": Recipient.CASTER if is_at_caster else component.around,
            "radius": self._game.length(str(component.within)),
            "only": state_bits(component.only),
            "most": component.most,
            "skips_centre": on >= Recipient.OTHER_FOES,
        }

    def _context(self, component: Component) -> Context:
        rank = self._ranks.get(component.scale or self._skill.attribute or "", 0)
        return Context(
            value=lambda value: value.at(rank) if isinstance(value, Scale) else value,
            attribute=lambda name: ATTRIBUTES[name].id,
            weapon=list(self._game.weapons).index,
            length=self._game.length,
            skills=choosing_fields,
            earlier=self.packed,
        )

    def add(self, component: Component, setting: _Setting) -> dict[str, float]:
        aim = self._aim(component, setting)
        part: dict[str, float] = {
            "component": _NUMBERS[component.tag],
            "role": component.role,
            "channel": component.reports_to(),
            "index": len(self.packed),
            "level": setting.level,
            "recipient": component.on,
            "is_drawback": component.is_drawback(bool(aim["is_on_foes"])),
            **aim,
            **setting.inherited,
            **component.pack(self._context(component)),
        }
        if isinstance(component, Buff):
            part["option"] = _kind(self._skill.type, component, bool(aim["is_on_foes"]))
            part["duration_s"] *= self.gifts.duration if component.duration else 1
        if isinstance(component, Trigger):
            part["is_apart"] = component.event in ENDINGS or not setting.level
            part["recipient"] = component.on if setting.level else NOBODY
        self.packed.append((component, part))
        inside = _inside(component, part, setting)
        for child in component.children:
            self.add(child, inside)
        if isinstance(component, Buff) and not component.duration:
            self.add(implied.upkeep(self._skill), inside)["recipient"] = NOBODY
        part["end"] = len(self.packed)
        return part


def _inside(container: Component, part: dict[str, float], setting: _Setting) -> _Setting:
    level = setting.level + 1
    if isinstance(container, Buff):
        duration_s, uses = part.get("limit") or part["duration_s"], part.get("uses", 0)
        inherited = {
            "duration_s": duration_s,
            "uses": uses,
            "life_s": min(duration_s, container.use_s() * max(uses, 1)),
        }
        return _Setting({key: part.get(key, 0) for key in _AIM}, level, inherited=inherited)
    if isinstance(container, Trigger) and setting.level:
        inherited = {**setting.inherited, "is_deferred": True, "event": part["event"]}
        other_is_foe = container.event not in _FIGHTING or not part["is_on_foes"]
        return _Setting(setting.target, level, other_is_foe, inherited)
    return replace(setting, level=level)


def _mark_plain(packed: Packed) -> None:
    may_harm = False
    for _, part in packed:
        is_harmful = bool(part["is_drawback"] or part.get("is_payoff"))
        is_special = is_harmful or part.get("is_apart") or (may_harm and part.get("is_deferred"))
        part["is_plain"], may_harm = part["scored_on"] == Recipient.TARGET and not is_special, may_harm or is_harmful


def pack_parts(skill: Skill, ranks: Mapping[str, int], game: Game) -> Packed:
    packer = _Packer(skill, ranks, game)
    outermost = _Setting({"scored_on": Recipient.TARGET, "is_on_foes": skill.properties.target == Target.FOE})
    for cost in implied.costs(skill, game):
        packer.add(cost, outermost)["is_apart"] = True
    for component in (*skill.impact, *implied.energy_for_allies(skill, packer.gifts)):
        packer.add(component, outermost)
    if packer.gifts.healing:
        packer.add(Heal.model_construct(amount=Scale((packer.gifts.healing,))), outermost)["option"] = True
    _mark_plain(packer.packed)
    return packer.packed


def channel_sizes(packed: Packed) -> list[float]:
    """The plain size of a skill's effects in each channel, from 0 to 1."""
    sizes = [0.0] * CHANNELS
    for component, part in packed:
        if not component.children and not part["is_drawback"]:
            sizes[int(part["channel"])] += component.size(part) / component.large
    return [min(size, 1.0) for size in sizes]


def impact_row(skill: Skill, ranks: Mapping[str, int], game: Game) -> tuple[Any, ...]:
    """An `Impact`, as NumPy takes it."""
    packed, costs = pack_parts(skill, ranks, game), len(list(implied.costs(skill, game)))
    parts = [tuple((_BLANK_PART | part).values()) for _, part in packed]
    events = {1 << each.event for each, part in packed if isinstance(each, Trigger) and not part["level"]}
    return channel_sizes(packed), len(parts), costs, sum(events), parts + [_BLANK_ROW] * (MAX_PARTS - len(parts))
