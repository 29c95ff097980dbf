import json
import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from hb_env.errors import InputError
from hb_env.play.messages import BURST
from hb_env.play.server import MAX_BUFFERED_BYTES, Server
from hb_env.play.table import REPLACED, TOO_SLOW, Table
from hb_env.view import load_replay

PATIENCE_S = 30


def join(link, **options):
    return connect(link.replace("http", "ws", 1).replace("/?", "/socket?"), proxy=None, max_queue=None, **options)


def send(line, **message):
    line.send(json.dumps(message))


def hear(line, kind):
    for _ in range(2000):
        if (message := json.loads(line.recv(PATIENCE_S)))["type"] == kind:
            return message
    raise AssertionError(f"no {kind} message came")


def fetch(link):
    parts = urlsplit(link)
    connection = HTTPConnection(parts.netloc, timeout=PATIENCE_S)
    connection.request("GET", f"/?{parts.query}")
    with connection.getresponse() as response:
        status = response.status
    connection.close()
    return status


def goes_on_undisturbed(line):
    """The match runs on, with no pause in between, and nobody has left their place or been given a flag."""
    messages = [json.loads(line.recv(PATIENCE_S)) for _ in range(3)]
    assert [message["type"] for message in messages] == ["frame"] * 3
    first, _, last = (message["frame"] for message in messages)
    assert last["time"] == first["time"] + 1
    assert [hero["position"] for hero in last["heroes"].values()] == [
        [-1000, 0],
        [-2600, -1200],
        [-400, 900],
        [2600, 1200],
    ]
    return not any("flag" in hero for hero in last["heroes"].values())


def test_links_are_on_loopback_with_a_token_for_each_side(serve):
    links = serve(people=("red", "blue")).links
    assert {urlsplit(link).hostname for link in links.values()} == {"127.0.0.1"}
    assert len({urlsplit(link).query for link in [*links.values(), serve().links["red"]]}) == 3
    for team, link in links.items():
        with join(link) as line:
            assert (fetch(link), hear(line, "welcome")["hero"]) == (200, f"{team}_0")


@pytest.mark.parametrize("token", ["", "wrong", "%C3%A9"])
def test_a_wrong_token_is_refused(serve, token):
    link = serve().links["red"]
    wrong = f"{link.partition('=')[0]}={token}"
    with join(link) as line:
        hear(line, "status")
        with pytest.raises(InvalidStatus, match="403"):
            join(wrong)
        assert fetch(wrong) == 403
        assert goes_on_undisturbed(line)


@pytest.mark.parametrize("origin", ["http://elsewhere.invalid", "http://127.0.0.1:1", "null"])
def test_a_foreign_origin_is_refused(serve, origin):
    link = serve().links["red"]
    with join(link, origin=link.partition("/?")[0]) as line:
        hear(line, "status")
        with pytest.raises(InvalidStatus, match="403"):
            join(link, origin=origin)
        assert goes_on_undisturbed(line)


REFUSED = [
    ('{"type": "move", "hero": "blue_0", "position": [0, 0]}', "blue_0 is on the other side"),
    ('{"type": "act", "hero": "blue_0", "action": 2}', "blue_0 is on the other side"),
    ('{"type": "flag", "hero": "blue_1", "flag": "follow"}', "blue_1 is on the other side"),
    ('{"type": "act", "hero": "red_1", "action": 2}', "you play red_0"),
    ('{"type": "flag", "hero": "red_3", "flag": "follow"}', "not one of your AI heroes"),
    ('{"type": "act", "hero": "red_0", "action": 52}', "malformed message: action"),
    ('{"type": "move", "hero": "red_0", "position": [NaN, 0]}', "malformed message: position"),
    ('{"type": "speed", "speed": 0}', "malformed message: speed"),
    ('{"type": "cheat"}', "malformed"),
    ("{", "malformed"),
    (b"\xff\x00", "malformed"),
    ('{"type": "act", "hero": "red_0", "action": 2}' + " " * 100_000, "longer than the limit"),
]


def test_orders_for_others_and_malformed_or_oversized_messages_are_refused(serve):
    served = serve()
    with join(served.links["red"]) as line:
        for text, reason in REFUSED:
            line.send(text)
            assert reason in hear(line, "refused")["reason"]
        assert goes_on_undisturbed(line)
    assert served.game.recorder.frame.heroes["blue_1"].flag == "free"


def test_a_message_too_large_to_read_closes_only_its_connection(serve):
    link = serve().links["red"]
    with join(link) as line, pytest.raises(ConnectionClosed, match="1009"):
        line.send(" " * (MAX_BUFFERED_BYTES + 1))
        hear(line, "refused")
    with join(link) as line:
        hear(line, "status")
        assert goes_on_undisturbed(line)


def test_a_flood_is_dropped_while_the_other_player_plays_on(serve):
    links = serve(people=("red", "blue")).links
    with join(links["red"]) as red, join(links["blue"]) as blue:
        hear(blue, "status")
        for _ in range(20 * BURST):
            send(red, type="act", hero="red_0", action=1)
        assert "too many messages" in hear(red, "refused")["reason"]
        assert goes_on_undisturbed(blue)
        send(blue, type="pause", paused=True)
        assert "no pause" in hear(blue, "refused")["reason"]


def test_messages_past_the_allowance_are_not_obeyed(make_game, monkeypatch):
    monkeypatch.setattr("hb_env.play.messages.MESSAGES_PER_S", 0)
    table = Table(make_game())
    line = table.join("red")
    for number in range(1, 2 * BURST):
        table.hear(line, json.dumps({"type": "flag", "hero": "red_1", "flag": [number, 0]}))
    assert table.game.recorder.frame.heroes["red_1"].flag == (BURST, 0)


def test_a_page_that_stops_reading_counts_as_dropped(make_game):
    table = Table(make_game(people=("red", "blue")))
    stuck = table.join("red")
    for _ in range(300):
        blue = table.join("blue")
    *_, last = (stuck.outbox.get_nowait() for _ in range(stuck.outbox.qsize()))
    *_, status = (blue.outbox.get_nowait() for _ in range(blue.outbox.qsize()))
    assert (last, json.loads(status)["waiting_for"]) == (TOO_SLOW, ["red"])


def test_a_second_window_takes_over_its_side(serve):
    link = serve().links["red"]
    with join(link) as first, join(link) as second:
        with pytest.raises(ConnectionClosed, match=str(REPLACED)):
            hear(first, "refused")
        hear(second, "status")
        assert goes_on_undisturbed(second)


def test_a_port_in_use_gets_a_clear_message(make_game):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(InputError, match=f"port {port} is in use; choose another with --port"):
            Server(Table(make_game()), port=port)


def as_in_a_terminal():
    """A background job inherits these signals as ignored."""
    for each in (signal.SIGINT, signal.SIGHUP):
        signal.signal(each, signal.SIG_DFL)


@pytest.mark.parametrize(
    ("ending", "verdict"),
    [(None, "A draw"), *((each, "Stopped") for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP))],
)
def test_hb_play_saves_the_replay_however_it_ends(scenario, tmp_path, ending, verdict):
    options = [
        "--scenario",
        scenario(clock_s=600 if ending else 2),
        "--opponent",
        "idle",
        "--allies",
        "idle",
        "--port",
        "0",
    ]
    command = [sys.executable, "-c", "from hb_cli.main import main; main()", "play", *options]
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, text=True, preexec_fn=as_in_a_terminal
    ) as process:
        try:
            with join(process.stdout.readline().split()[1]) as line:
                send(line, type="act", hero="red_0", action=2)
                while hear(line, "frame")["frame"]["heroes"]["red_0"]["position"] == [-1000, 0]:
                    pass
                if ending:
                    process.send_signal(ending)
                assert process.wait(PATIENCE_S) == 0
            assert f"{verdict}: red 0, blue 0" in process.stdout.read()
        finally:
            process.kill()
    (path,) = (tmp_path / "runs" / "play").iterdir()
    assert 2 in [frame.heroes["red_0"].action for frame in load_replay(path).frames()]
