"""What the server refuses, and what its stream does not say."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.players.phones import DUEL, gm_of
from tests.support import shell
from tests.terminal.driver import PATIENCE, eventually
from tests.web.serving import Client, next_event, next_page
from tracker.encounter.seats import MOST_REQUESTS, Seats
from tracker.engine.order import Order
from tracker.web import limits, room


def test_without_the_secret_there_is_nothing(serve):
    client = Client(serve().links["crew"])
    wrong = "/" + client.path[1:].swapcase()
    for path in "/", "/main.js", "/events", wrong, f"{wrong}events", "/%C3%A9/", client.path + "..":
        with client.request(path=path) as response:
            assert response.status in (307, 404)
            assert b"Ana" not in response.read()
    assert client.request(path=f"{wrong}seat", body={"unit": "a"}).status == 404
    assert client.request("..%2Froom.py").status == 404
    assert client.request().status == 200


def test_host_and_origin_are_checked(serve):
    client = Client(serve().links["crew"])
    for host in "localhost:9000", "127.0.0.1", "[::1]:8737":
        assert client.request(Host=host, Origin=f"http://{host}").status == 200
    for host in "evil.example", "127.0.0.1.evil.example", "evil.example@127.0.0.1", "[", "":
        assert client.request(Host=host).status == 403
    for origin in "http://evil.example", "null", "http://127.0.0.1:1":
        assert client.request("seat", {"unit": "a"}, Origin=origin).status == 403
    policy = client.request().getheader("Content-Security-Policy")
    assert "default-src 'none'" in policy and "unsafe" not in policy


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"\xff",
        b"[" * 1_900,
        {"does": "undo", "stamp": ""},
        {"does": "begin", "stamp": "", "value": "attack", "arguments": {"dm": "9"}},
    ],
    ids=range(5),
)
def test_a_request_that_makes_no_sense_is_refused(serve, body):
    assert Client(serve().links["crew"]).request("tap", body).status == 400


def test_size_and_rate_are_limited(serve, monkeypatch):
    client = Client(serve().links["crew"])
    assert client.request("tap", b" " * (limits.BODY_BYTES + 1)).status == 413
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0.01)
    monkeypatch.setattr(limits, "BURST", 3.5)
    assert [client.request().status for _ in range(5)] == [200, 200, 200, 429, 429]


def test_open_pages_and_requests_for_seats_are_limited(serve, monkeypatch):
    monkeypatch.setattr(limits, "STREAMS", 2)
    link = serve().links["crew"]
    client = Client(link)
    streams = [client.request("events") for _ in range(3)]
    assert [each.status for each in streams] == [200, 200, 503]
    streams[0].close()
    eventually(lambda: client.request("events").status == 200, "room for another page")
    asked = [Client(link, f"{n:020}").post("seat", unit="a") for n in range(MOST_REQUESTS + 1)]
    assert asked[-2:] == [{}, {"refused": "Too many are waiting for a seat. Ask the GM."}]


def test_connections_are_limited_and_a_silent_one_is_dropped(serve, monkeypatch):
    def closed(connection):
        try:
            return connection.recv(1) == b""
        except ConnectionError:
            return True

    monkeypatch.setattr(limits, "CONNECTIONS", 2)
    monkeypatch.setattr(limits, "PATIENCE", 2)
    client = Client(serve().links["crew"])
    with ExitStack() as stack:
        silent = [
            stack.enter_context(socket.create_connection(client.address, PATIENCE))
            for _ in range(2)
        ]
        with pytest.raises(ConnectionError):
            client.request()
        assert all(map(closed, silent))
    assert client.request().status == 200


def test_a_seat_needs_the_gms_leave_and_a_unit_of_the_links_side(serve):
    served = serve()
    client = Client(served.links["crew"])
    stream = client.request("events")
    assert next_page(stream)["seat"]["offers"] == []
    assert client.post("seat", unit="g") == {"refused": "Nobody on this side goes by that."}
    assert client.post("seat", unit="a") == {}
    stamp = next_page(stream)["seat"]["stamp"]
    assert "refused" in client.post("tap", does="begin", value="attack", unit="a", stamp=stamp)
    shell("seats", "fight", "--accept", "Ana")
    tap = {
        "does": "begin",
        "value": "attack",
        "unit": "a",
        "stamp": next_page(stream)["seat"]["stamp"],
    }
    assert "refused" in Client(served.links["crew"], "another player's token").post("tap", **tap)
    assert "refused" in Client(served.links["guards"]).post("tap", **tap)
    assert client.post("tap", **tap) == {}


def test_new_links_end_the_old_streams_and_keep_the_seats(serve):
    served = serve()
    old = Client(served.links["crew"])
    old.post("seat", unit="a")
    stream = old.request("events")
    shell("seats", "fight", "--accept", "Ana", "--new-links")
    while next_page(stream):
        pass
    assert old.request().status == 404
    new = Client(served.links["crew"].replace(old.path, f"/{Seats(served.gm).link_for('crew')}/"))
    eventually(lambda: new.request().status == 200, "the new link")
    assert [each["key"] for each in next_page(new.request("events"))["seat"]["units"]] == ["a"]


def test_what_a_side_cannot_see_sends_no_byte(serve, monkeypatch):
    monkeypatch.setattr(room, "HEARTBEAT", 0.25)
    served = serve()
    gm, stream = served.gm, Client(served.links["crew"]).request("events")
    assert next_page(stream)
    for secret in [
        "add Lurker side=guards hidden=yes",
        "note a trap",
        Order("damage", guided=True),
    ]:
        gm.do(secret)
        eventually(lambda: served.server.room.encounter.head == gm.head, "the server to look")
        assert next_event(stream) == b":"
    gm.do("tell Thunder.")
    assert next_page(stream)["fight"]["log"][-1][0] == "Thunder."


def test_a_stalled_phone_holds_up_nobody_and_is_dropped(serve, monkeypatch):
    monkeypatch.setattr(limits, "PATIENCE", 0.5)
    monkeypatch.setattr(limits, "STREAMS", 2)
    served = serve()
    client = Client(served.links["crew"])
    stalled, live = client.request("events"), client.request("events")
    assert client.request("events").status == 503
    for count in range(1_000):  # until the system's buffers are full
        served.gm.do(f"tell {count} {'x' * 9_000}")
        while not next_page(live)["fight"]["log"][-1][0].startswith(f"{count} "):
            pass
        if (another := client.request("events")).status == 200:
            break
    assert another.status == stalled.status == 200


def test_serve_prints_its_links_and_goes_on_to_the_next_fight(home):
    gm_of(DUEL)
    command = [sys.executable, "-m", "tracker", "serve", "fight", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            links = json.loads(process.stdout.readline())["links"]
            assert all(each.startswith("http://127.0.0.1:") for each in links.values())
            crew, guards = (Client(links[side]).request("events") for side in ("crew", "guards"))
            port = Client(links["crew"]).address[1]
            assert "Cannot listen" in shell("serve", "fight", "--port", port, status=1).stderr
            shell("new", "later", "--after", "fight")
            assert [len(next_page(crew)["fight"]["units"]) for _ in range(2)] == [3, 2]
            assert next_page(guards) and not next_page(guards)
        finally:
            process.terminate()
        assert (process.wait(PATIENCE), process.stderr.read()) == (0, b"")


def test_nothing_of_the_server_is_imported_until_it_is_wanted():
    code = "import sys, tracker.cli.playing, tracker.screens.fight.gm_page; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"starlette", "uvicorn", "segno", "ifaddr", "tracker.web"} & set(modules)
