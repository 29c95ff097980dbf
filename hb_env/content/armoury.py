"""The tables of kits and impacts that a batch of matches reads, and the builds behind them."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hb_env.components.buff import Buff
from hb_env.content.builds import Build
from hb_env.content.catalogue import Catalogue
from hb_env.content.game import Game
from hb_env.content.impacts import impact_row
from hb_env.content.kits import EMPTY_SLOT, kit_fields, slot_fields, top_boost
from hb_env.content.parties import Party, resolve_party
from hb_env.content.perks import Gifts, gifts_to
from hb_env.engine.tables import Figures, Impact, Kit, Slot
from hb_env.engine.terms import HERO_NAMES, HEROES, MAX_EFFECTS, NOBODY, SLOTS, TEAM_SIZE, Recipient, Target
from hb_env.errors import InputError
from hb_env.jit.records import dtype_of


def _row(record: type, fields: Mapping[str, Any]) -> tuple[Any, ...]:
    return tuple(fields.get(name, 0) for name in record.__annotations__)


def _kit_row(fields: Mapping[str, Any], slots: Sequence[Mapping[str, float]]) -> tuple[Any, ...]:
    figures = tuple([each.get(name, 0) for each in slots] for name in Figures.__annotations__)
    dearest = max((each["energy"] for each in slots if each.get("is_spell")), default=0)
    rows = [_row(Slot, each) for each in slots]
    return _row(Kit, {**fields, "slots": rows, "figures": figures, "dearest_spell": dearest})


class Armoury:
    """Rows are only ever added, and the same build always gets the same row.

    `kits` and `impacts` are replaced by longer arrays as they grow, so read them anew after enlisting.
    """

    def __init__(self, catalogue: Catalogue, game: Game) -> None:
        self.catalogue, self.game = catalogue, game
        self.builds: list[Build] = []
        """`Kit.build` indexes it."""
        nobody = _kit_row({"build": NOBODY}, [EMPTY_SLOT] * SLOTS)
        self.kits = _extended(np.zeros(0, dtype_of(Kit)), [nobody])
        """Row 0 is no hero."""
        self.impacts = np.zeros(1, dtype_of(Impact))
        """Row 0 is that of an empty slot."""
        self._kit_rows: dict[str, int] = {}
        self._impact_rows: dict[tuple[object, ...], int] = {}
        self._buff_counts = [0]
        self._descriptions: dict[int, list[str | None]] = {}

    def copy(self) -> "Armoury":
        """One that grows apart from this one."""
        twin = copy.copy(self)
        twin.builds, twin._buff_counts = list(self.builds), list(self._buff_counts)
        twin._kit_rows, twin._impact_rows = dict(self._kit_rows), dict(self._impact_rows)
        twin._descriptions = dict(self._descriptions)
        return twin

    def descriptions(self, number: int) -> list[str | None]:
        """Of the skill in each slot of a build, at its ranks."""
        if number not in self._descriptions:
            ranks, identities = self.builds[number].ranks(self.game), self.kits[number + 1]["slots"]["identity"]
            skills = self.catalogue.skills
            self._descriptions[number] = [skills[each].description(ranks) if each >= 0 else None for each in identities]
        return self._descriptions[number]

    def enlist(self, party: Party) -> list[int]:
        """Checks a party and returns its four rows of `kits`, 0 where it has no hero."""
        rows = self.issue(resolve_party(party, self.catalogue, self.game))
        return rows + [0] * (TEAM_SIZE - len(rows))

    def issue(self, builds: Iterable[Build]) -> list[int]:
        """The row of `kits` for each of these legal, completed builds."""
        kits: list[tuple[Any, ...]] = []
        impacts: list[tuple[Any, ...]] = []
        rows = []
        for build in builds:
            rows.append(self._kit_rows.setdefault(build.model_dump_json(), len(self.builds) + 1))
            if rows[-1] > len(self.builds):
                kits.append(self._add_kit(build, impacts))
        if kits:
            self.kits = _extended(self.kits, kits)
            self.impacts = _extended(self.impacts, impacts)
        return rows

    def _add_kit(self, build: Build, impacts: list[tuple[Any, ...]]) -> tuple[Any, ...]:
        ranks, skills = build.ranks(self.game), build.skills(self.catalogue)
        slots = [EMPTY_SLOT] * SLOTS
        for slot, name in enumerate(build.bar):
            if name:
                identity = self.catalogue.identity(name)
                skill = self.catalogue.skills[identity]
                boost, gifts = top_boost(skill, skills), gifts_to(skill, ranks, self.game)
                row = self._add_impacts(identity, ranks, boost, gifts, impacts)
                numbers = {"identity": identity, "impact": row, "top_boost": boost}
                slots[slot] = slot_fields(skill, build, gifts, self.game) | numbers
        self._buff_counts.append(sum(each.tag == Buff.tag for skill in skills for each in skill.components))
        self.builds.append(build)
        return _kit_row(kit_fields(build, skills, ranks, self.game) | {"build": len(self.builds) - 1}, slots)

    def _add_impacts(
        self, identity: int, ranks: dict[str, int], boost: int, gifts: Gifts, impacts: list[tuple[Any, ...]]
    ) -> int:
        """The skill's row at these ranks. The next `boost` rows have it at one rank more each."""
        skill = self.catalogue.skills[identity]
        key = (identity, boost, gifts, *(ranks.get(name, 0) for name in skill.attributes))
        if key not in self._impact_rows:
            self._impact_rows[key] = len(self.impacts) + len(impacts)
            for added in range(boost + 1):
                raised = {skill.attribute: ranks.get(skill.attribute, 0) + added} if skill.attribute else {}
                impacts.append(impact_row(skill, ranks | raised, self.game))
        return self._impact_rows[key]

    def check_lineup(self, rows: ArrayLike) -> None:
        """Refuses eight rows of `kits`, or any of (n, 8), if one hero could come to bear too many effects."""
        lineups = np.asarray(rows).reshape(-1, HEROES)
        for lineup in lineups[np.asarray(self._buff_counts)[lineups].sum(axis=1) > MAX_EFFECTS]:
            for hero, row in enumerate(lineup):
                if row and (count := len(self._buffs_reaching(hero, lineup))) > MAX_EFFECTS:
                    raise InputError(
                        f"these parties could put {count} effects on {HERO_NAMES[hero]}, and the limit is {MAX_EFFECTS}"
                    )

    def _buffs_reaching(self, hero: int, lineup: Sequence[int]) -> set[tuple[str, int]]:
        """A buff takes one place on its bearer, whoever renews it and even if it has ended and awaits its sweep."""
        return {
            (skill.name, index)
            for caster, row in enumerate(lineup)
            if row
            for skill in self.builds[row - 1].skills(self.catalogue)
            for index, component in enumerate(skill.components)
            if component.tag == Buff.tag and _reaches(component.on, skill.properties.target, caster, hero)
        }


def _reaches(on: Recipient, target: Target, caster: int, hero: int) -> bool:
    if on == Recipient.CASTER or (on == Recipient.TARGET and target == Target.SELF):
        return caster == hero
    is_for_foes = on in (Recipient.FOES, Recipient.OTHER_FOES) or (on == Recipient.TARGET and target == Target.FOE)
    return is_for_foes != (caster // TEAM_SIZE == hero // TEAM_SIZE)


def _extended(table: NDArray[Any], rows: list[tuple[Any, ...]]) -> NDArray[Any]:
    """Filled in place, so that the padding between fields stays 0 and equal tables have equal bytes."""
    longer = np.zeros(len(table) + len(rows), table.dtype)
    longer[: len(table)] = table
    for number, row in enumerate(rows, len(table)):
        longer[number] = row
    return longer
