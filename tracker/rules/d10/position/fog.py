"""The fog of war on a map: beyond the offing, and in the shadows of obstacles."""

from tracker.rules.d10.state import Fighter, Skirmish
from tracker.space import cells
from tracker.space.hexes import geometry as hexes


def in_play(fight: Skirmish) -> bool:
    """Whether a unit can be out of sight just by where it stands."""
    return fight.options.offing is not None or bool(fight.map and fight.terrain.obstacles)


def in_shelter(fight: Skirmish, unit: Fighter) -> bool:
    """Whether it stands in cloaking terrain."""
    return bool(fight.map) and cells.holds(fight.terrain.special, unit.hex)


def explored(fight: Skirmish, side: str) -> int:
    """The hexes that a side has had in a straight line of sight, within the offing."""
    return cells.from_text(fight.explored.get(side))


def explore(fight: Skirmish, side: str, more: int) -> None:
    terrain = fight.terrain
    known = (explored(fight, side) | more) & terrain.everywhere
    fight.explored[side] = cells.as_text(known, terrain.rows)


def reach(fight: Skirmish, hex_: int) -> int:
    everywhere = fight.terrain.everywhere
    return everywhere if fight.offing is None else everywhere & hexes.disc(hex_, fight.offing)


def look_around(fight: Skirmish, unit: Fighter) -> None:
    fresh = reach(fight, unit.hex) & ~explored(fight, unit.side)
    terrain = fight.terrain
    if fresh and terrain.obstacles:
        size = terrain.columns, terrain.rows
        radius = min(fight.offing or sum(size), sum(size))
        fresh &= hexes.in_view(unit.hex, terrain.obstacles, *size, radius)
    if fresh:
        explore(fight, unit.side, fresh)


def look_again(fight: Skirmish) -> None:
    """For a changed offing, or a changed map."""
    if fight.fresh_map:
        fight.explored = {}
    for unit in fight.units.values():
        if fight.map and unit.standing:
            look_around(fight, unit)


def watched(fight: Skirmish, side: str) -> int:
    """The hexes that are clear of fog for a side now."""
    return _within_offing(fight, side) & explored(fight, side)


def _within_offing(fight: Skirmish, side: str) -> int:
    everywhere, offing = fight.terrain.everywhere, fight.options.offing
    standing = fallen = 0
    for unit in fight.units.values():
        if unit.side == side:
            near = everywhere if offing is None else hexes.disc(unit.trail[-1].hex, offing)
            if unit.standing:
                standing |= near
            else:
                fallen |= near
    return (standing or fallen) & everywhere


def lift_shadows(fight: Skirmish, units: list[Fighter]) -> None:
    """Units that give themselves away show their hexes, even behind an obstacle."""
    if fight.map and (shown := sum({1 << unit.hex for unit in units if not unit.hidden})):
        for side in fight.sides:
            if side not in fight.explored or shown & ~explored(fight, side):
                explore(fight, side, shown & _within_offing(fight, side))
