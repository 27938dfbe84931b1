"""Typing a number, some words, or a file's name."""

from functools import partial
from pathlib import Path
from typing import Self

from tracker.engine.errors import Refusal
from tracker.engine.questions import Dial, Question
from tracker.screens.drawing.clicks import Keys, clickable
from tracker.screens.drawing.spans import Spans, clip, flow, hint, paragraph
from tracker.screens.inputs.editor import Editor
from tracker.screens.inputs.input import Input, Response, Signal

_MOST_OFFERED = 200


class TextInput(Input):
    def __init__(self, question: Question, text: str = "") -> None:
        super().__init__(question)
        self.editor = Editor(text)
        self._cycle: list[str] = []  # what Tab is stepping through
        self._dialled = False  # by the last key

    def carry_on(self, before: Self) -> None:
        """What was typed stays, if a dial has brought the same question back."""
        if before._dialled and before.question.key == self.question.key:
            self.editor.set(before.editor.text)

    def suggestions(self) -> list[str]:
        typed = self.editor.text.casefold()
        return [
            each.value for each in self.question.choices if each.value.casefold().startswith(typed)
        ]

    def press(self, key: str) -> Response:
        self._dialled = False
        if key == "tab":
            self._cycle = (
                self._cycle[1:] + self._cycle[:1] if self._cycle[1:] else self.suggestions()
            )
            self.editor.set(self._cycle[0] if self._cycle else self.editor.text)
            return Signal.TAKEN
        self._cycle = []
        if key == "enter":
            answer = self.editor.text.strip() or self.question.default
            return Signal.TAKEN if answer is None else answer
        if self.question.kind == "number" and len(key) == 1 and key not in "0123456789+-":
            response = super().press(key)
            self._dialled = isinstance(response, Dial)
            if self._dialled or not (self.editor.text and key in "./,"):  # or 1.5 would be 15
                return response
        return Signal.TAKEN if self.editor.press(key) else super().press(key)

    @property
    def begun(self) -> bool:
        return bool(self.editor.text)

    def paste(self, text: str) -> bool:
        self.editor.insert(text.strip())
        return True

    def body(self, width: int, height: int) -> list[Spans]:
        ghost = "" if self.editor.text else self.question.default or ""
        typed: Spans = [("› ", "key bold"), *self.editor.line(width - 2, ghost)]
        if self.editor.text and (help := self._explained()):
            return [typed, *paragraph(help, "info", width)][:height]
        offers = (clickable(e, partial(self._take, e)) for e in self._cycle or self.suggestions())
        return [typed, *flow(([(each, "info")] for each in offers), width, most=height - 1)]

    def _take(self, suggestion: str) -> Keys:
        """A folder is gone into, and anything else is the answer."""
        self.editor.set(suggestion)
        self._cycle = []
        return [] if suggestion.endswith("/") else ["enter"]

    def _explained(self) -> str:
        try:
            return self.question.explain(self.editor.text) if self.question.explain else ""
        except Refusal:
            return ""  # it is only half typed

    def hints(self) -> list[Spans]:
        default = "" if self.editor.text else self.question.default
        found = [hint("Enter", clip(default or "done", 40))]
        return [*found, hint("Tab", "complete")] if self.question.choices else found


class PathInput(TextInput):
    """Tab completes it."""

    def __init__(self, prompt: str) -> None:
        super().__init__(Question("", prompt, "text"))

    def suggestions(self) -> list[str]:
        folder, slash, start = self.editor.text.rpartition("/")
        try:
            paths = [
                path
                for path in sorted(Path(folder + slash or ".").expanduser().iterdir())
                if path.name.startswith(start) and path.name.isprintable()
                if start or not path.name.startswith(".")
            ]
            return [f"{folder}{slash}{p.name}{'/' * p.is_dir()}" for p in paths[:_MOST_OFFERED]]
        except (OSError, RuntimeError, ValueError):
            return []
