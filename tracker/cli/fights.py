"""Running a fight from the shell: new, do, show, log and check."""

import json
import os
from collections.abc import Iterator

import click

from tracker.cli.output import json_option, print_board, print_json, side_option, warn
from tracker.cli.sources import (
    battlefield,
    open_encounter,
    pass_on_notice,
    scenario_path,
    standard_input,
)
from tracker.engine import limits
from tracker.engine.errors import Malformed, Refusal
from tracker.engine.text import fold
from tracker.engine.views.board import Board
from tracker.files.games import rules_of_state
from tracker.files.library import Library
from tracker.files.reading import decode
from tracker.storage.by_name import Saves

_LOG_FORMS = ("text", "md", "json")


@click.command()
@click.argument("name")
@click.option("--from", "source", metavar="FILE", help="A scenario, a sample or an exported fight.")
@click.option("--rules", metavar="ID", help="The rule set, if no scenario names one.")
@click.option("--seed", type=int, help="Makes the tracker's own dice repeatable.")
@click.option("--after", metavar="OLD", help="Bring that fight's party, and go on as a campaign.")
def new(
    name: str, source: str | None, rules: str | None, seed: int | None, after: str | None
) -> None:
    """Create an encounter without opening it.

    With --after, FILE may also be the name of a prepared encounter.
    """
    if after is not None:
        _continue(name, after, source, rules, seed)
        return
    from tracker.files.opening import read_start
    from tracker.files.scenario import Opening, open_scenario

    start = (
        open_scenario({}, rules=rules, seed=seed)
        if source is None
        else read_start(scenario_path(source), rules=rules, seed=seed)
    )
    # In the first release's games, scripts count on the first arrival's keeping the turn.
    if isinstance(start, Opening) and start.rules.source and not start.fight.units:
        start.fight.mustering = True
    head = start.save_as(name, Saves()).read()
    warn(start.warnings if isinstance(start, Opening) else [])
    click.echo(f"Created {head.name} ({rules_of_state(head.rules, head.state).title}).")


def _continue(
    name: str, after: str, source: str | None, rules: str | None, seed: int | None
) -> None:
    from tracker.encounter.next_fight import next_fight

    earlier, _ = open_encounter(after)
    if rules and fold(rules) != fold(earlier.rules.id):
        raise Malformed(f"{earlier.name} is {earlier.rules.title}, and a campaign keeps its rules.")
    save, remarks = next_fight(earlier, None if source is None else battlefield(source), name, seed)
    click.echo("\n".join([f"Created {save.read().name} ({earlier.rules.title}).", *remarks]))


@click.command()
@click.argument("name")
@click.argument("commands", nargs=-1, required=True)
@json_option
def do(name: str, commands: tuple[str, ...], as_json: bool) -> None:
    """Run commands, saving each, and stop at the first refusal.

    Each argument is one command, and - reads lines from standard input. Questions take their
    defaults, and dice that are not given are rolled.
    """
    encounter, _ = open_encounter(name)
    for where, line in _lines(commands):
        try:
            with encounter.library.explaining():
                result = encounter.do(line)
        except Refusal as refusal:
            raise Refusal(f"{where}{refusal}{_advice(commands, refusal)}") from None
        finally:
            pass_on_notice(encounter)
        if not as_json:
            for text in filter(None, [result.summary, *(each.text for each in result.events)]):
                click.echo(text)
    if as_json:
        print_json(encounter.board().to_json())


def _advice(commands: tuple[str, ...], refusal: Refusal) -> str:
    unquoted = commands[1:] and not any(" " in each or each == "-" for each in commands)
    if unquoted and isinstance(refusal, Malformed):
        return "\nEach argument is one command: put quotes round one of several words."
    return ""


def _lines(commands: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Each command, with the words that say which it is."""
    for number, command in enumerate(commands, 1):
        if command != "-":
            yield f"Command {number}: " if commands[1:] else "", _as_typed(command)
            continue
        for row, line in enumerate(_input_lines(), 1):
            if line.strip() and line.split()[0] != "#":
                yield f"Line {row}: ", line


def _as_typed(argument: str) -> str:
    """Python leaves bytes that the locale cannot read undecoded, and a name would lose letters."""
    undecoded = any("\udc80" <= each <= "\udcff" for each in argument)
    return decode(os.fsencode(argument)) if undecoded else argument


def _input_lines() -> Iterator[str]:
    """Line by line, so that a pipe can drive a live fight."""
    stream = standard_input()
    while raw := stream.readline(4 * limits.LINE + 2):
        if b"\0" in raw:  # UTF-16, whose lines cannot be split as bytes
            raw += stream.read(limits.FILE_BYTES)
        yield from decode(raw).removesuffix("\n").split("\n")


@click.command()
@click.argument("name")
@json_option
@side_option
def show(name: str, as_json: bool, side: str | None) -> None:
    """Print the board."""
    encounter, side = open_encounter(name, side)
    print_board(encounter.board(side), as_json)


@click.command()
@click.argument("name")
@side_option
@click.option("--format", "form", type=click.Choice(_LOG_FORMS, case_sensitive=False))
@json_option
def log(name: str, side: str | None, form: str | None, as_json: bool) -> None:
    """Print the log. As md, it is a report with the final state."""
    from tracker.exports.report import known_events, report

    encounter, side = open_encounter(name, side)
    if form == "md" and not as_json:
        click.echo(report(encounter, side), nl=False)
        return
    events = known_events(encounter, side)
    if as_json or form == "json":
        print_json({"log": [{"round": e.round, "text": e.wording(side)} for e in events]})
    else:
        click.echo("\n".join(event.wording(side) for event in events))


@click.command()
@click.argument("file")
@click.option("--rules", "rules_id", metavar="ID", help="The rule set, if the file names none.")
@json_option
def check(file: str, rules_id: str | None, as_json: bool) -> None:
    """Validate a scenario, and print the board that it would start. Saves nothing.

    FILE may also be a set of house rules, or a game, which is then played a hundred times.
    """
    from tracker.engine.roster.muster import undefined_traits
    from tracker.files.checking import Draft, Fit, check_file
    from tracker.files.opening import starting_point
    from tracker.files.scenario import Opening

    start = check_file(scenario_path(file), rules_id)
    if isinstance(start, Draft):
        from tracker.simulation.shakedown import shake_down

        warn(start.remarks)
        found = shake_down(start)
        click.echo(json.dumps(found._asdict()) if as_json else "\n".join(found.lines()))
        if not found.sound:
            raise Refusal(f"{found.game} is not ready to play.")
        return
    if isinstance(start, Fit):
        warn(start.misfits)
        click.echo(json.dumps(start._asdict()) if as_json else str(start))
        return
    rules, fight = starting_point(start)
    warn(start.warnings if isinstance(start, Opening) else [])
    if any(undefined_traits(fight, each) for each in fight.everyone.values()):
        warn(["As the next fight of a campaign, it will have the campaign's house rules too."])
    warn(Library(rules).problems())
    print_board(Board(rules, fight), as_json)
