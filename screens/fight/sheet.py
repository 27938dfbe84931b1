"""A unit's whole sheet, for when its pane is hidden or too small."""

from functools import partial

from tracker.engine.meanings import Line, Section
from tracker.screens.drawing.spans import Spans, hint
from tracker.screens.pages.reader import ReaderPage, in_columns
from tracker.screens.panes.sheet import COLUMN, section_lines, sheet_blocks
from tracker.screens.panes.viewpoint import Viewpoint


class SheetPage(ReaderPage):
    def __init__(self, view: Viewpoint, *, for_gm: bool) -> None:
        super().__init__("Sheet", lambda width: [])
        self._view, self.for_gm = view, for_gm
        self._show_selected()

    def _show_selected(self) -> None:
        if unit := self._view.selected:
            self.show(in_columns(partial(self._blocks, unit), COLUMN))

    def _blocks(self, unit: str, width: int) -> list[list[Spans]]:
        """The notices too, since their pane may have had no room for them all."""
        notices = [Line("", str(each), each.tone) for each in self._view.board.notices]
        field = section_lines(Section("On the field", notices), width, 1)
        return [*sheet_blocks(self._view, unit, width), list(field)]

    def idle_key(self, key: str) -> None:
        if key in ("left", "right"):
            self._view.step(1 if key == "right" else -1)
            self._show_selected()
        else:
            super().idle_key("escape" if key == "i" else key)

    def scrolling_hints(self) -> list[Spans]:
        return [hint("←→", "another unit"), *super().scrolling_hints()]
