"""What whole sides know of a target, without asking each of their units.

Observers differ only by being named in the target's cover, or by which side of the offing they
are on. So in a large side, the named and one of each other kind can answer for all.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import chain, islice, repeat, takewhile

from tracker.rules.d10.detection.sight import beyond_offing, in_cover, sight, stance
from tracker.rules.d10.position import fog
from tracker.rules.d10.position.ranges import most_closed, most_opened
from tracker.rules.d10.state import Fighter, Sight, Skirmish
from tracker.space import cells

FEW = 8  # a side of no more than this is simply asked
_CROWD = 24


def crowded(fight: Skirmish) -> bool:
    """The bar asks each unit what it could do, so in a crowd a key is offered without a search."""
    return len(fight.units) > _CROWD


def alike_to_all(fight: Skirmish, unit: Fighter) -> bool:
    """Whether every enemy knows it by its stance alone, so that no side need be asked."""
    veiled = unit.veiled_from_sides or unit.veiled_from_units
    return not (unit.exposures or veiled or fog.in_play(fight))


class Lookout:
    """One side's observers."""

    def __init__(self, fight: Skirmish, units: Iterable[Fighter]) -> None:
        self._fight = fight
        self._units = {unit.id: unit for unit in units}

    def sights(self, target: Fighter) -> Iterator[Sight]:
        asked = self._units.values() if len(self._units) <= FEW else self._spokesmen(target)
        return map(sight, repeat(self._fight), asked, repeat(target))

    def _spokesmen(self, target: Fighter) -> Iterator[Fighter]:
        exposed = ([each.observer, *each.ends] for each in target.exposures)
        named = dict.fromkeys(chain(target.veiled_from_units, *exposed))
        for kind in self._kinds(target):
            yield from islice((each for each in kind if each.id not in named), 1)
        yield from (self._units[each] for each in named if each in self._units)

    def _kinds(self, target: Fighter) -> list[Iterable[Fighter]]:
        """Those within the offing of the target, and those beyond."""
        fight, offing = self._fight, self._fight.offing
        if offing is None:
            return [self._units.values()]
        if fight.map:
            near = fog.reach(fight, target.hex)
            parts = (self._occupied & near, self._occupied & ~near)
            return [
                chain.from_iterable(map(self._by_hex.__getitem__, cells.members(each)))
                for each in parts
            ]
        # With no map, each list is cut short where nobody further down it could qualify.
        gap = max(1, fight.range_) - offing
        to_close, to_open = gap - most_closed(fight, target), -gap - most_opened(fight, target)
        nearer = takewhile(lambda each: each[0] >= to_close, self._closers)
        farther = takewhile(lambda each: each[0] > to_open, self._openers)
        return [
            (each for _, each in nearer if not beyond_offing(fight, each, target)),
            (each for _, each in farther if beyond_offing(fight, each, target)),
        ]

    @cached_property
    def _by_hex(self) -> dict[int, list[Fighter]]:
        found: dict[int, list[Fighter]] = {}
        for unit in self._units.values():
            found.setdefault(unit.hex, []).append(unit)
        return found

    @cached_property
    def _occupied(self) -> int:
        return sum(1 << each for each in self._by_hex)

    @cached_property
    def _closers(self) -> list[tuple[float, Fighter]]:
        return self._ranked(most_closed)

    @cached_property
    def _openers(self) -> list[tuple[float, Fighter]]:
        return self._ranked(most_opened)

    def _ranked(self, measure: Callable[[Skirmish, Fighter], float]) -> list[tuple[float, Fighter]]:
        measured = [(measure(self._fight, unit), unit) for unit in self._units.values()]
        return sorted(measured, key=lambda each: -each[0])


class Survey:
    """The fight's observers as they stand. Make a new one when anybody moves or falls."""

    def __init__(self, fight: Skirmish) -> None:
        self._fight = fight

    @cached_property
    def _sides(self) -> dict[str, list[Fighter]]:
        found: dict[str, list[Fighter]] = {}
        for unit in self._fight.units.values():
            found.setdefault(unit.side, []).append(unit)
        return found

    @cached_property
    def lookouts(self) -> dict[str, Lookout]:
        """By side. One with nobody standing still watches from where it fell."""
        return {
            side: Lookout(self._fight, [each for each in units if each.standing] or units)
            for side, units in self._sides.items()
        }

    @cached_property
    def _threats(self) -> dict[str, Lookout]:
        # The GM's hidden units are left out, or their victims' AP would give them away.
        return {
            side: Lookout(
                self._fight, [each for each in units if each.standing and not each.hidden]
            )
            for side, units in self._sides.items()
        }

    def in_plain_view(self, target: Fighter) -> bool:
        """For one with no cover. It asks only a few enemies, so False is not the last word."""
        fight, asked = self._fight, 0
        if not fog.in_play(fight):
            return True
        for each in fight.units.values():
            if each.side != target.side and each.standing and not each.hidden:
                if sight(fight, each, target) == "revealed":
                    return True
                if (asked := asked + 1) == FEW:
                    break
        return False

    def sights(self, target: Fighter) -> set[Sight]:
        """Each state that holds for at least one enemy."""
        if not (in_cover(target) or fog.in_play(self._fight)):
            return {"revealed"}
        if alike_to_all(self._fight, target):
            return {stance(self._fight, target)}
        found: set[Sight] = set()
        for side, lookout in self._threats.items():
            if side != target.side:
                found.update(lookout.sights(target))
        return found or {stance(self._fight, target)}
