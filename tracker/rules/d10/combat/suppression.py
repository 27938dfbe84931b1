"""Suppression: an attack that would have hit, but for its modifiers."""

from tracker.engine.questions import Ask
from tracker.engine.table import Table
from tracker.rules.d10.captivity import prisoners
from tracker.rules.d10.damage import wounds
from tracker.rules.d10.points import ap
from tracker.rules.d10.rolls import D10, report, succeeds
from tracker.rules.d10.skills import skill_level
from tracker.rules.d10.state import Fighter, Skirmish

SAVE = Ask("save", "the suppressed unit's defence roll", sides=D10)
MELEE_LOSS = 2
_LOSSES = {"unshaken": 0, "success": 1, "failure": 2}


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
            table, unit, f"  In melee, {unit.name} also loses {MELEE_LOSS} attack AP next round."
        )
    if newly and unit.custody == "pressed":
        prisoners.revolt(fight, unit, table)


def _save(fight: Skirmish, unit: Fighter, table: Table) -> None:
    level = skill_level(fight, unit, "defence").add(wounds.save_penalty(unit), unit.wound)

    def judge(face: int) -> str:
        if face == 1:
            return "unshaken"
        return "success" if succeeds(fight, face, level.total) else "failure"

    face = table.die(SAVE, f"{unit.name} saves against suppression: {level}", by=unit, judge=judge)
    loss = _LOSSES[judge(face)]
    ap.lose_attack_ap(unit, loss)
    lost = f"loses {loss} attack AP this round" if loss else "loses no AP"
    report(table, unit, f"  {unit.name} saves: {level}. Rolled {face}: {lost}.")
