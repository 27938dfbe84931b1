"""Telling of a range that the GM has set."""

from collections.abc import Sequence

from tracker.engine.errors import listed
from tracker.engine.state import Unit
from tracker.engine.table import Table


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
