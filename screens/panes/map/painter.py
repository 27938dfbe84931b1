"""What the painters of hexes and of squares share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from tracker.engine.meanings import Map, Place, Token
from tracker.screens.drawing.spans import Span, Spans, window
from tracker.screens.panes.viewpoint import Viewpoint

MARGIN = 3  # for the rows' names


class Painter(ABC):
    """Paints the part of a map that fits, and says what lies under the mouse."""

    legend: Spans
    columns: range  # those that were painted
    rows: range

    def __init__(self, view: Viewpoint, ground: Map) -> None:
        self.view, self.ground = view, ground
        self.margin = max(MARGIN, len(ground.row_name(ground.rows - 1)) + 1)

    @property
    @abstractmethod
    def size(self) -> tuple[int, int]:
        """The width and height at which nothing pans."""

    @abstractmethod
    def paint(self, width: int, height: int, corner: Place, focus: Place) -> list[Spans]:
        """Starting from `corner`, unless `focus` would then be out of view."""

    @property
    def corner(self) -> Place:
        """Where it started, as `paint` takes that."""
        return self.columns.start, self.rows.start

    @abstractmethod
    def under(self, x: int, y: int) -> tuple[Place, str]:
        """The nearest cell to a spot of the pane, and its side if that is on an edge."""

    def marks(self, tokens: Sequence[Token]) -> list[Span]:
        """The selected unit's first, and the fallen last."""
        view, marks = self.view, []
        for token in sorted(
            tokens,
            key=lambda each: (each.unit != view.selected, not view.board.standing(each.unit)),
        ):
            key, ink = view.board.units[token.unit].key, view.side_ink(token.unit)
            ink = f"{ink} bold" if view.board.standing(token.unit) else "quiet"
            ink += " reverse" if token.unit == view.selected else ""
            if view.pointer and token.unit in view.pointer.endangered:
                key, ink = f"!{key}", "bad bold"
            marks.append((key if token.certain else f"?{key}", ink))
        return marks


def panned(first: int, focus: int, size: int, total: int, margin: int = 1) -> int:
    """A pan repaints the whole map, so when one is needed it puts the focus in the middle."""
    if (
        window(first, max(0, focus - margin), size, total)
        == first
        == window(first, min(total - 1, focus + margin), size, total)
    ):
        return first
    return max(0, min(focus - size // 2, total - size))
