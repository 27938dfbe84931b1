"""How far apart units are, with a map or without."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from math import inf
from operator import attrgetter, itemgetter

from tracker.rules.d10.state import Fighter, Skirmish
from tracker.space.hexes import geometry as hexes

_TICK, _SPAN = attrgetter("tick"), itemgetter(0)


def distance(fight: Skirmish, one: Fighter, other: Fighter, tick: int | None = None) -> int:
    """Their range now, or as it was at a tick."""
    if fight.map and tick is None:
        return hexes.distance(one.trail[-1].hex, other.trail[-1].hex)
    hostile, tick = one.side != other.side, fight.ticks if tick is None else tick
    if fight.map:
        return hexes.distance(_hex_at(one, tick), _hex_at(other, tick))
    if len(one.trail) == len(other.trail) == 1 and not one.ranges:  # neither has moved
        apart = (fight.range_ if hostile else fight.book.allied_range) or 1
        return 0 if one.trail[0].hex == other.trail[0].hex else apart
    met = max(one.trail[0].tick, other.trail[0].tick)
    start, span = one.ranges.get(other.id) or (
        met,
        fight.range_ if hostile else fight.book.allied_range,
    )
    places = [_hex_at(one, start), _hex_at(other, start)]
    span = 0 if places[0] == places[1] else max(1, span)
    steps = [
        (step.tick, mover, step)
        for mover, unit in enumerate((one, other))
        for step in unit.trail[_after(unit, start) : _after(unit, tick)]
    ]
    for _, mover, step in sorted(steps):
        places[mover] = step.hex
        if places[0] == places[1]:
            span = 0
        else:
            span = max(1, span + step.change) if hostile and span else max(1, span)
    return span


def nearest_first(
    fight: Skirmish, unit: Fighter, others: Iterable[Fighter]
) -> list[tuple[int, Fighter]]:
    """Each with its range from the unit."""
    return sorted([(distance(fight, unit, each), each) for each in others], key=_SPAN)


def _after(unit: Fighter, tick: int) -> int:
    return bisect_right(unit.trail, tick, key=_TICK)


def _hex_at(unit: Fighter, tick: int) -> int:
    latest = unit.trail[-1]
    return latest.hex if latest.tick <= tick else unit.trail[max(0, _after(unit, tick) - 1)].hex


def most_closed(fight: Skirmish, unit: Fighter) -> float:
    """With no map: no two enemies are nearer than the starting range, less this for each."""
    return inf if unit.ranges or unit.mingled else -min(_net_changes(fight, unit))


def most_opened(fight: Skirmish, unit: Fighter) -> float:
    """Nor farther than the starting range, plus this for each."""
    if unit.ranges:
        return inf
    # A range stops shrinking at 1, so the last few moves alone can open it from there.
    lately = max(accumulate((step.change for step in reversed(unit.trail)), initial=0))
    return max(*_net_changes(fight, unit), lately - (max(1, fight.range_) - 1) / 2)


def _net_changes(fight: Skirmish, unit: Fighter) -> list[int]:
    """What its moves come to, from each moment at which it may have met an enemy."""
    changes, split = [step.change for step in unit.trail], _after(unit, fight.last_arrival)
    return list(accumulate(reversed(changes[:split]), initial=sum(changes[split:])))


def magnitude(span: int) -> int:
    """0 in one hex, 1 for 1 to 9, 2 for 10 to 99."""
    return len(str(span)) if span else 0


def company(fight: Skirmish, hex_: int) -> list[Fighter]:
    return [unit for unit in fight.units.values() if unit.trail[-1].hex == hex_]
