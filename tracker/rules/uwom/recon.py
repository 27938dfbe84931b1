"""Searching. The source has no roll for it, but its ranger and its Focus are there to help one."""

from tracker.engine.arithmetic import Sum
from tracker.engine.commands import command
from tracker.engine.questions import Ask
from tracker.engine.table import Table
from tracker.rules.shared.search import conclude, lurkers, worth_searching
from tracker.rules.shared.sequence import end_turn
from tracker.rules.uwom.state import Figure, Melee
from tracker.rules.uwom.tables import tables

ROLL = Ask("roll", "the d6", sides=6)


@command("recon", key="r", turn=True, asks=(ROLL,), available=worth_searching)
def recon(fight: Melee, table: Table, actor: Figure) -> None:
    """Spend the turn looking. A low d6 finds one hidden enemy."""
    chance = Sum(tables().search).add(int(actor.ranger), "ranger")
    chance.add(len(actor.watching), "watching").extend(actor.modifiers)

    def judge(face: int) -> str:
        return "success" if face <= chance.total else "failure"

    face = table.die(ROLL, f"{actor.name} searches: at or under {chance}", judge=judge)
    table.record(outcome=judge(face), damage=0)
    found = lurkers(fight, actor) if judge(face) == "success" else []
    conclude(actor, found, f"at or under {chance}. Rolled {face}: {judge(face)}.", table)
    end_turn(fight, actor, table)
