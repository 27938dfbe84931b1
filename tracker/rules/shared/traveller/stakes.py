"""The exact chance that an attack leaves its target unconscious, seriously wounded or dead.

A burst of 4D can fall in over a million ways, but leaves only a few hundred different bodies. So
the wound rule's own steps are applied to a tally of bodies, a die at a time. Which stat is which
makes no difference to the end, so each body is kept sorted, and the tally is smaller still.
"""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial, reduce
from itertools import product

from tracker.engine.dice import Dice
from tracker.engine.moments import Attempt, Rolled
from tracker.engine.odds import totals
from tracker.engine.questions import Stakes
from tracker.engine.table import Table
from tracker.rules.shared.traveller.character import Body, Character
from tracker.rules.shared.traveller.notation import PHYSICAL
from tracker.rules.shared.traveller.throws import ways
from tracker.rules.shared.traveller.wounds import modified, points_of, take

_MOST_PIPS = 48  # of all the dice together; past 8D the bar shows only the chance to hit
_MOST_THROWS = 6**5  # of the damage dice, where traits change what they come to


def stakes(
    target: Character, dice: Dice, attempt: Attempt, judge: Callable[[int], Rolled], shots: int
) -> Stakes | None:
    """For wounds placed by default."""
    if shots * dice.number * dice.sides > _MOST_PIPS:
        return None
    body, full = _sorted(target.body), _sorted(target.full)
    if attempt.meddles():
        foreseeable = shots == 1 and dice.sides**dice.number <= _MOST_THROWS
        return (
            Stakes(target.name, partial(_meddled, body, full, dice, attempt, judge))
            if foreseeable
            else None
        )
    hitting = ways(lambda natural: judge(natural).success)

    def fate(table: Table) -> str:
        hits = sum(table.draw([36 - hitting, hitting]) for _ in range(shots))
        ends = _ends(body, full, dice, hits)
        return list(ends)[table.draw(list(ends.values()))]

    return Stakes(target.name if shots == 1 else "Whole burst", fate)


def _meddled(
    body: Body,
    full: Body,
    dice: Dice,
    attempt: Attempt,
    judge: Callable[[int], Rolled],
    table: Table,
) -> str:
    """Traits may make anything of the throw, or of the damage dice's total."""

    def total_of(number: int, sides: int) -> int:
        return number + table.draw(list(totals(number, sides).values()))

    if not (verdict := attempt.roll(partial(total_of, 2, 6), judge, table)[1]).success:
        return body.words
    total = total_of(dice.number, dice.sides)
    amount = verdict.damage(max(0, total + dice.plus), table).amount
    ends = _ends_of_a_total(body, full, dice._replace(plus=amount - total), total)
    return list(ends)[table.draw(list(ends.values()))]


@lru_cache(maxsize=512)
def _ends_of_a_total(body: Body, full: Body, dice: Dice, total: int) -> Counter[str]:
    if body == full:
        return Counter(_take(full, total + dice.plus, stat).words for stat in PHYSICAL)
    throws = (
        each for each in product(range(1, dice.sides + 1), repeat=dice.number) if sum(each) == total
    )
    return Counter(reduce(_take, points_of(faces, dice.plus), body).words for faces in throws)


def _sorted(body: Body) -> Body:
    return Body(*sorted(body))


@lru_cache(maxsize=4096)
def _take(body: Body, points: int, stat: str | None = None) -> Body:
    return _sorted(take(body, points, stat))


@lru_cache(maxsize=32)
def _ends(body: Body, full: Body, dice: Dice, hits: int) -> dict[str, int]:
    """The ways to each state, mildest first."""
    ends = Counter[str]()
    for after, weight in sorted(
        _after(body, full, dice, hits).items(), key=lambda x: x[0].count(0)
    ):
        ends[after.words] += weight
    return ends


@lru_cache(maxsize=32)
def _after(body: Body, full: Body, dice: Dice, hits: int) -> Counter[Body]:
    if not hits:
        return Counter([body])
    before = _after(body, full, dice, hits - 1)
    after = Counter[Body]()
    if full in before:
        for (total, weight), stat in product(totals(dice.number, dice.sides).items(), PHYSICAL):
            after[_take(full, max(0, total + dice.plus), stat)] += before[full] * weight
    # Weighted to match first blood's three stats.
    tally = Counter({(each, dice.plus): n * 3 for each, n in before.items() if each != full})
    for _ in range(dice.number):
        earlier, tally = tally, Counter()
        for ((each, modifier), weight), face in product(earlier.items(), range(1, dice.sides + 1)):
            points, left = modified(face, modifier)
            tally[_take(each, points), left] += weight
    for (each, _), weight in tally.items():
        after[each] += weight
    return after
