"""Drawing legal builds whose skills work together, and parties of them, from any set of skills.

Only what a skill is made of counts, never its name or its place in the catalogue.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from hb_env.components.condition import Inflict
from hb_env.components.when import When
from hb_env.content.builds import Build
from hb_env.content.game import Game
from hb_env.content.generation.chance import Chance
from hb_env.content.professions import ATTRIBUTES
from hb_env.content.skills import Skill
from hb_env.engine.terms import SLOTS, Event, SkillType, Target
from hb_env.errors import InputError, fold


class Job(Enum):
    FIGHTER = "attack skills for one weapon"
    CASTER = "skills other than attacks that always damage a foe"
    HEALER = "skills that always heal an ally"


JOBS = (Job.FIGHTER, Job.CASTER, Job.FIGHTER, Job.HEALER)
"""A party's, cut to its size. The third hero is a caster instead half of the time."""
CORE_SKILLS = 3
"""How many skills for its job each build has, at least."""
_RANKS = (12, 10, 8)
_FIGHTERS_DEAREST = 10
_FIGHTERS_SPELLS = 2
_MOST_OF_A_TYPE = {SkillType.STANCE: 2, SkillType.GLYPH: 1, SkillType.PREPARATION: 1}
_WEAPON_EVENTS = (Event.HIT, Event.ATTACK, Event.ADRENALINE_SKILL)
_SPELL_EVENTS = (Event.SPELL, Event.SPELL_START)


@dataclass(frozen=True, eq=False)
class _Card:
    """What the draw needs to know of a skill."""

    skill: Skill
    job: Job | None
    """The job that it does by itself."""
    suits: frozenset[Job]
    gives: frozenset[str]
    needs: frozenset[str]
    """Conditions and attributes that its tests name, and that another skill on the bar must give."""


def _job(skill: Skill) -> Job | None:
    if skill.type == SkillType.ATTACK:
        return Job.FIGHTER
    sure = {component.tag for component in skill.impact}
    if skill.properties.target == Target.FOE:
        return Job.CASTER if sure & {"damage", "steal"} else None
    return Job.HEALER if skill.properties.target != Target.SELF and "heal" in sure else None


def _suits(skill: Skill) -> frozenset[Job]:
    properties, tags = skill.properties, {component.tag for component in skill.components}
    is_friendly = properties.target != Target.FOE
    events = {getattr(component, "event", None) for component in skill.components} if is_friendly else set()
    is_for_weapons = "teleport" in tags or (
        properties.target == Target.SELF and bool(tags & {"attack_speed", "adrenaline"})
    )
    if skill.type == SkillType.ATTACK or properties.adrenaline or properties.weapon:
        return frozenset([Job.FIGHTER])
    if is_for_weapons or events.intersection(_WEAPON_EVENTS):
        return frozenset([Job.FIGHTER])
    jobs = {Job.CASTER, Job.HEALER} if is_friendly else {Job.CASTER}
    is_for_spells = "discount" in tags or events.intersection(_SPELL_EVENTS)
    if properties.energy <= _FIGHTERS_DEAREST and properties.cast <= 0.75 and not is_for_spells:
        jobs.add(Job.FIGHTER)
    return frozenset(jobs)


def _card(skill: Skill) -> _Card:
    gives = {fold(each.name.label) for each in skill.components if isinstance(each, Inflict)}
    needs = {
        fold(each.value)
        for each in skill.components
        if isinstance(each, When) and each.value and each.test in ("has_condition", "attribute")
    }
    return _Card(skill, _job(skill), _suits(skill), frozenset({*gives, fold(skill.attribute or "")}), frozenset(needs))


class _Drawer:
    def __init__(self, skills: Sequence[Skill], game: Game, chance: Chance) -> None:
        self._game, self._chance = game, chance
        self._uses = Counter[_Card]()
        self._weapons = {weapon.attribute: name for name, weapon in game.weapons.items() if weapon.attribute}
        self._cards = {job: defaultdict[str | None, list[_Card]](list) for job in Job}
        for card in map(_card, sorted(skills, key=lambda skill: (skill.id or 0, "" if skill.id else _content(skill)))):
            for job in card.suits:
                self._cards[job][card.skill.attribute].append(card)
        self._cores = {job: [name for name in ATTRIBUTES if self._is_core(name, job)] for job in Job}

    def _is_core(self, attribute: str, job: Job) -> bool:
        cards = self._usable(job, attribute, self._weapons.get(attribute, "staff"))
        plain = [card for card in cards if card.job == job and not card.skill.elite and not card.needs]
        return len(plain) >= CORE_SKILLS and (job == Job.FIGHTER) == (attribute in self._weapons)

    def _usable(self, job: Job, attribute: str | None, weapon: str) -> list[_Card]:
        held = self._game.weapons[weapon]
        equipment = (None, weapon, "melee" if held.is_melee else None, "shield" if held.hands == 1 else None)
        return [card for card in self._cards[job][attribute] if card.skill.properties.weapon in equipment]

    def _attributes(self, job: Job, core: str, weapon: str) -> tuple[list[str], str | None]:
        """The core attribute and up to two more that have skills for this hero, and the secondary profession."""
        primary, secondary, chosen = ATTRIBUTES[core].profession, None, [core]
        for name in self._chance.shuffled(ATTRIBUTES):
            attribute = ATTRIBUTES[name]
            is_open = attribute.profession == primary or (
                secondary in (None, attribute.profession) and not attribute.is_primary
            )
            if is_open and name != core and len(chosen) < len(_RANKS) and self._usable(job, name, weapon):
                chosen.append(name)
                secondary = secondary if attribute.profession == primary else attribute.profession
        return chosen, secondary

    def _fits(self, card: _Card, bar: list[_Card]) -> bool:
        skill = card.skill
        alike = sum(each.skill.type == skill.type for each in bar)
        spells = sum(each.skill.is_spell for each in bar)
        return (
            card not in bar
            and alike < _MOST_OF_A_TYPE.get(skill.type, SLOTS)
            and not (skill.is_spell and bar and bar[0].job == Job.FIGHTER and spells >= _FIGHTERS_SPELLS)
            and skill.elite + sum(each.skill.elite for each in bar) <= self._game.heroes.most_elites
            and all(any(need in each.gives for each in bar) for need in card.needs)
        )

    def _fill(self, bar: list[_Card], cards: list[_Card], size: int) -> None:
        """Skills that few builds have so far come first, so that all get their turn."""
        for card in sorted(self._chance.shuffled(cards), key=lambda card: self._uses[card] // 2):
            if len(bar) < size and self._fits(card, bar):
                bar.append(card)
                self._uses[card] += 1

    def build(self, job: Job, number: int) -> Build:
        if not self._cores[job]:
            raise InputError(
                f"a {job.name.lower()} needs an attribute with {CORE_SKILLS} {job.value}, and there is none"
            )
        core = self._chance.pick(self._cores[job])
        primary, weapon = ATTRIBUTES[core].profession, self._weapons.get(core, "staff")
        attributes, secondary = self._attributes(job, core, weapon)
        cards = [card for name in (*attributes, None) for card in self._usable(job, name, weapon)]
        cards = [card for card in cards if card.skill.profession in (None, primary, secondary)]
        bar: list[_Card] = []
        self._fill(bar, [card for card in cards if card.job == job and card.skill.attribute == core], CORE_SKILLS + 1)
        self._fill(bar, cards, SLOTS)
        return Build(
            name=f"{job.name.lower()} {number}",
            primary=primary,
            secondary=secondary,
            attributes=dict(zip(attributes, _RANKS, strict=False)),
            weapon=weapon,
            bar=tuple(card.skill.name for card in self._chance.shuffled(bar)),
        )


def _content(skill: Skill) -> str:
    return f"{skill.profession} {skill.attribute} {skill.elite} {skill.properties} {skill.description()}"


def draw_builds(skills: Sequence[Skill], game: Game, chance: Chance, count: int, size: int) -> dict[Job, list[Build]]:
    """`count` builds for each job in a party of `size` heroes."""
    drawer = _Drawer(skills, game, chance)
    return {job: [drawer.build(job, number) for number in range(count)] for job in dict.fromkeys(JOBS[:size])}


def draw_party(rows: dict[Job, list[int]], chance: Chance, size: int) -> list[int]:
    """One of `rows` for each hero's job, in a random order."""
    jobs = [Job.CASTER if place == 2 and chance.happens(0.5) else job for place, job in enumerate(JOBS[:size])]
    return chance.shuffled([chance.pick(rows[job]) for job in jobs])
