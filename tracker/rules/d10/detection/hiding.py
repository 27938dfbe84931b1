"""Hiding again, after some quiet rounds."""

from tracker.engine.commands import Players, command
from tracker.engine.table import Table
from tracker.rules.d10.detection.concealment import close_exposures
from tracker.rules.d10.detection.sight import stance
from tracker.rules.d10.position import fog
from tracker.rules.d10.rolls import ROLL, report_roll
from tracker.rules.d10.skills import attempt, skill_level
from tracker.rules.d10.state import Fighter, Skirmish


def conceal(fight: Skirmish, unit: Fighter) -> None:
    close_exposures(fight, unit)
    if unit.concealed_since is None:
        unit.concealed_since = fight.round + 1
    unit.sheltered = fog.in_shelter(fight, unit)


def hides_from_round(fight: Skirmish, unit: Fighter) -> int:
    """The first round in which it will have been quiet for long enough."""
    theatre = fight.options.theatre
    troubled = max(unit.fought_in, unit.shaken_in) if theatre == "planet" else unit.fought_in
    return max(troubled + fight.book.quiet_rounds[theatre], unit.hid_in) + 1


def bar_to_hiding(fight: Skirmish, unit: Fighter) -> str:
    if not unit.standing:
        return "is not in the fight"
    if unit.engaged:
        return "is in melee"
    if stance(fight, unit) != "revealed" and all(each.closed for each in unit.exposures):
        return "is hidden already"
    if fight.options.offing_reveals and not fog.in_shelter(fight, unit):
        return "cannot hide in the open while offing_reveals is on"
    if unit.hid_in == fight.round:
        return "has tried to hide this round"
    if (first := hides_from_round(fight, unit)) > fight.round:
        return f"must be left in peace until round {first} before it can hide"
    return ""


def may_hide(fight: Skirmish, unit: Fighter) -> bool:
    return not bar_to_hiding(fight, unit)


@command("hide", key="kh", asks=(ROLL,), available=may_hide, players=Players())
def hide(fight: Skirmish, table: Table, actor: Fighter, *, dm: int = 0) -> None:
    """Become concealed again by a free defence roll, after some quiet rounds."""
    bar = bar_to_hiding(fight, actor)
    table.require(not bar, f"{actor.name} {bar}.")
    result = attempt(
        table, actor, skill_level(fight, actor, "defence"), "tries to hide", dm, "hide"
    )
    actor.hid_in = fight.round
    if result.success:
        conceal(fight, actor)
    public = f"{actor.name} slips into cover." if result.success else None
    report_roll(table, actor, f"{actor.name} tries to hide", result, public=public)
