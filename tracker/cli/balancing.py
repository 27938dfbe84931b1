"""Making a fight as hard as the GM wants it: balance."""

import click

from tracker.cli import long_runs
from tracker.cli.output import json_option, print_json, warn
from tracker.engine.errors import Malformed, Refusal
from tracker.engine.text import match_word, read_int
from tracker.simulation.balance import report
from tracker.simulation.balance.opposition import Opposition
from tracker.simulation.balance.search import Search
from tracker.simulation.trial import Plan
from tracker.simulation.variants import Change, Variant
from tracker.simulation.workers import Workers, cores


@click.command()
@click.argument("file")
@click.option("--side", metavar="SIDE", help="Whose chance it is (the players').")
@click.option("--win", required=True, metavar="PERCENT", help="The chance wanted, from 1 to 99.")
@click.option("--tactic", metavar="NAME", help="How the opposition plays (each by its own).")
@click.option("--apply", is_flag=True, help="Give a saved encounter the best numbers.")
@long_runs.seed_option
@long_runs.rounds_option
@long_runs.jobs_option
@long_runs.saved_option
@long_runs.app_option
@json_option
def balance(
    file: str,
    side: str | None,
    win: str,
    tactic: str | None,
    apply: bool,
    seed: int,
    rounds: int,
    jobs: int | None,
    saved: bool,
    for_app: bool,
    as_json: bool,
) -> None:
    """Find the numbers of the opposition that come nearest to a side's chance to win.

    FILE is a scenario, a sample, or a saved encounter, with the party as it stands now.
    Ctrl-C stops early, and reports what is known so far.
    """
    onlooker = long_runs.Onlooker(for_app)
    percent = read_int(win.removesuffix("%"), "The percentage to win", 1, 99)
    origin, encounter = long_runs.find_origin(file, saved)
    if apply and not encounter:
        raise Malformed("--apply is for a saved encounter. In a scenario, write each count.")
    opposition = Opposition(origin, side)
    changes: tuple[Change, ...] = ()
    if tactic is not None:
        foes = tuple(each for each in opposition.fight.sides if each != opposition.side)
        changes = (Change("tactic", match_word("tactic", tactic, origin.rules.tactics), foes),)
    plan = Plan(origin, [Variant(changes)], 0, seed % 2**63, rounds)
    search = Search(opposition, percent / 100, plan)

    def show_progress() -> None:
        if for_app:
            lines = [*report.lines(search, running=True)]
            onlooker.send(status=report.progress(search), lines=lines)
        else:
            onlooker.status(report.progress(search))

    with Workers(jobs or cores(), onlooker.has_stopped_it) as workers:
        search.run(workers, show_progress)
    onlooker.status("")
    if as_json:
        print_json(report.to_json(search))
    else:
        click.echo(long_runs.printable(report.lines(search)))
    order = opposition.order_for(search.pick.counts) if search.pick else None
    if order and for_app:
        onlooker.send(numbers=order.arguments["wanted"])
    if not search.complete:
        onlooker.end_short()
    if fault := next((each for lineup in search.lineups for each in lineup.tally.faults), None):
        raise Refusal(f"Some fights met a fault in the rule set, and are left out: {fault}")
    if order and encounter and apply:
        warn(event.text for event in encounter.do(order).events)
