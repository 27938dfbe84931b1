"""The commands that open the app. Textual is imported only once one of them is run."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from tracker.cli.sources import open_to_play
from tracker.encounter import Encounter
from tracker.engine.errors import Refusal, quoted
from tracker.engine.naming import find_viewer, named_exactly
from tracker.engine.state import Unit
from tracker.engine.text import fold_name
from tracker.storage.by_name import Saves

if TYPE_CHECKING:
    from tracker.screens.pages.page import Page

F = TypeVar("F", bound=Callable[..., Any])


def terminal_options(function: F) -> F:
    no_mouse = click.option("--no-mouse", is_flag=True, help="Leave the mouse to the terminal.")
    ascii_ = click.option("--ascii", "ascii_", is_flag=True, help="Draw with ASCII only.")
    return no_mouse(ascii_(function))


def _need_terminal() -> None:
    from tracker.screens.terminal.link import screen

    if not (sys.stdin and sys.stdin.isatty() and screen()):
        raise Refusal(
            "The app needs a terminal (over SSH, use ssh -t). In a script, use tracker do."
        )


def _launch(first: "Callable[[], Page]") -> None:
    from tracker.screens.app import run_app

    context = click.get_current_context()
    flags = {
        name for each in (context, context.find_root()) for name, on in each.params.items() if on
    }
    sys.exit(run_app(first, mouse="no_mouse" not in flags, ascii_only="ascii_" in flags))


def open_home() -> None:
    _need_terminal()
    from tracker.screens.home import HomePage

    _launch(HomePage)


@click.command()
@click.argument("name", metavar="NAME|FILE")
@terminal_options
def play(name: str, no_mouse: bool, ascii_: bool) -> None:
    """Open a saved encounter, or start a scenario or a sample."""
    _need_terminal()
    encounter = open_to_play(name)
    from tracker.screens.fight.gm_page import FightPage

    _launch(lambda: FightPage(encounter))


@click.command()
@click.argument("name")
@click.option("--side", required=True, metavar="SIDE", help="Whose knowledge to show.")
@terminal_options
def watch(name: str, side: str, no_mouse: bool, ascii_: bool) -> None:
    """Follow a fight live, as one side knows it. Nothing can be changed from here.

    tracker list names the fights, and tracker show NAME their sides.
    """
    try:
        encounter = Encounter(Saves().find(name), read_only=True)
        side = find_viewer(encounter.fight, side)
    except Refusal:
        # A player may be reading this, and the names of other fights and sides may be secret.
        wanted = f"{quoted(name)} as {quoted(side)}"
        raise Refusal(f"Cannot watch {wanted}. tracker show with --side says why.") from None
    _need_terminal()
    from tracker.screens.fight.watch import WatchPage

    _launch(lambda: WatchPage(encounter, side))


@click.command()
@click.argument("name")
@click.option("--as", "as_", required=True, metavar="UNITS", help="Whom to play, by whole names.")
@terminal_options
def join(name: str, as_: str, no_mouse: bool, ascii_: bool) -> None:
    """Take a player's seat: see what the units' side knows, and act for those units only."""
    from tracker.players.following import Follower, party_of

    try:
        encounter = Encounter(Saves().find(name), interactive=True)
        # A login's line stays as it is while the campaign goes on, and while the party grows.
        later = Follower(encounter, party := party_of(encounter)).after(encounter)
        units = _called(later, as_, party) if later else []
        encounter, units = (
            (later, units) if later and units else (encounter, _called(encounter, as_))
        )
        if len({unit.side for unit in units}) != 1:
            raise Refusal("A seat is on one side.")
    except Refusal:
        wanted = f"{quoted(name)} as {quoted(as_)}"  # as for watch, no other name is given away
        raise Refusal(f"Cannot join {wanted}. Give whole names, all of one side.") from None
    _need_terminal()
    from tracker.screens.fight.seat_page import SeatPage

    _launch(lambda: SeatPage(encounter, units))


def _called(encounter: Encounter, names: str, side: str | None = None) -> list[Unit]:
    """Never by a beginning or a key, which another unit may have when this one has gone."""
    fight = encounter.fight
    own = [unit for unit in fight.everyone.values() if fold_name(unit.side) == fold_name(names)]
    parts = [names] if named_exactly(fight, names) else names.split(",")
    found = [named_exactly(fight, name.strip(' "')) for name in parts]
    found = found if all(found) or not own else [*own]
    units = [unit for unit in found if unit and side in (None, unit.side)]
    return units if len(units) == len(found) else []
