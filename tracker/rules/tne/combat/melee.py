"""Striking. The house rules have no melee, so it is ruled as a difficult task."""

from typing import Annotated

from tracker.engine.commands import command
from tracker.engine.table import Table
from tracker.rules.tne.actions import end_action, report
from tracker.rules.tne.character import Character
from tracker.rules.tne.combat.hits import WOUND_ASKS, suffer
from tracker.rules.tne.ranges import between, remember, require_target, target_arg
from tracker.rules.tne.state import Firefight
from tracker.rules.tne.tables import tables
from tracker.rules.tne.tasks import ROLL, Dm, Task, attempt


@command("strike", key="k", turn=True, asks=(ROLL, *WOUND_ASKS))
def strike(
    fight: Firefight,
    table: Table,
    actor: Character,
    target: Annotated[Character, target_arg("{actor} strikes whom?")],
    *,
    shift: int = 0,
    dm: Dm = 0,
) -> None:
    """Strike in melee, for the unit's unarmed damage at a rolled location."""
    require_target(actor, target, table)
    doing, reach = f"{actor.name} strikes at {target.name}", tables().reach
    metres = between(fight, actor, target)
    closing = f", closing from {metres} m" if metres and metres > reach else ""
    if metres is None or closing:
        remember(fight, actor, target, reach)
    task = Task("melee", actor.melee, "difficult", shift, dm)
    tried = attempt(table, actor, doing + closing, task)
    table.unhide(actor)
    report(table, actor, f"{doing}{closing}: {tried}", f"{doing}: {tried.outcome}.", at=target)
    damage = actor.unarmed if tried.passed else 0
    table.record(outcome=tried.outcome, target=tried.target.total, damage=damage)
    if damage:
        report(table, target, f"  {target.name} takes {damage} damage.")
        suffer(fight, target, damage, table, melee=True)
    end_action(fight, actor, table)
