"""The sheet pane: all about the selected unit, and about those after it while there is room."""

from collections.abc import Iterable, Iterator

from rich.cells import cell_len

from tracker.engine.meanings import Section
from tracker.screens.drawing.columns import abreast, pour
from tracker.screens.drawing.spans import Spans, column, flow, paragraph, wrap
from tracker.screens.panes.board_pane import BoardPane
from tracker.screens.panes.gauges import gauges
from tracker.screens.panes.viewpoint import Viewpoint

COLUMN = 36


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
        at = view.units.index(view.selected)
        for unit in view.units[at + 1 :] + view.units[:at] if not columns[count:] else ():
            lines = [line for block in sheet_blocks(view, unit, inner) for line in block]
            if len(columns[-1]) + 1 + len(lines) <= height:
                columns[-1] += [[], *lines]
            elif len(columns) < count and len(lines) <= height:
                columns.append(lines)
            else:
                break
        return [[(" ", "plain"), *line] for line in abreast(columns[:count], inner + 2)]


def sheet_blocks(view: Viewpoint, unit: str, width: int) -> list[list[Spans]]:
    known, row = view.board.units[unit], view.board.row(unit)
    lines = paragraph(
        f"{known.key} {known.name} · {known.side}", f"{view.side_ink(unit)} bold", width, 2
    )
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
