"""`set` and `rename`: the GM's correction of any field."""

from typing import Annotated

import msgspec

from tracker.engine.bookkeeping import kit
from tracker.engine.bookkeeping.absence import put_in_place
from tracker.engine.catalogue import look_up
from tracker.engine.commands import Arg, command
from tracker.engine.errors import Malformed
from tracker.engine.fields import Spec, find_spec, items_of, specs, write_fields, write_value
from tracker.engine.naming import named_exactly
from tracker.engine.roster.muster import check_traits, check_unit, join_side
from tracker.engine.roster.names import reserve_name
from tracker.engine.ruleset import Rules, rules_of
from tracker.engine.running.arguments import given_fields
from tracker.engine.state import AnyFight, BaseWeapon, Unit, clone, read_unit_name
from tracker.engine.table import Table
from tracker.engine.text import fold, read_int
from tracker.engine.tree import Tree
from tracker.engine.tree.summary import differences, summary


@command("set", away=True)
def set_(
    fight: AnyFight,
    table: Table,
    units: Annotated[list[Unit], Arg("Correct whom?", whole=True)],
    **fields: str,
) -> None:
    """Correct any field, or part of one: `set Bo side=crew`, `hp-=2`, `skills.Medical=2`.

    `weapons+=Grenade` adds to a list.
    """
    if not fields:
        raise Malformed("Say what to change, as in 'set NAME side=crew'.")
    for unit in units:
        before = clone(unit)
        changes = [set_field(fight, unit, *pair, table) for pair in given_fields(fields).items()]
        table.say(f"The GM sets {before.name}: {', '.join(changes)}.", tone="info")
        if any(fold(key).startswith(("traits", "weapon")) for key in given_fields(fields)):
            check_traits(unit, table)
        rules_of(table).corrected(fight, unit, before, table)
        put_in_place(fight, unit, table)


def set_field(fight: AnyFight, unit: Unit, key: str, text: str, table: Table) -> str:
    """Make one change, and word it for the log."""
    rules = rules_of(table)
    if adding := key[-1] == "+" and _is_a_list(rules, key[:-1]):
        key = key[:-1]
    elif key[-1] in "+-":
        key, text = key[:-1], str(_changed_by(fight, unit, key, text, rules))
    for name, setting in rules.settings.items():
        if fold(name) == fold(key):
            if setting.afield and unit.away:
                raise Malformed(f"{unit.name} is off the field ({unit.away}), and has no {name}.")
            spec = specs(rules.unit_type).get(fold(name))
            old = _logged(unit, spec) if spec else ""
            setting.apply(fight, unit, text, table)
            if spec and spec.shape.compound and not text.isdigit():
                return f"{name} {_change(spec, old, _logged(unit, spec))}"
            return f"{name} {text}"
    if _set_kit(unit, key, text):
        return f"{key} {text}"
    field, _, part = key.partition(".")
    spec = find_spec(rules.unit_type, field, others=rules.settings)
    old, was = _written(unit, spec), _logged(unit, spec)
    tree = spec.parse(text)
    if part:
        tree = _with_part(spec, old, part, tree)
    else:
        own = old if spec.name == "weapons" and isinstance(old, list) else []
        tree = look_up(spec, tree, table.catalogue, own)
    if adding:
        tree = [*_items(unit, spec), *items_of(tree)]
    value = spec.read(tree)
    if spec.name == "name":
        _rename(fight, unit, value)
    elif spec.name == "side":
        unit.side = join_side(value, table)
    else:
        setattr(unit, spec.attribute, value)
        if spec.name == "weapons" and unit.carried:
            _replace_weapons(unit, value)
        kit.merge_single(unit)
        check_unit(rules, unit)
    if part:
        return f"{key} {text}"
    return f"{spec.name} {_change(spec, was, _logged(unit, spec))}"


def _is_a_list(rules: Rules, name: str) -> bool:
    spec = specs(rules.unit_type).get(fold(name))
    return bool(spec and spec.shape.kind == "list" and spec.name not in rules.settings)


def _items(unit: Unit, spec: Spec) -> list[Tree]:
    if spec.name == "weapons":
        return [{"name": each.name or "weapon"} | write_fields(each) for each in unit.carried]
    return list(map(write_value, getattr(unit, spec.attribute)))


def _replace_weapons(unit: Unit, weapons: list[BaseWeapon]) -> None:
    """Even an empty list takes the place of a single `weapon`."""
    kit.carry(unit, weapons)
    if single := specs(type(unit)).get("weapon"):
        setattr(unit, single.attribute, single.fresh_default())


def _written(unit: Unit, spec: Spec) -> Tree:
    """`weapons` are all that it carries, and with a list of them, `weapon` is the one in hand."""
    if spec.name == "weapon" and kit.listed_weapons(unit):
        return write_value(unit.carried[0])
    if spec.name == "weapons" and unit.carried:
        return write_value(list(unit.carried))
    return spec.write(unit)


def _logged(unit: Unit, spec: Spec) -> Tree:
    """Part by part, if it is to be put in the short notation."""
    short = spec.shape.compound and not spec.field.catalogue
    return write_value(getattr(unit, spec.attribute)) if short else _written(unit, spec)


def _kit_numbers(unit: Unit) -> dict[str, int | None]:
    found: dict[str, int | None] = {fold(each.name): each.left for each in unit.counters}
    if (weapon := kit.in_hand(unit.carried)) and weapon.magazine:
        found |= {"ammo": weapon.rounds, "spares": weapon.spares_left}
    return found


def _set_kit(unit: Unit, key: str, text: str) -> bool:
    """A counter, or the ammunition in hand. False if the key names neither."""
    if fold(key) not in _kit_numbers(unit):
        if fold(key) in ("ammo", "spares") and unit.carried:
            raise Malformed(f"What {unit.name} has in hand has no magazine.")
        return False
    if counter := next((each for each in unit.counters if fold(each.name) == fold(key)), None):
        counter.leave(read_int(text, key, 0))
    elif fold(key) == "ammo":
        unit.carried[0].ammo = read_int(text, key, 0, unit.carried[0].magazine)
    else:
        weapon = unit.carried[0]
        weapon.spares = max(weapon.spares or 0, left := read_int(text, key, 0))
        weapon.spares_used = weapon.spares - left
    return True


def _changed_by(fight: AnyFight, unit: Unit, key: str, text: str, rules: Rules) -> int:
    """The new value for `hp-=2` or `hp+=2`. It stops at the least that the field holds."""
    name, step = key[:-1], read_int(text, f"{key}=") * (-1 if key[-1] == "-" else 1)
    low: int | None
    if fold(name) in map(fold, rules.settings):
        row = rules.row(fight, unit, None)
        found = {fold(pool.name): pool.value for pool in (*row.pools, *row.health)}
        now, low = found.get(fold(name)), 0
    elif fold(name) in _kit_numbers(unit):
        now, low = _kit_numbers(unit)[fold(name)], 0
    else:
        field, _, part = name.partition(".")
        spec = find_spec(rules.unit_type, field, others=rules.settings)
        value, low = getattr(unit, spec.attribute), spec.field.low
        if spec.name == "weapon" and unit.carried:
            value = unit.carried[0]
        if part and isinstance(value, msgspec.Struct):
            spec = find_spec(type(value), part)
            value, low = getattr(value, spec.attribute), spec.field.low
        elif part and isinstance(value, dict):
            value = next((item for each, item in value.items() if fold(each) == fold(part)), 0)
        now = value if type(value) is int else None
    if now is None:
        raise Malformed(f"{unit.name}'s {name} is not a number, so it cannot go up or down.")
    return now + step if low is None else max(low, now + step)


def _change(spec: Spec, old: Tree, new: Tree) -> str:
    """In brief, unless that would hide the difference."""
    from tracker.engine.tree.short.writing import in_short

    if spec.field.catalogue or not spec.shape.compound:
        brief = [summary(each) or "none" for each in (old, new)]
    else:
        brief = [in_short(spec.shape, each) or "none" for each in (old, new)]
    return ", ".join(differences(old, new) if brief[0] == brief[1] else ()) or " → ".join(brief)


def _with_part(spec: Spec, whole: Tree, part: str, value: Tree) -> Tree:
    if whole in ("", "none"):
        whole = {}
    if not isinstance(whole, dict):
        raise Malformed(f"{spec.name} has no parts. Set it whole.")
    key = next((each for each in whole if fold(each) == fold(part)), part)
    return {**whole, key: value}


@command("rename", away=True)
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
