"""The d6 that gives a unit two more AP for each pip."""

from collections.abc import Iterable

from tracker.engine.questions import Ask
from tracker.engine.ruleset import rules_of
from tracker.engine.state import clone
from tracker.engine.table import Table
from tracker.rules.shared.initiative import initiative_command, take_initiative
from tracker.rules.snapshot.state import SnapshotFight, Trooper

INITIATIVE = Ask("initiative", "each initiative d6, in listed order", sides=6, players=True)
_ROLL = Ask("roll", "each unit's d6, in the order named", sides=6, players=True)


def roll_initiative(
    fight: SnapshotFight,
    unit: Trooper,
    rolled: Iterable[Trooper],
    table: Table,
    ask: Ask = INITIATIVE,
    *,
    unasked: bool = False,
) -> None:
    def roll() -> int:
        face = table.die(ask, f"{unit.name}'s initiative", by=unit, unasked=unasked)
        text = f"{unit.name} rolls {face} for initiative."
        table.say(text, tone="quiet", own=text, about=[unit])
        return face

    take_initiative(fight.options.group_initiative, unit, rolled, roll)


def nobody_has_acted(fight: SnapshotFight) -> bool:
    active = fight.units.get(fight.active or "")
    return bool(active and active.ap == active.round_ap and not (fight.taken or fight.interrupted))


def _again(fight: SnapshotFight, unit: Trooper, rolled: Iterable[Trooper], table: Table) -> None:
    before = clone(unit)
    roll_initiative(fight, unit, rolled, table, _ROLL)
    rules_of(table).corrected(fight, unit, before, table)
    unit.rolled_initiative = True  # a correction would make it part of the character


initiative = initiative_command(_ROLL, _again, nobody_has_acted)
