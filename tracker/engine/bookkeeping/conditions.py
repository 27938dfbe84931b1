"""When the GM's own conditions end, and its reminders fall due."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from tracker.engine.ruleset import rules_of
from tracker.engine.state import AnyFight, Condition, Edge, Unit
from tracker.engine.table import Table
from tracker.engine.text import fold, signed


def expire_at_turn(fight: AnyFight, anchor: Unit, edge: Edge, table: Table) -> None:
    if table.timing_turns is None:
        held = (each for unit in fight.everyone.values() for each in unit.conditions)
        table.timing_turns = any(each.anchor for each in held)
    if fight.reminders or table.timing_turns:
        _expire(fight, table, partial(_ends_at, anchor.id, edge, fight.round))


def _ends_at(anchor: str, edge: Edge, round_: int, condition: Condition) -> bool:
    return (condition.anchor, condition.edge) == (anchor, edge) and round_ >= condition.from_round


def expire_with_round(fight: AnyFight, table: Table) -> None:
    _expire(
        fight, table, lambda each: each.last_round is not None and each.last_round <= fight.round
    )


def _expire(fight: AnyFight, table: Table, over: Callable[[Condition], bool]) -> None:
    for reminder in [each for each in fight.reminders if over(each)] if fight.reminders else ():
        fight.reminders.remove(reminder)
        remind(fight, reminder.name, table)
    for unit in fight.everyone.values():
        if unit.conditions:
            for condition in [each for each in unit.conditions if over(each)]:
                lift(unit, condition, table)


def remind(fight: AnyFight, text: str, table: Table) -> None:
    if table.logging:  # a simulation never clears them
        fight.reminding.append(text)
        table.say(f"Reminder: {text}", tone="warn")


def give(fight: AnyFight, unit: Unit, condition: Condition, table: Table) -> None:
    others = [each for each in unit.conditions if fold(each.name) != fold(condition.name)]
    unit.conditions = [*others, condition]
    if condition.anchor:
        table.timing_turns = True
    public = None if condition.secret else f"{unit.name} is {condition.name}."
    table.say(
        f"{unit.name} is {describe(fight, condition)}.", tone="warn", public=public, about=[unit]
    )


def lift(unit: Unit, condition: Condition, table: Table) -> None:
    unit.conditions.remove(condition)
    text = f"{unit.name} is no longer {condition.name}."
    table.say(text, tone="quiet", public=None if condition.secret else text, about=[unit])


def reanchor(fight: AnyFight, leaver: Unit, table: Table, *, had_turn: bool) -> None:
    """Tie conditions to the moment when a removed unit's turn would have come."""
    timed = chain(fight.reminders, *(unit.conditions for unit in fight.everyone.values()))
    tied = [each for each in timed if each.anchor == leaver.id]
    if not tied:
        return
    slots = rules_of(table).order(fight, None)
    place = next((n for n, slot in enumerate(slots) if slot.unit == leaver.id), len(slots))
    later = [slot for slot in slots[place + 1 :] if slot.unit != leaver.id]
    behind = had_turn or any(slot.state in ("done", "active") for slot in slots[place:])
    due = fight.round + (fight.round_over or behind)
    for condition in tied:
        condition.from_round = max(due, condition.from_round)
        condition.last_round = min(condition.from_round, condition.last_round or due)
        condition.anchor = later[0].unit if later else None
        condition.edge = "start" if later else None


def describe(fight: AnyFight, condition: Condition) -> str:
    """Its name, with its modifier and its end."""
    terms = [signed(condition.dm)] if condition.dm else []
    terms += ["secret"] if condition.secret else []
    if condition.anchor in fight.units:
        terms.append(f"to {condition.edge} of {fight.units[condition.anchor].name}'s turn")
    elif condition.last_round is not None:
        terms.append(f"through round {condition.last_round}")
    return f"{condition.name} ({', '.join(terms)})" if terms else condition.name
