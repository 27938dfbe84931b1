"""Lines of inked text. Nothing here is ever parsed as markup, so users' text stays text."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

from rich.cells import cell_len, chop_cells, set_cell_size

from tracker.screens.drawing.clicks import pressing

Span = tuple[str, str]  # text, and its ink (see `Palette.style`)
Spans = list[Span]

_cells = lru_cache(maxsize=4096)(cell_len)  # each command measures some thousand spans


def width_of(line: Sequence[Span]) -> int:
    return sum([_cells(text) for text, _ in line])


def clip(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def sentences_within(text: str, width: int) -> str:
    """As many whole sentences as fit, or failing that, whole words."""
    while cell_len(text) > width and ". " in text:
        text = text.rpartition(". ")[0] + "."
    return text if cell_len(text) <= width else wrap(text, max(2, width - 1))[0] + "…"


def column(text: str, width: int) -> str:
    return set_cell_size(clip(text, width), max(width, 0))


def name_column(name: str, width: int) -> str:
    """A long name keeps its number, which is what tells it from its fellows."""
    stem, _, number = name.rpartition(" ")
    if cell_len(name) > width and stem and number.isdigit() and len(number) + 2 < width:
        name = clip(stem, width - len(number)) + number
    return column(name, width)


def fit(line: Sequence[Span], width: int) -> Spans:
    """Cut to `width`, with an ellipsis if anything is lost."""
    if width_of(line) <= width:
        return list(line)
    kept: Spans = []
    for text, ink in line:
        if cell_len(text) >= width:
            return [*kept, (clip(text + " ", width), ink)]
        kept.append((text, ink))
        width -= cell_len(text)
    return kept


def padded(line: Sequence[Span], width: int) -> Spans:
    line = fit(line, width)
    return [*line, (" " * (width - width_of(line)), "plain")]


def lit(line: Sequence[Span], width: int) -> Spans:
    return [(text, f"{ink} lit") for text, ink in padded(line, width)]


def spread(left: Sequence[Span], right: Sequence[Span], width: int) -> Spans:
    right = [(" ", "plain"), *right] if right else right
    return [*padded(left, max(0, width - width_of(right))), *right]


@lru_cache(maxsize=2048)
def wrap(text: str, width: int, hang: int = 0) -> tuple[str, ...]:
    """Break at spaces. Later lines are indented by `hang` more than the first."""
    if cell_len(text) <= width:
        return (text,)
    lead = len(text) - len(text.lstrip(" "))
    indent = " " * min(lead + hang, width // 2)
    lines = [" " * min(lead, width // 2)]
    for word in text.split():
        for piece in chop_cells(word, max(2, width - len(indent))):
            if not lines[-1].strip():
                lines[-1] += piece
            elif cell_len(lines[-1]) + 1 + cell_len(piece) <= width:
                lines[-1] += f" {piece}"
            else:
                lines.append(indent + piece)
    return tuple(lines)


def paragraph(text: str, ink: str, width: int, hang: int = 0) -> list[Spans]:
    return [[(each, ink)] for each in wrap(text, width, hang)]


def flow(
    items: Iterable[Spans],
    width: int,
    gap: str = "  ",
    most: int = 10_000,
    *,
    hang: int = 0,
    more: str = "+{}",
) -> list[Spans]:
    """Lay whole items along lines. Those that do not fit in `most` lines are counted in `more`."""
    rows: list[list[Spans]] = []
    used, waiting = 0, list(items)
    for index, item in enumerate(waiting):
        size = width_of(item)
        if rows and used + len(gap) + size <= width:
            rows[-1].append(item)
            used += len(gap) + size
        elif len(rows) < most:
            if rows and 0 < hang <= width - size:
                item, size = [(" " * hang, "plain"), *item], size + hang
            rows.append([fit(item, width)])
            used = size
        elif rows:
            left = len(waiting) - index
            while rows[-1][1:] and used + len(gap + more.format(left)) > width:
                used -= width_of(rows[-1].pop()) + len(gap)
                left += 1
            rows[-1][0] = fit(rows[-1][0], width - len(gap + more.format(left)))
            rows[-1].append([(more.format(left), "quiet")])
            break
    return [joined(row, gap) for row in rows]


def key_lines(hints: Iterable[Spans], width: int, most: int) -> list[Spans]:
    """Among keys, a count such as +1 would read as one more of them."""
    return flow(hints, width, most=most, more="…")


def joined(items: Iterable[Spans], gap: str) -> Spans:
    return [span for item in items for span in [(gap, "quiet"), *item]][1:]


def hint(key: str, label: str, ink: str = "plain") -> Spans:
    return [(pressing(key, key), "key bold"), (pressing(f" {label}", key), ink)]


def percent(chance: Fraction) -> str:
    """Never rounds a possibility to 0%, nor a risk to 100%."""
    whole = round(chance * 100)
    if whole == 0 and chance:
        return "<1%"
    return ">99%" if whole == 100 and chance < 1 else f"{whole}%"


def window(first: int, focus: int, size: int, total: int) -> int:
    """The first row to show: as before, moved as little as keeps `focus` in view."""
    first = min(max(first, focus - size + 1), focus)
    return max(0, min(first, total - size))
