"""Fitting units to a rule set. What does not fit is kept in the unit's notes, and reported."""

from tracker.engine import limits
from tracker.engine.catalogue import look_up
from tracker.engine.errors import Malformed, listed, quoted
from tracker.engine.fields import find_spec, inline, write_value
from tracker.engine.ruleset import Rules
from tracker.engine.text import clean, fold, read_name
from tracker.engine.tree import Pairs, Tree, line_of, located
from tracker.files.importers.foreign_units import ForeignUnit, ForeignWeapon
from tracker.files.library import Library

_CHECKED_LATER = ("count", "template")
_MOST_WEAPONS = 50  # far above real use, and checking each takes time


def fit(unit: ForeignUnit, rules: Rules, library: Library) -> Pairs:
    """The unit as an entry of a scenario, with a side only if its file gave one."""
    entry = Pairs()
    entry.line = unit.line
    with located(entry):
        entry["name"] = read_name(unit.name)
    for key, tree in unit.fields.items():
        try:
            if fold(key) in _CHECKED_LATER:
                entry[fold(key)] = tree
            elif tree != "":
                entry |= _field(key, tree, rules, library)
        except Malformed as error:
            _reject(unit, key, tree, error, line_of(tree))
    _arm(entry, unit, _usable_weapons(unit, rules, library))
    if notes := _notes(unit, entry.pop("notes", "")):
        entry["notes"] = notes
    return entry


def _field(key: str, tree: Tree, rules: Rules, library: Library) -> dict[str, Tree]:
    """Under the rule set's own name for it. Raises if the field cannot take the value."""
    spec = find_spec(rules.unit_type, key)
    value = spec.read(look_up(spec, tree, library))
    plain = isinstance(value, int) and not spec.field.read  # `4.0` is 4, `TRUE` yes
    return {spec.name: write_value(value) if plain else tree}


def _reject(unit: ForeignUnit, key: str, tree: Tree, error: Malformed, line: int | None) -> None:
    unit.notes.append(f"{key} {inline(tree)}")
    unit.remark(f"{clean(key)} was not set, and went to the notes. {error}", line)


def _usable_weapons(unit: ForeignUnit, rules: Rules, library: Library) -> list[ForeignWeapon]:
    if unit.weapons[_MOST_WEAPONS:]:
        unit.remark(f"only its first {_MOST_WEAPONS} weapons were read.")
    usable = []
    for weapon in unit.weapons[:_MOST_WEAPONS]:
        try:
            _field("weapon", weapon.entry, rules, library)
        except Malformed as error:
            _reject(unit, "weapon", weapon.entry, error, weapon.line)
        else:
            usable.append(weapon)
    return usable


def _arm(entry: Pairs, unit: ForeignUnit, weapons: list[ForeignWeapon]) -> None:
    """A unit holds one weapon, so the first is in hand and the others are noted."""
    if not weapons:
        return
    held, *spare = weapons
    entry["weapon"] = held.entry
    if held.remark:
        unit.remark(held.remark, held.line)
    if names := [each.name for each in spare]:
        unit.notes.append(", ".join(names))
        unit.remark(f"{listed(map(quoted, names))} went to the notes.", spare[0].line)


def _notes(unit: ForeignUnit, own: Tree) -> str:
    notes = "; ".join(filter(None, map(clean, [inline(own), *unit.notes])))
    if len(notes) > limits.LINE:
        unit.remark(f"the notes were cut to {limits.LINE:,} characters.")
    return notes[: limits.LINE]
