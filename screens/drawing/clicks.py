"""Text that can be clicked. A click presses keys, so it can do nothing that they cannot."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from rich.cells import cell_len

Keys = Sequence[str]
Act = Keys | Callable[[], Keys]  # a function may move a cursor first
UNIT = "#"  # before a unit's id, as the key that a click on it presses

_NAMED = {"Enter": "enter", "Esc": "escape", "Space": " ", "Tab": "tab", "Del": "delete"}
_NAMED |= {"Backspace": "backspace", "^P": "ctrl+p", "PgUp": "pageup", "Tab ↑↓": "tab"}
_NAMED |= {"←": "left", "→": "right", "←→": "right", "↑↓": "down"}


class Clickable(str):
    __slots__ = ("act", "whole_line")
    act: Act
    whole_line: bool


def clickable(text: str, act: Act, *, whole_line: bool = False) -> str:
    found = Clickable(text)
    found.act, found.whole_line = act, whole_line
    return found


@lru_cache(maxsize=1024)
def pressing(text: str, key: str) -> str:
    """`key` as a hint shows it. A unit's, or a menu's, may be two or three."""
    if key in _NAMED:
        return clickable(text, [_NAMED[key]])
    return clickable(text, list(key)) if key.isascii() and len(key) < 4 else text


def keys_at(line: Sequence[tuple[str, str]], x: int) -> Keys | None:
    """None where there is nothing to click."""
    found: Clickable | None = None
    for text, _ in line:
        within, x = 0 <= x < cell_len(text), x - cell_len(text)
        if isinstance(text, Clickable) and (within or (text.whole_line and found is None)):
            found = text
    if found is None:
        return None
    return found.act() if callable(found.act) else found.act
