import socket
from pathlib import Path

import pytest
from evaluation.doubles import Doomed, Misshapen
from ray.cluster_utils import Cluster

from hb_baselines.evaluation import evaluate, tournament
from hb_baselines.evaluation.cluster import connected, kept_on_this_machine
from hb_baselines.meta.remote import RemoteReferee
from hb_env.errors import InputError
from hb_env.rosters.cbr.env import Trial
from hb_env.rosters.party.library import Library
from hb_env.rosters.party.parties import PartyQuery
from hb_env.rosters.party.referee import Referee

QUICK_TO_NOTICE = {"health_check_period_ms": 500, "health_check_failure_threshold": 4}


@pytest.fixture
def cluster(monkeypatch):
    """Two nodes of one core each, on the loopback address."""
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]), prepend=":")
    with kept_on_this_machine():
        cluster = Cluster()
        try:
            cluster.add_node(node_ip_address="127.0.0.1", include_dashboard=False, _system_config=QUICK_TO_NOTICE)
            cluster.add_node(node_ip_address="127.0.0.1")
            yield cluster
        finally:
            cluster.shutdown()


def test_two_nodes_give_the_local_result_though_a_worker_and_then_a_node_are_killed(cluster, tmp_path, sudden_death):
    (node,) = cluster.worker_nodes
    policies = {"doomed": Doomed(tmp_path, node.node_id), "random": "random", "idle": "idle"}
    local = tournament(policies, sudden_death, 400)

    def kill_the_node(done, total):
        if done and cluster.worker_nodes:
            cluster.remove_node(node, allow_graceful=False)

    library = Library("skirmish")
    rival, *parties = ((build,) for build in library.stock[:4])
    trials = [Trial(PartyQuery(rival, "courtyard"), party, rival, 0) for party in parties]
    with connected(cluster.address):
        remote = tournament(policies, sudden_death, 400, ray=cluster.address, progress=kill_the_node)
        played = RemoteReferee(library, "utility", 1, cluster.address).play(trials, 16)
        with pytest.raises(InputError, match=r"^the policy 'Misshapen': its actions"):
            evaluate(Misshapen(), "idle", sudden_death, 2, ray=cluster.address)
    assert played.leads.tolist() == Referee(library).play(trials, 16).leads.tolist()
    assert (tmp_path / "killed").exists() and not cluster.worker_nodes
    assert remote.to_json() == local.to_json()


def test_an_address_with_no_cluster_is_refused():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, and not listening
        for address, cause in [(f"127.0.0.1:{ours.getsockname()[1]}", "refused"), ("lokal", "HOST:PORT")]:
            with pytest.raises(InputError, match=cause), connected(address):
                pass
