"""The pools of opponents: new parties, found after the cases and the ratings, which therefore know none of them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hb_baselines.meta.harvest import denied
from hb_baselines.meta.payoffs import Floats
from hb_baselines.meta.runs import Opponent, Run
from hb_baselines.meta.scout import Scout, bouts_of
from hb_env.rosters.party.parties import PartyQuery
from hb_env.rosters.party.referee import Referee

_SOFTNESS = 1.0
"""In points. Leads over a pool that are this near the best count almost as much."""


def ruling_shares(pool: Sequence[Opponent], known: int) -> Floats:
    """For the `known` parties and then the pool's: most for those that lead the pool by most."""
    leads = np.zeros((known + len(pool),) * 2)
    for place, each in enumerate(pool, known):
        leads[place, :place] = each.leads
    means = (leads - leads.T)[:, known:].sum(axis=1) / max(len(pool), 1)
    shares = np.exp((means - means.max()) / _SOFTNESS)
    return np.asarray(shares / shares.sum())


def extended(scout: Scout, referee: Referee, run: Run, held_out: bool) -> Run:
    """With one more opponent in that pool. The two pools never meet.

    It answers the game's equilibrium, to be strong, and the parties that rule its pool so far, so that none does.
    """
    pool, parties = run.pools[held_out], run.payoffs.parties
    rng = np.random.default_rng([run.terms.seed, 5, held_out, len(pool)])
    rivals = [*scout.strongest, *(each.heroes for each in pool)]
    shares = np.append(run.payoffs.mixture(), ruling_shares(pool, len(scout.strongest)))
    bouts = bouts_of([*parties, *rivals], shares, scout.arenas, rng)
    known = [*parties, *(each.heroes for side in run.pools.values() for each in side)]
    party = scout.search(bouts, rng, denied([each.heroes for each in pool], rng), known)[0]
    meetings = [PartyQuery(rival, arena) for rival in rivals for arena in scout.arenas]
    leads = referee.meet([party], meetings, 1, int(rng.integers(2**62))).leads.reshape(len(rivals), -1)
    new = Opponent(heroes=party, leads=leads.mean(axis=1).round(2).tolist())
    return replace(run, pools=run.pools | {held_out: (*pool, new)})
