"""What a game that rates its gear takes from an actor: armour as a number, types and bursts."""

import re
from collections.abc import Sequence

from tracker.engine.errors import listed, quoted
from tracker.engine.text import fold
from tracker.engine.tree import Tree, line_of
from tracker.files.importers.foreign_units import ForeignUnit
from tracker.files.importers.foundry.documents import system_of
from tracker.files.importers.json_tree import map_in, number_in, text_in

READ = "rangeBand weaponType rateOfFire"
# Twodsix's `rangeBand` is one of Cepheus's types, or in its other games free text.
_TYPES = {
    **{each: each for each in ("pistol", "rifle", "shotgun", "rocket", "thrown")},
    **dict.fromkeys(("closequarters", "melee"), "close-quarters"),
    **dict.fromkeys(("extendedreach", "reach", "reachorthrown"), "extended-reach"),
    "assaultweapon": "assault",
}
_BY_BAND = {
    "personal": "close-quarters",
    "close": "extended-reach",
    "medium": "assault",
    **dict.fromkeys(("long", "verylong", "distant"), "rifle"),
}
_PISTOL_RANGE = 100  # metres
_BURSTS = (3, 4, 10, 20, 100)


def weapon_type(item: Tree) -> tuple[str, str]:
    """The one that it states, and else the one that its range suggests."""
    data = system_of(item)
    band, kind = (fold(text_in(data, key)) for key in ("rangeBand", "weaponType"))
    reach = text_in(data, "weapon", "range") or text_in(data, "range")
    if band in _TYPES:
        return _TYPES[band], ""
    if band.startswith("thrown") or kind == "thrown":
        return "thrown", ""
    if "melee" in (kind, fold(reach), text_in(data, "weapon", "skill").partition(".")[0]):
        return "" if band or map_in(data, "weapon") else "close-quarters", "close-quarters"
    if metres := max(map(int, re.findall("[0-9]{1,6}", f"{band} {reach}")), default=0):
        return "", "pistol" if metres <= _PISTOL_RANGE else "rifle"
    return "", _BY_BAND.get(band, "close-quarters" if reach == "0" and not kind else "pistol")


def burst(unit: ForeignUnit, item: Tree) -> str:
    """The shortest that it can fire, from a rate such as `1/4/10`."""
    rate = text_in(system_of(item), "rateOfFire")
    rounds = sorted({int(each) for each in re.findall("[0-9]{1,6}", rate)} - {0, 1})
    bursts = [max(e for e in _BURSTS if e <= each) for each in rounds if each >= _BURSTS[0]]
    if rounds != bursts[:1]:
        unit.set_aside(f"{text_in(item, 'name')} rate of fire {rate}", line_of(item))
    return str(bursts[0]) if bursts else ""


def wear(unit: ForeignUnit, actor: Tree, worn: Sequence[Tree], stowed: Sequence[Tree]) -> None:
    """Layers add up, as in Twodsix. One that owns no armour has the figure on its sheet."""
    stated = number_in(system_of(actor), "primaryArmor", "value") or 0
    total = 0 if worn or stowed else stated
    for item in worn:
        name, data = text_in(item, "name"), system_of(item)
        rating = number_in(text_in(data, "armor") or text_in(data, "armour", "protection"))
        if rating is None:
            unit.remark(f"{quoted(name)} has no whole number for a rating.", line_of(item))
        total += rating or 0
        unit.notes.append(f"armour {name}")
    if total:
        unit.fields["armour"] = str(total)
    if stowed and not worn:
        names = listed(quoted(text_in(each, "name")) for each in stowed)
        unit.remark(f"its armour is 0, since it has not equipped {names}.")
    elif stated and stated != total:
        unit.remark(f"its armour is {total} by what it wears, though its sheet says {stated}.")
