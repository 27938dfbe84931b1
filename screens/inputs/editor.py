"""One line of typed text. Its cursor does not blink, so an idle link stays silent."""

from rich.cells import cell_len

from tracker.engine import limits
from tracker.engine.text import clean
from tracker.screens.drawing.spans import Spans


class Editor:
    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str) -> None:
        self.text, self.at = text, len(text)

    def insert(self, text: str) -> None:
        text = clean(f".{text}.")[1:-1]  # the dots keep its outer spaces
        # One past the limit, so that too long a line is refused and not quietly cut.
        text = text[: max(0, limits.LINE + 1 - len(self.text))]
        self.text = self.text[: self.at] + text + self.text[self.at :]
        self.at += len(text)

    def press(self, key: str) -> bool:
        """False if the key is not one for editing, or is Backspace with nothing to erase."""
        before, after = self.text[: self.at], self.text[self.at :]
        match key:
            case _ if len(key) == 1:
                self.insert(key)
                return True
            case "backspace" if self.text:
                before = before[:-1]
            case "delete":
                after = after[1:]
            case "ctrl+u":
                before = ""
            case "ctrl+w":
                before = before[: before.rstrip().rfind(" ") + 1]
            case "left":
                before, after = before[:-1], before[-1:] + after
            case "right":
                before, after = before + after[:1], after[1:]
            case "home" | "ctrl+a":
                before, after = "", self.text
            case "end" | "ctrl+e":
                before, after = self.text, ""
            case _:
                return False
        self.text, self.at = before + after, len(before)
        return True

    def line(self, width: int, ghost: str = "") -> Spans:
        """Scrolled to keep the cursor in view. `ghost` is shown dim after the text."""
        before, after = self.text[max(0, self.at - width) : self.at], self.text[self.at :]
        while before and cell_len(before) > width - 2:
            before = before[1:]
        rest, ink = (after, "plain") if after else (ghost or " ", "quiet")
        return [(before, "plain"), (rest[0], "plain reverse"), (rest[1 : width + 1], ink)]
