"""Where units are, and what each side has seen of them and of the ground."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice
from math import floor
from operator import attrgetter
from typing import Annotated, Any, TypeVar

from tracker.engine import limits
from tracker.engine.errors import Malformed, quoted
from tracker.engine.fields import Field, read_value
from tracker.engine.meanings import Badge, Fate, Place
from tracker.engine.state import Record
from tracker.engine.text import read_name
from tracker.engine.tree import Tree, as_pairs, as_text
from tracker.rules.shared.sequence import RankedFight, RankedUnit
from tracker.space import cells
from tracker.space.crowds import outward
from tracker.space.drawing import SQUARES
from tracker.space.squares.geometry import within
from tracker.space.squares.plan import Plan, plan_of

FORCED = "!"  # before a square's name: whatever is there


def read_square(tree: Tree) -> str:
    """A square's name, in the GM's own notation. `none` is no position."""
    parts = tree if isinstance(tree, list) else [tree]
    text = ",".join(as_text(part, "at") for part in parts).strip()
    if text.lower() in ("", "none"):
        return ""
    if not cells.named(text.removeprefix(FORCED)):
        raise Malformed(f"{quoted(text)} is not a square. Write its column and row: C4, or 3,4.")
    return "".join(text.upper().split())


def _read_scale(tree: Tree) -> float:
    metres = round(read_value(float, as_text(tree, "scale").removesuffix("m"), "scale", 0, 1000), 2)
    if metres < 0.1:
        raise Malformed("scale is a square's width in metres, and at least 0.1.")
    return float(metres)


def _read_rooms(tree: Tree) -> dict[str, str]:
    pairs = as_pairs(tree, "rooms").items()
    found = {read_square(at): read_name(as_text(name, at), "room's name") for at, name in pairs}
    return {cells.place_name(place_of(at.lstrip(FORCED))): n for at, n in found.items() if at}


@lru_cache(maxsize=4096)
def place_of(name: str) -> Place:
    return cells.named(name) or (0, 0)


@lru_cache(maxsize=4096)
def _square(name: str) -> int:
    return cells.number(place_of(name))


@lru_cache(maxsize=16_384)
def steps(one: str, other: str) -> int:
    """Between two squares, which need no map. A diagonal counts as one."""
    return max(abs(a - b) for a, b in zip(place_of(one), place_of(other), strict=True))


class Sighting(Record):
    """A unit as a side last saw it."""

    at: str  # empty if that was on no map
    signs: list[Badge] = []
    fate: Fate = ""


class MappedUnit(RankedUnit, kw_only=True):
    at: Annotated[
        str,
        Field(
            "its square, such as C4",
            "moment",
            read=read_square,
            on_arrival=lambda fight: fight.takes_squares,
        ),
    ] = ""
    seen_by: list[str] = []  # the other sides that have its square in sight
    seen_at: str = ""  # where it was when they looked
    sightings: dict[str, Sighting] = {}  # by the sides that have lost it

    @property
    def conscious(self) -> bool:
        """Whether it sees, and keeps others off its square."""
        return not self.down

    @property
    def square(self) -> int:
        return _square(self.at)


M = TypeVar("M", bound=MappedUnit)


def squares_of(units: Iterable[MappedUnit]) -> tuple[int, ...]:
    return _squares(tuple(map(attrgetter("at"), units)))


@lru_cache(maxsize=8)
def _squares(names: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(map(_square, names))


def nearest_first(unit: MappedUnit, others: Sequence[M], among: int) -> Iterator[M]:
    """Those of them that are on these squares."""
    return outward(others, squares_of(others), partial(within, unit.square), among)


class MappedFight(RankedFight[M], kw_only=True):
    map: Annotated[str, SQUARES.field()] = ""
    scale: Annotated[float, Field("a square's width in metres", read=_read_scale)] = 1.5
    rooms: Annotated[dict[str, str], Field("names, by a square of each", read=_read_rooms)] = {}
    fresh_map: bool = False  # it is still being drawn, so no side remembers it yet
    charted: Annotated[list[str], Field("the sides that know the whole plan")] = []
    explored: dict[str, str] = {}  # by side: a set of squares
    recalled: dict[str, dict[str, str]] = {}  # by side and spot: marks changed since it saw them

    @property
    def plan(self) -> Plan:
        return plan_of(self.map)

    @property
    def takes_squares(self) -> bool:
        return bool(self.map)

    def metres(self, one: str, other: str) -> float:
        return round(steps(one, other) * self.scale, 2)

    def squares_in(self, metres: float) -> int:
        """The whole squares in a distance. However wide they are, the next one is in reach."""
        return max(1, floor(metres / self.scale + 1e-9))

    def sees(self, side: str, unit: MappedUnit) -> bool:
        return unit.side == side or (not unit.hidden and (not self.map or side in unit.seen_by))

    def in_line(self, one: MappedUnit, other: MappedUnit) -> bool:
        """Of sight and of fire. With no map, nothing is in the way."""
        return not self.map or self.plan.sees(one.square, other.square)

    def in_its_sights(self, unit: M) -> list[M]:
        """The foes that it sees in the fight. A tactic weighs only the first few of a crowd."""
        if self.map:
            return self.quarry(unit, self.plan.view(unit.square))
        side, found = unit.side, []
        for each in self.units.values():
            if each.side != side and not (each.hidden or each.down):
                found.append(each)
                if len(found) == limits.WEIGHED and not unit.at:
                    break
        return found

    def quarry(self, unit: M, among: int) -> list[M]:
        """The foes that stand unhidden on these squares. Of a crowd, only the nearest few."""
        side = unit.side
        foes = [e for e in self.units.values() if e.side != side and not (e.hidden or e.down)]
        if len(self.units) <= limits.CROWD:
            return [each for each in foes if cells.holds(among, each.square)]
        return list(islice(nearest_first(unit, foes, among), limits.WEIGHED))

    def beside(self, one: MappedUnit, other: MappedUnit) -> bool:
        return not self.map or (steps(one.at, other.at) <= 1 and self.in_line(one, other))


AnyMapped = MappedFight[Any]
