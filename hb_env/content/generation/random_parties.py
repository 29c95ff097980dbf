"""Drawing legal builds whose skills work together, and parties of them, from any set of skills.

Only what a skill is made of counts, never its name or its place in the catalogue.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from hb_env.content.builds import Build
from hb_env.content.enablers import Need, Ties, ties_of
from hb_env.content.game import Game
from hb_env.content.generation.chance import Chance
from hb_env.content.professions import ATTRIBUTES
from hb_env.content.skills import Skill
from hb_env.engine.terms import SLOTS, Chain, Event, SkillType, Target
from hb_env.errors import InputError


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
_MOST_OF_A_TYPE = {SkillType.STANCE: 2, SkillType.WEAPON_SPELL: 2} | dict.fromkeys(
    (SkillType.GLYPH, SkillType.PREPARATION, SkillType.FORM, SkillType.ITEM), 1
)
_MOST_OF_A_LINK = {Chain.LEAD: 1, Chain.OFF_HAND: 2, Chain.DUAL: 2}
_WEAPON_EVENTS = (Event.HIT, Event.ATTACK, Event.ADRENALINE_SKILL)
_SPELL_EVENTS = (Event.SPELL, Event.SPELL_START)


@dataclass(frozen=True, eq=False)
class _Card:
    """What the draw needs to know of a skill."""

    skill: Skill
    job: Job | None
    """The job that it does by itself."""
    suits: frozenset[Job]
    ties: Ties
    needs: tuple[Need, ...]
    """Those that another skill on the bar must meet. A bonus that a fight often gives is left to the fight."""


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


def _card(ties: Ties) -> _Card:
    needs = tuple(need for need in ties.needs if need in ties.vital or not need.is_common)
    return _Card(ties.skill, _job(ties.skill), frozenset() if ties.is_idle else _suits(ties.skill), ties, needs)


def _is_enabled(card: _Card, bar: list[_Card]) -> bool:
    return all(any(each.ties.ways_to_meet(need) for each in bar) for need in card.needs)


class _Drawer:
    def __init__(self, skills: Sequence[Skill], game: Game, chance: Chance) -> None:
        self._game, self._chance = game, chance
        self._uses = Counter[_Card]()
        self._weapons = {weapon.attribute: name for name, weapon in game.weapons.items() if weapon.attribute}
        self._cards = {job: defaultdict[str | None, list[_Card]](list) for job in Job}
        for skill in sorted(skills, key=lambda skill: (skill.id or 0, "" if skill.id else _content(skill))):
            card = _card(ties_of(skill, game))
            for job in card.suits:
                self._cards[job][card.skill.attribute].append(card)
        self._cores = {job: {name: starts for name in ATTRIBUTES if (starts := self._starts(name, job))} for job in Job}

    def _starts(self, core: str, job: Job) -> list[list[_Card]]:
        """How a bar may start so that `core` has enough skills for the job: empty, or else with one that they need."""
        if (job == Job.FIGHTER) != (core in self._weapons):
            return []
        weapon = self._weapons.get(core, "staff")
        cards = [card for card in self._usable(job, core, weapon) if card.job == job and not card.skill.elite]

        def is_enough(bar: list[_Card]) -> bool:
            return sum(card not in bar and _is_enabled(card, bar) for card in cards) >= CORE_SKILLS

        if is_enough([]):
            return [[]]
        own = [name for name, each in ATTRIBUTES.items() if each.profession == ATTRIBUTES[core].profession]
        helpers = [card for name in own for card in self._usable(job, name, weapon)]
        return [[card] for card in helpers if not card.skill.elite and not card.needs and is_enough([card])]

    def _usable(self, job: Job, attribute: str | None, weapon: str) -> list[_Card]:
        return [card for card in self._cards[job][attribute] if weapon in card.ties.weapons]

    def _attributes(self, job: Job, first: list[str], weapon: str) -> tuple[list[str], str | None]:
        """Up to three that have skills for this hero, starting with `first`, and the secondary profession."""
        primary, secondary, chosen = ATTRIBUTES[first[0]].profession, None, list(dict.fromkeys(first))
        for name in self._chance.shuffled(ATTRIBUTES):
            attribute = ATTRIBUTES[name]
            is_open = attribute.profession == primary or (
                secondary in (None, attribute.profession) and not attribute.is_primary
            )
            if is_open and name not in chosen and len(chosen) < len(_RANKS) and self._usable(job, name, weapon):
                chosen.append(name)
                secondary = secondary if attribute.profession == primary else attribute.profession
        return chosen, secondary

    def _fits(self, card: _Card, bar: list[_Card]) -> bool:
        skill = card.skill
        alike = sum(each.skill.type == skill.type for each in bar)
        spells = sum(each.skill.is_spell and not each.skill.properties.flash for each in (*bar, card))
        link = skill.properties.chain
        links = sum(each.skill.properties.chain == link for each in bar)
        return (
            card not in bar
            and (not link or len(bar) < CORE_SKILLS or links < _MOST_OF_A_LINK[link])
            and not any(card.ties.clashes(each.ties) for each in bar)
            and alike < _MOST_OF_A_TYPE.get(skill.type, SLOTS)
            and (spells <= _FIGHTERS_SPELLS or all(each.job != Job.FIGHTER for each in bar))
            and skill.elite + sum(each.skill.elite for each in bar) <= self._game.heroes.most_elites
            and _is_enabled(card, bar)
        )

    def _fill(self, bar: list[_Card], cards: list[_Card], size: int) -> None:
        """Skills that few builds have so far come first, so that all get their turn. A chain is carried on at once."""
        ordered = sorted(self._chance.shuffled(cards), key=lambda card: self._uses[card] // 2)
        for first in ordered:
            offers = [first]
            while len(bar) < size and (card := next((each for each in offers if self._fits(each, bar)), None)):
                bar.append(card)
                self._uses[card] += 1
                offers = [each for each in ordered if each.skill.properties.followed == card.skill.properties.chain]

    def build(self, job: Job, number: int) -> Build:
        if not self._cores[job]:
            raise InputError(
                f"a {job.name.lower()} needs an attribute with {CORE_SKILLS} {job.value}, and there is none"
            )
        core = self._chance.pick(list(self._cores[job]))
        starts = self._cores[job][core]
        bar = list(self._chance.pick(starts)) if starts[0] else []
        primary, weapon = ATTRIBUTES[core].profession, self._weapons.get(core, "staff")
        attributes, secondary = self._attributes(job, [core, *(str(each.skill.attribute) for each in bar)], weapon)
        cards = [card for name in (*attributes, None) for card in self._usable(job, name, weapon)]
        cards = [card for card in cards if card.skill.profession in (None, primary, secondary)]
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
