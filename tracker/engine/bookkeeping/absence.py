"""Units off the field: fled, benched, or whatever else a game's `Unit.away` says.

They are kept in `Fight.away`, so no rule can target them or give them a turn, and they are still
on the board, in the report and in the party.
"""

from tracker.engine.bookkeeping import conditions
from tracker.engine.bookkeeping.turns import end_turn
from tracker.engine.ruleset import rules_of
from tracker.engine.state import AnyFight, Unit
from tracker.engine.table import Table


def take_out(fight: AnyFight, unit: Unit, table: Table) -> None:
    if had_turn := fight.active == unit.id:
        end_turn(fight, table)
    conditions.reanchor(fight, unit, table, had_turn=had_turn)
    rules_of(table).discharge(fight, unit, table)
    del (fight.away if unit.id in fight.away else fight.units)[unit.id]


def put_in_place(fight: AnyFight, unit: Unit, table: Table) -> None:
    """On the field or off it, as the unit now says."""
    if unit.away and unit.id in fight.units:
        take_out(fight, unit, table)
        fight.away[unit.id] = unit
    elif not unit.away and unit.id in fight.away:
        everyone = fight.everyone
        del fight.away[unit.id]
        fight.units = {key: each for key, each in everyone.items() if key not in fight.away}
        rules_of(table).rejoin(fight, unit, table)
