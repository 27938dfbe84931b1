"""Looking after saved encounters."""

import shlex
from datetime import datetime

import click

from tracker.cli.output import columns, json_option, print_json
from tracker.engine.errors import quoted
from tracker.engine.text import plural
from tracker.storage.by_name import Listing, Saves


@click.command("list")
@click.argument("words", nargs=-1)
@click.option("--deleted", is_flag=True, help="List the deleted ones instead.")
@json_option
def list_(words: tuple[str, ...], deleted: bool, as_json: bool) -> None:
    """List saved encounters, latest first.

    With WORDS, only those that have them all in their name, rule set or units' names.
    """
    everything = Saves().deleted() if deleted else Saves().listings()
    listings = [each for each in everything if each.matches(" ".join(words))]
    if as_json:
        keys = ("name", "rules", "round", "units", "problem")
        print_json({"encounters": [{key: getattr(e, key) for key in keys} for e in listings]})
    elif listings:
        click.echo("\n".join(columns([_row(each) for each in listings])))
    elif everything:
        click.echo(f"No encounter matches {quoted(' '.join(words))}.")
    elif deleted:
        click.echo("No deleted encounters.")
    else:
        click.echo("No saved encounters. Run tracker to start one.")


def _row(listing: Listing) -> tuple[str, ...]:
    when = datetime.fromtimestamp(listing.modified).strftime("%Y-%m-%d %H:%M")
    state = f"round {listing.round}, {plural(len(listing.units), 'unit')}"
    state += f", fight {listing.campaign.number} of a campaign" if listing.campaign else ""
    return listing.name, listing.rules, when, listing.problem or state


@click.command()
@click.argument("name")
@click.argument("new")
def rename(name: str, new: str) -> None:
    """Give an encounter another name."""
    saves = Saves()
    old = saves.name_of(saves.find(name))
    click.echo(f"Renamed {old} to {saves.name_of(saves.rename(name, new))}.")


@click.command()
@click.argument("name")
@click.argument("new", required=False)
def duplicate(name: str, new: str | None) -> None:
    """Copy an encounter, with its history."""
    saves = Saves()
    old = saves.name_of(saves.find(name))
    copy = saves.duplicate(name, saves.free_name(old) if new is None else new)
    click.echo(f"Copied {old} to {saves.name_of(copy)}.")


@click.command()
@click.argument("name")
def delete(name: str) -> None:
    """Move an encounter to the trash. restore brings it back."""
    saves = Saves()
    old = saves.name_of(saves.find(name))
    saves.delete(name)
    click.echo(f"Deleted {old}. To bring it back: tracker restore {shlex.quote(old)}")


@click.command()
@click.argument("name")
def restore(name: str) -> None:
    """Bring back a deleted encounter."""
    saves = Saves()
    click.echo(f"Restored {saves.name_of(saves.restore(name))}.")
