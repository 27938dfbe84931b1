"""A weapon's figures, its type, and the name under which its owner has the skill for it."""

import re
from collections.abc import Iterable
from contextlib import suppress

from tracker.engine.catalogue import item_kind, look_up
from tracker.engine.errors import Malformed, listed, quoted
from tracker.engine.fields import find_spec, inline, parts_of
from tracker.engine.text import fold
from tracker.engine.tree import Tree, by_folded_key
from tracker.files.importers.fitting import MOST_WEAPONS, weapon_parts
from tracker.files.importers.foreign_units import ForeignUnit, ForeignWeapon
from tracker.files.importers.json_tree import list_in, map_in, text_in
from tracker.files.importers.ratings import srd
from tracker.files.library import Library

MELEE = ("close-quarters", "extended-reach")
_DAMAGE = re.compile(r" ?\( ?([0-9]{1,2}[dD]6?(?: ?[+-] ?[0-9]{1,2})?)(?: ?\)|[,;] ?([^()]*)\))$")
_TYPE_BY_WORD = {
    "shotgun": "shotgun",
    "pistol|revolver|stunner|handgun": "pistol",
    "submachine|smg|assault|bow$": "assault",
    "rifle|carbine|musket|gun$": "rifle",
    "launcher|rocket|missile": "rocket",
    "grenade|bomb|javelin|sling|dart": "thrown",
    "knife|dagger|claw|bite|teeth|fist|horn|hooves|unarmed": "close-quarters",
    "sword|axe|club|staff|mace|hammer|flail|blade|spear": "extended-reach",
}
# The skills that cover a type of weapon, from the narrowest.
_GUNS = ("Gun Combat (Slug)", "Gun Combat", "Guns")
_BLOWS = ("Melee Combat", "Melee")
_SKILLS = {
    "pistol": ("Slug Pistol", "Pistol", "Handgun", *_GUNS),
    "rifle": ("Slug Rifle", "Rifle", *_GUNS),
    "assault": ("Slug Rifle", "Rifle", *_GUNS),
    "shotgun": ("Shotgun", *_GUNS),
    "rocket": ("Heavy Weapons",),
    "thrown": ("Athletics",),
    **dict.fromkeys(MELEE, _BLOWS),
}
_WIDER = {
    "energy": ("Gun Combat (Energy)", "Laser Weapons", *_GUNS[1:]),
    "archery": ("Bow Combat", *_GUNS[1:]),
    "piercing|slashing": ("Melee (Blade)", "Blade Combat", "Blade", *_BLOWS),
}
_ENERGY = re.compile("laser|plasma|fusion|blaster|stunner")


def rate_weapons(unit: ForeignUnit, library: Library) -> None:
    if not (parts := weapon_parts(library.rules)):
        return
    guessed, unskilled = [], []
    skills = map_in(unit.fields, "skills")
    for index, weapon in enumerate(unit.weapons[:MOST_WEAPONS]):
        if not (entry := _with_figures(unit, weapon, library)):
            continue  # it is refused later, with the reason
        name = text_in(entry, "name")
        known = _known(name, library)
        if "type" in parts and not entry.get("type"):
            entry["type"] = text_in(known, "type") if known else _likely_type(name, weapon)
            guessed += [] if known else [f"{quoted(name)} ({entry['type']})"]
        if "skill" in parts:
            wanted = text_in(entry, "skill") or text_in(known, "skill")
            had = _skill_among(skills, wanted, entry, text_in(known, "skill"))
            entry["skill"] = had or wanted
            unskilled += [] if had else [quoted(name)]
        ours = {key: tree for key, tree in entry.items() if tree and fold(key) in parts}
        unit.unread += [("weapons", key) for key in entry if entry[key] and key not in ours]
        unit.weapons[index] = weapon._replace(entry=ours)
    if guessed:
        unit.remark(f"the type is a guess for {listed(guessed)}.")
    if unskilled:
        unit.remark(f"it has no skill for {listed(unskilled)}.")


def _with_figures(unit: ForeignUnit, weapon: ForeignWeapon, library: Library) -> dict[str, Tree]:
    """Its own, over the library's or else the SRD's. Nothing, if it has no damage."""
    entry, spec = weapon.entry, find_spec(library.rules.unit_type, "weapons")
    if isinstance(entry, str):
        if figure := _DAMAGE.search(entry):  # as in `Rifle (3D6)`
            name = entry[: figure.start()]
            if figure[2]:
                unit.set_aside(entry, weapon.line)
            return {**_known(name, library), "name": name, "damage": figure[1]}
        name, bracket, _ = entry.partition("(")
        if bracket and (known := _known(name, library)):
            unit.set_aside(entry, weapon.line)
            return known
    with suppress(Malformed):
        own = set(map(fold, library.section("weapons")))
        others = [each for name, each in srd.WEAPONS.items() if fold(name) not in own]
        if isinstance(entry, dict) and "damage" not in map(fold, entry):
            entry = _known(text_in(entry, "name"), library) | _folded(entry)
        return _folded(list_in(look_up(spec, [entry], library, others))[0])
    return {}


def _known(name: str, library: Library) -> dict[str, Tree]:
    kind = item_kind(find_spec(library.rules.unit_type, "weapons"))
    for each, entry in (*library.section("weapons").items(), *srd.WEAPONS.items()):
        if fold(each) == fold(name):
            return {"name": each} | _folded(parts_of(kind, entry, each))
    return {}


def _folded(entry: Tree) -> dict[str, Tree]:
    return {key: tree for key, (_, tree) in by_folded_key(entry, "A weapon").items()}


def _likely_type(name: str, weapon: ForeignWeapon) -> str:
    found = (kind for words, kind in _TYPE_BY_WORD.items() if re.search(words, name.lower()))
    return next(found, weapon.likely_type or "pistol")


def _skill_among(skills: Iterable[str], wanted: str, weapon: dict[str, Tree], usual: str) -> str:
    """`Slug Rifle` may be had as that, as `Gun Combat (Slug Rifle)`, or as `Gun Combat`."""
    name, kind = text_in(weapon, "name"), inline(weapon.get("type", ""))
    about = f"{wanted} {usual}".lower()
    if kind not in MELEE and _ENERGY.search(name.lower()):
        usual, about = usual or f"Energy {'Pistol' if kind == 'pistol' else 'Rifle'}", "energy"
    wider = next((e for words, e in _WIDER.items() if re.search(words, about)), None)
    had = {_key(_speciality(each)): each for each in skills} | {_key(e): e for e in skills}
    cascade = wanted.partition("(")[0]
    choices = (wanted, _speciality(wanted), name, usual, *(wider or _SKILLS.get(kind, ())), cascade)
    return next((had[_key(each)] for each in choices if each and _key(each) in had), "")


def _speciality(skill: str) -> str:
    return skill.partition("(")[2].rstrip(") ") or skill


def _key(skill: str) -> str:
    return fold(skill).removesuffix("s")
