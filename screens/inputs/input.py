"""The bar's side of a question."""

from enum import Enum, auto
from typing import Literal, Self

from tracker.engine.questions import Dial, Question
from tracker.screens.drawing.spans import Spans, clip, hint, key_lines, paragraph


class Signal(Enum):
    TAKEN = auto()  # the key was used, and the question stands
    PASSED = auto()  # the key means nothing here
    BACK = auto()
    CANCEL = auto()


Button = Literal["down", "held", "up"]  # the mouse's
CANCEL = hint("Esc", "cancel", "quiet")
SIDES = {"up": "n", "right": "e", "down": "s", "left": "w"}
Response = str | Dial | Signal  # text is the answer


class Input:
    def __init__(self, question: Question) -> None:
        self.question = question

    def press(self, key: str) -> Response:
        """`key` is a character, or a name such as `enter`."""
        if key == "escape":
            return Signal.CANCEL
        if key == "backspace":
            return Signal.BACK
        return next((dial for dial in self.question.dials if dial.key == key), Signal.PASSED)

    def carry_on(self, before: Self) -> None:
        """Take over what still holds from the command's last question, which was of this kind."""

    @property
    def begun(self) -> bool:
        """Whether part of an answer has been typed."""
        return False

    def paste(self, text: str) -> bool:
        """False if this input takes no text."""
        return False

    def lines(self, width: int, height: int) -> list[Spans]:
        """The bar: the prompt, the body, and the keys, in no more than `height` lines."""
        # Under a message, the end of a plain yes or no matters more than its keys.
        terse = len(self.question.choices) == 2 and not self.question.dials
        prompt = paragraph(self.question.prompt, "plain bold", width, 1 + (height > 3 - terse))
        keys = key_lines([*self.hints(), *self.dial_hints(), CANCEL], width, 2)
        body = self.body(width, max(1, height - len(prompt) - len(keys)))
        gap: list[Spans] = [[]] * (height - len(prompt) - len(body) - len(keys))
        return [*prompt, *body, *gap, *keys][: height if terse else None]

    def body(self, width: int, height: int) -> list[Spans]:
        return []

    def dial_hints(self, longest: int = 200) -> list[Spans]:
        return [hint(e.key, clip(e.label, longest)) for e in self.question.dials if e.label]

    def hints(self) -> list[Spans]:
        return []

    @property
    def list_height(self) -> int:
        """Lines wanted above the bar."""
        return 0

    def list_lines(self, width: int, height: int) -> list[Spans]:
        return []
