"""The log pane. It reads only as much history as it shows."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from textual import events

from tracker.engine.meanings import Tone
from tracker.screens.drawing.spans import Spans, wrap
from tracker.screens.panes.pane import Pane


class Logged(NamedTuple):
    text: str
    tone: Tone
    mark: str = " "  # in the margin: the latest command's lines, or those of one half entered


class LogPane(Pane):
    def __init__(self, newest_first: Callable[[], Iterator[Logged]]) -> None:
        super().__init__()
        self._source = newest_first
        self.back = 0  # lines scrolled back from the end

    def scroll_back(self, lines: int) -> None:
        self.back = max(0, self.back + lines)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.scroll_back(2)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.scroll_back(-2)

    def draw(self, width: int, height: int) -> list[Spans]:
        rows = (row for each in self._source() for row in reversed(log_lines(each, width)))
        lines = list(islice(rows, self.back + height))
        self.back = max(0, min(self.back, len(lines) - height))
        self.caption("Log", [("PgDn for newer lines", "key")] if self.back else [])
        return lines[self.back :][::-1]


def log_lines(logged: Logged, width: int) -> list[Spans]:
    if logged.tone == "heading":
        return [
            [(f" {logged.text} ", "heading bold"), ("─" * (width - len(logged.text) - 3), "frame")]
        ]
    return [[(logged.mark + text, logged.tone)] for text in wrap(logged.text, width - 1, 3)]
