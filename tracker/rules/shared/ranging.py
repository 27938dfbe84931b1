"""A range that the GM sets: between whom it holds, and who is told."""

from collections.abc import Sequence

from tracker.engine.errors import Malformed, listed
from tracker.engine.state import U, Unit
from tracker.engine.table import Table

_MOST_PAIRS = 10_000  # each is kept in the save


def pairs_of(units: Sequence[U], others: Sequence[U]) -> list[tuple[U, U]]:
    if len(units) * len(others) > _MOST_PAIRS:
        raise Malformed(f"One command corrects at most {_MOST_PAIRS:,} ranges.")
    if not (pairs := [(one, other) for one in units for other in others if one is not other]):
        raise Malformed("A range is between two different units.")
    return pairs


def tell_range(units: Sequence[Unit], others: Sequence[Unit], band: str, table: Table) -> None:
    """Each side hears only of those whom it sees."""

    def wording(side: str | None) -> str:
        ends = [
            listed(e.name for e in end if not side or table.rules.sees(table.fight, side, e))
            for end in (units, others)
        ]
        return f"The range from {ends[0]} to {ends[1]} is {band}." if all(ends) else ""

    table.say(wording(None), tone="info")
    for side in table.sides:
        if text := wording(side):
            table.tell([side], text, tone="info")
