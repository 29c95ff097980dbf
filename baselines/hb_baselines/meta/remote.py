"""A referee whose matches are played on a Ray cluster."""

from collections.abc import Sequence

from hb_baselines.evaluation.cluster import call_on_cluster
from hb_env.policies import PolicySpec
from hb_env.rosters.party.library import Library
from hb_env.rosters.party.referee import PartyTrial, Referee, Results


class RemoteReferee(Referee):
    """Its results are those of a local one."""

    batch_matches = 32

    def __init__(self, library: Library, policy: PolicySpec, threads: int, address: str) -> None:
        super().__init__(library, policy, threads)
        self._address = address

    def play_batches(self, batches: Sequence[Sequence[PartyTrial]], matches: int) -> list[Results]:
        calls = [(self, trials, matches) for trials in batches]
        played = dict(call_on_cluster(Referee.play_batch, calls, self._address))
        return [played[number] for number in range(len(batches))]
