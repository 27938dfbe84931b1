"""Choosing a cell of the map, with the cursor keys or the mouse."""

import re
from typing import Self

from tracker.engine.meanings import Map, Place, Pointer
from tracker.engine.questions import Pointing, Question
from tracker.engine.views.board import Board
from tracker.screens.drawing.spans import Spans, hint, paragraph
from tracker.screens.inputs.input import Button, Input, Response, Signal
from tracker.space import cells

STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_NAME = re.compile("[A-Z]{1,2}[0-9]{0,3}")  # in capitals, since small letters are dials
_LEAP = 4  # cells, with Shift


class CursorInput(Input):
    def __init__(self, question: Question, ground: Map, cursor: Place) -> None:
        super().__init__(question)
        self.ground, self.cursor = ground, cursor
        self._typed = ""  # of a cell's name

    @property
    def pointer(self) -> Pointer:
        raise NotImplementedError

    def point(self, button: Button, at: Place, side: str) -> Response:
        """The mouse is on this cell, or on that side of it."""
        raise NotImplementedError

    def follow(self, board: Board) -> None:
        self.ground = board.map or self.ground
        self.go_to(self.cursor)

    def steer(self, key: str) -> bool:
        """False for a key that does not move the cursor."""
        if (arrow := key.removeprefix("shift+")) in STEPS:
            (x, y), (right, down), far = self.cursor, STEPS[arrow], 1 if arrow == key else _LEAP
            self.go_to((x + right * far, y + down * far))
        return arrow in STEPS

    def spell(self, key: str) -> bool:
        """Go to a cell by its name. False for a key that is no part of one."""
        self._typed = next(filter(_NAME.fullmatch, (self._typed + key, key)), "")
        self.go_to(cells.named(self._typed) or self.cursor)
        return bool(self._typed)

    def go_to(self, at: Place) -> None:
        last = self.ground.columns - 1, self.ground.rows - 1
        self.cursor = max(0, min(at[0], last[0])), max(0, min(at[1], last[1]))


class PlaceInput(CursorInput):
    def __init__(self, question: Question, ground: Map, pointing: Pointing) -> None:
        super().__init__(question, ground, pointing.start)
        self._pointing = pointing
        self._again = False  # the button went down on the cursor

    @property
    def pointer(self) -> Pointer:
        at, pointing = self.cursor, self._pointing
        trace, endangered = set(pointing.trace(at)), pointing.endangers(at)
        return Pointer(at, trace, pointing.reach, endangered=endangered)

    def carry_on(self, before: Self) -> None:
        self.go_to(before.cursor)  # a dial was turned

    def press(self, key: str) -> Response:
        if self.spell(key):
            return Signal.TAKEN
        if key == "enter":
            return self.ground.name(self.cursor)
        if key == " " and (places := sorted(set(self.ground.places.values()))):
            self.cursor = next((each for each in places if each > self.cursor), places[0])
        elif not self.steer(key):
            return super().press(key)
        return Signal.TAKEN

    def point(self, button: Button, at: Place, side: str) -> Response:
        """One click shows what it would cost, and a second chooses it."""
        self._again = at == self.cursor and (button == "down" or self._again)
        self.cursor = at
        return self.ground.name(at) if button == "up" and self._again else Signal.TAKEN

    def body(self, width: int, height: int) -> list[Spans]:
        ink = "warn bold" if self._pointing.endangers(self.cursor) else "info"
        return paragraph(self._pointing.preview(self.cursor), ink, width)[:height]

    def hints(self) -> list[Spans]:
        return [hint("←↑↓→", "point"), hint("Enter", self.ground.name(self.cursor).ljust(3))]
