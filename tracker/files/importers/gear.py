"""Weapons and armour that the library knows, among a character's listed belongings."""

import re

from tracker.engine.catalogue import Catalogue
from tracker.engine.errors import quoted
from tracker.engine.text import fold
from tracker.engine.tree import Tree
from tracker.files.importers.foreign_units import ForeignUnit

Gear = dict[str, tuple[str, str]]  # by folded name: the field that it goes in, and its spelling

_LABEL = re.compile(r"^(?:gear|equipment|possessions|benefits) ?:", re.IGNORECASE)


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
    """Take the first known weapon and armour from a list with commas, and return the rest."""
    rest = []
    for piece in belongings.split(","):
        thing, bracket, detail = piece.partition("(")  # as in `Cloth (3)`
        wanted = fold(_LABEL.sub("", thing.strip()).rstrip("."))
        field, name = gear.get(wanted) or gear.get(wanted.removesuffix("armour"), ("", ""))
        if field and field not in unit.fields:
            unit.fields[field] = name
            unit.remark(f"{quoted(name)} was taken as its {field}.", line)
            rest += [f" {name} ({detail}"] if bracket else []
        else:
            rest.append(piece)
    return ",".join(rest)
