"""A party, a query for one, and their plain forms."""

from collections import Counter
from dataclasses import dataclass

from hb_env.content.builds import Build
from hb_env.rosters.cbr.cases import Json

DOMAIN = "party"

Party = tuple[Build, ...]


def tables_of(party: Party) -> list[Json]:
    """Each build as the `[[party]]` table that stands for it."""
    return [build.model_dump(mode="json", exclude_none=True) for build in party]


def stored_form(party: Party) -> Json:
    return {"heroes": tables_of(party)}


def hero_label(number: int, build: Build) -> str:
    return f"party[{number}] ({build.name})"


def skill_names(party: Party) -> list[str]:
    return [name for build in party for name in build.bar if name]


@dataclass(frozen=True)
class PartyQuery:
    opponent: Party
    """A build without skills stands for any hero of its primary profession."""
    arena: str
    professions: tuple[str, ...] = ()
    """Wanted as primary ones; each needs a hero of its own."""
    skills: tuple[str, ...] = ()
    """Wanted on some hero's bar."""
    owned: frozenset[str] | None = None
    style: str | None = None
    excluded: frozenset[str] = frozenset()
    """As good as not owned."""

    def owns(self, name: str) -> bool:
        return (self.owned is None or name in self.owned) and name not in self.excluded

    def wishes_met(self, party: Party) -> int:
        primaries = Counter(build.primary for build in party)
        return (primaries & Counter(self.professions)).total() + len(set(self.skills).intersection(skill_names(party)))

    def to_json(self) -> Json:
        """With the keys that `make_query` takes."""
        return {
            "opponent": tables_of(self.opponent),
            "arena": self.arena,
            "want": [*self.professions, *self.skills],
            "owned": None if self.owned is None else sorted(self.owned),
            "style": self.style,
        }
