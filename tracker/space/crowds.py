"""Finding the nearest of a great many, without measuring the way to each."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from tracker.space import cells

T = TypeVar("T")
_RADII = range(2 * cells.LARGEST)


def outward(
    crowd: Sequence[T], places: tuple[int, ...], disc: Callable[[int], int], among: int = -1
) -> Iterator[T]:
    """Those whose places are `among` these cells, nearest first and then as listed.

    `disc` gives the cells within a radius.
    """
    held, by_cell = _index(places)
    left = held & among
    first = bisect_left(_RADII, True, key=lambda radius: bool(left & disc(radius))) if left else 0
    for radius in _RADII[first:]:
        if not left:
            return
        left ^= (ring := left & disc(radius))
        for index in sorted(each for cell in cells.members(ring) for each in by_cell[cell]):
            yield crowd[index]


@lru_cache(maxsize=8)  # one side stands still while another acts
def _index(places: tuple[int, ...]) -> tuple[int, dict[int, list[int]]]:
    by_cell = defaultdict(list)
    for index, cell in enumerate(places):
        by_cell[cell].append(index)
    return cells.gather(by_cell), by_cell
