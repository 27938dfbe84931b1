"""Indirect fire: a task on the lower of the observer's asset and the weapon's."""

from typing import Annotated, Literal

from tracker.engine import moments
from tracker.engine.bookkeeping import kit
from tracker.engine.commands import Arg, command
from tracker.engine.errors import Malformed
from tracker.engine.questions import Ask
from tracker.engine.table import Table
from tracker.rules.shared.mapped.aiming import At, around, caught, landing
from tracker.rules.tne.actions import armed, end_action, report
from tracker.rules.tne.character import Character
from tracker.rules.tne.combat.hits import VOLLEY_ASKS, hit_once
from tracker.rules.tne.state import Firefight
from tracker.rules.tne.tasks import Dm, Task, attempt

CATCH = Ask("catch", "whom the blast catches")


def _own_asset(table: Table, actor: Character) -> str:
    return str(actor.small_arms)


@command("indirect", key="ki", turn=True, asks=(CATCH, *VOLLEY_ASKS), available=armed)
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
    at: At = "",
) -> None:
    """Fire indirectly, on the lower of two assets. What a weapon with a blast lands is applied."""
    lower = "observer" if observer < weapon else "weapon"
    doing = f"{actor.name} fires indirectly"
    task = Task(lower, min(observer, weapon), fight.book.indirect[kind], shift, dm)
    shell = actor.gun
    radius = shell.blast if shell and fight.map else None
    if at and radius is None:
        raise Malformed("Only a weapon with a blast attacks a square, and only on a map.")
    if radius is not None and (at or table.guided):
        at = landing(fight, actor, at, around(radius), "round", table, in_line=False)
    if shell:
        kit.fire(actor, shell, table)
    tried = attempt(table, actor, doing, task)
    table.unhide(actor)
    report(table, actor, f"{doing}: {tried}", f"{doing}: {tried.outcome}.")
    if tried.passed and shell and shell.blast is not None:
        living = [unit for unit in fight.units.values() if not unit.dead]
        asking = f"Whom does the {shell.name} catch?"
        for victim in (
            caught(fight, at, around(shell.blast), table)
            if at
            else table.units(CATCH, asking, living)
        ):
            table.announce(f"  {victim.name} is caught in the blast.", victim, tone="warn")
            hit_once(fight, shell, victim, moments.blow(table, actor, victim, shell), table, actor)
    end_action(fight, actor, table)
