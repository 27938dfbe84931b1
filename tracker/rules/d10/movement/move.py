"""A move of one hex, with a map or without: where it leads, what it costs and what it asks."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Literal

from msgspec import Struct

from tracker.engine.commands import Arg, Players, command
from tracker.engine.errors import Illegal, Malformed, listed
from tracker.engine.meanings import Place
from tracker.engine.naming import find_unit
from tracker.engine.questions import Ask, Choice, Pointing
from tracker.engine.table import Table
from tracker.rules.d10.detection.contacts import presumed_enemies, presumed_hex
from tracker.rules.d10.detection.sight import sees
from tracker.rules.d10.points import ap
from tracker.rules.d10.position import placing, ranges
from tracker.rules.d10.rolls import report
from tracker.rules.d10.state import Fighter, Skirmish
from tracker.rules.d10.turns import batches
from tracker.space import cells
from tracker.space.hexes import geometry as hexes

_WAY = Ask("way", "which way it moves: side, toward or away", players=True)
_HEX = Ask("hex", "the hex that it moves to", players=True)
_FOE = Ask("foe", "whose hex it enters", players=True)
CHANGES = {"toward": -1, "side": 0, "away": 1}


class Move(Struct, frozen=True):
    hex: int | None  # with no map, None is a hex of its own
    change: int  # in the range to the enemy
    into_melee: bool = False
    objection: str = ""


def cost_of(fight: Skirmish, unit: Fighter, move: Move) -> int:
    costs = fight.book.move_cost
    if fight.options.movement == "mp":
        cost = costs.mp_into_melee if move.into_melee else costs.mp
    elif unit.engaged:
        cost = costs.out_of_melee
    else:
        cost = costs.toward if move.change or move.into_melee else costs.sideways
    return cost + costs.suppressed * fight.suppressed(unit)


def price_of(fight: Skirmish, unit: Fighter, move: Move) -> ap.Price:
    return ap.price(fight, unit, "move", cost_of(fight, unit, move))


def enemies_in_view(fight: Skirmish, unit: Fighter) -> list[tuple[int, Fighter]]:
    """Those outside its own hex, with their ranges, nearest first."""
    seen = (e for e in presumed_enemies(fight, unit) if sees(unit.side, e) and e.hex != unit.hex)
    return ranges.nearest_first(fight, unit, seen)


def plan_unmapped(fight: Skirmish, unit: Fighter, way: str, other: Fighter | None) -> Move:
    if other and other.side == unit.side:
        problem = f"{other.name} is an ally, and a move changes only the ranges to enemies."
        raise Malformed(f"{problem} Correct theirs with range.")
    if way != "toward":
        return Move(None, CHANGES[way])
    if other and other.hex == unit.hex:
        return Move(None, -1, objection=f"{unit.name} is in {other.name}'s hex already.")
    other = other or next((each for _, each in enemies_in_view(fight, unit)), None)
    if other and ranges.distance(fight, unit, other) == 1:
        return Move(other.hex, -1, other.standing)
    if other is None and unit.engaged:
        return Move(None, -1, objection=f"{unit.name} is in melee with the nearest enemy already.")
    return Move(None, -1)


def plan_mapped(fight: Skirmish, unit: Fighter, hex_: int, other: Fighter | None = None) -> Move:
    """Direction is judged by where the unit's side presumes the enemy, or `other`, to be."""
    nearest = min(_marks(fight, unit, other), key=partial(hexes.distance, unit.hex), default=None)
    change = 0
    if nearest is not None:
        change = hexes.distance(hex_, nearest) - hexes.distance(unit.hex, nearest)
    there = ranges.company(fight, hex_)
    into_melee = any(e.side != unit.side and e.standing and sees(unit.side, e) for e in there)
    return Move(hex_, change, into_melee, _bar_to_entering(fight, unit, hex_))


def _marks(fight: Skirmish, unit: Fighter, other: Fighter | None) -> list[int]:
    units = [other] if other else presumed_enemies(fight, unit)
    return [at for each in units if (at := presumed_hex(unit.side, each)) is not None]


def _bar_to_entering(fight: Skirmish, unit: Fighter, hex_: int) -> str:
    if hex_ == unit.hex:
        return f"{unit.name} is at {unit.at} already."
    if cells.holds(fight.terrain.obstacles, hex_):
        return f"{cells.name(hex_)} is an obstacle."
    if (span := hexes.distance(unit.hex, hex_)) > 1:
        return f"{cells.name(hex_)} is {span} hexes away, and a move is one hex."
    return ""


def steps_from(fight: Skirmish, hex_: int) -> Iterator[int]:
    return (each for each in hexes.neighbours(hex_) if cells.holds(fight.terrain.passable, each))


def plan_by_way(fight: Skirmish, unit: Fighter, way: str, other: Fighter | None) -> Move:
    moves = (plan_mapped(fight, unit, each, other) for each in steps_from(fight, unit.hex))
    if found := next((each for each in moves if each.change == CHANGES[way]), None):
        return found
    problem = f"No open hex next to {unit.at} lies that way"
    if not _marks(fight, unit, other):
        problem = f"{unit.name} does not know where {other.name if other else 'the enemy'} is"
    raise Malformed(f"{problem}. Name a hex: move to HEX.")


def _preview(fight: Skirmish, unit: Fighter, place: Place) -> str:
    terrain = fight.terrain
    if not (0 <= place[0] < terrain.columns and 0 <= place[1] < terrain.rows):
        return "That is off the map."
    if cells.number(place) == unit.hex:
        return "Point at a neighbouring hex to see its cost."
    move = plan_mapped(fight, unit, cells.number(place))
    return move.objection or f"{_describe(unit, move)}: {_quote(fight, unit, move)}"


def _pointing(fight: Skirmish, unit: Fighter, table: Table) -> Pointing:
    def in_reach(place: Place) -> bool:
        return hexes.distance(unit.hex, cells.number(place)) == 1

    preview = partial(_preview, fight, unit)
    return Pointing(cells.place(unit.hex), preview, reach=in_reach if table.author else None)


def _quote(fight: Skirmish, unit: Fighter, move: Move) -> str:
    price = price_of(fight, unit, move)
    return price.objection or f"{price}" + (f" now, {price.short} later" if price.short else "")


def _describe(unit: Fighter, move: Move) -> str:
    if unit.engaged:
        return "out of melee"
    if move.into_melee:
        return "into melee"
    if move.change:
        return "toward the enemy" if move.change < 0 else "away from the enemy"
    return "sideways"


def _ranges(fight: Skirmish, unit: Fighter) -> str:
    """A sentence on how far off the enemy is, for a fight with no map to show it."""
    if not (spans := enemies_in_view(fight, unit)):
        return ""
    span, nearest = spans[0]
    if not spans[1:]:
        return f" {nearest.name} is at range {span}."
    if span == spans[-1][0]:
        return f" {'All' if spans[2:] else 'Both'} enemies are at range {span}."
    return f" Enemies are at range {span} ({nearest.name}) to {spans[-1][0]}."


def _ask_way(fight: Skirmish, unit: Fighter, table: Table) -> str:
    choices = []
    for way in CHANGES:
        move = plan_unmapped(fight, unit, way, None)
        allowed = not (move.objection or price_of(fight, unit, move).objection)
        cost = _quote(fight, unit, move) if allowed else f"{cost_of(fight, unit, move)} AP"
        choices.append(Choice(way, f"{way} ({cost})", way[0], enabled=allowed))
    return table.choose(_WAY, f"{unit.name} moves which way?{_ranges(fight, unit)}", choices)


def _ask_whom(fight: Skirmish, unit: Fighter, table: Table) -> Fighter | None:
    """A move closes on every enemy, so whom matters only when it could end in melee."""
    spans = enemies_in_view(fight, unit)
    if len({each.hex for _, each in spans}) < 2 or spans[0][0] > 1:
        return None
    near = listed(each.name for span, each in spans if span == 1)
    prompt = f"{unit.name} moves toward whom? It would be melee with {near}."
    return table.unit(_FOE, prompt, [each for _, each in spans], spans[0][1])


def _plan(fight: Skirmish, unit: Fighter, way: str | None, where: str, table: Table) -> Move:
    if way == "to" or (fight.map and not way):
        if not fight.map:
            raise Malformed("This fight has no map. Move side, toward or away.")
        where = where or table.point(
            _HEX, f"{unit.name} moves where?", _pointing(fight, unit, table)
        )
        return plan_mapped(fight, unit, fight.terrain.find(where))
    way = way or _ask_way(fight, unit, table)
    other = find_unit(fight, where) if where else None
    if fight.map:
        return plan_by_way(fight, unit, way, other)
    if way == "toward" and not other and table.guided:
        other = _ask_whom(fight, unit, table)
    return plan_unmapped(fight, unit, way, other)


def _bar_to_moving(fight: Skirmish, unit: Fighter) -> str:
    """Why it cannot pay for even the cheapest move."""
    cheapest = Move(None, 0, into_melee=fight.options.movement == "mp")
    return price_of(fight, unit, cheapest).objection


def _can_move(fight: Skirmish, unit: Fighter) -> bool:
    return unit.standing and not _bar_to_moving(fight, unit)


@command(
    "move", key="m", turn=True, asks=(_WAY, _HEX, _FOE), available=_can_move, players=Players()
)
def move(
    fight: Skirmish,
    table: Table,
    actor: Fighter,
    direction: Literal["side", "toward", "away", "to"] | None = None,
    where: Annotated[str, Arg(rest=True, metavar="UNIT|HEX")] = "",
) -> None:
    """Move one hex: sideways for 1 AP, toward or away for 2, and out of melee for 3."""
    if not (direction or table.forced) and (bar := _bar_to_moving(fight, actor)):
        raise Illegal(bar)  # before it is asked where
    plan = _plan(fight, actor, direction, where, table)
    table.require(not plan.objection, plan.objection)
    if paid := ap.pay(fight, actor, "move", cost_of(fight, actor, plan), table):
        how = _describe(actor, plan)
        placing.step_to(fight, actor, plan.hex, 0 if fight.map else plan.change)
        actor.moved_in = fight.round
        table.narrate(_narrate, fight, actor, plan, f"{how}: {paid}", table)
    batches.end_batch(fight, actor, table)


def _narrate(fight: Skirmish, unit: Fighter, plan: Move, how: str, table: Table) -> None:
    where = f"to {unit.at}, " if fight.map else ""
    after = "" if fight.map or plan.into_melee else _ranges(fight, unit)
    report(table, unit, f"{unit.name} moves {where}{how}.{after}", f"{unit.name} moves.")
