"""A page that is a list with a cursor."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Generic, TypeVar

from textual.events import MouseEvent
from textual.widget import Widget

from tracker.screens.drawing.clicks import Keys, clickable
from tracker.screens.drawing.spans import Spans, lit, window
from tracker.screens.pages.page import Page
from tracker.screens.panes.board_pane import beyond
from tracker.screens.panes.simple import TextPane

T = TypeVar("T")


class ListPage(Page, Generic[T]):
    caption = ""
    empty = "Nothing matches."
    spare_lines = 0  # as many as its headings may take

    def __init__(self) -> None:
        super().__init__()
        self.items: Sequence[T] = ()
        self.at = 0
        self._first = 0
        self.pane = TextPane(self._visible)

    def item_line(self, item: T, width: int) -> Spans:
        raise NotImplementedError

    def heading_before(self, index: int) -> str:
        """A heading to draw above this item, if it begins a group."""
        return ""

    @property
    def current(self) -> T | None:
        return self.items[self.at] if self.at < len(self.items) else None

    def body(self) -> Iterable[Widget]:
        yield self.pane

    def move(self, key: str) -> bool:
        """False if the key does not move the cursor."""
        page = max(1, self.pane.size.height - 1)
        step = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}.get(key, 0)
        self.at = max(0, min(len(self.items) - 1, self.at + step))
        return bool(step)

    def clicked(self, index: int) -> Keys:
        """One click goes to a line, and a second opens it."""
        if self.asking:
            return []
        again, self.at = index == self.at, index
        return ["enter"] * again

    def on_mouse_scroll_up(self, event: MouseEvent) -> None:
        self.attempt(partial(self.press, "up"))

    def on_mouse_scroll_down(self, event: MouseEvent) -> None:
        self.attempt(partial(self.press, "down"))

    def idle_key(self, key: str) -> None:
        if not self.move(key):
            super().idle_key("escape" if key == "backspace" else key)

    def _visible(self, width: int, height: int) -> list[Spans]:
        self._first = window(self._first, self.at, height, len(self.items) + self.spare_lines)
        while True:
            rows = self._rows(width, height)
            if any(index == self.at for index, _ in rows) or self._first >= self.at:
                break
            self._first += 1  # headings pushed the cursor out of view
        shown = sum(index is not None for index, _ in rows)
        self.pane.caption(self.caption, beyond(self._first, shown, len(self.items)))
        return [line for _, line in rows] or [[(self.empty, "quiet")]]

    def _rows(self, width: int, height: int) -> list[tuple[int | None, Spans]]:
        rows: list[tuple[int | None, Spans]] = []
        for index in range(self._first, min(len(self.items), self._first + height)):
            if heading := self.heading_before(index):
                rows += [(None, [])] * bool(rows) + [(None, [(heading, "heading bold")])]
            chosen, act = index == self.at, partial(self.clicked, index)
            line = [
                (clickable("› " if chosen else "  ", act, whole_line=True), "key bold"),
                *self.item_line(self.items[index], width - 2),
            ]
            rows.append((index, lit(line, width) if chosen else line))
        return rows[:height]
