"""Throwing a formula's dice at a table, and the odds before they fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import groupby, product
from math import prod

from tracker.effects.scene import Scene, Stop
from tracker.engine.odds import Band, Reckoning, TooManyOutcomes
from tracker.engine.questions import Ask, Prompt
from tracker.engine.state import Unit
from tracker.engine.text import signed
from tracker.rules.written.dice.formulas import Cast
from tracker.rules.written.dice.handfuls import Die, Handful, ways

Fallen = Sequence[Sequence[Die]]  # each handful's dice
Judge = Callable[[Fallen], str]
_MOST_THROWS = 4_000


def throw(
    scene: Scene,
    cast: Cast,
    ask: Ask,
    prompt: Callable[[Fallen], Prompt],
    *,
    facts: tuple[str, ...] = (),
    alike: Callable[[Fallen], Hashable] | None = None,
    unasked: bool = False,
    against: Unit | None = None,
) -> Fallen:
    """`prompt` is given the handfuls that have fallen. Odds need try one throw of those `alike`."""
    table = scene.table
    if not cast.dice:
        return []
    if table.mode == "glance":
        raise Stop
    if table.mode == "trial":
        kinds: dict[Hashable, tuple[Fallen, int]] = {}
        for fallen, weight in _throws(cast.dice, facts):
            first, so_far = kinds.get(key := alike(fallen) if alike else fallen, (fallen, 0))
            kinds[key] = first, so_far + weight
        throws, weights = zip(*kinds.values(), strict=True)
        found: Fallen = throws[table.draw(weights)]
        return found
    fallen_: list[Sequence[Die]] = []

    def faces(count: int, sides: int, asking: Callable[[], Prompt]) -> list[int]:
        by = table.rolls_against(scene.it, against) if against else scene.it
        return table.dice(ask, count, asking, sides=sides, unasked=unasked, by=by)

    for handful in cast.dice:
        dice: list[Die] = [*zip(faces(handful.thrown, handful.sides, lambda: prompt(fallen_)))]
        while handful.exploding and (again := handful.exploded(dice)):
            more = faces(len(again), handful.sides, lambda: _exploding(prompt(fallen_)))
            for index, face in zip(again, more, strict=True):
                dice[index] += (face,)
        fallen_.append(dice)
    return fallen_


def _exploding(first: Prompt) -> Prompt:
    return Prompt(f"Exploding. {first.text}", told=first.told)


def _throws(
    dice: Sequence[Handful], facts: tuple[str, ...], given: tuple[int, ...] = ()
) -> Iterator[tuple[Fallen, int]]:
    """Facts, and the faces that are given, are of the first handful."""
    each = [ways(dice[0], facts, given), *map(ways, dice[1:])]
    if prod(map(len, each)) > _MOST_THROWS:
        raise TooManyOutcomes
    for throws in product(*each):
        yield tuple(fallen for fallen, _ in throws), prod(weight for _, weight in throws)


def reckoning(
    cast: Cast, fallen: Fallen, judge: Judge, facts: tuple[str, ...], *, own_faces: bool
) -> Reckoning | None:
    """The odds of what is still to be thrown, unless it can fall in too many ways.

    With `own_faces`, each outcome lists those of the handful in hand, and not the sum of all.
    """
    rest, facts = cast.dice[len(fallen) :], () if fallen else facts

    @cache
    def bands(given: tuple[int, ...]) -> list[Band]:
        naturals: dict[str, set[int]] = defaultdict(set)
        weights: dict[str, int] = defaultdict(int)
        for throws, weight in _throws(rest, facts, given):
            outcome = judge(whole := [*fallen, *throws])
            naturals[outcome].add(rest[0].total(throws[0]) if own_faces else cast.natural(whole))
            weights[outcome] += weight
        return [
            Band(
                outcome,
                _spans(naturals[outcome]),
                Fraction(weights[outcome], sum(weights.values())),
            )
            for outcome in sorted(naturals, key=lambda each: sorted(naturals[each]))
        ]

    try:
        bands(())
    except TooManyOutcomes:
        return None
    return Reckoning(bands)


def _spans(numbers: set[int]) -> str:
    """From the first to the last, if gaps would make it long."""
    runs = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    spans = [[number for _, number in run] for _, run in runs]
    spans = [sorted(numbers)] if spans[2:] else spans
    ends = ([signed(each).lstrip("+") for each in sorted({s[0], s[-1]})] for s in spans)
    return ",".join(map("–".join, ends))
