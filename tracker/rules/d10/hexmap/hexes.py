"""Hex geometry. Every second row, from the second, lies half a hex to the right.

A hex is one number, so that a set of hexes is the bits of an integer.
"""

from collections.abc import Iterator
from functools import lru_cache
from string import ascii_uppercase

from tracker.engine.meanings import Place

STRIDE = 64  # more than the widest map's columns
_DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
_SLACK = 1e-9


def number(place: Place) -> int:
    return place[1] * STRIDE + place[0]


def place(hex_: int) -> Place:
    return hex_ % STRIDE, hex_ // STRIDE


def column_name(column: int) -> str:
    lap, letter = divmod(column, 26)
    return (column_name(lap - 1) if lap else "") + ascii_uppercase[letter]


def place_name(at: Place) -> str:
    return f"{column_name(at[0])}{at[1] + 1}"


def name(hex_: int) -> str:
    return place_name(place(hex_))


def members(hexes: int) -> Iterator[int]:
    while hexes:
        lowest = hexes & -hexes
        yield lowest.bit_length() - 1
        hexes ^= lowest


def holds(hexes: int, hex_: int) -> bool:
    return bool(hexes >> hex_ & 1)


def _axial(hex_: int) -> tuple[int, int]:
    row, column = divmod(hex_, STRIDE)
    return column - row // 2, row


def _from_axial(q: int, row: int) -> int | None:
    column = q + row // 2
    return row * STRIDE + column if row >= 0 and 0 <= column < STRIDE else None


def distance(one: int, other: int) -> int:
    (q, r), (to_q, to_r) = _axial(one), _axial(other)
    return max(abs(to_q - q), abs(to_r - r), abs(to_q - q + to_r - r))


def neighbours(hex_: int) -> list[int]:
    q, r = _axial(hex_)
    return [each for dq, dr in _DIRECTIONS if (each := _from_axial(q + dq, r + dr)) is not None]


@lru_cache(maxsize=4096)
def disc(centre: int, radius: int) -> int:
    """The hexes within `radius`."""
    (q, r), found = _axial(centre), 0
    for row in range(max(0, r - radius), min(STRIDE, r + radius + 1)):
        first = max(0, q + max(-radius, r - row - radius) + row // 2)
        last = min(STRIDE - 1, q + min(radius, r - row + radius) + row // 2)
        if first <= last:
            found |= (1 << last - first + 1) - 1 << row * STRIDE + first
    return found


def in_view(centre: int, obstacles: int, columns: int, rows: int, radius: int) -> int:
    """The hexes within `radius` to which no obstacle lies on the straight line.

    A line along an edge may pass on either side. In each sixth of the view, a direction is a share
    of the way along a ring, and each obstacle shades its own share of all the rings beyond.
    """
    (q, r), found = _axial(centre), 1 << centre
    for sixth, (out_q, out_r) in enumerate(_DIRECTIONS):
        (along_q, along_r), lit = _DIRECTIONS[sixth - 4], [(0.0, 1.0)]
        for ring in range(1, radius + 1):
            arcs, lit = [(start, end) for start, end in lit if end - start > _SLACK], []
            for start, end in arcs:
                first, last = start * ring - _SLACK, end * ring + _SLACK
                for index in range(round(first), round(last) + 1):
                    row = r + out_r * ring + along_r * index
                    column = q + out_q * ring + along_q * index + row // 2
                    bit = 1 << row * STRIDE + column if row >= 0 and 0 <= column < columns else 0
                    found |= bit if first <= index <= last and row < rows else 0
                    # A line down the map's ragged side may stray one hex beyond it.
                    if obstacles & bit or not (0 <= row < rows and -1 <= column <= columns):
                        lit.append((start, (index - 0.5) / ring))
                        start = max(start, (index + 0.5) / ring)
                lit.append((start, end))
    return found
