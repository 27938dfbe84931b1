"""Which way a unit faces, which matters only on a map."""

from tracker.engine.questions import Ask, Choice
from tracker.engine.table import Table
from tracker.rules.shared.mapped.state import nearest_first, place_of
from tracker.rules.snapshot.points import report, spend
from tracker.rules.snapshot.state import SnapshotFight, Trooper
from tracker.space import cells
from tracker.space.squares.geometry import (
    COMPASS,
    FACINGS,
    OFFSETS,
    Facing,
    ahead,
    distance,
    quarter_turns,
    toward,
)
from tracker.space.squares.plan import SHUT

_WAY = Ask("way", "the way to face: n, e, s or w", players=True)


def facing_of(fight: SnapshotFight, unit: Trooper) -> Facing:
    """Until it is fixed: toward the nearest enemy in sight, since one out of it is a secret.

    Failing that it faces a shut door, or else the most open ground.
    """
    if unit.facing:
        return unit.facing
    foes = [foe for foe in fight.enemies(unit) if not foe.hidden]
    if foe := next(nearest_first(unit, foes, view := fight.plan.view(unit.square)), None):
        return toward(unit.square, foe.square)
    doors = [
        (distance(unit.square, square), square + offset)
        for squares, offset in zip(fight.plan.crossings(SHUT), OFFSETS[::2], strict=True)
        for square in cells.members(squares & view)
    ]
    if doors:
        return toward(unit.square, min(doors)[1])
    (x, y), edge = place_of(unit.at), cells.LARGEST
    halves = (
        (0, 0, edge, y - 1),
        (x + 1, 0, edge, edge),
        (0, y + 1, edge, edge),
        (0, 0, x - 1, edge),
    )
    room = [(view & cells.rectangle(*half)).bit_count() for half in halves]
    return FACINGS[room.index(max(room))]


def fix_facings(fight: SnapshotFight) -> None:
    for unit in fight.units.values() if fight.map else ():
        unit.facing = unit.facing or facing_of(fight, unit)


def turn_price(fight: SnapshotFight) -> int:
    return sum(fight.book.actions["turn"].ap)


def needed(fight: SnapshotFight, unit: Trooper, at: str) -> Facing:
    """The nearest facing that has the square in its front half."""
    now, square = facing_of(fight, unit), cells.number(place_of(at))
    fitting = (each for each in FACINGS if ahead(unit.square, each, square) > 0)
    return min(fitting, key=lambda each: quarter_turns(now, each), default=now)


def price_to_face(fight: SnapshotFight, unit: Trooper, at: str) -> int:
    if not fight.map:
        return 0
    return quarter_turns(facing_of(fight, unit), needed(fight, unit, at)) * turn_price(fight)


def face(fight: SnapshotFight, unit: Trooper, at: str, table: Table) -> None:
    if price_to_face(fight, unit, at):
        turn(fight, unit, needed(fight, unit, at), table)


def turn(fight: SnapshotFight, unit: Trooper, way: str, table: Table) -> None:
    if not way:
        table.must_ask("Say which way: act turn facing=n.")
        choices = [Choice(each, COMPASS[each], each) for each in FACINGS]
        way = table.choose(_WAY, f"{unit.name} turns to face which way?", choices)
    facing = next(each for each in FACINGS if each == way)
    cost = quarter_turns(facing_of(fight, unit), facing) * turn_price(fight)
    spend(unit, cost, "Turning", table)
    unit.facing = facing
    report(unit, f"turns to face {COMPASS[facing]}", str(cost), table)
