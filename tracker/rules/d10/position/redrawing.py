"""A map that is drawn or changed while the fight is open."""

from msgspec.structs import replace

from tracker.engine.table import Table
from tracker.rules.d10.position import fog, placing
from tracker.rules.d10.state import HEXES, Fighter, Skirmish, Trace
from tracker.space import cells
from tracker.space.editing import map_command
from tracker.space.hexes.terrain import terrain_of


def _redrawn(fight: Skirmish, before: str, table: Table) -> None:
    if not fight.map:
        _take_off_the_map(fight)
        return
    terrain, units = fight.terrain, fight.everyone.values()
    adrift = [unit for unit in units if not (before and cells.holds(terrain.everywhere, unit.hex))]
    for unit in fight.units.values() if before else ():
        if cells.holds(terrain.obstacles, unit.hex) and unit not in adrift:
            if fight.fresh_map:
                adrift.append(unit)
            elif not cells.holds(terrain_of(before).obstacles, unit.hex):
                table.require(False, f"{unit.name} is at {unit.at}, which would be an obstacle.")
    _put_on_the_map(fight, adrift)
    for side in fight.explored:
        fog.explore(fight, side, 0)
    for unit in units:
        unit.sheltered = fog.in_shelter(fight, unit)
    fog.look_again(fight)


def _put_on_the_map(fight: Skirmish, units: list[Fighter]) -> None:
    """Those who were in melee stay so. One that was lost from view is sensed where it now is."""
    former, landed = {unit.id: unit.hex for unit in units}, dict[int, str]()
    for unit in units:
        unit.trail, unit.ranges, unit.at = [], {}, ""
    for unit in units:
        unit.at = landed.get(former[unit.id], "")
        placing.arrive(fight, unit)
        landed[former[unit.id]] = unit.at
        _move_traces(unit)


def _take_off_the_map(fight: Skirmish) -> None:
    """Enemies are at the fight's starting range again, except for those who share a hex."""
    firsts: dict[int, Fighter] = {}
    for unit in fight.everyone.values():
        first = firsts.setdefault(unit.hex, unit)
        unit.ranges, unit.at, unit.sheltered = {}, "", False
        placing.arrive(fight, unit)
        if first is not unit:
            unit.trail, unit.mingled, first.mingled = first.trail.copy(), True, True
        _move_traces(unit)


def _move_traces(unit: Fighter) -> None:
    unit.shown_at = None if unit.shown_at is None else unit.hex
    unit.trace = unit.trace and _moved(unit.trace, unit)
    unit.lost = {side: _moved(trace, unit) for side, trace in unit.lost.items()}


def _moved(trace: Trace, unit: Fighter) -> Trace:
    return trace if trace.hex is None else replace(trace, hex=unit.hex)


map_ = map_command(HEXES, _redrawn)
