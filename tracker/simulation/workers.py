"""Sharing the fights among processes. Each has its own seed, so the sharing changes nothing."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait
from typing import Self, cast

from tracker.simulation.tally import Tally
from tracker.simulation.trial import Plan, play

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection

    _MOST_JOBS = 60  # Windows can wait on few more pipes than this at once
else:
    from multiprocessing.connection import Connection

    _MOST_JOBS = sys.maxsize

_REPORT_EVERY = 0.2  # seconds


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


class Workers:
    """They last from one plan to the next, since on some systems a process is slow to start."""

    def __init__(self, jobs: int, stopped: Callable[[], bool]) -> None:
        self._jobs, self._stopped = min(jobs, _MOST_JOBS), stopped
        self._processes: list[multiprocessing.Process] = []
        self._lines: list[Connection] = []
        self._shown = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for process in self._processes:
            process.kill()  # it holds nothing that needs putting away
        for process in self._processes:
            process.join()

    def play(self, plan: Plan, tallies: list[Tally], progress: Callable[[], None]) -> bool:
        """Bring the tallies, one for each variant, up to the plan's number of fights.

        False if it was stopped or a worker died. Then these workers are of no further use.
        """
        numbers = range(tallies[0].fights, plan.fights)
        while len(self._lines) < min(self._jobs, len(numbers)):
            self._hire()
        busy = self._lines[: len(numbers)]
        for first, line in enumerate(busy):
            with suppress(OSError):  # it has died, as reading from it will show
                line.send((plan, numbers[first :: len(busy)]))
        while busy and not self._stopped():
            if time.monotonic() - self._shown >= _REPORT_EVERY:
                self._shown = time.monotonic()
                progress()
            for line in cast(list[Connection], wait(busy, _REPORT_EVERY)):
                if not _gather(line, tallies):
                    busy.remove(line)
        return tallies[0].fights >= plan.fights

    def _hire(self) -> None:
        ours, theirs = multiprocessing.Pipe()
        process = multiprocessing.Process(target=_work, args=(theirs,), daemon=True)
        process.start()
        theirs.close()  # or its end would never be seen
        self._processes.append(process)
        self._lines.append(ours)


def _gather(line: Connection, tallies: list[Tally]) -> bool:
    """Whether more is to come."""
    try:
        latest, last = line.recv()
    except (EOFError, OSError):
        return False
    for tally, more in zip(tallies, latest, strict=True):
        tally.merge(more)
    return not last


def _work(line: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C comes to all; the parent ends the rest
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            _play_share(line, *line.recv())


def _play_share(line: Connection, plan: Plan, numbers: range) -> None:
    tallies, sent = [Tally() for _ in plan.variants], time.monotonic()
    for number in numbers:
        # Every variant gets the same seeds, and as many fights however early the stop.
        for tally, variant in zip(tallies, plan.variants, strict=True):
            tally.count(number, play(plan, variant, plan.seed_of(number)))
        if number == numbers[-1] or time.monotonic() - sent >= _REPORT_EVERY / 2:
            line.send((tallies, number == numbers[-1]))
            tallies, sent = [Tally() for _ in plan.variants], time.monotonic()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
