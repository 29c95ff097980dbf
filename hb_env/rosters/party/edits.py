"""The edits of `Party-v0`, and parties drawn at random."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

import numpy as np

from hb_env.content.builds import Build
from hb_env.content.generation.pack_parties import content_of
from hb_env.content.professions import PROFESSIONS
from hb_env.engine.terms import SLOTS, TEAM_SIZE
from hb_env.rosters.cbr.cycle import Reasoner
from hb_env.rosters.cbr.similarity import Scores
from hb_env.rosters.party.bars import Bar, Workshop
from hb_env.rosters.party.library import Library
from hb_env.rosters.party.parties import Party, PartyQuery, skill_names
from hb_env.rosters.party.ratings import Ratings
from hb_env.rosters.party.retrieval import read_case
from hb_env.rosters.party.similarity import BuildTable
from hb_env.rosters.party.traits import unmet_needs

DONORS = 8
ALTERNATIVES = 4
ACTION_SIZES = [1 + DONORS, *[1 + ALTERNATIVES] * SLOTS] * TEAM_SIZE
"""For each hero: whose build it takes, then each skill's alternative. 0 keeps."""
WINNERS = 24
"""The cases, nearest first, whose parties tell what is promising."""

_TRAINED = 0.5
"""Added to the promise of a skill that needs no ranks but those that the hero has."""
_FADING = 0.9
"""What a winner counts, beside the one before it."""
_RATED = 2
"""Added to a promise for each point of worth."""
_DOUBT = 0.2
"""In points. A skill that is rated further below the one in its slot is not on offer."""


class Offers:
    """The most promising changes against the query's opponent.

    `winners` did well against opponents like it, the most alike first. The promise of a skill or a build is its
    similarity to what it replaces, plus the root of the share of the winners that have it.
    """

    def __init__(self, workshop: Workshop, winners: Sequence[Party]) -> None:
        self.workshop, numbers = workshop, workshop.similarity.numbers
        self._threats = workshop.library.threats(workshop.query.opponent)
        weights = _FADING ** np.arange(len(winners))
        skills, builds = np.zeros(len(numbers)), dict[str, tuple[Build, float]]()
        for party, share in zip(winners, weights / weights.sum(), strict=True):
            skills[[numbers[name] for name in skill_names(party) if name in numbers]] += share
            for key, build in {content_of(build): build for build in party}.items():
                builds[key] = build, share + builds.get(key, (build, 0.0))[1]
        self._builds = [build for build, _ in builds.values()]
        self._table = BuildTable(workshop.similarity, self._builds)
        self._skill_records, self._build_records = np.sqrt(skills), np.sqrt([share for _, share in builds.values()])

    def builds(self, party: Sequence[Build], hero: int) -> list[Build]:
        """Up to `DONORS` of the winners' other builds, which that hero may take."""
        old, may_take = party[hero], self.workshop.library.may_take
        best = (self._builds[each] for each in np.argsort(-self._build_promises(old).round(12), kind="stable"))
        others = (new for new in best if may_take(party, hero, new) and content_of(new) != content_of(old))
        return list(islice(others, DONORS))

    def skills(self, bar: Bar, build: Build, slot: int) -> Iterator[str]:
        """Those that work in a slot of `build`'s bar, and have a use against this opponent."""
        names, traits, old = self.workshop.similarity.names, self.workshop.library.traits, bar.slots[slot]
        promises = self._skill_promises(build, old).round(12)
        order = (names[each] for each in np.argsort(-promises, kind="stable")[: np.isfinite(promises).sum()].tolist())
        for name in bar.alternatives(slot, keeps_bonuses=False, order=order):
            if name != old and not unmet_needs(traits[name].skill, self._threats):
                yield name

    def swapped(self, build: Build, choices: Iterable[int]) -> Build:
        """With each slot's n-th offer, slot by slot. A slot that has fewer keeps its skill."""
        bar = Bar(self.workshop, build)
        before = list(bar.slots)
        for slot, choice in enumerate(choices):
            if choice:
                bar.slots[slot] = next(islice(self.skills(bar, build, slot), choice - 1, None), bar.slots[slot])
        return build if bar.slots == before else bar.build()

    def edited(self, seed: Party, action: Sequence[int]) -> Party:
        """A choice keeps what there is if it is past the number of offers, or if an earlier hero left it no room."""
        heroes = list(seed)
        for hero, (take, *choices) in enumerate(np.reshape(action, (TEAM_SIZE, -1)).tolist()):
            donors = self.builds(seed, hero) if take else []
            if 0 < take <= len(donors) and self.workshop.library.may_take(heroes, hero, donors[take - 1]):
                heroes[hero] = donors[take - 1]
            heroes[hero] = self.swapped(heroes[hero], choices)
        return tuple(heroes)

    def _build_promises(self, old: Build) -> Scores:
        return self._table.compare(old) + self._build_records

    def _skill_promises(self, build: Build, old: str) -> Scores:
        """Minus infinity for a skill that is not on offer."""
        promises = self._skill_records + _TRAINED * self.workshop.library.trained(build)
        return np.asarray(promises + (self.workshop.similarity.row(old) if old else 0))


class RatedOffers(Offers):
    """For one party. What a change is rated to gain against the opponent counts too, and most.

    A skill is rated only on builds that have its attributes, so no other is on offer.
    """

    def __init__(self, workshop: Workshop, winners: Sequence[Party], ratings: Ratings, party: Party) -> None:
        super().__init__(workshop, winners)
        self._ratings, self._party = ratings, party
        self._tallies = np.reshape([ratings.tally([each]) for each in self._builds], (-1, *ratings.tally(()).shape))
        self._worths: dict[str, Scores] = {}
        self._gains: dict[str, Scores] = {}

    @cached_property
    def gains(self) -> list[list[float]]:
        """For each part of the action, what each of its offers is rated to gain alone, in points."""
        gains, numbers = [], self.workshop.similarity.numbers
        for hero, build in enumerate(self._party):
            bar, worths, of_builds = Bar(self.workshop, build), self._skill_worths(build), self._build_gains(build)
            gains.append([of_builds[self._builds.index(new)] for new in self.builds(self._party, hero)])
            for slot, old in enumerate(bar.slots):
                offered = islice(self.skills(bar, build, slot), ALTERNATIVES)
                gains.append([worths[numbers[new]] - (worths[numbers[old]] if old else 0) for new in offered])
        return gains

    def _build_gains(self, old: Build) -> Scores:
        if (key := content_of(old)) not in self._gains:
            ratings, queries = self._ratings, [self.workshop.query]
            whole = ratings.tally(self._party)[None]
            changed = whole - ratings.tally([old]) + self._tallies
            self._gains[key] = ratings.leads(changed, queries) - ratings.leads(whole, queries)
        return self._gains[key]

    def _skill_worths(self, build: Build) -> Scores:
        if (key := str(build.attributes)) not in self._worths:
            self._worths[key] = self._ratings.skills(build, self._party, self.workshop.query)
        return self._worths[key]

    def _build_promises(self, old: Build) -> Scores:
        return super()._build_promises(old) + _RATED * self._build_gains(old)

    def _skill_promises(self, build: Build, old: str) -> Scores:
        worths = self._skill_worths(build)
        least = worths[self.workshop.similarity.numbers[old]] - _DOUBT if old else -np.inf
        promises = super()._skill_promises(build, old) + _RATED * worths
        return np.where(self.workshop.library.trained(build) & (worths >= least), promises, -np.inf)


def winners_for(reasoner: Reasoner[PartyQuery, Party], query: PartyQuery) -> list[Party]:
    return [read_case(case)[0] for case, _ in reasoner.retrieve(query, WINNERS)]


def offers_of(reasoner: Reasoner[PartyQuery, Party], workshop: Workshop) -> Offers:
    return Offers(workshop, winners_for(reasoner, workshop.query))


def random_build(workshop: Workshop, rng: np.random.Generator) -> Build:
    """Any primary profession, then any skills that fit, with its points spent on them."""
    library = workshop.library
    bar = Bar(workshop, Build(primary=str(rng.choice(list(PROFESSIONS)))))
    names = [str(name) for name in rng.permutation(list(library.traits))]
    for slot in range(SLOTS):
        obstacle = bar.judge(slot)
        bar.slots[slot] = next((name for name in names if obstacle(name) is None), "")
    return bar.build().model_copy(update={"name": "random"})


def drawn_party(library: Library, draw: Callable[[], Build]) -> Party:
    """The first four builds for which there is room."""
    heroes: list[Build] = []
    while len(heroes) < TEAM_SIZE:
        if library.has_room(heroes, build := draw()):
            heroes.append(build)
    return tuple(heroes)


def stock_party(workshop: Workshop, rng: np.random.Generator) -> Party:
    """Four of the builds that are at hand. The twelve shipped ones have enough professions for any limit."""
    stock = workshop.stock
    return drawn_party(workshop.library, lambda: stock[rng.integers(len(stock))])
