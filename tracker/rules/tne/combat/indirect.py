"""Indirect fire: a task on the lower of the observer's asset and the weapon's."""

from typing import Annotated, Literal

from tracker.engine.commands import Arg, command
from tracker.engine.table import Table
from tracker.rules.tne.actions import armed, end_action, report
from tracker.rules.tne.character import Character
from tracker.rules.tne.state import Firefight
from tracker.rules.tne.tables import tables
from tracker.rules.tne.tasks import ROLL, Dm, Task, attempt


def _own_asset(table: Table, actor: Character) -> str:
    return str(actor.small_arms)


@command("indirect", key="l", turn=True, asks=(ROLL,), available=armed)
def indirect(
    fight: Firefight,
    table: Table,
    actor: Character,
    kind: Annotated[Literal["conventional", "hand-held"], Arg("What kind of indirect fire?")],
    *,
    observer: Annotated[int, Arg("The forward observer's asset?", low=0)],
    weapon: Annotated[int, Arg("The weapon asset?", low=0, default=_own_asset)],
    shift: int = 0,
    dm: Dm = 0,
) -> None:
    """Fire indirectly, on the lower of two assets. Apply what lands with `damage`."""
    lower = "observer" if observer < weapon else "weapon"
    doing = f"{actor.name} fires indirectly"
    task = Task(lower, min(observer, weapon), tables().indirect[kind], shift, dm)
    tried = attempt(table, actor, doing, task)
    table.unhide(actor)
    report(table, actor, f"{doing}: {tried}", f"{doing}: {tried.outcome}.")
    end_action(fight, actor, table)
