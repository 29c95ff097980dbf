"""Tries each stated limit from both sides, in a process with a cap on memory and on processor time. Linux only.

Input at a limit must work. Input past it, or made to be slow, must be refused with an `InputError`, and quickly.

python scripts/checks/limits.py [--only WORD]
"""

import gzip
import json
import os
import resource
import traceback
from collections.abc import Callable
from contextlib import chdir
from itertools import islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

import gymnasium as gym
import typer
from readers import FORMATS, READERS, feed

from hb_baselines.evaluation import evaluate, tournament
from hb_baselines.training.settings import load_settings
from hb_env import Battles, InputError, make_policy
from hb_env.battles.batch import MAX_MATCHES
from hb_env.content.generation.new_skills import generate_skills
from hb_env.content.packs import read_pack
from hb_env.content.templates import Template, encode
from hb_env.view import load_replay

MIB, GIB = 2**20, 2**30
CAPS = {"works": (6 * GIB, 180), "refused": (GIB, 10)}
"""Bytes of memory above what the imports take, and seconds of processor time."""

Trial = Callable[[], object]
CODE = "OQkiExlMBkZGqgJkxXZY9XtWAA"
HEAL = '<heal amount="1"/>'


def _file(name: str, content: str | bytes) -> Path:
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return Path(name)


def _huge(name: str) -> Path:
    os.truncate(_file(name, b""), 20 * GIB)  # sparse, so it takes no room
    return Path(name)


def _read(reader: str, content: str) -> Trial:
    return lambda: feed(READERS[reader], content.encode(), Path.cwd())


def _skill(impact: str, name: str = "Own") -> str:
    properties = '<properties type="spell" target="self"/>'
    return f'<skill name="{name}" profession="Monk">{properties}<impact>{impact}</impact></skill>'


def _skills(*skills: str) -> str:
    return f'<skills version="1">{"".join(skills)}</skills>'


def _nested(depth: int) -> str:
    return _skills(_skill('<when test="health_below" value="50">' * depth + HEAL + "</when>" * depth))


def _scenario(text: str) -> Trial:
    return _read("scenario", f"version = 1\n{text}")


def _full_skill_files(count: int) -> None:
    names = [f"{number}.xml" for number in range(count)]
    for name in names:
        _file(name, _skills(*(_skill(HEAL, f"{name} {number}") for number in range(7700))).ljust(MIB))
    _scenario(f"skills = {json.dumps(names)}")()


def _bases(count: int) -> None:
    """The last of them is `hero_battle`."""
    for number in range(count):
        _file(f"{number}.toml", "version = 1\n" + (f'base = "{number - 1}.toml"' if number else ""))
    Battles(f"{count - 1}.toml")


def _effects(count: int) -> None:
    buff = '<buff duration="5"><armour amount="1"/></buff>'
    sizes = [min(9, count - start) for start in range(0, count, 9)]
    _file("buffs.xml", _skills(*(_skill(buff * size, f"Own {number}") for number, size in enumerate(sizes))))
    bar = json.dumps([f"Own {number}" for number in range(len(sizes))])
    _scenario(f'base = "duel"\nskills = ["buffs.xml"]\n[[red]]\nprimary = "Monk"\nbar = {bar}')()


def _long_replay(size: int) -> None:
    header, *frames = gzip.decompress((FORMATS / "replay_v1.replay").read_bytes()).splitlines(keepends=True)
    rest = json.dumps({key: value for key, value in json.loads(frames[-1]).items() if key != "time"})[1:]
    with gzip.open("long.replay", "wb", 1) as file:
        file.write(header)
        for time in range((size - len(header)) // len(f'{{"time": 100000, {rest}\n')):
            file.write(f'{{"time": {time:6}, {rest}\n'.encode())
    load_replay("long.replay")


def _drawn(builds: int, lineups: int) -> Trial:
    return _scenario(f'base = "random_builds"\n[random_parties]\nbuilds = {builds}\nlineups = {lineups}')


def _pack(count: int) -> None:
    """Warriors with Flail, and ranks that tell them apart."""
    ranks = islice(product(range(7), repeat=5), count)
    codes = (encode(Template(1, 0, tuple(enumerate(each, 17)), (1404, *[0] * 7))) for each in ranks)
    _file("pack.txt", "\n".join(codes))
    _scenario('[random_parties]\npack = "pack.txt"\nmirrored = false\nlineups = 100_000')()


def _tree(count: int) -> None:
    Path("tree").mkdir()
    for number in range(count):
        _file(f"tree/{number}.{'txt' if number < 10_000 else 'png'}", CODE.ljust(4096))
    read_pack("tree")


def _league(count: int) -> Trial:
    short = 'version = 1\nbase = "duel"\n[rules]\nclock_s = 1'
    return lambda: tournament(dict.fromkeys(map(str, range(count)), "idle"), _file("short.toml", short), 2).save("out")


def _episode(name: str, **options: int) -> None:
    env = gym.make(f"hb_env/{name}", **options)  # type: ignore[arg-type]
    env.reset(seed=0)
    env.step(env.action_space.sample() * 0)


TITLE = "Empire, 2000 points\n"
KEYS = " ".join(f'k{number}=""' for number in range(90_000))
ENTITIES = "".join(f'<!ENTITY e{level} "{f"&e{level - 1};" * 10 if level else "ha"}">' for level in range(12))

WORKS: dict[str, Trial] = {
    "skills: 19 components": _read("skills", _skills(_skill(HEAL * 19))),
    "skills: 4 containers": _read("skills", _nested(4)),
    "skills: 1,500 generated": lambda: generate_skills(1500, 0),
    "scenario: 16 skill files of 1 MiB": lambda: _full_skill_files(16),
    "scenario: 64 effects": lambda: _effects(64),
    "scenario: 512 arenas": _scenario("[[arena]]\nspawn_radius = 1\n" * 512),
    "scenario: 8 bases": lambda: _bases(8),
    "scenario: 1,000 builds, 100,000 lineups": _drawn(1000, 100_000),
    "pack: 10,000 builds, 100,000 lineups": lambda: _pack(10_000),
    "pack: 20,000 files": lambda: _tree(20_000),
    "saved template: 4 KiB": _read("saved-template", CODE.ljust(4096)),
    "batch: 5 GiB": lambda: Battles("duel", MAX_MATCHES).step([[0] * 8] * MAX_MATCHES),
    "batch: 256 threads": lambda: Battles("duel", 256, threads=256).step([[0] * 8] * 256),
    "replay: 200 MiB unpacked": lambda: _long_replay(200 * MIB),
    "tournament: 64 policies": _league(64),
    "army: 200 units in 1,000 lines": _read("army-list", TITLE + "Great Cannon\n" * 200 + "#\n" * 799),
    "army: 1,000,000 battles": lambda: _episode("Army-v0", battles=1_000_000),
    "party: 1,024 matches": lambda: _episode("Party-v0", matches=1024),
}
REFUSED: dict[str, Trial] = {
    "skills: 20 components": _read("skills", _skills(_skill(HEAL * 20))),
    "skills: 5 containers": _read("skills", _nested(5)),
    "skills: 20,000 containers": _read("skills", _nested(20_000)),
    "skills: entities": _read("skills", f"<!DOCTYPE skills [{ENTITIES}]>{_skills(_skill(HEAL, '&e11;'))}"),
    "skills: 90,000 keys": _read("skills", _skills(_skill(f"<heal {KEYS}/>"))),
    "skills: 1,501 generated": lambda: generate_skills(1501, 0),
    "scenario: 17 skill files": lambda: _full_skill_files(17),
    "scenario: 65 effects": lambda: _effects(65),
    "scenario: 513 arenas": _scenario("[[arena]]\nspawn_radius = 1\n" * 513),
    "scenario: 9 bases": lambda: _bases(9),
    "scenario: its own base": _scenario('base = "input.toml"'),
    "scenario: 1,001 builds": _drawn(1001, 1),
    "scenario: 100,001 lineups": _drawn(1, 100_001),
    "scenario: 100,000 heroes": _scenario("[[red]]\n" * 100_000),
    "scenario: 400,000 nested lists": _scenario("arena = " + "[" * 400_000 + "]" * 400_000),
    "scenario: a key of 400,000 parts": _scenario("a." * 400_000 + "a = 1"),
    "scenario: a name of 1,000,000 letters": _scenario(f'[[red]]\nbuild = "monk"\nbar = ["{"ab" * 500_000}"]'),
    "scenario: 100,000 unknown skills": _scenario(f'[[red]]\nbuild = "monk"\nbar = {["Flial"] * 100_000}'),
    "pack: 10,001 builds": lambda: _pack(10_001),
    "pack: 20,001 files": lambda: _tree(20_001),
    "pack: 1,000,000 brackets": _read("pack", "[" * 1_000_000),
    "pack: 5,000 chat forms left open": _read("pack", ("[" + "; " * 100) * 5000),
    "pack: 50,000 codes on a line": _read("pack", " ".join(f"Ow{number}" for number in range(50_000))),
    "saved template: past 4 KiB": _read("saved-template", CODE.ljust(4097)),
    "batch: past 5 GiB": lambda: Battles("duel", MAX_MATCHES + 1),
    "batch: 257 threads": lambda: Battles("duel", threads=257),
    "replay: past 200 MiB unpacked": lambda: load_replay(_file("bomb.replay", gzip.compress(bytes(MIB)) * 20_000)),
    "replay: 20 GiB": lambda: load_replay(_huge("huge.replay")),
    "policy: 20 GiB": lambda: make_policy(_huge("huge.safetensors")),
    "training: a rollout past 524,288": lambda: load_settings("demo", ppo={"matches": 4096, "steps": 129}),
    "evaluation: 1,000,001 matches": lambda: evaluate("idle", "idle", matches=1_000_001),
    "tournament: 65 policies": _league(65),
    "army: 201 units": _read("army-list", TITLE + "Great Cannon\n" * 201),
    "army: 1,001 lines": _read("army-list", TITLE + "#\n" * 1000),
    "army: 999 unknown lines of 500 letters": _read("army-list", TITLE + ("10 Speermen, sheild " * 25 + "\n") * 999),
    "army: 999 lines of 500 marks": _read("army-list", TITLE + ("1 (" * 166 + "\n") * 999),
    "army: 1,000,001 battles": lambda: _episode("Army-v0", battles=1_000_001),
    "party: 1,025 matches": lambda: _episode("Party-v0", matches=1025),
}
for _name, _reader in READERS.items():
    if _name != "replay":
        REFUSED[f"{_name}: 20 GiB"] = lambda reader=_reader: reader.read(_huge(f"huge{reader.suffix}"))  # type: ignore[misc]


def _ends_as(expected: str, trial: Trial) -> bool:
    memory, seconds = CAPS[expected]
    memory += int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    try:
        trial()
    except InputError as error:
        print(f"{'':8}{error}"[:160], flush=True)
        return expected == "refused"
    except BaseException:
        traceback.print_exc(limit=-3)
        return False
    return expected == "works"


def main(only: str = "") -> None:
    for reader in READERS.values():  # compiles and loads what the trials share
        with TemporaryDirectory() as folder:
            feed(reader, reader.samples[0], Path(folder))
    failures = 0
    for expected, trials in {"works": WORKS, "refused": REFUSED}.items():
        for name in (name for name in trials if only in name):
            with TemporaryDirectory() as folder, chdir(folder):
                if (child := os.fork()) == 0:
                    os._exit(not _ends_as(expected, trials[name]))
                _, status, used = os.wait4(child, 0)
            failures += status != 0
            cost = f"{used.ru_utime + used.ru_stime:6.1f} s {used.ru_maxrss / 1024:6.0f} MiB"
            print(f"{'FAILED' if status else expected:8}{name:44}{cost}", flush=True)
    raise typer.Exit(int(failures > 0))


if __name__ == "__main__":
    typer.run(main)
