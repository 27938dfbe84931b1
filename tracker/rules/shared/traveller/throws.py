"""The throw behind every task and attack: 2D plus DMs, for 8+."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

import msgspec

from tracker.engine.arithmetic import Sum
from tracker.engine.data_files import load_table
from tracker.engine.questions import Ask, Dial, modifier_dial
from tracker.engine.text import signed

ROLL = Ask("roll", "the throw's 2D", sides=6)
NATURALS = [first + second for first in range(1, 7) for second in range(1, 7)]

Term = tuple[int, str]  # a DM, and what it is for


class HighAbility(msgspec.Struct):
    stat: int
    less: int


class TaskTable(msgspec.Struct):
    success: int
    recon: str
    high_ability: HighAbility
    difficulties: dict[str, int]


@cache
def task_table() -> TaskTable:
    return load_table("ugm", "tasks", TaskTable)


def succeeds(total: int) -> bool:
    return total >= task_table().success


def ways(total: Callable[[int], int]) -> int:
    """How many of the 36 throws succeed, given the total that each natural roll comes to."""
    return sum(succeeds(total(natural)) for natural in NATURALS)


class Throw(Sum):
    """Dice and their DMs, which show their total even when there is no DM."""

    def __init__(self, faces: Sequence[int], terms: Iterable[Term]) -> None:
        super().__init__(sum(faces), "+".join(map(str, faces)))
        self.extend(terms)

    def __str__(self) -> str:
        return f"{self.working} = {self.total}".replace("= -", "= −")


def to_throw(terms: Sequence[Term], room: int) -> str:
    """A throw as its prompt shows it. DMs that will not fit in `room` are summed."""
    working = Sum(0, "2D").extend(terms)
    text = working.working if len(working.working) <= room else f"2D {signed(working.total)} in all"
    return f"{text} for {task_table().success}+"


def dm_dials(dm: int) -> list[Dial]:
    return [
        Dial("+", "easier", {"dm": dm + 1}),
        Dial("-", "harder", {"dm": dm - 1}),
        modifier_dial(dm),
    ]
