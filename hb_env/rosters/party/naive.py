"""Naive adaptation: writing a query over a case's party. Repair then makes the result legal."""

from collections.abc import Callable, Iterator

from hb_env.content.builds import Build
from hb_env.engine.terms import SLOTS, Channel, Target
from hb_env.rosters.cbr.cycle import Adapted
from hb_env.rosters.party.bars import Bar, Workshop
from hb_env.rosters.party.library import settings, shrines_of
from hb_env.rosters.party.parties import Party, PartyQuery, hero_label, skill_names
from hb_env.rosters.party.repair import refits
from hb_env.rosters.party.similarity import BuildTable
from hb_env.rosters.party.traits import unmet_needs

# A whole build is brought in for a style only if it adds this many of its skills.
_STYLE_SKILLS_FOR_A_HERO = 3


def overwrite(workshop: Workshop, party: Party, answered: PartyQuery) -> Adapted[Party]:
    """`answered` is the query of the case that `party` comes from."""
    draft = _Draft(workshop, party)
    draft.recruit_for_wishes()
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
        """A wanted profession, or a wanted skill that no hero could take, brings in a shipped build that has it."""
        query, stock = self._query, self._library.stock
        for name in query.professions:
            self._recruit([each for each in stock if each.primary == name], query.wishes_met, 1, f"{name} is wanted")
        for name in query.skills:
            traits = self._library.traits[name]
            if not any(
                traits.skill.profession in (None, each.primary, each.secondary) and each.weapon in traits.weapons
                for each in self.heroes
            ):
                self._recruit([each for each in stock if name in each.bar], query.wishes_met, 1, f"{name} is wanted")

    def recruit_for_style(self) -> None:
        if self._query.style:
            for _ in self.heroes:
                self._recruit(
                    self._library.stock, self._style_met, _STYLE_SKILLS_FOR_A_HERO, f"{self._query.style} style"
                )

    def answer_opponent(self, earlier: Party) -> None:
        """Replaces the skills that had a use against the case's opponent and have none against this one."""
        threats = self._library.threats(earlier)
        for hero, slot, name in list(self._free_slots()):
            skill = self._library.traits[name].skill
            if (lacking := unmet_needs(skill, self._threats)) and not unmet_needs(skill, threats):
                self._swap([(hero, slot, name)], lambda _: True, f"the opponent has no {' or '.join(sorted(lacking))}")

    def suit_arena(self, earlier: str) -> None:
        """With more shrines than in the case, a party in which nobody can run gets a running skill."""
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
            self._swap(list(self._free_slots()), runs, f"{self._query.arena} has {shrines} shrines to run between")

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

    def _recruit(self, stock: list[Build], worth: Callable[[Party], int], least: int, reason: str) -> None:
        """Of the exchanges that add `least` to the worth and lose no wish, makes that of the most similar builds."""
        party = tuple(self.heroes)
        table, offers = BuildTable(self._workshop.similarity, stock), []
        for hero, old in enumerate(party):
            for build, similarity in zip(stock, table.compare(old), strict=True):
                after = (*party[:hero], build, *party[hero + 1 :])
                if worth(after) >= worth(party) + least and self._query.wishes_met(after) >= self._query.wishes_met(
                    party
                ):
                    offers.append((similarity, hero, build))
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
