"""Bringing units in and taking them out: import, export and keep."""

from pathlib import Path

import click

from tracker import exports
from tracker.cli.output import json_option, print_board, side_option, warn
from tracker.cli.sources import open_encounter, standard_input
from tracker.engine import limits
from tracker.engine.naming import find_side, find_unit, stem_of
from tracker.engine.text import clean
from tracker.engine.views.board import Board
from tracker.exports import to_library
from tracker.files.reading import decode
from tracker.files.scenario import open_scenario
from tracker.files.writing import to_yaml

_FORMS = "\n".join(f"{name:<10} {form.help}" for name, form in exports.FORMS.items())


@click.command("import")
@click.argument("file")
@click.option("--rules", metavar="ID", help="The rule set, if not the one that fits best.")
@click.option("--side", metavar="SIDE", help="For units that have none.  [default: foes]")
@click.option("--pick", metavar="NAME", help="Which of the file's encounters, by name or number.")
@click.option("--library", is_flag=True, help="Keep them as templates in your library instead.")
@json_option
def import_(
    file: str, rules: str | None, side: str | None, pick: str | None, library: bool, as_json: bool
) -> None:
    """Read another tool's characters, and print them as a scenario.

    FILE (or - for standard input) is text or JSON with UPPs, CSV, a Foundry Traveller actor, a
    note with an Obsidian encounter block, an Improved Initiative export, or a JSON list of stat
    blocks. A Universal VTT file gives a map. Whatever is not understood is reported on standard
    error.
    """
    from tracker.files.importers import import_file, import_text

    if library and as_json:
        raise click.UsageError("--library prints no board, so it does not go with --json.")
    if file == "-":
        text = decode(standard_input().read(limits.FILE_BYTES + 1))
        imported = import_text(text, rules=rules, side=side, pick=pick)
    else:
        imported = import_file(Path(file), rules=rules, side=side, pick=pick)
    warn(imported.remarks)
    if imported.encounters and not pick:
        warn(["To import another of the file's encounters, add --pick NUMBER."])
    if library:
        title = "imported" if file == "-" else Path(file).stem
        click.echo(to_library.keep_templates(imported.scenario, imported.library, title))
    elif as_json:
        opening = open_scenario(imported.scenario, seed=0)
        print_board(Board(opening.rules, opening.fight), as_json)
    else:
        _print_file(to_yaml(imported.scenario))


@click.command(epilog=f"\b\n{_FORMS}")
@click.argument("name")
@click.argument("file", required=False)
@click.option(
    "--format",
    "form",
    type=click.Choice(list(exports.FORMS), case_sensitive=False),
    help="By default, the one that FILE's ending implies, or else report.",
)
@side_option
@click.option("--campaign", is_flag=True, help="The report of all its campaign's fights up to it.")
def export(name: str, file: str | None, form: str | None, side: str | None, campaign: bool) -> None:
    """Write an encounter to a new FILE, or else print it."""
    encounter, side = open_encounter(name, side)
    ending = Path(file or "").suffix.lower().replace(".yml", ".yaml")
    implied = (key for key, each in exports.FORMS.items() if each.suffix == ending)
    text = exports.export(encounter, form or next(implied, "report"), side, campaign=campaign)
    if file in (None, "-"):
        _print_file(text)
    else:
        exports.write_export(Path(str(file)), text)
        click.echo(f"Wrote {clean(str(file))}.")


def _print_file(text: str) -> None:
    """Always as UTF-8: redirected in another encoding, a name would lose letters."""
    click.echo(text.encode(), nl=False)


@click.command()
@click.argument("name")
@click.argument(
    "kind", type=click.Choice(["template", "weapon", "party", "map"], case_sensitive=False)
)
@click.argument("which", metavar="UNIT|SIDE|TITLE")
@click.argument("title", required=False)
def keep(name: str, kind: str, which: str, title: str | None) -> None:
    """Keep a template, a weapon, a party or the map in your library.

    A template or a weapon is a unit's, and a party is a side. The map needs only a title.
    TITLE is its name there; by default, that of the unit, the weapon or the side.
    """
    encounter, _ = open_encounter(name)
    if kind == "map":
        path = to_library.keep_map(encounter, title := title or which)
    elif kind == "party":
        title = title or find_side(encounter.fight, which)
        path = to_library.keep_party(encounter, which, title)
    elif kind == "template":
        unit = find_unit(encounter.fight, which, away=True)
        path = to_library.keep_template(encounter, unit, title := title or stem_of(unit.name))
    else:
        unit = find_unit(encounter.fight, which, away=True)
        title = title or to_library.weapon_name(encounter, unit)
        path = to_library.keep_weapon(encounter, unit, title)
    warn(encounter.library.problems())
    click.echo(f"Kept the {kind} {clean(title)} in {path}")
