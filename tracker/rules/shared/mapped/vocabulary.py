"""What a map lends to traits."""

from tracker.engine.moments import Value
from tracker.rules.shared.mapped.state import AnyMapped, MappedUnit, place_of
from tracker.space.drawing import SQUARES, spot_of

_NAMES = {mark: name for name, mark in SQUARES.grounds.items()}


def _ground(fight: AnyMapped, unit: MappedUnit) -> str:
    mark = fight.plan.mark(spot_of(place_of(unit.at))) if fight.map and unit.at else "."
    return _NAMES.get(mark, mark)


def metres_apart(fight: AnyMapped, one: MappedUnit, other: MappedUnit) -> float | None:
    return fight.metres(one.at, other.at) if one.at and other.at else None


GROUND = {"ground": Value(str, "what it stands on", _ground, (*SQUARES.grounds, *"123456789"))}
