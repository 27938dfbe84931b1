"""What the panes of one page share: a board, and where the eye is on it."""

from collections.abc import Callable, Sequence
from functools import cached_property

from rich.cells import cell_len

from tracker.engine.meanings import Place, Pointer
from tracker.engine.views.board import Board
from tracker.screens.drawing.clicks import UNIT, Keys, clickable


class Viewpoint:
    """Made afresh for each board. The selection starts on whoever the fight is waiting for."""

    def __init__(self, board: Board, before: "Viewpoint | None" = None) -> None:
        self.board = board
        self._latest: list[Viewpoint] = before._latest if before else []
        self._latest[:] = [self]
        self.due = board.active or (board.choosing.chooser if board.choosing else None)
        kept = before and before.due == self.due and before.selected in board.units
        self.selected: str | None = before.selected if before and kept else self.due
        self.selected = self.selected or next(iter(board.units), None)
        self.pointer: Pointer | None = None
        self.involved: Sequence[str] = ()  # in the roll that is waiting
        self.last_focus: Place = before.last_focus if before else (0, 0)
        self.pan: Place = (0, 0)  # how far the GM has moved the map from the selected unit

    @cached_property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(known.side for known in self.board.units.values()))

    @cached_property
    def units(self) -> list[str]:
        """Side by side, in listed order."""
        members = self.board.units.values()
        return [known.id for side in self.sides for known in members if known.side == side]

    @cached_property
    def longest_name(self) -> int:
        return max((cell_len(known.name) for known in self.board.units.values()), default=0)

    @cached_property
    def longest_key(self) -> int:
        return max((len(known.key) for known in self.board.units.values()), default=1)

    def side_ink(self, unit: str) -> str:
        return f"side:{self.sides.index(self.board.units[unit].side)}"

    def name_ink(self, unit: str) -> str:
        if not self.board.standing(unit):
            return "quiet"
        return "plain bold" if unit == self.board.active else "plain"

    def leading(self, text: str, unit: str) -> str:
        """The start of a unit's line, which makes all of it a way to pick the unit."""
        return clickable(text, self.picking(unit), whole_line=True)

    def picking(self, unit: str) -> Callable[[], Keys]:
        """Text outlasts its board in caches, so this holds no board, and acts on the latest."""
        latest = self._latest
        return lambda: latest[0].pick(unit)

    def pick(self, unit: str) -> Keys:
        self.selected, self.pan = unit, (0, 0)
        return [UNIT + unit]

    def step(self, by: int) -> None:
        if self.selected:
            self.selected = self.units[(self.units.index(self.selected) + by) % len(self.units)]
            self.pan = (0, 0)
