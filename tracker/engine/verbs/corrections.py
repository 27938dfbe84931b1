"""The GM's hand: wounding, healing, removing and revealing units, and changing world rules."""

import re
from typing import Annotated

from tracker.engine.bookkeeping.absence import take_out
from tracker.engine.bookkeeping.world_rules import is_world_rule, set_world_rules, world_rules
from tracker.engine.commands import Arg, command
from tracker.engine.fields import parse_inline
from tracker.engine.moments import happens
from tracker.engine.questions import Choice
from tracker.engine.ruleset import rules_of
from tracker.engine.state import AnyFight, Unit
from tracker.engine.table import Table
from tracker.engine.text import fold, read_int
from tracker.engine.verbs.notes_and_dice import throw

Amount = Annotated[str, Arg("How many points for {whom}?", metavar="N")]
_MOST_POINTS = 10_000


def living(table: Table, actor: None) -> list[Unit]:
    fight, fate = table.fight, rules_of(table).fate
    return [unit for unit in fight.units.values() if fate(fight, unit) != "dead"]


@command("damage", key="d", away=True)
def damage(
    fight: AnyFight,
    table: Table,
    units: Annotated[list[Unit], Arg("Damage whom?", choices=living)],
    amount: Amount,
) -> None:
    """Wound a unit, a comma list of units or a side. N may be dice, rolled once for all."""
    points = _points(amount, "Damage", table)
    table.tape.repeat_words(len(units))
    for unit in units:
        table.score(None, unit, points)
        rules_of(table).damage(fight, unit, points, table)
        if points:
            happens(table, "is wounded", unit, damage=points)


@command("heal", key="H", away=True)
def heal(
    fight: AnyFight, table: Table, units: Annotated[list[Unit], Arg("Heal whom?")], amount: Amount
) -> None:
    """Heal a unit, a comma list of units or a side, by so many points or dice."""
    points = _points(amount, "Healing", table)
    table.tape.repeat_words(len(units))
    for unit in units:
        rules_of(table).heal(fight, unit, points, table)
        happens(table, "is healed", unit)


def _points(text: str, what: str, table: Table) -> int:
    if not re.fullmatch(r"[0-9 +-]*[dD][0-9dD% +−-]*", text):
        return read_int(text, "amount", 0, _MOST_POINTS)
    total, working = throw(text, f"{what}: ", table)
    table.say(f"{what}, {working}.")
    return min(max(0, total), _MOST_POINTS)


@command("remove", away=True)
def remove(
    fight: AnyFight, table: Table, units: Annotated[list[Unit], Arg("Remove whom?", whole=True)]
) -> None:
    """Take units out of the encounter."""
    for unit in units:
        table.announce(f"{unit.name} leaves the encounter.", unit, tone="info")
        take_out(fight, unit, table)


def _hidden(table: Table, actor: None) -> list[Unit]:
    units = table.fight.units.values()
    return [each for each in units if each.hidden] or list(units)


def _only_hidden(table: Table, actor: None) -> Unit | None:
    found = _hidden(table, actor)
    return found[0] if len(found) == 1 else None


@command("reveal", key=">", available=lambda fight, unit: unit.hidden)
def reveal(
    fight: AnyFight,
    table: Table,
    units: Annotated[list[Unit], Arg("Reveal whom?", choices=_hidden, default=_only_hidden)],
    *,
    pools: bool = False,
) -> None:
    """Put hidden units on the players' screen; with `pools`, open their numbers too.

    To hide one, `set UNIT hidden=yes`.
    """
    for unit in units:
        if pools:
            unit.open = True
            table.say(f"{unit.name}'s numbers are open to the players.", tone="info")
        elif not unit.hidden:
            table.say(f"{unit.name} was not hidden.", tone="quiet")
        table.unhide(unit)


@command("renumber")
def renumber(fight: AnyFight, table: Table) -> None:
    """Have the players use your numbers for namesakes, though a gap may tell of the unseen."""
    fight.same_numbers = True
    fight.aliases = {key: each for key, each in fight.aliases.items() if fight.everyone[key].alias}
    table.say("The players now use your numbers.", tone="info")


def _world_rules(table: Table, actor: None) -> list[Choice]:
    return [
        Choice(each.name, detail=each.help) for each in world_rules(rules_of(table), table.fight)
    ]


@command("option")
def option(
    fight: AnyFight,
    table: Table,
    name: Annotated[str, Arg("Which world rule?", choices=_world_rules, free=True)],
    value: Annotated[str, Arg("Its new value?", rest=True)],
) -> None:
    """Change a world rule from now on."""
    rules, tree = rules_of(table), parse_inline(value)
    before = {each.name: each.value for each in world_rules(rules, fight)}
    begun = [each for each in before if fold(each).startswith(fold(name))]
    name = begun[0] if len(begun) == 1 and not is_world_rule(rules, name) else name
    set_world_rules(rules, fight, {name: tree})
    now = {each.name: each.value for each in world_rules(rules, fight)}
    for each in {**before, **now}:
        old, new = before.get(each, "none"), now.get(each, "none")
        if old != new or fold(each) == fold(name):
            table.announce(f"World rule {each}: {old} → {new}.", tone="info")
            rules.option_changed(fight, each, table)
