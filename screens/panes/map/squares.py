"""Painting a deck plan: a line for each row of squares, and one for the edges between rows."""

from functools import cache
from itertools import groupby
from math import ceil

from rich.cells import cell_len

from tracker.engine.meanings import Barrier, Cell, Place, SquareMap
from tracker.screens.drawing.spans import Span, Spans, column
from tracker.screens.panes.map.painter import Painter, panned
from tracker.screens.panes.viewpoint import Viewpoint

_ROOMY, _NARROW = 3, 2  # a square's width, without its edge
_DEEP = 7  # lines
_JUNCTIONS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"  # by the walls that meet: north 1, east 2, south 4, west 8
_ARROWS = {"n": "↑", "e": "→", "s": "↓", "w": "←", "": ""}
_WALL, _DRAFT = "plain", "key bold"


class SquarePainter(Painter):
    legend = [
        ("D", "yellow bold reverse"),
        (" shut ", "quiet"),
        ("/", "green bold"),
        (" open ░ out of sight", "quiet"),
    ]
    ground: SquareMap

    def __init__(self, view: Viewpoint, ground: SquareMap) -> None:
        super().__init__(view, ground)
        self._pointer, self._width, self._lines = view.pointer, _ROOMY, list[int]()
        self._north, self._west = cache(ground.north), cache(ground.west)

    @property
    def size(self) -> tuple[int, int]:
        return self.margin + self.ground.columns * (_ROOMY + 1) + 1, 2 * self.ground.rows + 2

    def paint(self, width: int, height: int, corner: Place, focus: Place) -> list[Spans]:
        plan, room = self.ground, max(1, height - 1)
        self._width = _ROOMY if self.size[0] <= width else _NARROW
        across = max(1, min(plan.columns, (width - self.margin - 1) // (self._width + 1)))
        left = panned(corner[0], focus[0], across, plan.columns)
        # Short of room, a line of edges with nothing on it is left out, except while drawing.
        whole = self.size[1] <= height or (self._pointer is not None and self._pointer.drawing)
        lines = [y for y in range(2 * plan.rows + 1) if whole or y % 2 or plan.walled(y // 2)]
        first = next((index for index, y in enumerate(lines) if y >= corner[1]), 0)
        margin = 2 if room >= _DEEP else 1  # a wall, and the row beyond it
        top = panned(
            first, lines.index(2 * focus[1] + 1), min(room, len(lines)), len(lines), margin
        )
        self._lines = lines[top : top + room]
        self.columns = range(left, left + across)
        self.rows = range(self._lines[0] // 2, (self._lines[-1] + 1) // 2)
        names = "".join(" " + plan.column_name(x).center(self._width) for x in self.columns)
        return [
            [(" " * self.margin + names, "quiet")],
            *(self._squares(y // 2) if y % 2 else self._edges(y // 2) for y in self._lines),
        ]

    @property
    def corner(self) -> Place:
        return self.columns.start, self._lines[0]

    def under(self, x: int, y: int) -> tuple[Place, str]:
        line = self._lines[max(0, min(y - 1, len(self._lines) - 1))]
        along = max(0, min(x - self.margin, len(self.columns) * (self._width + 1)))
        index, inside = divmod(along, self._width + 1)
        across, row = self.columns.start + index, line // 2
        at = min(across, self.ground.columns - 1), min(row, self.ground.rows - 1)
        if not line % 2:
            return at, "s" if row > at[1] else "n"
        return at, "" if inside else "e" if across > at[0] else "w"

    def _edges(self, y: int) -> Spans:
        line: Spans = [(" " * self.margin, "quiet")]
        for x in self.columns:
            line += [self._junction(x, y), self._edge((x, y), "n", self._width)]
        return [*line, self._junction(self.columns.stop, y)]

    def _squares(self, y: int) -> Spans:
        line: Spans = [(self.ground.row_name(y).rjust(self.margin - 1) + " ", "quiet")]
        named = self._names(y)
        for x in self.columns:
            line += named.get(x, [self._edge((x, y), "w", 1), self._square((x, y))])
        return [*line, self._edge((self.columns.stop, y), "w", 1)]

    def _names(self, y: int) -> dict[int, Spans]:
        """Each room's, in place of the bare floor of a row: from its square, or else nearby."""
        found: dict[int, Spans] = {}
        if self._pointer and not self._pointer.drawing:  # what is in reach matters more
            return found

        def is_free(x: int) -> bool:
            return x not in found and self._bare(x, y)

        for (x, row), name in self.ground.rooms.items():
            if row != y or x not in self.columns:
                continue
            runs = groupby(self._between_walls(x, y), is_free)
            wanted = ceil((cell_len(name) + 1) / (self._width + 1))
            free = [list(run) for bare, run in runs if bare]
            if run := max(free, key=lambda e: (min(len(e), wanted), x in e), default=[]):
                run = run[max(0, min(x - run[0], len(run) - wanted)) :][:wanted]
                text = column(name, len(run) * (self._width + 1) - 1)
                found |= {each: [] for each in run}
                found[run[0]] = [self._edge((run[0], y), "w", 1), (text, "info")]
        return found

    def _between_walls(self, x: int, y: int) -> range:
        walls = [each for each in self.columns if self._west((each, y))]
        first = max((each for each in walls if each <= x), default=self.columns.start)
        return range(first, min((each for each in walls if each > x), default=self.columns.stop))

    def _bare(self, x: int, y: int) -> bool:
        cell, pointer = self.ground.cell((x, y)), self._pointer
        drawn = pointer and (pointer.at == (x, y) or (x, y) in pointer.trace)
        return cell.ground == "open" and not (drawn or cell.tokens or cell.danger or cell.label)

    def _barrier(self, at: Place, side: str) -> Barrier | None:
        return self._north(at) if side == "n" else self._west(at)

    def _drafted(self, at: Place, side: str) -> bool:
        return self._pointer is not None and (at, side) in self._pointer.edges

    def _edge(self, at: Place, side: str, width: int) -> Span:
        wall, barrier = "─" * width if side == "n" else "│", self._barrier(at, side)
        if self._drafted(at, side):
            return wall, _DRAFT
        if barrier is None or barrier.kind == "wall":
            return wall if barrier else " " * width, _WALL
        if barrier.open:
            return "/".center(width), "green bold"
        return barrier.kind[0].upper().center(width), "yellow bold reverse"

    def _junction(self, x: int, y: int) -> Span:
        arms = ((x, y - 1), "w"), ((x, y), "n"), ((x, y), "w"), ((x - 1, y), "n")
        drafted = [self._drafted(*arm) for arm in arms]
        index = sum(1 << bit for bit, arm in enumerate(arms) if drafted[bit] or self._barrier(*arm))
        return _JUNCTIONS[index], _DRAFT if any(drafted) else _WALL

    def _square(self, at: Place) -> Span:
        cell, pointer = self.ground.cell(at), self._pointer
        text, ink = self._occupant(cell) if cell.tokens else self._floor(cell, at)
        text = text[: self._width].center(self._width)
        if pointer and at == pointer.at:
            return text, "plain bold reverse"
        return text, ink.replace(" reverse", "") if pointer and cell.tokens else ink

    def _occupant(self, cell: Cell) -> Span:
        key, ink = self.marks(cell.tokens)[0]
        facing = next((_ARROWS[each.facing] for each in cell.tokens if each.facing), "")
        if cell.danger and len(key) >= self._width:  # the danger matters more than the doubt
            key = key.removeprefix("?")
        after = "✱" if cell.danger else facing or "+" * bool(cell.tokens[1:])
        return (key + after).rjust(self._width) if after else key, ink

    def _floor(self, cell: Cell, at: Place) -> Span:
        pointer = self._pointer
        in_reach = pointer is not None and pointer.reach is not None and pointer.reach(at)
        if pointer and at in pointer.trace:
            safe = (in_reach or pointer.reach is None) and not cell.danger
            return "●" + "✱" * cell.danger, "key" if safe else "bad"
        if cell.danger:
            return "✱", "bad bold"
        if cell.ground in ("void", "obstacle"):
            return " " if cell.ground == "void" else "▓▓▓", "frame" if cell.fog else "quiet"
        if cell.label or cell.ground == "rough":
            return cell.label or "≈≈≈", "frame" if cell.fog else "good" if in_reach else "quiet"
        return ("∘", "good") if in_reach else ("░" if cell.fog else "·", "frame")
