"""Playing jobs on a Ray cluster. A job's result depends on the job alone, so a lost one is simply played again."""

import logging
import os
import pickle
import site
import socket
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar
from unittest.mock import patch
from urllib.parse import urlsplit

from platformdirs import user_cache_path

from hb_baselines.evaluation.matches import Job, Played, play
from hb_baselines.evaluation.results import code_versions
from hb_env.errors import InputError, needs_extra

with needs_extra("ray"):
    import ray
    from ray import cloudpickle
    from ray._private import ray_constants
    from ray.exceptions import RayError, RayTaskError

R = TypeVar("R")

RETRIES = 10
"""Times that one job may lose its worker."""
MOST_PENDING = 4096
CONNECT_S = 10


@cache
def _ray_home() -> TemporaryDirectory[str]:
    """Even with usage statistics off, a head node asks the clouds' metadata addresses where it runs, unless it finds a
    cluster launcher's file in its home folder. One home lasts the process, as does the token that Ray keeps there."""
    home = TemporaryDirectory()
    Path(home.name, "ray_bootstrap_config.yaml").write_text("{}")
    return home


@contextmanager
def kept_on_this_machine() -> Iterator[None]:
    """Ray nodes started in this block use the loopback address and call nobody. They get a home folder of their own."""
    variables = {
        "HOME": _ray_home().name,
        "USERPROFILE": _ray_home().name,
        "PYTHONUSERBASE": site.getuserbase(),
        "NUMBA_CACHE_DIR": os.environ.get("NUMBA_CACHE_DIR") or str(user_cache_path("hb-env")),
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_USAGE_STATS_REPORT_URL": "",  # or a head would report that it does not report
        ray_constants.ENABLE_RAY_CLUSTERS_ENV_VAR: "0",
    }
    with patch.dict(os.environ, variables), patch.object(ray_constants, "ENABLE_RAY_CLUSTER", False):
        yield


@contextmanager
def connected(address: str) -> Iterator[None]:
    """Joins the cluster at `address`, or starts one if that is "local". A program that has joined one stays in it."""
    if ray.is_initialized():
        yield
        return
    with ExitStack() as stack:
        if address == "local":
            stack.enter_context(kept_on_this_machine())
        try:
            if address not in ("local", "auto"):
                _knock(address)
            ray.init(address, logging_level=logging.WARNING, include_dashboard=False if address == "local" else None)
        except (OSError, ValueError, RuntimeError, RayError) as error:
            raise InputError(f"cannot join a Ray cluster at {address!r}: {error}") from None
        stack.callback(ray.shutdown)
        yield


def _knock(address: str) -> None:
    """Ray itself would try a wrong address for many minutes."""
    parts = urlsplit(address if "://" in address else f"//{address}")
    if not (parts.hostname and parts.port):
        raise ValueError("give HOST:PORT, 'auto' or 'local'")
    socket.create_connection((parts.hostname, parts.port), CONNECT_S).close()


def _call_on_worker(versions: dict[str, object], function: Callable[..., R], *parts: bytes) -> R:
    if code_versions() != versions:
        raise InputError(f"the worker on {socket.gethostname()} has {code_versions()}, and this machine {versions}")
    return function(*map(pickle.loads, parts))


def call_on_cluster(
    function: Callable[..., R], calls: Sequence[tuple[object, ...]], address: str
) -> Iterator[tuple[int, R]]:
    """Each call's number and result, as it ends. An argument that calls share is sent once."""
    with connected(address):
        task: Any = ray.remote(max_retries=RETRIES)(_call_on_worker)
        versions = code_versions()
        shared = {id(part): part for call in calls for part in call}
        stored = {key: _store(part) for key, part in shared.items()}
        waiting = enumerate(calls)
        pending: dict[Any, int] = {}
        while True:
            for number, call in islice(waiting, MOST_PENDING - len(pending)):
                pending[task.remote(versions, function, *(stored[id(part)] for part in call))] = number
            if not pending:
                return
            (ended,), _ = ray.wait(list(pending))
            yield pending.pop(ended), _result(ended)


def _play(*parts: Any) -> Played:
    return play(Job(*parts))


def play_on_cluster(jobs: Sequence[Job], address: str) -> Iterator[tuple[int, Played]]:
    return call_on_cluster(_play, [(job.a, job.b, job.blanks, job.seeds) for job in jobs], address)


def _store(part: object) -> Any:
    """As bytes, because arrays that Ray itself unpacks are read-only."""
    try:
        return ray.put(cloudpickle.dumps(part))  # type: ignore[no-untyped-call]
    except (TypeError, pickle.PicklingError) as error:
        raise InputError(f"{type(part).__name__} cannot be sent to a cluster: {error}") from None


def _result(ended: Any) -> Any:
    try:
        return ray.get(ended)
    except RayTaskError as error:
        if isinstance(error.cause, InputError):
            raise error.cause from None
        raise
