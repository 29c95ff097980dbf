"""The scenario and the policies that settings name: what a run records of them, and whether they have changed."""

import filecmp
import sys
from collections.abc import Iterable, Mapping
from os.path import exists, isfile
from pathlib import Path, PurePosixPath, PureWindowsPath

from hb_baselines.learned.saved import POLICY_FILE, policy_file
from hb_baselines.training.checkpoint import Checkpoint
from hb_baselines.training.settings import SELF, Settings, is_scenario, names_in, renamed, shipped_policy
from hb_env.content.parties import located
from hb_env.content.scenarios import load_scenario
from hb_env.errors import InputError, fold
from hb_env.files.reading import SHIPPED_PREFIX, validate
from hb_env.policies import make_policy, members
from hb_env.policies.finding import is_settings_file

_FREE = {"evaluation", "threads", "precision", "temperature"}
"""Settings that may change when a run is resumed."""


def _parts(name: str) -> tuple[str, ...]:
    """Of an absolute path on any platform, without its root; else none. A folder stands for the policy in it."""
    parts = next((path.parts[1:] for path in (PureWindowsPath(name), PurePosixPath(name)) if path.is_absolute()), ())
    return parts[:-1] if len(parts) > 1 and parts[-1] == POLICY_FILE else parts


def labels(names: Iterable[str]) -> dict[str, str]:
    """How a run's files give each name. An absolute path is cut to its shortest end that no other one shares."""
    teams = {name: members(name) or [name] for name in names}
    paths = {each: _parts(each) for team in teams.values() for each in team}

    def end(own: tuple[str, ...]) -> tuple[str, ...]:
        others = [parts for parts in paths.values() if parts != own]
        return next((own[-n:] for n in range(1, len(own)) if all(parts[-n:] != own[-n:] for parts in others)), own)

    short = {
        name: "/".join([".", *end(parts)]) if parts else name.removeprefix(SHIPPED_PREFIX)
        for name, parts in paths.items()
    }
    return {name: ",".join(short[each] for each in team) for name, team in teams.items()}


def _digest(place: str, name: str, out: Path) -> str:
    """A file counts by what it holds. A shipped name stays the same from release to release."""
    if is_scenario(place):
        with located(place):
            return load_scenario(name).digest
    if fold(name) == SELF:
        return SELF
    if team := members(name):
        return ",".join(_digest(place, each, out) for each in team)
    policy = make_policy(name)
    if shipped := shipped_policy(name):
        return shipped
    version, path = getattr(policy, "version", None), getattr(policy, "path", None)
    if isinstance(path, Path) and path.resolve() == (out / POLICY_FILE).resolve():
        raise InputError(f"{place}: {name} is the policy that this run would replace; name a copy of it")
    return str(version) if version and (path or is_settings_file(name)) else f"{name} {version}"


def digests(settings: Settings, out: Path) -> dict[str, str]:
    """What stands in each place of the settings. Only a new run needs its `start`, so that may be gone."""
    return {
        place: _digest(place, name, out)
        for place, name in names_in(settings).items()
        if place != "start" or shipped_policy(name) or exists(name)
    }


def _has_only_moved(old: str, new: str) -> bool:
    """For a checkpoint of version 1, which holds absolute paths and no digests."""
    if not _parts(old) or _parts(old)[-1:] != _parts(new)[-1:]:
        return old == new.removeprefix(SHIPPED_PREFIX)
    was, is_now = policy_file(Path(old)), policy_file(Path(new))
    return not (isfile(was) and isfile(is_now)) or filecmp.cmp(was, is_now, shallow=False)


def _migrated(earlier: Settings, settings: Settings, now: Mapping[str, str], path: Path) -> dict[str, str]:
    old, new = names_in(earlier), names_in(settings)
    if any(map(_parts, old.values())):
        print(f"hb-env: {path} is of version 1, which cannot tell whether its files have changed", file=sys.stderr)
    return {
        place: now[place] if place in now and _has_only_moved(name, new[place]) else name for place, name in old.items()
    }


def check_continues(found: Checkpoint, settings: Settings, now: Mapping[str, str], path: Path) -> None:
    """Refuses settings, or files, that would not have led here. Stages that have not begun are free to change."""
    earlier = validate(Settings, found.description.recipe, f"{path}, recipe")
    then = _migrated(earlier, settings, now, path) if found.digests is None else found.digests
    was, is_now = renamed(earlier, then.get), renamed(settings, now.get)
    free = _FREE | ({"stage"} if "start" in now else {"stage", "start"})
    changed = [key for key in Settings.model_fields if key not in free and getattr(was, key) != getattr(is_now, key)]
    begins = 0
    for number, stage in enumerate(was.stage):
        if begins < found.description.samples and is_now.stage[number : number + 1] != [stage]:
            changed.append(f"stage[{number}]")
        begins += stage.samples
    if changed:
        files = {
            name: None
            for place, name in names_in(settings).items()
            if place.partition(".")[0] in changed and then.get(place) != now[place] and exists(name)
        }
        cause = f" ({', '.join(files)}: not what it was trained with)" if files else ""
        raise InputError(
            f"{path}: its run has other settings for {', '.join(changed)}{cause}; "
            "restore them, or train into a new folder with this one as `start`"
        )
