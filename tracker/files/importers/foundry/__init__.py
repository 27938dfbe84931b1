"""Actors from Foundry's two Traveller systems, Twodsix and Mongoose's mgt2e."""

import html
import re

from tracker.engine.errors import quoted
from tracker.engine.tree import Tree, line_of
from tracker.files.importers.foreign_units import ForeignUnit, Part, Roster, named_unit
from tracker.files.importers.foundry.characteristics import read_characteristics, upp_keys
from tracker.files.importers.foundry.documents import kind_of, system_of
from tracker.files.importers.foundry.gear import read_gear
from tracker.files.importers.foundry.skills import trained_skills
from tracker.files.importers.json_tree import at, list_in, map_in, text_in
from tracker.files.importers.unread import unread

_NOT_PEOPLE = ("ship", "spacecraft", "vehicle", "package")  # some have characteristics too
# What is read, and then what only Foundry needs: its settings, and the sums that it works out.
_KNOWN = (
    "name type system data items effects characteristics damage hits skills description bio notes "
    "sophont primaryArmor img token prototypeToken "
    "folder sort ownership permission flags _stats _key settings untrainedSkill characteristicEdit "
    "hideStoredItems encumbrance initiative modifiers heavyLoad maxLoad weightCarried "
    "player startAge termLength entryYear entryAge currentYear birthYear totalSkills maxSkills"
)
_TAG = re.compile(r"<[^<>]{0,200}>")


def is_actor(tree: Tree) -> bool:
    return bool(system_of(tree) and at(tree, "type"))


def read_actors(actors: list[Tree], *, rated: bool) -> Roster:
    """`rated` is for a game whose armour is a number, and whose weapons have a type."""
    roster = Roster()
    for actor in actors:
        if upp_keys(actor) and kind_of(actor) not in _NOT_PEOPLE:
            roster.units.append(_read_actor(actor, rated=rated))
        else:
            name = quoted(text_in(actor, "name") or "This")
            text = f"{name} is not a character with a UPP: skipped."
            roster.remarks.append((line_of(actor), text))
    return roster


def _read_actor(actor: Tree, *, rated: bool) -> ForeignUnit:
    unit = named_unit(text_in(actor, "name"), line_of(actor))
    unit.unread += _passed_over(actor)
    read_characteristics(unit, actor)
    skills = trained_skills(unit, actor)
    if skills:
        unit.fields["skills"] = skills
    read_gear(unit, actor, skills, rated=rated)
    for key in ("description", "bio", "notes"):
        markup = text_in(system_of(actor), key)[:50_000]
        unit.notes.append(" ".join(html.unescape(_TAG.sub(" ", markup)).split()))
    for effect in list_in(actor, "effects"):
        unit.set_aside(f"effect {text_in(effect, 'name') or text_in(effect, 'label')}")
    return unit


def _passed_over(actor: Tree) -> list[Part]:
    system = system_of(actor)
    scores = {
        key: at(score, "value")
        for key, score in map_in(system, "characteristics").items()
        if at(score, "show") != "no"
    }
    pictures = [at(actor, key) for key in ("img", "token", "prototypeToken")]
    sheet = {**scores, **system, **map_in(system, "sophont"), **map_in(actor), "pictures": pictures}
    return unread("sheets", sheet, " ".join([*upp_keys(actor), _KNOWN]))
