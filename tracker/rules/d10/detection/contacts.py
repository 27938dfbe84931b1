"""Which sides have each unit in view, and where they last saw those that they have lost."""

from collections import defaultdict

from tracker.engine.errors import listed
from tracker.engine.table import Table
from tracker.rules.d10.detection.sight import stance, under_cloak
from tracker.rules.d10.detection.survey import Lookout, Survey
from tracker.rules.d10.position import fog
from tracker.rules.d10.state import Fighter, Sight, Skirmish, Trace


def refresh(fight: Skirmish, table: Table) -> None:
    """Bring every `Fighter.lost` up to date, and tell each side what it has found or lost."""
    survey, foggy, sides = Survey(fight), fog.in_play(fight), fight.sides
    news: dict[tuple[str, str], list[str]] = defaultdict(list)
    for unit in fight.units.values():
        if foggy or unit.lost or under_cloak(unit) or stance(fight, unit) == "dark":
            before = unit.lost
            unit.lost = {
                side: _trace(fight, unit, side, how)
                for side, lookout in survey.lookouts.items()
                if side != unit.side and (how := _how_lost(lookout, unit))
            }
            for side in sides if before != unit.lost and not unit.hidden else ():
                if what := _change(before.get(side), unit.lost.get(side)):
                    news[side, what].append(unit.name)
        unit.shown_at = None if unit.hidden else unit.hex
    fight.briefed = sides
    for (side, what), names in news.items():
        table.say(f"{what} {side}: {listed(names)}.", tone="quiet")
        table.tell([side], f"{what} your side: {listed(names)}.", tone="info")


def _how_lost(lookout: Lookout, unit: Fighter) -> Sight | None:
    how: Sight = "cloaked"
    for each in lookout.sights(unit):
        if each in ("revealed", "concealed"):
            return None
        how = "dark" if each == "dark" else how
    return how


def _trace(fight: Skirmish, unit: Fighter, side: str, how: Sight) -> Trace:
    trace = unit.lost.get(side)
    if trace and trace.word:
        return trace
    if trace is None and unit.shown_at is not None and side in fight.briefed:
        return Trace(word=how, hex=unit.shown_at)
    # A stranger that is only dark is sensed, or nobody could ever think to search for it.
    return Trace(word=how, hex=unit.hex) if how == "dark" and not unit.hidden else Trace()


def _change(before: Trace | None, now: Trace | None) -> str:
    if now is None:
        return "Now in view of" if before else ""
    if now.word is None or before == now:
        return ""
    return "Sensed, but not seen, by" if before else "Lost from view by"


def presumed_hex(side: str, unit: Fighter) -> int | None:
    """Where a side takes a unit to be."""
    if unit.side == side:
        return unit.hex
    if unit.hidden:
        return None
    return unit.lost[side].hex if side in unit.lost else unit.hex


def presumed_enemies(fight: Skirmish, unit: Fighter) -> list[Fighter]:
    """Those that its side knows of, and has not seen fall."""
    return [
        each
        for each in fight.enemies(unit)
        if presumed_hex(unit.side, each) is not None and (each.standing or unit.side in each.lost)
    ]
