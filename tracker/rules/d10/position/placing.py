"""Putting units in hexes, with a map or without."""

from collections.abc import Mapping
from contextlib import suppress
from functools import reduce
from itertools import count
from operator import or_

from tracker.engine.errors import Malformed
from tracker.rules.d10.position import fog
from tracker.rules.d10.position.ranges import company, distance
from tracker.rules.d10.state import Fighter, Skirmish, Step
from tracker.space import cells
from tracker.space.hexes import geometry as hexes


def step_to(fight: Skirmish, unit: Fighter, hex_: int | None, change: int = 0) -> None:
    """Put a unit in a hex. With no map, None is a hex of its own."""
    if hex_ is None and not change and len(company(fight, unit.hex)) == 1:
        return  # no range changes, so the trail need not grow
    fight.ticks += 1
    unit.trail.append(Step(fight.ticks, fight.ticks if hex_ is None else hex_, change))
    if fight.map:
        _stand(fight, unit)
    elif hex_ is not None:
        for each in company(fight, hex_):
            each.mingled = True


def _stand(fight: Skirmish, unit: Fighter) -> None:
    unit.at = cells.name(unit.hex)
    unit.sheltered = fog.in_shelter(fight, unit)
    fog.look_around(fight, unit)


def correct(fight: Skirmish, one: Fighter, other: Fighter, span: int) -> None:
    """Make their range `span`. If that makes or ends a melee, the first of them moves."""
    if span == distance(fight, one, other):
        return
    if not span or one.hex == other.hex:
        step_to(fight, one, None if span else other.hex)
    if span:
        _set_ranges(fight, one, {other.id: span})


def _set_ranges(fight: Skirmish, unit: Fighter, spans: Mapping[str, int]) -> None:
    for other, span in spans.items():
        unit.ranges[other] = fight.units[other].ranges[unit.id] = (fight.ticks, span)


def fall_in(fight: Skirmish, unit: Fighter, leader: Fighter) -> None:
    """With no map, a unit that has joined the leader's side has the leader's ranges to enemies."""
    if not fight.map:
        spans = {each.id: distance(fight, leader, each) for each in fight.enemies(unit)}
        forget_ranges(fight, unit)
        _set_ranges(fight, unit, spans)


def flee(fight: Skirmish, unit: Fighter, captor: Fighter, span: int) -> None:
    """Put a unit that far from its captor; with no map, from all of the captor's side."""
    if fight.map:
        step_to(fight, unit, _hex_at_range(fight, unit, captor, span))
    else:
        step_to(fight, unit, None)
        forget_ranges(fight, unit)
        _set_ranges(fight, unit, {each.id: span for each in (captor, *fight.allies(captor))})


def forget_ranges(fight: Skirmish, unit: Fighter) -> None:
    for other in unit.ranges:
        del fight.units[other].ranges[unit.id]
    unit.ranges = {}


def _hex_at_range(fight: Skirmish, unit: Fighter, other: Fighter, span: int) -> int:
    """The hex at that range from `other`, or as near it as the map allows, closest to `unit`."""
    return min(
        cells.members(fight.terrain.passable),
        key=lambda each: (
            abs(hexes.distance(each, other.hex) - span),
            hexes.distance(each, unit.hex),
        ),
        default=unit.hex,
    )


def read_hex(fight: Skirmish, text: str) -> int:
    """A hex in which a unit may be put."""
    if not fight.map:
        raise Malformed("This fight has no map, so there is no hex to be at.")
    hex_ = fight.terrain.find(text.removeprefix("!"))
    if cells.holds(fight.terrain.obstacles, hex_) and not text.startswith("!"):
        name = cells.name(hex_)
        raise Malformed(f"{name} is an obstacle. Choose an open hex, or overrule with '!{name}'.")
    return hex_


def arrive(fight: Skirmish, unit: Fighter) -> None:
    """Begin a new unit's trail."""
    if unit.at:
        hex_ = read_hex(fight, unit.at)
    elif fight.map:
        hex_ = _landing(fight, unit)
    else:
        hex_ = -unit.serial if fight.range_ else 0
    unit.trail, fight.last_arrival = [Step(fight.ticks, hex_)], fight.ticks
    if fight.map:
        _stand(fight, unit)


def _landing(fight: Skirmish, unit: Fighter) -> int:
    """For a unit with no `at`: an empty hex by its side, or else far from everyone."""
    placed = [(each.side, each.hex) for each in fight.units.values() if each.trail]
    for each in (each for each in fight.units.values() if each.at and not each.trail):
        with suppress(Malformed):  # it is refused when its own turn comes
            placed.append((each.side, read_hex(fight, each.at)))
    passable = fight.terrain.passable
    if not passable:
        raise Malformed("The map has no open hex to stand in.")
    free = passable & ~sum({1 << at for _, at in placed}) or passable
    if (ally := next((at for side, at in placed if side == unit.side), None)) is not None:
        rings = (hexes.disc(ally, radius) & free for radius in count())
        return cells.first(next(filter(None, rings)))
    firsts = dict(reversed(placed)).values()
    for radius in count() if firsts else ():
        if not (farther := free & ~reduce(or_, (hexes.disc(at, radius) for at in firsts))):
            break
        free = farther
    return cells.first(free)
