"""The order pane: who has acted, who acts, and who is still to come."""

from itertools import accumulate

from rich.cells import cell_len

from tracker.engine.meanings import Slot
from tracker.screens.drawing.spans import Spans, lit, name_column, window
from tracker.screens.panes.board_pane import BoardPane
from tracker.screens.panes.viewpoint import Viewpoint

_MARKS = {"active": "▶", "done": "✓", "out": "×", "waiting": " "}
_SHORTEST_NAME = 7


def order_width(view: Viewpoint) -> int:
    """Room for a mark, a number, a name, and a note as long as those usually get."""
    notes = [slot.note for slot in view.board.order[:20]]
    longest = max((max(cell_len(note), _room_for(note)) for note in notes), default=_room_for(""))
    return len(str(len(view.board.order))) + 3 + view.longest_name + longest


def _room_for(note: str) -> int:
    """Words come and go, but a bare figure stays one."""
    return 3 if note.lstrip("-").isdigit() else 9


class OrderPane(BoardPane):
    _first = 0

    def draw(self, width: int, height: int) -> list[Spans]:
        every = self.view.board.order
        numbered = zip(every, accumulate(int(slot.placed) for slot in every), strict=True)
        crowded = len(every) > height  # so the last of those who are out give up their lines
        out = [slot.unit for slot in every if slot.state == "out"]
        gone = set(out[::-1][: len(every) - height]) if crowded else ()
        kept = [pair for pair in numbered if pair[0].unit not in gone]
        slots, numbers = [slot for slot, _ in kept], [number for _, number in kept]
        now = next((n for n, slot in enumerate(slots) if slot.state == "active"), None)
        if now is None:
            now = next((n for n, slot in enumerate(slots) if slot.state == "waiting"), self._first)
        # Turning a whole page at a time keeps most turns to two changed lines.
        if not self._first <= now < self._first + height - 1:
            self._first = now - 1
        self._first = window(self._first, now, height, len(slots))
        self.caption(
            self.view.board.pane_titles[0],
            [(f"{len(every)} in all", "quiet")] if crowded else [],
        )
        shown = range(self._first, min(len(slots), self._first + height))
        digits = len(str(len(every)))
        return [self._line(slots[n], str(numbers[n]).rjust(digits), width) for n in shown]

    def _line(self, slot: Slot, number: str, width: int) -> Spans:
        view = self.view
        room = width - len(number) - 2
        name = view.board.units[slot.unit].name
        note = f" {slot.note}" if slot.note else ""
        wanted = max(min(view.longest_name, room - _room_for(slot.note)), cell_len(name))
        name_width = min(wanted, max(room - cell_len(note), _SHORTEST_NAME))
        ink = "quiet" if slot.state in ("done", "out") else view.side_ink(slot.unit)
        line = [
            (
                view.leading(_MARKS[slot.state], slot.unit),
                "key bold" if slot.state == "active" else "quiet",
            ),
            (f"{number if slot.placed else '·'.rjust(len(number))} ", "quiet"),
            (name_column(name, name_width), f"{ink} bold" if slot.state == "active" else ink),
            (note, "quiet"),
        ]
        return lit(line, width) if slot.state == "active" else line
