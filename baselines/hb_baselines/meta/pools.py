"""The pools of opponents: new parties, found after the rounds, so that no case or rating was made against one."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hb_baselines.meta.oracle import toured
from hb_baselines.meta.payoffs import Floats
from hb_baselines.meta.runs import Opponent, Run
from hb_baselines.meta.scout import Brief, Scout, bouts_of
from hb_env.rosters.party.referee import Referee

_SOFTNESS = 1.0
"""In points. Leads over a pool that are this near the best count almost as much."""
_EFFORT = 2


def ruling_shares(pool: Sequence[Opponent], known: int) -> Floats:
    """For the `known` parties and then the pool's: most for those that lead the pool by most."""
    leads = np.zeros((known + len(pool),) * 2)
    for place, each in enumerate(pool, known):
        leads[place, :place] = each.leads
    means = (leads - leads.T)[:, known:].sum(axis=1) / max(len(pool), 1)
    shares = np.exp((means - means.max()) / _SOFTNESS)
    return np.asarray(shares / shares.sum())


def extended(scout: Scout, referee: Referee, run: Run) -> Run:
    """With one more opponent. Of each two in a row, chance holds one out.

    It answers the game's equilibrium, to be strong, and the parties that rule the opponents so far, so that none does.
    """
    parties, pool = run.payoffs.parties, [each.heroes for each in run.opponents]
    rng, rivals = np.random.default_rng([run.terms.seed, 5, len(pool)]), [*scout.strongest, *pool]
    shares = np.append(run.payoffs.mixture(), ruling_shares(run.opponents, len(scout.strongest)))
    bouts = bouts_of([*parties, *rivals], shares, scout.arenas, rng)
    party = scout.search(bouts, rng, Brief(unlike=[*parties, *pool], kin=pool, effort=_EFFORT))[0]
    _, leads = toured(referee, party, rivals, scout.arenas, 1, rng)
    held_out = not run.opponents[-1].held_out if len(pool) % 2 else bool(rng.integers(2))
    new = Opponent(heroes=party, held_out=held_out, leads=leads.mean(axis=1).round(2).tolist())
    return replace(run, opponents=(*run.opponents, new))
