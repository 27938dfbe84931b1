"""Keeping a character whole when the GM writes to it: grades, and what wounds imply."""

from collections.abc import Collection
from functools import partial
from typing import Any

from tracker.engine.errors import Malformed, listed
from tracker.engine.fields import read_value, write_value
from tracker.engine.ruleset import Setting
from tracker.engine.table import Table
from tracker.engine.text import match_word, read_int
from tracker.engine.tree import located
from tracker.rules.tne.character import Character, Level
from tracker.rules.tne.state import Firefight
from tracker.rules.tne.tables import BOOK, LOCATIONS, Grade, Location


def _from_grade(unit: Character) -> dict[str, int]:
    if unit.grade is None:
        return {}
    npc = unit.book.grades[unit.grade]
    numbers = dict.fromkeys(("str_", "agl", "con"), npc.attribute)
    numbers |= {"initiative": npc.initiative, "asset": npc.asset, "unarmed": npc.unarmed}
    return numbers | {"skill": max(0, npc.asset - npc.attribute)}


def _from_wounds(unit: Character) -> dict[str, int]:
    """The statuses that need no roll."""
    critical, head = unit.worst == Level.CRITICAL, unit.level("head")
    return {
        "dead": head == Level.CRITICAL,
        "unconscious": critical or head == Level.SERIOUS,
        "bleeding": unit.book.bleeding_rounds if critical and head != Level.CRITICAL else 0,
    }


def _fill(unit: Character, values: dict[str, int], written: Collection[str]) -> None:
    for attribute, value in values.items():
        if attribute not in written:
            setattr(unit, attribute, value)


def complete(unit: Character, given: Collection[str]) -> None:
    _check_locations(unit, given)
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


def _check_locations(unit: Character, given: Collection[str] = ()) -> None:
    """They are spelt here, since the fight may have a table of its own."""
    usual = BOOK.amended("").bodies[unit.body]  # armour that was made for the book's table is kept

    def spelt(field: str, word: str, marked: int = 1) -> Location:
        worn = ("all", *usual) if field == "armour" else ()
        with located(next((each for each in given if each == field), None)):
            location = match_word("location", word, [*unit.book.locations, *worn])
            if marked and location not in (*unit.locations, *worn):
                raise Malformed(f"A {unit.body} has no {location}, only {listed(unit.locations)}.")
        return location

    unit.wounds = {spelt("wounds", *each): each[1] for each in unit.wounds.items()}
    unit.armour = {spelt("armour", *each): each[1] for each in unit.armour.items()}
    unit.broken = [spelt("broken", each) for each in unit.broken]


def check_wounds(unit: Character) -> None:
    """After a change of tables."""
    if lost := [each for each in (*unit.wounds, *unit.broken) if each not in unit.locations]:
        raise Malformed(
            f"{unit.name} is wounded in the {lost[0]}. Keep that in the table, or heal it."
        )
    if lost := [each for each in unit.armour if each not in ("all", *unit.book.locations)]:
        raise Malformed(f"{unit.name} has armour on the {lost[0]}. Keep that location.")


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
