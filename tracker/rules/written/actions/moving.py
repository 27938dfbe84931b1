"""A move: to a square on a map, or else toward or away from a unit."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

from tracker.effects.scene import Scene
from tracker.engine.errors import Malformed
from tracker.engine.table import Table
from tracker.engine.text import fold
from tracker.rules.shared.mapped.moving import Walk, going
from tracker.rules.shared.mapped.placing import bar_to_standing
from tracker.rules.written.actions.workings import Workings
from tracker.rules.written.effects.passing import run
from tracker.rules.written.outline import ranges, zones
from tracker.rules.written.outline.game import Game, game_of
from tracker.rules.written.outline.state import Combat, Fighter
from tracker.space import cells
from tracker.space.squares.geometry import distance
from tracker.space.squares.routes import Route


def most(action: Workings, scene: Scene) -> float:
    return max(0.0, float(action.distance(scene) or 0))


def _length(game: Game, fight: Combat, route: Route) -> float:
    return round(route.cost * fight.scale * game.outline.in_a_metre, 2)


def walk(game: Game, fight: Combat, unit: Fighter, reach: float) -> Walk:
    def quote(route: Route) -> str:
        return f"{_length(game, fight, route):g} of {reach:g} {game.outline.measure}"

    squares = fight.squares_in(reach / game.outline.in_a_metre) if reach else 0
    return Walk(fight, unit, squares, quote)


def move(
    action: Workings,
    fight: Combat,
    actor: Fighter,
    other: Fighter | None,
    way: str,
    to: str,
    table: Table,
) -> None:
    game = game_of(table)
    action.allow([scene := action.scene(fight, actor, given={"moved": 0}, table=table)])
    reach = most(action, scene)
    table.require(reach, f"{actor.name} can move no farther in this turn.")
    if fight.map or to:
        moved, squares = _to_a_square(game, fight, actor, to, reach, table)
    else:
        moved, squares = _by_bands(game, fight, actor, other, way, reach, table), []
    given = {
        "moved": min(moved, reach),
        fold("left_behind"): {fight.units[each].name: True for each in actor.partings},
    }
    scene = action.scene(fight, actor, given=given, table=table)
    entered = zones.meet(scene, squares)
    action.allow([scene])
    action.pay(scene)
    action.announce(scene)
    run([*action.steps, *action.last], scene)
    if entered is not None and (actor.down or action.bar(scene)):
        _stop_short(fight, actor, squares[entered:], table)
    game.after_action(fight, actor, action.heading.free, table)


def _stop_short(fight: Combat, unit: Fighter, way: Sequence[int], table: Table) -> None:
    """A zone has felled or held it, so it got no farther than the first free square of that."""
    free = next((each for each in way if not bar_to_standing(fight, unit, each)), unit.square)
    if free != unit.square:
        unit.at = cells.name(free)
        table.announce(f"  {unit.name} gets no farther than {unit.at}.", unit)


def _to_a_square(
    game: Game, fight: Combat, actor: Fighter, to: str, reach: float, table: Table
) -> tuple[float, Sequence[int]]:
    """How far, and over which squares."""
    walking, measure = walk(game, fight, actor, reach), game.outline.measure
    route = walking.choose(to, f"{actor.name} moves up to {reach:g} {measure}. Where to?", table)
    far, name = _length(game, fight, route), cells.name(route.squares[-1])
    reason = f"{name} is {far:g} {measure} away, and {reach:g} is the most."
    table.require(route.cost <= walking.budget, reason)
    way = [actor.square, *route.squares] if table.logging else []
    with going(fight, actor, route.squares, table):
        text = f"{actor.name} moves {far:g} {measure}, to {actor.at}."
        table.say(text, own=text, public=f"{actor.name} moves to {actor.at}.", about=[actor])
    partings = ((foe, _parting(fight, way, foe)) for foe in (fight.enemies(actor) if way else ()))
    actor.partings = {foe.id: at for foe, at in partings if at}
    return far, route.squares


def _parting(fight: Combat, way: list[int], foe: Fighter) -> str:
    """The square from which it first stepped away from beside this foe."""
    if not foe.at or distance(way[0], foe.square) > len(way):
        return ""
    beside = fight.plan.unshielded(foe.square, 1)
    steps = pairwise((square, cells.holds(beside, square)) for square in way)
    return next((cells.name(at) for (at, before), (_, after) in steps if before > after), "")


@contextmanager
def as_it_left(fight: Combat, unit: Fighter, foe: Fighter, table: Table) -> Iterator[None]:
    """A foe that it has just left acts on it where it was. If that fells it, it never got away."""
    reached = unit.at
    if fight.map and fight.active == unit.id:
        unit.at = unit.partings.get(foe.id, reached)
    yield
    if unit.down and unit.at != reached:
        unit.partings = {}
        table.announce(f"  {unit.name} falls as it leaves, at {unit.at}.", unit)
    else:
        unit.at = reached


def _by_bands(
    game: Game,
    fight: Combat,
    actor: Fighter,
    other: Fighter | None,
    way: str,
    reach: float,
    table: Table,
) -> float:
    """One who closes stops at arm's length, unless it was there already."""
    if not game.outline.bands:
        raise Malformed("This fight has no map, and the game no range bands. Say so with tell.")
    seen = (e for e in fight.enemies(actor) if not (e.down or e.hidden))
    other = other or min(
        seen, key=lambda e: ranges.distance(game, fight, actor, e) or 0, default=None
    )
    if other is None or other is actor:
        raise Malformed(f"{actor.name} sees no enemy. Name another unit: move {way} NAME.")
    was, beside = (
        ranges.distance(game, fight, actor, other) or 0,
        fight.scale * game.outline.in_a_metre,
    )
    now = was + reach if way == "away" else max(was - reach, beside if was > beside else 0)
    ranges.put_apart(actor, other, now := round(now, 2))
    where = (
        f"now {now:g} {game.outline.measure} off, at {ranges.band(game, fight, actor, other)} range"
    )
    text = f"{actor.name} moves {'away from' if way == 'away' else way} {other.name}: {where}."
    table.announce(text, actor, other)
    return abs(now - was)
