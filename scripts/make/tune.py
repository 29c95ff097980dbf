"""Tunes a scripted AI's figures by an evolution strategy.

    python scripts/make/tune.py utility --against self --against holder --out tuned.toml

Each match is played with figures of its own, drawn round the present ones, and its twin on the same seed with the
opposite draw. The figures move the way that gave the larger lead. A settings file is written after every generation.
"""

import os
from copy import deepcopy
from pathlib import Path
from typing import Annotated, Any, get_args

import numpy as np
import tomlkit
import typer
from numpy.typing import NDArray

from hb_baselines.scripted.policies import Utility
from hb_baselines.scripted.settings import Settings
from hb_env import Battles, make_policy
from hb_env.battles.access import records
from hb_env.policies import Policy, members
from hb_env.policies.finding import is_settings_file

Vector = NDArray[np.float64]
Key = tuple[str, str]

SCENARIOS = {"hero_battle": 4, "classic_builds": 4, "random_builds": 4, "skirmish": 1, "duel": 1}
"""Each one's share of a generation's matches."""
FIXED = {"aggression", "review_s", "horizon_s"}
"""The first only repeats other figures, and the others would buy strength with time."""
SPREAD = 0.15
"""Of a draw, as a share of the figure, or of `USUAL` or `SMALL` for one that is near 0."""
USUAL, SMALL = 0.5, {"travel": 0.05, "abandon": 0.05, "haste": 0.02, "pause_s": 0.1, "drain_price": 10.0}


class Figures:
    """The numbers in some tables of a policy's settings, as one vector."""

    def __init__(self, policy: Utility, wanted: list[str]) -> None:
        self.policy, self.keys, limits, sizes = policy, list[Key](), [], []
        for table, record in Settings.__annotations__.items():
            for key, kind in record.__annotations__.items():
                field = policy._settings[table][key]
                if {table, f"{table}.{key}"} & {*wanted} and key not in FIXED and field.dtype.kind == "f":
                    interval = get_args(kind)[-1]
                    limits += [(getattr(interval, "ge", 0), getattr(interval, "le", np.inf))] * field.size
                    sizes += [SMALL.get(key, USUAL)] * field.size
                    self.keys.append((table, key))
        self.first = np.concatenate([policy._settings[table][key].ravel() for table, key in self.keys]).astype(float)
        self.limits, self.sizes = np.transpose(limits), np.maximum(sizes, np.abs(self.first) / 2)

    def played(self, rows: Vector) -> Utility:
        """A policy that plays each match with its own row."""
        policy, columns = deepcopy(self.policy), iter(np.clip(rows, *self.limits).T)
        policy._settings = np.repeat(policy._settings, len(rows))
        for table, key in self.keys:
            field = policy._settings[table][key]
            field.T[:] = [next(columns) for _ in field.T] if field.ndim > 1 else next(columns)
        return policy

    def write(self, figures: Vector, base: str, out: Path) -> None:
        settings, tables = self.played(figures[None])._settings[0], dict[str, Any](base=base)
        for table, key in self.keys:
            rounded = [float(f"{value:.3g}") for value in settings[table][key].ravel()]
            tables.setdefault(table, {})[key] = rounded if len(rounded) > 1 else rounded[0]
        out.write_text(tomlkit.dumps(tables))


def leads(red: Policy, blue: Policy, scenario: str, seeds: NDArray[np.int64]) -> Vector:
    """As a share of the points to win, and so that a short match counts no more than a long one."""
    battles = Battles(scenario, len(seeds))
    battles.reset(seed=seeds.tolist())
    while not battles.done.all():
        battles.step(np.hstack([red.act(battles, 0), blue.act(battles, 1)]))
    return np.asarray(battles.points @ [1, -1] / (records(battles)["rules"]["points_to_win"] + 2))


def _is_held_out(name: str) -> bool:
    return any(each != "self" and getattr(make_policy(each), "is_held_out", False) for each in members(name) or [name])


def main(
    policy: str,
    against: Annotated[list[str], typer.Option(help="Opponents, in turn. `self` is its past figures.")],
    tune: Annotated[list[str] | None, typer.Option(help="Tables, or keys such as fleeing.base.")] = None,
    scenario: Annotated[list[str] | None, typer.Option(help="In place of the usual mixture.")] = None,
    out: Path = Path("tuned.toml"),
    generations: int = 100,
    pairs: int = 480,
    step: float = 25.0,
    seed: int = 0,
) -> None:
    start, foes = make_policy(policy), [None if name == "self" else make_policy(name) for name in against]
    if not isinstance(start, Utility) or any(map(_is_held_out, against)):
        raise typer.BadParameter("only a scripted AI can be tuned, and not against a held-out rival")
    if out.exists():
        raise typer.BadParameter(f"{out} exists, and may be what the policy is based on; choose another --out")
    base = os.path.relpath(policy, out.parent) if is_settings_file(policy) else policy
    figures, dice = Figures(start, tune or ["posting", "fleeing", "fighting"]), np.random.default_rng(seed)
    past, shares = [figures.first], dict.fromkeys(scenario, 1) if scenario else SCENARIOS
    for generation in range(generations):
        mean, scale = past[-1], SPREAD * np.maximum(np.abs(past[-1]), figures.sizes)
        slope, means = np.zeros_like(mean), []
        for name, share in shares.items():
            count = pairs * share // sum(shares.values())
            noise, seeds = dice.standard_normal((count, len(mean))), np.tile(dice.integers(2**31, size=count), 2)
            selves = np.array(past)[dice.integers(len(past) // 3, len(past), count)]
            foe = foes[generation % len(foes)] or figures.played(selves)
            lead = leads(figures.played(mean + scale * np.vstack([noise, -noise])), foe, name, seeds)
            slope += (lead[:count] - lead[count:]) @ noise / (2 * pairs)
            means.append(f"{name} {lead.mean():+.2f}")
        past.append(np.clip(mean + step * scale * slope, *figures.limits))
        figures.write(np.mean(past[-1 - len(past) // 4 :], axis=0), base, out)
        print(f"{generation} against {against[generation % len(foes)]}: leads of {', '.join(means)}", flush=True)


if __name__ == "__main__":
    typer.run(main)
