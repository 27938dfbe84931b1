"""Wounding and healing outside an attack."""

from math import ceil
from typing import Annotated

from tracker.engine.commands import Arg, command
from tracker.engine.table import Table
from tracker.rules.shared.traveller.character import AnyTravellerFight, Body, Character
from tracker.rules.shared.traveller.wounds import TIES, changes, follow, named_places, wound


def harm(unit: Character, amount: int, table: Table) -> None:
    wound(unit, [amount], named_places(table, 1), table, f"{unit.name} takes {amount}")


def mend(unit: Character, amount: int, table: Table) -> None:
    """Points go to the stat named, or else to the most damaged and on to the next."""
    body, lost, left = unit.body, unit.lost, amount
    for stat in named_places(table, 1) or sorted(TIES, key=lost.of, reverse=True):
        given = min(left, lost.of(stat))
        body, left = body.plus(stat, given), left - given
    _restore(unit, body, f"heals {amount}", table)


def _restore(unit: Character, body: Body, verb: str, table: Table) -> None:
    before, unit.body = unit.body, body
    text = f"{unit.name} {verb}: {changes(before, body)}."
    table.say(text, tone="good", own=text, about=[unit])
    follow(unit, before, table)


def _can_recover(unit: Character) -> bool:
    return unit.hurt and unit.body.count(0) <= 1


def _after_the_fight(fight: AnyTravellerFight, unit: Character) -> bool:
    enemies = (each for each in fight.units.values() if each.side != unit.side)
    return _can_recover(unit) and not any(foe.conscious for foe in enemies)


def _patients(table: Table, actor: None) -> list[Character]:
    everyone: list[Character] = list(table.fight.units.values())
    return [unit for unit in everyone if unit.hurt and not unit.dead] or everyone


@command("recover", key="b", available=_after_the_fight, away=True)
def recover(
    fight: AnyTravellerFight,
    table: Table,
    units: Annotated[list[Character], Arg("Who recovers?", choices=_patients)],
) -> None:
    """After the fight, put each hurt stat halfway back to full, rounding up."""
    # One who is past help must not keep the rest of a side from recovering.
    some_can = any(map(_can_recover, units))
    for unit in [unit for unit in units if unit.hurt] or units:
        if unit.body.count(0) > 1:
            reason = f"{unit.name} is {unit.body.words}, and only heal can help."
            if some_can and not table.forced:
                table.say(reason, tone="warn", own=reason, about=[unit])
                continue
            table.require(False, f"{reason} To recover takes at most one stat at 0.")
        _restore(unit, _halfway(unit), "recovers", table)


def _halfway(unit: Character) -> Body:
    stats = zip(unit.body, unit.lost, strict=True)
    return Body(*(now + ceil(lost * unit.book.recovery / 100) for now, lost in stats))


def rest_up(unit: Character, table: Table) -> None:
    """A rest that takes time is a recovery."""
    if _can_recover(unit):
        unit.body = _halfway(unit)
    elif unit.hurt:
        text = f"  {unit.name} is {unit.body.words}, and only heal can help."
        table.say(text, tone="warn", own=text, about=[unit])
