"""Suppression: an attack that would have hit, but for its modifiers."""

from functools import partial

from tracker.engine import moments
from tracker.engine.questions import Ask
from tracker.engine.table import Table
from tracker.rules.d10.captivity import prisoners
from tracker.rules.d10.points import ap
from tracker.rules.d10.rolls import D10, Result, report, report_roll, rolled
from tracker.rules.d10.skills import skill_level
from tracker.rules.d10.state import Fighter, Skirmish

SAVE = Ask("save", "the suppressed unit's defence roll", sides=D10, players=True)


def suppress(fight: Skirmish, unit: Fighter, in_melee: bool, table: Table) -> None:
    unit.shaken_in, newly = fight.round, not fight.suppressed(unit)
    if newly:
        unit.suppressed_until = fight.round
        _save(fight, unit, table)
    else:
        unit.suppressed_until = max(unit.suppressed_until, fight.round + 1)
        report(
            table, unit, f"  {unit.name} stays suppressed through round {unit.suppressed_until}."
        )
    if in_melee and not unit.reeling:
        unit.reeling = True
        report(
            table,
            unit,
            f"  In melee, {unit.name} also loses {fight.book.suppression.melee} attack AP "
            "next round.",
        )
    if newly and unit.custody == "pressed":
        prisoners.revolt(fight, unit, table)


def _save(fight: Skirmish, unit: Fighter, table: Table) -> None:
    attempt, losses = moments.check(table, unit, SAVE.key), fight.book.suppression
    level = (
        skill_level(fight, unit, "defence").add(unit.hurts.save, unit.wound).extend(attempt.terms)
    )
    verdict_on = partial(rolled, fight, level.total)

    def outcome(face: int, success: bool) -> str:
        return "unshaken" if face <= losses.unshaken_on else "success" if success else "failure"

    def judge(face: int) -> str:
        return outcome(face, attempt.foresee(verdict_on(face)))

    prompt = f"{unit.name} saves against suppression: {level}" if table.logging else ""
    face, verdict = attempt.roll(
        partial(table.die, SAVE, prompt, by=unit, judge=judge, open=True), verdict_on, table
    )
    loss = {"success": losses.success, "failure": losses.failure}.get(
        outcome(face, verdict.success), 0
    )
    ap.lose_attack_ap(unit, loss)
    lost = f"loses {loss} attack AP this round" if loss else "loses no AP"
    if table.logging:
        report_roll(table, unit, f"  {unit.name} saves", Result(face, verdict.success, level), lost)
