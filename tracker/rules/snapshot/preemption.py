"""Taking one's turn early, and how turns begin and end around that."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Annotated

from tracker.engine.bookkeeping.turns import begin_turn
from tracker.engine.commands import Arg, Players, command
from tracker.engine.errors import Malformed
from tracker.engine.meanings import Slot
from tracker.engine.questions import Ask
from tracker.engine.table import Table
from tracker.rules.shared.sequence import end_turn
from tracker.rules.snapshot.state import SnapshotFight, Trooper

_WHO = Ask("who", "who pre-empts")


def start_turn(fight: SnapshotFight, unit: Trooper, table: Table) -> None:
    unit.stealth = None
    begin_turn(fight, unit, table)


def _obstacle(fight: SnapshotFight, unit: Trooper) -> str:
    """Why the unit may not pre-empt now, if it may not."""
    if fight.active is None or fight.active == unit.id:
        return "There is nobody to pre-empt."
    if not unit.ap:
        return f"{unit.name} has no AP."
    if unit.id in fight.taken or unit.id in fight.interrupted:
        return f"{unit.name} has already begun a turn in this round."
    if fight.order.index(unit.id) < fight.order.index(fight.active):
        return f"Only a unit later in the order than {fight.units[fight.active].name} may pre-empt."
    return ""


def may_preempt(fight: SnapshotFight, unit: Trooper) -> bool:
    return not _obstacle(fight, unit)


def _seems_able(fight: SnapshotFight, unit: Trooper) -> bool:
    """To its side, which cannot tell when a hidden unit has the turn."""
    before = (fight.units[each] for each in takewhile(unit.id.__ne__, fight.order))
    due = (each for each in before if each.ap and each.conscious and each.id not in fight.taken)
    begun = unit.id in (fight.active, *fight.taken, *fight.interrupted)
    return bool(unit.ap) and not begun and any(fight.sees(unit.side, each) for each in due)


@command(
    "preempt", key="p", asks=(_WHO,), available=may_preempt, players=Players(offered=_seems_able)
)
def preempt(
    fight: SnapshotFight,
    table: Table,
    actor: Trooper | None,
    unit: Annotated[Trooper | None, Arg(metavar="UNIT")] = None,
) -> None:
    """Let a later unit take its turn now. The interrupted unit then goes on."""
    if fight.active is None:
        raise Malformed("The round is over: next starts a new one.")
    waiting = fight.units[fight.active]
    unit = unit or actor or _who(fight, waiting, table)
    if unit is waiting:
        raise Malformed(f"It is {unit.name}'s turn. Name a later unit, as in 'preempt NAME'.")
    table.require(may_preempt(fight, unit), _obstacle(fight, unit))
    for ids in (fight.taken, fight.interrupted):  # the GM may give it a turn again
        ids[:] = [each for each in ids if each != unit.id]
    fight.mustering = False
    fight.interrupted.append(waiting.id)
    if table.guided and waiting.side != unit.side:  # it is whom Enter should offer
        unit.target = waiting.id
    # The players are never told whom, or a line that left it out would betray a hidden unit.
    text, public = f"{unit.name} pre-empts {waiting.name}.", f"{unit.name} pre-empts."
    table.say(text, tone="info", public=public, about=[unit])
    start_turn(fight, unit, table)


def _who(fight: SnapshotFight, waiting: Trooper, table: Table) -> Trooper:
    able = [unit for unit in fight.units.values() if may_preempt(fight, unit)]
    if not (able or table.forced):
        raise Malformed(f"Nobody later in the order than {waiting.name} has a turn left.")
    among = able or [unit for unit in fight.units.values() if unit is not waiting]
    default = among[0] if len(among) == 1 else None
    return table.unit(_WHO, f"Who pre-empts {waiting.name}?", among, default)


def pass_on(fight: SnapshotFight, table: Table) -> None:
    """A turn ends at 0 AP. When a pre-empting unit is done, the turn it interrupted goes on."""
    while True:
        if fight.active and not (unit := fight.units[fight.active]).ap:
            if table.logging and unit.conscious:
                text, public = f"{unit.name} is out of AP.", f"{unit.name} ends the turn."
                table.say(text, tone="quiet", public=public, about=[unit], kind="routine")
            end_turn(fight, unit, table)
        if fight.active or not fight.interrupted:
            return
        fight.active = fight.interrupted.pop()


def as_seen(fight: SnapshotFight, slots: Sequence[Slot], side: str) -> Sequence[Slot]:
    """While a hidden unit pre-empts, a side's turn marker stays where that side last saw it."""
    acting = [fight.units[each] for each in (*fight.interrupted, fight.active) if each]
    seen = [unit.id for unit in acting if fight.sees(side, unit)]
    if not seen or seen[-1] == fight.active:
        return slots
    return [slot._replace(state="active") if slot.unit == seen[-1] else slot for slot in slots]
