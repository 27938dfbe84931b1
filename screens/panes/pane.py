"""A widget that draws plain lines, and repaints only those that changed."""

from functools import lru_cache
from itertools import takewhile, zip_longest
from typing import cast

from rich.cells import cell_len
from rich.segment import Segment
from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tracker.crashes import report
from tracker.engine.errors import Refusal
from tracker.screens.drawing.clicks import Keys, keys_at
from tracker.screens.drawing.palette import Palette
from tracker.screens.drawing.spans import Span, Spans, padded, paragraph, width_of
from tracker.screens.drawing.themed_app import ThemedApp


class Pane(Widget):
    ALLOW_SELECT = False
    ground = "background"
    framed = True

    def __init__(self) -> None:
        super().__init__(classes="framed" if self.framed else "")
        self._lines: list[Spans] = []
        self._drawn_size = (0, 0)
        self._captions: tuple[str, Spans] = ("", [])

    def draw(self, width: int, height: int) -> list[Spans]:
        raise NotImplementedError

    def caption(self, title: str, footing: Spans | None = None) -> None:
        """Setting a border's text repaints the whole pane, so it is done only on a change."""
        if cell_len(title) > self._drawn_size[0] - 4:
            title = title.partition(" ")[0]
        if self._captions != (title, footing or []):
            self._captions = title, footing or []
            self.recolour()

    def recolour(self) -> None:
        title, footing = self._captions
        style = cast(ThemedApp, self.app).palette.style
        self.border_title = Text(title)
        self.border_subtitle = Text.assemble(
            *((text, style(ink, self.ground)) for text, ink in footing)
        )
        self.refresh()

    def redraw(self) -> None:
        width, height = self.size
        if not (width and height and self.display):
            if self._lines:  # or it would come back into view with what it showed before
                self._lines, self._drawn_size = [], (0, 0)
                self.refresh()
            return
        before = self._lines
        self._draw(width, height)
        changed = [
            Region(
                start := min(width - 1, _shared(old, new)),
                y,
                max(1, min(width, _reach(old, new)) - start),
                1,
            )
            for y, (old, new) in enumerate(zip_longest(before, self._lines, fillvalue=Spans()))
            if old != new
        ]
        if changed:
            self.refresh(*changed)

    def _draw(self, width: int, height: int) -> None:
        self._drawn_size = width, height
        try:
            lines = self.draw(width, height)[:height]
        except Exception as error:  # a bug in one pane leaves the others up, and undo usable
            text = str(error) if isinstance(error, Refusal) else report(error)
            for_gm = getattr(self.screen, "for_gm", False)
            lines = paragraph(text if for_gm else "This cannot be shown.", "bad", width)[:height]
        self._lines = lines + [[]] * (height - len(lines))

    def keys_at(self, x: int, y: int) -> Keys | None:
        """What a click there presses. It is within the frame."""
        return keys_at(self._lines[y], x) if y < len(self._lines) else None

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_size != (size := self.size):
            self._draw(*size)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line = tuple(self._lines[y]) if y < len(self._lines) else ()
        return _strip(line, self._drawn_size[0], cast(ThemedApp, self.app).palette, self.ground)


@lru_cache(maxsize=128)
def _strip(line: tuple[Span, ...], width: int, palette: Palette, ground: str) -> Strip:
    """Most lines come again, as the log scrolls and the bar goes back to its keys."""
    spans = _merged(padded(line, width))
    return Strip([Segment(text, palette.style(ink, ground)) for text, ink in spans], width)


def _shared(old: Spans, new: Spans) -> int:
    """How far along two lines are the same."""
    pairs = takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False))
    return width_of([span for span, _ in pairs])


def _reach(old: Spans, new: Spans) -> int:
    """How far along two lines differ."""
    reach, other = width_of(old), width_of(new)
    if reach == other:
        for was, now in zip(reversed(old), reversed(new), strict=False):
            if was != now:
                break
            reach -= cell_len(now[0])
        return max(reach, 1)
    return max(reach, other)


def _merged(line: Spans) -> list[Span]:
    """Each change of ink costs some 40 bytes on the wire, and a space can be of any colour."""
    spans: list[Span] = []
    for text, ink in line:
        if spans and (
            ink == spans[-1][1] or (not text.strip() and _ground(ink) == _ground(spans[-1][1]))
        ):
            spans[-1] = spans[-1][0] + text, spans[-1][1]
        elif text:
            spans.append((text, ink))
    return spans


def _ground(ink: str) -> str:
    return ink if "reverse" in ink or ink == "paper" else "lit" if " lit" in ink else ""
