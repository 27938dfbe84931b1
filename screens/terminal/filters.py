"""The last step before the terminal, for those without colour or without Unicode."""

import unicodedata
from functools import cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_STAND_INS = {
    "╭╮╰╯": "+", "─−–—": "-", "│▌": "|", "┆·…": ".", "▶›→≥": ">", "‹←≤": "<", "●♥◆": "*",
    "○♡°": "o", "⊘×": "x", "▓█■": "#", "░": ":", "≈": "~", "↑": "^", "↓✓": "v", "÷": "/",
    "‘’": "'", "“”″": '"', "†±": "+",
}  # fmt: skip


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            each if each.text.isascii() else Segment("".join(map(_ascii, each.text)), each.style)
            for each in segments
        ]


@cache
def _ascii(character: str) -> str:
    """As wide as the original, so that columns stay in line."""
    width = cell_len(character)
    stand_in = next((plain for group, plain in _STAND_INS.items() if character in group), "")
    bare = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return (stand_in or bare or "?" * width)[:width].ljust(width)


class Colourless(LineFilter):
    """Textual's own answer to NO_COLOR still sends greys. This keeps only bold and reverse."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return list(Segment.remove_color(segments))
