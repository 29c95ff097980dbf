"""Chat forms, saved templates and packs."""

import json
import re

import pytest
from typer.testing import CliRunner

from hb_cli.main import app
from hb_env.content import packs
from hb_env.content.builds import shipped_builds
from hb_env.content.catalogue import Catalogue, shipped_catalogue
from hb_env.content.packs import coverage_of, read_pack, shipped_packs
from hb_env.content.parties import resolve_build, resolve_party, split_builds
from hb_env.content.professions import PROFESSIONS
from hb_env.content.templates import Template, code_of, encode
from hb_env.errors import InputError, fold

WARRIOR = "OQkiExlMBkZGqgJkxXZY9XtWAA"
DAGGERS, OLD_RANGER = "OwFj0xfzITOMMMHMie4O0kxZ6PA", "AyMxlxZOnEjq5xMbyr+mftAA"
MONK = code_of(shipped_builds()["monk"], shipped_catalogue())
EQUIPMENT = "PkpjowM5KO9+jTw5Vl7MNMWJ"
FLAIL, IMMOLATE, HEAL_PARTY, HEAL_PARTY_PVP, MIGRAINE, MIGRAINE_PVP = 1404, 191, 287, 3232, 53, 3183


def code(*skills, primary=1, secondary=0, ranks=()):
    return encode(Template(primary, secondary, ranks, (*skills, *[0] * (8 - len(skills)))))


def hb(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout) if "--json" in arguments else result.stdout


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (f"[Spear;{WARRIOR}]", "Spear"),
        (f" [ W/P  [GvG] Spear; fast, cheap ; {WARRIOR} ] ", "W/P [GvG] Spear; fast, cheap"),
        (f"[;{WARRIOR}]", "custom"),
        (f"[{'ab' * 40};{WARRIOR}]", "ab" * 30),
    ],
)
def test_the_chat_form_names_its_build(catalogue, game, typed, name):
    expected = resolve_build("warrior", catalogue, game).model_copy(update={"name": name})
    assert resolve_build({"template": typed}, catalogue, game) == expected
    assert resolve_party(f"monk,{typed},{typed}", catalogue, game)[1:] == [expected] * 2


def test_a_list_is_cut_only_outside_chat_forms():
    assert split_builds("a;[b,c;d],[e;f]", ",;") == ["a", "[b,c;d]", "[e;f]"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (f"[Spear;{WARRIOR}", "not the chat form"),
        (f"[{WARRIOR}]", "not the chat form"),
        (f"[Spear;{WARRIOR[:20]}]", "is cut off"),
        (f"[Spear;{WARRIOR}] [Healer;{MONK}]", "holds several builds"),
        ("Axe Spyke with a long name", "unknown build"),
        ("absent.txt", r"absent\.txt: cannot be read"),
    ],
)
def test_bad_builds(catalogue, game, typed, cause):
    with pytest.raises(InputError, match=cause):
        resolve_party(typed, catalogue, game)


def test_a_missing_skill_names_its_slot_and_partial_leaves_that_empty(catalogue, game, write):
    lacking = code(0, 9001, FLAIL)
    with pytest.raises(InputError, match="9001 in slot 2; to play it with that slot empty, put partial: before it"):
        resolve_build(lacking, catalogue, game)
    for typed in (lacking, f" [Mine;{lacking}]", write("Mine.txt", lacking)):
        assert resolve_build(f"Partial:{typed}", catalogue, game).bar == ("", "", "Flail")


def test_what_other_tools_put_in_codes(catalogue, game):
    assert resolve_build(code(HEAL_PARTY_PVP, primary=3), catalogue, game).bar == ("Heal Party",)
    # A Warrior/Warrior with ranks in Strength and Healing Prayers.
    build = resolve_build(code(FLAIL, secondary=1, ranks=((13, 12), (17, 12))), catalogue, game)
    assert (build.secondary, build.attributes) == (None, {"Strength": 12})
    with pytest.raises(InputError, match="different skills: Heal Party"):
        resolve_build(code(HEAL_PARTY, HEAL_PARTY_PVP, primary=3), catalogue, game)


def test_a_saved_template_is_a_build_with_the_name_of_its_file(catalogue, game, write, tmp_path):
    saved = write("kept/W; my [best], spear.TXT", f"\ufeff{WARRIOR}\r\n")
    party = write("party.toml", f'version = 1\nparty = ["kept/{saved.name}", {{ template = "kept/{saved.name}" }}]')
    for given in (saved, str(saved), f"partial:{saved}", [saved], party):
        assert {(build.name, build.bar) for build in resolve_party(given, catalogue, game)} == {
            ("W; my [best], spear", shipped_builds()["warrior"].bar)
        }
    assert len(resolve_party(party.rename(tmp_path / "party.txt"), catalogue, game)) == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (EQUIPMENT, "is an equipment template"),
        ("", "holds none"),
        (f"{WARRIOR}\n{MONK}", "holds 2"),
        (WARRIOR[:20], "is cut off"),
        (WARRIOR.ljust(4097), "limit of 4,096 bytes"),
    ],
)
def test_bad_saved_templates(catalogue, game, write, content, cause):
    with pytest.raises(InputError, match=rf"bad\.txt: .*{cause}"):
        resolve_party(write("bad.txt", content), catalogue, game)


def test_a_scenario_takes_saved_templates_from_its_folder_and_its_digest_covers_them(scenario, write):
    digests = []
    for content in (WARRIOR, MONK):
        write("mine.txt", content)
        loaded = scenario('red = ["mine.txt"]')
        digests.append(loaded.digest)
    assert digests[0] != digests[1]
    assert (loaded.armoury.builds[0].name, loaded.armoury.builds[0].primary) == ("mine", "Monk")


def test_the_commands_take_chat_forms_and_saved_templates(write):
    saved, chat = write("Healer.txt", MONK), f"[Spear, fast;{WARRIOR}]"
    assert hb("skills", "--build", chat, "--json")["name"] == "Spear, fast"
    assert hb("skills", "--build", saved, "--json")["name"] == "Healer"
    by_names = hb("party", "suggest", "--against", "warrior,monk,any mesmer", "--json")
    assert hb("party", "suggest", "--against", f"{chat}; {saved},any mesmer", "--json")["heroes"] == by_names["heroes"]
    party = write("party.toml", f'version = 1\nparty = ["Healer.txt", "{chat}", "monk", "monk"]')
    assert hb("party", "check", party, "--json")["templates"] == [MONK, WARRIOR, MONK, MONK]


PROSE = (
    "Assassin/Elementalist; AuraOfRestoration, Ancestors' Rage, OBSIDIAN/FLAME/EARTH/MAGIC, AB/RA/GvG/HA/FA/JQ, Ogden, "
    "Ownership/Management, OathShot, [Flail; Rush] [optional] https://example.org/wiki/Build:A/E_PvP_Assassin "
    f"0123456789abcdef0123456789abcdef {EQUIPMENT}"
)


@pytest.mark.parametrize("separator", [",", ";", "\t", " | "])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_codes_are_found_in_any_column_and_prose_is_not_taken_for_one(write, separator, encoding):
    rows = [
        ("name", "code", "notes"),
        (f"# {MONK}",),
        ("#1", WARRIOR, f'"{PROSE}"'),
        (),
        (f'"{PROSE}"', DAGGERS, f'"[Dagger, spike;{DAGGERS}]"'),
        (f"https://example.org/?code={OLD_RANGER}", f"[see; also {MONK}]"),
    ]
    pack = read_pack(str(write("pack.csv", "\r\n".join(map(separator.join, rows)).encode(encoding))))
    assert [(each.name, each.code) for each in pack.entries] == [
        ("line 3", WARRIOR),
        ("Dagger, spike", DAGGERS),
        ("line 6", OLD_RANGER),
        ("line 6", MONK),
    ]
    assert pack.unreadable == []


@pytest.mark.parametrize("sound", [WARRIOR, DAGGERS, MONK])
def test_no_damaged_code_vanishes(write, sound):
    damaged = [sound.lower(), sound.upper(), sound[1:], sound + sound, "[Spear;]", "[Spear;oops]"]
    damaged += [sound[:place] for place in range(6, 20)]
    damaged += [sound[:place] + stray + sound[place:] for place in range(1, 20) for stray in " -é"]
    pack = read_pack(str(write("pack.txt", "".join(f"my build, {each}, fast\n" for each in damaged))))
    assert pack.entries == []
    assert {int(each.where.split()[-1]) for each in pack.unreadable} == set(range(1, len(damaged) + 1))


def test_a_tree_of_saved_templates(write, tmp_path):
    write("Skills/Spear.txt", WARRIOR)
    write("Skills/Monk/Healer.TXT", MONK)
    write("Skills/Monk/Cut.txt", MONK[:12])
    write("Skills/Monk/._Healer.txt", b"\0\5\x16\7")
    write("Skills/readme.txt", "My builds.")
    write("Skills/picture.png", WARRIOR)
    write("Equipment/Staff.txt", EQUIPMENT)
    pack = read_pack(str(tmp_path))
    assert [(each.name, each.code) for each in pack.entries] == [("Healer", MONK), ("Spear", WARRIOR)]
    assert [each.name for each in pack.unreadable] == ["Cut", "readme"]


def test_packs_that_are_empty_or_past_a_limit(write, tmp_path, monkeypatch):
    monkeypatch.setattr(packs, "MAX_CODES", 2)
    monkeypatch.setattr(packs, "MAX_TREE", 3)
    assert len(read_pack(str(write("two.txt", f"{WARRIOR}\n" * 2))).entries) == 2
    for place, cause in [
        (write("three.txt", f"{WARRIOR}\n" * 3), "limit of 2 template codes"),
        (write("none.txt", PROSE), "holds no skill template code"),
        (write("more.png", "").parent, "limit of 3 files"),
        (tmp_path / "absent.csv", "cannot be read"),
        ("clasic_builds", "nearest: classic_builds"),
        ("partial:", "is empty"),
    ]:
        with pytest.raises(InputError, match=cause):
            read_pack(str(place))


def test_coverage(write, skill_xml):
    lines = [WARRIOR, code(9002, FLAIL, 9001), code(9002), f"[Fire;{code(IMMOLATE)}]", WARRIOR[:20], WARRIOR]
    pack = write("pack.txt", "\n".join(lines))
    report = hb("skills", "--coverage", pack, "--json")
    assert (report["builds"], report["playable"]) == (5, 2)
    assert report["missing"] == [{"id": 9002, "builds": 2}, {"id": 9001, "builds": 1}]
    ((illegal,), (unreadable,)) = report["illegal"], report["unreadable"]
    assert (illegal["where"], illegal["name"]) == (f"{pack}, line 4", "Fire")
    assert illegal["cause"].startswith("skill profession: Immolate")
    assert unreadable["where"] == f"{pack}, line 5" and "is cut off" in unreadable["cause"]
    assert re.search(r"illegal: .*line 4.*\nunreadable: .*line 5.*\n2 of 5 builds", hb("skills", "--coverage", pack))
    assert hb("skills", "--coverage", f"partial:{pack}", "--json")["playable"] == 4
    own = write("own.xml", skill_xml(heading='name="Scorch" id="9002"'))
    assert hb("skills", own, "--coverage", pack, "--json")["playable"] == 3


def test_both_ids_of_a_missing_skill_count_as_one(write, game):
    pack = read_pack(str(write("pack.txt", f"{code(MIGRAINE)}\n{code(MIGRAINE_PVP)}")))
    assert coverage_of(pack, Catalogue([]), game).missing == {MIGRAINE: 2}


def test_each_build_of_the_shipped_packs_plays_and_has_a_name_of_its_own(catalogue, game):
    names = [*shipped_builds()]
    for name in shipped_packs():
        pack = read_pack(f"shipped:{name}")
        builds = coverage_of(pack, catalogue, game).playable
        lines = [line for line in pack.path.read_text("utf-8").splitlines() if line and not line.startswith("#")]
        assert [entry.chat_form() for entry in pack.entries] == lines and len(builds) == len(lines)
        assert [resolve_party(f"{build.name.upper()},monk", catalogue, game)[0] for build in builds] == builds
        assert not [build.name for build in builds if fold(build.name) in map(fold, PROFESSIONS) or ";" in build.name]
        names += [build.name for build in builds]
    assert len(set(map(fold, names))) == len(names) > 12
