"""Moving on, and going back."""

from typing import Annotated

from tracker.engine.bookkeeping.turns import next_round
from tracker.engine.commands import Arg, Players, command
from tracker.engine.errors import Malformed
from tracker.engine.ruleset import rules_of
from tracker.engine.running.step import Travel, settle
from tracker.engine.state import AnyFight, Unit
from tracker.engine.table import Table

Steps = Annotated[int, Arg(low=1, metavar="N")]


@command("next", key="n", players=Players(label="end turn", turn=True))
def next_(fight: AnyFight, table: Table, actor: Unit | None) -> None:
    """End the active unit's turn, or start the next round when this one is over."""
    if table.guided and not fight.everyone:
        raise Malformed("There is nobody here yet.")
    fight.mustering = False
    if actor:
        rules_of(table).claim_turn(fight, actor, table)
    if not fight.round_over:
        rules_of(table).pass_turn(fight, table)
        if not (table.guided and not table.author and rules_of(table).runs_on(fight)):
            return
        settle(table)
    if fight.round_over:
        next_round(fight, table)


@command("round", key="N")
def round_(fight: AnyFight, table: Table) -> None:
    """End the round now, and start the next."""
    next_round(fight, table)


@command("undo", key="u")
def undo(fight: AnyFight, table: Table, steps: Steps = 1) -> None:
    """Take back the last command, or the last N, with all their effects."""
    raise Travel(-steps)


@command("redo", key="U")
def redo(fight: AnyFight, table: Table, steps: Steps = 1) -> None:
    """Bring back what was undone."""
    raise Travel(steps)
