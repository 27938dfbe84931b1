"""Regaining consciousness."""

from functools import partial
from typing import Annotated

from tracker.engine import moments
from tracker.engine.arithmetic import Sum
from tracker.engine.commands import Arg, Players, command
from tracker.engine.errors import Malformed
from tracker.engine.moments import Rolled
from tracker.engine.questions import Ask, dm_dials
from tracker.engine.table import Table
from tracker.rules.shared.traveller.character import Body
from tracker.rules.shared.traveller.notation import PHYSICAL
from tracker.rules.shared.traveller.wounds import follow
from tracker.rules.snapshot.state import SnapshotFight, Trooper

_WHO = Ask("who", "who tries to wake")
_EXTRA = Ask("extra", "the d6 added to its damage", sides=6, players=True)
_ROLL = Ask("roll", "the d20", sides=20, players=True)


def can_wake(fight: SnapshotFight, unit: Trooper) -> bool:
    return not (unit.tried_waking or unit.conscious) and unit.body.count(0) == 1 and all(unit.full)


@command("wake", key="w", asks=(_WHO, _EXTRA, _ROLL), available=can_wake, players=Players())
def wake(
    fight: SnapshotFight,
    table: Table,
    actor: Trooper | None,
    unit: Annotated[Trooper | None, Arg(metavar="UNIT")] = None,
    *,
    dm: int = 0,
) -> None:
    """Let a unit with one stat at 0 try to wake, once a round and out of turn."""
    unit = unit or actor or _sleeper(fight, table)
    _check(unit, table)
    unit.tried_waking = True
    difficulty, why = _difficulty(unit, table, dm)
    end, by = unit.full.END, fight.book.waking.harder
    share = "half END" if by == 2 else f"END ÷{by}"
    easier = difficulty == "difficult"
    target = Sum(end, f"END {end}") if easier else Sum(end // by, f"{share} {end // by}")
    check = moments.check(table, unit, "wake")
    target.add(dm, "DM").extend(unit.modifiers).extend(check.terms)

    def rolled(face: int) -> Rolled:
        return Rolled(face <= target.total, face, target.total - face)

    def judge(face: int) -> str:
        return "success" if check.foresee(rolled(face)) else "failure"

    prompt = f"{unit.name} wakes on d20 at or under {target} ({difficulty})"
    throw = partial(table.die, _ROLL, prompt, judge=judge, dials=dm_dials(dm), by=unit, open=True)
    face, verdict = check.roll(throw, rolled, table)
    outcome = "success" if verdict.success else "failure"
    table.record(outcome=outcome, total=face, target=target.total)
    text = f"{unit.name} stirs: {why}, {difficulty}. Rolled {face} against {target}: {outcome}."
    own = unit.for_its_side(text) or f"{unit.name} stirs. Rolled {face}: {outcome}."
    table.say(text, own=own, about=[unit])
    if verdict.success:
        before, unit.body = unit.body, Body(*(now or 1 for now in unit.body))
        follow(unit, before, table)


def _difficulty(unit: Trooper, table: Table, dm: int) -> tuple[str, str]:
    """By all its damage + d6 against twice END, and that sum as the log shows it."""
    damage, limit = sum(unit.lost), unit.book.waking.limit * unit.full.END

    def judge(extra: int) -> str:
        return "difficult" if damage + extra <= limit else "formidable"

    if judge(1) == judge(6):  # the die could change nothing
        extra, shown = 1, "d6"
    else:
        prompt = f"{unit.name} stirs: {damage} damage + d6. Over {limit} halves the chance to wake"
        extra = table.die(_EXTRA, prompt, judge=judge, dials=dm_dials(dm), by=unit, open=True)
        shown = str(extra)
    return judge(extra), f"{damage}+{shown} {'≤' if damage + extra <= limit else '>'} {limit}"


def _sleeper(fight: SnapshotFight, table: Table) -> Trooper:
    sleepers = [unit for unit in fight.units.values() if can_wake(fight, unit)]
    if not sleepers:
        raise Malformed("Nobody is due a try at waking: it takes one stat at 0, once a round.")
    return table.unit(_WHO, "Who tries to wake?", sleepers) if sleepers[1:] else sleepers[0]


def _check(unit: Trooper, table: Table) -> None:
    if unit.conscious:
        raise Malformed(f"{unit.name} is conscious.")
    if 0 in unit.full:
        stat = PHYSICAL[unit.full.index(0)]
        raise Malformed(f"{unit.name}'s full {stat} is 0. Only a new upp can change that.")
    reason = f"{unit.name} is {unit.body.words}, with more than one stat at 0."
    table.require(unit.body.count(0) == 1, reason)
    table.require(not unit.tried_waking, f"{unit.name} has already tried in this round.")
