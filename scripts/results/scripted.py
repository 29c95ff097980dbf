"""Measures the figures of docs/scripted.md, by the evaluation protocol. It takes about an hour of one core.

python scripts/results/scripted.py [strength] [ladder] [ablations] [held] [health] [classic] [fog]
"""

from collections import Counter
from collections.abc import Callable
from typing import Annotated, Any

import numpy as np
import typer
from numpy.typing import NDArray

from hb_baselines.evaluation import Evaluation, evaluate
from hb_baselines.scripted.policies import Planner, Utility
from hb_env import Battles, feature_names
from hb_env.battles.access import armoury_of, records
from hb_env.engine.terms import NOBODY, SHRINES, SLOTS, TEAM_SIZE, Action, Activity
from hb_env.errors import match_name
from hb_env.policies import PolicySpec

MATCHES = 1000
ABLATIONS: dict[str, dict[str, float]] = {
    "no look-ahead for actions": {"forecast_s": 0, "candidates": 0},
    "no look-ahead for posts": {"rollouts": 0},
    "no blackboard": {"shares_plans": False, "rollouts": 2},
}
"""Without a blackboard each hero searches alone. Its two rollouts add up to more than the team had."""
HOLDS = [
    *({lane: shrine} for lane in (0, 2, 3) for shrine in range(SHRINES)),
    *({0: 0, 1: shrine} for shrine in range(SHRINES)),
    dict.fromkeys(range(3), 0),
    dict.fromkeys(range(TEAM_SIZE), 0),
    {0: 0, 1: 1, 2: 3, 3: 4},
]
"""The shrine on which each of some heroes is held."""


class RandomSkills(Utility):
    """Where `utility` would use a skill, it uses any usable one, on that skill's best target."""

    def __init__(self) -> None:
        super().__init__("utility")
        names, self._dice = feature_names(), np.random.default_rng(0)
        self._columns = [[names.index(f"utility/slot_{s}/target_{t}") for t in range(TEAM_SIZE)] for s in range(SLOTS)]

    def act(self, battles: Battles, team: int, heroes: Any = None) -> NDArray[np.int64]:
        actions, (seen, masks) = super().act(battles, team, heroes), battles.observe(team=team)
        legal = masks[..., Action.SKILL :].reshape(*actions.shape, SLOTS, TEAM_SIZE)
        slots = np.argmax(legal.any(axis=3) * self._dice.random(legal.shape[:3]), axis=2)
        targets = np.take_along_axis(np.argmax(legal * (1 + seen[..., self._columns]), axis=3), slots[..., None], 2)
        return np.where(actions >= Action.SKILL, Action.SKILL + slots * TEAM_SIZE + targets[..., 0], actions)


class Held(Utility):
    """`utility`, with some heroes flagged to shrines, which are numbered as its actions number them."""

    def __init__(self, shrines: dict[int, int]) -> None:
        super().__init__("utility")
        self.name, self._shrines = f"utility holding {shrines}", shrines

    def act(self, battles: Battles, team: int, heroes: Any = None) -> NDArray[np.int64]:
        sites = records(battles)["arena"]["sites"]
        for lane, shrine in self._shrines.items():
            places = np.stack([sites["x"][:, shrine], sites["y"][:, shrine]], axis=1) * (1 - 2 * team)
            battles.set_flags(places[:, None], heroes=[team * TEAM_SIZE + lane])
        return super().act(battles, team, heroes)


def _report(
    a: PolicySpec, b: PolicySpec, scenario: str = "hero_battle", note: str = "", matches: int = MATCHES
) -> Evaluation:
    result = evaluate(a, b, scenario, matches)
    print(f"{result} {note}", flush=True)
    return result


def strength() -> None:
    _report("utility", "random")
    for scenario in ("hero_battle", "classic_builds", "ruins", "skirmish", "duel"):
        _report("planner", "utility", scenario)


def ladder() -> None:
    for upper, lower in [("planner-easy", "utility"), ("planner", "planner-easy"), ("planner-hard", "planner")]:
        _report(upper, lower, matches=MATCHES // 5)


def ablations() -> None:
    for name, search in ABLATIONS.items():
        _report("planner", Planner("planner")._with(**search), note=f"({name})")


def held() -> None:
    """Against the hold that does best in a few matches of another block of seeds."""
    hardest = min(HOLDS, key=lambda hold: evaluate("planner", Held(hold), matches=20, seed=1).score)
    _report("planner", Held(hardest))
    _report("planner", Held({0: 0}), "duel")


def _is_occupied(battles: Battles, was_at: NDArray[Any]) -> NDArray[np.bool_]:
    """Which heroes are dead, acting, walking or holding a shrine."""
    matches = records(battles)
    heroes, sites = matches["heroes"], matches["arena"]["sites"][:, None]
    gaps = np.hypot(heroes["x"][..., None] - sites["x"], heroes["y"][..., None] - sites["y"])
    on_shrine = ((gaps <= matches["rules"]["shrine_radius"][:, None, None]) & (sites["pips"] > 0)).any(axis=2)
    has_moved = (np.stack([heroes["x"], heroes["y"]]) != was_at).any(axis=0)
    return np.asarray(~heroes["is_alive"] | has_moved | on_shrine | (heroes["activity"] != Activity.IDLE))


def _hidden_foes(battles: Battles) -> tuple[int, int]:
    """Of the pairs of a living hero and a living foe: in how many the foe is unseen, and how many there are."""
    heroes = records(battles)["heroes"]
    is_alive, teams = heroes["is_alive"] & ~battles.done[:, None], heroes["team"]
    pairs = is_alive[:, :, None] & is_alive[:, None] & (teams[:, :, None] != teams[:, None])
    return (pairs & heroes["unseen"][..., None] >> heroes["index"][:, None]).sum(), pairs.sum()


def _mirror(policy: Utility, count: int, scenario: str = "hero_battle") -> None:
    battles, pairs = Battles(scenario, count), np.zeros(2)
    matches, occupied_at, idle_s = records(battles), np.zeros((count, 2 * TEAM_SIZE)), 0.0
    while not battles.done.all():
        was_at = np.stack([matches["heroes"]["x"], matches["heroes"]["y"]])
        battles.step(np.hstack([policy.act(battles, 0), policy.act(battles, 1)]))
        pairs += _hidden_foes(battles)
        occupied_at = np.where(_is_occupied(battles, was_at), matches["time"][:, None], occupied_at)
        idle_s = max(idle_s, (matches["time"][:, None] - occupied_at).max())
    points, scores = battles.points, (matches["outcome"] + 1) / 2
    print(
        f"{type(policy).__name__} against itself on {scenario}, {count} matches: "
        f"red scores {scores.mean():.3f} ± {scores.std() / np.sqrt(count):.3f} (standard error); "
        f"kills give {battles.tallies()['kill_points'].sum() / points.sum():.1%} of points; "
        f"{np.mean(points.max(axis=1) >= matches['rules']['points_to_win']):.1%} end on points; "
        f"{np.mean(scores == 0.5):.1%} are draws; the longest idling is {idle_s:g} s; "
        f"a hero does not see {pairs[0] / pairs[1]:.1%} of the living foes",
        flush=True,
    )


def health() -> None:
    _mirror(Utility("utility"), MATCHES)
    _mirror(Planner("planner"), MATCHES // 10)


def fog() -> None:
    for scenario in ("fog", "ruins", "random_arenas"):
        _mirror(Utility("utility"), MATCHES // 2, scenario)


def skill_uses(scenario: str, count: int, steps: int) -> Counter[str]:
    """How often `utility` uses each skill that a hero carries, in its matches against itself."""
    battles, policy, uses = Battles(scenario, count), Utility("utility"), Counter[str]()
    for _ in range(steps):
        battles.step(np.hstack([policy.act(battles, 0), policy.act(battles, 1)]))
    skills, identities = armoury_of(battles).catalogue.skills, records(battles)["heroes"]["kit"]["slots"]["identity"]
    for identity, times in zip(identities.flat, battles.tallies()["skill_uses"].flat, strict=True):
        if identity != NOBODY:
            uses[skills[identity].name] += int(times)
    return uses


def classic() -> None:
    uses = Counter[str]()
    for scenario in ("classic_builds", "classic_unseen"):
        uses.update(skill_uses(scenario, MATCHES, steps=1200))
        _report("utility", RandomSkills(), scenario)
    unused = sorted(name for name, times in uses.items() if not times)
    print(f"utility uses {len(uses) - len(unused)} of the {len(uses)} skills in the packs, and not {', '.join(unused)}")


PARTS: dict[str, Callable[[], None]] = {
    part.__name__: part for part in (strength, ladder, ablations, held, health, classic, fog)
}


def main(parts: Annotated[list[str] | None, typer.Argument(help=f"Of {', '.join(PARTS)}.")] = None) -> None:
    for part in [match_name("part", each, PARTS) for each in parts or PARTS]:
        PARTS[part]()


if __name__ == "__main__":
    typer.run(main)
