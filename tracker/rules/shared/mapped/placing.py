"""Putting units on squares. Only one conscious unit may be on each."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from itertools import count, takewhile
from operator import or_

from tracker.engine.errors import Malformed, listed
from tracker.engine.naming import stem_of
from tracker.engine.table import Table
from tracker.rules.shared.mapped.state import FORCED, AnyMapped, MappedUnit, squares_of
from tracker.space import cells
from tracker.space.squares.geometry import within
from tracker.space.squares.plan import AJAR, SHUT
from tracker.space.squares.routes import Gait, Routes

THROUGH_DOORS = Gait(tolls=dict.fromkeys(AJAR, 0) | dict.fromkeys(SHUT, 2))


def holder(unit: MappedUnit, at: str, others: Iterable[MappedUnit]) -> MappedUnit | None:
    """Whoever keeps the unit off that square."""
    there = (each for each in others if each.at == at and each is not unit and each.conscious)
    return next(there, None) if unit.conscious and not unit.away else None


def held_by(other: MappedUnit) -> str:
    return f"{other.name} is at {other.at}, and two conscious units cannot share a square."


def bar_to_standing(fight: AnyMapped, unit: MappedUnit, square: int) -> str:
    name = cells.name(square)
    if not cells.holds(fight.plan.floor, square):
        blocked = cells.holds(fight.plan.obstacles, square)
        return f"{name} is an obstacle." if blocked else f"There is nothing to stand on at {name}."
    other = holder(unit, name, fight.units.values())
    return held_by(other) if other else ""


def taken(units: Iterable[MappedUnit]) -> int:
    return _gathered(squares_of([unit for unit in units if unit.at and unit.conscious]))


_gathered = lru_cache(maxsize=8)(cells.gather)  # one side stands still while another acts


def check_square(fight: AnyMapped, unit: MappedUnit, table: Table) -> None:
    """For an `at` that the GM has written."""
    forced, square = unit.at.startswith(FORCED), fight.plan.find(unit.at.removeprefix(FORCED))
    unit.at = cells.name(square)
    if not forced and (bar := bar_to_standing(fight, unit, square)):
        table.require(False, bar)


def arrive(fight: AnyMapped, unit: MappedUnit, table: Table) -> None:
    """Copies that were given one square gather round it."""
    forced, square = unit.at.startswith(FORCED), fight.plan.find(unit.at.removeprefix(FORCED))
    unit.at = cells.name(square)
    other = holder(unit, unit.at, takewhile(lambda each: each is not unit, fight.units.values()))
    if forced or not (other or not cells.holds(fight.plan.floor, square)):
        return
    if other and stem_of(other.name) == stem_of(unit.name):
        gather_round(fight, [unit], square)
        return
    bar = held_by(other) if other else bar_to_standing(fight, unit, square)
    if not fight.round:
        raise Malformed(f"{bar} Give {unit.name} another, or overrule with '{FORCED}{unit.at}'.")
    table.require(False, bar)


def gather_round(fight: AnyMapped, units: Sequence[MappedUnit], square: int) -> None:
    """On the free squares that are the fewest steps from this one."""
    for unit in units:
        unit.at = ""
    free = fight.plan.floor & ~taken(fight.units.values())
    routes = Routes(fight.plan, square, THROUGH_DOORS)
    for unit in units:
        if not free:
            raise Malformed(f"The map has no open square left for {unit.name}.")
        nearest = routes.nearest(free)
        unit.at = cells.name(cells.first(free) if nearest is None else nearest)
        free &= ~(1 << unit.square)


def put_on_the_map(fight: AnyMapped) -> None:
    """Those with no square go beside their side, or out of the others' sight if it has nobody."""
    placed = (unit for unit in reversed(fight.units.values()) if unit.at and unit.conscious)
    firsts = {unit.side: unit.square for unit in placed}
    for side in fight.sides:
        if unplaced := [u for u in fight.units.values() if u.side == side and not u.at]:
            if side not in firsts:
                firsts[side] = _far_from(fight, list(firsts.values()))
            gather_round(fight, unplaced, firsts[side])


def _deck(fight: AnyMapped) -> int:
    """Where walls enclose much of the map, as a hull does, the fight is within them."""
    indoors, floor = fight.plan.indoors, fight.plan.floor
    return indoors if 4 * indoors.bit_count() >= floor.bit_count() else floor


def _far_from(fight: AnyMapped, others: list[int]) -> int:
    floor = fight.plan.floor or 1
    free = floor & ~reduce(or_, map(fight.plan.view, others), 0) or floor
    free = free & _deck(fight) or free
    if others:
        free = Routes(fight.plan, others[-1], THROUGH_DOORS).reach() & free or free
    for radius in count() if others else ():
        if not (farther := free & ~reduce(or_, (within(each, radius) for each in others))):
            break
        free = farther
    return cells.first(free)


def refit(fight: AnyMapped, floor_before: int, table: Table) -> None:
    """After an edit. While the map is being drawn, units make way for what is painted."""
    plan = fight.plan
    for unit in fight.everyone.values():
        unit.at = _on_the_map(fight, unit.at)
        for sighting in unit.sightings.values():
            sighting.at = _on_the_map(fight, sighting.at)
        if unit.at and not cells.holds(plan.floor, unit.square):
            if fight.fresh_map or unit.away:
                unit.at = ""
            elif cells.holds(floor_before, unit.square):
                table.require(False, f"{unit.name} is at {unit.at}, and would have no footing.")
    put_on_the_map(fight)
    deck, units = _deck(fight), fight.units.values() if fight.fresh_map else ()
    if outside := listed((e.name for e in units if not cells.holds(deck, e.square)), most=4):
        fight.reminding = [f"Outside the walls: {outside}. @ and p places a unit."]


def _on_the_map(fight: AnyMapped, name: str) -> str:
    x, y = at = cells.named(name) or (-1, -1)
    return cells.place_name(at) if 0 <= x < fight.plan.columns and 0 <= y < fight.plan.rows else ""
