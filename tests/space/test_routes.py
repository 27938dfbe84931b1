import heapq
import random
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest

from tests.space.plans import edge, ground, places, random_sketch
from tracker.space import cells
from tracker.space.squares.geometry import BEARINGS, FACINGS
from tracker.space.squares.plan import plan_of
from tracker.space.squares.routes import Gait, Pace, Routes


def with_facing(scale):
    paces = [("ahead", (7, 0, 1), 1, 3), ("aside", (2, 6), 2, 3), ("back", (3, 4, 5), 1, 1)]
    return Gait(
        [Pace(*pace, metres / Fraction(scale)) for *pace, metres in paces],
        {"d": 1, "i": 2, "h": 3},
        1,
    )


def toll(sketch, gait, here, there):
    """None if the step cannot be taken."""
    corners = {here, there, (here[0], there[1]), (there[0], here[1])}
    if any(ground(sketch, each) in "#_" for each in corners):
        return None
    if len(corners) == 2:
        return {" ": 0, **gait.tolls}.get(edge(sketch, here, there))
    sides = [(end, side) for end in (here, there) for side in corners - {here, there}]
    return 0 if all(edge(sketch, *each) == " " for each in sides) else None


def cheapest(sketch, gait, start, facing, blocked, budget):
    """Tries every count of every kind of step, and prices the counts only as wholes."""
    queue, seen, best = [(0, 0, start, facing, (0,) * len(gait.paces))], set(), {}
    while queue:
        cost, extra, here, facing, counts = heapq.heappop(queue)
        if cost > budget or (here, facing, counts) in seen:
            continue
        seen.add((here, facing, counts))
        best.setdefault(here, cost)
        for way in (1, 3) if gait.turn else ():
            heapq.heappush(
                queue, (cost + gait.turn, extra + gait.turn, here, (facing + way) % 4, counts)
            )
        for index, pace in enumerate(gait.paces):
            more = tuple(n + (at == index) for at, n in enumerate(counts))
            price = sum(map(Pace.cost, gait.paces, more)) + extra
            for x, y in (BEARINGS[(2 * facing + each) % 8] for each in pace.bearings):
                there = here[0] + x, here[1] + y
                if there != blocked and (due := toll(sketch, gait, here, there)) is not None:
                    heapq.heappush(queue, (price + due, extra + due, there, facing, more))
    return best


@pytest.mark.parametrize(
    "gait", [Gait(), *map(with_facing, ["1.5", "1", "1.52", "5"])], ids=range(5)
)
def test_a_route_is_the_cheapest_there_is_and_can_be_walked(gait):
    chance, budget, longest = random.Random(3), 7, 0
    for _ in range(10):
        sketch, facing = random_sketch(chance, 5, 4, 0.2), chance.randrange(4)
        start, blocked = chance.sample(
            [at for at in places(sketch) if ground(sketch, at) == "."], 2
        )
        routes = Routes(
            plan_of(sketch.text),
            cells.number(start),
            gait,
            FACINGS[facing],
            1 << cells.number(blocked),
        )
        best = cheapest(sketch, gait, start, facing, blocked, budget)
        for at, cost in best.items():
            route = routes.to(cells.number(at))
            way = [start, *map(cells.place, route.squares)]
            tolls = [toll(sketch, gait, *step) for step in pairwise(way)]
            paid = sum(pace.cost(route.steps[pace.name]) for pace in gait.paces)
            assert route.cost == cost == paid + sum(tolls) + route.turns * gait.turn, sketch.text
            assert (way[-1], blocked in way, Counter(route.steps).total()) == (
                at,
                False,
                len(tolls),
            )
            longest = max(longest, len(tolls))
        assert set(map(cells.place, cells.members(routes.reach(budget)))) == best.keys()
    assert longest >= 3
