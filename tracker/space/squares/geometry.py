"""Distance and direction among squares. A diagonal counts as one."""

from typing import Literal, get_args

from tracker.engine.meanings import Place
from tracker.space.cells import STRIDE, place, rectangle

Facing = Literal["n", "e", "s", "w"]
FACINGS: tuple[Facing, ...] = get_args(Facing)
COMPASS = {"n": "north", "e": "east", "s": "south", "w": "west"}
# Clockwise from north, so that facing `f` looks along `BEARINGS[2 * f]`.
BEARINGS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
OFFSETS = tuple(y * STRIDE + x for x, y in BEARINGS)
SIDES: dict[Facing, Place] = dict(zip(FACINGS, BEARINGS[::2], strict=True))


def gap(one: int, other: int) -> Place:
    return other % STRIDE - one % STRIDE, other // STRIDE - one // STRIDE


def distance(one: int, other: int) -> int:
    x, y = gap(one, other)
    return max(abs(x), abs(y))


def within(centre: int, radius: int) -> int:
    x, y = place(centre)
    return rectangle(x - radius, y - radius, x + radius, y + radius)


def ahead(start: int, facing: Facing, square: int) -> int:
    """How far in front of one that faces that way a square lies."""
    (x, y), (out_x, out_y) = gap(start, square), SIDES[facing]
    return x * out_x + y * out_y


def toward(start: int, square: int) -> Facing:
    return max(FACINGS, key=lambda facing: ahead(start, facing, square))


def quarter_turns(one: Facing, other: Facing) -> int:
    return (0, 1, 2, 1)[FACINGS.index(other) - FACINGS.index(one)]


def is_along(start: int, aim: int, square: int, *, fanning: bool) -> bool:
    """On the line from `start` through `aim`; or in a cone, which is as wide as it is long."""
    (out_x, out_y), (x, y) = gap(start, aim), gap(start, square)
    along, across = x * out_x + y * out_y, abs(x * out_y - y * out_x)  # both times the aim's length
    return along > 0 and (2 * across <= along if fanning else 4 * across**2 <= out_x**2 + out_y**2)
