"""Searching. The source has no roll for it, but its ranger and its Focus are there to help one."""

from functools import partial

from tracker.engine import moments
from tracker.engine.arithmetic import Sum
from tracker.engine.moments import Rolled
from tracker.engine.questions import Ask
from tracker.engine.table import Table
from tracker.rules.shared.search import conclude, lurkers, recon_command
from tracker.rules.shared.sequence import end_turn
from tracker.rules.uwom.state import Figure, Melee

ROLL = Ask("roll", "the d6", sides=6, players=True)


@recon_command(ROLL)
def recon(fight: Melee, table: Table, actor: Figure) -> None:
    """Spend the turn looking. A low d6 finds one hidden enemy."""
    chance = Sum(fight.book.search).add(int(actor.ranger), "ranger")
    chance.add(len(actor.watching), "watching").extend(actor.modifiers)
    chance.extend((check := moments.check(table, actor, "recon")).terms)

    def rolled(face: int) -> Rolled:
        return Rolled(face <= chance.total, face, chance.total - face)

    def judge(face: int) -> str:
        return "success" if check.foresee(rolled(face)) else "failure"

    prompt = f"{actor.name} searches: at or under {chance}"
    throw = partial(table.die, ROLL, prompt, judge=judge, open=True)
    face, verdict = check.roll(throw, rolled, table)
    table.record(outcome=(outcome := "success" if verdict.success else "failure"), damage=0)
    found = lurkers(fight, actor) if verdict.success else []
    conclude(actor, found, f"at or under {chance}. Rolled {face}: {outcome}.", table)
    end_turn(fight, actor, table)
