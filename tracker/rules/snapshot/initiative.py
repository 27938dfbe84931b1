"""The d6 that gives a unit two more AP for each pip."""

from collections.abc import Iterable
from itertools import islice
from typing import Annotated

from tracker.engine.commands import Arg, command
from tracker.engine.questions import Ask, reference
from tracker.engine.ruleset import rules_of
from tracker.engine.state import clone
from tracker.engine.table import Table
from tracker.rules.shared.initiative import group_roll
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
    """Unless one of those who have `rolled` did so for its group."""
    unit.initiative = group_roll(fight.options.group_initiative, unit, rolled)
    if unit.initiative is None:
        unit.initiative = table.die(ask, f"{unit.name}'s initiative", by=unit, unasked=unasked)
        text = f"{unit.name} rolls {unit.initiative} for initiative."
        table.say(text, tone="quiet", own=text, about=[unit])
    unit.rolled_initiative = True


def _nobody_has_acted(fight: SnapshotFight) -> bool:
    active = fight.units.get(fight.active or "")
    return bool(active and active.ap == active.round_ap and not (fight.taken or fight.interrupted))


def _at_the_outset(fight: SnapshotFight, unit: Trooper) -> bool:
    return fight.round == 1 and _nobody_has_acted(fight)


def _players(table: Table, actor: None) -> str:
    side = table.fight.players
    return ",".join(reference(unit) for unit in table.fight.units.values() if unit.side == side)


@command("initiative", key="j", asks=(_ROLL,), available=_at_the_outset)
def initiative(
    fight: SnapshotFight,
    table: Table,
    units: Annotated[list[Trooper], Arg("Who rolls initiative?", default=_players)],
) -> None:
    """Roll initiative afresh. If nobody has acted in this round, the new first in order begins."""
    afresh = _nobody_has_acted(fight)
    for index, unit in enumerate(units):
        before = clone(unit)
        roll_initiative(fight, unit, islice(units, index), table, _ROLL)
        rules_of(table).corrected(fight, unit, before, table)
        unit.rolled_initiative = True  # a correction would make it part of the character
    if afresh:
        fight.active = None
