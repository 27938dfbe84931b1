"""How `auto` finds its way to the enemy. It knows the map, and where they are."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import pairwise
from operator import or_

from tracker.engine import limits
from tracker.engine.order import Order, make_order
from tracker.rules.shared.mapped.moving import Walk
from tracker.rules.shared.mapped.placing import THROUGH_DOORS, taken
from tracker.rules.shared.mapped.state import AnyMapped, MappedUnit
from tracker.space import cells
from tracker.space.squares.plan import Door
from tracker.space.squares.routes import Routes


def hunt(
    walk: Walk,
    foes: Sequence[MappedUnit] = (),
    radius: int = cells.LARGEST,
    can_open: Callable[[Door], bool] = lambda door: True,
) -> Order | None:
    """A move or an opening, toward a square within `radius` of a foe and in line with it.

    Without `foes`, or a way to them, any enemy will do, and a hidden one only if there is no other.
    """
    fight, unit, plan = walk.fight, walk.unit, walk.fight.plan
    quarry, blocked = foes or _anybody(fight, unit), taken(fight.enemies(unit))
    held = blocked | walk.danger | taken([unit, *fight.allies(unit)])
    near = reduce(or_, (plan.unshielded(each.square, radius) for each in quarry), 0)
    goals = near & ~held
    # One who stands against a shut door is in line with no square on this side of it.
    barred = [door for each in quarry for door in plan.doors(each.square) if door.shut]
    goals |= cells.gather(cells.number(door.beyond) for door in barred) & plan.floor & ~held
    for own in plan.doors(unit.square):
        if own.shut and cells.holds(taken(quarry), cells.number(own.beyond)):
            return make_order("open", unit, cell=own.side) if can_open(own) else None
    routes = Routes(plan, unit.square, THROUGH_DOORS, blocked=blocked)
    # With no room there, it comes up behind its friends.
    crowded = near & ~blocked & ~walk.danger & ~taken([unit])
    route = goals and routes.to_nearest(goals)
    if not (route := route or (crowded and routes.to_nearest(crowded))):
        return hunt(walk, (), radius, can_open) if foes else None
    stops = []
    for here, there in pairwise([unit.square, *route.squares]):
        ways = (door for door in plan.doors(here) if door.beyond == cells.place(there))
        if (door := next(ways, None)) and door.shut:
            if here == unit.square:
                return make_order("open", unit, cell=door.side) if can_open(door) else None
            break
        stops.append(there)
    free = (each for each in reversed(stops) if not cells.holds(held, each) and walk.affords(each))
    stop = next(free, None)
    return None if stop is None else make_order("move", unit, to=cells.name(stop))


def _anybody(fight: AnyMapped, unit: MappedUnit) -> list[MappedUnit]:
    """Of a crowd: the nearest, and a few from all over in case there is no way to those."""
    standing = [each for each in fight.enemies(unit) if not each.down]
    found = [each for each in standing if not each.hidden] or standing
    if len(fight.units) <= limits.CROWD:
        return found
    return fight.quarry(unit, fight.plan.everywhere) + found[:: len(found) // limits.WEIGHED + 1]
