import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from hb_env.errors import InputError
from hb_env.rosters.cbr.casebase import CaseBase
from hb_env.rosters.cbr.cases import Case, Outcome, read_cases, write_cases

QUERY, ROSTER = {"size": 3}, {"names": ["x'); DROP TABLE cases; --"]}


@pytest.fixture
def base(tmp_path):
    return CaseBase("toy", tmp_path / "new folder" / "cases.db")


@pytest.mark.parametrize(
    ("outcome", "in_vault", "retained"), [("victory", 0, 1), ("draw", 0, 1), ("defeat", 0, 0), ("unknown", 1, 0)]
)
def test_the_four_outcomes_of_the_vault(base, outcome, in_vault, retained):
    case = base.save(QUERY, ROSTER)
    assert (base.vault(), base.retained()) == ([case], [])
    base.record(case.id, Outcome(outcome))
    assert (len(base.vault()), len(base.retained())) == (in_vault, retained)
    assert all((each.roster, each.outcome) == (ROSTER, outcome) for each in base.vault() + base.retained())


def test_a_real_result_replaces_a_simulated_one_but_not_the_reverse(base):
    case = base.save(QUERY, ROSTER)
    base.record(case.id, Outcome.VICTORY, simulated=True)
    assert base.get(case.id).verdict == "simulated victory"
    base.record(case.id, Outcome.DRAW)
    for simulated in (True, False):
        with pytest.raises(InputError, match="left the vault already, as a real draw"):
            base.record(case.id, Outcome.DEFEAT, simulated=simulated)


def test_the_number_of_a_deleted_case_is_not_given_out_again(base):
    first = base.save(QUERY, ROSTER)
    base.record(first.id, Outcome.DEFEAT)
    base.save(QUERY, ROSTER)
    with pytest.raises(InputError, match="no toy case '1'; the vault holds 2"):
        base.record(first.id, Outcome.DEFEAT)


def test_domains_share_a_file_but_no_cases(base):
    case = base.save(QUERY, ROSTER)
    with pytest.raises(InputError, match="no other case"):
        CaseBase("other", base.path).record(case.id, Outcome.DEFEAT)


def test_only_saving_creates_the_file(base):
    assert base.vault() == base.retained() == []
    with pytest.raises(InputError, match="read-only"):
        base.record("shipped-1", Outcome.DEFEAT)
    assert not base.path.parent.exists()


@pytest.mark.parametrize(
    ("script", "cause"),
    [("CREATE TABLE t (x)", "another program's"), ("PRAGMA application_id=0x48426362; PRAGMA user_version=9", "9")],
)
def test_other_databases_are_refused_untouched(tmp_path, script, cause):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)
    before = path.read_bytes()
    with pytest.raises(InputError, match=cause):
        CaseBase("toy", path).save(QUERY, ROSTER)
    assert path.read_bytes() == before


def test_a_text_file_is_refused_untouched(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("notes\n" * 50)
    with pytest.raises(InputError, match=r"notes\.txt: cannot be used as a case base"):
        CaseBase("toy", path).save(QUERY, ROSTER)
    assert path.read_text() == "notes\n" * 50


def start(base, code):
    opening = "import sys; from hb_env.rosters.cbr.casebase import CaseBase; base = CaseBase('toy', sys.argv[1])\n"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    process = subprocess.Popen([sys.executable, "-c", opening + code, base.path], text=True, **pipes)
    assert process.stdout.readline() == "ready\n"
    return process


def test_two_processes_writing_lose_no_case(base):
    code = "print('ready', flush=True); who = input()\nfor n in range(25): base.save({'by': who, 'n': n}, {})"
    writers = {who: start(base, code) for who in "ab"}
    for who, writer in writers.items():
        print(who, file=writer.stdin, flush=True)
    for writer in writers.values():
        writer.communicate()
    assert sorted((case.query["by"], case.query["n"]) for case in base.vault()) == [
        (who, n) for who in "ab" for n in range(25)
    ]


def test_a_process_killed_in_mid_write_loses_no_case(base):
    stored = [base.save({"n": n}, ROSTER) for n in range(3)]
    size = base.path.stat().st_size
    code = """with base._transaction(write=True) as db:
    db.execute("PRAGMA cache_size = 1")
    db.execute("UPDATE cases SET source = hex(randomblob(100000))")
    print("ready", flush=True); input()"""
    with start(base, code) as writer:
        assert base.path.stat().st_size > size, "half of the change should be in the file by now"
        writer.kill()
    assert base.vault() == stored
    assert base.save(QUERY, ROSTER).id == "4"


def test_shipped_files_keep_cases_and_their_source(tmp_path):
    path = tmp_path / "cases.jsonl"
    write_cases(path, "toy", "made up", [Case("", QUERY, ROSTER, Outcome.DRAW, True)])
    assert read_cases(path, "toy") == [Case("shipped-1", QUERY, ROSTER, Outcome.DRAW, True, "made up")]
    with pytest.raises(InputError, match="holds toy cases"):
        read_cases(path, "other")
    path.write_text(path.read_text().replace('"version": 1', '"version": 2'))
    with pytest.raises(InputError, match="line 1: version"):
        read_cases(path, "toy")
