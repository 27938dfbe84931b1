"""Format 1 numbered a map's hexes 64 to the row, which left no room for a wide one."""

from msgspec.structs import replace

from tracker.rules.d10.state import Skirmish, Trace
from tracker.space import cells

_STRIDE = 64


def renumber(fight: Skirmish) -> None:
    for side, known in fight.explored.items():
        hexes = cells.gather(map(_hex, cells.members(cells.from_text(known))))
        fight.explored[side] = cells.as_text(hexes, fight.terrain.rows)
    for unit in fight.units.values():
        for step in unit.trail:
            step.hex = _hex(step.hex)
        unit.shown_at = unit.shown_at and _hex(unit.shown_at)
        unit.trace = unit.trace and _trace(unit.trace)
        unit.lost = {side: _trace(each) for side, each in unit.lost.items()}


def _hex(old: int) -> int:
    return cells.number((old % _STRIDE, old // _STRIDE))


def _trace(old: Trace) -> Trace:
    return replace(old, hex=old.hex and _hex(old.hex))
