import random

import pytest

from tests.space.plans import in_sight, places, random_sketch
from tracker.space import cells
from tracker.space.drawing import SQUARES
from tracker.space.squares.plan import plan_of


@pytest.mark.parametrize("walls", [0.05, 0.15, 0.4])
def test_sight_is_that_of_the_line_between_centres_and_the_same_both_ways(walls):
    chance, outcomes = random.Random(walls), set()
    for _ in range(6):
        sketch = random_sketch(chance, chance.randint(1, 9), chance.randint(1, 8), walls)
        plan = plan_of(sketch.text)
        for one in places(sketch):
            for other in places(sketch):
                sees = plan.sees(cells.number(one), cells.number(other))
                assert sees == in_sight(sketch, one, other), (sketch.text, one, other)
                assert sees == plan.sees(cells.number(other), cells.number(one))
                outcomes.add(sees)
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    ("rows", "sees"), [(".#\n..\n", True), (".#\n#.\n", False), ("._\n_.\n", True)]
)
def test_a_line_passes_one_corner_but_not_between_two(rows, sees):
    plan = plan_of(SQUARES.read(rows))
    assert plan.sees(plan.find("A1"), plan.find("B2")) == sees


def test_the_largest_open_map_is_all_in_view():
    plan = plan_of(SQUARES.read(("." * 200 + "\n") * 200))
    assert plan.view(plan.find("GR200")) == plan.view(plan.find("CC77")) == plan.everywhere
