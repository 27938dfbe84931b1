"""A spreadsheet's rows as units, by the field names in its header."""

import re
from collections import Counter

from tracker.engine import limits
from tracker.engine.errors import Malformed, listed, quoted
from tracker.engine.fields import Spec, is_none, items_of, specs
from tracker.engine.ruleset import Rules
from tracker.engine.text import clean, fold
from tracker.engine.tree import Tree, line_of, relocated, text_at
from tracker.files.importers.foreign_units import ForeignUnit, Roster
from tracker.files.importers.headers import SURNAME
from tracker.files.importers.scores import STATS, read_scores, set_upp
from tracker.files.importers.skills import each_once, read_skills
from tracker.files.importers.tables import Row, Sheet

_SCORES = tuple(stat.lower() for stat in STATS)
_OUT_OF = re.compile(r"([0-9]{1,9}) ?/ ?([0-9]{1,9})")  # HP as `5/9`
_EXPLAINED = re.compile(r"([0-9]{1,9}) ?\(.+\)")  # AC as `15 (mail)`


def read_sheet(sheet: Sheet, rules: Rules) -> Roster:
    roster, keys = Roster(), sheet.keys_among(specs(rules.unit_type))
    for row in sheet.titles:
        text = " ".join(filter(None, row.cells))
        if not re.fullmatch("(?i)sep=.?", text):
            roster.remarks.append((row.line, f"{quoted(text)} is above the header: skipped."))
    known = {"count", "template", "rules", SURNAME, *specs(rules.unit_type)}
    if "weapons" in known:
        known.add("weapon")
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
    name = clean(f"{cells.pop('name', '')} {cells.pop(SURNAME, '')}")
    alone = len(row.cells) == 1 < len(columns)  # a footnote, or a heading in the table
    sums = fold(name.rstrip(":")) in ("total", "totals") and "side" not in cells
    if not name or alone or sums:
        return None
    cells.pop("rules", None)
    unit, known = ForeignUnit(name, row.line), specs(rules.unit_type)
    if "upp" in known:
        _read_scores(unit, cells, columns)
    _split_hp(cells, known)
    _read_weapons(unit, cells, known)
    for key, cell in cells.items():
        _read_cell(unit, key, known.get(key), text_at(cell, row.line))
    for index, cell in enumerate(row.cells):
        if not cell or (index < len(columns) and columns[index]):
            continue
        skills, others, _ = read_skills(cell[: limits.LINE] if sheet.guessed else "")
        if skills and "skills" not in unit.fields:
            unit.fields["skills"] = each_once(unit, skills)
            unit.notes += others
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
        set_upp(unit, read_scores(unit, [cells.pop(key, "") for key in _SCORES]))


def _split_hp(cells: dict[str, str], known: dict[str, Spec]) -> None:
    full = next((key for key in ("fullhp", "maxhp") if key in known), "")
    if full and full not in cells and (both := _OUT_OF.fullmatch(cells.get("hp", ""))):
        cells["hp"], cells[full] = both.groups()


def _read_cell(unit: ForeignUnit, key: str, spec: Spec | None, cell: str) -> None:
    if spec is None or spec.kind is str:
        unit.fields[key] = cell
    elif spec.kind is int and (number := _EXPLAINED.fullmatch(cell)):
        unit.fields[key] = text_at(number[1], unit.line)
        unit.set_aside(f"{spec.name} {cell}")
    elif key == "skills" and (skills := _skills(unit, cell)):
        unit.fields[key] = skills
    else:
        unit.fields[key] = _parsed(spec, cell)


def _skills(unit: ForeignUnit, cell: str) -> dict[str, str]:
    """Nothing, if the cell is not a printed list: our own export writes a map."""
    if len(cell) > limits.LINE or cell.startswith(("{", "[")):
        return {}
    skills, others, _ = read_skills(cell.replace("\n", ","), sure=True)
    for other in list(others) if skills else ():  # as in `Rifle-1 Medical 2`
        if (more := read_skills(other, sure=True)).skills and not more.others:
            skills += more.skills
            others.remove(other)
    if skills and others:
        unit.set_aside(", ".join(others))
    return each_once(unit, skills)


def _read_weapons(unit: ForeignUnit, cells: dict[str, str], known: dict[str, Spec]) -> None:
    """One at a time, so that a weapon that cannot be read does not cost the others."""
    for key in ("weapon", "weapons"):
        if key not in cells or not (spec := known.get(key) or known.get("weapons")):
            continue
        tree = _parsed(spec, text_at(cells.pop(key), unit.line))
        if key == "weapon" and spec.shape.kind == "list" and spec.name == key and _is_own(tree):
            unit.fields[key] = tree
        elif not is_none(tree):
            unit.keeps_list |= key == "weapons" and isinstance(tree, list)
            for weapon in items_of(tree):
                unit.add_weapon(weapon)


def _is_own(tree: Tree) -> bool:
    """As our own export writes a `weapon` that may be several: a figure, or YAML."""
    return not isinstance(tree, str) or tree.isdigit()


def _parsed(spec: Spec, cell: str) -> Tree:
    try:
        return relocated(spec.parse(cell), line_of(cell))
    except Malformed:
        return cell  # the field will say what it wanted
