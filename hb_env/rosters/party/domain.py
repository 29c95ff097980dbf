"""Parties, as the reasoning cycle sees them."""

from dataclasses import replace
from functools import cache

from hb_env.content.scenarios import ScenarioSpec
from hb_env.rosters.cbr.cases import Case, Json, naming, read_cases
from hb_env.rosters.cbr.cycle import Adapted
from hb_env.rosters.party.bars import Workshop
from hb_env.rosters.party.library import PARTY_CONFIGS, Library
from hb_env.rosters.party.naive import overwrite
from hb_env.rosters.party.parties import DOMAIN, Party, PartyQuery, stored_form
from hb_env.rosters.party.repair import repair
from hb_env.rosters.party.retrieval import CaseIndex, read_case
from hb_env.rosters.party.similarity import SkillSimilarity

SHIPPED_CASES = PARTY_CONFIGS / "cases.jsonl"


@cache
def shipped_cases() -> tuple[Case, ...]:
    return tuple(read_cases(SHIPPED_CASES, DOMAIN))


class PartyDomain:
    name = DOMAIN

    def __init__(self, scenario: ScenarioSpec | None = None) -> None:
        self.library = Library(scenario)
        self.similarity = SkillSimilarity(self.library)

    def workshop(self, query: PartyQuery) -> Workshop:
        return Workshop(self.library, self.similarity, query)

    def index(self) -> CaseIndex:
        return CaseIndex(self.library, self.similarity)

    def scenario_of(self, query: Json) -> str:
        return self.library.digest

    def adopt(self, case: Case) -> Case | None:
        """A case that names no scenario belongs to each that has its arena and all its skills.

        In a user's such case, a skill outside the set `shipped` was the user's own, even if a real one has its name.
        """
        library = self.library
        skills = library.traits.keys() if case.is_shipped else library.listed
        with naming(case):
            if case.scenario == library.digest:
                return replace(case, query=case.query | {"arena": library.renamed_arena(case.query["arena"])})
            if case.scenario is None and case.query["arena"] in library.arenas:
                builds = [*case.roster["heroes"], *case.query["opponent"]]
                if {name for build in builds for name in build.get("bar", ()) if name} <= skills:
                    return case
        return None

    def overwrite(self, query: PartyQuery, case: Case) -> Adapted[Party]:
        return overwrite(self.workshop(query), *read_case(case))

    def repair(self, query: PartyQuery, roster: Party) -> Adapted[Party]:
        return repair(self.workshop(query), roster)

    def encode(self, query: PartyQuery, roster: Party) -> tuple[Json, Json]:
        return query.to_json(), stored_form(roster)

    def repeats(self, query: PartyQuery, roster: Party, source: Case, defeat: Case) -> bool:
        return (defeat.query.get("opponent"), defeat.roster) == (query.to_json()["opponent"], stored_form(roster))
