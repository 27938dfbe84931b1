"""A spreadsheet's rows as units, by the field names in its header."""

import re
from collections import Counter

from tracker.engine import limits
from tracker.engine.errors import Malformed, listed, quoted
from tracker.engine.fields import Spec, specs
from tracker.engine.ruleset import Rules
from tracker.engine.text import clean, fold
from tracker.engine.tree import Tree, line_of, relocated, text_at
from tracker.files.importers.foreign_units import ForeignUnit, Roster
from tracker.files.importers.skills import read_skills
from tracker.files.importers.tables import Row, Sheet

_SCORES = ("str", "dex", "end", "int", "edu", "soc")


def read_sheet(sheet: Sheet, rules: Rules) -> Roster:
    roster, keys = Roster(), sheet.keys_among(specs(rules.unit_type))
    for row in sheet.titles:
        text = " ".join(filter(None, row.cells))
        if not re.fullmatch("(?i)sep=.?", text):
            roster.remarks.append((row.line, f"{quoted(text)} is above the header: skipped."))
    known = {"count", "template", "rules", *specs(rules.unit_type)}
    if "upp" in known:
        known |= set(_SCORES)
    if twice := [key for key, times in Counter(keys).items() if times > 1 and key in known]:
        raise Malformed(f"There are two {twice[0]} columns. Keep one.", sheet.header.line)
    strange = [cell for cell, key in zip(sheet.header.cells, keys, strict=True) if key not in known]
    if sheet.guessed:
        name, upp = keys.index("name") + 1, keys.index("upp") + 1
        text = f"There is no header, so column {name} was taken as names and column {upp} as UPPs."
        roster.remarks.append((sheet.header.line, f"{text} Other cells went to the notes."))
    elif any(strange):
        text = f"{rules.id} has no field {listed(map(quoted, filter(None, strange)), 'or')}"
        roster.remarks.append((sheet.header.line, f"{text}: those cells went to the notes."))
    columns = [key if key in known else "" for key in keys]
    for row in sheet.rows:
        if row.cells == sheet.header.cells:
            continue  # repeated at the top of a printed page
        if unit := _read_row(row, sheet, columns, rules):
            roster.units.append(unit)
        else:
            text = quoted(" ".join(filter(None, row.cells)))
            roster.remarks.append((row.line, f"{text} names no unit: skipped."))
    return roster


def _read_row(row: Row, sheet: Sheet, columns: list[str], rules: Rules) -> ForeignUnit | None:
    cells = {key: cell for key, cell in zip(columns, row.cells, strict=False) if key and cell}
    name = clean(cells.pop("name", ""))
    alone = len(row.cells) == 1 < len(columns)  # a footnote, or a heading in the table
    sums = fold(name.rstrip(":")) in ("total", "totals") and "side" not in cells
    if not name or alone or sums:
        return None
    cells.pop("rules", None)
    unit, known = ForeignUnit(name, row.line), specs(rules.unit_type)
    if "upp" in known:
        _read_scores(unit, cells, columns)
    for key, cell in cells.items():
        unit.fields[key] = _value(known.get(key), text_at(cell, row.line))
    for index, cell in enumerate(row.cells):
        if not cell or (index < len(columns) and columns[index]):
            continue
        skills, others = read_skills(cell[: limits.LINE]) if sheet.guessed else ([], [])
        if skills and not others and "skills" not in unit.fields:
            unit.fields["skills"] = dict(skills)
        elif sheet.guessed:
            unit.notes.append(cell)
        elif title := "".join(sheet.header.cells[index : index + 1]):
            unit.notes.append(f"{title[: limits.NAME]}: {cell}")
        else:
            unit.set_aside(cell)
    return unit


def _read_scores(unit: ForeignUnit, cells: dict[str, str], columns: list[str]) -> None:
    """Beside a UPP, STR, DEX and END are current values. Without one, they make it."""
    # Our own export leaves out a UPP of 777777, and never has INT, EDU or SOC.
    has_upp = not cells.keys() & set(_SCORES[3:]) and ("upp" in columns or "rules" in columns)
    if "upp" in cells or has_upp:
        unit.notes += [f"{key.upper()} {cells.pop(key)}" for key in _SCORES[3:] if key in cells]
    elif cells.keys() & set(_SCORES):
        if missing := [key.upper() for key in _SCORES if key not in cells]:
            unit.remark(f"no {listed(missing, 'or')} is given, so the UPP has 7 there.")
        unit.set_upp([cells.pop(key, "7") for key in _SCORES])


def _value(spec: Spec | None, cell: str) -> Tree:
    if spec is None or spec.kind is str:
        return cell
    if spec.name == "skills" and len(cell) < limits.LINE:
        skills, others = read_skills(cell.replace("\n", ","), sure=True)
        if skills and not others and len(dict(skills)) == len(skills):
            return dict(skills)
    try:
        return relocated(spec.parse(cell), line_of(cell))
    except Malformed:
        return cell  # the field will say what it wanted
