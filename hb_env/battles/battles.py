"""`Battles`: the batch of matches that everything above the engine uses."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hb_env.battles import arguments, descriptions
from hb_env.battles.arguments import MAX_THREADS, Heroes, whole_number
from hb_env.battles.batch import MAX_MATCHES, Batch
from hb_env.battles.parties import Parties, draft
from hb_env.battles.pasting import renew_dice
from hb_env.battles.seeds import Seeds, batch_seeds
from hb_env.battles.starts import own_setups
from hb_env.content.scenarios import Scenario, ScenarioSpec, load_scenario
from hb_env.engine.state import Match
from hb_env.engine.tallies import Tally
from hb_env.engine.terms import ACTIONS, HEROES, TEAM_SIZE, Flag, Reward
from hb_env.errors import InputError, match_name
from hb_env.jit.records import aligned_zeros
from hb_env.observation.batch import observe_sizes, observe_utilities, write_masks
from hb_env.observation.layout import OBSERVATION_SIZES, STATE_SIZE
from hb_env.observation.state import write_states
from hb_env.observation.viewers import observe_any
from hb_env.stepping.entries import reset_matches, step_matches, walk_heroes
from hb_env.stepping.fog import open_eyes
from hb_env.stepping.terrain import free_heroes, open_places

Observed = tuple[NDArray[np.float32], NDArray[np.int8]]

_MOST_MOVES = 256
_NO_ROWS = np.zeros((0, 0, 0), np.float32)
_OPEN_OBSERVERS = {"utility": observe_utilities, "raw": observe_sizes}


class StepResult(NamedTuple):
    rewards: NDArray[np.float32]
    """(matches, 8), shared by a team and zero-sum."""
    done: NDArray[np.bool_]
    outcome: NDArray[np.int8]
    """1 red won, -1 blue won, 0 a draw or not over."""


class Battles:
    """Many matches of one scenario, stepped together. Heroes 0 to 3 are red, and 4 to 7 blue.

    `seed` is one seed for each match, or an integer from which they are hashed. `red` and `blue` replace the
    scenario's parties: each is a party, or a party for each match. Results do not depend on `threads`.
    """

    def __init__(
        self,
        scenario: ScenarioSpec | Scenario = "hero_battle",
        num_matches: int = 1,
        seed: Seeds = 0,
        threads: int = 1,
        *,
        reward: str = "points",
        red: Parties = None,
        blue: Parties = None,
    ) -> None:
        count = whole_number("num_matches", num_matches, 1, MAX_MATCHES)
        threads = min(whole_number("threads", threads, 1, MAX_THREADS), count)
        self._reward = int(Reward[match_name("reward", str(reward), [each.label for each in Reward]).upper()])
        loaded = scenario if isinstance(scenario, Scenario) else load_scenario(scenario)
        self._batch = Batch(aligned_zeros(count, Match), loaded, loaded.armoury.copy(), threads)
        self._last_actions = np.zeros((count, HEROES), np.int64)
        self._moves: list[NDArray[Any]] | None = None
        """See `access.start_noting`."""
        self.reset(seed=batch_seeds(seed, count), red=red, blue=blue)

    @property
    def num_matches(self) -> int:
        return len(self._batch.matches)

    @property
    def points(self) -> NDArray[np.int32]:
        """(matches, 2): red's and blue's."""
        return np.array(self._batch.matches["teams"]["points"])

    @property
    def done(self) -> NDArray[np.bool_]:
        """(matches,): which matches are over."""
        return np.array(self._batch.matches["is_over"])

    @property
    def present(self) -> NDArray[np.bool_]:
        """(matches, 8): which heroes take part, dead or alive."""
        return np.asarray(self._batch.matches["heroes"]["kit"]["health"] > 0)

    def observe(
        self,
        out: Observed | None = None,
        team: int | None = None,
        kind: str | None = None,
        matches: ArrayLike | None = None,
        *,
        observation: str | None = None,
    ) -> Observed:
        """Observations (matches, heroes, features) and masks (matches, heroes, actions), of all eight or of one team.

        They are new arrays, unless `out` gives a pair to refill. `matches`, a mask or indices, picks some matches.
        `observation`, or its other name `kind`, is "utility" unless it is given.
        """
        if kind is None:
            kind = "utility" if observation is None else observation
        elif observation is not None:
            raise InputError("observation and kind are two names for one option: give only one")
        if type(kind) is not str or kind not in OBSERVATION_SIZES:
            kind = match_name("observation", str(kind), OBSERVATION_SIZES)
        return self._observe(kind, *_hero_range(team), out, matches)

    def _observe(
        self, kind: str, first: int, end: int, out: Observed | None = None, matches: ArrayLike | None = None
    ) -> Observed:
        batch = self._batch if matches is None else self._part(matches)
        count, heroes = len(batch.matches), end - first
        shape, mask_shape = (count, heroes, OBSERVATION_SIZES[kind]), (count, heroes, ACTIONS)
        if out is None:
            out = np.empty(shape, np.float32), np.empty(mask_shape, np.int8)
        elif not isinstance(out, tuple | list) or len(out) != 2:
            raise InputError("out must be a pair of arrays: observations and masks")
        else:
            arguments.check_buffer("observations", out[0], shape, np.float32)
            arguments.check_buffer("masks", out[1], mask_shape, np.int8)
        if kind in _OPEN_OBSERVERS and not batch.scenario.has_fog:
            batch.run(_OPEN_OBSERVERS[kind], first, end, *out)
        else:
            rows = (out[0] if each == kind else _NO_ROWS for each in OBSERVATION_SIZES)
            batch.run(observe_any, first, end, *rows, out[1])
        return out

    def masks(self, team: int | None = None) -> NDArray[np.int8]:
        """The masks of `observe` alone."""
        first, end = _hero_range(team)
        masks = np.empty((self.num_matches, end - first, ACTIONS), np.int8)
        write_masks(self._batch.matches, first, end, masks)
        return masks

    def state(self, team: int = 0) -> NDArray[np.float32]:
        """(matches, features): each whole match from one team's side, for central critics. Fog hides nothing."""
        states = np.empty((self.num_matches, STATE_SIZE), np.float32)
        self._batch.run(write_states, arguments.team_number(team), states)
        return states

    def step(self, actions: ArrayLike) -> StepResult:
        """Plays one step with (matches, 8) actions. A masked action counts as 0; a finished match stands still."""
        count = len(self._batch.matches)
        given = actions if type(actions) is np.ndarray else arguments.as_array("actions", actions)
        if given.shape != (count, HEROES) or given.dtype.kind not in "iu":
            raise InputError(f"actions must be integers of shape {(count, HEROES)}, not {given.dtype} {given.shape}")
        checked = given if given.dtype == np.int64 and given.flags.carray else np.array(given, np.int64, order="C")
        result = StepResult(np.empty((count, HEROES), np.float32), np.empty(count, np.bool_), np.empty(count, np.int8))
        if not self._batch.run(step_matches, self._batch.scenario.corners, checked, self._reward, *result):
            match, hero = np.argwhere((checked < 0) | (checked >= ACTIONS))[0]
            raise InputError(f"actions[{match}, {hero}] is {given[match, hero]}; actions run from 0 to {ACTIONS - 1}")
        self._last_actions = checked
        if self._moves is not None:
            self._note(checked.astype(np.int8))
        return result

    def reset(
        self,
        matches: ArrayLike | None = None,
        seed: Seeds | None = None,
        red: Parties = None,
        blue: Parties = None,
        start: Mapping[str, Any] | None = None,
    ) -> None:
        """Starts the next episode of all matches, or of those given as a mask or by index.

        With a `seed` they start its first episode. A party stays until it is replaced. `start` changes how this one
        episode begins: it maps any of `health`, `energy`, `adrenaline`, `position`, `conditions`, `points`,
        `shrine_owners` and `time` to an array. Where an argument gives one for each match, it has an entry for every
        match of the batch. After an error, no match has changed.
        """
        batch, count = self._batch, self.num_matches
        chosen = arguments.match_mask(matches, count)
        seeds = None if seed is None else batch_seeds(seed, count)
        drafted = None if red is None and blue is None else draft(batch, chosen, red, blue)
        scenario, setups = batch.scenario, batch.scenario.setup
        if start is not None:
            present = self.present[chosen] if drafted is None else drafted[0]["health"] > 0
            setups = own_setups(scenario, start, chosen, present)
        if drafted is not None:
            batch.matches["heroes"]["kit"][chosen], batch.matches["teams"]["has_own_party"][chosen] = drafted
        if seeds is not None:
            batch.matches["seed"][chosen], batch.matches["episode"][chosen] = seeds[chosen], -1
            batch.matches["branch"][chosen] = 0
        if np.count_nonzero(chosen):
            self._note(chosen if seeds is None and drafted is None and start is None else None)
            reset_matches(batch.matches, chosen, setups, scenario.arenas, scenario.lineups, batch.armoury.kits)
            if scenario.has_walls:
                free_heroes(batch.matches, scenario.corners, chosen)
            if scenario.has_fog:
                open_eyes(batch.matches, chosen)

    def set_flags(self, flag: str | ArrayLike, heroes: Heroes = None, matches: ArrayLike | None = None) -> None:
        """Binds heroes, whoever plays them, to a position or to `"follow"` their team's hero 0; or sets them `"free"`.

        Positions are broadcast to (matches, heroes, 2). A reset frees every hero.
        """
        rows, columns = self._choose(heroes, matches)
        if isinstance(flag, str):
            kind, places = Flag[match_name("flag", flag, ["free", "follow"]).upper()], np.zeros(2, np.float32)
        else:
            kind, places = Flag.PLACED, self._places(flag, rows, columns)
        records, self._moves = self._batch.matches["heroes"], None
        records["flag"][rows, columns], records["set_own_flag"][rows, columns] = kind, False
        records["flag_x"][rows, columns], records["flag_y"][rows, columns] = places[..., 0], places[..., 1]

    def move_to(self, position: ArrayLike, heroes: Heroes = None, matches: ArrayLike | None = None) -> None:
        """Orders heroes to walk to positions, broadcast to (matches, heroes, 2). Action 0 then carries that on."""
        rows, columns = self._choose(heroes, matches)
        shape = (self.num_matches, HEROES)
        chosen, places = np.zeros(shape, np.bool_), np.zeros((*shape, 2), np.float32)
        chosen[rows, columns], places[rows, columns] = True, self._places(position, rows, columns)
        self._moves = None
        walk_heroes(self._batch.matches, chosen, places)

    def snapshot(self, matches: ArrayLike | None = None) -> object:
        """A copy of all or some matches, dice and blackboards included, for `restore`. It is not a storage format."""
        return self._part(matches)

    def restore(self, snapshot: object, matches: ArrayLike | None = None, seed: Seeds | None = None) -> None:
        """Puts a snapshot, of this batch or another of its scenario, into all or some matches.

        A snapshot of one match fills them all. With `seed`, as in `reset`, each gets new dice of its own.
        """
        batch, rows = self._batch, arguments.match_indices(matches, self.num_matches)
        if not isinstance(snapshot, Batch):
            raise InputError(f"restore needs what snapshot() returns, not {type(snapshot).__name__}")
        if (snapshot.scenario.digest, len(snapshot.scenario.corners)) != (
            batch.scenario.digest,
            len(batch.scenario.corners),
        ):
            names = f"{snapshot.scenario.name!r}, which is not this batch's {batch.scenario.name!r}"
            raise InputError(f"the snapshot is of the scenario {names}")
        if len(snapshot.matches) not in (1, len(rows)):
            raise InputError(f"a snapshot of {len(snapshot.matches)} matches does not fit {len(rows)}")
        seeds = None if seed is None else batch_seeds(seed, self.num_matches)
        self._moves = None
        batch.paste(snapshot, rows, np.minimum(np.arange(len(rows)), len(snapshot.matches) - 1))
        if len(snapshot.matches) < len(rows):
            batch.matches["branch"][rows] = rows + 1
        if seeds is not None:
            renew_dice(batch.matches, rows, seeds)

    def tallies(self, matches: ArrayLike | None = None) -> dict[str, NDArray[Any]]:
        """This episode's figures by name. Most are (matches, 8): `kills`, `damage`, `damage_taken`, `prevented` and
        so on. Those that begin with `skill_` are (matches, 8, slots), and `kill_points` is (matches, 2)."""
        records, rows = self._batch.matches, arguments.match_indices(matches, self.num_matches)
        by_hero = {name: records["heroes"]["tally"][name][rows] for name in Tally.__annotations__}
        resting = records["teams"]["resting"][rows].reshape(-1, HEROES)
        return {**by_hero, "resting": resting, "kill_points": records["teams"]["kill_points"][rows]}

    def action_names(self, match: int, hero: int | str) -> list[str]:
        """What each action id means to one hero, such as `"Immolate > blue_0"`."""
        return descriptions.action_names(self._batch, self._number(match), arguments.hero_index(hero))

    def utilities(self, match: int, hero: int | str) -> dict[str, dict[str, float]]:
        """For each of a hero's skills, ready or not, and each target that fits: its components' scores, by XML tag."""
        return descriptions.utilities(self._batch, self._number(match), arguments.hero_index(hero))

    def describe(self, match: int = 0) -> dict[str, Any]:
        """One match as plain data, in seconds and game units."""
        return descriptions.describe(self._batch, self._number(match))

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_moves": None}

    def _note(self, move: NDArray[Any] | None) -> None:
        if self._moves is None or move is None or len(self._moves) == _MOST_MOVES:
            self._moves = None
        else:
            self._moves.append(move)

    def _part(self, matches: ArrayLike | None) -> Batch:
        return self._batch.part(arguments.match_indices(matches, self.num_matches))

    def _number(self, match: int) -> int:
        return whole_number("match", match, 0, self.num_matches - 1)

    def _choose(self, heroes: Heroes, matches: ArrayLike | None) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        rows = arguments.match_indices(matches, self.num_matches)
        return rows[:, None], np.array([arguments.hero_indices(heroes)], np.intp)

    def _places(self, position: ArrayLike, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> NDArray[np.float32]:
        """(rows, columns, 2): on the nearest open ground."""
        matches, scenario = self._batch.matches, self._batch.scenario
        arenas = matches["arena"]
        limits = np.hstack([arenas["half_width"][rows], arenas["half_height"][rows]])
        places = np.ascontiguousarray(arguments.positions(position, (rows.size, columns.size), limits))
        if scenario.has_walls:
            open_places(matches, scenario.corners, rows.flatten(), columns.flatten(), places)
        return places


def _hero_range(team: int | None) -> tuple[int, int]:
    if team is None:
        return 0, HEROES
    first = arguments.team_number(team) * TEAM_SIZE
    return first, first + TEAM_SIZE
