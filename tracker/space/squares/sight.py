"""What can be seen from a square.

Sight runs between the squares' centres. A line through a corner may pass on either side of it, so
each of two squares sees the other or neither does.

Row by row away from the viewer, the directions that are still lit are kept as ranges of slopes,
and each wall takes its own out of them. Lengths are in half squares, so that a slope is one
division of whole numbers, and walls that meet leave no gap.
"""

from collections.abc import Iterator, Sequence
from math import ceil, floor

from tracker.space.cells import join_rows, place

_SLACK = 1e-9
_Lit = list[tuple[float, float]]


def view(square: int, north: Sequence[int], west: Sequence[int]) -> int:
    """`north` and `west` hold, for each row, the squares whose edge on that side stops sight.

    They must close the map all round.
    """
    (x, y), seen = place(square), [0] * len(west)
    beyond = west[y] >> x + 1
    left, right = (west[y] % (2 << x)).bit_length() - 1, x + (beyond & -beyond).bit_length()
    seen[y] = (1 << right) - (1 << left)
    for way in (1, -1):
        lit: _Lit = [(2 * (left - x) - 1, 2 * (right - x) - 1)]
        depth = 1
        while lit := _past(lit, north[y + way * depth + (way < 0)], x, 2 * depth - 1):
            row = y + way * depth
            lit = _past(lit, west[row], x, 2 * depth - 1, 2 * depth)
            for low, high in lit:
                first, last = ceil(low * depth - _SLACK), floor(high * depth + _SLACK)
                seen[row] |= (1 << x + last + 1) - (1 << x + first)
            lit = _past(lit, west[row], x, 2 * depth, 2 * depth + 1)
            depth += 1
    return join_rows(seen)


def _past(lit: _Lit, walls: int, x: int, near: int, far: int = 0) -> _Lit:
    """What stays lit past walls that lie across the view, or with `far` run away from it."""
    left = []
    for low, high in lit:
        ends = low * near, low * (far or near), high * near, high * (far or near)
        for column in _between(walls, x + floor(min(ends) / 2), x + ceil(max(ends) / 2) + 1):
            edge = 2 * (column - x) - 1
            start, end = sorted((edge / near, edge / far if far else (edge + 2) / near))
            if low < min(start, high):
                left.append((low, min(start, high)))
            low = max(low, end)
        if low < high:
            left.append((low, high))
    return left


def _between(walls: int, first: int, last: int) -> Iterator[int]:
    walls &= (2 << last) - (1 << max(0, first))
    while walls:
        yield (walls & -walls).bit_length() - 1
        walls &= walls - 1
