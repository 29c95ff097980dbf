"""Naive adaptation: writing a query over a case's party. Repair then makes the result legal."""

from collections import Counter
from collections.abc import Callable, Iterator

from hb_env.content.builds import Build
from hb_env.content.generation.pack_parties import is_healer
from hb_env.content.professions import is_open
from hb_env.engine.terms import SLOTS, Channel, Target
from hb_env.rosters.cbr.cycle import Adapted
from hb_env.rosters.party.bars import Bar, Workshop
from hb_env.rosters.party.library import settings, shrines_of
from hb_env.rosters.party.parties import Party, PartyQuery, hero_label, skill_names
from hb_env.rosters.party.repair import refits
from hb_env.rosters.party.similarity import BuildTable
from hb_env.rosters.party.traits import unmet_needs

# A whole build is brought in only if it adds this many skills of the style, or this many that are owned.
_STYLE_SKILLS_FOR_A_HERO = 3
_OWNED_SKILLS_FOR_A_HERO = 4


def overwrite(workshop: Workshop, party: Party, answered: PartyQuery) -> Adapted[Party]:
    """`answered` is the query of the case that `party` comes from."""
    draft = _Draft(workshop, party)
    draft.recruit_for_wishes()
    draft.recruit_for_owned()
    draft.recruit_for_style()
    draft.answer_opponent(answered.opponent)
    draft.suit_arena(answered.arena)
    draft.suit_style()
    return Adapted(tuple(draft.heroes), tuple(draft.changes))


class _Draft:
    def __init__(self, workshop: Workshop, party: Party) -> None:
        self._workshop, self._library, self._query = workshop, workshop.library, workshop.query
        self._threats = self._library.threats(self._query.opponent)
        self.heroes = list(party)
        self.changes: list[str] = []

    def recruit_for_wishes(self) -> None:
        """A wanted profession, or a wanted skill that no hero is made for, brings in a build that is."""
        query, library = self._query, self._library
        for name in query.professions:
            self._recruit(
                [each for each in library.recruits if each.primary == name], self._wishes, 1, f"{name} is wanted"
            )
        for name in query.skills:
            if not any(self._library.is_made_for(each, name) for each in self.heroes):
                fitting = [each for each in library.recruits if self._library.is_made_for(each, name)]
                self._recruit(fitting, self._wishes, 1, f"{name} is wanted")

    def recruit_for_owned(self) -> None:
        def owned(party: Party) -> int:
            return sum(map(self._query.owns, skill_names(party)))

        if self._query.owned is not None:
            stock = [each for each in self._library.recruits if owned((each,)) >= _OWNED_SKILLS_FOR_A_HERO]
            for _ in self.heroes:
                self._recruit(stock, owned, _OWNED_SKILLS_FOR_A_HERO, "more of its skills are owned")

    def recruit_for_style(self) -> None:
        if self._query.style:
            for _ in self.heroes:
                self._recruit(
                    self._workshop.stock, self._style_met, _STYLE_SKILLS_FOR_A_HERO, f"{self._query.style} style"
                )

    def answer_opponent(self, earlier: Party) -> None:
        """Replaces the skills that had a use against the case's opponent and have none against this one."""
        threats = self._library.threats(earlier)
        for hero, slot, name in list(self._free_slots()):
            skill = self._library.traits[name].skill
            if (lacking := unmet_needs(skill, self._threats)) and not unmet_needs(skill, threats):
                self._swap([(hero, slot, name)], lambda _: True, f"the opponent has no {' or '.join(sorted(lacking))}")

    def suit_arena(self, earlier: str) -> None:
        """With more shrines than in the case, a party in which nobody can run gets a running skill for a plain one."""
        arenas, traits = self._library.arenas, self._library.traits

        def runs(name: str) -> bool:
            return (
                name in traits
                and Channel.MOBILITY in traits[name].channels
                and traits[name].skill.properties.target != Target.FOE
            )

        shrines = shrines_of(arenas[self._query.arena])
        if (
            earlier in arenas
            and shrines > shrines_of(arenas[earlier])
            and not any(map(runs, skill_names(tuple(self.heroes))))
        ):
            plain = [each for each in self._free_slots() if not traits[each[2]].skill.elite]
            self._swap(plain, runs, f"{self._query.arena} has {shrines} shrines to run between")

    def suit_style(self) -> None:
        if (style := self._query.style) is None:
            return
        for _ in range(settings().styles[style].slots - self._style_met(tuple(self.heroes))):
            others = [each for each in self._free_slots() if not self._library.in_style(each[2], style)]
            self._swap(others, lambda name: self._library.in_style(name, style), f"{style} style")

    def _style_met(self, party: Party) -> int:
        style = str(self._query.style)
        count = sum(self._library.in_style(name, style) and self._query.owns(name) for name in skill_names(party))
        return min(count, settings().styles[style].slots)

    def _wishes(self, party: Party) -> int:
        """How many wanted professions it has, and for how many wanted skills it has a hero."""
        primaries = Counter(build.primary for build in party) & Counter(self._query.professions)
        return primaries.total() + sum(
            any(self._library.is_made_for(each, name) for each in party) for name in self._query.skills
        )

    def _heals(self, build: Build) -> bool:
        known = tuple(name for name in build.bar if name in self._library.traits)
        return is_healer(build.model_copy(update={"bar": known}), self._library.catalogue)

    def _is_typical(self, build: Build) -> bool:
        """Whether half of its skills are its primary profession's, and its weapon too if that has any."""
        weapons, skills = self._library.game.weapons, build.skills(self._library.catalogue)
        own = [
            name for name, each in weapons.items() if each.attribute and is_open(each.attribute, build.primary, None)
        ]
        is_armed = not own or build.weapon in own
        return is_armed and 2 * sum(skill.profession == build.primary for skill in skills) >= len(skills)

    def _appeal(self, build: Build) -> tuple[float, ...]:
        """Its wanted skills; whether it is typical, if its profession is wanted; if it is new; if shipped, or owned."""
        query, names = self._query, skill_names((build,))
        return (
            len(set(query.skills).intersection(names)),
            build.primary not in query.professions or self._is_typical(build),
            build not in self.heroes,
            build in self._library.stock if query.owned is None else sum(map(query.owns, names)),
        )

    def _recruit(self, stock: list[Build], worth: Callable[[Party], int], least: int, reason: str) -> None:
        """Makes the best of the exchanges that add `least` to the worth and lose no wish.

        The best leaves the party a healer, then brings the build with most appeal, then is between the most similar.
        """
        party, offers = tuple(self.heroes), []
        table, healers = BuildTable(self._workshop.similarity, stock), [self._heals(each) for each in party]
        enough, wishes = worth(party) + least, self._wishes(party)
        for hero, old in enumerate(party):
            for build, similarity in zip(stock, table.compare(old), strict=True):
                after = (*party[:hero], build, *party[hero + 1 :])
                if worth(after) >= enough and self._wishes(after) >= wishes:
                    keeps_care = not healers[hero] or sum(healers) > 1 or self._heals(build)
                    offers.append(((keeps_care, self._appeal(build), similarity), hero, build))
        if offers:
            _, hero, build = max(offers, key=lambda offer: offer[0])
            self.changes.append(f"{hero_label(hero, party[hero])}: replaced by the build {build.name} ({reason})")
            self.heroes[hero] = build

    def _free_slots(self) -> Iterator[tuple[int, int, str]]:
        """Each hero, slot and skill that the query does not ask for."""
        for hero, build in enumerate(self.heroes):
            for slot, name in enumerate(build.bar[:SLOTS]):
                if name in self._library.traits and name not in self._query.skills:
                    yield hero, slot, name

    def _swap(self, slots: list[tuple[int, int, str]], suits: Callable[[str], bool], reason: str) -> None:
        """Puts a useful skill that `suits` into whichever of these slots holds the most similar one."""
        traits, offers = self._library.traits, []
        for hero, slot, old in slots:
            build = self.heroes[hero]
            for new in Bar(self._workshop, build).alternatives(slot):
                if (
                    suits(new)
                    and build.weapon in traits[new].weapons
                    and not unmet_needs(traits[new].skill, self._threats)
                ):
                    offers.append((self._workshop.similarity.between(old, new), hero, slot, old, new))
                    break
        if offers:
            _, hero, slot, old, new = max(offers, key=lambda offer: offer[0])
            before, bar = self.heroes[hero], Bar(self._workshop, self.heroes[hero])
            bar.slots[slot] = new
            self.heroes[hero] = bar.build()
            changes = [f"{new} replaces {old} ({reason})", *refits(before, self.heroes[hero])]
            self.changes += [f"{hero_label(hero, before)}: {change}" for change in changes]
