"""Every reader of users' text, each with samples, and edits to try on them. `fuzz.py` and the tests share these.

A reader also uses what it has read, since a value that slips through its checks only fails later.
"""

import gzip
import json
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple
from warnings import catch_warnings

import numpy as np

from hb_baselines.evaluation.curves import read_curve
from hb_baselines.meta.runs import read_run
from hb_baselines.training.settings import load_settings
from hb_env.battles import Battles
from hb_env.content.catalogue import shipped_catalogue
from hb_env.content.game import shipped_game
from hb_env.content.packs import coverage_of, read_pack
from hb_env.content.parties import resolve_party
from hb_env.content.skill_files import read_skills
from hb_env.files.reading import CONFIGS, SKILLS, read_text
from hb_env.policies import make_policy
from hb_env.rosters.army import legality, lists
from hb_env.rosters.army.books import Library
from hb_env.rosters.army.domain import ArmyDomain, shipped_cases
from hb_env.rosters.cbr.cases import read_cases
from hb_env.rosters.cbr.cycle import Reasoner
from hb_env.rosters.party import files, queries
from hb_env.rosters.party.domain import PartyDomain
from hb_env.rosters.party.ratings import read_ratings
from hb_env.view.page import replay_page
from hb_env.view.replays import load_replay

FORMATS = Path(__file__).parents[2] / "tests" / "formats"
_TOKEN = re.compile(rb'"[^"\n]*"|[\w.+-]+|\s+|.', re.DOTALL)
_NUMBERS = (b"0", b"-1", b"1", b"0.001", b"15", b"256", b"65536", b"1e-45", b"1e38", b"1e999", b"nan", b"9" * 30)
_ODDITIES = (b"", b"true", b"null", b"[]", b"{}", b"[[]]", b'""', b'"\\u0000"', b'"\\ud800"', b"\xff", "²٣".encode())

_CODE = b"OQkiExlMBkZGqgJkxXZY9XtWAA"
_PACK = b'# mine\nname,code,skills\nspear,%s,"Flail; Rush"\n"[monk, kind;OwET04XWxRjc3WJCkpfFZugXAA]"\n' % _CODE

_armies, _parties = cache(ArmyDomain), cache(PartyDomain)


def edited(content: bytes, donor: bytes, dice: Random) -> bytes:
    """`content` with one word or line changed, to an extreme value or to one of `donor`'s."""
    if dice.random() < 0.3:
        lines = content.split(b"\n")
        place = dice.randrange(len(lines))
        lines[place : place + dice.randrange(2)] = dice.choices(donor.split(b"\n"), k=dice.randrange(2))
        return b"\n".join(lines)
    tokens = _TOKEN.findall(content) or [b""]
    place = dice.choice([number for number, token in enumerate(tokens) if re.search(rb"\w", token)] or [0])
    if re.search(rb"\d", tokens[place]) and dice.random() < 0.7:
        tokens[place] = re.sub(rb"[\d]+", dice.choice(_NUMBERS), tokens[place], count=1)
    else:
        alike = [token for token in _TOKEN.findall(donor) if token[:1].isalpha() == tokens[place][:1].isalpha()]
        tokens[place] = dice.choice(alike if alike and dice.random() < 0.7 else _ODDITIES)
    return b"".join(tokens)


def _play(battles: Battles) -> None:
    players = make_policy("utility"), make_policy("random")
    for _ in range(30):
        rewards = battles.step(np.hstack([each.act(battles, team) for team, each in enumerate(players)])).rewards
        assert np.isfinite(rewards).all() and (np.abs(battles.observe()[0]) <= 1).all()
    json.dumps(battles.describe(0), allow_nan=False)


def _scenario(path: Path) -> None:
    path.with_name("skills_v1.xml").write_bytes((FORMATS / "skills_v1.xml").read_bytes())
    _play(Battles(path, reward="shaped"))


def _skills(path: Path) -> None:
    """Each skill gets a new name and no id, since the shipped ones are taken. The first is played."""
    for skill in read_skills(path):
        skill.description()
    renamed = re.sub(rb'<skill name="', b'<skill name="Own ', re.sub(rb' id="\d+"', b"", path.read_bytes()))
    path.write_bytes(renamed)
    for skill in read_skills(path)[:1]:
        hero = f'primary = "{skill.profession or "Monk"}"\nbar = [{json.dumps(skill.name, ensure_ascii=False)}]\n'
        teams = f"[[red]]\n{hero}adrenaline = 10\nposition = [0, 0]\n[[blue]]\n{hero}position = [100, 0]\n"
        scenario = path.with_name("carrier.toml")
        scenario.write_text(f'version = 1\nbase = "duel"\nskills = ["{path.name}"]\n{teams}', "utf-8")
        _play(Battles(scenario))


def _party(path: Path) -> None:
    library = _parties().library
    files.read_title(path)
    files.violations(library, files.read_party(library, path))
    _play(Battles("duel", red=path))


def _template(path: Path) -> None:
    resolve_party([read_text(path)], shipped_catalogue(), shipped_game())


def _saved_template(path: Path) -> None:
    resolve_party(path, shipped_catalogue(), shipped_game())


def _pack(path: Path) -> None:
    coverage_of(read_pack(str(path)), shipped_catalogue(), shipped_game())
    with catch_warnings(action="ignore"):  # of its unreadable codes
        _play(Battles({"random_parties": {"pack": f"partial:{path}", "lineups": 4, "mirrored": False}}))


def _owned_skills(path: Path) -> None:
    queries.make_query(_parties().library, {"opponent": "warrior,warrior,elementalist,monk", "owned": path})


def _army_list(path: Path) -> None:
    library = _armies().library
    army = lists.ListFile(library, path).army()
    legality.violations(library, army)
    lists.format_army(army)


def _owned_miniatures(path: Path) -> None:
    lists.make_query(_armies().library, "Empire", "Dwarfs", 1000, owned=path)


def _suggest(library: Library) -> None:
    query = lists.make_query(library, list(library.books)[-1], "Dwarfs", 1000)
    assert not legality.violations(library, Reasoner(ArmyDomain(library), shipped_cases()).suggest(query).roster)


def _army_cases(path: Path) -> None:
    query = lists.make_query(_armies().library, "Empire", "Dwarfs", 1000)
    Reasoner(_armies(), read_cases(path, "army")).suggest(query)


def _party_cases(path: Path) -> None:
    query = queries.make_query(_parties().library, {"opponent": "warrior,warrior,elementalist,monk"})
    Reasoner(_parties(), read_cases(path, "party")).suggest(query)


def _replay(path: Path) -> None:
    """Edits are made to the unpacked text: the checksum would refuse any other."""
    path.write_bytes(gzip.compress(path.read_bytes(), 1))
    replay_page(load_replay(path))


class Reader(NamedTuple):
    read: Callable[[Path], object]
    suffix: str
    samples: list[bytes]


def _contents(*paths: Path) -> list[bytes]:
    return [path.read_bytes() for path in paths]


def _single_skills() -> list[bytes]:
    found = re.findall(rb"<skill .*?</skill>", b"".join(_contents(*sorted(SKILLS.glob("*.xml")))), re.DOTALL)
    return [b'<skills version="1">\n' + skill + b"\n</skills>" for skill in found]


def _first_frames() -> bytes:
    return b"".join(gzip.decompress((FORMATS / "replay_v1.replay").read_bytes()).splitlines(keepends=True)[:3])


def _scenarios() -> list[bytes]:
    drawn = b'version = 1\nbase = "duel"\n[random_parties]\nseed = 1\nsize = 2\nbuilds = 2\nlineups = 4\n'
    arena = (CONFIGS / "arenas" / "ruins.toml").read_bytes().replace(b"version = 1", b"version = 1\n[arena]")
    return [*_contents(FORMATS / "scenario_v1.toml", CONFIGS / "game.toml"), drawn, arena]


READERS = {
    "skills": Reader(_skills, ".xml", _single_skills()),
    "scenario": Reader(_scenario, ".toml", _scenarios()),
    "party": Reader(_party, ".toml", _contents(FORMATS / "party_v1.toml")),
    "template": Reader(_template, ".txt", [_CODE, b"partial:[Spear; ranged;" + _CODE + b"]"]),
    "saved-template": Reader(_saved_template, ".txt", [_CODE]),
    "pack": Reader(_pack, ".csv", [_PACK]),
    "owned-skills": Reader(_owned_skills, ".txt", [b"# mine\n- Flail, Rush\nFire Magic: Immolate\n"]),
    "army-list": Reader(_army_list, ".txt", _contents(FORMATS / "army_list.txt")),
    "owned-miniatures": Reader(_owned_miniatures, ".txt", [b"40 Spearmen\n2 x Great Cannon\nCaptain\n"]),
    "army-book": Reader(lambda path: _suggest(Library([path])), ".toml", _contents(FORMATS / "army_book_v1.toml")),
    "army-rules": Reader(lambda path: _suggest(Library(rules=path)), ".toml", _contents(CONFIGS / "army/rules.toml")),
    "army-cases": Reader(_army_cases, ".jsonl", _contents(FORMATS / "cases_v1.jsonl")),
    "party-cases": Reader(_party_cases, ".jsonl", _contents(FORMATS / "party_cases_v1.jsonl")),
    "party-ratings": Reader(read_ratings, ".json", _contents(FORMATS / "party_ratings_v1.json")),
    "party-meta": Reader(read_run, ".json", _contents(FORMATS / "party_meta_v1.json")),
    "replay": Reader(_replay, ".replay", [_first_frames()]),
    "training": Reader(load_settings, ".toml", _contents(*sorted((CONFIGS / "training").glob("*.toml")))),
    "curve": Reader(read_curve, ".csv", [b"samples,opponent,score,low,high\n1000,utility,0.5,0.4,0.6\n"]),
}


def feed(reader: Reader, content: bytes, folder: Path) -> None:
    path = folder / f"input{reader.suffix}"
    path.write_bytes(content)
    reader.read(path)
