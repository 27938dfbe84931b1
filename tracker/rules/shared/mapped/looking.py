"""What each side sees, and what it remembers of the units and the ground that it does not."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from operator import or_
from weakref import WeakKeyDictionary

from tracker.engine.errors import listed
from tracker.engine.meanings import Place
from tracker.engine.ruleset import rules_of
from tracker.engine.table import Table
from tracker.rules.shared.mapped.lookout import Lookout, Outlook
from tracker.rules.shared.mapped.state import AnyMapped, MappedUnit, Sighting
from tracker.space import cells
from tracker.space.drawing import NO_EDGE, differences
from tracker.space.squares.plan import AJAR

_News = dict[tuple[str, str], list[str]]  # by side and what happened: to whom
_LOOKOUTS = WeakKeyDictionary[Table, Lookout]()


def outlook(fight: AnyMapped, side: str) -> int:
    """The squares that a side has in sight now."""
    return Outlook(fight, side).view


def _lookout(fight: AnyMapped, table: Table) -> Lookout:
    """While a map is being drawn, nobody's memory of it lasts."""
    if fight.fresh_map:
        _LOOKOUTS.pop(table, None)
        return Lookout(fight)
    if table not in _LOOKOUTS or not _LOOKOUTS[table].serves(fight):
        _LOOKOUTS[table] = Lookout(fight)
    return _LOOKOUTS[table]


def explored(fight: AnyMapped, side: str) -> int:
    return cells.from_text(fight.explored.get(side))


@contextmanager
def looking(fight: AnyMapped, table: Table) -> Iterator[None]:
    """What is logged inside goes to those who see it now, and comes before the news of them."""
    news: _News = defaultdict(list)
    if fight.map and table.logging:  # no rule depends on it, so a simulation does without
        views = (lookout := _lookout(fight, table)).views()
        for side, view in views.items():
            _learn_ground(fight, side, view)
        for unit in lookout.to_notice(views):
            _notice(fight, unit, views, news, table)
    yield
    for (side, what), names in () if fight.fresh_map else news.items():
        if side == fight.players:
            table.say(f"{what} {side}: {listed(names)}.", tone="quiet", kind="routine")
        table.tell([side], f"{what} your side: {listed(names)}.", tone="info")


def look(fight: AnyMapped, table: Table) -> None:
    with looking(fight, table):
        pass


def _notice(
    fight: AnyMapped, unit: MappedUnit, views: dict[str, int], news: _News, table: Table
) -> None:
    square, before = unit.square, unit.seen_by
    unit.seen_by = [s for s, view in views.items() if s != unit.side and view >> square & 1]
    met = unit.hidden and fight.players in unit.seen_by and fight.players not in before
    if met and unit.seen_at and not fight.fresh_map:
        fight.reminding.append(f"{unit.name} is hidden, but in line of sight. > reveals it.")
    for side in () if unit.hidden else views:
        if side == unit.side or side in unit.seen_by:
            unit.sightings.pop(side, None)
            if side != unit.side and side not in before and unit.seen_at:
                news[side, "Now in view of"].append(unit.name)
        elif side in before:
            unit.sightings.setdefault(side, _sighting(fight, unit, side, unit.seen_at, table))
            news[side, "Lost from view by"].append(unit.name)
    if fight.fresh_map:
        begun = fight.round > 1 or fight.taken
        unit.sightings = {s: Sighting("", e.signs) for s, e in unit.sightings.items() if begun}
    unit.seen_at = unit.at


def _sighting(fight: AnyMapped, unit: MappedUnit, side: str, at: str, table: Table) -> Sighting:
    rules = rules_of(table)
    return Sighting(at, list(rules.signs(fight, unit, side)), rules.fate(fight, unit))


def pass_through(fight: AnyMapped, unit: MappedUnit, squares: Sequence[int], table: Table) -> None:
    """On its way, a unit glimpses and is glimpsed."""
    if not table.logging:
        return
    glimpsed = reduce(or_, map(fight.plan.view, squares), 0) if unit.conscious else 0
    _learn_ground(fight, unit.side, glimpsed)
    views = (lookout := _lookout(fight, table)).views()
    # Those that are in view already will be remembered if it loses them.
    fresh = glimpsed & ~lookout.noticed(unit.side)
    for foe in fight.enemies(unit) if fresh else ():
        if not foe.hidden and cells.holds(fresh, foe.square):
            foe.sightings[unit.side] = _sighting(fight, foe, unit.side, foe.at, table)
    for side in () if unit.hidden else (each for each in fight.sides if each != unit.side):
        if in_view := [each for each in squares if cells.holds(views[side], each)]:
            unit.sightings[side] = _sighting(fight, unit, side, cells.name(in_view[-1]), table)


# The ground. A side's map is the true one, less what it has not seen, and with the old marks
# wherever it has changed since.


def spot_key(spot: Place) -> str:
    return f"{spot[0]},{spot[1]}"


def _squares_at(spot: Place) -> set[int]:
    """The square that a mark stands for, or the two whose edge it is."""
    x, y = spot
    near = {(x // 2, y // 2), ((x - 1) // 2, (y - 1) // 2)}
    return {cells.number(at) for at in near if min(at) >= 0}


def _learn_ground(fight: AnyMapped, side: str, view: int) -> None:
    plan, known = fight.plan, explored(fight, side)
    everything = plan.everywhere if side in fight.charted else 0
    now = everything or (view if fight.fresh_map else known | view) & plan.everywhere
    if now != known:
        fight.explored[side] = cells.as_text(now, plan.rows)
    if recalled := fight.recalled.pop(side, None):
        faces = view | plan.spread(view, NO_EDGE + AJAR) & plan.obstacles
        for key in list(recalled):
            x, y = map(int, key.split(","))
            seen = faces if x % 2 and y % 2 else view
            if any(cells.holds(seen, each) for each in _squares_at((x, y))):
                del recalled[key]
        if recalled and not fight.fresh_map:
            fight.recalled[side] = recalled


def note_changes(fight: AnyMapped, before: str) -> None:
    """Each side goes on remembering the marks that were there, until it looks again."""
    changes = [] if fight.fresh_map else list(differences(before, fight.map))
    for side in fight.explored if changes else ():
        known = explored(fight, side)
        near = reduce(
            or_, (cells.shifted(known, by) for by in (1, -1, cells.STRIDE, -cells.STRIDE))
        )
        near, recalled = near | known, fight.recalled.setdefault(side, {})
        for spot, old in changes:
            if any(cells.holds(near, each) for each in _squares_at(spot)):
                recalled.setdefault(spot_key(spot), old)
