"""Squares of a deck plan, named `C4` or `3,4`: the column, then the row."""

import re
from fractions import Fraction
from functools import lru_cache

from tracker.engine.errors import Malformed, quoted
from tracker.engine.tree import Tree, as_text
from tracker.rules.shared.traveller.weapons import Band
from tracker.rules.snapshot.numbers import numbers

Square = tuple[int, int]

_LETTERED = re.compile(r"([A-Z]{1,2})([0-9]{1,4})")
_NUMBERED = re.compile(r"(-?[0-9]{1,4}),(-?[0-9]{1,4})")
_LETTERED_COLUMNS = 26 * 27  # A to ZZ


def names_square(text: str) -> bool:
    name = "".join(text.upper().split())
    return bool(_LETTERED.fullmatch(name) or _NUMBERED.fullmatch(name))


def read_square(tree: Tree) -> str:
    """A square's name, in the GM's own notation. `none` is no position."""
    parts = tree if isinstance(tree, list) else [tree]
    text = ",".join(as_text(part, "at") for part in parts)
    if text.strip().lower() in ("", "none"):
        return ""
    if not names_square(text):
        raise Malformed(f"{quoted(text)} is not a square. Write its column and row: C4, or 3,4.")
    return "".join(text.upper().split())


@lru_cache(maxsize=4096)
def square(name: str) -> Square:
    if lettered := _LETTERED.fullmatch(name):
        column = 0
        for letter in lettered[1]:
            column = column * 26 + ord(letter) - ord("A") + 1
        return column, int(lettered[2])
    column_text, row_text = name.split(",")
    return int(column_text), int(row_text)


def square_name(place: Square, like: str) -> str:
    """In the same notation as another square's name, where that can spell it."""
    column, row = place
    if "," in like or not (0 < column <= _LETTERED_COLUMNS and row >= 0):
        return f"{column},{row}"
    first, last = divmod(column - 1, 26)
    return (chr(ord("A") + first - 1) if first else "") + chr(ord("A") + last) + str(row)


def steps(start: str, end: str) -> int:
    """Squares between two, a diagonal counting as one."""
    return max(abs(a - b) for a, b in zip(square(start), square(end), strict=True))


def in_metres(squares: int | Fraction) -> Fraction:
    return squares * Fraction(numbers().square_metres)


def band_between(start: str, end: str) -> Band:
    metres = steps(start, end) * numbers().square_metres
    return next((band for band, edge in numbers().bands.items() if metres <= edge), "very-long")
