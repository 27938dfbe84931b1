"""Weapons and armour that the library knows, among a character's listed belongings."""

import re
from typing import NamedTuple

from tracker.engine.errors import quoted
from tracker.engine.text import fold
from tracker.engine.tree import Tree, text_at
from tracker.files.importers.foreign_units import ForeignUnit, ForeignWeapon
from tracker.files.importers.names import EDGES
from tracker.files.importers.ratings import has_ratings, srd
from tracker.files.library import Library

GEAR_LABEL = re.compile(r"\b(?:gear|equipment|possessions|benefits|weapons?|armou?r) ?:", re.I)
_PIECE = re.compile(r"(?:\([^()]{0,80}\)|[^,;])+")
_RATED_ARMOUR = re.compile(r"(?:armou?r|jacket|vest|suit|mail) ?\([0-9]{1,2}\)\W*$", re.I)
_RATED_WEAPON = re.compile(r"[^\W\d] ?\([0-9]{1,2}D6?(?: ?[+-] ?[0-9]{1,2})?\)\W*$", re.I)


class Gear(NamedTuple):
    names: dict[str, tuple[str, str]]  # folded: the field that it goes in, and its spelling
    rated: bool = False  # the game wants the figures in `Cloth (9)` and `Rifle (3D6)`


def known_gear(library: Library) -> Gear:
    """Armour has no section of its own: it is whatever the weapons and templates mention."""
    weapons, templates = library.section("weapons"), library.section("templates")
    armours = [name for weapon in weapons.values() for name in _part(weapon, "armour_dm")]
    armours += [_part(template, "armour") for template in templates.values()]
    arms = list(weapons)
    if rated := has_ratings(library.rules):
        armours, arms = list(srd.ARMOUR), [*srd.WEAPONS, *arms]
    named = [*(("armour", each) for each in armours), *(("weapon", each) for each in arms)]
    return Gear(
        {fold(name): (field, str(name)) for field, name in named if name and isinstance(name, str)},
        rated,
    )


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
        _, bracket, detail = piece.partition("(")  # as in `Cloth (3)`
        if bracket and gear.rated:
            name = f"{name} ({detail.strip(EDGES + '.')}"
        elif bracket:
            rest.append(f" {name} ({detail}")
        remark = f"{quoted(name)} was taken as its {field}."
        if field == "weapon":
            unit.weapons.append(ForeignWeapon(name, name, line, remark))
        else:
            unit.fields[field] = name
            unit.remark(remark, line)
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
    name = GEAR_LABEL.sub("", piece.partition("(")[0]).strip().rstrip(".")
    if known := gear.names.get(fold(name)) or gear.names.get(fold(name).removesuffix("armour")):
        return known
    if gear.rated and _RATED_ARMOUR.search(piece):
        return "armour", name
    return ("weapon", name) if gear.rated and _RATED_WEAPON.search(piece) else ("", "")
