"""Units joining a fight, leaving it, and being carried to the next."""

from collections.abc import Mapping
from typing import Any

from tracker.engine.errors import Malformed, unknown
from tracker.engine.naming import find_unit
from tracker.engine.table import Table
from tracker.engine.text import fold
from tracker.rules.d10 import crew, rounds
from tracker.rules.d10.detection import contacts
from tracker.rules.d10.position import placing
from tracker.rules.d10.state import HP, Fighter, Skirmish
from tracker.rules.d10.turns import slot_order

_POINTS = ("ap", "locked_ap", "attack_ap", "defence_ap", "attacks", "held")


def enlist(fight: Skirmish, unit: Fighter, given: Mapping[str, Any], table: Table) -> None:
    if not unit.max_hp:
        unit.max_hp = unit.hp or HP
    elif "hp" not in given:
        unit.hp = unit.max_hp
    if unit.hp > unit.max_hp:
        raise Malformed(f"{unit.name}'s hp of {unit.hp} is more than its max_hp of {unit.max_hp}.")
    check_skills(unit)
    placing.arrive(fight, unit)
    arrival = 0 if fight.mustering else fight.round
    if "concealed_since" not in given and not unit.identified and unit.hp:
        unit.concealed_since = arrival + 1
    unit.came_cloaked = unit.cloaked
    unit.fought_in = given.get("fought_in", arrival)
    unit.arriving = {name: given[name] for name in _POINTS if name in given}
    if unit.aboard:
        vessel = find_unit(fight, unit.aboard, away=True)
        crew.check_boarding(fight, unit, vessel)
        crew.embark(unit, vessel)
    # Once for all who come together, when the last of them has its place.
    if fight.round and unit.id == next(reversed(fight.units)):
        arrivals = [each for each in fight.units.values() if each.arriving is not None]
        rounds.supply(fight, arrivals, table)
        rounds.reconsider_cover(fight, table)
        contacts.refresh(fight, table)


def check_skills(unit: Fighter) -> None:
    for name in unit.skills:
        if fold(name) in ("weapon", "defence", "recon"):
            raise Malformed(f"{name} is a field of its own: write it beside skills, not in it.")
    known = ["weapon", "defence", "recon", *unit.skills]
    for name in unit.tiers:
        if fold(name) not in map(fold, known):
            raise unknown("skill in tiers", name, known)


def discharge(fight: Skirmish, unit: Fighter, table: Table) -> None:
    if not unit.away or unit.id in fight.away:  # it is being removed, and not going away
        for each in fight.crew(unit):
            crew.put_ashore(fight, each, unit, table)
    unit.engaged = False
    slot_order.forget(fight, unit)
    placing.forget_ranges(fight, unit)


def rejoin(fight: Skirmish, unit: Fighter, table: Table) -> None:
    if fight.round and not unit.granted:
        rounds.supply(fight, [unit], table)
    if unit.ap:
        fight.round_over = False  # it was over only because nobody could act


def recuperate(fight: Skirmish, unit: Fighter, minutes: int, table: Table) -> None:
    """No HP come back, however long the rest."""
    for pool in unit.op:
        pool.points = max(pool.points, pool.full)


def rest(unit: Fighter) -> None:
    unit.hp = unit.max_hp
    unit.op = [pool for pool in unit.op if pool.full or not pool.plain]
    for pool in unit.op:
        pool.points = pool.full


def restore(unit: Fighter) -> None:
    """OP that it has won beyond its size are kept."""
    unit.hp = unit.max_hp
    for pool in unit.op:
        pool.points = max(pool.points, pool.full) if pool.plain else pool.full


def portable(fight: Skirmish, unit: Fighter, fields: dict[str, Any]) -> None:
    if unit.hp == unit.max_hp:
        fields.pop("max_hp", None)
    elif "max_hp" in fields:
        fields["hp"] = str(unit.hp)  # even the usual 3 must be said, or it would be taken as full
    if unit.own_side:
        fields["side"] = unit.own_side
    vessel = fight.everyone[unit.aboard] if fields.pop("aboard", None) else None
    if vessel and vessel.side == unit.side and not vessel.custody:
        fields["aboard"] = vessel.name
    fields.pop("cloaked", None)
    if unit.came_cloaked:
        fields["cloaked"] = "yes"
