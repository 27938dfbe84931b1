"""Painting a map of hexes."""

from tracker.engine.meanings import Cell, Place
from tracker.screens.drawing.spans import Spans, joined
from tracker.screens.panes.map.painter import Painter, panned

_WIDTH = 4
_GROUND = {
    "open": (" · ", "frame"),
    "obstacle": ("▓▓▓", "quiet"),
    "cloaking": ("≈≈≈", "green"),
    "rough": (",,,", "yellow"),
    "void": ("   ", "plain"),
}


class HexPainter(Painter):
    legend = [("▓ blocks ≈ cloaks , cover ░ fog", "quiet")]
    _spacing = 1

    @property
    def size(self) -> tuple[int, int]:
        return self.margin + self.ground.columns * _WIDTH + _WIDTH // 2 + 1, self.ground.rows + 1

    def paint(self, width: int, height: int, corner: Place, focus: Place) -> list[Spans]:
        hexes = self.ground
        across = max(1, min(hexes.columns, (width - self.margin - 3) // _WIDTH))
        down = max(1, min(hexes.rows, height - 1))
        left = panned(corner[0], focus[0], across, hexes.columns)
        top = panned(corner[1], focus[1], down, hexes.rows)
        self.columns, self.rows = range(left, left + across), range(top, top + down)
        self._spacing = 1 + (height > 2 * hexes.rows)  # double is nearer a hex's true shape
        names = "".join(hexes.column_name(x).center(_WIDTH - 1).ljust(_WIDTH) for x in self.columns)
        lines: list[Spans] = [[(" " * (self.margin + 1) + names, "quiet")]]
        for y in self.rows:
            lead = hexes.row_name(y).rjust(self.margin - 1).ljust(self._indent(y))
            lines += [[]] * (self._spacing - 1) + [[(lead, "quiet"), *self._row(y)]]
        return lines

    def under(self, x: int, y: int) -> tuple[Place, str]:
        row = self.rows[max(0, min((y - 1) // self._spacing, len(self.rows) - 1))]
        index = max(0, min((x - self._indent(row)) // _WIDTH, len(self.columns) - 1))
        return (self.columns[index], row), ""

    def _indent(self, y: int) -> int:
        return self.margin + y % 2 * _WIDTH // 2

    def _row(self, y: int) -> Spans:
        line: Spans = []
        pointer = self.view.pointer
        cursor, trace = (pointer.at, pointer.trace) if pointer else (None, ())
        for x in range(self.columns.start, self.columns.stop + 1):
            edge = "[" if cursor == (x, y) else "]" if cursor == (x - 1, y) else " "
            line.append((edge, "key bold"))
            if x in self.columns:
                cell = self.ground.cell((x, y))
                line += [(" ● ", "key")] if (x, y) in trace and not cell.tokens else self._hex(cell)
        return line

    def _hex(self, cell: Cell) -> Spans:
        if not cell.tokens:
            return [("░░░", "frame") if cell.fog else _GROUND[cell.ground]]
        marks, between = self.marks(cell.tokens), "×" if cell.contested else "+"
        text, ink = marks[0]
        if len(marks) == 1:
            under = " " if cell.ground == "open" or cell.fog else _GROUND[cell.ground][0][0]
            return [(text[:3].center(3, under), ink)]
        if len(marks) == 2 and len(text + marks[1][0]) == 2:
            return joined([[each] for each in marks], between)
        return [((text[:2] + between * 2)[:3], ink)]
