"""Long play with the engine's invariants checked after every step. It exits with 1 at the first that fails.

NUMBA_BOUNDSCHECK=1 python scripts/checks/soak.py --scenario classic_builds --hero-steps 50000000

The matches of a batch range from a policy's own play to random actions. Observations are checked on a sample of the
steps. So are the tallies, which forget nothing, and those also whenever a match ends.
"""

from collections import Counter

import numba
import numpy as np
import typer
from invariants import check_state, check_sums, check_views, require
from ledger import Ledger, Moment, moment_of

from hb_env.battles import Battles
from hb_env.battles.access import copy_of
from hb_env.engine.terms import HEROES
from hb_env.policies import make_policy

_RANDOM_SHARES = (0, 0.03, 0.1, 0.1, 0.2, 0.2, 0.4, 1)
"""Of the actions in each match, in turn."""
_STEPS_BETWEEN_SAMPLES = 16
_SLACK = 5.0
"""In health: a whole match's tallies are float32 sums of tens of thousands."""


def _count(seen: Counter[str], before: Moment, after: Moment) -> None:
    old, new = before.heroes, after.heroes
    seen["skills used"] += int((new["skill_uses"] - old["skill_uses"]).sum())
    seen["deaths"] += int((new["deaths"] - old["deaths"]).sum())
    has_returned = new["is_alive"] & ~old["is_alive"]
    seen["resurrections"] += int((has_returned & (np.hypot(new["x"] - old["x"], new["y"] - old["y"]) == 0)).sum())
    seen["zone-steps"] += len(after.zones)
    seen["upkeep-steps"] += int((after.buffs.skill["upkeep"] > 0).sum())


def soak(battles: Battles, steps: int, policy: str = "utility") -> Counter[str]:
    """Plays and checks `steps` steps of every match. Returns how much happened."""
    players, ledger, seen = (make_policy("random"), make_policy(policy)), Ledger(battles), Counter[str]()
    chance, shares = np.random.default_rng(0), np.resize(_RANDOM_SHARES, battles.num_matches)[:, None]
    before = moment_of(battles)
    for step in range(steps):
        drawn, chosen = (np.hstack([each.act(battles, 0), each.act(battles, 1)]) for each in players)
        result = battles.step(np.where(chance.random(drawn.shape) < shares, drawn, chosen))
        after = moment_of(battles)
        require(np.isfinite(result.rewards) & (result.rewards == -result.rewards[:, ::-1]), "rewards are zero-sum")
        check_state(battles, after.buffs)
        ledger.check(before, after)
        if step % _STEPS_BETWEEN_SAMPLES == 0:
            check_views(battles)
            check_sums(battles, _SLACK)
        _count(seen, before, after)
        seen["hero-steps"] += int(battles.present.sum())
        seen["matches ended"] += int(result.done.sum())
        if result.done.any():
            check_sums(copy_of(battles, result.done), _SLACK)
            battles.reset(result.done)
            after = moment_of(battles)
        before = after
    return seen


def main(
    hero_steps: int = 10_000_000,
    scenario: str = "classic_builds",
    policy: str = "utility",
    matches: int = 256,
    seed: int = 0,
) -> None:
    battles = Battles(scenario, matches, seed, reward="shaped")
    seen = soak(battles, -(-hero_steps // (matches * HEROES)), policy)
    print(f"Every invariant held, with bounds checks {'on' if numba.config.BOUNDSCHECK else 'off'}.")
    print("\n".join(f"{count:>12,} {name}" for name, count in seen.items()))


if __name__ == "__main__":
    typer.run(main)
