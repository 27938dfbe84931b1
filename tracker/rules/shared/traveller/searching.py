"""Looking for an enemy that is `hidden`."""

from typing import Annotated

from tracker.engine.commands import Arg
from tracker.engine.questions import dm_dials
from tracker.engine.table import Table
from tracker.rules.shared.search import conclude, lurkers
from tracker.rules.shared.traveller.attempts import Attempt
from tracker.rules.shared.traveller.character import AnyTravellerFight, Character
from tracker.rules.shared.traveller.tactics import nearest

Sought = Annotated[Character | None, Arg(metavar="TARGET")]


def search(
    fight: AnyTravellerFight, actor: Character, target: Character | None, dm: int, table: Table
) -> None:
    """A success finds the unit named, or else the nearest hidden enemy."""
    if target:
        table.require(target.hidden, f"{target.name} is not hidden.")
    task = fight.book.recon
    attempt = Attempt(actor, task.skill, task.stat, (task.dm, "difficulty"), (dm, "DM"))
    total, success = attempt.throw(table, f"{actor.name} searches", dm_dials(dm))
    sought = [target] if target else nearest(fight, actor, lurkers(fight, actor))
    found = sought if success else []
    conclude(actor, found, f"{total}, {f'finds {found[0].name}' if found else 'nothing'}.", table)
