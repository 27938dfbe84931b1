"""The cheapest way from one square to the others, at a game's own prices.

A price buys a stretch of several squares, so what a step costs depends on what is left of the
stretch before. That and the facing are a walker's state. All the squares that are reached in one
state at one cost move on together, as the bits of an integer.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import ceil, inf
from typing import NamedTuple

from tracker.space import cells
from tracker.space.squares.geometry import FACINGS, OFFSETS, Facing, gap
from tracker.space.squares.plan import AJAR, Plan

ANY_WAY = range(8)


class Pace(NamedTuple):
    """One kind of step."""

    name: str
    bearings: Sequence[int]  # in eighths, clockwise from the facing
    price: int  # of a stretch, or of any part of one
    stretch: Fraction  # in squares

    def cost(self, squares: int) -> int:
        return self.price * ceil(squares / self.stretch)


class Gait(NamedTuple):
    paces: Sequence[Pace] = (Pace("", ANY_WAY, 1, Fraction(1)),)
    tolls: Mapping[str, int] = dict.fromkeys(AJAR, 0)  # by their marks, the doors that let it by
    turn: int = 0  # the price of a quarter turn. With none, it never turns.


class Route(NamedTuple):
    cost: int
    squares: list[int]  # without the first
    facing: Facing  # at its end
    steps: Counter[str]  # by pace
    turns: int
    doors: list[str]  # their marks


class _State(NamedTuple):
    facing: int
    left: tuple[int, ...]  # of each pace's stretch; a step uses up its denominator


class _Move(NamedTuple):
    before: _State
    after: _State
    cost: int
    origins: int = -1
    offset: int = 0  # none, for a turn
    pace: str = ""
    door: str = ""


class Routes:
    """It searches only as far as the questions that it is asked."""

    def __init__(
        self, plan: Plan, start: int, gait: Gait, facing: Facing = "n", blocked: int = 0
    ) -> None:
        self._plan, self._start, self._gait = plan, start, gait
        self._open = plan.everywhere & ~blocked | 1 << start
        first = _State(FACINGS.index(facing), (0,) * len(gait.paces))
        self._due: dict[int, dict[_State, int]] = defaultdict(dict, {0: {first: 1 << start}})
        self._levels: dict[int, dict[_State, int]] = {}  # by cost, the squares first so reached
        self._within: dict[int, int] = {}  # by cost, all the squares reached for that or less
        self._seen: dict[_State, int] = defaultdict(int)
        self._out: dict[_State, list[_Move]] = {}
        self._in: dict[_State, list[_Move]] = defaultdict(list)
        # No state is worth more than this, so a square reached so much sooner needs no other.
        self._most_gain = sum(pace.price for pace in gait.paces) + 2 * gait.turn

    def reach(self, budget: float = inf) -> int:
        while self._due and min(self._due) <= budget:
            self._advance()
        return self._reached(budget)

    def nearest(self, squares: int, budget: float = inf) -> int | None:
        cost = self._cost_of(squares, budget)
        return None if cost is None else cells.first(self._within[cost] & squares)

    def to(self, square: int) -> Route | None:
        return self.to_nearest(1 << square)

    def to_nearest(self, squares: int) -> Route | None:
        """Of the cheapest routes, one with the fewest steps and turns."""
        if (cost := self._cost_of(squares, inf)) is None:
            return None
        square = cells.first(self._within[cost] & squares)
        ends = (state for state, found in self._levels[cost].items() if cells.holds(found, square))
        routes = (self._back_from(square, state, cost) for state in ends)
        return min(routes, key=lambda each: (len(each.squares), each.turns))

    def _cost_of(self, squares: int, budget: float) -> int | None:
        while not self._reached(budget) & squares and self._due and min(self._due) <= budget:
            self._advance()
        costs = (cost for cost, found in self._within.items() if cost <= budget and found & squares)
        return next(costs, None)

    def _reached(self, cost: float) -> int:
        return next((found for each, found in reversed(self._within.items()) if each <= cost), 0)

    def _advance(self) -> None:
        cost = min(self._due)
        due, level = self._due[cost], self._levels.setdefault(cost, {})
        worthwhile, found = self._open & ~self._reached(cost - self._most_gain), self._reached(cost)
        while due:
            state, squares = due.popitem()
            if squares := squares & worthwhile & ~self._seen[state]:
                self._seen[state] |= squares
                level[state], found = level.get(state, 0) | squares, found | squares
                for move in self._moves(state):
                    if moved := cells.shifted(squares & move.origins, move.offset):
                        later = self._due[cost + move.cost]
                        later[move.after] = later.get(move.after, 0) | moved
        del self._due[cost]
        self._within[cost] = found

    def _moves(self, state: _State) -> list[_Move]:
        if state not in self._out:
            self._out[state] = [*self._turns(state), *self._steps(state)]
            for move in self._out[state]:
                self._in[move.after].append(move)
        return self._out[state]

    def _turns(self, state: _State) -> Iterator[_Move]:
        for way in (1, -1) if self._gait.turn else ():
            yield _Move(state, state._replace(facing=(state.facing + way) % 4), self._gait.turn)

    def _steps(self, state: _State) -> Iterator[_Move]:
        for index, pace in enumerate(self._gait.paces):
            owed, left = divmod(
                state.left[index] - pace.stretch.denominator, pace.stretch.numerator
            )
            after = state._replace(left=(*state.left[:index], left, *state.left[index + 1 :]))
            cost = -owed * pace.price
            for bearing in ((2 * state.facing + each) % 8 for each in pace.bearings):
                offset = OFFSETS[bearing]
                yield _Move(state, after, cost, self._plan.exits[bearing], offset, pace.name)
                for door, toll in () if bearing % 2 else self._gait.tolls.items():
                    if origins := self._plan.crossings(door)[bearing // 2]:
                        yield _Move(state, after, cost + toll, origins, offset, pace.name, door)

    def _back_from(self, square: int, state: _State, cost: int) -> Route:
        facing, total, squares, moves = FACINGS[state.facing], cost, [], []
        while cost:
            move = self._move_into(square, state, cost)
            moves.append(move)
            squares += [square] if move.offset else []
            square, state, cost = square - move.offset, move.before, cost - move.cost
        steps = Counter(move.pace for move in reversed(moves) if move.offset)
        doors = [move.door for move in reversed(moves) if move.door]
        return Route(total, squares[::-1], facing, steps, len(moves) - len(squares), doors)

    def _move_into(self, square: int, state: _State, cost: int) -> _Move:
        """Of those that could have led here, the one from nearest the start: it looks straight."""

        def led_here(move: _Move) -> bool:
            origins = self._levels.get(cost - move.cost, {}).get(move.before, 0) & move.origins
            return square >= move.offset and cells.holds(origins, square - move.offset)

        def remoteness(move: _Move) -> int:
            return sum(each**2 for each in gap(self._start, square - move.offset))

        return min(filter(led_here, self._in[state]), key=remoteness)
