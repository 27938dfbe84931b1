"""The map, as a scenario draws it: a row of hexes on each line, with spaces between them."""

import re
from functools import lru_cache
from typing import NamedTuple

from tracker.engine.errors import Malformed, quoted
from tracker.engine.tree import Tree, as_text, line_of
from tracker.rules.d10.hexmap import hexes

LARGEST = 60  # columns, and rows
OPEN, OBSTACLE, CLOAKING = ".", "#", "~"
_HEX = re.compile(r"[.#~1-9]|[0-9]{1,3}%")
_NAME = re.compile(r"([A-Z]{1,2}) ?([0-9]{1,3})")


class Terrain(NamedTuple):
    columns: int
    rows: int
    everywhere: int  # this and the next two are sets of hexes
    obstacles: int
    cloaking: int
    percentages: dict[int, int]

    @property
    def passable(self) -> int:
        return self.everywhere & ~self.obstacles

    def find(self, text: str) -> int:
        """The hex of this name."""
        if match := _NAME.fullmatch(text.strip().upper()):
            names = [hexes.column_name(column) for column in range(self.columns)]
            if match[1] in names and 1 <= int(match[2]) <= self.rows:
                return hexes.number((names.index(match[1]), int(match[2]) - 1))
        last = hexes.place_name((self.columns - 1, self.rows - 1))
        raise Malformed(f"{quoted(text)} is not on the map, whose hexes run from A1 to {last}.")


def read_map(tree: Tree) -> str:
    """The drawing, checked and with its spacing made regular."""
    rows: list[list[str]] = []
    first_line = line_of(tree)
    for index, line in enumerate(as_text(tree, "map").split("\n")):
        if cells := line.split():
            if problem := _problem(cells, rows):
                where = first_line and first_line + index
                raise Malformed(f"Row {len(rows) + 1} of the map {problem}", where)
            rows.append(cells)
    if len(rows) == 1:
        raise Malformed("The map has one row. Begin it with 'map: |', and give each row a line.")
    return "".join(" " * (index % 2) + " ".join(cells) + "\n" for index, cells in enumerate(rows))


def _problem(cells: list[str], above: list[list[str]]) -> str:
    if odd := next((cell for cell in cells if not _HEX.fullmatch(cell)), ""):
        return f"has {quoted(odd)}. A hex is . # ~ or terrain (7 or 70%), with spaces between."
    if len(cells) > LARGEST or len(above) == LARGEST:
        return f"is past the limit: a map is at most {LARGEST} by {LARGEST} hexes."
    if above and len(cells) != len(above[0]):
        return f"has {len(cells)} hexes, and the first has {len(above[0])}."
    return ""


@lru_cache(maxsize=8)
def terrain_of(drawing: str) -> Terrain:
    rows = [line.split() for line in drawing.splitlines()]
    cells = {
        hexes.number((column, row)): cell
        for row, line in enumerate(rows)
        for column, cell in enumerate(line)
    }
    return Terrain(
        len(rows[0]),
        len(rows),
        sum(1 << each for each in cells),
        sum(1 << each for each, cell in cells.items() if cell == OBSTACLE),
        sum(1 << each for each, cell in cells.items() if cell == CLOAKING),
        {
            each: int(cell[:-1]) if cell.endswith("%") else 10 * int(cell)
            for each, cell in cells.items()
            if cell[0].isdigit()
        },
    )
