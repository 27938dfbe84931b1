"""The GM's corrections of range, in a fight with no map."""

from itertools import product
from typing import Annotated

from tracker.engine.commands import Arg, command
from tracker.engine.errors import Malformed, listed
from tracker.engine.table import Table
from tracker.rules.d10.movement.melee import engage
from tracker.rules.d10.position import placing, ranges
from tracker.rules.d10.state import Fighter, Skirmish

_MOST_PAIRS = 2_500  # each is kept in the save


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
    if len(units) * len(others) > _MOST_PAIRS:
        raise Malformed(f"One command corrects at most {_MOST_PAIRS:,} ranges.")
    pairs = [(one, other) for one, other in product(units, others) if one is not other]
    if not pairs:
        raise Malformed("A range is between two different units.")
    names = (listed(each.name for each in group) for group in (units, others))
    text = f"The range from {' to '.join(names)} is {hexes}."
    table.announce(text, *units, *others, tone="info")
    if not hexes:  # all go to one hex, or each would leave the last for the next
        pairs = [(each, others[0]) for each in (*others[1:], *units)]
    for one, other in pairs:
        _correct(fight, one, other, hexes)
    engage(fight, table)
