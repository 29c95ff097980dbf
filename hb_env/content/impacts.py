"""Flattening a skill's components, at one hero's ranks, into the parts that kernels read."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from hb_env.components import TAGS
from hb_env.components.base import Component, Context
from hb_env.components.buff import Buff
from hb_env.components.heal import Heal
from hb_env.components.trigger import Trigger
from hb_env.components.values import Scale
from hb_env.content.game import Game
from hb_env.content.professions import ATTRIBUTES
from hb_env.content.skills import Skill
from hb_env.engine.tables import Part
from hb_env.engine.terms import CHANNELS, MAX_PARTS, EffectKind, Recipient, SkillType, Target

Packed = list[tuple[Component, dict[str, float]]]
"""A skill's components in order, each with the fields of its `Part`."""

_BLANK_PART = dict.fromkeys(Part.__annotations__, 0.0)
_NUMBERS = {tag: number for number, tag in enumerate(TAGS)}
_KINDS_ON_ALLIES = {
    SkillType.ENCHANTMENT: EffectKind.ENCHANTMENT,
    SkillType.STANCE: EffectKind.STANCE,
    SkillType.GLYPH: EffectKind.GLYPH,
    SkillType.PREPARATION: EffectKind.PREPARATION,
}
_KINDS_ON_FOES = {SkillType.HEX: EffectKind.HEX}


@dataclass(frozen=True)
class _Setting:
    """What the containers around a component hand down to it."""

    target_is_foe: bool
    level: int = 0
    target: Mapping[str, float] = field(default_factory=lambda: {"scored_on": Recipient.TARGET, "radius": 0.0})
    """Who `on="target"` is, as seen from the skill's own target."""
    inherited: Mapping[str, float] = field(default_factory=dict)


class _Packer:
    def __init__(self, skill: Skill, ranks: Mapping[str, int], game: Game) -> None:
        self._skill, self._ranks, self._game = skill, ranks, game
        self.packed: Packed = []

    def add(self, component: Component, setting: _Setting) -> None:
        on = component.on
        is_foe = setting.target_is_foe if on == Recipient.TARGET else on in (Recipient.OTHER, Recipient.FOES)
        aim = {"scored_on": on, "radius": self._game.length(component.within) if component.within else 0.0}
        rank = self._ranks.get(component.scale or self._skill.attribute or "", 0)
        part: dict[str, float] = {
            "component": _NUMBERS[component.tag],
            "role": component.role,
            "channel": component.reports_to(),
            "index": len(self.packed),
            "level": setting.level,
            "recipient": on,
            "is_drawback": not component.children and component.is_helpful() == is_foe,
            **(setting.target if on == Recipient.TARGET else aim),
            **setting.inherited,
            **component.pack(Context(lambda scale: scale.at(rank), lambda name: ATTRIBUTES[name].id, self.packed)),
        }
        if isinstance(component, Buff):
            part["option"] = (_KINDS_ON_FOES if is_foe else _KINDS_ON_ALLIES).get(self._skill.type, EffectKind.OTHER)
        self.packed.append((component, part))
        if component.children:
            inside = _inside(component, part, setting, is_foe)
            for child in component.children:
                self.add(child, inside)
        part["end"] = len(self.packed)


def _inside(container: Component, part: dict[str, float], setting: _Setting, is_foe: bool) -> _Setting:
    level = setting.level + 1
    if isinstance(container, Buff):
        bearer = {key: part[key] for key in ("scored_on", "radius")}
        return _Setting(is_foe, level, bearer, {key: part.get(key, 0) for key in ("duration_s", "uses")})
    if isinstance(container, Trigger):
        return replace(
            setting, level=level, inherited={**setting.inherited, "is_deferred": True, "event": part["event"]}
        )
    return replace(setting, level=level)


def added_healing(skill: Skill, ranks: Mapping[str, int], game: Game) -> float:
    """What attributes heal by themselves, when a spell of their profession is cast on an ally."""
    if not skill.is_spell or skill.properties.target == Target.FOE:
        return 0.0
    return sum(
        perks.healing * ranks.get(name, 0)
        for name, perks in game.attributes.items()
        if ATTRIBUTES[name].profession == skill.profession
    )


def pack_parts(skill: Skill, ranks: Mapping[str, int], game: Game) -> Packed:
    components = list(skill.impact)
    if healing := added_healing(skill, ranks, game):
        components.append(Heal.model_construct(amount=Scale((healing,))))
    packer, outermost = _Packer(skill, ranks, game), _Setting(skill.properties.target == Target.FOE)
    for component in components:
        packer.add(component, outermost)
    return packer.packed


def channel_sizes(packed: Packed) -> list[float]:
    """The plain size of a skill's effects in each channel, from 0 to 1."""
    sizes = [0.0] * CHANNELS
    for component, part in packed:
        if not component.children and not part["is_drawback"]:
            sizes[int(part["channel"])] += component.size(part) / component.large
    return [min(size, 1.0) for size in sizes]


def impact_row(packed: Packed) -> tuple[Any, ...]:
    """An `Impact`, as NumPy takes it."""
    parts = [tuple((_BLANK_PART | part).values()) for _, part in packed]
    return channel_sizes(packed), len(parts), parts + [tuple(_BLANK_PART.values())] * (MAX_PARTS - len(parts))
