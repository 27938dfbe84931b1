"""Zones: which squares each covers, and who comes into one."""

from collections.abc import Iterator, Sequence

from tracker.effects.scene import Scene
from tracker.rules.written.outline.game import fight_of
from tracker.rules.written.outline.state import Combat, Zone
from tracker.space import cells


def _covered(fight: Combat, zone: Zone) -> int:
    if zone.within:
        return fight.plan.unshielded(fight.units[zone.keeper].square, zone.within)
    places = filter(None, map(cells.named, zone.squares))
    return cells.gather(map(cells.number, places))


def marked(fight: Combat, side: str | None) -> Iterator[str]:
    """One that goes about with a unit would give it away, so it shows only while that does."""
    for zone in fight.zones:
        if not (side and zone.within) or fight.sees(side, fight.units[zone.keeper]):
            yield from map(cells.name, cells.members(_covered(fight, zone)))


def meet(scene: Scene, way: Sequence[int]) -> int | None:
    """Name the keepers of those on its way, once in a turn. Gives the first step that is in one."""
    fight, unit, found = fight_of(scene), scene.it, dict[str, int]()
    for zone in fight.zones if fight.map else ():
        covered = 0 if zone.keeper in unit.zones_met else _covered(fight, zone)
        inside = [step for step, square in enumerate(way) if cells.holds(covered, square)]
        found |= {zone.keeper: inside[0]} if inside else {}
    scene.names["zones"] = {fight.units[key].name: True for key in found}
    if found:
        unit.zones_met = [*unit.zones_met, *found]
        scene.other = unit  # so it is the `target` of a keeper's effect, even of its own
    return min(found.values(), default=None)
