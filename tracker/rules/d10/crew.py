"""Crew aboard a vessel. They are off the field, and it may spend their OP."""

from typing import Annotated

from tracker.engine.bookkeeping.absence import put_in_place
from tracker.engine.commands import Arg, command
from tracker.engine.errors import Malformed
from tracker.engine.naming import find_unit
from tracker.engine.questions import Choice
from tracker.engine.table import Table
from tracker.engine.text import fold
from tracker.rules.d10.position import placing
from tracker.rules.d10.state import Fighter, Skirmish

_ASHORE = ("none", "no", "ashore")


def _vessels(table: Table, actor: None) -> list[Choice]:
    return [*(Choice(unit.name) for unit in table.fight.units.values()), Choice("none")]


@command("board", away=True)
def board(
    fight: Skirmish,
    table: Table,
    units: Annotated[list[Fighter], Arg("Who goes aboard, or ashore?", whole=True)],
    vessel: Annotated[
        str, Arg("Aboard what? (none for ashore)", choices=_vessels, free=True, rest=True)
    ],
) -> None:
    """Put crew aboard a vessel, out of reach and out of the order. `none` puts them ashore."""
    ship = None if fold(vessel) in _ASHORE else find_unit(fight, vessel)
    # A whole side may be named, and the vessel is one of it.
    crew = [each for each in units if (each is not ship if ship else each.aboard)]
    if not crew:
        raise Malformed(f"{ship.name} cannot board itself." if ship else "Nobody there is aboard.")
    for unit in crew:
        _move(fight, unit, ship, table)


def set_aboard(fight: Skirmish, unit: Fighter, vessel: str, table: Table) -> None:
    _move(fight, unit, None if fold(vessel) in ("", *_ASHORE) else find_unit(fight, vessel), table)


def _move(fight: Skirmish, unit: Fighter, ship: Fighter | None, table: Table) -> None:
    if ship:
        check_boarding(fight, unit, ship)
        table.require(ship.side == unit.side, f"{ship.name} is not on {unit.name}'s side.")
        table.announce(f"{unit.name} goes aboard {ship.name}.", unit, ship, tone="info")
        embark(unit, ship)
        put_in_place(fight, unit, table)
    elif unit.aboard:
        put_ashore(fight, unit, fight.everyone[unit.aboard], table)


def check_boarding(fight: Skirmish, unit: Fighter, ship: Fighter) -> None:
    if ship is unit or ship.aboard or fight.crew(unit):
        raise Malformed(f"{unit.name} cannot board {ship.name}: no vessel is aboard another.")


def embark(unit: Fighter, ship: Fighter | None) -> None:
    unit.aboard = ship.id if ship else ""
    for pool in unit.op:
        if fold(pool.when) == "aboard":
            pool.on = ship is not None


def put_ashore(fight: Skirmish, unit: Fighter, ship: Fighter, table: Table) -> None:
    """In the vessel's hex. If that has left the field, so have they."""
    embark(unit, None)
    unit.fled, unit.benched = unit.fled or ship.fled, unit.benched or ship.benched
    put_in_place(fight, unit, table)
    if not unit.away:
        placing.step_to(fight, unit, ship.hex)
        placing.fall_in(fight, unit, ship)
    table.announce(f"{unit.name} leaves {ship.name}.", unit, ship, tone="info")
