"""Drawing parties from given builds. Only what their skills are made of counts, never a name."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import cycle, islice

from hb_env.content.builds import Build
from hb_env.content.catalogue import Catalogue
from hb_env.content.game import shipped_game
from hb_env.content.generation.chance import Chance
from hb_env.content.skills import Skill
from hb_env.engine.terms import TEAM_SIZE, Channel, Recipient, Target
from hb_env.errors import InputError

_CARING_SKILLS = 3
"""A healer has at least so many."""
_MOST_HEALERS = 2
_CARE = (Channel.HEALING, Channel.PROTECTION, Channel.CLEANSING)


def _cares(skill: Skill) -> bool:
    """Whether it heals, protects or cleanses an ally other than its user."""
    is_for_allies = skill.properties.target in (Target.ALLY, Target.OTHER_ALLY) or any(
        each.on in (Recipient.ALLIES, Recipient.OTHER_ALLIES) for each in skill.components
    )
    return is_for_allies and any(each.reports_to() in _CARE for each in skill.components if not each.children)


def is_healer(build: Build, catalogue: Catalogue) -> bool:
    skills = build.skills(catalogue)
    hostile = sum(skill.properties.target == Target.FOE for skill in skills)
    return sum(map(_cares, skills)) >= max(_CARING_SKILLS, hostile)


def role_of(build: Build, catalogue: Catalogue) -> str:
    weapon, skills = shipped_game().weapons[str(build.weapon)], build.skills(catalogue)
    if is_healer(build, catalogue):
        return "healer"
    if weapon.attribute:
        return "melee" if weapon.is_melee else "ranged"
    wounding = sum(any(each.tag in ("damage", "steal") for each in skill.components) for skill in skills)
    return "nuker" if 2 * wounding >= len(skills) else "other caster"


def content_of(build: Build) -> str:
    """All that it is but its name."""
    ranks = sorted((name, rank) for name, rank in build.attributes.items() if rank)
    return repr((build.primary, build.secondary, ranks, build.weapon, build.bar))


def different(builds: Iterable[Build]) -> list[Build]:
    """Each build that has a skill, once, in an order that owes nothing to their names or places."""
    firsts: dict[str, Build] = {}
    for build in builds:
        firsts.setdefault(content_of(build), build)
    return [build for _, build in sorted(firsts.items()) if build.bar]


class PartyDrawer:
    """A party is a list of places in `builds`."""

    def __init__(self, builds: Sequence[Build], catalogue: Catalogue, chance: Chance, size: int) -> None:
        self._chance, self._size = chance, size
        self._roles = [role_of(build, catalogue) for build in builds]
        self._heals = [role == "healer" for role in self._roles]
        self._healers = [place for place, heals in enumerate(self._heals) if heals]
        self._others = [place for place, heals in enumerate(self._heals) if not heals]
        self._by_role = {
            role: [place for place, its in enumerate(self._roles) if its == role] for role in set(self._roles)
        }

    def _some(self, places: list[int], count: int) -> list[int]:
        """None is repeated before all have been taken."""
        taken: dict[int, None] = {}
        while len(taken) < min(count, len(places)):
            taken[self._chance.pick(places)] = None
        return list(islice(cycle(taken), count))

    def party(self) -> list[int]:
        """A full party has one healer. A second one comes before a build is repeated."""
        wanted = max(int(self._size == TEAM_SIZE), self._size - len(self._others))
        healers = min(wanted, _MOST_HEALERS, len(self._healers)) if self._others else self._size
        return self._chance.shuffled(
            self._some(self._healers, healers) + self._some(self._others, self._size - healers)
        )

    def rivals(self) -> list[list[int]]:
        """Two parties that differ in more than their order. They share their roles, or the draw would decide."""
        if len(self._heals) < 2:
            raise InputError(
                "two different parties need two playable builds, and the pack has one; set mirrored = true"
            )
        first = self.party()
        roles = Counter(self._roles[place] for place in first)
        second = self._chance.shuffled(
            [place for role, count in roles.items() for place in self._some(self._by_role[role], count)]
        )
        if sorted(first) != sorted(second):
            return [first, second]
        # One hero changes: within its role if it can, and to the build that the party has least of.
        changes = [(hero, new) for hero, old in enumerate(second) for new in range(len(self._heals)) if new != old]

        def harm(change: tuple[int, int]) -> tuple[bool, int, bool]:
            old, new = second[change[0]], change[1]
            repeats = second.count(new) - second.count(old)
            return self._heals[old] != self._heals[new], repeats, self._roles[old] != self._roles[new]

        hero, new = min(self._chance.shuffled(changes), key=harm)
        second[hero] = new
        return self._chance.shuffled([first, second])
