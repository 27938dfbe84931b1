"""Exact chances, found by running the rules' own code over every way the dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import groupby, product
from typing import NamedTuple, TypeVar, Unpack

from tracker.engine.questions import Ask, Roll
from tracker.engine.state import AnyFight
from tracker.engine.table import Asking, RollTerms, Table
from tracker.engine.table.logbook import Referee

T = TypeVar("T", bound=Hashable)
MOST_TRIALS = 5_000


class Band(NamedTuple):
    outcome: str
    faces: str  # such as `1–5`; totals, for several dice
    chance: Fraction


class TooManyOutcomes(Exception):
    """There are more ways for the dice to fall than are worth the wait."""


@dataclass(frozen=True)
class Reckoning:
    """A judge of dice that are not simply added up. It is given the faces that have fallen."""

    bands: Callable[[tuple[int, ...]], list[Band]]

    def __call__(self, total: int) -> str:
        raise TypeError("A total does not settle this roll.")


def bands(roll: Roll) -> list[Band]:
    """Each outcome of a waiting roll, lowest faces first."""
    if roll.judge is None:
        return []
    if isinstance(roll.judge, Reckoning):
        return roll.judge.bands(roll.given)
    count, known = (1, 0) if roll.each else (roll.count, sum(roll.given))
    ways = totals(count, roll.sides)
    spans: dict[str, list[str]] = defaultdict(list)
    weights: Counter[str] = Counter()
    outcomes = {total: roll.judge(total + known) for total in ways}
    for outcome, run in groupby(ways, outcomes.__getitem__):
        span = list(run)
        spans[outcome].append(f"{span[0]}–{span[-1]}" if span[1:] else str(span[0]))
        weights[outcome] += sum(ways[total] for total in span)
    return [
        Band(outcome, ",".join(spans[outcome]), Fraction(weight, roll.sides**count))
        for outcome, weight in weights.items()
    ]


@cache
def totals(count: int, sides: int) -> dict[int, int]:
    """The number of ways to throw each total."""
    ways = Counter({0: 1})
    for _ in range(count):
        before, ways = ways, Counter()
        for (total, weight), face in product(before.items(), range(1, sides + 1)):
            ways[total + face] += weight
    return dict(sorted(ways.items()))


def chances(
    rules: Referee, fight: AnyFight, play: Callable[[Table], T], most: int = MOST_TRIALS
) -> dict[T, Fraction]:
    """The chance of each result of `play`, which must change only copies of its own."""
    found: dict[T, Fraction] = defaultdict(Fraction)
    paths: list[tuple[int, ...]] = [()]
    for _ in range(most):
        trial = _Trial(rules, fight, paths.pop(), paths)
        result = play(trial)
        found[result] += Fraction(trial.ways, trial.out_of)
        if not paths:
            return dict(found)
    raise TooManyOutcomes


class _Trial(Table):
    """Follows one path through the dice, and notes the forks that it passes for later trials."""

    mode = "trial"

    def __init__(
        self, rules: Referee, fight: AnyFight, path: tuple[int, ...], forks: list[tuple[int, ...]]
    ) -> None:
        super().__init__(rules, fight, logging=False)
        self._path, self._forks, self._step = path, forks, 0
        self.ways = self.out_of = 1

    def draw(self, weights: Sequence[int]) -> int:
        if self._step == len(self._path):
            first, *others = (index for index, weight in enumerate(weights) if weight)
            self._forks += [(*self._path, index) for index in reversed(others)]
            self._path += (first,)
        index = self._path[self._step]
        self._step += 1
        self.ways *= weights[index]
        self.out_of *= sum(weights)
        return index

    def dice(self, ask: Ask, count: int, prompt: Asking, **terms: Unpack[RollTerms]) -> list[int]:
        faces = range(1, (terms.get("sides") or ask.sides or 6) + 1)
        groups: dict[object, list[int]] = defaultdict(list)
        coarse = terms.get("coarse") and (count == 1 or terms.get("each"))
        for face in faces:
            groups[terms["judge"](face) if coarse else face].append(face)
        kinds = list(groups.values())
        return [kinds[self.draw(list(map(len, kinds)))][0] for _ in range(count)]

    def record(self, **facts: object) -> None:
        """A trial leaves no trace on the fight."""
