"""The throw behind every task and attack: 2D plus DMs, for 8+."""

from collections.abc import Callable, Iterable, Sequence

from tracker.engine.arithmetic import Sum
from tracker.engine.moments import Rolled
from tracker.engine.questions import Ask
from tracker.engine.text import signed

ROLL = Ask("roll", "the throw's 2D", sides=6, players=True)
NATURALS = [first + second for first in range(1, 7) for second in range(1, 7)]

Term = tuple[int, str]  # a DM, and what it is for


def rolled(ahead: int, natural: int) -> Rolled:
    """`ahead` is the DMs, less the total that is needed."""
    return Rolled(natural + ahead >= 0, natural, natural + ahead)


def ways(succeeds: Callable[[int], bool]) -> int:
    """How many of the 36 throws succeed."""
    return sum(map(succeeds, NATURALS))


class Throw(Sum):
    """Dice and their DMs, which show their total even when there is no DM."""

    def __init__(self, faces: Sequence[int], terms: Iterable[Term]) -> None:
        super().__init__(sum(faces), "+".join(map(str, faces)))
        self.extend(terms)

    def __str__(self) -> str:
        return f"{self.working} = {self.total}".replace("= -", "= −")


def to_throw(terms: Sequence[Term], room: int, needed: int) -> str:
    """A throw as its prompt shows it. DMs that will not fit in `room` are summed."""
    working = Sum(0, "2D").extend(terms)
    text = working.working if len(working.working) <= room else f"2D {signed(working.total)} in all"
    return f"{text} for {needed}+"
