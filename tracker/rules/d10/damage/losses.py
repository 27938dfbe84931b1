"""Which of a defender's points a hit takes: the front line's, and then the back's."""

from collections.abc import Callable, Mapping
from math import comb

from tracker.engine.questions import Ask
from tracker.engine.table import Table
from tracker.rules.d10.damage.lines import Points, formation
from tracker.rules.d10.rolls import D10, report_roll, roll_under
from tracker.rules.d10.skills import skill_level
from tracker.rules.d10.state import Fighter, Skirmish

GUARD = Ask("guard", "the defence roll that shields the back line's HP", sides=D10, players=True)
# Gives what a line of both OP and HP loses to damage that is less than all of it.
BackLine = Callable[[Skirmish, Fighter, Points, int, Table], Points]


def _random(fight: Skirmish, unit: Fighter, line: Points, damage: int, table: Table) -> Points:
    """Every point is equally likely. One draw settles how many of those struck are HP."""
    counts = range(max(0, damage - line.op), min(damage, line.hp) + 1)
    weights = [comb(line.hp, hp) * comb(line.op, damage - hp) for hp in counts]
    hp = counts[table.draw(weights)]
    return Points(damage - hp, hp)


def strike_one(fight: Skirmish, unit: Fighter, line: Points, table: Table) -> Points:
    """One point under `skill`: an HP that is struck may be guarded, while an OP is left."""
    struck = _take(fight, unit, line, 1, table, _random)
    return Points(op=1) if struck.hp and line.op and _guards(fight, unit, table) else struck


def _skill(fight: Skirmish, unit: Fighter, line: Points, damage: int, table: Table) -> Points:
    lost = Points()
    for _ in range(damage):
        lost = lost.plus(strike_one(fight, unit, line.less(lost), table))
    return lost


def _skill_once(fight: Skirmish, unit: Fighter, line: Points, damage: int, table: Table) -> Points:
    if _guards(fight, unit, table):
        return _op_first(line, damage)
    return _random(fight, unit, line, damage, table)


def _ordered(fight: Skirmish, unit: Fighter, line: Points, damage: int, table: Table) -> Points:
    if unit.hp_first:
        return Points(max(0, damage - line.hp), min(damage, line.hp))
    return _op_first(line, damage)


def _op_first(line: Points, damage: int) -> Points:
    return Points(min(damage, line.op), max(0, damage - line.op))


def _guards(fight: Skirmish, unit: Fighter, table: Table) -> bool:
    level = skill_level(fight, unit, "defence")
    result = roll_under(table, GUARD, unit, level, "guards its HP", coarse=True)
    report_roll(table, unit, f"  {unit.name} guards", result)
    return result.success


BACK_LINES: Mapping[str, BackLine] = {
    "random": _random,
    "skill": _skill,
    "skill-once": _skill_once,
    "ordered": _ordered,
}


def strike(
    fight: Skirmish,
    unit: Fighter,
    damage: int,
    table: Table,
    back_lines: Mapping[str, BackLine] = BACK_LINES,
) -> tuple[Points, Points]:
    """What the front and the back would lose. Changes nothing."""
    front, back = formation(fight, unit)
    first = _take(fight, unit, front, damage, table, _random)
    rule = back_lines[fight.options.back_line]
    return first, _take(fight, unit, back, damage - first.total, table, rule)


def _take(
    fight: Skirmish, unit: Fighter, line: Points, damage: int, table: Table, rule: BackLine
) -> Points:
    """The rule is asked only when there is a choice to make."""
    if damage >= line.total:
        return line
    if not (damage and line.op and line.hp):
        return _op_first(line, damage)
    return rule(fight, unit, line, damage, table)
