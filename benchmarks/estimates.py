"""How long a GM waits for a chance to win. Run `python -m benchmarks.estimates`."""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from statistics import median

from benchmarks.terminal import ENVIRONMENT, play, row
from tests.terminal.driver import ESCAPE, Terminal

SLOWEST, PRESSES = "squad", 5
BALANCED = ("ambush", "squad", "boarding", "relay-station", "toll-bridge", "kiln", "customs")


def first_figure() -> float:
    """From `S` until there is a rate with its interval on the screen."""
    waits = []
    with Terminal(play(SLOWEST), env=ENVIRONMENT) as terminal:
        for _ in range(PRESSES):
            terminal.wait_for("quit")
            terminal.settle(0.5)
            sent_at = terminal.press("S")
            waits.append(terminal.wait_for("confidence") - sent_at)
            terminal.press(ESCAPE)
    return median(waits)


def balance(sample: str) -> None:
    command = [sys.executable, "-m", "tracker", "balance", sample, "--win", "70", "--json"]
    began, before = time.perf_counter(), _processor_seconds()
    found = json.loads(subprocess.check_output(command))
    print(
        f"Balancing {sample}: {time.perf_counter() - began:.1f} s, for {found['played']:,} fights "
        f"and {_processor_seconds() - before:.1f} s of processor time",
        flush=True,
    )


def _processor_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TRACKER_HOME"] = home
        for each in BALANCED:
            balance(each)
        row(f"Seconds from S to a first figure, {SLOWEST}", first_figure(), 1, "")
