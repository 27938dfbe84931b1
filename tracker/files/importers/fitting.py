"""Fitting units to a rule set. What does not fit is kept in the unit's notes, and reported."""

from itertools import count
from typing import Any, NamedTuple

from tracker.engine import limits
from tracker.engine.catalogue import item_kind, look_up
from tracker.engine.errors import Malformed, quoted
from tracker.engine.fields import find_spec, inline, specs, write_fields, write_value
from tracker.engine.ruleset import Rules
from tracker.engine.text import clean, fold, read_name
from tracker.engine.tree import Pairs, Tree, line_of, located
from tracker.files.importers.foreign_units import ForeignUnit, ForeignWeapon
from tracker.files.importers.json_tree import at, text_in
from tracker.files.importers.spells import as_counters, as_weapons
from tracker.files.library import Library

_CHECKED_LATER = ("count", "template")
MOST_WEAPONS = 50  # far above real use, and checking each takes time


class _Usable(NamedTuple):
    source: ForeignWeapon
    value: Any  # as the rule set has read it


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
    if slots := as_counters(unit.spells):
        entry.setdefault("counters", slots)
    for spell in as_weapons(unit.spells, library) if unit.spells else ():
        unit.add_weapon(spell)
    _arm(entry, unit, _usable_weapons(unit, rules, library), rules)
    own = entry.pop("notes", "")
    if unit.notes and not own and (template := text_in(entry, "template")):
        own = at(dict(library.section("templates")), template, "notes")  # ours would replace them
    if notes := _notes(unit, own):
        entry["notes"] = notes
    return entry


def weapon_parts(rules: Rules) -> set[str]:
    """The fields, folded, of a weapon in a unit's list."""
    weapons = specs(rules.unit_type).get("weapons")
    return set(specs(item_kind(weapons))) if weapons else set()


def _field(key: str, tree: Tree, rules: Rules, library: Library) -> dict[str, Tree]:
    """Under the rule set's own name for it. Raises if the field cannot take the value."""
    spec = find_spec(rules.unit_type, key)
    value = spec.read(look_up(spec, tree, library))
    plain = isinstance(value, int) and not spec.field.read  # `4.0` is 4, `TRUE` yes
    return {spec.name: write_value(value) if plain else tree}


def _reject(unit: ForeignUnit, key: str, tree: Tree, error: Malformed, line: int | None) -> None:
    unit.notes.append(f"{key} {inline(tree)}")
    unit.remark(f"{clean(key)} was not set, and went to the notes. {error}", line)


def _usable_weapons(unit: ForeignUnit, rules: Rules, library: Library) -> list[_Usable]:
    if unit.weapons[MOST_WEAPONS:]:
        unit.remark(f"only its first {MOST_WEAPONS} weapons were read.")
    usable = []
    for weapon in unit.weapons[:MOST_WEAPONS]:
        try:
            spec = find_spec(rules.unit_type, "weapon" if rules.has_field("weapon") else "weapons")
            tree = [weapon.entry] if spec.shape.kind == "list" else weapon.entry
            value = spec.read(look_up(spec, tree, library))
        except Malformed as error:
            _reject(unit, "weapon", weapon.entry, error, weapon.line)
        else:
            usable += [_Usable(weapon, each) for each in _listed(value)]
    return usable


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _arm(entry: Pairs, unit: ForeignUnit, weapons: list[_Usable], rules: Rules) -> None:
    """The first is in hand. One alone is its `weapon`, where the game has that field."""
    if not weapons:
        return
    held = weapons[0].source
    if held.remark:
        unit.remark(held.remark, held.line)
    wants_list = weapons[1:] or unit.keeps_list or "weapon" in entry
    if rules.has_field("weapons") and (wants_list or not rules.has_field("weapon")):
        if isinstance(beside := entry.get("weapon"), str):  # a figure, with no name to list it by
            entry["weapon"] = f"weapon {beside}"
        entry["weapons"] = _told_apart(unit, weapons)
        return
    entry["weapon"] = held.entry
    for spare, _ in weapons[1:]:
        unit.set_aside(spare.name, spare.line)


def _told_apart(unit: ForeignUnit, weapons: list[_Usable]) -> list[Tree]:
    """Each with a name of its own: the second Dagger is Dagger 2."""
    given, used = {fold(value.name) for _, value in weapons}, set[str]()
    entries = []
    for source, value in weapons:
        name = own = value.name or "weapon"
        if fold(own) in used:
            numbered = (f"{own[: limits.NAME - 4]} {number}" for number in count(2))
            name = next(each for each in numbered if fold(each) not in given | used)
            unit.remark(f"another {quoted(own)} is called {quoted(name)}.", source.line)
        used.add(fold(name))
        if name == value.name and (isinstance(source.entry, str) or at(source.entry, "name")):
            entries.append(source.entry)
        else:
            # A weapon that names no skill uses the one of its own name.
            skill = {"skill": own} if name != own and "skill" in specs(type(value)) else {}
            entries.append({"name": name} | skill | write_fields(value) | {"name": name})
    return entries


def _notes(unit: ForeignUnit, own: Tree) -> str:
    notes = "; ".join(filter(None, map(clean, [inline(own), *unit.notes])))
    if len(notes) > limits.LINE:
        unit.remark(f"the notes were cut to {limits.LINE:,} characters.")
    return notes[: limits.LINE]
