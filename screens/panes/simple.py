"""Panes whose lines a page supplies."""

from collections.abc import Callable

from tracker.screens.drawing.spans import Spans, fit
from tracker.screens.panes.pane import Pane


class TextPane(Pane):
    def __init__(self, lines: Callable[[int, int], list[Spans]]) -> None:
        super().__init__()
        self._source = lines

    def draw(self, width: int, height: int) -> list[Spans]:
        lines = self._source(width - 2, height)
        return [[(" ", "plain"), *fit(line, width - 2)] for line in lines]


class TitlePane(TextPane):
    """The top line: where you are."""

    ground, framed = "band", False


class BarPane(TextPane):
    """The bottom lines: what the tracker is waiting for, and which keys answer it."""

    ground, framed = "band", False
    HEIGHT = 4


class ChoicesPane(TextPane):
    """A list that opens above the bar, for a question with too many answers for single keys."""
