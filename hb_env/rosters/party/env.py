"""`hb_env/Party-v0`."""

from collections.abc import Container, Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from gymnasium.spaces import Box, MultiDiscrete
from numpy.typing import NDArray

from hb_env.battles.arguments import whole_number
from hb_env.content.scenarios import ScenarioSpec
from hb_env.policies import PolicySpec
from hb_env.rosters.cbr.cases import Json
from hb_env.rosters.cbr.env import Action, Episode, Observation, Reward, RosterEnv, Scores, vector_entry
from hb_env.rosters.party import observation
from hb_env.rosters.party.domain import PartyDomain, shipped_cases
from hb_env.rosters.party.edits import ACTION_SIZES, RatedOffers, drawn_party, random_build, winners_for
from hb_env.rosters.party.files import format_party
from hb_env.rosters.party.opponents import OpponentPool
from hb_env.rosters.party.parties import Party, PartyQuery
from hb_env.rosters.party.queries import make_query
from hb_env.rosters.party.ratings import Ratings, read_ratings, shipped_ratings
from hb_env.rosters.party.referee import MAX_MATCHES, PartyTrial, Referee


@cache
def _shipped_domain() -> PartyDomain:
    """One for all copies of the environment."""
    return PartyDomain()


class PartyEnv(RosterEnv[PartyQuery, Party]):
    """Edit a suggested party in one step; the reward is its mean result in real matches, played by `policy`.

    Observation: float32 `Box`, named by `feature_names`. Action: for each hero, whose build it takes and then an
    alternative for each skill; all zeros keeps the suggestion. `query` fixes any of opponent, arena, want, owned and
    style for every episode, and `reset(options=...)` for one. `info["roster"]` is a party that battles accept.
    `opponents` and `ratings` replace the shipped pool and ratings, as with those that `hb party meta` writes.
    """

    def __init__(
        self,
        *,
        query: Json | None = None,
        policy: PolicySpec = "shipped:utility",
        matches: int = 8,
        reward: Reward = "result",
        held_out: bool = False,
        opponents: Iterable[object] | Path | str = (),
        ratings: Path | str | None = None,
        scenario: ScenarioSpec | None = None,
        threads: int = 1,
        db: Path | str | None = None,
        retain: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self.matches: int = whole_number("matches", matches, 1, MAX_MATCHES)
        self.domain: PartyDomain = _shipped_domain() if scenario is None else PartyDomain(scenario)
        super().__init__(self.domain, shipped_cases(), reward=reward, db=db, retain=retain, render_mode=render_mode)
        self.observation_space = Box(0.0, 1.0, (len(self.feature_names),), np.float32)
        self.action_space = MultiDiscrete(ACTION_SIZES)
        self.referee: Referee = Referee(self.domain.library, policy, threads)
        own = list(opponents) if isinstance(opponents, Iterable) and not isinstance(opponents, str) else [opponents]
        self.pool: OpponentPool = OpponentPool(self.domain, held_out=held_out, own=own)
        library = self.domain.library
        self.ratings: Ratings = Ratings(library, shipped_ratings() if ratings is None else read_ratings(Path(ratings)))
        self._offered: tuple[Episode[PartyQuery, Party], RatedOffers] | None = None
        # Read now, so that a fault shows at once and a file is read once.
        given = _given(query or {})
        checked = make_query(library, {"opponent": self.pool.parties[0]} | given).to_json()
        self._fixed: Json = {key: checked[key] for key in given}

    @property
    def feature_names(self) -> list[str]:
        return observation.feature_names()

    def draw(self, options: Json) -> tuple[PartyQuery, Party]:
        rng, library, parties = self.np_random, self.domain.library, self.pool.parties
        drawn = {"opponent": parties[rng.integers(len(parties))], "arena": str(rng.choice(library.own_arenas))}
        query = make_query(library, drawn | self._fixed | _given(options))
        return query, self.pool.fill(query.opponent, rng)

    def observe(self, episode: Episode[PartyQuery, Party], roster: Party) -> Observation:
        return observation.observation_of(self.domain.library, episode.query, roster, episode.opponent)

    def edit(self, episode: Episode[PartyQuery, Party], action: Action) -> Party:
        return self._offers(episode).edited(episode.suggestion.roster, action.tolist())

    def useful_edits(self, episode: Episode[PartyQuery, Party]) -> Sequence[Container[int]]:
        return [range(1, 1 + len(gains)) for gains in self._offers(episode).gains]

    def action_gains(self) -> NDArray[np.float32]:
        """Laid out as the masks: the margin that each edit alone is rated to add. 0 for keeping, and where masked."""
        parts = zip(self._offers(self.current()).gains, ACTION_SIZES, strict=True)
        points = [each for gains, size in parts for each in (0, *gains, *[0] * (size - 1 - len(gains)))]
        return np.array(points, np.float32) / np.float32(self.referee.full_lead)

    def _offers(self, episode: Episode[PartyQuery, Party]) -> RatedOffers:
        """They stay the same through an episode."""
        if self._offered is None or self._offered[0] is not episode:
            workshop, winners = self.domain.workshop(episode.query), winners_for(self.reasoner, episode.query)
            self._offered = episode, RatedOffers(workshop, winners, self.ratings, episode.suggestion.roster)
        return self._offered[1]

    def play(self, trials: Sequence[PartyTrial]) -> Scores:
        played = self.referee.play(trials, self.matches)
        return Scores(played.outcomes.mean(axis=1), (played.leads / self.referee.full_lead).clip(-1, 1).mean(axis=1))

    def random_roster(self, query: PartyQuery, rng: np.random.Generator) -> Party:
        workshop = self.domain.workshop(query)
        return self.domain.repair(query, drawn_party(workshop.library, lambda: random_build(workshop, rng))).roster

    def describe(self, roster: Party) -> str:
        return format_party(self.domain.library, roster)

    def plain(self, stored: Json) -> object:
        return stored["heroes"]


def _given(options: Json) -> Json:
    return {key: value for key, value in options.items() if value is not None}


make_vector = vector_entry(PartyEnv)
