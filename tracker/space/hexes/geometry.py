"""Hex geometry. Every second row, from the second, lies half a hex to the right."""

from functools import lru_cache

from tracker.space.cells import LARGEST, STRIDE, join_rows, split_rows

_DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
_SLACK = 1e-9


def _axial(hex_: int) -> tuple[int, int]:
    row, column = divmod(hex_, STRIDE)
    return column - row // 2, row


def _from_axial(q: int, row: int) -> int | None:
    column = q + row // 2
    return row * STRIDE + column if row >= 0 and 0 <= column < STRIDE else None


@lru_cache(maxsize=16_384)
def distance(one: int, other: int) -> int:
    (q, r), (to_q, to_r) = _axial(one), _axial(other)
    return max(abs(to_q - q), abs(to_r - r), abs(to_q - q + to_r - r))


@lru_cache(maxsize=4096)
def neighbours(hex_: int) -> list[int]:
    q, r = _axial(hex_)
    return [each for dq, dr in _DIRECTIONS if (each := _from_axial(q + dq, r + dr)) is not None]


@lru_cache(maxsize=1024)
def disc(centre: int, radius: int) -> int:
    """The hexes within `radius`."""
    (q, r), rows = _axial(centre), []
    for row in range(top := max(0, r - radius), min(LARGEST, r + radius + 1)):
        first = max(0, q + max(-radius, r - row - radius) + row // 2)
        last = min(LARGEST - 1, q + min(radius, r - row + radius) + row // 2)
        rows.append((2 << last) - (1 << first))
    return join_rows(rows) << top * STRIDE


@lru_cache(maxsize=512)
def in_view(centre: int, obstacles: int, columns: int, rows: int, radius: int) -> int:
    """The hexes within `radius` to which no obstacle lies on the straight line.

    A line along an edge may pass on either side. In each sixth of the view, a direction is a share
    of the way along a ring, and each obstacle shades its own share of all the rings beyond.
    """
    (q, r), found, blocked = _axial(centre), [0] * rows, split_rows(obstacles, rows)
    for sixth, (out_q, out_r) in enumerate(_DIRECTIONS):
        (along_q, along_r), lit = _DIRECTIONS[sixth - 4], [(0.0, 1.0)]
        for ring in range(1, radius + 1):
            arcs, lit = [(start, end) for start, end in lit if end - start > _SLACK], []
            for start, end in arcs:
                first, last = start * ring - _SLACK, end * ring + _SLACK
                for index in range(round(first), round(last) + 1):
                    row = r + out_r * ring + along_r * index
                    column = q + out_q * ring + along_q * index + row // 2
                    if 0 <= row < rows and 0 <= column < columns:
                        found[row] |= (first <= index <= last) << column
                        shades = bool(blocked[row] >> column & 1)
                    else:  # a line down the map's ragged side may stray one hex beyond it
                        shades = not (0 <= row < rows and -1 <= column <= columns)
                    if shades:
                        lit.append((start, (index - 0.5) / ring))
                        start = max(start, (index + 0.5) / ring)
                lit.append((start, end))
    return join_rows(found) | 1 << centre
