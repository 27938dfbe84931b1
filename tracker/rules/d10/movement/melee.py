"""Melee: enemies in one hex."""

from operator import attrgetter

from tracker.engine.errors import listed
from tracker.engine.table import Table
from tracker.rules.d10.detection.concealment import reveal
from tracker.rules.d10.detection.sight import sees
from tracker.rules.d10.state import Fighter, Skirmish

_ENGAGED = attrgetter("engaged")


def engage(fight: Skirmish, table: Table) -> None:
    """Find who is in melee. They are revealed, and get their attack AP once a round."""
    units = fight.units.values()
    if len({unit.trail[-1].hex for unit in units}) == len(units) and not any(map(_ENGAGED, units)):
        return  # nobody shares a hex
    sides: dict[int, set[str]] = {}
    for unit in units:
        if unit.standing:
            sides.setdefault(unit.hex, set()).add(unit.side)
    entering = []
    for unit in fight.units.values():
        was, unit.engaged = unit.engaged, unit.standing and len(sides[unit.hex]) > 1
        if not unit.engaged:
            continue
        table.unhide(unit)
        reveal(fight, unit)
        if not unit.melee_granted:
            unit.melee_granted = fight.book.melee_ap
            unit.attack_ap += fight.book.melee_ap
        if not was:
            entering.append(unit)
    if entering:
        table.narrate(_narrate, entering, sides, table)


def _narrate(entering: list[Fighter], sides: dict[int, set[str]], table: Table) -> None:
    table.say(f"  In melee: {listed(unit.name for unit in entering)}.", tone="warn")
    for side in table.sides:
        if seen := [u.name for u in entering if side in sides[u.hex] or sees(side, u)]:
            table.tell([side], f"  In melee: {listed(seen)}.", tone="warn")
