"""Choosing among things: by a key each, or from a list that filters."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from rich.cells import cell_len

from tracker.engine.questions import Choice, Question
from tracker.engine.text import fold
from tracker.screens.drawing.clicks import Keys, clickable, pressing
from tracker.screens.drawing.spans import (
    Spans,
    clip,
    column,
    flow,
    hint,
    lit,
    sentences_within,
    window,
    wrap,
)
from tracker.screens.inputs.editor import Editor
from tracker.screens.inputs.input import SIDES, Input, Response, Signal

_LIST_HEIGHT = 10


def choice_lines(choices: Sequence[Choice], width: int, height: int) -> list[Spans]:
    """Each choice beside its key, with its detail if there is room for everyone's.

    Why some cannot be chosen is always said, once for all that share the reason.
    """

    def item(choice: Choice, detailed: bool) -> Spans:
        line = hint(choice.key, clip(str(choice), 30), "plain" if choice.enabled else "quiet")
        detail = pressing(f" ({choice.detail})", choice.key)
        return [*line, (detail, "quiet")] if detailed and choice.detail else line

    def items(detailed: bool) -> Iterator[Spans]:
        for reason, run in groupby(choices, lambda each: "" if each.enabled else each.detail):
            lead = [(f"{reason}: ", "warn")] if reason else []
            for each in run:
                yield [*lead, *item(each, detailed and not reason)]
                lead = []

    lines = flow(items(True), width, most=height + 1)
    return lines if len(lines) <= height else flow(items(False), width, most=height)


class KeyInput(Input):
    def press(self, key: str) -> Response:
        if key == "enter" and self.question.default is not None:
            return self.question.default
        if {choice.value for choice in self.question.choices} <= set(SIDES.values()):
            key = SIDES.get(key, key)
        found = (choice.value for choice in self.question.choices if choice.key == key)
        return next(found, None) or super().press(key)

    def body(self, width: int, height: int) -> list[Spans]:
        return choice_lines(self.question.choices, width, height)

    def hints(self) -> list[Spans]:
        default = self.question.default
        if default is None:
            return []
        names = {choice.value: str(choice) for choice in self.question.choices}
        words = [names.get(value, value) for value in default.split(",")]
        return [hint("Enter", clip(", ".join(words), 30) or "none")]


class UnitInput(KeyInput):
    """Any unit's key answers, offered or not: the rule has the last word, and gives its reason."""

    def __init__(self, question: Question, everyone: Sequence[Choice]) -> None:
        super().__init__(question)
        self._everyone = {choice.key: choice for choice in everyone}
        self._prefix = ""
        named = (question.default or "").split(",") if question.several else []
        self._given = {e.key: e for value in named for e in everyone if e.value == value}
        self._several = dict(self._given) if question.several else None

    def press(self, key: str) -> Response:
        typed, self._prefix = self._prefix + key, ""
        if clicked := key[1:] and next(
            (e for e in self._everyone.values() if e.value == key), None
        ):
            return self._take(clicked)
        if dial := next((e for e in self.question.dials if typed in (e.key, e.key.upper())), None):
            return dial
        if typed in self._everyone:
            return self._take(self._everyone[typed])
        if len(key) == 1 and any(each.startswith(typed) for each in self._everyone):
            self._prefix = typed
        elif key == "," and self.question.kind == "units":
            self._several = self._several or {}
        elif key == "enter" and self._several:
            return ",".join(choice.value for choice in self._several.values())
        elif key == "backspace" and (self._several or typed != key):
            self._several = dict(list((self._several or {}).items())[:-1]) or None
        else:
            return super().press(key)
        return Signal.TAKEN

    def suggest(self, unit: str | None) -> None:
        """Make Enter answer with the unit that the cursor keys have selected."""
        for choice in self._everyone.values():
            if choice.value == f"#{unit}":
                offered = {each.value: each for each in self.question.choices}
                choices = [offered.pop(choice.value, choice), *offered.values()]
                self.question = replace(self.question, choices=choices, default=choice.value)

    def _take(self, choice: Choice) -> Response:
        if self._several is None:
            return choice.value
        # One who lists them all should not lose the first. Backspace takes that one off.
        if self._several.pop(choice.key, None) is None or choice.key in self._given:
            self._several[choice.key] = choice
        return Signal.TAKEN

    def body(self, width: int, height: int) -> list[Spans]:
        if self._prefix:
            near = [each for key, each in self._everyone.items() if key.startswith(self._prefix)]
            return choice_lines(near, width, height)
        return super().body(width, height)

    def hints(self) -> list[Spans]:
        if self._several is not None:
            names = ", ".join(map(str, self._several.values()))
            return [hint("Enter", clip(names, 60) or "when you have pressed each one's key")]
        several = [hint(",", "several")] if self.question.kind == "units" else []
        return [*super().hints(), *several]


class ListInput(Input):
    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self.editor = Editor()
        values = [choice.value for choice in question.choices]
        self._at = values.index(question.default) if question.default in values else 0
        self._first = 0

    @property
    def count(self) -> str:
        """The number in `goblin 3`, if it follows the start of a name and is no part of one."""
        start, _, last = self.editor.text.strip().rpartition(" ")
        names = [fold(str(each)) for each in self.question.choices] if last.isdigit() else []
        named = start and any(name.startswith(fold(start)) for name in names)
        return last * bool(named and not any(e.startswith(fold(start + last)) for e in names))

    @property
    def matches(self) -> list[Choice]:
        """Those that begin with what was typed, then those that hold its words."""
        text = self.editor.text.strip().removesuffix(self.count)
        typed, words = fold(text), [fold(word) for word in text.split()]

        def rank(choice: Choice) -> int:
            name = fold(str(choice))
            if name.startswith(typed):
                as_spelt = str(choice).lower().startswith(text.lower())
                return (name != typed) + (name != typed and not as_spelt)
            return 3 if all(word in name for word in words) else 4

        found = (
            choice
            for choice in self.question.choices
            if all(word in fold(f"{choice}{choice.value}{choice.detail}") for word in words)
        )
        return sorted(found, key=rank)

    def press(self, key: str) -> Response:
        matches = self.matches
        if key == "enter":
            return matches[self._at].value if matches else Signal.TAKEN
        if key in ("up", "down", "tab"):
            self._at = (self._at + (-1 if key == "up" else 1)) % max(1, len(matches))
        elif self.editor.press(key):
            self._at = 0
        else:
            return super().press(key)
        return Signal.TAKEN

    def _clicked(self, index: int) -> Keys:
        self._at = index
        return ["enter"]

    @property
    def begun(self) -> bool:
        return bool(self.editor.text)

    def paste(self, text: str) -> bool:
        self.editor.insert(text.strip())
        self._at = 0
        return True

    def body(self, width: int, height: int) -> list[Spans]:
        return [
            [
                ("› ", "key bold"),
                *self.editor.line(width - 2, "" if self.editor.text else "type to filter"),
            ]
        ]

    def hints(self) -> list[Spans]:
        many = len(self.matches)
        among = f" among {many}" * (many >= _LIST_HEIGHT)  # they are not all in view
        return [hint("↑↓", f"move{among}"), hint("Enter", "choose")]

    @property
    def list_height(self) -> int:
        detailed = any(choice.detail for choice in self.question.choices)
        return max(1, min(len(self.question.choices) + detailed, _LIST_HEIGHT))

    def list_lines(self, width: int, height: int) -> list[Spans]:
        """Only the chosen one's detail may take a second line."""
        matches = self.matches
        self._first = window(self._first, self._at, max(1, height - 1), len(matches))
        names = min(width // 2, max((cell_len(str(each)) for each in matches), default=0))
        room = max(8, width - names - 5)
        lines: list[Spans] = []
        for index, choice in list(enumerate(matches))[self._first : self._first + height]:
            act = partial(self._clicked, index)
            lead = [
                (clickable("› " if index == self._at else "  ", act, whole_line=True), "key bold"),
                (column(str(choice), names), "plain" if choice.enabled else "quiet"),
                ("   " if choice.enabled else " × ", "bad"),
            ]
            if index != self._at:
                lines.append([*lead, (sentences_within(choice.detail, room), "quiet")])
                continue
            first, *rest = wrap(choice.detail, room)
            lines.append(lit([*lead, (first, "plain")], width))
            lines += [lit([(" " * (names + 5) + " ".join(rest), "plain")], width)] if rest else []
        return lines[:height] or [[("Nothing matches.", "quiet")]]
