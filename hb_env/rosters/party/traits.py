"""What a skill is made of, as far as building parties goes. Its name and id play no part."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from hb_env.components.base import Component
from hb_env.components.condition import Inflict
from hb_env.content.builds import TOP_BOUGHT_RANK, Build
from hb_env.content.game import Game
from hb_env.content.impacts import channel_sizes, pack_parts
from hb_env.content.kits import is_equipped
from hb_env.content.skills import Skill
from hb_env.engine.terms import Channel, Recipient, SkillType, Target, Term

# What the opponent must bring for a component to have any use, by the component's kind and where it lands.
_NEEDS_ON_FOES = {
    "remove enchantment": "enchantments",
    "when enchanted": "enchantments",
    "for_each enchantment": "enchantments",
    "when casting_spell": "spells",
    "on spell": "spells",
    "on spell_start": "spells",
}
_NEEDS_ON_ALLIES = {
    "remove hex": "hexes",
    "when hexed": "hexes",
    "for_each hex": "hexes",
    "remove condition": "conditions",
    "when has_condition": "conditions",
    "for_each condition": "conditions",
    "block spell": "spells",
    "block attack_skill": "attack skills",
    "on block_skill": "attack skills",
}
THREATS = frozenset({*_NEEDS_ON_FOES.values(), *_NEEDS_ON_ALLIES.values()})
_THREAT_OF_TYPE = {SkillType.HEX: "hexes", SkillType.ENCHANTMENT: "enchantments", SkillType.ATTACK: "attack skills"}


@dataclass(frozen=True)
class Traits:
    skill: Skill
    marks: Counter[str]
    """Its kinds of component, both broadly ("condition: damage") and exactly ("condition Burning")."""
    sizes: tuple[float, ...]
    """How much it does in each channel at rank 12, from 0 to 1."""
    channels: frozenset[Channel]
    """What it is for: those with at least half the size of its largest effect, and damage if it is an attack."""
    weapons: frozenset[str]
    """Those that it can be used with, counting a shield wherever a hand is free."""
    threats: frozenset[str]
    """Those of `THREATS` that it brings."""


def _kind(component: Component) -> str:
    """The tag and its choices, without any figure."""
    choices = [value for key, value in component if key not in Component.model_fields]
    words = [each.label if isinstance(each, Term) else each for each in choices if isinstance(each, Term | str)]
    return " ".join([component.tag, *words[:1]])


def traits_of(skill: Skill, game: Game) -> Traits:
    sizes = channel_sizes(pack_parts(skill, dict.fromkeys(skill.attributes, TOP_BOUGHT_RANK), game))
    marks = Counter(_kind(each) for each in skill.components)
    marks.update(f"{each.tag}: {each.reports_to().label}" for each in skill.components)
    marks.update({"area" for each in skill.components if each.on >= Recipient.FOES})
    holders = [Build(primary="Warrior", weapon=name, shield=each.hands == 1) for name, each in game.weapons.items()]
    threats = {
        _THREAT_OF_TYPE.get(skill.type),
        "spells" if skill.is_spell else None,
        *("conditions" for each in skill.components if isinstance(each, Inflict)),
    }
    main = {channel for channel in Channel if sizes[channel] and sizes[channel] >= max(sizes) / 2}
    return Traits(
        skill,
        marks,
        tuple(sizes),
        frozenset(main | {Channel.DAMAGE} if skill.type == SkillType.ATTACK else main),
        frozenset(str(holder.weapon) for holder in holders if is_equipped(skill, holder, game)),
        THREATS.intersection(threats),
    )


def unmet_needs(skill: Skill, threats: frozenset[str]) -> set[str]:
    """What an opponent with these `threats` lacks, if that leaves the skill no use at all; else nothing."""
    if skill.type == SkillType.ATTACK:
        return set()
    return _unmet(skill.impact, skill.properties.target == Target.FOE, threats)


def _unmet(components: Iterable[Component], target_is_foe: bool, threats: frozenset[str]) -> set[str]:
    lacking: set[str] = set()
    for each in components:
        is_foe = target_is_foe if each.on == Recipient.TARGET else each.on in (Recipient.OTHER, Recipient.FOES)
        need = (_NEEDS_ON_FOES if is_foe else _NEEDS_ON_ALLIES).get(_kind(each))
        unmet = {need} if need and need not in threats else _unmet(each.children, is_foe, threats)
        if not unmet:
            return set()
        lacking |= unmet
    return lacking
