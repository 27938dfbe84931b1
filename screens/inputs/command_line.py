"""The `:` line, with completion, history, and the odds of what is being typed."""

from tracker.engine.questions import Question
from tracker.engine.syntax.completion import completions, foresee, usage_of
from tracker.engine.table import Table
from tracker.screens.drawing.spans import Spans, flow, hint, paragraph
from tracker.screens.inputs.dice import band_items
from tracker.screens.inputs.input import Response, Signal
from tracker.screens.inputs.text import TextInput


class CommandLine(TextInput):
    def __init__(self, table: Table, history: list[str], text: str = "") -> None:
        super().__init__(Question("command", "", "text", default=""), text)
        self.table = table
        self._history = [*history, text]
        self._at = len(history)

    def suggestions(self) -> list[str]:
        start, words = completions(self.table, self.editor.text)
        return [self.editor.text[:start] + word for word in words]

    def press(self, key: str) -> Response:
        if key not in ("up", "down"):
            return super().press(key)
        self._history[self._at] = self.editor.text
        self._at = max(0, min(len(self._history) - 1, self._at + (1 if key == "down" else -1)))
        self.editor.set(self._history[self._at])
        return Signal.TAKEN

    def lines(self, width: int, height: int) -> list[Spans]:
        text = self.editor.text
        words = completions(self.table, text)[1]
        ghost = next(
            (each[len(text) :] for each in self.suggestions()[:1] if text[-1:].strip()), ""
        )
        lines: list[Spans] = [[(":", "key bold"), *self.editor.line(width - 1, ghost)]]
        question = foresee(self.table, text)
        if question and question.roll:
            lines += paragraph(question.prompt, "plain", width)[:1]
            lines += flow(band_items(question.roll), width, " · ", 1)
        elif usage := usage_of(self.table, text):
            lines += paragraph(usage, "quiet", width, 2)[:2]
        if not text:
            keys = [hint("Tab", "complete"), hint("↑↓", "history"), hint("Esc", "cancel", "quiet")]
            lines += flow(keys, width, most=1)
        offers = ([(word.strip(), "info")] for word in words)
        return [*lines, *flow(offers, width, most=height - len(lines))]
