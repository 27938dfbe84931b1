"""What one observer knows of one target."""

from functools import lru_cache

from tracker.rules.d10.position.ranges import distance, magnitude
from tracker.rules.d10.state import Exposure, Fighter, Sight, Skirmish
from tracker.space import cells

HIDDEN: tuple[Sight, ...] = ("concealed", "dark", "cloaked")  # the most exposed first


def sight(fight: Skirmish, observer: Fighter, target: Fighter) -> Sight:
    own = own_sight(fight, observer, target)
    if own != "revealed" and target.exposures and transmission(fight, observer, target):
        return "revealed"
    return own


def own_sight(fight: Skirmish, observer: Fighter, target: Fighter) -> Sight:
    """Leaving out what its allies have told it."""
    if observer.side == target.side:
        return "revealed"
    offing = fight.options.offing
    if offing is not None and distance(fight, observer, target) > offing:
        return "cloaked"
    if reached := target.exposures:
        reached = [each for each in reached if reaches(fight, each, observer, target)]
        if any(each.light and each.closed is None for each in reached):
            return "revealed"
    if _masked(fight, observer, target):
        return "cloaked"
    if target.concealed_since is None or fight.options.offing_reveals:
        return "revealed"
    since = target.concealed_since
    for each in reached:
        if each.observer and each.closed is None:
            return "revealed"
        since = max(since, each.closed or since)
    return "dark" if fight.round - since >= fight.book.rounds_to_go_dark else "concealed"


def transmission(fight: Skirmish, observer: Fighter, target: Fighter) -> Exposure | None:
    """An ally's report of the target. Past the offing, it is good while the sender has it near."""
    reports = (e for e in target.exposures if e.side == observer.side and e.closed is None)
    if not (report := next(reports, None)) or defeats_reports(fight, observer, target):
        return None
    sender = fight.units.get(report.sender)
    eyes = [observer, sender] if sender and sender.standing else [observer]
    return None if all(beyond_offing(fight, eye, target) for eye in eyes) else report


def defeats_reports(fight: Skirmish, observer: Fighter, target: Fighter) -> bool:
    """A cloak does, unless an attack has broken it and only the light is late."""
    return _masked(fight, observer, target) and not lights(target)


def lights(unit: Fighter) -> list[Exposure]:
    """Its attacks in space that have yet to be seen by all."""
    return [each for each in unit.exposures if each.light and each.closed is None]


def beyond_offing(fight: Skirmish, observer: Fighter, target: Fighter) -> bool:
    offing = fight.options.offing
    return offing is not None and distance(fight, observer, target) > offing


def _masked(fight: Skirmish, observer: Fighter, target: Fighter) -> bool:
    """By a cloak of any kind, or an obstacle's shadow."""
    return (
        target.cloaked
        or target.sheltered
        or observer.side in target.veiled_from_sides
        or observer.id in target.veiled_from_units
        or (fight.map != "" and not _holds(fight.explored.get(observer.side), target.trail[-1].hex))
    )


@lru_cache(maxsize=4096)
def _holds(explored: str | None, hex_: int) -> bool:
    return cells.holds(cells.from_text(explored), hex_)


def reaches(fight: Skirmish, exposure: Exposure, observer: Fighter, target: Fighter) -> bool:
    if not exposure.light:
        return observer.id == exposure.observer or observer.side == exposure.side
    latest = fight.round if exposure.closed is None else exposure.closed - 1
    return arrival(fight, exposure, observer, target) <= latest


def arrival(fight: Skirmish, light: Exposure, observer: Fighter, target: Fighter) -> int:
    """The round at whose start the light of an attack reaches an observer."""
    span = distance(fight, observer, target, light.tick)
    return min(light.round + delay(span, light.by_hexes), light.everywhere)


def delay(span: int, by_hexes: bool) -> int:
    return span if by_hexes else magnitude(span)


def under_cloak(unit: Fighter) -> bool:
    """From anybody, and wherever they stand."""
    return unit.cloaked or unit.sheltered or bool(unit.veiled_from_sides or unit.veiled_from_units)


def in_cover(unit: Fighter) -> bool:
    return unit.concealed_since is not None or under_cloak(unit)


def stance(fight: Skirmish, unit: Fighter) -> Sight:
    """How hidden a unit has made itself, whoever may have found it since."""
    if unit.cloaked or unit.sheltered:
        return "cloaked"
    if unit.concealed_since is None or fight.options.offing_reveals:
        return "revealed"
    return (
        "dark"
        if fight.round - unit.concealed_since >= fight.book.rounds_to_go_dark
        else "concealed"
    )


def sees(side: str, unit: Fighter) -> bool:
    """Whether a side follows the unit's doings: it may be concealed, but not dark or cloaked."""
    lost = (unit.trace or unit.lost) and unit.trace_for(side)
    return unit.side == side or not (unit.hidden or lost)


def knows_of(side: str, unit: Fighter) -> bool:
    trace = unit.trace_for(side)
    return sees(side, unit) or bool(not unit.hidden and trace and trace.word)
