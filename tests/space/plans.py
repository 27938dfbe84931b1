"""Random plans, and their geometry worked out the slow and obvious way."""

from fractions import Fraction

from tracker.space.drawing import SQUARES, Sketch, spot_of


def random_sketch(chance, columns, rows, walls=0.25):
    sketch = Sketch(SQUARES, columns, rows)
    for y, line in enumerate(sketch.marks):
        for x in range(len(line)):
            if x % 2 and y % 2:
                line[x] = chance.choice("#_~" + "." * 20)
            elif (x + y) % 2 and chance.random() < walls:
                sketch.rule((x, y), chance.choice("----DIHdih"))
    return sketch


def places(sketch):
    return [(x, y) for y in range(sketch.rows) for x in range(sketch.columns)]


def ground(sketch, at):
    inside = 0 <= at[0] < sketch.columns and 0 <= at[1] < sketch.rows
    return sketch.mark(spot_of(at)) if inside else "#"


def edge(sketch, one, other):
    return sketch.mark(spot_of(one, (other[0] - one[0], other[1] - one[1])))


def in_sight(sketch, one, other):
    """Walk the line square by square. At a corner, go always left of it, or always right."""
    steps = [abs(b - a) for a, b in zip(one, other, strict=True)]
    ways = [(b > a) - (b < a) for a, b in zip(one, other, strict=True)]

    def clear(first):
        crossings = sorted(
            (Fraction(2 * n + 1, 2 * steps[axis]), axis != first, axis)
            for axis in (0, 1)
            for n in range(steps[axis])
        )
        here = one
        for *_, axis in crossings:
            there = here[0] + ways[0] * (axis == 0), here[1] + ways[1] * axis
            if edge(sketch, here, there) in "-|DIH" or "#" in (
                ground(sketch, e) for e in (here, there)
            ):
                return False
            here = there
        return True

    return clear(0) or clear(1)
