"""ASCII in place of what a terminal cannot show."""

import unicodedata
from functools import cache

from rich.cells import cell_len

_STAND_INS = {
    "╭╮╰╯": "+", "─−–—": "-", "│▌": "|", "┆·…": ".", "▶›→≥": ">", "‹←≤": "<", "●♥◆": "*",
    "○♡°∘": "o", "⊘×": "x", "▓█■": "#", "░": ":", "≈": "~", "↑": "^", "↓✓": "v", "÷": "/",
    "‘’": "'", "“”″": '"', "†±": "+", "✱": "!", "┌┐└┘├┤┬┴┼╴╵╶╷": "+",
}  # fmt: skip


@cache
def in_ascii(character: str) -> str:
    """As wide as the original, so that columns stay in line."""
    width = cell_len(character)
    stand_in = next((plain for group, plain in _STAND_INS.items() if character in group), "")
    bare = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return (stand_in or bare or "?" * width)[:width].ljust(width)
