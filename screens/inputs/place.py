"""Choosing a hex with the cursor keys."""

from tracker.engine.meanings import HexMap
from tracker.engine.questions import Question
from tracker.screens.drawing.spans import Spans, hint, paragraph
from tracker.screens.inputs.input import Input, Response, Signal

STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class PlaceInput(Input):
    def __init__(self, question: Question, hexes: HexMap) -> None:
        super().__init__(question)
        self.hexes = hexes
        self.cursor = question.start

    def press(self, key: str) -> Response:
        if key == "enter":
            return self.hexes.name(self.cursor)
        if key not in STEPS:
            return super().press(key)
        column, row = (at + step for at, step in zip(self.cursor, STEPS[key], strict=True))
        if 0 <= column < self.hexes.columns and 0 <= row < self.hexes.rows:
            self.cursor = column, row
        return Signal.TAKEN

    def body(self, width: int, height: int) -> list[Spans]:
        preview = self.question.preview or self.hexes.name
        return paragraph(preview(self.cursor), "info", width)[:height]

    def hints(self) -> list[Spans]:
        return [hint("←↑↓→", "choose a hex"), hint("Enter", self.hexes.name(self.cursor))]
