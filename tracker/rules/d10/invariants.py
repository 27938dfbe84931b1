"""What must be true of a D10 fight between commands."""

from collections.abc import Iterator

from tracker.rules.d10.detection.sight import in_cover
from tracker.rules.d10.state import Fighter, Skirmish
from tracker.rules.d10.turns import batches, slot_order
from tracker.space import cells


def faults(fight: Skirmish) -> Iterator[str]:
    placed = [each for each in fight.slots if each]
    if len(placed) != len(set(placed)):
        yield "a unit has two slots"
    if fight.active and not batches.can_act(fight.units[fight.active]):
        yield "the active unit cannot act"
    if fight.active and fight.slots[fight.cursor] != fight.active:
        yield "the active unit is not in the present slot"
    if slot_order.choice_due(fight) and not (
        slot_order.chooser(fight) and slot_order.unplaced(fight)[1:]
    ):
        yield "nobody is active, and there is no choice to make"
    for unit in fight.units.values():
        yield from (f"{unit.name} {fault}" for fault in _unit_faults(fight, unit))


def _unit_faults(fight: Skirmish, unit: Fighter) -> Iterator[str]:
    if unit.hp > unit.max_hp:
        yield "has more than its full HP"
    if min(unit.defence_ap, unit.banked_ap, unit.owed_ap, *(each.points for each in unit.op)) < 0:
        yield "has a pool below 0"
    if unit.engaged and (in_cover(unit) or unit.hidden or not unit.standing):
        yield "is in melee, but hidden or out of the fight"
    if bool(unit.own_side) != (unit.custody == "pressed"):
        yield "has a side to go back to only if it is pressed"
    if unit.side in unit.lost:
        yield "is lost to its own side"
    if fight.map and (unit.at != cells.name(unit.hex)):
        yield "is not where its trail ends"
