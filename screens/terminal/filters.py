"""The last step before the terminal, for those without colour or without Unicode."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        from tracker.screens.terminal.stand_ins import in_ascii

        return [
            each if each.text.isascii() else Segment("".join(map(in_ascii, each.text)), each.style)
            for each in segments
        ]


class Colourless(LineFilter):
    """Textual's own answer to NO_COLOR still sends greys. This keeps only bold and reverse."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return list(Segment.remove_color(segments))
