"""Improved Initiative's export: flat keys such as `Creatures.<id>` and `SavedEncounters.<id>`."""

import re

from tracker.engine.errors import Malformed, listed, quoted
from tracker.engine.state import PARTY
from tracker.engine.tree import Tree, line_of
from tracker.files.importers.foreign_units import ForeignUnit, Roster
from tracker.files.importers.json_tree import (
    at,
    is_set,
    list_in,
    map_in,
    number_in,
    parse_json,
    text_in,
)
from tracker.files.importers.unread import unread

_ENCOUNTERS = ("savedencounters", "autosavedencounters")
_FIGURES = ("creatures", "playercharacters", "persistentcharacters")
_POWERS = ("Traits", "Actions", "BonusActions", "Reactions", "LegendaryActions", "MythicActions")
# What is read, and then what only Improved Initiative needs.
_KNOWN_IN_FIGURE = " ".join(_POWERS) + (
    " Name Alias StatBlock HP AC CurrentHP TemporaryHP Initiative InitiativeModifier Player Hidden "
    "Tags Notes CurrentNotes  PersistentCharacterId IndexLabel InterfaceVersion ElapsedSeconds"
)
_KNOWN_IN_ENCOUNTER = "Name Combatants Creatures  ElapsedSeconds"
_HIT_DICE = re.compile(r"\(? ?([0-9]{1,3}) ?d[0-9]")


def is_export(tree: Tree) -> bool:
    if at(tree, "Combatants") or (text_in(tree, "Name") and map_in(tree, "HP")):
        return True  # one encounter or one stat block, as its editor shows it
    return any(kind in _ENCOUNTERS + _FIGURES and id_ for kind, id_ in map(_split, map_in(tree)))


def _split(key: str) -> tuple[str, str]:
    kind, _, id_ = key.lower().removeprefix("improvedinitiative.").partition(".")
    return kind, id_


def read_export(tree: Tree) -> list[Roster]:
    """Each encounter, and last the library of creatures and characters."""
    if at(tree, "Combatants"):
        return [_encounter(tree, line_of(tree))]
    if map_in(tree, "HP"):
        return [Roster(units=[_figure(tree, line_of(tree))])]
    rosters, library, others = [], Roster("creatures"), set()
    for key, stored in map_in(tree).items():
        kind, id_ = _split(key)
        if id_ and kind in _ENCOUNTERS + _FIGURES:
            value, line = _decoded(stored), line_of(stored)
            if not isinstance(value, dict):
                library.remarks.append((line, f"{quoted(key)} cannot be read: skipped."))
            elif kind in _ENCOUNTERS:
                rosters.append((_ENCOUNTERS.index(kind), _encounter(value, line)))
            else:
                library.units.append(_figure(value, line))
                library.line = library.line or line
        elif kind not in _ENCOUNTERS + _FIGURES:  # a bare `Creatures` only lists the ids
            others.add(quoted(kind))
    if others:
        library.remarks.append((None, f"The entries under {listed(sorted(others))} were skipped."))
    found = [roster for _, roster in sorted(rosters, key=lambda each: each[0])]
    for roster in found:
        roster.remarks += library.remarks[:20]
    return [*found, library]


def _decoded(value: Tree) -> Tree:
    """Older versions keep each entry as JSON inside a string."""
    try:
        return next(iter(parse_json(value)), "") if isinstance(value, str) else value
    except Malformed:
        return ""


def _encounter(tree: Tree, line: int | None) -> Roster:
    combatants = list_in(tree, "Combatants") or list_in(tree, "Creatures")
    units = [_figure(each, line and line_of(each)) for each in combatants]
    passed = unread("the encounter", tree, _KNOWN_IN_ENCOUNTER)
    return Roster(text_in(tree, "Name"), line, units, unread=passed)


def _figure(tree: Tree, line: int | None) -> ForeignUnit:
    """A combatant, which holds a stat block, or a stat block alone."""
    block = map_in(tree, "StatBlock") or tree
    name = text_in(tree, "Alias") or text_in(tree, "Name") or text_in(block, "Name")
    unit = ForeignUnit(name or "Unnamed", line)
    if not name:
        unit.remark("it has no name in the file.")
    full, current = text_in(block, "HP", "Value"), number_in(tree, "CurrentHP")
    unit.fields |= {"hp": full, "ac": text_in(block, "AC", "Value")}
    if missing := [key.upper() for key, value in unit.fields.items() if not value]:
        unit.remark(f"no {listed(missing, 'or')} is given, so the default stands.")
    if current is not None and current != number_in(full):
        unit.fields |= {"hp": str(max(0, current)), "full_hp": full}
    elif current is None and at(tree, "CurrentHP"):
        unit.remark("its CurrentHP is not a whole number, so it is unhurt.")
    if dice := _HIT_DICE.match(text_in(block, "HP", "Notes")):
        unit.fields["hd"] = dice[1]
    elif about := text_in(block, "HP", "Notes"):
        unit.set_aside(f"HP {about}")
    if number_in(tree, "Initiative") != 0:  # 0 until it is rolled
        unit.fields["initiative"] = text_in(tree, "Initiative")
    if text_in(block, "Player").lower() not in ("", "npc"):
        unit.fields |= {"side": PARTY, "hero": "yes"}
    if is_set(tree, "Hidden"):
        unit.fields["hidden"] = "yes"
    _read_extras(unit, tree, block)
    unit.unread += unread("stat blocks", {**map_in(block), **map_in(tree)}, _KNOWN_IN_FIGURE)
    return unit


def _read_extras(unit: ForeignUnit, tree: Tree, block: Tree) -> None:
    tags = [(text_in(tag) or text_in(tag, "Text"), tag) for tag in list_in(tree, "Tags")]
    if conditions := [{"name": text} for text, _ in tags if text]:
        unit.fields["conditions"] = conditions
    for text, tag in tags:
        if (rounds := number_in(tag, "DurationRemaining") or 0) > 0:
            unit.set_aside(f"{text}: rounds left {rounds}")
    if temporary := number_in(tree, "TemporaryHP"):
        unit.set_aside(f"temporary HP {temporary}")
    if modifier := number_in(block, "InitiativeModifier"):
        unit.set_aside(f"initiative modifier {modifier:+}")
    if armour := text_in(block, "AC", "Notes"):
        unit.notes.append(f"AC {armour}")
    unit.notes += [text_in(tree, "CurrentNotes"), text_in(tree, "Notes")]
    powers = [each for key in _POWERS for each in list_in(block, key)]
    unit.notes += [f"{text_in(each, 'Name')}: {text_in(each, 'Content')}" for each in powers]
    if powers:
        unit.remark("its traits and actions went to the notes. Set bonus and damage from them.")
