"""The whole log: filter it by typing, and go back to any line."""

from functools import partial

from tracker.encounter import LogLine
from tracker.engine.errors import Malformed
from tracker.engine.text import plural
from tracker.screens.drawing.spans import Spans, hint, key_lines, paragraph
from tracker.screens.fight.command_page import CommandPage
from tracker.screens.inputs.editor import Editor
from tracker.screens.pages.listing import ListPage


class SearchPage(ListPage[LogLine]):
    caption = "Log"

    def __init__(self, fight: CommandPage) -> None:
        super().__init__()
        self._fight = fight
        self._sequence = fight.encounter.head.sequence
        self._all = [line for line in fight.encounter.log() if line.event.text][::-1]
        self._editor = Editor()
        self._filter()

    def _filter(self) -> None:
        words = self._editor.text.casefold().split()
        self.items = [
            line for line in self._all if all(word in line.event.text.casefold() for word in words)
        ]
        self.at = max(0, len(self.items) - 1)

    def _show_in_context(self) -> None:
        line = self.current
        self._editor.set("")
        self._filter()
        self.at = next((n for n, each in enumerate(self.items) if each is line), self.at)

    @property
    def _later(self) -> int:
        return self._fight.encounter.commands_done - self.current.number if self.current else 0

    def _go_back(self, commands: int) -> None:
        self.close_page()
        self._fight.attempt(partial(self._undo, commands))

    def _undo(self, commands: int) -> None:
        self._fight.encounter.refresh()
        if self._fight.encounter.head.sequence != self._sequence:
            raise Malformed("The fight was changed from elsewhere, so nothing was undone.")
        if commands:
            self._fight.run(f"undo {commands}")

    def idle_key(self, key: str) -> None:
        if key == "enter":
            self._go_back(self._later)
        elif key == "delete" and self.current and self.current.number:
            self._go_back(self._later + 1)
        elif key == "tab":
            self._show_in_context()
        elif self._editor.press(key):
            self._filter()
        elif not self.move(key) and key in ("escape", "backspace"):
            self.close_page()

    def paste(self, text: str) -> None:
        self._editor.insert(text.strip())
        self._filter()

    def title_line(self, width: int) -> Spans:
        return [
            ("Search the log", "heading bold"),
            (f" · {len(self.items)} of {plural(len(self._all), 'line')}", "quiet"),
        ]

    def item_line(self, item: LogLine, width: int) -> Spans:
        return [(f"R{item.event.round:<2} ", "quiet"), (item.event.text, item.event.tone)]

    def idle_lines(self, width: int, height: int) -> list[Spans]:
        typed = [
            ("/ ", "key bold"),
            *self._editor.line(width - 2, "" if self._editor.text else "type to filter"),
        ]
        whole = (
            paragraph(self.current.event.text.strip(), "plain", width)[:2] if self.current else []
        )
        keys = [hint("↑↓", "move"), *([hint("Tab", "in context")] if self._editor.text else [])]
        if self._later:
            keys.append(hint("Enter", f"undo the {self._later} after it"))
        if self.current and self.current.number:
            keys.append(hint("Del", "undo it too" if self._later else "undo it"))
        keys.append(hint("Esc", "back", "quiet"))
        return [typed, *whole, *[[]] * (2 - len(whole)), *key_lines(keys, width, 1)]
