"""A page of text that scrolls."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from textual import events
from textual.widget import Widget

from tracker.screens.drawing.columns import abreast, balanced
from tracker.screens.drawing.spans import Spans, hint, key_lines
from tracker.screens.pages.page import Action, Page
from tracker.screens.panes.board_pane import beyond
from tracker.screens.panes.simple import TextPane

_GUTTER = 2


def in_columns(
    blocks: Callable[[int], list[list[Spans]]], least: int
) -> Callable[[int], list[Spans]]:
    """Two columns where each can be `least` wide, to save scrolling and keep lines short."""

    def lines(width: int) -> list[Spans]:
        count = 2 if width >= 2 * least + _GUTTER else 1
        each = (width + _GUTTER) // count
        spaced = [[[], *block] for block in blocks(each - _GUTTER) if block]
        return abreast(balanced(spaced, count), each)

    return lines


class ReaderPage(Page):
    idle_height = 1

    def __init__(self, heading: str, lines: Callable[[int], list[Spans]]) -> None:
        super().__init__()
        self.heading = heading
        self.pane = TextPane(self._visible)
        self.show(lines)

    def show(self, lines: Callable[[int], list[Spans]]) -> None:
        self._lines, self._first = lru_cache(maxsize=1)(lines), 0

    def body(self) -> Iterable[Widget]:
        yield self.pane

    def title_line(self, width: int) -> Spans:
        return [(self.heading, "heading bold")]

    def _visible(self, width: int, height: int) -> list[Spans]:
        lines = self._lines(width)
        self._first = max(0, min(self._first, len(lines) - height))
        self.pane.caption("", beyond(self._first, height, len(lines)))
        return lines[self._first : self._first + height]

    def actions(self) -> Sequence[Action]:
        return [Action("escape", "back", "Close this page.", self.close_page)]

    def scrolling_hints(self) -> list[Spans]:
        size = self.pane.size
        overflows = size.width and len(self._lines(size.width - 2)) > size.height
        return [hint("↑↓", "scroll"), hint("Space", "page down")] if overflows else []

    def idle_lines(self, width: int, height: int) -> list[Spans]:
        keys = [*(action.hint for action in self.actions()), *self.scrolling_hints()]
        return key_lines(keys, width, height)

    def idle_key(self, key: str) -> None:
        page = max(1, self.pane.size.height - 1)
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, " ": page}
        steps |= {"home": -self._first, "end": 10**6}
        if key in steps:
            self._first = max(0, self._first + steps[key])
        else:
            super().idle_key("escape" if key in ("backspace", "q", "?") else key)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._first = max(0, self._first - 2)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._first += 2
