"""The GM's corrections of range, in a fight with no map."""

from typing import Annotated

from tracker.engine.commands import Arg, command
from tracker.engine.errors import Malformed
from tracker.engine.table import Table
from tracker.rules.d10.movement.melee import engage
from tracker.rules.d10.position import placing, ranges
from tracker.rules.d10.state import Fighter, Skirmish
from tracker.rules.shared.ranging import pairs_of, tell_range


def correct_range(fight: Skirmish, one: Fighter, other: Fighter, span: int, table: Table) -> None:
    _correct(fight, one, other, span)
    engage(fight, table)


def _correct(fight: Skirmish, one: Fighter, other: Fighter, span: int) -> None:
    if not fight.map:
        placing.correct(fight, one, other, span)
    elif span != (actual := ranges.distance(fight, one, other)):
        raise Malformed(f"On the map that range is {actual}. To move a unit: set NAME at=HEX.")


@command("range", key="f", available=lambda fight, unit: not fight.map)
def range_(
    fight: Skirmish,
    table: Table,
    units: Annotated[list[Fighter], Arg("The range from whom?")],
    others: Annotated[list[Fighter], Arg("To whom?")],
    hexes: Annotated[int, Arg("How many hexes?", low=0, metavar="N")],
) -> None:
    """Correct the range between units, comma lists or sides, with no map. 0 is one hex."""
    pairs = pairs_of(units, others)
    tell_range(units, others, str(hexes), table)
    if not hexes:  # all go to one hex, or each would leave the last for the next
        pairs = [(each, others[0]) for each in (*others[1:], *units)]
    for one, other in pairs:
        _correct(fight, one, other, hexes)
    engage(fight, table)
