"""A map of squares, as sets of them. It never changes: an edit makes another."""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from tracker.engine import limits
from tracker.engine.meanings import Place
from tracker.space import cells
from tracker.space.cells import STRIDE
from tracker.space.drawing import DOORS, NO_EDGE, OBSTACLE, VOID, WALLS, spot_of
from tracker.space.squares import sight
from tracker.space.squares.geometry import OFFSETS, SIDES, Facing, within

SHUT = "".join(DOORS)
AJAR = SHUT.lower()
_GROUND, _NORTH, _WEST = (1, 1), (1, 0), (0, 1)  # where each layer starts among the marks


class Door(NamedTuple):
    """As one of the two squares beside it has it."""

    spot: Place
    mark: str
    side: Facing
    beyond: Place

    @property
    def kind(self) -> str:
        return DOORS[self.mark.upper()]

    @property
    def shut(self) -> bool:
        return self.mark in SHUT


class Plan:
    def __init__(self, drawing: str) -> None:
        self._drawing, self._lines = drawing, drawing.splitlines()
        self.columns, self.rows = len(self._lines[0]) // 2, len(self._lines) // 2
        self.everywhere = cells.rectangle(0, 0, self.columns - 1, self.rows - 1)
        self.view = lru_cache(maxsize=2 * limits.UNITS)(self._view)  # each command asks for all
        self.crossings = cache(self._crossings)
        self._layer = cache(self._read_layer)

    def find(self, text: str) -> int:
        return cells.find(text, self.columns, self.rows, "squares")

    def mark(self, spot: Place) -> str:
        return self._lines[spot[1]][spot[0]]

    def with_mark(self, spot: Place, mark: str) -> str:
        """Its drawing, changed in one spot."""
        index = spot[1] * (2 * self.columns + 2) + spot[0]
        return self._drawing[:index] + mark + self._drawing[index + 1 :]

    def edges(self) -> Iterator[tuple[Place, str]]:
        """Each that has a wall or a door, as the n or the w of a square."""
        for side, layer in ("n", _NORTH), ("w", _WEST):
            marked = self._marked(layer, WALLS + SHUT + AJAR)
            yield from ((cells.place(square), side) for square in cells.members(marked))

    def doors(self, square: int) -> list[Door]:
        x, y = at = cells.place(square)
        edges = ((side, out, spot_of(at, out)) for side, out in SIDES.items())
        return [
            Door(spot, self.mark(spot), side, (x + out[0], y + out[1]))
            for side, out, spot in edges
            if self.mark(spot) in SHUT + AJAR
        ]

    # Sets of squares

    def _read_layer(self, start: Place) -> str:
        rows = (line[start[0] :: 2].ljust(STRIDE, "+") for line in self._lines[start[1] :: 2])
        return "".join(rows)[::-1]

    def _marked(self, layer: Place, marks: str) -> int:
        return int(self._layer(layer).translate(_bits(marks)), 2)

    @cached_property
    def obstacles(self) -> int:
        return self._marked(_GROUND, OBSTACLE)

    @cached_property
    def floor(self) -> int:
        """Where a unit can stand."""
        return self.everywhere & ~self._marked(_GROUND, OBSTACLE + VOID)

    @cached_property
    def ruled_north(self) -> int:
        """The squares with anything on their north edge."""
        return self._marked(_NORTH, WALLS + SHUT + AJAR)

    def _crossings(self, marks: str, over: int = 0) -> tuple[int, ...]:
        """For north, east, south and west: the squares with such an edge, and floor beyond."""
        over = over or self.floor
        west = self._marked(_WEST, marks) & over & over << 1
        north = self._marked(_NORTH, marks) & over & over << STRIDE
        return north, west >> 1, north >> STRIDE, west

    @cached_property
    def exits(self) -> tuple[int, ...]:
        """For each bearing, the squares from which a step is free. None cuts a corner."""
        north, east, south, west = self.crossings(NO_EDGE)
        turns = (north, east), (south, east), (south, west), (north, west)
        one, two, three, four = (
            along & across & cells.shifted(along, -sideways) & cells.shifted(across, -lengthways)
            for (along, across), lengthways, sideways in zip(
                turns, (-STRIDE, STRIDE, STRIDE, -STRIDE), (1, 1, -1, -1), strict=True
            )
        )
        return north, one, east, two, south, three, west, four

    def spread(self, squares: int, marks: str) -> int:
        """The squares, of any ground, that lie one such edge from these."""
        sides = zip(self.crossings(marks, self.everywhere), OFFSETS[::2], strict=True)
        found = 0
        for origins, offset in sides:
            found |= cells.shifted(squares & origins, offset)
        return found

    @cached_property
    def indoors(self) -> int:
        """The floor from which every way off the map crosses a wall or a door."""
        right, bottom = self.columns - 1, self.rows - 1
        north, west = self._marked(_NORTH, NO_EDGE), self._marked(_WEST, NO_EDGE)
        outside = (
            north & cells.rectangle(0, 0, right, 0)
            | north >> STRIDE & cells.rectangle(0, bottom, right, bottom)
            | west & cells.rectangle(0, 0, 0, bottom)
            | west >> 1 & cells.rectangle(right, 0, right, bottom)
        )
        edge = outside
        while edge := self.spread(edge, NO_EDGE) & ~outside:
            outside |= edge
        return self.floor & ~outside

    # Sight

    @cached_property
    def _screens(self) -> tuple[list[int], list[int]]:
        solid = self.obstacles | ~self.everywhere
        north = self._marked(_NORTH, WALLS + SHUT) | solid | ~(~solid << STRIDE)
        west = self._marked(_WEST, WALLS + SHUT) | solid | ~(~solid << 1)
        return cells.split_rows(north, self.rows + 1), cells.split_rows(west, self.rows)

    def _view(self, square: int) -> int:
        return sight.view(square, *self._screens)

    def sees(self, one: int, other: int) -> bool:
        return cells.holds(self.view(one), other)

    def unshielded(self, centre: int, radius: int) -> int:
        """What a blast reaches; or at a radius of 1, an arm."""
        return self.view(centre) & within(centre, radius)


@cache
def _bits(marks: str) -> dict[int, str]:
    return {code: "01"[chr(code) in marks] for code in range(128)}


@lru_cache(maxsize=32)
def plan_of(drawing: str) -> Plan:
    return Plan(drawing)
