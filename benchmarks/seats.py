"""The players' pages, served by the GM's app in a real terminal device to eight phones.

Three apps take turns at the same fight: one that serves nothing, one with the phones, and one that
also has a phone that never reads.
"""

import os
import re
import select
import socket
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from hashlib import sha256
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from benchmarks.fights import next_command, prepare
from benchmarks.terminal import ENVIRONMENT, first_paint, play, ratio, respond, row
from tests.terminal.driver import ENTER, ESCAPE, Terminal
from tracker import web
from tracker.encounter import Encounter
from tracker.encounter.seats import Seats
from tracker.storage.by_name import Saves

PHONES, PRESSES, STARTS = 8, 40, 7
SEAT_MODULES = ("tracker.storage.seating", "tracker.encounter.seats", ".host_page")


def request(link: str, name: str, token: str = "", *, stalled: bool = False) -> socket.socket:
    parts, connection = urlsplit(link), socket.socket()
    if stalled:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    connection.connect((parts.hostname, parts.port))
    head = f"GET {parts.path}{name} HTTP/1.1\r\nHost: {parts.netloc}\r\nX-Player: {token}\r\n"
    connection.sendall(f"{head}Connection: close\r\n\r\n".encode())
    return connection


def drain(connection: socket.socket, quiet: float = 0.0) -> int:
    size = 0
    while select.select([connection], [], [], quiet)[0] and (data := connection.recv(1 << 20)):
        size += len(data)
    return size


class Host:
    def __init__(self, name: str, stack: ExitStack, *, serving: bool) -> None:
        self.encounter, self.phones, self.link = Encounter(Saves().find(name)), [], ""
        self.terminal = terminal = stack.enter_context(Terminal(play(name), env=ENVIRONMENT))
        terminal.wait_for("quit")
        if serving:
            terminal.press("&m")
            terminal.wait_for("stop serving")
            self.link = re.findall(r"http://\S+", terminal.text)[0]
            terminal.press(ESCAPE)
            crew = [unit for unit in self.encounter.fight.units.values() if unit.side == "crew"]
            for number in range(PHONES):  # six play, and two watch
                token = f"{number:020}"
                Seats(self.encounter).sit(sha256(token.encode()).hexdigest(), crew[number:][:1])
                self.phones.append(stack.enter_context(request(self.link, "events", token)))
        terminal.settle(1)

    def command(self) -> tuple[float, float]:
        """Seconds until it is painted, and until the last phone has all of it."""
        line, done = next_command(self.encounter), self.encounter.commands_done
        respond(self.terminal, f":{line}" + " defend=0 conceal=1" * line.startswith("attack"))
        for phone in self.phones:
            drain(phone)
        before, reached = len(self.terminal.output), {}
        sent_at = self.terminal.press(ENTER)
        watched = [self.terminal._device, *self.phones]

        def arrived() -> bool:
            return len(self.terminal.output) > before and len(reached) == len(self.phones)

        while ready := select.select(watched, [], [], 0.15 if arrived() else 10)[0]:
            self.terminal.receive(0)
            for phone in set(ready) & set(self.phones):
                if phone.recv(1 << 20).endswith(b"}\n\n\r\n"):
                    reached[phone] = time.perf_counter()
        self.encounter.refresh()
        assert self.encounter.commands_done == done + 1, self.terminal.text
        assert arrived(), line
        return self.terminal.received_at - sent_at, max(reached.values(), default=0) - sent_at


def first_load(link: str) -> int:
    """Every file and the first view, with their headers."""
    names = [each.name for each in (Path(web.__file__).parent / "page").iterdir()]
    return sum(drain(request(link, name, f"{0:020}"), 0.5) for name in [*names, "events"])


def importing_seats() -> float:
    """Seconds spent on the modules that the app imports for seats, whether it serves or not."""
    command = [sys.executable, "-X", "importtime", "-c", "import tracker.screens.fight.gm_page"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    assert not any("uvicorn" in line or "starlette" in line for line in lines)
    own = [line.split()[2] for line in lines if line.endswith(SEAT_MODULES)]
    assert len(own) == len(SEAT_MODULES)
    return sum(map(int, own)) / 1e6


def measure() -> None:
    name = prepare(12, 100).name
    for copy in "phones", "stalled":
        Saves().duplicate(name, copy)
    start = median(first_paint(play(name), "quit") for _ in range(STARTS))
    added = median(importing_seats() for _ in range(STARTS))
    painted, reached = defaultdict(list), defaultdict(list)
    with ExitStack() as stack:
        hosts = {
            each: Host(each, stack, serving=each != name) for each in (name, "phones", "stalled")
        }
        stack.enter_context(request(hosts["stalled"].link, "events", stalled=True))
        for _ in range(PRESSES):
            for each, host in hosts.items():
                paint, reach = host.command()
                painted[each].append(paint)
                reached[each].append(reach)
        memory = {each: host.terminal.memory() / 2**20 for each, host in hosts.items()}
        load = first_load(hosts["phones"].link)

    paint, reach = median(painted[name]), median(reached["phones"])
    row("KB in a page's first load", load / 1000, 100, "")
    ratio("Enter to 8 phones, against painted", reach, paint, 3)
    ratio("The same with a stalled phone, against none", median(reached["stalled"]), reach, 1.25)
    ratio("Enter to painted while serving, against not", median(painted["phones"]), paint, 1.25)
    row("MiB that serving adds", memory["phones"] - memory[name], 15, f"to {memory[name]:.1f}")
    ratio("First paint, against that less the seats' imports", start, start - added, 1.02)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        os.environ["TRACKER_HOME"] = str(Path(folder).absolute())
        measure()
