"""All that parties are built from: a scenario's skills, figures and arenas, and the settings of the reasoning."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from hb_env.components.values import member_of
from hb_env.content.arenas import ArenaPlan, shipped_arenas
from hb_env.content.builds import Build, shipped_builds
from hb_env.content.catalogue import shipped_catalogue
from hb_env.content.game import shipped_game
from hb_env.content.packs import coverage_of, read_pack
from hb_env.content.parties import Member
from hb_env.content.professions import ATTRIBUTES, is_open
from hb_env.content.scenario_files import DEFAULT, Outline, find_scenario, outline_of, plain_tables, read_outline
from hb_env.content.scenarios import ScenarioSpec
from hb_env.engine.terms import SLOTS, TEAM_SIZE, Channel
from hb_env.errors import fold
from hb_env.files.formats import SHIPPED_CONFIG
from hb_env.files.reading import CONFIGS, SHIPPED_PREFIX, Checked, validate
from hb_env.rosters.party.parties import Party, skill_names
from hb_env.rosters.party.traits import THREATS, traits_of

PARTY_CONFIGS = CONFIGS / "party"
_PACKS = [SHIPPED_PREFIX + name for name in ("classic_builds", "classic_unseen")]


class Style(Checked):
    channels: tuple[Annotated[Channel, member_of(Channel)], ...]
    share: float

    @property
    def slots(self) -> int:
        return round(self.share * TEAM_SIZE * SLOTS)


class Settings(Checked):
    """`configs/party/reasoning.toml`."""

    case: dict[str, float]
    build: dict[str, float]
    skill: dict[str, float]
    styles: dict[str, Style]


@cache
def settings() -> Settings:
    path = PARTY_CONFIGS / "reasoning.toml"
    return validate(Settings, SHIPPED_CONFIG.read(path), path)


def shrines_of(arena: ArenaPlan) -> int:
    return (arena.centre_pips > 0) + 2 * len(arena.pairs)


def _is_standard(outline: Outline) -> bool:
    """Whether parties fare in it as in the standard game. A query names its own parties and its shipped arena."""
    heroes = [hero for team in outline.teams.values() for hero in team.heroes]
    return (
        outline.game == shipped_game()
        and outline.catalogue.skills == shipped_catalogue().skills
        and all(arena in shipped_arenas().values() for arena in outline.arenas)
        and all(hero.model_fields_set <= Member.model_fields.keys() for hero in heroes)
    )


class Library:
    """Only the scenario's skills, figures and arenas count; its own parties do not."""

    def __init__(self, scenario: ScenarioSpec | None = None) -> None:
        given = PARTY_CONFIGS / "scenario.toml" if scenario is None else scenario
        self.scenario = plain_tables(given) if isinstance(given, Mapping) else find_scenario(given)
        outline = outline_of(self.scenario) if isinstance(self.scenario, dict) else read_outline(self.scenario)
        self.name = outline.name
        self.digest = DEFAULT if _is_standard(outline) else outline.digest
        """Equal for scenarios that share their cases."""
        self.catalogue, self.game = outline.catalogue, outline.game
        self.most_of_a_profession = outline.most_of_a_profession
        self.traits = {skill.name: traits_of(skill, self.game) for skill in self.catalogue.skills}
        carried = {name for build in outline.pack_builds for name in build.bar}
        self.listed = {name for name in self.traits if fold(name) in outline.listed or name in carried}
        """The set `shipped`, and the skills that the scenario adds or draws from."""
        self._pack_builds = outline.pack_builds
        self._trained: dict[frozenset[str], NDArray[np.bool_]] = {}
        self.stock = [build.completed(self.catalogue, self.game) for build in shipped_builds().values()]
        """The twelve shipped builds."""
        self.arenas = dict(shipped_arenas())
        """Those that a query may name."""
        self.own_arenas = [self._name(arena, number) for number, arena in enumerate(outline.arenas, 1)]
        """The scenario's."""

    @cached_property
    def recruits(self) -> list[Build]:
        """Every build that a party may take in: `stock`, the scenario's pack and the shipped packs."""
        packs = [coverage_of(read_pack(name), self.catalogue, self.game).playable for name in _PACKS]
        return [*self.stock, *self._pack_builds, *(build for pack in packs for build in pack)]

    def _name(self, arena: ArenaPlan, number: int) -> str:
        name = next((name for name, known in self.arenas.items() if known == arena), f"{self.name} {number}")
        self.arenas[name] = arena
        return name

    def renamed_arena(self, name: str) -> str:
        """The present name of an arena that a case of this scenario names. The file's name may have changed since."""
        by_number = {str(number): own for number, own in enumerate(self.own_arenas, 1)}
        return name if name in self.arenas else by_number.get(name.rpartition(" ")[2], name)

    def threats(self, opponent: Party) -> frozenset[str]:
        """What the party brings that skills answer. A hero whose skills are not known may bring anything."""
        names = skill_names(opponent)
        if not all(build.bar for build in opponent) or not all(name in self.traits for name in names):
            return THREATS
        return frozenset(threat for name in names for threat in self.traits[name].threats)

    def has_room(self, allies: Sequence[Build], build: Build) -> bool:
        """Whether the scenario's limit lets a hero of its profession join them."""
        return sum(each.primary == build.primary for each in allies) < self.most_of_a_profession

    def is_within_limit(self, party: Party) -> bool:
        return all(self.has_room(party[:hero], build) for hero, build in enumerate(party))

    def may_take(self, party: Sequence[Build], hero: int, build: Build) -> bool:
        """Whether that hero may change to the build. It may keep its profession even in a party past the limit."""
        return party[hero].primary == build.primary or self.has_room(party, build)

    def can_wield(self, build: Build, name: str) -> bool:
        """Whether its weapon suits the skill. A hero with a staff is not there to attack."""
        traits, weapon = self.traits[name], self.game.weapons.get(build.weapon or "")
        return build.weapon in traits.weapons and not (traits.ties.is_for_attackers and weapon and not weapon.attribute)

    def is_made_for(self, build: Build, name: str) -> bool:
        """Whether it has the profession and the weapon for the skill, and ranks or its primary attribute."""
        traits = self.traits[name]
        return (
            traits.skill.profession in (None, build.primary, build.secondary)
            and self.can_wield(build, name)
            and all(build.attributes.get(each) or ATTRIBUTES[each].is_primary for each in traits.scales)
            and all(is_open(each, build.primary, build.secondary) for each in traits.scales)
        )

    def trained(self, build: Build) -> NDArray[np.bool_]:
        """For each of `traits`, whether it needs no ranks but those that the build has."""
        ranked = frozenset(name for name, rank in build.attributes.items() if rank)
        if ranked not in self._trained:
            self._trained[ranked] = np.array([each.scales <= ranked for each in self.traits.values()])
        return self._trained[ranked]

    def in_style(self, name: str, style: str) -> bool:
        return name in self.traits and not self.traits[name].channels.isdisjoint(settings().styles[style].channels)
