"""Rolling a d10 at or under a level, and telling the unit's own side."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from tracker.engine import moments
from tracker.engine.arithmetic import Sum
from tracker.engine.moments import Rolled
from tracker.engine.questions import Ask, Dial, Told
from tracker.engine.table import RollTerms, Table
from tracker.rules.d10.state import Fighter, Skirmish

D10 = 10
ROLL = Ask("roll", "the d10", sides=D10, players=True)


class Result(NamedTuple):
    face: int
    success: bool
    level: Sum

    @property
    def outcome(self) -> str:
        return "success" if self.success else "failure"

    def __str__(self) -> str:
        return f"{self.level}. Rolled {self.face}"

    def record(self, table: Table) -> None:
        table.record(outcome=self.outcome, level=self.level.total, roll=self.face)


def succeeds(fight: Skirmish, face: int, level: int) -> bool:
    if fight.options.naturals and face in (1, D10):
        return face == 1
    return face <= level


def rolled(fight: Skirmish, level: int, face: int) -> Rolled:
    return Rolled(succeeds(fight, face, level), face, level - face)


def roll_under(
    table: Table,
    ask: Ask,
    unit: Fighter,
    level: Sum,
    purpose: str,
    *,
    check: str = "",
    dials: Sequence[Dial] = (),
    coarse: bool = False,
    own: str = "",  # all that its side may hear, if the level would tell a secret
) -> Result:
    fight = table.fight
    assert isinstance(fight, Skirmish)
    attempt = moments.check(table, unit, check or ask.key)
    verdict_on = partial(rolled, fight, level.extend(attempt.terms).total)

    def judge(face: int) -> str:
        return "success" if attempt.foresee(verdict_on(face)) else "failure"

    prompt = f"{unit.name} {purpose}: {level}"
    coarse = coarse and not attempt.meddles()
    terms: RollTerms = {"by": unit, "judge": judge, "dials": dials, "coarse": coarse}
    terms |= {"told": Told(own, unsuspecting=True)} if own else {"open": True}
    throw = partial(table.die, ask, prompt, **terms)
    face, verdict = attempt.roll(throw, verdict_on, table)
    return Result(face, verdict.success, level)


def report(table: Table, unit: Fighter, text: str, public: str | None = None) -> None:
    """Log figures that the unit's own side may see, and others only as `public`."""
    if table.logging:
        table.say(text, own=text, public=public, about=[unit])


def report_roll(
    table: Table, unit: Fighter, deed: str, result: Result, end: str = "", public: str | None = None
) -> None:
    """Its own side always reads the face and what came of it, if not a level that has a secret."""
    if table.logging:
        rolled = f"Rolled {result.face}: {end or result.outcome}."
        text = f"{deed}: {result.level}. {rolled}"
        own = unit.for_its_side(text) or f"{deed}. {rolled}"
        table.say(text, own=own, public=public, about=[unit])
