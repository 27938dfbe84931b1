"""Searching. The house rules have no spotting, so it is ruled as a difficult task."""

from tracker.engine.table import Table
from tracker.rules.shared.search import conclude, lurkers, recon_command
from tracker.rules.tne.actions import end_action
from tracker.rules.tne.character import Character
from tracker.rules.tne.ranges import nearest_first
from tracker.rules.tne.state import Firefight
from tracker.rules.tne.tasks import ROLL, Dm, Task, attempt


@recon_command(ROLL)
def recon(fight: Firefight, table: Table, actor: Character, *, shift: int = 0, dm: Dm = 0) -> None:
    """Spend the action looking. A success finds the nearest hidden enemy."""
    asset = fight.book.search_asset + actor.skill_in("observation")
    doing = f"{actor.name} searches"
    tried = attempt(table, actor, doing, Task("observation", asset, "difficult", shift, dm))
    found = nearest_first(fight, actor, lurkers(fight, actor)) if tried.passed else []
    conclude(actor, found, str(tried), table)
    end_action(fight, actor, table)
