"""A pane that draws part of a board."""

from collections.abc import Callable

from tracker.screens.drawing.spans import Spans
from tracker.screens.panes.pane import Pane
from tracker.screens.panes.viewpoint import Viewpoint


class BoardPane(Pane):
    def __init__(self, view: Callable[[], Viewpoint]) -> None:
        super().__init__()
        self._view = view

    @property
    def view(self) -> Viewpoint:
        return self._view()


def beyond(first: int, shown: int, total: int) -> Spans:
    """How many rows are out of view, above and below."""
    parts = [
        f"↑ {first}" if first else "",
        f"↓ {below}" if (below := total - first - shown) > 0 else "",
    ]
    return [(" ".join(filter(None, parts)) + " more", "quiet")] if any(parts) else []
