"""The policies that the suite scores: how one is named, what it sees, and the seat that makes it repeatable."""

import inspect
import random
import re
import sys
from pkgutil import resolve_name

import numpy as np
from numpy.typing import NDArray

from hb_baselines.learned.agents import AgentPolicy
from hb_baselines.learned.models import ModelPolicy
from hb_baselines.learned.policies import FunctionPolicy, NetworkPolicy
from hb_baselines.simple import Idle, Random
from hb_baselines.suite.results import WHOLE_MATCH
from hb_env.battles import Battles
from hb_env.battles.access import moment
from hb_env.battles.arguments import Heroes
from hb_env.errors import InputError
from hb_env.policies import Policy, Seat, make_policy
from hb_env.policies.mixed import MixedTeam

MASKS = "masks"
_CALL = re.compile(r"(?P<function>[\w.]{2,}:[\w.]+):(?P<argument>.*)", re.DOTALL)
_OBSERVERS = (AgentPolicy, FunctionPolicy, ModelPolicy, NetworkPolicy)


def _called(spec: str, function: str, argument: str) -> object:
    try:
        loader = resolve_name(function)
    except (ImportError, AttributeError, ValueError) as error:
        raise InputError(f"policy {spec!r}: {function} cannot be imported: {error}") from None
    if not callable(loader):
        raise InputError(f"policy {spec!r}: {function} is not a function")
    try:
        return loader(argument)
    except OSError as error:
        raise InputError(f"policy {spec!r}: {error}") from None


def load_policy(spec: str) -> Policy:
    """Whatever `make_policy` takes, or `module:function:ARGUMENT`.

    `make_policy` must not learn that form: data files name policies, and would then run any code.
    """
    call = _CALL.fullmatch(spec)
    found = _called(spec, **call.groupdict()) if call else make_policy(spec)
    hint = "hb_baselines.learned.from_agent makes a policy of an agent"
    if not isinstance(found, Policy):
        raise InputError(f"policy {spec!r}: the function returned {repr(found)[:100]}, which is no policy; {hint}")
    try:
        inspect.signature(found.act).bind("battles", "team")
    except TypeError:
        raise InputError(f"policy {spec!r}: its method is not act(battles, team, heroes); {hint}") from None
    return found


def seen_by(policy: Policy) -> str:
    """Only this package's own adapters are known to keep the match from a user's code."""
    if type(policy) is MixedTeam:
        kinds = {seen_by(seat.policy if isinstance(seat, Seat) else seat) for seat in policy.seats}
        return WHOLE_MATCH if WHOLE_MATCH in kinds else " and ".join(sorted(kinds - {MASKS})) or MASKS
    if "act" in getattr(policy, "__dict__", ()):
        return WHOLE_MATCH
    if isinstance(policy, _OBSERVERS) and type(policy) in _OBSERVERS:
        return policy.observation
    return MASKS if type(policy) in (Idle, Random) else WHOLE_MATCH


class SeededSeat(Seat):
    """Seeds the global generators as each batch begins, so that an agent that samples from them plays it alike on any
    machine and after a kill."""

    def act(self, battles: Battles, team: int, heroes: Heroes = None) -> NDArray[np.int64]:
        match_seed, _, tick = moment(battles)
        if tick == 0:
            seed = (2 * match_seed + team) % 2**32
            random.seed(seed)
            np.random.seed(seed)
            if torch := sys.modules.get("torch"):
                torch.manual_seed(seed)
        return super().act(battles, team, heroes)
