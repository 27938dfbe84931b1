"""The app in a real terminal device, beside a bare Textual app in the same run.

The programs take turns, so that a busy moment on the machine falls on all of them alike.
"""

import os
import random
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.fights import next_command, prepare
from tests.terminal.driver import ENTER, Terminal
from tracker.encounter import Encounter
from tracker.storage.by_name import Saves

STARTS, PRESSES, IDLE_SECONDS = 11, 48, 3
BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
ENVIRONMENT = {"COLORTERM": "truecolor"}  # the most bytes for each colour


def play(name: str) -> list[str]:
    return [str(Path(sys.executable).with_name("tracker")), "play", name]


def first_paint(command: list[str], ready: str) -> float:
    with Terminal(command, env=ENVIRONMENT) as terminal:
        return terminal.wait_for(ready) - terminal.started_at


def respond(terminal: Terminal, key: str) -> tuple[float, int]:
    """From a key to the last byte that it causes, and how many bytes that is."""
    time.sleep(random.random() / 60)  # Textual paints on a 60 Hz tick: land anywhere in it
    before, sent_at = len(terminal.output), terminal.press(key)
    assert terminal.receive(10), "The key painted nothing."
    return terminal.settle(0.1) - sent_at, len(terminal.output) - before


def run_command(terminal: Terminal, encounter: Encounter) -> tuple[float, int]:
    done = encounter.commands_done
    respond(terminal, f":{next_command(encounter)}")
    result = respond(terminal, ENTER)
    encounter.refresh()
    assert encounter.commands_done == done + 1, terminal.text
    return result


def measure() -> None:
    short, long, crowd = prepare(12, 100), prepare(12, 10_000), prepare(200, 1_000)
    starts = [
        (first_paint(BARE, "ready"), first_paint(play(long.name), "quit"))
        for _ in range(STARTS + 1)
    ]
    bare_start, start = (median(column) for column in zip(*starts[1:], strict=True))

    seconds: dict[str, list[float]] = defaultdict(list)
    sent: list[int] = []
    with ExitStack() as stack:
        bare = stack.enter_context(Terminal(BARE, env=ENVIRONMENT))
        bare.wait_for("ready")
        apps = {}
        for name, _ in (short, long, crowd):
            terminal = stack.enter_context(Terminal(play(name), env=ENVIRONMENT))
            terminal.wait_for("quit")
            terminal.settle()
            apps[name] = terminal, Encounter(Saves().find(name), read_only=True)
        bare.settle()
        for _ in range(PRESSES):
            seconds["bare"].append(respond(bare, "x")[0])
            for name, (terminal, encounter) in apps.items():
                taken, size = run_command(terminal, encounter)
                seconds[name].append(taken)
                sent += [size] if name == short.name else []
        terminal = apps[long.name][0]
        before = len(terminal.output)
        terminal.settle(IDLE_SECONDS)
        idle = len(terminal.output) - before
        memory = {name: each.memory() / 2**20 for name, (each, _) in apps.items()}
        bare_memory = bare.memory() / 2**20

    echo, enter = median(seconds["bare"]), median(seconds[short.name])
    ratio("First paint, 10,000 commands, against bare", start, bare_start, 1.5)
    row(
        "Memory, MiB, 10,000 commands",
        memory[long.name],
        55,
        f"200 units {memory[crowd.name]:.1f}, bare {bare_memory:.1f}",
    )
    ratio("Enter to painted, 12 units, against bare", enter, echo, 1.5)
    ratio("The same, 10,000 commands against 100", median(seconds[long.name]), enter, 1.25)
    ratio("The same, 200 units against 12", median(seconds[crowd.name]), enter, 2)
    row(
        "KB sent for a command at 80x24, most",
        max(sent) / 1000,
        6,
        f"median {median(sent) / 1000:.1f}",
    )
    row("Bytes sent while idle", idle, 0, f"in {IDLE_SECONDS} s")
    row("KB of disk for a command, 12 units", long.bytes_per_command / 1000, 2, "")
    row("KB of disk for a command, 200 units", crowd.bytes_per_command / 1000, 2, "")


def ratio(name: str, seconds: float, against: float, target: float) -> None:
    row(name, seconds / against, target, f"{seconds * 1000:.1f} ms against {against * 1000:.1f} ms")


def row(name: str, value: float, target: float, detail: str) -> None:
    verdict = "met" if value <= target else "MISSED"
    print(f"{name:48}{value:7.2f}  target {target:<5g}{verdict:7}{detail}", flush=True)


if __name__ == "__main__":
    # In the project's folder, since a temporary folder is often memory, where a sync is free.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        os.environ["TRACKER_HOME"] = str(Path(folder).absolute())
        measure()
