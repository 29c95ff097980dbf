"""What users may rely on: the public names, the commands' flags, the spaces and the features.

After a change that is meant, `python tests/golden/test_surface.py` records them anew. If the diff changes or drops
what a release's docs show, give the upgrade step in `CHANGELOG.md`.
"""

import inspect
import re
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from textwrap import wrap

import gymnasium as gym
from typer.main import get_command

import hb_env
from hb_cli.main import app
from hb_env.envs.batch import Endings, Step, TeamBatch
from hb_env.envs.player import Players

SNAPSHOT = Path(__file__).with_name("surface.txt")
MODULES = [
    *("hb_env", "hb_env.herobattle_v0", "hb_env.envs.smac", "hb_env.envs.wrappers", "hb_env.view"),
    *("hb_baselines.evaluation", "hb_baselines.learned", "hb_baselines.rosters", "hb_baselines.sb3"),
    *("hb_baselines.suite", "hb_baselines.torchrl", "hb_baselines.training"),
]


def signature(function):
    """Without annotations, whose spelling differs between versions of NumPy."""
    parameters = inspect.signature(function).parameters.values()
    plain = inspect.Signature([each.replace(annotation=each.empty) for each in parameters if each.name != "self"])
    return re.sub(r"<function .*? at 0x\w+>", "...", str(plain))


def described(name, value):
    if not inspect.isclass(value):
        yield f"{name}{signature(value)}" if inspect.isfunction(value) else name
        return
    ours = [base for base in value.__mro__ if base.__module__.startswith("hb_")]
    yield f"{name}{signature(value.__init__)}" if any("__init__" in vars(base) for base in ours) else name
    members = {key: None for base in ours for key in [*inspect.get_annotations(base), *vars(base)]}
    for key in sorted(key for key in members if not key.startswith(("_", "model_"))):
        member = getattr(value, key, None)
        yield f"    .{key}{signature(member) if inspect.isfunction(member) else ''}"


def names():
    for module in map(import_module, MODULES):
        for name in sorted(module.__all__):
            yield from described(f"{module.__name__}.{name}", getattr(module, name))


def batch_parts():
    """Users get these, and never make one."""
    for kind in (TeamBatch, Step, Endings):
        yield f"make_batch's {kind.__name__}"
        yield from list(described("", kind))[1:]


def flags(name, command):
    yield name
    for each in command.params:
        yield f"    {' '.join(each.opts + each.secondary_opts)}" + (
            "" if each.default is None else f" = {each.default}"
        )
    for word, inner in sorted(getattr(command, "commands", {}).items()):
        yield from flags(f"{name} {word}", inner)


def features(kind, listed):
    yield f"features of {kind}"
    yield from wrap(" ".join(listed), 120, initial_indent="    ", subsequent_indent="    ")


def spaces():
    for name in sorted(name for name in gym.registry if name.startswith("hb_env/")):
        env = gym.make(name).unwrapped
        yield f"{name}{signature(type(env).__init__)}"
        yield f"    observes {env.observation_space}"
        yield f"    acts in MultiDiscrete({env.action_space.nvec.tolist()})"
        if hasattr(env, "feature_names"):
            yield f"    its features' names hash to {sha256(' '.join(env.feature_names).encode()).hexdigest()[:16]}"
    yield f"options of hb_env/HeroBattle-v0{signature(Players)}"
    env = import_module("hb_env.herobattle_v0").parallel_env()
    yield f"herobattle_v0: {' '.join(env.possible_agents)}"
    yield f"    observes {env.observation_space('red_0')}, acts in {env.action_space('red_0')}, state {env.state_space}"
    for kind in ("utility", "raw", "state"):
        yield from features(kind, hb_env.feature_names(kind))


def surface():
    return [*names(), *batch_parts(), *flags("hb", get_command(app)), *spaces()]


def test_the_public_surface_is_as_recorded():
    assert surface() == SNAPSHOT.read_text("utf-8").splitlines(), __doc__


if __name__ == "__main__":
    SNAPSHOT.write_text("\n".join(surface()) + "\n", "utf-8")
