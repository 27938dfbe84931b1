"""Travellers for a game that, like Cepheus, rates armour by a number and a weapon by its type."""

import re
from collections.abc import Mapping

from tracker.engine.errors import quoted
from tracker.engine.fields import specs
from tracker.engine.ruleset import Rules
from tracker.engine.text import fold
from tracker.engine.tree import line_of
from tracker.files.importers.foreign_units import ForeignUnit
from tracker.files.importers.ratings import srd
from tracker.files.importers.ratings.weapons import rate_weapons
from tracker.files.library import Library

# `Cloth (9)`, `Cloth 9`, `Cloth (AR 9)` or `Ablat (3/8)`, but not `Cloth (TL 7)`.
_RATED = re.compile(
    r"(?:[(\[] ?(?:(?:AR|armou?r|protection|rating):? ?)?\+?([0-9]{1,3})(?=[)\]/,;]| ?[)\]])"
    r"|(?<!TL)[ :+-]([0-9]{1,3})$)",
    re.IGNORECASE,
)


def has_ratings(rules: Rules) -> bool:
    known = specs(rules.unit_type)
    return "upp" in known and "armour" in known and known["armour"].kind is int


def rate(unit: ForeignUnit, library: Library) -> None:
    """Put figures in place of the names of its armour and weapons."""
    _rate_armour(unit)
    rate_weapons(unit, library)


def _rate_armour(unit: ForeignUnit) -> None:
    worn = unit.fields.get("armour", "")
    if not isinstance(worn, str) or not any(map(str.isalpha, worn)):
        return
    name = worn.partition("(")[0]
    if figure := _RATED.search(worn):
        unit.fields["armour"] = figure[1] or figure[2]
    elif known := _named(name, srd.ARMOUR):
        unit.fields["armour"] = str(srd.ARMOUR[known])
    else:
        del unit.fields["armour"]
        if fold(name) != "none":
            text = f"{quoted(worn)} has no rating, so its armour is 0. Write one, as in Mesh (5)."
            unit.remark(text, line_of(worn))
    unit.notes.append(f"armour {worn}")
    if known := _named(name, srd.AGAINST_LASERS):
        unit.set_aside(f"armour {srd.AGAINST_LASERS[known]} against lasers", line_of(worn))


def _named(name: str, known: Mapping[str, int]) -> str:
    spellings = (fold(name), fold(name).removesuffix("armour"))
    return next((each for each in known if fold(each) in spellings), "")
