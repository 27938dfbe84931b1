"""Keeping a character whole when the GM writes to it: grades, and what wounds imply."""

from collections.abc import Collection
from functools import partial
from typing import Any

from tracker.engine.errors import Malformed, listed
from tracker.engine.fields import read_value, write_value
from tracker.engine.ruleset import Setting
from tracker.engine.table import Table
from tracker.engine.text import read_int
from tracker.rules.tne.character import Character, Level
from tracker.rules.tne.state import Firefight
from tracker.rules.tne.tables import LOCATIONS, Grade, Location, tables


def _from_grade(unit: Character) -> dict[str, int]:
    if unit.grade is None:
        return {}
    npc = tables().grades[unit.grade]
    numbers = dict.fromkeys(("str_", "agl", "con"), npc.attribute)
    numbers |= {"initiative": npc.initiative, "asset": npc.asset, "unarmed": npc.unarmed}
    return numbers | {"skill": npc.asset - npc.attribute}


def _from_wounds(unit: Character) -> dict[str, int]:
    """The statuses that need no roll."""
    critical, head = unit.worst == Level.CRITICAL, unit.level("head")
    return {
        "dead": head == Level.CRITICAL,
        "unconscious": critical or head == Level.SERIOUS,
        "bleeding": tables().bleeding_rounds if critical and head != Level.CRITICAL else 0,
    }


def _fill(unit: Character, values: dict[str, int], written: Collection[str]) -> None:
    for attribute, value in values.items():
        if attribute not in written:
            setattr(unit, attribute, value)


def complete(unit: Character, given: Collection[str]) -> None:
    _check_locations(unit)
    _fill(unit, _from_grade(unit), given)
    _fill(unit, _from_wounds(unit), given)
    _tidy(unit)
    unit.slowed = unit.initiative_lost


def follow_correction(unit: Character, before: Character) -> None:
    _check_locations(unit)
    written = [
        each for each in unit.__struct_fields__ if getattr(unit, each) != getattr(before, each)
    ]
    was = _from_wounds(before)
    _fill(unit, {key: now for key, now in _from_wounds(unit).items() if now != was[key]}, written)
    _tidy(unit)
    mended = before.wounds.keys() - unit.wounds.keys()
    unit.broken = [location for location in unit.broken if location not in mended]
    if unit.initiative_lost != before.initiative_lost:
        unit.slowed = unit.initiative_lost


def _tidy(unit: Character) -> None:
    unit.wounds = {location: damage for location, damage in unit.wounds.items() if damage}
    unit.broken = list(dict.fromkeys(unit.broken))
    if unit.dead:
        unit.bleeding = 0


def _check_locations(unit: Character) -> None:
    marked = [each for each, value in (*unit.wounds.items(), *unit.armour.items()) if value]
    for location in (*marked, *unit.broken):
        if location != "all" and location not in unit.locations:
            raise Malformed(f"A {unit.body} has no {location}, only {listed(unit.locations)}.")


def spell_out(unit: Character, fields: dict[str, Any]) -> None:
    """Write the values that `complete` would otherwise fill in differently."""
    implied = _from_grade(unit) | (_from_wounds(unit) if "wounds" in fields else {})
    for attribute, value in implied.items():
        if getattr(unit, attribute) != value:
            fields[attribute.rstrip("_")] = write_value(getattr(unit, attribute))


def _set_damage(
    location: Location, fight: Firefight, unit: Character, text: str, table: Table
) -> None:
    unit.wounds[location] = read_int(text, location, low=0)


def _set_grade(fight: Firefight, unit: Character, text: str, table: Table) -> None:
    unit.grade = read_value(Grade | None, text, "grade")
    _fill(unit, _from_grade(unit), ())


SETTINGS: dict[str, Setting] = {
    location: Setting("the damage taken there", partial(_set_damage, location))
    for location in LOCATIONS
}
SETTINGS["grade"] = Setting("elite, veteran, experienced or novice: fills it in", _set_grade)
