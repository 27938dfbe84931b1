"""The GM's hand: changing units and world rules at any moment."""

from typing import Annotated

import msgspec

from tracker.engine import conditions
from tracker.engine.catalogue import look_up
from tracker.engine.commands import Arg, command
from tracker.engine.errors import Malformed
from tracker.engine.fields import Spec, find_spec, inline, specs
from tracker.engine.naming import named_exactly
from tracker.engine.questions import Choice
from tracker.engine.roster.muster import check_tactic, join_side
from tracker.engine.roster.names import reserve_name
from tracker.engine.ruleset import Rules, rules_of
from tracker.engine.running.arguments import given_fields
from tracker.engine.state import AnyFight, Unit, clone, read_unit_name
from tracker.engine.table import Table
from tracker.engine.text import fold, read_int
from tracker.engine.tree import Tree
from tracker.engine.tree.summary import summary
from tracker.engine.turns import end_turn

Amount = Annotated[int, Arg("How many points for {whom}?", low=0, high=10_000, metavar="N")]


@command("damage", key="d")
def damage(
    fight: AnyFight, table: Table, units: Annotated[list[Unit], Arg("Damage whom?")], amount: Amount
) -> None:
    """Wound a unit, a comma list of units or a side, through the wound rules."""
    table.tape.repeat_words(len(units))
    for unit in units:
        rules_of(table).damage(fight, unit, amount, table)


@command("heal", key="H")
def heal(
    fight: AnyFight, table: Table, units: Annotated[list[Unit], Arg("Heal whom?")], amount: Amount
) -> None:
    """Heal a unit, a comma list of units or a side."""
    table.tape.repeat_words(len(units))
    for unit in units:
        rules_of(table).heal(fight, unit, amount, table)


@command("set")
def set_(
    fight: AnyFight,
    table: Table,
    units: Annotated[list[Unit], Arg("Correct whom?")],
    **fields: str,
) -> None:
    """Correct any field, or part of one: `set Bo side=crew`, `hp-=2`, `skills.Medical=2`."""
    if not fields:
        raise Malformed("Say what to change, as in 'set NAME side=crew'.")
    for unit in units:
        before = clone(unit)
        changes = [_set(fight, unit, *pair, table) for pair in given_fields(fields).items()]
        table.say(f"The GM sets {before.name}: {', '.join(changes)}.", tone="info")
        rules_of(table).corrected(fight, unit, before, table)


def _set(fight: AnyFight, unit: Unit, key: str, text: str, table: Table) -> str:
    """Make one change, and word it for the log."""
    rules = rules_of(table)
    if key[-1] in "+-":
        key, text = key[:-1], str(_changed_by(fight, unit, key, text, rules))
    for name, setting in rules.settings.items():
        if fold(name) == fold(key):
            setting.apply(fight, unit, text, table)
            return f"{name} {text}"
    field, _, part = key.partition(".")
    spec = find_spec(rules.unit_type, field, others=rules.settings)
    old = spec.write(unit)
    tree = spec.parse(text)
    tree = _with_part(spec, old, part, tree) if part else look_up(spec, tree, table.catalogue)
    value = spec.read(tree)
    if spec.name == "name":
        _rename(fight, unit, value)
    elif spec.name == "side":
        unit.side = join_side(value, table)
    else:
        setattr(unit, spec.attribute, value)
        check_tactic(rules, unit)
    if part:
        return f"{key} {text}"
    return f"{spec.name} {_change(old, spec.write(unit))}"


def _changed_by(fight: AnyFight, unit: Unit, key: str, text: str, rules: Rules) -> int:
    """The new value for `hp-=2` or `hp+=2`. It stops at the least that the field holds."""
    name, step = key[:-1], read_int(text, f"{key}=") * (-1 if key[-1] == "-" else 1)
    low: int | None
    if fold(name) in map(fold, rules.settings):
        row = rules.row(fight, unit, None)
        found = {fold(pool.name): pool.value for pool in (*row.pools, *row.health)}
        now, low = found.get(fold(name)), 0
    else:
        field, _, part = name.partition(".")
        spec = find_spec(rules.unit_type, field, others=rules.settings)
        value, low = getattr(unit, spec.attribute), spec.field.low
        if part and isinstance(value, msgspec.Struct):
            spec = find_spec(type(value), part)
            value, low = getattr(value, spec.attribute), spec.field.low
        elif part and isinstance(value, dict):
            value = next((item for each, item in value.items() if fold(each) == fold(part)), 0)
        now = value if type(value) is int else None
    if now is None:
        raise Malformed(f"{unit.name}'s {name} is not a number, so it cannot go up or down.")
    return now + step if low is None else max(low, now + step)


def _change(old: Tree, new: Tree) -> str:
    """In brief, unless that would hide the difference."""
    brief = [summary(each) or "none" for each in (old, new)]
    return " → ".join(brief if old == new or brief[0] != brief[1] else map(inline, (old, new)))


def _with_part(spec: Spec, whole: Tree, part: str, value: Tree) -> Tree:
    if whole in ("", "none"):
        whole = {}
    if not isinstance(whole, dict):
        raise Malformed(f"{spec.name} has no parts. Set it whole.")
    key = next((each for each in whole if fold(each) == fold(part)), part)
    return {**whole, key: value}


@command("rename")
def rename(
    fight: AnyFight,
    table: Table,
    unit: Annotated[Unit, Arg("Rename whom?")],
    name: Annotated[str, Arg("The new name?", rest=True)],
) -> None:
    """Give a unit another name. Its key stays."""
    old = unit.name
    _rename(fight, unit, read_unit_name(name))
    table.announce(f"{old} is now called {unit.name}.", unit, tone="info")


def _rename(fight: AnyFight, unit: Unit, name: str) -> None:
    if (other := named_exactly(fight, name)) and other is not unit:
        raise Malformed(f"There is already a unit called {other.name}.")
    reserve_name(fight.numbers, name)
    unit.name = name


@command("remove")
def remove(
    fight: AnyFight, table: Table, units: Annotated[list[Unit], Arg("Remove whom?")]
) -> None:
    """Take units out of the encounter."""
    for unit in units:
        table.announce(f"{unit.name} leaves the encounter.", unit, tone="info")
        if had_turn := fight.active == unit.id:
            end_turn(fight, table)
        conditions.reanchor(fight, unit, table, had_turn=had_turn)
        rules_of(table).discharge(fight, unit, table)
        del fight.units[unit.id]


@command("reveal")
def reveal(
    fight: AnyFight,
    table: Table,
    units: Annotated[list[Unit], Arg("Reveal whom?")],
    *,
    pools: bool = False,
) -> None:
    """Put hidden units on the players' screen; with `pools`, open their numbers too."""
    for unit in units:
        if pools:
            unit.open = True
            table.say(f"{unit.name}'s numbers are open to the players.", tone="info")
        elif not unit.hidden:
            table.say(f"{unit.name} was not hidden.", tone="quiet")
        table.unhide(unit)


def _world_rules(table: Table, actor: None) -> list[Choice]:
    found = specs(type(table.fight.options)).values()
    return [Choice(spec.name, detail=spec.field.help) for spec in found]


@command("option")
def option(
    fight: AnyFight,
    table: Table,
    name: Annotated[str, Arg("Which world rule?", choices=_world_rules)],
    value: Annotated[str, Arg("Its new value?")],
) -> None:
    """Change a world rule from now on."""
    spec = find_spec(type(fight.options), name, "option")
    old = inline(spec.write(fight.options))
    setattr(fight.options, spec.attribute, spec.read(value))
    new = inline(spec.write(fight.options))
    table.announce(f"World rule {spec.name}: {old} → {new}.", tone="info")
    rules_of(table).option_changed(fight, spec.name, table)
