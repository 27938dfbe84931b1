"""Hex geometry. Every second row, from the second, lies half a hex to the right.

A hex is one number, so that a set of hexes is the bits of an integer.
"""

from collections.abc import Iterator
from functools import lru_cache
from string import ascii_uppercase

from tracker.engine.meanings import Place

STRIDE = 64  # more than the widest map's columns
_DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
_NUDGE = 1e-6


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


def in_sight(one: int, other: int, obstacles: int) -> bool:
    """Whether no obstacle lies between. A line along an edge may pass on either side."""
    first, last = sorted((one, other))
    (q, r), (to_q, to_r) = _axial(first), _axial(last)
    left, right = _lines(to_q - q, to_r - r, r % 2)
    obstacles = obstacles << STRIDE >> first
    return not (obstacles & left and obstacles & right)


@lru_cache(maxsize=16384)
def _lines(across: int, down: int, parity: int) -> tuple[int, int]:
    """The hexes between a line's ends, by either side of any edge that it follows.

    They are numbered from a row above its first end, since it may set out leftward.
    """
    steps, found = max(abs(across), down, abs(across + down)), []
    for nudge in (_NUDGE, -_NUDGE):
        line = 0
        for step in range(1, steps):
            q, r = _nearest(across * step / steps + nudge, down * step / steps + 2 * nudge)
            line |= 1 << (r + 1) * STRIDE + q + (r + parity) // 2
        found.append(line)
    return found[0], found[1]


def _nearest(q: float, r: float) -> tuple[int, int]:
    whole_q, whole_r, whole_s = round(q), round(r), round(-q - r)
    off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s + q + r)
    if off_q > off_r and off_q > off_s:
        return -whole_r - whole_s, whole_r
    return whole_q, -whole_q - whole_s if off_r > off_s else whole_r
