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
from typing import cast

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


def run(
    plan: Plan,
    jobs: int,
    progress: Callable[[int], None] = lambda done: None,
    stopped: Callable[[], bool] = lambda: False,
) -> list[Tally]:
    """A tally for each variant. They fall short of the plan if it is stopped, or a worker dies."""
    jobs = min(jobs, plan.fights, _MOST_JOBS)
    tallies = [Tally() for _ in plan.variants]
    workers, inboxes = [], []
    try:
        for first in range(jobs):
            inbox, outbox = multiprocessing.Pipe(duplex=False)
            share = range(first, plan.fights, jobs)
            worker = multiprocessing.Process(target=_work, args=(plan, share, outbox), daemon=True)
            worker.start()
            outbox.close()  # or its end would never be seen
            workers.append(worker)
            inboxes.append(inbox)
        _gather(inboxes, tallies, progress, stopped)
    finally:
        for worker in workers:
            worker.kill()  # it holds nothing that needs putting away
        for worker in workers:
            worker.join()
    return tallies


def _gather(
    inboxes: list[Connection],
    tallies: list[Tally],
    progress: Callable[[int], None],
    stopped: Callable[[], bool],
) -> None:
    shown = 0.0
    while inboxes and not stopped():
        if time.monotonic() - shown >= _REPORT_EVERY:
            shown = time.monotonic()
            progress(tallies[0].fights)
        for inbox in cast(list[Connection], wait(inboxes, _REPORT_EVERY)):
            try:
                for tally, more in zip(tallies, inbox.recv(), strict=True):
                    tally.merge(more)
            except (EOFError, OSError):
                inboxes.remove(inbox)
    progress(tallies[0].fights)


def _work(plan: Plan, numbers: range, outbox: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C comes to all; the parent ends the rest
    threading.Thread(target=_end_with_parent, daemon=True).start()
    tallies, sent = [Tally() for _ in plan.variants], time.monotonic()
    for number in numbers:
        # Every variant gets the same seeds, and as many fights however early the stop.
        for tally, variant in zip(tallies, plan.variants, strict=True):
            tally.count(number, play(plan, variant, plan.seed_of(number)))
        if number == numbers[-1] or time.monotonic() - sent >= _REPORT_EVERY:
            with suppress(BrokenPipeError):  # the parent has gone, and this process is about to
                outbox.send(tallies)
            tallies, sent = [Tally() for _ in plan.variants], time.monotonic()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
