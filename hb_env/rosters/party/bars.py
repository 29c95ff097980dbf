"""A hero's skill bar while it is being changed: what fits a slot, and the legal build that comes of it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from hb_env.content.builds import Build, broken_rules
from hb_env.content.enablers import Need, Ties, lead_up, unmet
from hb_env.content.professions import is_open
from hb_env.engine.terms import SLOTS
from hb_env.rosters.party.library import Library
from hb_env.rosters.party.parties import PartyQuery
from hb_env.rosters.party.ranks import spend_points, uses_of
from hb_env.rosters.party.similarity import SkillSimilarity

_CHANGED = " variant"
_LONGEST_NAME = 60


@dataclass(frozen=True)
class Workshop:
    """What every change to a party needs at hand."""

    library: Library
    similarity: SkillSimilarity
    query: PartyQuery

    @cached_property
    def stock(self) -> list[Build]:
        """The builds that may come in without a wish for them: the twelve shipped ones, and any that is all owned."""
        library, owned = self.library, self.query.owned or self.library.traits
        more = library.recruits[len(library.stock) :]
        return [*library.stock, *(build for build in more if all(name in owned for name in build.bar if name))]


class Bar:
    """The secondary profession and the weapon follow the skills: each may change while no other skill needs it."""

    def __init__(self, workshop: Workshop, build: Build, *, blank: bool = False) -> None:
        self._workshop, self._library, self._before = workshop, workshop.library, build
        self.primary = build.primary
        known = [name if name in self._library.traits and not blank else "" for name in build.bar[:SLOTS]]
        self.slots = known + [""] * (SLOTS - len(known))

    def judge(self, slot: int | None) -> Callable[[str], str | None]:
        """The function that names the rule, if any, which keeps a skill out of `slot`, or out of one more slot."""
        others = [name for place, name in enumerate(self.slots) if name and place != slot]
        traits, owns = self._library.traits, self._workshop.query.owns
        elites = [name for name in others if traits[name].skill.elite]
        most_elites = self._library.game.heroes.most_elites
        secondary, weapons = self._needed_secondary(others), self._usable_weapons(others)

        def obstacle(name: str) -> str | None:
            skill = traits[name].skill
            if not owns(name):
                return "skills owned: it is not owned"
            if traits[name].ties.is_idle:
                return "it does nothing in this game"
            if name in others:
                return "different skills: it is on the bar already"
            if secondary and skill.profession not in (None, self.primary, secondary):
                return f"skill profession: the hero is {self.primary}/{secondary}, not {skill.profession}"
            if skill.elite and len(elites) >= most_elites:
                return f"elite skills: the hero has {', '.join(elites) or 'none'}, and the most is {most_elites}"
            if weapons.isdisjoint(traits[name].weapons):
                needed = skill.properties.weapon or " or ".join(sorted(traits[name].weapons))
                return f"weapon: it needs {needed}, and the other skills {' or '.join(sorted(weapons))}"
            return f"bar size: all {SLOTS} slots are taken" if len(others) >= SLOTS else None

        return obstacle

    def ties(self, without: int | None = None) -> list[Ties]:
        return [self._library.traits[name].ties for slot, name in enumerate(self.slots) if name and slot != without]

    def lacks(self) -> list[tuple[str, Need]]:
        """Each skill, with each of its needs that the others do not meet."""
        return [(ties.skill.name, need) for ties, need in unmet(self.ties())]

    def candidates(self, slot: int, like: str | None = None, order: Iterable[str] | None = None) -> Iterator[str]:
        """The skills that fit `slot`, most similar first: to `like`, or its own skill, or else to the whole bar.

        `order` replaces that by similarity. Another profession's primary attribute would stay at rank 0, so skills
        that scale with it are left out.
        """
        similarity, traits, like = self._workshop.similarity, self._library.traits, like or self.slots[slot]
        if order is None:
            order = similarity.nearest(like) if like else similarity.nearest_to_all(list(filter(None, self.slots)))
        obstacle, others = self.judge(slot), self.ties(slot)
        return (
            name
            for name in order
            if obstacle(name) is None
            and all(is_open(each, self.primary, traits[name].skill.profession) for each in traits[name].scales)
            and not any(map(traits[name].ties.clashes, others))
        )

    def alternatives(
        self, slot: int, like: str | None = None, *, keeps_bonuses: bool = True, order: Iterable[str] | None = None
    ) -> Iterator[str]:
        """The `candidates` that work with the other skills, and leave none of those without what it had.

        Without `keeps_bonuses` the others may lose a bonus, but not all their use.
        Only a resurrection gives way to another, and a hero with a staff gets nothing that is for attackers.
        """
        traits, others, like = self._library.traits, self.ties(slot), like or self.slots[slot]
        may_resurrect = not like or traits[like].ties.resurrects
        may_attack = self._library.game.weapons[self._weapon([each for each in self.slots if each])].attribute
        lacking = unmet(self.ties())

        def spares(bar: list[Ties]) -> bool:
            return all(each in lacking or not (keeps_bonuses or each[1] in each[0].vital) for each in unmet(bar))

        is_spare = spares(others)
        for name in self.candidates(slot, like, order):
            ties = traits[name].ties
            if (ties.resurrects and not may_resurrect) or (ties.is_for_attackers and not may_attack):
                continue
            if all(lead_up(need, others) is not None for need in ties.needs) and (is_spare or spares([*others, ties])):
                yield name

    def build(self) -> Build:
        """The build with these skills. It keeps its ranks if they are legal and serve the same attributes."""
        before, library = self._before, self._library
        names = [name for name in self.slots if name]
        weapon = self._weapon(names)
        needs_shield = any(library.traits[name].skill.properties.weapon == "shield" for name in names)
        leaves_hand = before.shield is False and weapon == before.weapon and not needs_shield
        kept_secondary = None if before.secondary == self.primary else before.secondary
        changes = {
            "primary": self.primary,
            "secondary": self._needed_secondary(names) or kept_secondary,
            "weapon": weapon,
            "shield": library.game.weapons[weapon].hands == 1 and not leaves_hand,
            "bar": tuple(self.slots),
        }
        after = before.model_copy(update=changes).completed(library.catalogue, library.game)
        if (after != before and self._uses_changed(after)) or broken_rules(after, library.catalogue, library.game):
            after = after.model_copy(update={"attributes": spend_points(after, library), "boosted": None})
        if after == before:
            return before
        name = before.name.removesuffix(_CHANGED)[: _LONGEST_NAME - len(_CHANGED)].rstrip() + _CHANGED
        return after.model_copy(
            update={"name": name if self.primary == before.primary else self.primary.lower() + _CHANGED}
        )

    def _uses_changed(self, after: Build) -> bool:
        before = self._before
        if before.weapon is None or not all(name in self._library.traits for name in before.bar if name):
            return True
        added = [self._library.traits[name] for name in after.bar if name and name not in before.bar]
        if not all(before.attributes.get(name) for each in added for name in each.scales):
            return True
        return uses_of(before, self._library).keys() != uses_of(after, self._library).keys()

    def _needed_secondary(self, names: list[str]) -> str | None:
        professions = (self._library.traits[name].skill.profession for name in names)
        return next((each for each in professions if each not in (None, self.primary)), None)

    def _usable_weapons(self, names: list[str]) -> frozenset[str]:
        return frozenset(self._library.game.weapons).intersection(
            *(self._library.traits[name].weapons for name in names)
        )

    def _weapon(self, names: list[str]) -> str:
        """The one that it holds if that will do, else the one that it is best with."""
        usable, held, weapons = self._usable_weapons(names), self._before.weapon or "staff", self._library.game.weapons
        if held in usable or not usable:
            return held
        return max(sorted(usable), key=lambda name: self._before.attributes.get(weapons[name].attribute or "", 0))
