"""Fitting units to a rule set. What does not fit is kept in the unit's notes, and reported."""

from tracker.engine import limits
from tracker.engine.catalogue import look_up
from tracker.engine.errors import Malformed
from tracker.engine.fields import find_spec, inline, write_value
from tracker.engine.ruleset import Rules
from tracker.engine.text import clean, fold, read_name
from tracker.engine.tree import Pairs, Tree, line_of, located
from tracker.files.importers.foreign_units import ForeignUnit
from tracker.files.library import Library

_CHECKED_LATER = ("count", "template")


def fit(unit: ForeignUnit, rules: Rules, side: str, library: Library) -> Pairs:
    """The unit as an entry of a scenario."""
    entry = Pairs()
    entry.line = unit.line
    with located(entry):
        entry.update(name=read_name(unit.name), side=side)
    for key, tree in unit.fields.items():
        try:
            if fold(key) in _CHECKED_LATER:
                entry[fold(key)] = tree
            elif tree != "":
                spec = find_spec(rules.unit_type, key)
                value = spec.read(look_up(spec, tree, library))
                plain = isinstance(value, int) and not spec.field.read  # `4.0` is 4, `TRUE` yes
                entry[spec.name] = write_value(value) if plain else tree
        except Malformed as error:
            unit.notes.append(f"{key} {inline(tree)}")
            unit.remark(f"{clean(key)} was not set, and went to the notes. {error}", line_of(tree))
    if notes := _notes(unit, entry.pop("notes", "")):
        entry["notes"] = notes
    return entry


def _notes(unit: ForeignUnit, own: Tree) -> str:
    notes = "; ".join(filter(None, map(clean, [inline(own), *unit.notes])))
    if len(notes) > limits.LINE:
        unit.remark(f"the notes were cut to {limits.LINE:,} characters.")
    return notes[: limits.LINE]
