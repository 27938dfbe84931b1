"""Playtesting from the shell: simulate."""

import codecs
import select
import signal
import sys
import threading

import click

from tracker.cli.output import json_option, print_json
from tracker.cli.sources import find_scenario, no_scenario
from tracker.encounter import Encounter
from tracker.engine.errors import Malformed, Refusal
from tracker.simulation import workers
from tracker.simulation.findings import Findings
from tracker.simulation.origins import Origin, Saved, read_origin
from tracker.simulation.report import report
from tracker.simulation.trial import Plan
from tracker.simulation.variants import read_variants
from tracker.storage.by_name import Saves

_INTERRUPTED = 128 + signal.SIGINT


def _count(most: int) -> click.IntRange:
    return click.IntRange(1, most)


@click.command()
@click.argument("file")
@click.option("-n", "fights", type=_count(10**9), default=1000, metavar="N", help="Fights (1000).")
@click.option("--seed", type=int, default=0, metavar="N", help="Picks the dice (0).")
@click.option(
    "--vary",
    multiple=True,
    metavar="NAME=A,B",
    help="Compare values of a world rule, of tactic, or of SIDE.tactic. May be repeated.",
)
@click.option(
    "--rounds", type=_count(10_000), default=100, metavar="LIMIT", help="Until stalemate (100)."
)
@click.option("--jobs", type=_count(256), metavar="N", help="Processes (one for each core).")
@click.option("--check", is_flag=True, help="Test the rule set's invariants after every step.")
@click.option("--saved", is_flag=True, help="FILE is the name of a saved encounter.")
@click.option("--progress", is_flag=True, help="Write DONE/TOTAL lines to standard error.")
@click.option("--until-input-ends", is_flag=True, hidden=True)  # how the app stops it
@json_option
def simulate(
    file: str,
    fights: int,
    seed: int,
    vary: tuple[str, ...],
    rounds: int,
    jobs: int | None,
    check: bool,
    saved: bool,
    progress: bool,
    until_input_ends: bool,
    as_json: bool,
) -> None:
    """Play a fight many times by simple tactics, and report who wins. Saves nothing.

    FILE is a scenario, a sample, or a saved encounter, which is played on from where it stands.
    Ctrl-C stops early, and reports the fights played so far.
    """
    interrupted = threading.Event()
    signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    origin = _origin(file, saved)
    fight = origin.open(0, {})
    if origin.rules.victor(fight) is not None:
        raise Malformed("There is no fight to simulate: it takes two sides with somebody standing.")
    variants = read_variants(origin.rules, fight, vary)
    for variant in variants:
        origin.open(0, variant.options)  # world rules that do not fit are refused now
    plan = Plan(origin, variants, fights, seed % 2**63, rounds, check)

    watched = bool(sys.stderr and sys.stderr.isatty())

    def stopped() -> bool:
        if until_input_ends and _input_has_ended():
            interrupted.set()
        return interrupted.is_set()

    def show_progress(done: int) -> None:
        if progress:
            click.echo(f"{done * len(variants)}/{fights * len(variants)}", err=True)
        elif watched:
            click.echo(f"\r{done:,} of {fights:,} fights. Ctrl-C stops.", err=True, nl=False)

    tallies = workers.run(plan, jobs or workers.cores(), show_progress, stopped)
    if watched and not progress:
        click.echo("\r" + " " * 60 + "\r", err=True, nl=False)
    _conclude(Findings(plan, fight, tallies), as_json, interrupted.is_set())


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


def _origin(name: str, saved: bool) -> Origin:
    if not saved and (path := find_scenario(name)):
        return read_origin(path)
    try:
        encounter = Encounter(Saves().find(name))
    except Malformed as refusal:
        raise refusal if saved else Malformed(f"{no_scenario(name)} {refusal}") from None
    return Saved.of(encounter.rules, encounter.fight)


def _conclude(findings: Findings, as_json: bool, interrupted: bool) -> None:
    if as_json:
        print_json(findings.to_json())
    else:
        asked = click.get_current_context().find_root().params.get("ascii_")
        needed = codecs.lookup(getattr(sys.stdout, "encoding", None) or "ascii").name != "utf-8"
        click.echo(report(findings, ascii_only=asked or needed))
    if findings.fights < findings.plan.fights:
        if interrupted:
            sys.exit(_INTERRUPTED)
        raise Refusal("A worker process was ended from outside, so some fights were not played.")
    if findings.faulty:
        raise Refusal("Some fights met a fault in the rule set. The report gives their seeds.")
