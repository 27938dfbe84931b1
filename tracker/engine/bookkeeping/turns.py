"""The edges of turns and rounds, which every rule set passes through."""

from tracker.engine.bookkeeping import conditions
from tracker.engine.moments import catch_up, happens
from tracker.engine.ruleset import rules_of
from tracker.engine.state import AnyFight, Edge, Refill, Unit
from tracker.engine.table import Table


def begin_turn(fight: AnyFight, unit: Unit, table: Table) -> None:
    fight.active = unit.id
    if unit.counters:
        refill_counters(unit, "turn")
    _at_edge(fight, unit, "start", table)


def end_turn(fight: AnyFight, table: Table) -> None:
    if fight.active:
        unit, fight.active = fight.units[fight.active], None
        table.turns_ended += 1
        _at_edge(fight, unit, "end", table)


def _at_edge(fight: AnyFight, unit: Unit, edge: Edge, table: Table) -> None:
    if fight.house_rules or fight.game:
        happens(table, "starts turn" if edge == "start" else "ends turn", unit)
    if fight.reminders or table.timing_turns is not False:
        conditions.expire_at_turn(fight, unit, edge, table)


def pass_over(fight: AnyFight, unit: Unit, table: Table) -> None:
    """The moment at which a unit that cannot act would have had its turn."""
    conditions.expire_at_turn(fight, unit, "start", table)
    _at_edge(fight, unit, "end", table)


def finish_round(fight: AnyFight, table: Table) -> None:
    """Nobody is left to act. The tracker then waits for `next`."""
    if not fight.round_over:
        end_turn(fight, table)
        fight.round_over = True
        happens(table, "round ends")
        table.round_ending = True
        rules_of(table).end_round(fight, table)
        table.round_ending = False


def next_round(fight: AnyFight, table: Table) -> None:
    if fight.round:
        finish_round(fight, table)
        catch_up(table)
        conditions.expire_with_round(fight, table)
    fight.round += 1
    fight.round_over = fight.mustering = False
    for unit in fight.everyone.values() if fight.round > 1 else ():
        if unit.counters:
            refill_counters(unit, "round")
    table.announce(f"Round {fight.round}", tone="heading")
    rules_of(table).start_round(fight, table)
    happens(table, "round starts")
    catch_up(table)


def refill_counters(unit: Unit, *moments: Refill) -> None:
    for counter in unit.counters:
        if counter.refill in moments:
            counter.renew()
