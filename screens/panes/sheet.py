"""The sheet pane: all about the selected unit, and about those after it while there is room."""

from collections.abc import Iterable, Iterator

from rich.cells import cell_len

from tracker.engine.meanings import Section
from tracker.screens.drawing.clicks import clickable
from tracker.screens.drawing.columns import abreast, pour
from tracker.screens.drawing.spans import Spans, column, flow, paragraph, wrap
from tracker.screens.panes.board_pane import BoardPane
from tracker.screens.panes.gauges import gauges
from tracker.screens.panes.viewpoint import Viewpoint

COLUMN = 36
_LEAST_SHEET = 4  # lines


class SheetPane(BoardPane):
    def draw(self, width: int, height: int) -> list[Spans]:
        view = self.view
        if view.selected is None:
            self.caption("Sheet")
            return []
        count = max(1, width // COLUMN)
        inner = width // count - 2
        blocks = sheet_blocks(view, view.selected, inner)
        if len(columns := pour(blocks, height)) > count:  # then every line counts
            columns = pour(([line] for block in blocks for line in block), height)
        self.caption("Sheet", [("i shows it all", "quiet")] if columns[count:] else [])
        if not columns[count:]:
            self._fill(columns, count, inner, height)
        return [[(" ", "plain"), *line] for line in abreast(columns[:count], inner + 2)]

    def _fill(self, columns: list[list[Spans]], count: int, width: int, height: int) -> None:
        """With the units that stand, and then the rest. Each has as much as there is room for."""
        view, last = self.view, len(columns) - 1
        at = view.units.index(view.selected or "")
        others = (view.units[at + 1 :] + view.units[:at])[: count * height]
        columns += [[] for _ in range(count - len(columns))]
        for unit in sorted(others, key=lambda each: not view.board.standing(each)):
            shortest = min(columns[last:], key=len)
            if (room := height - len(shortest) - bool(shortest)) < _LEAST_SHEET:
                return
            lines = [line for block in sheet_blocks(view, unit, width) for line in block]
            if len(lines) > room:
                lines[room - 1 :] = [[(clickable(" …", view.picking(unit)), "quiet")]]
            shortest += [[]] * bool(shortest) + lines


def sheet_blocks(view: Viewpoint, unit: str, width: int) -> list[list[Spans]]:
    known, row = view.board.units[unit], view.board.row(unit)
    lines = paragraph(
        f"{known.key} {known.name} · {known.side}", f"{view.side_ink(unit)} bold", width, 2
    )
    lines[0] = [(clickable(text, view.picking(unit)), ink) for text, ink in lines[0]]
    lines += flow(gauges([*row.health, *row.pools]), width)
    for badge in row.badges:
        lines += paragraph(str(badge), badge.tone, width, 2)
    sections = view.board.sheet(unit)
    indent = label_width(sections, width)
    return [lines, *(list(section_lines(section, width, indent)) for section in sections)]


def label_width(sections: Iterable[Section], width: int) -> int:
    """A column for all but the longest labels, with a margin before it and a gap after."""
    sizes = (cell_len(line.label) + 3 for section in sections for line in section.lines)
    return max((size for size in sizes if size <= width // 2), default=1)


def section_lines(section: Section, width: int, indent: int) -> Iterator[Spans]:
    """Values beside their labels, or below one that is too long for the column."""
    if section.lines and section.title:
        yield [(section.title, "heading")]
    if not any(line.label for line in section.lines):
        indent = 1
    for label, value, tone in section.lines:
        if label and cell_len(label) + 2 > indent:
            yield from paragraph(f" {label}", "info", width, 4)
            label = ""
        for text in wrap(value, max(8, width - indent)):
            yield [(column(f" {label}", indent), "info"), (text, tone)]
            label = ""
