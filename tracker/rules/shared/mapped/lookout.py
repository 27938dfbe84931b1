"""What each side has in sight, kept up through a command that has many steps.

After the first step, only what has changed is looked at again.
"""

from functools import reduce
from itertools import compress
from operator import attrgetter, ne, or_

from tracker.rules.shared.mapped.state import AnyMapped, MappedUnit
from tracker.space import cells

_BEARINGS = attrgetter("side"), attrgetter("at"), attrgetter("hidden")


def _bearings(fight: AnyMapped) -> list[list[object]]:
    return [list(map(each, fight.units.values())) for each in _BEARINGS]


class Outlook:
    """The squares that a side has in sight. In a crowd, a few of its units see them all."""

    def __init__(self, fight: AnyMapped, side: str) -> None:
        self._fight, self.view = fight, 0
        self._needed: dict[str, str] = {}  # those few, and where they stood
        self._blind: set[str] = set()
        for unit in fight.units.values():
            if unit.side == side:
                self.admit(unit)

    def _sees(self, unit: MappedUnit) -> bool:
        """One that has fallen may still have a last act."""
        return unit.conscious or unit.id == self._fight.active

    def admit(self, unit: MappedUnit) -> None:
        if not self._sees(unit):
            self._blind.add(unit.id)
        elif (wider := self.view | self._fight.plan.view(unit.square)) != self.view:
            self.view = wider
            self._needed.setdefault(unit.id, unit.at)

    def holds(self) -> bool:
        """Whether it is still true, once all who have moved are admitted again."""
        units = self._fight.units
        there = (self._sees(units[k]) and units[k].at == at for k, at in self._needed.items())
        return all(there) and not any(self._sees(units[key]) for key in self._blind)


class Lookout:
    """For one plan and one list of units."""

    def __init__(self, fight: AnyMapped) -> None:
        self._fight, self._plan, self._ids = fight, fight.plan, list(fight.units)
        self._bearings = _bearings(fight)
        self._outlooks = {side: Outlook(fight, side) for side in fight.viewers}
        self._changed = set(self._ids)  # since they were last noticed,
        self._noticed: dict[str, int] = {}  # and the views then

    def serves(self, fight: AnyMapped) -> bool:
        same = fight is self._fight and fight.plan is self._plan
        return same and list(fight.units) == self._ids

    def views(self) -> dict[str, int]:
        """By side."""
        fight, before = self._fight, self._bearings
        self._bearings = now = _bearings(fight)
        changes = (map(ne, new, old) for new, old in zip(now, before, strict=True) if new != old)
        moved = {key for changed in changes for key in compress(self._ids, changed)}
        self._changed |= moved
        if now[0] != before[0]:  # one has changed sides
            self._outlooks = {side: Outlook(fight, side) for side in fight.viewers}
        for unit in map(fight.units.__getitem__, moved):
            self._outlooks[unit.side].admit(unit)
        for side in [side for side, each in self._outlooks.items() if not each.holds()]:
            self._outlooks[side] = Outlook(fight, side)
        return {side: each.view for side, each in self._outlooks.items()}

    def noticed(self, side: str) -> int:
        """The squares on which that side knows who stands, as of the latest `views`."""
        return 0 if self._changed else self._noticed.get(side, 0)

    def to_notice(self, views: dict[str, int]) -> list[MappedUnit]:
        """Those that have changed, or whose squares have come into a view or left it, as listed."""
        units, changed, before = self._fight.units, self._changed, self._noticed
        self._changed, self._noticed = set(), views
        if views.keys() != before.keys():
            return list(units.values())
        if views == before and len(changed) < 2:
            return [units[key] for key in changed]
        shifted = reduce(or_, (view ^ before[side] for side, view in views.items()), 0)
        return [e for e in units.values() if e.id in changed or cells.holds(shifted, e.square)]
