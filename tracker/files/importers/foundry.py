"""Actors from Foundry's two Traveller systems, Twodsix and Mongoose's mgt2e."""

import html
import re
from collections.abc import Iterator

from tracker.engine.errors import listed, quoted
from tracker.engine.text import fold
from tracker.engine.tree import Tree, line_of
from tracker.files.importers.foreign_units import ForeignUnit, Part, Roster
from tracker.files.importers.json_tree import at, is_set, list_in, map_in, number_in, text_in
from tracker.files.importers.unread import unread

_TWODSIX = ("strength", "dexterity", "endurance", "intelligence", "education", "socialStanding")
_MGT2E = ("STR", "DEX", "END", "INT", "EDU", "SOC")
_MGT2E_SPELLINGS = {
    "guncombat": "Gun Combat",
    "heavyweapons": "Heavy Weapons",
    "jackofalltrades": "Jack-of-All-Trades",
    "vaccsuit": "Vacc Suit",
}
_NOT_PEOPLE = ("ship", "spacecraft", "vehicle", "package")  # some have characteristics too
# What is read, and then what only Foundry needs: its settings, and the sums that it works out.
_KNOWN_IN_SHEET = (
    "name type system data items effects characteristics damage hits skills description bio notes "
    "sophont img token prototypeToken "
    "folder sort ownership permission flags _stats _key settings untrainedSkill characteristicEdit "
    "hideStoredItems encumbrance primaryArmor initiative modifiers heavyLoad maxLoad weightCarried "
    "player startAge termLength entryYear entryAge currentYear birthYear totalSkills maxSkills"
)
_KNOWN_IN_GEAR = (
    "name equipped status damage skill associatedSkillName weapon armor armour protection "
    "type location shortdescr docReference pdfReference"
)
_TAG = re.compile(r"<[^<>]{0,200}>")


def is_actor(tree: Tree) -> bool:
    return bool(_system(tree) and at(tree, "type"))


def _system(tree: Tree) -> dict[str, Tree]:
    return map_in(tree, "system") or map_in(tree, "data")  # the latter before Foundry 10


def read_actors(actors: list[Tree]) -> Roster:
    roster = Roster()
    for actor in actors:
        name, scores = text_in(actor, "name"), map_in(_system(actor), "characteristics")
        keys = next((each for each in (_TWODSIX, _MGT2E) if at(scores, each[0])), None)
        if keys and fold(text_in(actor, "type")) not in _NOT_PEOPLE:
            roster.units.append(_read_actor(actor, keys))
        else:
            text = f"{quoted(name or 'This')} is not a character with a UPP: skipped."
            roster.remarks.append((line_of(actor), text))
    return roster


def _read_actor(actor: Tree, keys: tuple[str, ...]) -> ForeignUnit:
    unit, system = ForeignUnit(text_in(actor, "name") or "Unnamed", line_of(actor)), _system(actor)
    if not text_in(actor, "name"):
        unit.remark("it has no name in the file.")
    scores = map_in(system, "characteristics")
    unit.set_upp([text_in(scores, key, "value") for key in keys])
    for field, key in zip(("str", "dex", "end"), keys, strict=False):
        hurt = at(scores, key, "damage") if keys is _TWODSIX else at(system, "damage", key, "value")
        full, damage = number_in(scores, key, "value"), number_in(hurt)
        if full is not None and damage and damage > 0:
            unit.fields[field] = str(max(0, full - damage))
        elif hurt and damage != 0:
            unit.remark(f"its damage to {field.upper()} is not a number of points: skipped.")
    if (hits := number_in(system, "hits", "damage")) and len(unit.fields) == 1:
        unit.set_aside(f"{hits} hits taken")
    items = list_in(actor, "items")
    if skills := dict([*_twodsix_skills(items, unit), *_mgt2e_skills(system, unit)]):
        unit.fields["skills"] = skills
    _equip(unit, [item for item in items if fold(text_in(item, "type")) != "skills"], items)
    for key in ("description", "bio", "notes"):
        if prose := " ".join(html.unescape(_TAG.sub(" ", text_in(system, key)[:50_000])).split()):
            unit.notes.append(prose)
    for effect in list_in(actor, "effects"):
        unit.set_aside(f"effect {text_in(effect, 'name') or text_in(effect, 'label')}")
    unit.unread[:0] = _passed_over(actor, keys)
    return unit


def _passed_over(actor: Tree, keys: tuple[str, ...]) -> list[Part]:
    system = _system(actor)
    scores = {
        key: at(score, "value")
        for key, score in map_in(system, "characteristics").items()
        if at(score, "show") != "no"
    }
    pictures = [at(actor, key) for key in ("img", "token", "prototypeToken")]
    sheet = {**scores, **system, **map_in(system, "sophont"), **map_in(actor), "pictures": pictures}
    return unread("sheets", sheet, " ".join([*keys, _KNOWN_IN_SHEET]))


def _twodsix_skills(items: list[Tree], unit: ForeignUnit) -> Iterator[tuple[str, str]]:
    for item in items:
        if fold(text_in(item, "type")) == "skills":
            name, level = text_in(item, "name"), number_in(_system(item), "value")
            if level is None or not name:
                unit.remark(f"the skill {quoted(name)} has no level: skipped.", line_of(item))
            elif level >= 0 and fold(name) != "untrained":  # an untrained skill is listed at −3
                yield name, str(level)


def _mgt2e_skills(system: Tree, unit: ForeignUnit) -> Iterator[tuple[str, str]]:
    for key, skill in map_in(system, "skills").items():
        name, level = _mgt2e_name(system, key), _level(skill)
        branches = [
            (_mgt2e_name(system, f"{key}.{branch}"), _level(speciality))
            for branch, speciality in map_in(skill, "specialities").items()
            if _level(speciality) != "0"
        ]
        if is_set(skill, "trained") and key != "untrained":
            yield from [(name, level), *branches]
        elif branches or not level.startswith(("0", "-")):
            unit.remark(f"{quoted(name)} has a level but is not trained: skipped.", line_of(skill))


def _level(skill: Tree) -> str:
    return text_in(skill, "value").removesuffix(".0") or "0"


def _mgt2e_name(system: Tree, path: str) -> str:
    """`guncombat.slug` as `Gun Combat (Slug)`."""
    key, _, branch = path.partition(".")
    skill = at(system, "skills", key)
    name = text_in(skill, "label") or _MGT2E_SPELLINGS.get(key.lower(), key.title())
    within = text_in(skill, "specialities", branch, "label") or branch.title()
    return f"{name} ({within})" if branch else name


def _equip(unit: ForeignUnit, gear: list[Tree], items: list[Tree]) -> None:
    """The weapon in hand and the armour worn. Whatever else is carried goes to the notes."""
    carried = []
    for item in sorted(gear, key=lambda each: not _is_equipped(each)):
        name, kind, data = text_in(item, "name"), fold(text_in(item, "type")), _system(item)
        if kind == "weapon" and "weapon" not in unit.fields:
            unit.fields["weapon"] = _weapon(name, data, items)
            _note_unread(unit, "weapons", data)
            if not _is_equipped(item):
                unit.remark(f"no weapon is equipped, so it has {quoted(name)}.", line_of(item))
        elif kind == "armour" and _is_equipped(item) and "armour" not in unit.fields:
            unit.fields["armour"] = name
            _note_unread(unit, "armour", data)
            if rating := text_in(data, "armor") or text_in(data, "armour", "protection"):
                unit.set_aside(f"armour protection {rating}", line_of(item))
        else:
            name, quantity = name or f"unnamed {kind}", number_in(data, "quantity") or 1
            carried.append(f"{name} ×{quantity}" if quantity > 1 else name)
    if carried:
        unit.notes.append(", ".join(carried))
        unit.remark(f"{listed(map(quoted, carried))} went to the notes.")


def _note_unread(unit: ForeignUnit, owner: str, data: Tree) -> None:
    """mgt2e keeps an item's figures a level further down than Twodsix does."""
    parts = {**map_in(data), **map_in(data, "weapon"), **map_in(data, "armour")}
    single = " quantity" if number_in(data, "quantity") == 1 else ""
    unit.unread += unread(owner, parts, _KNOWN_IN_GEAR + single)


def _is_equipped(item: Tree) -> bool:
    data = _system(item)
    return "equipped" in (text_in(data, "equipped").lower(), text_in(data, "status").lower())


def _weapon(name: str, data: Tree, items: list[Tree]) -> Tree:
    if mongoose := map_in(data, "weapon"):
        skill, damage = _mgt2e_name("", text_in(mongoose, "skill")), text_in(mongoose, "damage")
    else:
        link = text_in(data, "skill")
        linked = (text_in(each, "name") for each in items if link and at(each, "_id") == link)
        skill, damage = next(linked, text_in(data, "associatedSkillName")), text_in(data, "damage")
    fields = {"name": name, "skill": skill, "damage": damage}
    return {key: value for key, value in fields.items() if value}
