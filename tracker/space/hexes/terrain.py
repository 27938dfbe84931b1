"""A map of hexes, as sets of them."""

from functools import lru_cache
from typing import NamedTuple

from tracker.space import cells
from tracker.space.drawing import OBSTACLE, SPECIAL


class Terrain(NamedTuple):
    columns: int
    rows: int
    everywhere: int  # this and the next two are sets of hexes
    obstacles: int
    special: int  # marked ~, which each game reads in its own way
    figures: dict[int, str]  # the marks that are numbers

    @property
    def passable(self) -> int:
        return self.everywhere & ~self.obstacles

    def find(self, text: str) -> int:
        return cells.find(text, self.columns, self.rows, "hexes")


@lru_cache(maxsize=8)
def terrain_of(drawing: str) -> Terrain:
    rows = [line.split() for line in drawing.splitlines()]

    def marked(wanted: str) -> int:
        found = (cells.gather(x for x, mark in enumerate(row) if mark == wanted) for row in rows)
        return cells.join_rows(found)

    return Terrain(
        len(rows[0]),
        len(rows),
        cells.rectangle(0, 0, len(rows[0]) - 1, len(rows) - 1),
        marked(OBSTACLE),
        marked(SPECIAL),
        {
            cells.number((x, y)): mark
            for y, row in enumerate(rows)
            for x, mark in enumerate(row)
            if mark[0].isdigit()
        },
    )
