"""Opening and closing the doors, irises and hatches beside a unit."""

from typing import Annotated, Protocol, cast

from tracker.engine.commands import Arg, Players, command
from tracker.engine.errors import Malformed, listed, quoted
from tracker.engine.questions import Ask, Choice
from tracker.engine.table import Table
from tracker.rules.shared.mapped.looking import looking, note_changes, outlook
from tracker.rules.shared.mapped.state import AnyMapped, MappedUnit
from tracker.space import cells
from tracker.space.squares.geometry import COMPASS
from tracker.space.squares.plan import Door

_SIDE = Ask("door", "the side that the door is on: n, e, s or w", players=True)
_Beyond = Annotated[str, Arg(metavar="CELL")]


class _Pricing(Protocol):
    def pay_for_door(self, fight: AnyMapped, unit: MappedUnit, door: Door, table: Table) -> str: ...


def _by_a_door(fight: AnyMapped, unit: MappedUnit) -> bool:
    return bool(fight.map and fight.plan.doors(unit.square))


@command("open", key="O", label="door", turn=True, available=_by_a_door, players=Players())
def open_(fight: AnyMapped, table: Table, actor: MappedUnit, cell: _Beyond = "") -> None:
    """Open the door toward that square, or the only one beside the unit. The key also closes."""
    swing(fight, actor, _which(fight, actor, cell, None if table.guided else True, table), table)


@command("close", turn=True, available=_by_a_door)
def close(fight: AnyMapped, table: Table, actor: MappedUnit, cell: _Beyond = "") -> None:
    """Close the door toward that square, or the only open one beside the unit."""
    swing(fight, actor, _which(fight, actor, cell, False, table), table)


def _which(fight: AnyMapped, unit: MappedUnit, cell: str, shut: bool | None, table: Table) -> Door:
    if not fight.map:
        raise Malformed("This fight has no map, and so no doors.")
    doors = fight.plan.doors(unit.square)
    if cell:
        word = cell.lower()
        doors = [
            d for d in doors if cells.named(cell) == d.beyond or COMPASS[d.side].startswith(word)
        ]
        if not doors:
            raise Malformed(f"There is no door between {unit.at} and {quoted(cell)}.")
    if not (fitting := [door for door in doors if shut in (None, door.shut)]):
        if doors:
            raise Malformed(f"The {doors[0].kind} is {'open' if shut else 'shut'} already.")
        raise Malformed(f"There is no door beside {unit.name}, at {unit.at}.")
    if not fitting[1:]:
        return fitting[0]
    table.must_ask(f"Say which: {listed((COMPASS[door.side] for door in fitting), 'or')}.")
    choices = [
        Choice(d.side, f"{'open' if d.shut else 'close'} {COMPASS[d.side]} {d.kind}", d.side)
        for d in fitting
    ]
    side = table.choose(_SIDE, "Which door?", choices)
    return next(door for door in fitting if door.side == side)


def swing(fight: AnyMapped, unit: MappedUnit, door: Door, table: Table) -> None:
    """It is seen done by those who see the unit while the door is open. Others may see it move."""
    price = cast(_Pricing, table.rules).pay_for_door(fight, unit, door, table)
    verb, which = (
        "opens" if door.shut else "closes",
        f"{door.kind} {COMPASS[door.side]} of {unit.at}",
    )
    deed, beside = f"{unit.name} {verb} the {which}", [unit.square, cells.number(door.beyond)]

    def tell() -> None:
        text = f"{deed}: {price}." if price else f"{deed}."
        table.say(text, public=f"{deed}.", own=text, about=[unit])
        if table.logging:
            others = set(table.sides) - set(table.witnesses([unit]))
            near = (s for s in sorted(others) if outlook(fight, s) & cells.gather(beside))
            table.tell(near, f"The {which} {verb}.")

    if not door.shut:
        tell()
    before, fight.map = fight.map, fight.plan.with_mark(door.spot, door.mark.swapcase())
    note_changes(fight, before)
    with looking(fight, table):
        if door.shut:
            tell()
