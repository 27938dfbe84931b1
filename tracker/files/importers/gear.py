"""Weapons and armour that the library knows, among a character's listed belongings."""

import re

from tracker.engine.catalogue import Catalogue
from tracker.engine.errors import quoted
from tracker.engine.text import fold
from tracker.engine.tree import Tree, text_at
from tracker.files.importers.foreign_units import ForeignUnit, ForeignWeapon
from tracker.files.importers.names import EDGES

Gear = dict[str, tuple[str, str]]  # by folded name: the field that it goes in, and its spelling

GEAR_LABEL = re.compile(r"\b(?:gear|equipment|possessions|benefits|weapons?|armou?r) ?:", re.I)
_PIECE = re.compile(r"(?:\([^()]{0,80}\)|[^,;])+")


def known_gear(catalogue: Catalogue) -> Gear:
    """Armour has no section of its own: it is whatever the weapons and templates mention."""
    weapons, templates = catalogue.section("weapons"), catalogue.section("templates")
    armours = [name for weapon in weapons.values() for name in _part(weapon, "armour_dm")]
    armours += [_part(template, "armour") for template in templates.values()]
    named = [*(("armour", each) for each in armours), *(("weapon", each) for each in weapons)]
    return {
        fold(name): (field, str(name)) for field, name in named if name and isinstance(name, str)
    }


def _part(entry: Tree, name: str) -> Tree:
    pairs = entry.items() if isinstance(entry, dict) else ()
    return next((tree for key, tree in pairs if fold(key) == fold(name)), "")


def equip(unit: ForeignUnit, belongings: str, gear: Gear, line: int) -> str:
    """Take the known weapons and the first known armour from a list, and return the rest."""
    rest = []
    for piece in belongings.split(","):
        field, name = _look_up(piece, gear)
        if not field or field in unit.fields:
            rest.append(piece)
            continue
        remark = f"{quoted(name)} was taken as its {field}."
        if field == "weapon":
            unit.weapons.append(ForeignWeapon(name, name, line, remark))
        else:
            unit.fields[field] = name
            unit.remark(remark, line)
        _, bracket, detail = piece.partition("(")  # as in `Cloth (3)`
        rest += [f" {name} ({detail}"] if bracket else []
    return ",".join(rest)


def equip_labelled(unit: ForeignUnit, field: str, text: str, gear: Gear, line: int) -> None:
    """Under `Weapon:` or `Armour:`, a thing is that even if the library does not know it."""
    for piece in filter(None, (each.strip(EDGES) for each in _PIECE.findall(text))):
        if _look_up(piece, gear)[0] or field in unit.fields:
            if rest := equip(unit, piece, gear, line).strip():
                unit.set_aside(rest, line)
        elif field == "weapon":
            unit.add_weapon(piece, line)
        else:
            unit.fields[field] = text_at(piece, line)


def _look_up(piece: str, gear: Gear) -> tuple[str, str]:
    wanted = fold(GEAR_LABEL.sub("", piece.partition("(")[0]).strip().rstrip("."))
    return gear.get(wanted) or gear.get(wanted.removesuffix("armour"), ("", ""))
