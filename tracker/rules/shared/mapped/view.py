"""The map for the panes: all of it for the GM, and for a side what it has seen."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import product
from typing import Literal, TypeVar, cast

from msgspec.structs import replace

from tracker.engine.meanings import Barrier, Cell, Place, SquareMap, Token
from tracker.engine.table import Table
from tracker.rules.shared.mapped.looking import explored, outlook
from tracker.rules.shared.mapped.state import AnyMapped, place_of
from tracker.space import cells
from tracker.space.drawing import DOORS, NO_EDGE, SQUARES, WALLS, Sketch, spot_of
from tracker.space.squares.plan import AJAR, Plan, plan_of

F = TypeVar("F", bound=AnyMapped)
_Ground = Literal["open", "obstacle", "rough", "void"]
_GROUNDS = {mark: cast(_Ground, name) for name, mark in SQUARES.grounds.items()}
_BARRIERS = dict.fromkeys(WALLS, Barrier("wall")) | {
    shown: Barrier(cast(Literal["door"], kind), shown != mark)
    for mark, kind in DOORS.items()
    for shown in (mark, mark.lower())
}


def square_map(
    fight: AnyMapped, side: str | None, facings: Mapping[str, str], dangers: Collection[str]
) -> SquareMap:
    """`facings` are by unit, and `dangers` the squares on which something is about to go off."""
    ground, tokens = _Known(fight, side), dict[Place, list[Token]]()
    for unit in fight.everyone.values():
        if side is None or fight.sees(side, unit):
            token, at = Token(unit.id, True, facings.get(unit.id, "")), "" if unit.away else unit.at
        else:
            last = unit.sightings.get(side) if unit.away in ("", "fled") else None
            token, at = Token(unit.id, False), last.at if last else ""
        if at:
            tokens.setdefault(place_of(at), []).append(token)
    marked = set(map(place_of, dangers))

    def cell(at: Place) -> Cell:
        mark, there = ground.mark(at), tokens.get(at, ())
        if not mark:
            return Cell("void", True, there)
        label, fog = mark * mark.isdigit(), not cells.holds(ground.clear, cells.number(at))
        return Cell(_GROUNDS.get(mark, "open"), fog, there, label=label, danger=at in marked)

    # A side's map ends where its knowledge does, or its size would tell what lies beyond.
    return SquareMap(
        *cells.extent(ground.shown | cells.gather(map(cells.number, tokens))),
        cell,
        cells.place_name,
        cells.column_name,
        cells.row_name,
        {token.unit: at for at, there in tokens.items() for token in there},
        SQUARES.grounds,
        {at: name for square, name in fight.rooms.items() if ground.mark(at := place_of(square))},
        north=lambda at: ground.barrier(at, (0, -1)),
        west=lambda at: ground.barrier(at, (-1, 0)),
        walled=ground.walled,
        barriers=ground.barriers,
        scale=fight.scale,
        charted=fight.players in fight.charted,
    )


def as_known(fight: F, table: Table) -> F:
    """For what is offered to a player: without the units and the ground that their side lacks."""
    if not table.author:
        return fight
    known = _Known(fight, fight.everyone[table.author].side)
    units = {unit.id: unit for unit in table.known(fight.units.values())}
    return replace(fight, units=units, map=known.drawing())


class _Known:
    def __init__(self, fight: AnyMapped, side: str | None) -> None:
        self._fight, self._side, self._plan = fight, side, fight.plan
        self._seen = self.shown = self._plan.everywhere
        if side is not None:
            self._plan = _as_recalled(fight.map, tuple(fight.recalled.get(side, {}).items()))
            self._seen = explored(fight, side)
            self.shown = self._with_faces(self._seen)

    def _with_faces(self, squares: int) -> int:
        """Nobody sees the middle of an obstacle, but its face shows."""
        return squares | self._plan.spread(squares, NO_EDGE + AJAR) & self._plan.obstacles

    @cached_property
    def clear(self) -> int:
        if self._side is None:
            return self.shown
        return self._with_faces(outlook(self._fight, self._side))

    def mark(self, at: Place) -> str:
        return self._plan.mark(spot_of(at)) if cells.holds(self.shown, cells.number(at)) else ""

    def barrier(self, at: Place, toward: Place) -> Barrier | None:
        beside = at, (at[0] + toward[0], at[1] + toward[1])
        if self._side is None:
            known = any(0 <= x < self._plan.columns and 0 <= y < self._plan.rows for x, y in beside)
        else:
            known = any(min(e) >= 0 and cells.holds(self._seen, cells.number(e)) for e in beside)
        return _BARRIERS.get(self._plan.mark(spot_of(at, toward))) if known else None

    def barriers(self) -> Iterator[tuple[Place, str, Barrier]]:
        for at, side in self._plan.edges():
            if barrier := self.barrier(at, (0, -1) if side == "n" else (-1, 0)):
                yield at, side, barrier

    def drawing(self) -> str:
        plan = self._plan
        sketch = Sketch(SQUARES, plan.columns, plan.rows)
        for at in product(range(plan.columns), range(plan.rows)):
            x, y = spot_of(at)
            sketch.marks[y][x] = self.mark(at) or SQUARES.grounds["void"]
            if cells.holds(self._seen, cells.number(at)):
                for x, y in (spot_of(at, way) for way in ((0, -1), (1, 0), (0, 1), (-1, 0))):
                    sketch.marks[y][x] = plan.mark((x, y))
        return sketch.text

    def walled(self, row: int) -> bool:
        return bool(self._ruled_rows[row]) if row < len(self._ruled_rows) else False

    @cached_property
    def _ruled_rows(self) -> list[int]:
        beside = self._seen | self._seen << cells.STRIDE
        return cells.split_rows(self._plan.ruled_north & beside, self._plan.rows + 1)


@lru_cache(maxsize=8)
def _as_recalled(drawing: str, recalled: tuple[tuple[str, str], ...]) -> Plan:
    if not recalled:
        return plan_of(drawing)
    sketch = Sketch.of(SQUARES, drawing)
    for key, mark in recalled:
        x, y = map(int, key.split(","))
        if y < len(sketch.marks) and x < len(sketch.marks[0]):
            sketch.marks[y][x] = mark
    return plan_of(sketch.text)
