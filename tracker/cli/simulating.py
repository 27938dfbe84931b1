"""Playtesting from the shell: simulate."""

import click

from tracker.cli import long_runs
from tracker.cli.output import json_option, print_json
from tracker.engine.errors import Malformed, Refusal
from tracker.simulation.findings import Findings
from tracker.simulation.report import estimate, first_figure, report
from tracker.simulation.tally import Tally
from tracker.simulation.trial import Plan
from tracker.simulation.variants import read_variants
from tracker.simulation.workers import Workers, cores


@click.command()
@click.argument("file")
@click.option(
    "-n", "fights", type=click.IntRange(1, 10**9), default=1000, metavar="N", help="Fights (1000)."
)
@long_runs.seed_option
@click.option(
    "--vary",
    multiple=True,
    metavar="NAME=A,B",
    help="Compare values of a world rule, of tactic, or of SIDE.tactic. May be repeated.",
)
@long_runs.rounds_option
@long_runs.jobs_option
@click.option("--check", is_flag=True, help="Test the rule set's invariants after every step.")
@long_runs.saved_option
@click.option("--progress", is_flag=True, help="Write DONE/TOTAL lines to standard error.")
@long_runs.app_option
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
    for_app: bool,
    as_json: bool,
) -> None:
    """Play a fight many times by simple tactics, and report who wins. Saves nothing.

    FILE is a scenario, a sample, or a saved encounter, which is played on from where it stands.
    Ctrl-C stops early, and reports the fights played so far.
    """
    onlooker = long_runs.Onlooker(for_app)
    origin, _ = long_runs.find_origin(file, saved)
    fight = origin.open(0, {})
    if origin.rules.victor(fight) is not None:
        raise Malformed("There is no fight to simulate: it takes two sides with somebody standing.")
    variants = read_variants(origin.rules, fight, vary)
    for variant in variants:
        origin.open(0, variant.options)  # world rules that do not fit are refused now
    plan = Plan(origin, variants, fights, seed % 2**63, rounds, check)
    findings = Findings(plan, fight, [Tally() for _ in variants])

    def show_progress() -> None:
        done = f"{findings.fights:,} of {fights:,}"
        if progress:
            click.echo(f"{findings.fights * len(variants)}/{fights * len(variants)}", err=True)
        elif for_app:
            status, lines = f"Playing the fight out from here: {done}", [*estimate(findings)]
            onlooker.send(status=status, share=findings.fights / fights, lines=lines)
        else:
            onlooker.status(f"{done} fights. {first_figure(findings)}")

    with Workers(jobs or cores(), onlooker.has_stopped_it) as workers:
        complete = workers.play(plan, findings.tallies, show_progress)
    show_progress()
    if not progress:
        onlooker.status("")
    if as_json:
        print_json(findings.to_json())
    else:
        click.echo(long_runs.printable([report(findings)]))
    if not complete:
        onlooker.end_short()
    if findings.faulty:
        raise Refusal("Some fights met a fault in the rule set. The report gives their seeds.")
