"""The order of batches: the Initiator, the Responder, and who chooses each later slot."""

from collections.abc import Iterable
from itertools import chain, filterfalse

from tracker.engine.bookkeeping import turns
from tracker.engine.table import Table
from tracker.rules.d10.state import Fighter, Role, Skirmish

ROLES = ("Initiator", "Responder")


def filled(fight: Skirmish) -> list[int]:
    """The slots that the order shows, and numbers: not those of prisoners or removed units."""
    holders = enumerate(map(fight.units.get, fight.slots))
    return [index for index, unit in holders if unit and unit.custody != "prisoner"]


def numbered(fight: Skirmish, number: int) -> int:
    """The slot that the order shows, or would show, under this number."""
    shown = [-1, *filled(fight)]
    return shown[number] if number < len(shown) else shown[-1] + 1 + number - len(shown)


def unplaced(fight: Skirmish, most: int = 0, side: str = "") -> list[Fighter]:
    """All who have no slot yet, or only the first few, or those of one side."""
    found = []
    for key in filterfalse(set(fight.slots).__contains__, fight.units):
        unit = fight.units[key]
        if unit.side == (side or unit.side) and unit.standing:
            found.append(unit)
            if len(found) == most:
                break
    return found


def choice_due(fight: Skirmish) -> bool:
    return bool(fight.roles) and fight.active is None and not fight.round_over


def _choosers(fight: Skirmish) -> Iterable[int]:
    """The slot whose right it is to fill the next, and then those to which that falls.

    In each four, the Initiator and the Responder choose, and then the two that they chose.
    """
    index = len(fight.slots)
    role = index % 2
    return chain((index - 2, role) if (index - 2) % 4 >= 2 else (role,), (1 - role,), range(index))


def chooser(fight: Skirmish) -> Fighter | None:
    for slot in _choosers(fight):
        if (unit := fight.units.get(fight.slots[slot])) and unit.standing:
            return unit
    return None


def describe_choice(fight: Skirmish) -> str:
    """The slot being filled, and why its chooser is not the usual one."""
    slot, rightful = (
        f"slot {len(filled(fight)) + 1}",
        fight.units.get(fight.slots[next(iter(_choosers(fight)))]),
    )
    if rightful is None:
        return f"{slot}, in place of one who has left"
    return slot if rightful.standing else f"{slot}, in place of {rightful.name}"


def default_choice(fight: Skirmish, candidates: list[Fighter]) -> Fighter:
    """Last round's choice for this slot, or else the first."""
    before = fight.last_slots[len(fight.slots) :][:1]
    for unit in candidates:
        if unit.id in before:
            return unit
    return candidates[0]


def open_order(fight: Skirmish, attacker: Fighter, target: Fighter, table: Table) -> None:
    """The first attack is the Initiator's first batch."""
    fight.roles = [Role(unit.id, unit.side) for unit in (attacker, target)]
    fight.slots, fight.cursor = [attacker.id, target.id], 0
    for unit in fight.units.values():
        unit.held = False
    text = f"{attacker.name} is the Initiator, and {target.name} the Responder."
    table.announce(text, attacker, target, tone="info")
    if not fight.round_over:
        turns.begin_turn(fight, attacker, table)


def start_round(fight: Skirmish, table: Table) -> None:
    fight.last_slots = fight.slots + fight.last_slots[len(fight.slots) :]
    for title, role in zip(ROLES, fight.roles, strict=False):
        holder = fight.units.get(role.unit)
        serving = holder and holder.hp and not holder.custody
        if not serving and (heir := _heir(fight, role)):
            role.unit = heir.id
            table.announce(f"{heir.name} is now the {title}.", heir, tone="info")
    fight.slots = [role.unit if role.unit in fight.units else "" for role in fight.roles]
    fight.cursor, fight.pass_ = -1, 1


def _heir(fight: Skirmish, role: Role) -> Fighter | None:
    """The next of its side, as they are listed."""
    taken, after = [each.unit for each in fight.roles], int(role.unit[1:] or 0)
    line = [u for u in fight.units.values() if u.side == role.side and u.id not in taken]
    return min((u for u in line if u.standing), key=lambda u: u.serial < after, default=None)


def change_sides(fight: Skirmish, unit: Fighter) -> None:
    """Its role, if it has one, is inherited on the side that the GM has put it on."""
    for role in fight.roles:
        if role.unit == unit.id:
            role.side = unit.side


def forget(fight: Skirmish, unit: Fighter) -> None:
    """Its slot stays, vacant, so that the later ones keep their choosers."""
    fight.slots = ["" if each == unit.id else each for each in fight.slots]


def put_in_slot(fight: Skirmish, unit: Fighter, index: int) -> None:
    """The GM's correction: the unit changes places with whoever is there."""
    if not fight.roles:
        fight.roles, fight.slots = [Role(), Role()], ["", ""]
    slots = fight.slots
    if unit.id not in slots:
        slots.append(unit.id)
    was, index = slots.index(unit.id), min(index, len(slots) - 1)
    slots[was], slots[index] = slots[index], slots[was]
    while slots[2:] and not slots[-1]:
        slots.pop()
    fight.cursor = slots.index(fight.active) if fight.active else min(fight.cursor, len(slots) - 1)
    for each in {was, index} & {0, 1}:
        holder = fight.units.get(slots[each])
        fight.roles[each] = Role(holder.id, holder.side) if holder else Role()
