"""Which sides have each unit in view, and where they last saw those that they have lost."""

from collections.abc import Iterable

from tracker.engine.errors import listed
from tracker.engine.table import Table
from tracker.rules.d10.detection.sight import stance, under_cloak
from tracker.rules.d10.detection.survey import Lookout, Survey, alike_to_all
from tracker.rules.d10.position import fog
from tracker.rules.d10.state import Fighter, Sight, Skirmish, Trace


def refresh(fight: Skirmish, table: Table, units: Iterable[Fighter] | None = None) -> None:
    """Bring the traces of these units, or of all, up to date. Tell each side what has changed."""
    survey, foggy = Survey(fight), fog.in_play(fight)
    if units is None or not fight.briefed:
        units, sides = fight.units.values(), list(dict.fromkeys(fight.sides + fight.briefed))
    else:
        sides = fight.briefed
    news: dict[tuple[str, str], list[str]] = {}
    watched = {side: fog.watched(fight, side) for side in sides} if foggy and fight.map else {}
    for unit in units:
        if watched and sides == fight.briefed and _plain_from_the_map(fight, unit, watched):
            unit.shown_at = None if unit.hidden else unit.trail[-1].hex
            continue
        elusive = foggy or _is_elusive(fight, unit)
        as_it_was = unit.trace and sides == fight.briefed and _still_lost(fight, unit)
        if (elusive or unit.trace or unit.lost) and not as_it_was:
            _retrace(fight, unit, sides, survey, elusive, news)
        unit.shown_at = None if unit.hidden else unit.trail[-1].hex
    fight.briefed = sides
    for (side, what), names in news.items() if table.logging else ():
        table.say(f"{what} {side}: {listed(names)}.", tone="quiet")
        table.tell([side], f"{what} your side: {listed(names)}.", tone="info")


def _retrace(
    fight: Skirmish,
    unit: Fighter,
    sides: list[str],
    survey: Survey,
    elusive: bool,
    news: dict[tuple[str, str], list[str]],
) -> None:
    traces, was_lost = {}, unit.trace or unit.lost
    for side in sides:
        if side != unit.side:
            how = _how_lost(survey.lookouts.get(side), unit, elusive)
            before = unit.trace_for(side) if was_lost and side in fight.briefed else None
            traces[side] = now = how and _trace(fight, unit, side, how, before)
            if before is not now and not unit.hidden and (what := _change(before, now)):
                news.setdefault((side, what), []).append(unit.name)
    if was_lost or any(traces.values()):
        _file(unit, traces)


def _plain_from_the_map(fight: Skirmish, unit: Fighter, watched: dict[str, int]) -> bool:
    """That it is still in every side's view, or still out of every side's."""
    if unit.exposures or unit.lost or unit.seen_by:
        return False
    hex_, lost = unit.trail[-1].hex, unit.trace is not None
    for side, clear in watched.items():
        if side != unit.side and clear >> hex_ & 1 == lost:
            return False
    return lost or not _is_elusive(fight, unit)


def _is_elusive(fight: Skirmish, unit: Fighter) -> bool:
    return under_cloak(unit) or (unit.concealed_since is not None and stance(fight, unit) == "dark")


def _still_lost(fight: Skirmish, unit: Fighter) -> bool:
    """To every side alike, as it was."""
    if not unit.trace or unit.lost or unit.seen_by or not alike_to_all(fight, unit):
        return False
    return stance(fight, unit) in (("cloaked", "dark") if unit.trace.word else ("cloaked",))


def _file(unit: Fighter, traces: dict[str, Trace | None]) -> None:
    """Sides that have lost it mostly agree, so only the others are listed."""
    lost = list(filter(None, traces.values()))
    unit.trace = max(dict.fromkeys(lost), key=lost.count, default=None)
    unit.seen_by = [side for side, each in traces.items() if unit.trace and not each]
    unit.lost = {side: each for side, each in traces.items() if each and each != unit.trace}


def _how_lost(lookout: Lookout | None, unit: Fighter, elusive: bool) -> Sight | None:
    if lookout is None:  # a side with nobody left sees only what is plain to all
        return "cloaked" if elusive else None
    how: Sight = "cloaked"
    for each in lookout.sights(unit):
        if each in ("revealed", "concealed"):
            return None
        how = "dark" if each == "dark" else how
    return how


def _trace(fight: Skirmish, unit: Fighter, side: str, how: Sight, trace: Trace | None) -> Trace:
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
    return trace.hex if (trace := unit.trace_for(side)) else unit.hex


def presumed_enemies(fight: Skirmish, unit: Fighter) -> list[Fighter]:
    """Those that its side knows of, and has not seen fall."""
    return [
        each
        for each in fight.enemies(unit)
        if presumed_hex(unit.side, each) is not None
        and (each.standing or each.trace_for(unit.side))
    ]
