"""Where a veteran drops a blast on a map of squares."""

from collections.abc import Sequence
from functools import cache, reduce
from operator import or_

from tracker.rules.shared.mapped.state import M, MappedFight
from tracker.rules.shared.veterans import MOST_CENTRES, best_centre
from tracker.space import cells


def best_square(
    fight: MappedFight[M], unit: M, foes: Sequence[M], radius: int
) -> tuple[int, M | None]:
    @cache
    def reach(square: int) -> int:
        return fight.plan.unshielded(square, radius)

    def catches(centre: M, other: M) -> bool:
        return cells.holds(reach(centre.square), other.square)

    danger = reduce(or_, (reach(each.square) for each in foes[:MOST_CENTRES]), 0)
    friends = [each for each in (unit, *fight.allies(unit)) if cells.holds(danger, each.square)]
    return best_centre(foes, friends, catches)
