"""Traveller characters as generators store them: JSON records that each have a `upp`."""

from tracker.engine import limits
from tracker.engine.errors import quoted
from tracker.engine.fields import inline
from tracker.engine.tree import Tree, by_folded_key, line_of
from tracker.files.importers.foreign_units import ForeignUnit, Roster, named_unit
from tracker.files.importers.json_tree import list_in, text_in
from tracker.files.importers.skills import each_once, read_skills

_DEEPEST = 2  # as in {"crew": [{"upp": …}]}


def find_records(values: list[Tree], depth: int = _DEEPEST) -> list[Tree]:
    """The characters and their fellows, whether they are listed or filed under keys."""
    if any(text_in(each, "upp") for each in values):
        return values
    inner = [item for each in values if isinstance(each, dict) for item in each.values()]
    maps = [each for item in inner for each in list_in(item) if isinstance(each, dict)]
    return find_records(list(maps), depth - 1) if depth else []


def read_records(records: list[Tree]) -> Roster:
    roster = Roster()
    for record in records:
        if text_in(record, "upp"):
            roster.units.append(_read_record(record))
        else:
            text = f"{quoted(text_in(record, 'name') or 'This')} has no UPP: skipped."
            roster.remarks.append((line_of(record), text))
    return roster


def _read_record(record: Tree) -> ForeignUnit:
    pairs = by_folded_key(record, "A character")
    whole, *parts = (
        inline(pairs.pop(key, ("", ""))[1]) for key in ("name", "firstname", "lastname")
    )
    unit = named_unit(whole.strip() or " ".join(parts).strip(), line_of(record))
    for folded, (key, tree) in pairs.items():
        if folded in ("upp", "side", "armour", "notes"):
            unit.fields[folded] = tree
        elif folded in ("skills", "skillline") and tree and "skills" not in unit.fields:
            unit.fields["skills"] = _skills(unit, tree)
        elif folded in ("weapon", "weapons"):
            for weapon in list_in(tree):
                unit.add_weapon(weapon)
        elif tree:
            unit.notes.append(f"{key}: {inline(tree)}")
    return unit


def _skills(unit: ForeignUnit, tree: Tree) -> Tree:
    if isinstance(tree, dict):
        return each_once(unit, [(name, inline(level)) for name, level in tree.items()])
    skills, others, _ = read_skills(",".join(map(inline, list_in(tree)))[: limits.LINE], sure=True)
    if others:
        unit.set_aside(", ".join(others))
    return each_once(unit, skills)
