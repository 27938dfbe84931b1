"""Where a veteran drops a blast on a map of squares."""

from collections.abc import Sequence

from tracker.rules.shared.mapped.state import M, MappedFight
from tracker.rules.shared.veterans import best_centre
from tracker.space import cells


def best_square(
    fight: MappedFight[M], unit: M, foes: Sequence[M], radius: int
) -> tuple[int, M | None]:
    def catches(centre: M, other: M) -> bool:
        return cells.holds(fight.plan.unshielded(centre.square, radius), other.square)

    return best_centre(foes, [unit, *fight.allies(unit)], catches)
