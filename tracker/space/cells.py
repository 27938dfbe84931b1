"""The cells of a map, hexes or squares.

A cell is one number, so that a set of cells is the bits of an integer.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from itertools import repeat
from operator import lshift, or_
from string import ascii_uppercase

from tracker.engine.errors import Malformed, quoted
from tracker.engine.meanings import Place

LARGEST = 200  # columns, and rows
STRIDE = 256  # from a cell to the one below it
_ROW = (1 << STRIDE) - 1
_LETTERED = re.compile(r"([A-Z]{1,2})([0-9]{1,4})")
_NUMBERED = re.compile(r"(-?[0-9]{1,4}),(-?[0-9]{1,4})")


def number(at: Place) -> int:
    return at[1] * STRIDE + at[0]


def place(cell: int) -> Place:
    return cell % STRIDE, cell // STRIDE


# Names


def column_name(column: int) -> str:
    lap, letter = divmod(column, 26)
    return (column_name(lap - 1) if lap else "") + ascii_uppercase[letter]


def row_name(row: int) -> str:
    return str(row + 1)


def place_name(at: Place) -> str:
    return column_name(at[0]) + row_name(at[1])


@lru_cache(maxsize=4096)
def name(cell: int) -> str:
    return place_name(place(cell))


@lru_cache(maxsize=4096)
def named(text: str) -> Place | None:
    """The place that `C4` or `3,4` names, on a map of any size."""
    text = "".join(text.upper().split())
    if match := _LETTERED.fullmatch(text):
        column = reduce(lambda lap, letter: lap * 26 + ord(letter) - ord("A") + 1, match[1], 0)
        return column - 1, int(match[2]) - 1
    match = _NUMBERED.fullmatch(text)
    return (int(match[1]) - 1, int(match[2]) - 1) if match else None


def find(text: str, columns: int, rows: int, called: str) -> int:
    """`called` is hexes or squares."""
    if (at := named(text)) and 0 <= at[0] < columns and 0 <= at[1] < rows:
        return number(at)
    last = place_name((columns - 1, rows - 1))
    raise Malformed(f"{quoted(text)} is not on the map, whose {called} run from A1 to {last}.")


# Sets


def gather(cells: Iterable[int]) -> int:
    return reduce(or_, map(lshift, repeat(1), cells), 0)


def holds(cells: int, cell: int) -> bool:
    return bool(cells >> cell & 1)


def first(cells: int) -> int:
    return (cells & -cells).bit_length() - 1


def members(cells: int) -> Iterator[int]:
    for row, bits in enumerate(split_rows(cells, cells.bit_length() // STRIDE + 1)):
        while bits:
            yield row * STRIDE + first(bits)
            bits &= bits - 1


def shifted(cells: int, by: int) -> int:
    return cells << by if by > 0 else cells >> -by


def split_rows(cells: int, rows: int) -> list[int]:
    return [cells >> row * STRIDE & _ROW for row in range(rows)]


def join_rows(rows: Iterable[int]) -> int:
    return int.from_bytes(b"".join(row.to_bytes(STRIDE // 8, "little") for row in rows), "little")


def rectangle(left: int, top: int, right: int, bottom: int) -> int:
    """With its corners, and without what lies off any map."""
    left, top, right, bottom = max(0, left), max(0, top), min(LARGEST, right), min(LARGEST, bottom)
    row = max(0, (1 << right + 1) - (1 << left)).to_bytes(STRIDE // 8, "little")
    return int.from_bytes(row * (bottom - top + 1), "little") << top * STRIDE


def extent(cells: int) -> Place:
    """The columns and rows of the least map that holds them."""
    rows = max(0, cells.bit_length() - 1) // STRIDE + 1
    return max(1, reduce(or_, split_rows(cells, rows)).bit_length()), rows


def as_text(cells: int, rows: int) -> str:
    """For a save. Its length is fixed, so that a change to it is stored as a small one."""
    return f"{cells:0{rows * STRIDE // 4}x}"


@lru_cache(maxsize=64)
def from_text(text: str | None) -> int:
    return int(text or "0", 16)
