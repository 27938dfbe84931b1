"""The map pane. It pans to keep the cursor, or else the selected unit, in view."""

from collections.abc import Iterator
from itertools import islice

from tracker.engine.meanings import Map, Place, SquareMap
from tracker.screens.drawing.clicks import Keys, clickable
from tracker.screens.drawing.spans import Spans, flow
from tracker.screens.panes.board_pane import BoardPane
from tracker.screens.panes.map.hexes import HexPainter
from tracker.screens.panes.map.painter import Painter
from tracker.screens.panes.map.squares import SquarePainter
from tracker.screens.panes.viewpoint import Viewpoint

_MOST_LISTED = 30


def _painter(view: Viewpoint, ground: Map) -> Painter:
    return (
        SquarePainter(view, ground) if isinstance(ground, SquareMap) else HexPainter(view, ground)
    )


def map_size(view: Viewpoint) -> tuple[int, int]:
    """The pane's width and height, with its frame, at which nothing pans."""
    if view.board.map is None:
        return 0, 0
    width, height = _painter(view, view.board.map).size
    return width + 2, height + 2


class MapPane(BoardPane):
    _painted: Painter | None = None

    def draw(self, width: int, height: int) -> list[Spans]:
        if (ground := self.view.board.map) is None:
            return []
        corner = self._painted.corner if self._painted else (0, 0)
        painter = self._painted = _painter(self.view, ground)
        lines = painter.paint(width, height, corner, self._focus(ground))
        if both := self._framing(painter):
            lines = painter.paint(width, height, *both)
        title = "Map"
        if isinstance(ground, SquareMap):
            title += f", {ground.scale:g} {ground.measure} squares"
        self.caption(title, self._footing(painter))
        if (spare := height - len(lines) - 1) > 0:
            key = flow(self._whereabouts(ground), width - 2, most=spare)
            lines += [[], *([(" ", "plain"), *line] for line in key)]
        return lines

    def _framing(self, painter: Painter) -> tuple[Place, Place] | None:
        """A corner and a focus that show an attacker and its target, if one is out of view."""
        view, columns, rows = self.view, painter.columns, painter.rows
        places = [at for unit in view.involved if (at := painter.ground.places.get(unit))]
        if view.pointer or any(view.pan) or all(x in columns and y in rows for x, y in places):
            return None
        (left, *_, right), (top, *_, bottom) = (
            sorted(2 * each) for each in zip(*places, strict=True)
        )
        spare_x, spare_y = len(columns) - (right - left + 1), len(rows) - (bottom - top + 1)
        if min(spare_x, spare_y) < 0:
            return None
        corner = max(0, left - spare_x // 2), max(0, top - spare_y // 2)
        return corner, ((left + right + 1) // 2, (top + bottom + 1) // 2)

    def under(self, x: int, y: int, *, outside_too: bool) -> tuple[Place, str] | None:
        """What lies at, or else nearest to, a spot of the screen."""
        inside = self.content_region
        if self._painted and self.display and (outside_too or inside.contains(x, y)):
            return self._painted.under(x - inside.x, y - inside.y)
        return None

    def keys_at(self, x: int, y: int) -> Keys | None:
        """A cell picks whoever stands there, and each of several in turn."""
        if (keys := super().keys_at(x, y)) is not None or not self._painted:
            return keys
        under, view = self._painted.under(x, y), self.view
        here = [each.unit for each in self._painted.ground.cell(under[0]).tokens] if under else []
        after = here[here.index(view.selected) + 1 :] if view.selected in here else []
        return view.pick((after or here)[0]) if here else None

    def _footing(self, painter: Painter) -> Spans:
        """Where there is more of the map, and who stands there."""
        ground, columns, rows = painter.ground, painter.columns, painter.rows
        edges = [columns.start, rows.start, ground.rows - rows.stop, ground.columns - columns.stop]
        arrows = "".join(arrow for arrow, cut in zip("←↑↓→", edges, strict=True) if cut)
        if not arrows:
            return painter.legend
        view = self.view
        outside = (u for u, (x, y) in ground.places.items() if x not in columns or y not in rows)
        keys = [
            (f" {view.board.units[unit].key}", f"{view.side_ink(unit)} bold")
            for unit in islice(outside, _MOST_LISTED)
        ]
        return [(f"{'more' if view.pointer else 'Tab: more'} {arrows}", "quiet"), *keys]

    def _whereabouts(self, ground: Map) -> Iterator[Spans]:
        view = self.view
        for unit in view.units[:_MOST_LISTED]:
            if token := ground.token(unit):
                known, pick = view.board.units[unit], view.picking(unit)
                yield [
                    (clickable(known.key, pick), f"{view.side_ink(unit)} bold"),
                    (clickable(f" {known.name} ", pick), view.name_ink(unit)),
                    (ground.name(ground.places[unit]) + ("" if token.certain else "?"), "quiet"),
                ]

    def _focus(self, ground: Map) -> Place:
        view = self.view
        if view.pointer:
            (column, row), pan = view.pointer.at, (0, 0)
        else:
            (column, row), pan = ground.places.get(view.selected or "", view.last_focus), view.pan
        x = max(0, min(ground.columns - 1, column + pan[0]))
        y = max(0, min(ground.rows - 1, row + pan[1]))
        view.pan, view.last_focus = (x - column, y - row), (column, row)
        return x, y
