"""What a skill is made of, as far as building parties goes. Its name and id play no part."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from hb_env.components.base import Choosing, Component
from hb_env.components.condition import Inflict
from hb_env.components.resurrect import Resurrect
from hb_env.components.values import Scale
from hb_env.components.when import When
from hb_env.content.builds import TOP_BOUGHT_RANK
from hb_env.content.enablers import Ties, ties_of
from hb_env.content.game import Game
from hb_env.content.impacts import Packed, channel_sizes, pack_parts
from hb_env.content.perks import Gifts, gifts_to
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
_NO_CHOICES = frozenset(Choosing.model_fields)
_THREAT_OF_TYPE = {SkillType.HEX: "hexes", SkillType.ENCHANTMENT: "enchantments", SkillType.ATTACK: "attack skills"}


@dataclass(frozen=True)
class Traits:
    skill: Skill
    game: Game
    marks: Counter[str]
    """Its kinds of component, both broadly ("condition: damage") and exactly ("condition Burning"), its
    drawbacks, and its place in a chain."""
    sizes: tuple[float, ...]
    """How much it does in each channel at rank 12, from 0 to 1. To raise the dead is in none."""
    channels: frozenset[Channel]
    """What it is for: those with at least half the size of its largest effect, and damage if it is an attack."""
    ties: Ties
    scales: frozenset[str]
    """The attributes whose ranks change what it does."""
    threats: frozenset[str]
    """Those of `THREATS` that it brings."""

    @property
    def weapons(self) -> frozenset[str]:
        return self.ties.weapons

    @cached_property
    def perks(self) -> tuple[str, ...]:
        """The attributes whose perks make it better. No perk helps with a time or a cost that it does not have."""
        properties, helping = self.skill.properties, []
        for name in self.game.attributes:
            gifts = gifts_to(self.skill, {name: TOP_BOUGHT_RANK}, self.game)
            if gifts != Gifts(cast=1 if properties.cast else gifts.cast, cost=1 if properties.energy else gifts.cost):
                helping.append(name)
        return tuple(helping)


def _kind(component: Component) -> str:
    """The tag and its choices, without any figure."""
    choices = [value for key, value in vars(component).items() if key not in _NO_CHOICES]
    words = [each.label if isinstance(each, Term) else each for each in choices if isinstance(each, Term | str)]
    return " ".join([component.tag, *words[:1]])


def _marks(skill: Skill, packed: Packed) -> Counter[str]:
    """A drawback, such as a cost in health, has nothing in common with the same component used on a foe."""
    own, marks = {id(each) for each in skill.components}, Counter[str]()
    for each, part in packed:
        if part["is_drawback"]:
            marks[f"drawback {_kind(each)}"] += 1
        elif id(each) in own:
            marks.update([_kind(each), f"{each.tag}: {each.reports_to().label}"])
    marks.update({"area" for each in skill.components if each.on >= Recipient.FOES})
    properties = skill.properties
    links = {"chain": properties.chain, "follows": properties.followed, "needs": properties.needs}
    marks.update(2 * [f"{key} {value}" for key, value in links.items() if value])
    return marks


def _varies(component: Component) -> bool:
    values = [*vars(component).values(), component.threshold() if isinstance(component, When) else None]
    return any(isinstance(each, Scale) and len(set(each.values)) > 1 for each in values)


def traits_of(skill: Skill, game: Game) -> Traits:
    packed = pack_parts(skill, dict.fromkeys(skill.attributes, TOP_BOUGHT_RANK), game)
    sizes = channel_sizes([(each, part) for each, part in packed if not isinstance(each, Resurrect)])
    threats = {
        _THREAT_OF_TYPE.get(skill.type),
        "spells" if skill.is_spell else None,
        *("conditions" for each in skill.components if isinstance(each, Inflict)),
    }
    main = {channel for channel in Channel if sizes[channel] and sizes[channel] >= max(sizes) / 2}
    return Traits(
        skill,
        game,
        _marks(skill, packed),
        tuple(sizes),
        frozenset(main | {Channel.DAMAGE} if skill.type == SkillType.ATTACK else main),
        ties_of(skill, game),
        frozenset(name for each in skill.components if _varies(each) and (name := each.scale or skill.attribute)),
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
