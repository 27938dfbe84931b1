"""What simulate and balance share: their source, progress, and stopping early."""

import codecs
import json
import select
import shutil
import signal
import sys
import threading
from collections.abc import Iterable
from typing import NoReturn

import click

from tracker.cli.sources import find_scenario, no_scenario
from tracker.encounter import Encounter
from tracker.engine.errors import Malformed, Refusal
from tracker.simulation.origins import Origin, Saved, read_origin
from tracker.simulation.report import fit, in_ascii
from tracker.storage.by_name import Saves

seed_option = click.option("--seed", type=int, default=0, metavar="N", help="Picks the dice (0).")
rounds_option = click.option(
    "--rounds",
    type=click.IntRange(1, 10_000),
    default=100,
    metavar="LIMIT",
    help="Until stalemate (100).",
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="N", help="Processes (one for each core)."
)
saved_option = click.option("--saved", is_flag=True, help="FILE is the name of a saved encounter.")
# The app stops a run by closing its input, and reads what is known so far as lines of JSON.
app_option = click.option("--until-input-ends", "for_app", is_flag=True, hidden=True)


def find_origin(name: str, saved: bool) -> tuple[Origin, Encounter | None]:
    if not saved and (path := find_scenario(name)):
        return read_origin(path), None
    try:
        encounter = Encounter(Saves().find(name))
    except Malformed as refusal:
        raise refusal if saved else Malformed(f"{no_scenario(name)} {refusal}") from None
    return Saved.of(encounter.rules, encounter.fight), encounter


class Onlooker:
    """Whoever is waiting for a run: somebody at a terminal, the app, or nobody."""

    def __init__(self, is_app: bool) -> None:
        self.is_app, self._interrupted = is_app, threading.Event()
        self._at_terminal = bool(sys.stderr and sys.stderr.isatty())
        signal.signal(signal.SIGINT, lambda *_: self._interrupted.set())

    def has_stopped_it(self) -> bool:
        if self.is_app and _input_has_ended():
            self._interrupted.set()
        return self._interrupted.is_set()

    def status(self, text: str) -> None:
        """One line that is written over. With no text, it is wiped."""
        if self._at_terminal:
            width = shutil.get_terminal_size().columns - 1
            line = fit(f"Ctrl-C stops. {text}" if text else "", width)
            click.echo(f"\r{printable([line])}\r", err=True, nl=False)

    def send(self, **news: object) -> None:
        click.echo(json.dumps(news), err=True)

    def end_short(self) -> NoReturn:
        if self._interrupted.is_set():
            sys.exit(128 + signal.SIGINT)
        raise Refusal("A worker process was ended from outside, so some fights were not played.")


def printable(lines: Iterable[str]) -> str:
    asked = click.get_current_context().find_root().params.get("ascii_")
    needed = codecs.lookup(getattr(sys.stdout, "encoding", None) or "ascii").name != "utf-8"
    text = "\n".join(lines)
    return in_ascii(text) if asked or needed else text


def _input_has_ended() -> bool:
    """Of a pipe on which nothing is sent. Unlike a signal, every system can close one."""
    if sys.platform == "win32":
        import _winapi
        import msvcrt

        try:
            _winapi.PeekNamedPipe(msvcrt.get_osfhandle(0))
        except OSError:
            return True
        return False
    return bool(select.select([0], [], [], 0)[0])
