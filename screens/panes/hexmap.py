"""The map pane. It pans to keep the cursor, or else the selected unit, in view."""

from collections.abc import Iterator
from itertools import islice

from tracker.engine.meanings import Cell, HexMap, Place, Token
from tracker.screens.drawing.spans import Spans, flow, joined, window
from tracker.screens.panes.board_pane import BoardPane

HEX_WIDTH = 4
_MOST_LISTED = 30
_MARGIN = 3  # for the rows' names
_GROUND = {
    "open": (" · ", "frame"),
    "obstacle": ("▓▓▓", "quiet"),
    "cloaking": ("≈≈≈", "green"),
    "rough": (",,,", "yellow"),
    "void": ("   ", "plain"),
}


def map_width(hexes: HexMap) -> int:
    """The pane's width, with its frame, at which nothing pans."""
    return _MARGIN + hexes.columns * HEX_WIDTH + HEX_WIDTH // 2 + 3


class MapPane(BoardPane):
    _corner: Place = (0, 0)

    def draw(self, width: int, height: int) -> list[Spans]:
        hexes = self.view.board.map
        if hexes is None:
            return []
        across = max(1, min(hexes.columns, (width - _MARGIN - 3) // HEX_WIDTH))
        down = max(1, min(hexes.rows, height - 1))
        column, row = self._focus(hexes)
        left = _panned(self._corner[0], column, across, hexes.columns)
        top = _panned(self._corner[1], row, down, hexes.rows)
        self._corner = left, top
        columns, rows = range(left, left + across), range(top, top + down)
        self.caption("Map", self._footing(hexes, columns, rows))
        names = "".join(
            hexes.column_name(each).center(HEX_WIDTH - 1).ljust(HEX_WIDTH) for each in columns
        )
        lines: list[Spans] = [[(" " * (_MARGIN + 1) + names, "quiet")]]
        for y in rows:
            if height > 2 * hexes.rows:  # double spacing is nearer a hex's true shape
                lines.append([])
            lead = hexes.row_name(y).rjust(_MARGIN - 1).ljust(_MARGIN + y % 2 * HEX_WIDTH // 2)
            lines.append([(lead, "quiet"), *self._row(hexes, columns, y)])
        if (spare := height - len(lines) - 1) > 0:
            key = flow(self._whereabouts(hexes), width - 2, most=spare)
            lines += [[], *([(" ", "plain"), *line] for line in key)]
        return lines

    def _footing(self, hexes: HexMap, columns: range, rows: range) -> Spans:
        """Where there is more of the map, and who stands there."""
        edges = [columns.start, rows.start, hexes.rows - rows.stop, hexes.columns - columns.stop]
        arrows = "".join(arrow for arrow, cut in zip("←↑↓→", edges, strict=True) if cut)
        if not arrows:
            return [("▓ blocks ≈ cloaks , cover ░ fog", "quiet")]
        view = self.view
        outside = (u for u, (x, y) in hexes.places.items() if x not in columns or y not in rows)
        keys = [
            (f" {view.board.units[unit].key}", f"{view.side_ink(unit)} bold")
            for unit in islice(outside, _MOST_LISTED)
        ]
        return [(f"more {arrows}", "quiet"), *keys]

    def _whereabouts(self, hexes: HexMap) -> Iterator[Spans]:
        view = self.view
        for unit in view.units[:_MOST_LISTED]:
            if place := hexes.places.get(unit):
                known = view.board.units[unit]
                certain = Token(unit) in hexes.cell(place).tokens
                yield [
                    (known.key, f"{view.side_ink(unit)} bold"),
                    (f" {known.name} ", view.name_ink(unit)),
                    (hexes.name(place) + ("" if certain else "?"), "quiet"),
                ]

    def _focus(self, hexes: HexMap) -> Place:
        view = self.view
        if view.cursor:
            return view.cursor
        column, row = hexes.places.get(view.selected or "", self._corner)
        x = max(0, min(hexes.columns - 1, column + view.pan[0]))
        y = max(0, min(hexes.rows - 1, row + view.pan[1]))
        view.pan = x - column, y - row
        return x, y

    def _row(self, hexes: HexMap, columns: range, y: int) -> Spans:
        line: Spans = []
        cursor = self.view.cursor
        for x in range(columns.start, columns.stop + 1):
            edge = "[" if cursor == (x, y) else "]" if cursor == (x - 1, y) else " "
            line.append((edge, "key bold"))
            if x in columns:
                line += self._hex(hexes.cell((x, y)))
        return line

    def _hex(self, cell: Cell) -> Spans:
        view = self.view
        if not cell.tokens:
            return [("░░░", "frame") if cell.fog else _GROUND[cell.ground]]
        tokens = sorted(cell.tokens, key=lambda each: each.unit != view.selected)
        marks: list[Spans] = []
        for token in tokens:
            key, ink = view.board.units[token.unit].key, view.side_ink(token.unit)
            ink = f"{ink} bold" if view.board.standing(token.unit) else "quiet"
            ink += " reverse" if token.unit == view.selected else ""
            marks.append([(key if token.certain else f"?{key}", ink)])
        between = "×" if cell.contested else "+"
        text, ink = marks[0][0]
        if len(marks) == 1:
            under = " " if cell.ground == "open" else _GROUND[cell.ground][0][0]
            return [(text[:3].center(3, under), ink)]
        if len(marks) == 2 and len(text + marks[1][0][0]) == 2:
            return joined(marks, between)
        return [((text[:2] + between * 2)[:3], ink)]


def _panned(first: int, focus: int, size: int, total: int) -> int:
    """Keeps a hex of margin around the focus, where there is room."""
    for at in (focus - 1, focus + 1, focus):
        first = window(first, at, size, total)
    return first
